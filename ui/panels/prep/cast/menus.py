"""The menus of a group's row and of the party."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmscreen.features.cast.fields import Flag, Word
from gmscreen.features.cast.kinds import EditKind
from gmscreen.features.cast.roster import Edit
from gmscreen.features.scenes.groups import CreatureGroup, TakeOut
from gmscreen.model.character import Character
from gmscreen.model.kinds import Kind

from ....forms.cast import add_pc, open_sheet, rename
from ....widgets.buttons import Act, Caption, Chip, MenuItem, Submenu
from ....widgets.page import Page
from ....widgets.state_menus import flag_item
from ....widgets.states import TRAIT_TIPS
from ....widgets.text import short
from . import words
from .reading import CreatureWindow


def group_items(page: Page, group: CreatureGroup, take_numbers: Act) -> Iterator[MenuItem]:
    yield Chip("Read the stat block", partial(read_block, page, group), icon="book-open")
    yield _edit_item(page, group)
    about = "Choose a creature whose figures and powers it takes. It keeps its name."
    yield Chip("Take numbers from the library", take_numbers, tip=about, icon="library")
    yield None
    yield from _side_items(page, group)
    yield flag_item(
        page, "Hidden from the players", group.members, "unseen", group.plainest.unseen, TRAIT_TIPS["unseen"]
    )
    yield None
    if len(group.members) == 1:
        yield from _single_items(page, group.plainest, group.scene)
        return
    each = [Submenu(short(who.name, 30), list(_single_items(page, who, group.scene))) for who in group.members]
    yield Submenu("One of them", each)
    yield Chip(f"Remove all {len(each)}", page.play_on_click(TakeOut(group.ids, group.scene)), icon="trash-2")


def _single_items(page: Page, who: Character, scene: int) -> Iterator[Chip]:
    yield Chip("Open the sheet", partial(open_sheet, page, who.id), icon="file-text")
    yield Chip("Rename…", partial(rename, page, who.id), icon="text-cursor-input")
    yield Chip("Remove", page.play_on_click(TakeOut((who.id,), scene)), tip="Undo takes it back", icon="trash-2")


def _side_items(page: Page, group: CreatureGroup) -> Iterator[MenuItem]:
    who = group.plainest
    talk = page.rules.talk

    def item(step: str) -> Chip:
        settings = (Word("attitude", step), Flag("ally", False)) if who.ally else (Word("attitude", step),)
        is_so = not who.ally and who.standing.attitude == step
        return Chip(step.title(), page.play_on_click(Edit(group.ids, settings)), is_so)

    usual = talk.usual_attitudes
    yield from map(item, usual)
    if others := [item(step) for step in talk.ladder if step not in usual]:
        yield Submenu("Another attitude", others)
    yield flag_item(page, "Ally", group.members, "ally", who.ally, "Fights on the party’s side")


def _edit_item(page: Page, group: CreatureGroup) -> Chip:
    who = group.plainest
    if who.kind is None or who.kind not in page.campaign.kinds:
        return Chip("Edit…", partial(open_sheet, page, who.id, "Health"), tip="Opens the sheet", icon="pencil")
    about = f"Changes every {short(page.campaign.kinds[who.kind].name, 40)} in the campaign"
    return Chip("Edit…", partial(_edit_kind, page, who.kind), tip=about, icon="pencil")


def _edit_kind(page: Page, key: int) -> None:
    from ....windows.kind import KindWindow

    if key in page.campaign.kinds:
        page.open(KindWindow, page.campaign.kinds[key], lambda kind: page.session.play(EditKind(key, kind)))


def read_block(page: Page, group: CreatureGroup) -> None:
    campaign = page.campaign
    who = group.plainest
    kind = campaign.kind_of(who) or Kind(group.name)
    as_it_is = replace(
        kind, name=group.name, sheet=who.sheet, repertoire=campaign.repertoire(who), text=campaign.block_of(who)
    )
    page.open(CreatureWindow, as_it_is, [_edit_item(page, group)])


def party_items(page: Page) -> Iterator[MenuItem]:
    pcs = page.campaign.pcs
    if pcs:
        yield Caption("Who takes part")
    for pc in pcs:
        text = " · ".join(filter(None, (short(pc.name, 30), words.figures(page.rules, pc.sheet) or "no numbers")))
        away = Edit((pc.id,), (Flag("away", not pc.away),))
        yield Chip(text, page.play_on_click(away), not pc.away, "One who is away is left out of the odds and of play")
    yield None
    yield Submenu(
        "Open a sheet", [Chip(short(pc.name, 30), partial(open_sheet, page, pc.id)) for pc in pcs], "file-text"
    )
    yield Chip("Add a PC…", partial(add_pc, page), icon="user-plus")
    yield import_item(page)


def import_item(page: Page) -> Chip:
    def open_import() -> None:
        from ....windows.importing import ImportWindow

        page.open(ImportWindow)

    return Chip("Import the party…", open_import, tip="From a spreadsheet or exported sheets", icon="import")
