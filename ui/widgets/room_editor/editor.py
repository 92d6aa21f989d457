"""A scene's text with its buttons and its menu, and the saving of what is typed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor

from gmscreen import limits
from gmscreen.features.scenes.editing import EditScene
from gmscreen.model.scene import Scene
from gmscreen.prose.blocks.model import Texts
from gmscreen.prose.blocks.reading import Reading, read_blocks
from gmscreen.prose.blocks.writing import write_blocks
from gmscreen.table.overflow import with_overflow

from ...actions import native_keys
from ..arranging import column
from ..buttons import Button, Chip, MenuItem, Submenu, pop_menu
from ..fields import PAUSE_SECONDS, Typed
from ..page import Page
from ..text import Text
from ..working import Worker
from . import shaping
from .document import LINK, blocks_of, table_at
from .links import LinkFinder, LinkTarget
from .text_box import Command, TextBox

_DICE = (4, 6, 8, 10, 12, 20, 100)
_LONG_TEXT = 4000  # characters. A longer one is parsed on another thread, and shown a slice at a time.


class _Save(NamedTuple):
    entry: int  # in the log
    before: Texts


def _texts_of(scene: Scene) -> Texts:
    return Texts(scene.read_aloud, scene.notes)


class RoomEditor(Typed):
    """Its owner lays out `buttons`, and calls `show_scene` whenever the campaign changes."""

    escaped = Signal()

    def __init__(self, page: Page, scale: float) -> None:
        super().__init__()
        self._page = page
        self.scene: int | None = None
        self._links = LinkFinder(page.campaign)
        self._original = read_blocks(Texts("", ""))  # what the box was filled from
        self._saved = self._original.texts  # what the scene holds, as far as the box knows
        self._saves: list[_Save] = []  # since anything else was done
        self._steps = page.session.game.history.undoable[-1:]
        self._is_saving = False
        self._was_long = False
        self._reader = Worker(self)
        self._unread: Callable[[], None] | None = None  # It fills the box without waiting for the reader.
        self.box = TextBox(self._links.marks, scale)
        self._warning = Text(tone="failure", wrap=True)
        self._warning.hide()
        self.buttons = [Button(look="quiet" if place == 2 else "icon") for place in range(3)]
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_SECONDS * 1000)
        self._pause.timeout.connect(self.finish)
        self.box.about_to_be_used.connect(self._make_whole)
        self.box.typed.connect(self._typed)
        self.box.cursorPositionChanged.connect(self._fill_buttons)
        self.box.currentCharFormatChanged.connect(self._fill_buttons)
        self.box.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.box.customContextMenuRequested.connect(self._pop_menu)
        self.box.installEventFilter(self)
        self.setFocusProxy(self.box)
        self.setLayout(column((self.box, 1), self._warning))
        self._fill_buttons()

    @property
    def has_unsaved(self) -> bool:
        return self.box.document().isModified()

    def show_scene(self, scene: int) -> None:
        if self._is_saving:
            return
        is_same = scene == self.scene
        if not is_same:
            self.leave()
        if self.has_unsaved and self.scene in self._page.campaign.scenes:
            scene = self.scene or scene
        elif not is_same or _texts_of(self._page.campaign.scenes[scene]) != self._saved:
            self._fill(self._page.campaign.scenes[scene], keeps_place=is_same)
        self._follow_history()
        self.box.restyle()
        if self._links.follow(self._page.campaign, scene):
            self.box.highlighter.renew_links()

    def _fill(self, scene: Scene, *, keeps_place: bool) -> None:
        self.scene = scene.id
        self._saved = _texts_of(scene)
        self._saves = []
        self._warning.hide()
        read = partial(read_blocks, self._saved)
        self._unread = lambda: self._show(read(), keeps_place=keeps_place)
        if sum(map(len, self._saved)) <= _LONG_TEXT or self.box.hasFocus():
            self._make_whole()
            return
        if not keeps_place:
            self.box.fill((), keeps_place=False)
        self.box.document().setModified(False)
        self._reader.run(read, partial(self._show, keeps_place=keeps_place, at_once=keeps_place), lambda _: None)

    def _show(self, reading: Reading, *, keeps_place: bool, at_once: bool = True) -> None:
        self._unread = None
        self._original = reading
        self.box.fill(reading.blocks, keeps_place=keeps_place, at_once=at_once)
        self._fill_buttons()

    def _make_whole(self) -> None:
        """Finish opening a long text now, since an edit of a part would be saved as the whole."""
        if self._unread:
            self._reader.drop()
            self._unread()
        self.box.fill_the_rest()

    def _follow_history(self) -> None:
        """Once something else has been done, that is what Undo takes back, and not the typing before it."""
        steps = self._page.session.game.history.undoable[-1:]
        if steps != self._steps and not self.has_unsaved:
            self._saves = []
            self.box.document().clearUndoRedoStacks()
        self._steps = steps

    # Saving

    def _typed(self) -> None:
        """Saving waits for a pause. A text that passes the limit, or comes back under it, is looked at at once."""
        is_long = self.box.document().characterCount() > limits.TEXT
        if is_long != self._was_long:
            self._pause.start(0)
        elif not self._pause.isActive() or self._pause.interval():
            self._pause.start(PAUSE_SECONDS * 1000)
        self._was_long = is_long

    def _written(self) -> Texts:
        return write_blocks(blocks_of(self.box.document()), self._original)

    def finish(self) -> None:
        """Save what was typed. A text that is too long stays in the box, under a warning."""
        if not self.has_unsaved:
            self._warning.hide()
        if not self.has_unsaved or self._is_saving or self.scene not in self._page.campaign.scenes:
            return
        texts = self._written()
        over = max(map(len, texts)) - limits.TEXT
        self._warning.setVisible(over > 0)
        if over > 0:
            self._warning.put(
                f"Not saved yet: {over:,} over the {limits.TEXT:,} characters in a text. "
                "Shorten it, or leave it and the rest is kept in a note."
            )
            return
        self._is_saving = True
        try:
            if texts == self._saved or self._undo_to(texts) or self._play(texts):
                self._saved = texts
                self.box.document().setModified(False)
        finally:
            self._is_saving = False
            self._steps = self._page.session.game.history.undoable[-1:]

    def _play(self, texts: Texts) -> bool:
        request = EditScene(
            self.scene,
            notes=None if texts.notes == self._saved.notes else texts.notes,
            read_aloud=None if texts.read_aloud == self._saved.read_aloud else texts.read_aloud,
        )
        is_played = self._page.play(request)
        if is_played:
            self._saves.append(_Save(self._page.session.game.history.undoable[-1], self._saved))
        return is_played

    def _undo_to(self, texts: Texts) -> bool:
        """When saved typing has been undone in the box, its steps are taken back, and no new one is made."""
        game = self._page.session.game
        first = next((place for place, save in enumerate(self._saves) if save.before == texts), len(self._saves))
        entries = tuple(save.entry for save in self._saves[first:])
        if not entries or game.history.undoable[-len(entries) :] != entries:
            return False
        del self._saves[first:]
        return all(self._page.attempt(game.undo) for _ in entries)

    def leave(self) -> None:
        """Save before the text goes out of sight. What does not fit in the scene goes to a note."""
        self.finish()
        scene = self._page.campaign.scenes.get(self.scene or 0)
        if not self.has_unsaved or self._is_saving or scene is None or self._warning.isHidden():
            return
        self._is_saving = True
        try:
            is_kept = self._page.play(partial(with_overflow, self._page.campaign, scene, self._written()))
        finally:
            self._is_saving = False
        if is_kept:
            self._fill(self._page.campaign.scenes[scene.id], keeps_place=True)
            self._page.notice.tell(f"{scene.name} was too long. The rest is kept in a note.", tone="weak")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        has_left = isinstance(event, QFocusEvent) and event.lostFocus()
        if has_left and isinstance(event, QFocusEvent) and event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()
        return False

    def hideEvent(self, event: QEvent) -> None:
        self.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish()
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def link_at(self, cursor: QTextCursor) -> LinkTarget | None:
        written = cursor.charFormat().stringProperty(LINK)
        mark = self.box.highlighter.mark_at(cursor)
        return (self._links.pointed_to(written) if written else None) or (mark.target if mark else None)

    # Buttons and menus

    def _chip(self, command: Command) -> Chip:
        about = f"{command.about} ({native_keys(command.keys)})"
        return Chip(command.name, command.run, command.is_on(), about, command.icon)

    def _fill_buttons(self) -> None:
        for button, command in zip(self.buttons, self.box.commands, strict=False):
            button.saves_typing = False
            button.fill(self._chip(command))

    def menu(self) -> Iterator[MenuItem]:
        box = self.box
        if following := box.link_action(box.textCursor()):
            yield from (following, None)
        yield from map(self._chip, box.commands)
        yield None
        yield Chip("Insert a table", partial(box.edit, shaping.insert_table), icon="table")
        dice = [Chip(f"d{sides}", partial(box.edit, partial(shaping.insert_table, sides=sides))) for sides in _DICE]
        yield Submenu("Insert a table with a die", dice, "dices")
        changes = (
            ("Add a row below", shaping.add_row),
            ("Add a column to the right", shaping.add_column),
            ("Remove this row", shaping.remove_row),
            ("Remove this column", shaping.remove_column),
            ("Remove this table", shaping.remove_table),
        )
        if table_at(box.textCursor()):
            yield from (Chip(name, partial(box.edit_table, change)) for name, change in changes)

    def _pop_menu(self, at: QPoint) -> None:
        box = self.box
        has_selection = box.textCursor().hasSelection()
        if not has_selection:
            box.setTextCursor(box.cursorForPosition(at))
        clipboard = (
            Chip("Cut", box.cut if has_selection else None, icon="scissors"),
            Chip("Copy", box.copy if has_selection else None, icon="copy"),
            Chip("Paste", box.paste if box.canPaste() else None, icon="clipboard-paste"),
        )
        pop_menu(self, (*clipboard, None, *self.menu()), box.viewport().mapToGlobal(at))
