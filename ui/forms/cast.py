"""Forms that bring characters in, and change several at once."""

import re

from gmscreen.features.care.effects import SetEffect
from gmscreen.features.cast.field_words import trainings
from gmscreen.features.cast.fields import Number, Score, Setting, Train, Word
from gmscreen.features.cast.roster import AddCharacter, Edit, Rename
from gmscreen.features.scenes.editing import SetPresence
from gmscreen.features.scenes.places import Split
from gmscreen.rules.sheet import ABILITIES

from ..widgets.buttons import Chip, pop_menu
from ..widgets.fields import maybe_whole, same, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import short
from ..windows.new_pc import NewPcWindow

_WITH_COUNT = re.compile(r"(?P<name>.*\S)\s+[x×]\s?(?P<count>\d{1,9})\s*", re.IGNORECASE | re.ASCII)


def add_pc(page: Page) -> None:
    page.open(NewPcWindow)


def add_npc(page: Page, scene: int | None = None) -> None:
    form = Form(page.session, "A new NPC", "A name is enough. “Guard x4” makes four.")
    rules = page.rules
    name = form.name("", "Stranger", (who.name for who in page.campaign.cast.values()))
    many = form.pick("How many", ((str(many), many) for many in range(1, 13)))
    senses = {skill: form.line(skill, hint="+0") for skill in rules.passives}
    attitude = form.pick("Attitude", same(rules.talk.ladder), rules.talk.middle)

    def make() -> AddCharacter:
        totals = {skill: maybe_whole(field.text(), skill) for skill, field in senses.items()}
        changes: list[Setting] = [
            Train(skill, "printed", total) for skill, total in totals.items() if total is not None
        ]
        if attitude.value != rules.talk.middle:
            changes.append(Word("attitude", attitude.value))
        if typed := _WITH_COUNT.fullmatch(name.text()):
            return AddCharacter(typed["name"], False, tuple(changes), int(typed["count"]), scene)
        return AddCharacter(name.text(), False, tuple(changes), many.value if many.value > 1 else None, scene)

    def pick_newest() -> None:
        page.session.select([page.campaign.next_id - 1])

    form.plays(page, "Add", make, None if scene else pick_newest)


def rename(page: Page, who: int) -> None:
    form = Form(page.session, "Rename")
    name = form.line("Name", page.campaign.cast[who].name)
    form.plays(page, "Rename", lambda: Rename(who, name.text()))


def change(page: Page, who: tuple[int, ...]) -> None:
    """Sets the distance, a score or skills for all of these characters, in one step."""
    cast = page.campaign.cast
    whom = short(", ".join(cast[each].name for each in who), 120)
    form = Form(page.session, "Distance, score or skills", f"For {whom}. An empty box changes nothing.")
    rules = page.rules
    distance = form.line("Distance", hint="feet")
    ability = form.pick("Ability", ((rules.ability_names[key], key) for key in ABILITIES))
    score = form.line("Score")
    skills = form.line("Skills", hint=f"{rules.passives[0].lower()} +4  stealth +2")

    def make() -> Edit:
        settings: list[Setting] = list(trainings(skills.text(), page.campaign))
        if distance.text().strip():
            settings.append(Number("distance", whole(distance.text(), "Distance")))
        if score.text().strip():
            settings.append(Score(ability.value, whole(score.text(), "Score")))
        return Edit(who, tuple(settings))

    form.plays(page, "Set", make)


def add_shared_effect(page: Page, who: tuple[int, ...]) -> None:
    """Puts one lasting effect on all of these characters, in one step."""
    form = Form(page.session, "A lasting effect", f"On the {len(who)} who are selected.")
    name = form.name("", "Darkness")
    value = form.line("Worth", "−2")
    ends = form.pick("Ends", (("By hand", ""), ("With the scene", "scene"), ("At a rest", "rest")))
    skills = form.several("Only on", same(skill for skill in page.rules.skills if "(" not in skill))

    def make() -> SetEffect:
        return SetEffect(who, name.text(), whole(value.text(), "Worth"), tuple(skills.chosen), ends.value)

    form.plays(page, "Add", make)


def bring_in(page: Page, scene: int | None = None) -> None:
    """Opens a menu of the NPCs who are not in the scene."""
    there = set(page.campaign.scene_or_live(scene).cast)
    npcs = [who for who in page.campaign.cast.values() if not who.pc and who.id not in there]
    npcs.sort(key=lambda npc: npc.name)
    chips = [Chip(short(npc.name, 40), page.does(SetPresence((npc.id,), True, scene))) for npc in npcs]
    pop_menu(page, chips or [Chip("Every NPC is here already", None)])


def split_party(page: Page, who: tuple[int, ...] = ()) -> None:
    """Sends PCs to another scene. Those ticked at first are `who`, or else the selected ones."""
    session = page.session
    campaign = page.campaign
    form = Form(session, "Split the party", "They go to another scene, and you stay in this one.")
    picked = who or [each.id for each in session.selected if each.pc]
    going = form.several("Who goes", ((short(pc.name, 30), pc.id) for pc in campaign.pcs), picked)
    others = [(short(scene.name, 40), scene.name) for scene in campaign.scenes.values() if scene.id != campaign.live]
    known = form.pick("Where to", [("A new scene", ""), *others], "")
    new = form.name("", "Elsewhere", (scene.name for scene in campaign.scenes.values()), "New scene")
    known.currentIndexChanged.connect(lambda: new.setEnabled(not known.value))

    def pick_those_here() -> None:
        session.select([who for who in session.ids if who not in page.campaign.elsewhere])

    form.plays(page, "Split", lambda: Split(tuple(going.chosen), known.value or new.text()), pick_those_here)
