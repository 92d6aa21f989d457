"""Forms for what a scene holds. Each adds a thing, or edits the one it is given. No `scene` is the live one."""

from collections.abc import Iterable
from functools import partial

from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.operations.challenges import SetChallenge, usual_skills
from gmscreen.operations.clock import DAY, SetClock, Wait
from gmscreen.operations.investigation import NameTopic
from gmscreen.operations.prep import PlanRoute, Prepare
from gmscreen.operations.scenes import AddScene, EditScene
from gmscreen.operations.senses import Conceal
from gmscreen.rules.cells import read_amount

from ..widgets.buttons import Act, Chip, Chips
from ..widgets.fields import same, whole
from ..widgets.form import Form, Several
from ..widgets.outcomes import in_a_word
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from ..windows.topic import TopicWindow

_MINUTE = 60
_HOUR = 3600
_WAITS = {"10 min": 10 * _MINUTE, "30 min": 30 * _MINUTE, "1 hour": _HOUR, "4 hours": 4 * _HOUR, "1 day": DAY}


def add_scene(page: Page, *, start: bool, then: Act | None = None) -> None:
    form = Form(page.session, "A new scene")
    name = form.name("", "Scene", ("Scene", *(each.name for each in page.campaign.scenes.values())))
    form.plays(page, "Start it" if start else "Add", lambda: AddScene(name.text(), start), then)


def _names(things: Iterable[Prepared | Challenge | Concealed | Topic]) -> list[str]:
    return [thing.name for thing in things]


def _skills(form: Form, chosen: tuple[str, ...]) -> Several:
    rules = form.rules
    known = (*rules.skills_of(*(pc.sheet for pc in form.campaign.pcs)), *rules.abilities, *chosen)
    return form.several("Skills", same(dict.fromkeys(known)), chosen)


def prepare_check(page: Page, scene: int | None = None, old: Prepared | None = None) -> None:
    form = Form(page.session, "A prepared check")
    was = old or Prepared("", ())
    form.extent = (58, 0)
    name = form.name(was.name, "Obstacle", _names(page.campaign.scene_or_live(scene).prepared))
    skills = _skills(form, was.skills)
    target = form.add("Target", TargetBox(page.session))
    target.show_target(was.target, "As the scene")
    secret = form.switch("Keep the target secret", was.secret)
    texts = {
        outcome.key: form.line(in_a_word(outcome), was.texts.get(outcome.key, ""), "what happens")
        for outcome in page.rules.outcomes
    }

    def make() -> Prepare:
        told = {outcome: field.text() for outcome, field in texts.items()}
        check = Prepared(name.text(), tuple(skills.chosen), target.target, told, secret.isChecked())
        return Prepare(check, was.name, scene)

    form.plays(page, "Prepare", make)


def set_challenge(page: Page, scene: int | None = None, old: Challenge | None = None) -> None:
    form = Form(page.session, "A challenge", "A lock, a trap or a contraption.")
    levels = page.rules.numbers.complexities
    form.extent = (58, 0)
    was = old or Challenge("", min(levels.values()), page.campaign.scene_or_live(scene).target)
    name = form.name(was.name, "Lock", _names(page.campaign.scene_or_live(scene).challenges))
    needs = form.line("Successes", str(was.needs))
    shortcuts = (Chip(level, partial(needs.setText, str(successes))) for level, successes in levels.items())
    form.add("Complexity", Chips(*shortcuts))
    target = form.add("Target", TargetBox(page.session))
    target.show_target(was.target)
    skills = _skills(form, usual_skills(page.campaign, was))
    shared = form.switch("Failures are shared", was.shared)

    def make() -> SetChallenge:
        many = whole(needs.text(), "Successes")
        return SetChallenge(name.text(), many, shared.isChecked(), target.target, tuple(skills.chosen), was.name, scene)

    form.plays(page, "Set", make)


def conceal(page: Page, scene: int | None = None, old: Concealed | None = None) -> None:
    form = Form(page.session, "A hidden thing")
    was = old or Concealed("", 15)
    name = form.name(was.name, "Clue", _names(page.campaign.scene_or_live(scene).concealed))
    dc = form.line("DC", str(was.dc))
    form.plays(page, "Hide it", lambda: Conceal(name.text(), whole(dc.text(), "The DC"), was.name, scene))


def add_topic(page: Page, scene: int | None = None) -> None:
    form = Form(page.session, "A topic to investigate")
    where = page.campaign.scene_or_live(scene).id
    name = form.name("", "Rumours", _names(page.campaign.scene_or_live(scene).topics), "Topic")

    def open_topic() -> None:
        page.open(TopicWindow, where, name.text())

    form.plays(page, "Add", lambda: NameTopic(name.text(), scene=where), open_topic)


def plan_route(page: Page, scene: int | None = None, old: Route | None = None) -> None:
    form = Form(page.session, "A journey", "It begins when the scene is first started.")
    travel = page.rules.travel
    was = old or Route("", 24)
    name = form.name(was.name, "Journey’s end", label="To")
    miles = form.line("Miles", f"{was.miles:g}")
    terrain = form.pick("Terrain", same(travel.terrains), was.terrain)
    weather = form.pick("Weather", ((text, key) for key, text in travel.weathers.items()), was.weather)
    has_map = form.switch("They have a map", was.map)

    def make() -> PlanRoute:
        far = read_amount(miles.text())
        return PlanRoute(Route(name.text(), far, terrain.value, weather.value, has_map.isChecked(), was.begun), scene)

    form.plays(page, "Set", make)


def set_difficulty(page: Page) -> None:
    form = Form(page.session, "This scene")
    scene = page.campaign.scene
    target = form.add("Difficulty", TargetBox(page.session))
    target.show_target(scene.target)
    threat = form.switch("Threatening: rushed or in combat", scene.threat)
    form.plays(page, "Set", lambda: EditScene(target=target.target, threat=threat.isChecked()))


def set_clock(page: Page) -> None:
    form = Form(page.session, "The clock")
    clock = page.campaign.clock
    waits = (Chip(text, partial(form.play, Wait(seconds), form.close)) for text, seconds in _WAITS.items())
    form.add("Wait", Chips(*waits))
    day = form.line("Day", str(clock // DAY + 1))
    hour = form.pick("Hour", _two_digits(24), clock % DAY // _HOUR)
    minute = form.pick("Minute", _two_digits(60), clock % _HOUR // _MINUTE)

    def make() -> SetClock:
        days_past = whole(day.text(), "The day") - 1
        return SetClock(days_past * DAY + hour.value * _HOUR + minute.value * _MINUTE)

    form.plays(page, "Set", make)


def _two_digits(count: int) -> list[tuple[str, int]]:
    return [(f"{number:02}", number) for number in range(count)]
