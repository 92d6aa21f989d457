"""Forms that bring characters in, and change several at once."""

import re
from collections.abc import Iterator

from gmscreen.features.cast.fields import Flag, Number, Score, Setting, Train, Word
from gmscreen.features.cast.roster import AddCharacter, Edit, Rename
from gmscreen.features.cast.skill_list import read_skill_list
from gmscreen.features.scenes.contents import chapters_of
from gmscreen.features.scenes.editing import SetPresence
from gmscreen.features.scenes.places import Split
from gmscreen.rules.sheet import ABILITIES

from ..widgets.buttons import Chip, pop_menu
from ..widgets.fields import maybe_whole, same, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.sheet_boxes import SCORES, TOTALS, ListedField, number_box
from ..widgets.text import short

_NPC_TRAITS = (("An ally", "ally"), ("A construct", "construct"), ("A vehicle", "vehicle"))
_WITH_COUNT = re.compile(r"(?P<name>.*\S)\s+[x×]\s?(?P<count>\d{1,9})\s*", re.IGNORECASE | re.ASCII)


def add_pc(page: Page) -> None:
    from ..windows.new_pc import NewPcWindow

    page.open(NewPcWindow)


def open_library(page: Page, scene: int | None = None) -> None:
    from ..windows.library import LibraryWindow

    page.open(LibraryWindow, scene)


def open_sheet(page: Page, who: int, tab: str = "Skills") -> None:
    from ..windows.sheet import SheetWindow

    page.open(SheetWindow, who, tab)


def add_npc(page: Page, scene: int | None = None) -> None:
    form = Form(page.session, "A new NPC", "A name is enough. The rest can wait, and the sheet has more.")
    rules = page.rules
    name = form.name("", "Stranger", (who.name for who in page.campaign.cast.values()))
    many = form.pick("How many", ((str(many), many) for many in range(1, 13)))
    senses = {skill: form.add(skill, ListedField(skill, "+0", TOTALS)) for skill in rules.passives}
    attitude = form.pick("Attitude", same(reversed(rules.talk.ladder)), rules.talk.middle)
    numbers = {key: form.add(rules.fields[key].label, number_box(rules, key, "optional")) for key in ("hp", "armor")}
    traits = form.several("Is", _NPC_TRAITS)

    def settings() -> Iterator[Setting]:
        for skill, box in senses.items():
            if (total := maybe_whole(box.text(), skill)) is not None:
                yield Train(skill, "printed", total)
        for key, box in numbers.items():
            if (number := maybe_whole(box.text(), box.accessibleName())) is not None:
                yield Number(key, number)
        if attitude.value != rules.talk.middle:
            yield Word("attitude", attitude.value)
        yield from map(Flag, traits.chosen)

    def make() -> AddCharacter:
        if typed := _WITH_COUNT.fullmatch(name.text()):
            return AddCharacter(typed["name"], False, tuple(settings()), int(typed["count"]), scene)
        return AddCharacter(name.text(), False, tuple(settings()), many.value if many.value > 1 else None, scene)

    def select_newest() -> None:
        page.session.select([page.campaign.next_id - 1])

    form.plays(page, "Add", make, None if scene else select_newest)


def rename(page: Page, who: int) -> None:
    form = Form(page.session, "Rename")
    name = form.line("Name", page.campaign.cast[who].name)
    form.plays(page, "Rename", lambda: Rename(who, name.text()))


def change(page: Page, who: tuple[int, ...]) -> None:
    """Sets the distance, a score or skills for all of these characters, in one step."""
    cast = page.campaign.cast
    whom = short(", ".join(cast[each].name for each in who), 120)
    form = Form(page.session, "Set skills, an ability or distance", f"For {whom}. An empty box changes nothing.")
    rules = page.rules
    skills = form.line("Skills", hint=f"{rules.passives[0]} +4, Stealth +2")
    ability = form.pick("Ability", ((rules.ability_names[key], key) for key in ABILITIES))
    score = form.add("Score", ListedField("Score", usual=SCORES))
    distance = form.line("Distance", hint="feet away, for seeing and hearing")

    def make() -> Edit:
        settings: list[Setting] = list(read_skill_list(skills.text(), page.campaign))
        if distance.text().strip():
            settings.append(Number("distance", whole(distance.text(), "Distance")))
        if score.text().strip():
            settings.append(Score(ability.value, whole(score.text(), "Score")))
        return Edit(who, tuple(settings))

    form.plays(page, "Set", make)


def absent_npcs(page: Page, scene: int | None = None) -> list[Chip]:
    """An item for each NPC who is not in the scene, which brings that NPC in."""
    there = set(page.campaign.scene_or_live(scene).cast)
    npcs = [who for who in page.campaign.cast.values() if not who.pc and who.id not in there]
    npcs.sort(key=lambda npc: npc.name)
    return [Chip(short(npc.name, 40), page.play_on_click(SetPresence((npc.id,), True, scene))) for npc in npcs]


def bring_in(page: Page, scene: int | None = None) -> None:
    """Opens a menu of the NPCs who are not in the scene."""
    pop_menu(page, absent_npcs(page, scene) or [Chip("Every NPC is here already", None)])


def split_party(page: Page, who: tuple[int, ...] = ()) -> None:
    """Sends PCs to another scene. Those ticked at first are `who`, or else the selected ones."""
    session = page.session
    campaign = page.campaign
    form = Form(session, "Split the party", "They go to another scene, and you stay in this one.")
    picked = who or [each.id for each in session.selected if each.pc]
    going = form.several("Who goes", ((short(pc.name, 30), pc.id) for pc in campaign.pcs), picked)
    rooms = (room for _, chapter in chapters_of(campaign) for room in chapter)
    others = [(short(room.name, 40), room.name) for room in rooms if room.id != campaign.live]
    known = form.pick("Where to", [("A new scene", ""), *others], "")
    new = form.name("", "Elsewhere", (scene.name for scene in campaign.scenes.values()), "New scene")
    known.currentIndexChanged.connect(lambda: new.setEnabled(not known.value))

    def select_those_here() -> None:
        session.select([who for who in session.ids if who not in page.campaign.elsewhere])

    form.plays(page, "Split", lambda: Split(tuple(going.chosen), known.value or new.text()), select_those_here)
