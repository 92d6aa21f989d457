"""Forms that bring characters in."""

import re

from gmscreen.operations.cast import AddCharacter, Rename
from gmscreen.operations.fields import Setting, Train, Word
from gmscreen.operations.scenes import SetPresence

from ..widgets.buttons import Chip, pop_menu
from ..widgets.fields import maybe_whole, same
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import short
from ..windows.sheet import SheetWindow

_WITH_COUNT = re.compile(r"(?P<name>.*\S)\s+[x×]\s?(?P<count>\d{1,9})\s*", re.IGNORECASE | re.ASCII)


def add_pc(page: Page) -> None:
    form = Form(page.session, "A new PC")
    name = form.name("", "Hero", (who.name for who in page.campaign.cast.values()))

    def open_sheet() -> None:
        new = page.campaign.next_id - 1
        page.session.pick([new])
        page.open(SheetWindow, new)

    form.plays(page, "Add, and open the sheet", lambda: AddCharacter(name.text(), True), open_sheet)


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
        page.session.pick([page.campaign.next_id - 1])

    form.plays(page, "Add", make, None if scene else pick_newest)


def rename(page: Page, who: int) -> None:
    form = Form(page.session, "Rename")
    name = form.line("Name", page.campaign.cast[who].name)
    form.plays(page, "Rename", lambda: Rename(who, name.text()))


def bring_in(page: Page, scene: int | None = None) -> None:
    """Opens a menu of the NPCs who are not in the scene."""
    there = set(page.campaign.scene_or_live(scene).cast)
    npcs = [who for who in page.campaign.cast.values() if not who.pc and who.id not in there]
    chips = [Chip(short(npc.name, 40), page.does(SetPresence((npc.id,), True, scene))) for npc in npcs]
    pop_menu(page, sorted(chips, key=lambda chip: chip.text) or [Chip("Every NPC is here already", None)])
