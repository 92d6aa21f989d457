"""Forms for what a scene holds. Each adds a thing, or edits the one it is given. No `scene` is the live one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import median_low

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.engine.clock import DAY
from gmscreen.features.checks.prepared import Prepare
from gmscreen.features.scenes.contents import next_scene_name
from gmscreen.features.scenes.editing import AddScene, EditScene
from gmscreen.features.scenes.prep import PlanRoute
from gmscreen.features.scenes.time import SetClock, Wait
from gmscreen.features.tasks.challenges import SetChallenge, TryChallenge, usual_skills
from gmscreen.features.tasks.investigation import FillBlank, Investigate, NameTopic, find_topic, investigating
from gmscreen.features.traps.things import Conceal
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Save, Scene, Topic, Trap
from gmscreen.model.traps import finding_skills, successes_needed
from gmscreen.names import either
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import Target
from gmscreen.table.plain_checks import rollable_skills

from .. import theme
from ..screens import screen_of
from ..widgets.arranging import boxed, row
from ..widgets.buttons import Act, Chip, Chips
from ..widgets.chosen_skills import ChosenSkills
from ..widgets.fields import same, whole
from ..widgets.flow import Flow
from ..widgets.form import Form
from ..widgets.outcomes import in_a_word
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from ..widgets.text import Text
from .encounters import EncounterFields

_ABOUT_CHALLENGES = "It takes several successes, and too many failures end it."
_MINUTE = 60
_HOUR = 3600
_WAITS = {"10 min": 10 * _MINUTE, "30 min": 30 * _MINUTE, "1 hour": _HOUR, "4 hours": 4 * _HOUR, "1 day": DAY}


def add_scene(page: Page, *, start: bool, then: Act | None = None) -> None:
    form = Form(page.session, "A new scene")
    name = form.name("", next_scene_name(page.campaign))
    form.plays(page, "Go there" if start else "Add the scene", lambda: AddScene(name.text(), start), then)


def set_chapter(page: Page, scene: Scene) -> None:
    form = Form(page.session, f"The chapter of {scene.name}")
    chapters = dict.fromkeys(each.chapter for each in page.campaign.scenes.values() if each.chapter)
    options = [("A new chapter", None), *same(chapters), ("No chapter", "")]
    known = form.pick("Chapter", options, scene.chapter or None)
    new = form.name("", "New chapter", chapters, "Its name")
    new.setEnabled(known.value is None)
    known.currentIndexChanged.connect(lambda: new.setEnabled(known.value is None))
    form.plays(page, "Set it", lambda: EditScene(scene.id, chapter=new.text() if known.value is None else known.value))


def _names(things: Iterable[Prepared | Challenge | Concealed | Topic]) -> list[str]:
    return [thing.name for thing in things]


def _verb(old: object, adding: str) -> str:
    """What a form's button says."""
    return "Change it" if old else adding


def _skills(form: Form, chosen: tuple[str, ...]) -> ChosenSkills:
    known = rollable_skills(form.campaign, form.campaign.pcs)
    skills = form.add("Skills", ChosenSkills(known, chosen))

    def grow() -> None:
        place = form.pos()
        form.fit(form.width(), screen_of(form).availableGeometry().bottom() - place.y() - theme.em(3))
        form.move(place)

    skills.changed.connect(lambda: QTimer.singleShot(0, form, grow))  # once the rows that depend on it have changed
    return skills


class _OwnTargets(Flow):
    """A target box for each of several skills. An empty one leaves its skill the check's own target."""

    def __init__(self, page: Page, targets: Mapping[str, Target]) -> None:
        super().__init__()
        self._page = page
        self._targets = targets
        self._skills: Sequence[str] = ()
        self._boxes: dict[str, TargetBox] = {}
        self._rows: dict[str, QWidget] = {}
        self._hint = Text("Add several skills to give each a target of its own.", "muted")
        self.add(self._hint)

    def show_for(self, skills: Sequence[str]) -> None:
        self._skills = skills if len(skills) > 1 else ()
        self._hint.setVisible(not self._skills)
        for skill in self._skills:
            if skill not in self._boxes:
                box = TargetBox(self._page.session)
                box.show_target(self._targets.get(skill), "As above")
                box.field.setAccessibleName(f"Target of {skill}")
                self._boxes[skill] = box
                self._rows[skill] = boxed(row(Text(skill), box))
                self.add(self._rows[skill])
        for skill, widget in self._rows.items():
            widget.setVisible(skill in self._skills)

    def read(self) -> dict[str, Target]:
        return {skill: target for skill in self._skills if (target := self._boxes[skill].target)}


def prepare_check(page: Page, scene: int | None = None, old: Prepared | None = None) -> None:
    form = Form(page.session, "A prepared check", "A check that waits in the room, with what each outcome means.")
    was = old or Prepared("", ())
    form.extent = (44, 0)
    name = form.name(was.name, "Obstacle", _names(page.campaign.scene_or_live(scene).prepared))
    skills = _skills(form, was.skills)
    target = form.add("Target", TargetBox(page.session))
    target.show_target(was.target, "As the scene")
    own_targets = form.add("For each skill", _OwnTargets(page, was.targets))
    skills.changed.connect(lambda: own_targets.show_for(skills.chosen))
    own_targets.show_for(skills.chosen)
    secret = form.switch("Keep the target secret", was.secret)
    texts = {
        outcome.key: form.line(in_a_word(outcome), was.texts.get(outcome.key, ""), "what happens")
        for outcome in page.rules.outcomes
    }

    def make() -> Prepare:
        told = {outcome: field.text() for outcome, field in texts.items()}
        check = Prepared(name.text(), tuple(skills.chosen), target.target, told, secret.isChecked(), own_targets.read())
        return Prepare(check, was.name, scene)

    form.plays(page, _verb(old, "Add the check"), make)


def set_challenge(page: Page, scene: int | None = None, old: Challenge | None = None) -> None:
    form = Form(page.session, "A lock or other challenge", _ABOUT_CHALLENGES)
    form.plays(page, _verb(old, "Add the challenge"), _challenge_fields(page, form, scene, old, "Lock"))


def fix_contraption(page: Page, who: int) -> None:
    """Adds a challenge for the skill that repairs things, and loads this character's first try at it."""
    skill = page.rules.roles.repair
    form = Form(page.session, "A broken contraption", _ABOUT_CHALLENGES)
    make = _challenge_fields(page, form, None, None, "Contraption", (skill,))
    form.plays(page, "Set up the roll", make, lambda: page.session.load(TryChallenge((who,), make().name, skill)))


def _challenge_fields(
    page: Page, form: Form, scene: int | None, old: Challenge | None, usual_name: str, usual: tuple[str, ...] = ()
) -> Callable[[], SetChallenge]:
    """Adds a challenge's fields to the form, and returns what reads them."""
    levels = page.rules.numbers.complexities
    form.extent = (44, 0)
    was = old or Challenge("", min(levels.values()), page.campaign.scene_or_live(scene).target)
    name = form.name(was.name, usual_name, _names(page.campaign.scene_or_live(scene).challenges))
    needs = form.line("Successes needed", str(was.needs))
    shortcuts = (
        Chip(level, partial(needs.setText, str(many)), tip=f"Complexity {level} needs {many} successes")
        for level, many in levels.items()
    )
    form.add("Or by complexity", Chips(*shortcuts))
    target = form.add("Target", TargetBox(page.session))
    target.show_target(was.target)
    skills = _skills(form, usual or usual_skills(page.campaign, was))
    shared = form.switch("Count everyone’s failures together", was.shared)

    def make() -> SetChallenge:
        many = whole(needs.text(), "Successes")
        return SetChallenge(name.text(), many, shared.isChecked(), target.target, tuple(skills.chosen), was.name, scene)

    return make


def _usual_dc(page: Page, scene: int | None) -> int:
    """The scene's difficulty as one DC. Where it has several thresholds, it is the middle one."""
    return median_low(page.rules.thresholds(page.campaign.scene_or_live(scene).target))


def conceal(page: Page, scene: int | None = None, old: Concealed | None = None) -> None:
    if old and old.trap:
        set_trap(page, scene, old)
        return
    enough = "meets" if page.rules.notices(passive=10, dc=10) else "is above"
    form = Form(page.session, "A hidden thing", f"A PC whose passive score {enough} its DC notices it with no roll.")
    form.extent = (44, 0)
    was = old or Concealed("", _usual_dc(page, scene))
    name = form.name(was.name, "Clue", _names(page.campaign.scene_or_live(scene).concealed))
    dc = form.line("DC to find", str(was.dc))
    skills = _skills(form, finding_skills(page.campaign, was))

    def make() -> Conceal:
        return Conceal(name.text(), whole(dc.text(), "The DC to find"), was.name, scene, tuple(skills.chosen))

    form.plays(page, _verb(old, "Hide it"), make)


def set_trap(page: Page, scene: int | None = None, old: Concealed | None = None) -> None:
    form = Form(page.session, "A trap", "Leave empty whatever it does not have.")
    roles = page.rules.roles
    was = old or Concealed("", _usual_dc(page, scene))
    trap = was.trap or Trap(_usual_dc(page, scene))
    name = form.name(was.name, "Trap", _names(page.campaign.scene_or_live(scene).concealed))
    find = form.line("DC to find", str(was.dc), either(roles.find_traps))
    disarm = form.line("DC to disarm", _text_of(trap.disarm), roles.disarm)
    needs = form.line("Successes to disarm", str(successes_needed(page.campaign, trap)))
    kinds = [*((trap.save.kind,) if trap.save else ()), *page.rules.saves, *page.rules.skills]
    kind = form.pick("Save", same(dict.fromkeys(kinds)))
    save_dc = form.line("DC of the save", _text_of(trap.save.dc if trap.save else None), "no save")
    half = form.switch("A save only halves the damage", trap.half)
    attack = form.line("Attack bonus", _text_of(trap.attack), "no attack")
    damage = form.line("Damage", trap.damage, "2d6")
    damage_type = form.line("Type of damage", trap.damage_type, "fire")
    text = form.line("What happens", trap.text)
    states = (("Armed", "armed"), ("Disarmed", "disarmed"), ("Sprung", "sprung"))
    state = form.pick("It is now", states, trap.state)

    def make() -> Conceal:
        dc = _number_or_none(save_dc.text(), "The DC of the save")
        new = replace(
            trap if state.value == trap.state else Trap(state=state.value),
            disarm=_number_or_none(disarm.text(), "The DC to disarm"),
            save=None if dc is None else Save(kind.value, dc),
            half=half.isChecked(),
            attack=_number_or_none(attack.text(), "The attack bonus"),
            damage=damage.text(),
            damage_type=damage_type.text().strip(),
            text=text.text(),
            needs=_number_or_none(needs.text(), "Successes") or 0,
        )
        return Conceal(name.text(), whole(find.text(), "The DC to find"), was.name, scene, was.skills, new)

    form.plays(page, _verb(old, "Set the trap"), make)


def _text_of(number: int | None) -> str:
    return "" if number is None else str(number)


def _number_or_none(text: str, what: str) -> int | None:
    return whole(text, what) if text.strip() else None


def add_topic(page: Page, scene: int | None = None) -> None:
    form = Form(page.session, "A new topic", "Something that the party can ask about or look up. Its facts come next.")
    where = page.campaign.scene_or_live(scene).id
    name = form.name("", "Rumours", _names(page.campaign.scene_or_live(scene).topics), "Topic")

    def open_topic() -> None:
        from ..windows.topic import TopicWindow

        page.open(TopicWindow, where, name.text())

    form.plays(page, "Add the topic", lambda: NameTopic(name.text(), scene=where), open_topic)


def investigate(page: Page, topic: str = "", skill: str | None = None) -> None:
    """Loads an investigation, with a note of where the party looks. The topic need not be a prepared one."""
    form = Form(page.session, "Investigate", "Any topic will do. The source is kept beside what they are told.")
    prepared = [each.name for each in page.campaign.scene.topics]
    subject = form.line("Topic", topic or next(iter(prepared), ""), "what they want to know about")
    if len(prepared) > 1:
        form.add("Prepared", Chips(*(Chip(name, partial(subject.setText, name)) for name in prepared)))
    source = form.line("Source", hint="such as the archive, or the taverns")
    asker = page.session.pc
    who = form.pick("Who", ((pc.name, pc.id) for pc in page.campaign.party_with_fallen), asker and asker.id)
    skills = form.pick("Skill", same(investigating(page.campaign)), skill)

    def load() -> None:
        _, found = find_topic(page.campaign, subject.text())
        page.session.load(Investigate(who.value, skills.value, found.name, source.text()), "investigation")

    form.runs(page, "Set up the roll", load)
    if subject.text():
        source.setFocus()


def fill_blank(page: Page, scene: int, topic: Topic, at: tuple[int, int]) -> None:
    """Asks for a fact that was earned and not prepared. `at` is which finding, and which of its facts."""
    number, place = at
    finding = topic.findings[number]
    truth = "true" if finding.facts[place].true else "false"
    form = Form(page.session, "Fill the blank", f"Write something {truth} about {topic.name}, for {finding.who}.")
    text = form.line("They are told")
    form.plays(page, "Tell them", lambda: FillBlank(topic.name, text.text(), at, scene))


def plan_route(page: Page, scene: int | None = None, old: Route | None = None) -> None:
    form = Form(page.session, "A journey", "It begins when the scene is first started.")
    travel = page.rules.travel
    was = old or Route("", 24)
    name = form.name(was.name, "Journey’s end", label="To")
    miles = form.line("Miles", f"{was.miles:g}")
    terrain = form.pick("Terrain", same(travel.terrains), was.terrain)
    weather = form.pick("Weather", ((text, key) for key, text in travel.weathers.items()), was.weather)
    has_map = form.switch("They have a map", was.map)
    encounters = EncounterFields(form, page.campaign, was.encounters)

    def make() -> PlanRoute:
        far = read_amount(miles.text())
        is_mapped = has_map.isChecked()
        route = Route(name.text(), far, terrain.value, weather.value, is_mapped, was.begun, encounters.value())
        return PlanRoute(route, scene)

    form.plays(page, "Set", make)


def set_difficulty(page: Page) -> None:
    key = page.session.scene_in_sight
    scene = page.campaign.scene_or_live(key)
    form = Form(page.session, scene.name, "Its difficulty is the target of any roll that names none.")
    target = form.add("Difficulty", TargetBox(page.session))
    target.show_target(scene.target)
    threat = form.switch("Threatening: rushed or in combat", scene.threat)
    form.plays(page, "Set", lambda: EditScene(key, target=target.target, threat=threat.isChecked()))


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
