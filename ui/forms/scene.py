"""Forms for what a scene holds. Each adds a thing, or edits the one it is given. No `scene` is the live one."""

from gmscreen.model.scene import Challenge, Concealed, Prepared, Route
from gmscreen.odds.obstacles import usual_skills
from gmscreen.operations.challenges import SetChallenge
from gmscreen.operations.clock import DAY, SetClock, Wait
from gmscreen.operations.investigation import NameTopic
from gmscreen.operations.scenes import AddScene, EditScene, PlanRoute, Prepare
from gmscreen.operations.senses import Conceal
from gmscreen.rules.cells import read_amount

from ..widgets.buttons import Act, Chip, Chips
from ..widgets.fields import same, whole
from ..widgets.form import Form, Several
from ..widgets.page import Page
from ..widgets.targets import TargetPicker
from ..windows.topic import TopicWindow


def add_scene(page: Page, *, start: bool, then: Act | None = None) -> None:
    form = Form(page.session, "A new scene")
    name = form.name("", "Scene", ("Scene", *(each.name for each in page.campaign.scenes.values())))
    form.plays(page, "Start it" if start else "Add", lambda: AddScene(name.text(), start), then)


def _taken(page: Page, scene: int | None, part: str) -> list[str]:
    return [thing.name for thing in getattr(page.campaign.scene_or_live(scene), part)]


def _skills(form: Form, chosen: tuple[str, ...]) -> Several:
    rules = form.rules
    known = (*rules.skills_of(*(pc.sheet for pc in form.campaign.pcs)), *rules.abilities, *chosen)
    return form.several("Skills", same(dict.fromkeys(known)), chosen)


def prepare_check(page: Page, scene: int | None = None, old: Prepared | None = None) -> None:
    form, was = Form(page.session, "A prepared check"), old or Prepared("", ())
    form.extent = (58, 0)
    name, skills = form.name(was.name, "Obstacle", _taken(page, scene, "prepared")), _skills(form, was.skills)
    target = form.add("Target", TargetPicker(page.session))
    target.show_target(was.target, "As the scene")
    secret = form.switch("Keep the target secret", was.secret)
    texts = {o: form.line(o.title(), was.texts.get(o, ""), "what happens") for o in page.rules.outcomes}

    def make() -> Prepare:
        told = {outcome: field.text() for outcome, field in texts.items()}
        check = Prepared(name.text(), tuple(skills.chosen), target.target, told, secret.isChecked())
        return Prepare(check, was.name, scene)

    form.plays(page, "Prepare", make)


def set_challenge(page: Page, scene: int | None = None, old: Challenge | None = None) -> None:
    form, book = Form(page.session, "A challenge", "A lock, a trap or a contraption."), page.rules.book
    form.extent = (58, 0)
    was = old or Challenge("", book.number("complexity", "1"), page.campaign.scene_or_live(scene).target)
    name, needs = form.name(was.name, "Lock", _taken(page, scene, "challenges")), form.line("Successes", str(was.needs))
    levels = {level: str(book.number("complexity", level)) for level in book.names("complexity")}
    form.add("Complexity", Chips(*(Chip(level, lambda n=n: needs.setText(n)) for level, n in levels.items())))  # type: ignore[misc]
    target = form.add("Target", TargetPicker(page.session))
    target.show_target(was.target)
    skills, shared = _skills(form, usual_skills(page.campaign, was)), form.switch("Failures are shared", was.shared)

    def make() -> SetChallenge:
        many = whole(needs.text(), "Successes")
        return SetChallenge(name.text(), many, shared.isChecked(), target.target, tuple(skills.chosen), was.name, scene)

    form.plays(page, "Set", make)


def conceal(page: Page, scene: int | None = None, old: Concealed | None = None) -> None:
    form, was = Form(page.session, "A hidden thing"), old or Concealed("", 15)
    name, dc = form.name(was.name, "Clue", _taken(page, scene, "concealed")), form.line("DC", str(was.dc))
    form.plays(page, "Hide it", lambda: Conceal(name.text(), whole(dc.text(), "The DC"), was.name, scene))


def add_topic(page: Page, scene: int | None = None) -> None:
    form, where = Form(page.session, "A topic to investigate"), page.campaign.scene_or_live(scene).id
    name = form.name("", "Rumours", _taken(page, scene, "topics"), "Topic")
    form.plays(
        page, "Add", lambda: NameTopic(name.text(), scene=where), lambda: page.open(TopicWindow, where, name.text())
    )


def plan_route(page: Page, scene: int | None = None, old: Route | None = None) -> None:
    form, travel = Form(page.session, "A journey", "It begins when the scene is first started."), page.rules.travel
    was = old or Route("", 24)
    name, miles = form.name(was.name, "Journey’s end", label="To"), form.line("Miles", f"{was.miles:g}")
    terrain = form.pick("Terrain", same(travel.terrains), was.terrain)
    weather = form.pick("Weather", ((text, key) for key, text in travel.weathers.items()), was.weather)
    has_map = form.switch("They have a map", was.map)

    def make() -> PlanRoute:
        far = read_amount(miles.text())
        return PlanRoute(Route(name.text(), far, terrain.value, weather.value, has_map.isChecked(), was.begun), scene)

    form.plays(page, "Set", make)


def set_difficulty(page: Page) -> None:
    form, scene = Form(page.session, "This scene"), page.campaign.scene
    target = form.add("Difficulty", TargetPicker(page.session))
    target.show_target(scene.target)
    threat = form.switch("Threatening: rushed or in combat", scene.threat)
    form.plays(page, "Set", lambda: EditScene(target=target.target, threat=threat.isChecked()))


def set_clock(page: Page) -> None:
    form, clock = Form(page.session, "The clock"), page.campaign.clock
    waits = (("10 min", 600), ("30 min", 1800), ("1 hour", 3600), ("4 hours", 14_400), ("1 day", DAY))
    form.add("Wait", Chips(*(Chip(text, lambda s=s: form.play(Wait(s), form.close)) for text, s in waits)))  # type: ignore[misc]
    day, hour = (
        form.line("Day", str(clock // DAY + 1)),
        form.pick("Hour", ((f"{h:02}", h) for h in range(24)), clock // 3600 % 24),
    )
    minute = form.pick("Minute", ((f"{m:02}", m) for m in range(60)), clock // 60 % 60)
    form.plays(
        page, "Set", lambda: SetClock((whole(day.text(), "The day") - 1) * DAY + hour.value * 3600 + minute.value * 60)
    )
