"""What following a link in Prep's text does. Nothing here is played or logged."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtGui import QTextCursor

from gmscreen.features.scenes.groups import groups_in
from gmscreen.prose.dice import WrittenDice
from gmscreen.prose.mentions import Mention
from gmscreen.prose.room_checks import RoomCheck, find_rolled_checks
from gmscreen.rules.dice import expression

from ...forms.cast import open_sheet
from ...widgets.buttons import Chip
from ...widgets.page import Page
from ...widgets.room_editor.editor import RoomEditor
from ...widgets.text import short
from .cast.menus import read_block

OpenCheck = Callable[[RoomCheck, int], object]  # takes a check, and how many just like it stand before it


def is_alike(one: RoomCheck, other: RoomCheck) -> bool:
    """Whether two checks ask for the same roll, wherever they stand."""
    return (one.written.skills, one.written.dc, one.level) == (other.written.skills, other.written.dc, other.level)


class TextLinks:
    def __init__(self, page: Page, editor: RoomEditor, open_check: OpenCheck) -> None:
        self._page = page
        self._editor = editor
        self._open_check = open_check

    def action_at(self, cursor: QTextCursor) -> Chip | None:
        match self._editor.link_at(cursor):
            case RoomCheck(is_passive=False) as check:
                return Chip("Tune this check", partial(self._tune, check, QTextCursor(cursor)), icon="dices")
            case WrittenDice(expression=dice):
                return Chip(f"Try {dice}", partial(self._try, dice), icon="dices")
            case Mention() as mention:
                return self._opening(mention)
        return None

    def _opening(self, mention: Mention) -> Chip | None:
        page = self._page
        if scene := page.campaign.scenes.get(mention.scene or 0):
            return Chip(f"Prepare {short(scene.name, 40)}", partial(page.session.prepare, scene.id), icon="arrow-right")
        who = page.campaign.cast.get(mention.who[0]) if mention.who else None
        if who is None:
            return None
        for group in groups_in(page.campaign, page.session.prepared):
            if who.id in group.ids and (who.sheet.number("hp") is not None or page.campaign.block_of(who)):
                return Chip("Read the stat block", partial(read_block, page, group), icon="book-open")
        return Chip("Open the sheet", partial(open_sheet, page, who.id), icon="file-text")

    def _try(self, dice: str) -> None:
        total, _ = expression(dice).throw(Random())
        self._page.notice.tell(f"{dice} came to {total}. It is only a try, and is not logged.", tone="text")

    def _tune(self, check: RoomCheck, cursor: QTextCursor) -> None:
        self._editor.finish()
        mark = self._editor.box.highlighter.mark_at(cursor)
        in_paragraph = cursor.block().text()[: mark.start if mark else 0]
        cursor.setPosition(cursor.block().position())
        cursor.setPosition(0, cursor.MoveMode.KeepAnchor)
        earlier = find_rolled_checks(cursor.selection().toPlainText() + in_paragraph)
        self._open_check(check, sum(is_alike(each, check) for each in earlier))
