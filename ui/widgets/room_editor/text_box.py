"""The box in which the text is typed: its keys, its clipboard and its painting."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QTextTable,
)
from PySide6.QtWidgets import QTextEdit, QToolTip

from gmscreen.prose.blocks.model import ITEMS, Block, Kind, Style

from ... import theme
from ...actions import native_keys
from ..buttons import ENTER, Chip
from ..fields import leaves_to_menus
from ..picture_data import holds_pictures
from ..text import tip
from . import shaping
from .document import (
    BOX_PADDING,
    LINK,
    box_of,
    inserting,
    kind_at,
    part_before,
    set_shape,
    style_format,
    styles_of,
    table_at,
)
from .highlighter import Highlighter
from .links import LinkMark
from .pasting import copied, paste

_HINT = "Write as on paper. “Stealth DC 15”, “2d6” and names become links."
_Key = QKeySequence.StandardKey
_CONTROL = Qt.KeyboardModifier.ControlModifier
_SLICE = 20  # paragraphs or cells
_USES = (QEvent.Type.FocusIn, QEvent.Type.KeyPress, QEvent.Type.InputMethod)
_DIGITS = str.maketrans("!&*", "178")
_TABS = {Qt.Key.Key_Tab.value: 1, Qt.Key.Key_Backtab.value: -1}


class Command(NamedTuple):
    """A way to format the text, for its button, its menu item and its keys."""

    name: str
    keys: str
    icon: str
    about: str
    run: Callable[[], object]
    is_on: Callable[[], bool]


class TextBox(QTextEdit):
    typed = Signal()  # The GM has changed the text.
    about_to_be_used = Signal()  # The text must now be whole.

    def __init__(self, find_links: Callable[[str], list[LinkMark]], scale: float) -> None:
        self.commands: Sequence[Command] = ()  # Events come before there is a document.
        super().__init__()
        self._scale = scale
        self._styled_for: object = None
        self._is_filling = False
        self._slices: Iterator[bool] = iter(())
        self._slicing = QTimer(self, singleShot=True, interval=0)
        self._slicing.timeout.connect(self._fill_some)
        self._caret = 0
        self.link_action: Callable[[QTextCursor], Chip | None] = lambda _: None  # what following a link there does
        self.highlighter = Highlighter(self, find_links, scale)
        self.highlighter.rehighlight()  # Or Qt would do it later, over the whole of the first text.
        self.commands = self._commands()
        self.setAccessibleName("The room’s text")
        self.setPlaceholderText(_HINT)
        self.setTabChangesFocus(True)
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.document().contentsChange.connect(self._changed)
        self.cursorPositionChanged.connect(self._keep_out_of_gaps)
        self.restyle()

    def restyle(self) -> None:
        """Follow the theme and the size of the text."""
        if self._styled_for != theme.look():
            self._styled_for = theme.look()
            size = theme.em(self._scale)
            self.setStyleSheet(f"QTextEdit {{ background: transparent; border: none; font-size: {size}px; }}")
            self.document().setIndentWidth(theme.em(1.8))
            self.highlighter.renew_looks()

    def fill(self, blocks: Sequence[Block], *, keeps_place: bool, at_once: bool = True) -> None:
        """Show a text afresh, with nothing to undo. Unless `at_once`, a long one comes in slices, from the top."""
        self._slices = self._filling(blocks, keeps_place=keeps_place, size=inf if at_once else _SLICE)
        self._fill_some()

    def _fill_some(self) -> None:
        self._slicing.stop()
        self._is_filling = True
        if next(self._slices, False):
            self._slicing.start()
        self._is_filling = False

    def fill_the_rest(self) -> None:
        while self._slicing.isActive():
            self._fill_some()

    def _filling(self, blocks: Sequence[Block], *, keeps_place: bool, size: float) -> Iterator[bool]:
        """It yields after each slice of so many paragraphs or cells, but the last."""
        document = self.document()
        position = self.textCursor().position() if keeps_place else 0
        scrolled = self.verticalScrollBar().value() if keeps_place else 0
        cursor = self._emptied()
        cursor.beginEditBlock()
        in_slice = 0
        for inserted in inserting(cursor, blocks):
            in_slice += inserted
            if in_slice >= size:
                cursor.endEditBlock()
                document.setModified(False)
                yield True
                in_slice = 0
                cursor.beginEditBlock()
        if box_of(cursor.block()) or kind_at(cursor) in ("rule", "code"):  # There is a line to go on writing in.
            cursor.insertBlock()
            set_shape(cursor.block(), Block())
        cursor.endEditBlock()
        document.setUndoRedoEnabled(True)
        document.setModified(False)
        cursor.setPosition(min(position, document.characterCount() - 1))
        scrolled = scrolled if keeps_place else self.verticalScrollBar().value()
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def _emptied(self) -> QTextCursor:
        document = self.document()
        document.setUndoRedoEnabled(False)
        document.clear()
        frame = document.rootFrame().frameFormat()
        frame.setMargin(1)
        frame.setTopMargin(BOX_PADDING)
        frame.setBottomMargin(2 * BOX_PADDING)
        document.rootFrame().setFrameFormat(frame)
        self.verticalScrollBar().setValue(0)
        cursor = QTextCursor(document)
        set_shape(cursor.block(), Block())
        top = QTextCursor(document)
        top.setKeepPositionOnInsert(True)  # Or the caret would follow the slices, and the view with it.
        self.setTextCursor(top)
        return cursor

    def _changed(self, _position: int, _removed: int, _added: int) -> None:
        if not self._is_filling:
            self.viewport().update()  # A box reaches beyond the paragraphs that Qt repaints.
            self.typed.emit()

    def _keep_out_of_gaps(self) -> None:
        cursor = self.textCursor()
        if not self._is_filling and shaping.cross_gap(cursor, forwards=cursor.position() > self._caret):
            self.setTextCursor(cursor)
        self._caret = cursor.position()

    # Formatting

    def _commands(self) -> list[Command]:
        def style(name: str, keys: str, icon: str, about: str, style: Style) -> Command:
            return Command(name, keys, icon, about, partial(self._toggle, style), partial(self._has, style))

        def kind(name: str, keys: str, icon: str, about: str, kind: Kind) -> Command:
            run = partial(self.edit, partial(shaping.toggle_kind, kind=kind))
            return Command(name, keys, icon, about, run, lambda: kind_at(self.textCursor()) == kind)

        about = "Put this paragraph in a box that can be shown to the players"
        box = partial(self.edit, shaping.toggle_box)
        return [
            style("Bold", "Ctrl+B", "bold", "Make the selected words bold", "strong"),
            style("Italic", "Ctrl+I", "italic", "Slant the selected words", "em"),
            Command("Read aloud", "Ctrl+'", "quote", about, box, lambda: bool(box_of(self.textCursor().block()))),
            style("Comment, only for you", "Ctrl+/", "eye-off", "The players never see it, even in a box", "comment"),
            kind("Heading", "Ctrl+Shift+1", "heading", "Or type # and a space", "heading"),
            kind("Bulleted list", "Ctrl+Shift+8", "list", "Or type - and a space", "bullet"),
            kind("Numbered list", "Ctrl+Shift+7", "list-ordered", "Or type 1. and a space", "number"),
        ]

    def _has(self, style: Style) -> bool:
        return style in styles_of(self.currentCharFormat())

    def _toggle(self, style: Style) -> None:
        self.about_to_be_used.emit()
        self.mergeCurrentCharFormat(style_format(style, not self._has(style)))
        self.setFocus()

    def edit(self, change: Callable[[QTextCursor], object]) -> None:
        self.about_to_be_used.emit()
        cursor = self.textCursor()
        change(cursor)
        self.setTextCursor(cursor)
        self.setFocus()
        self.cursorPositionChanged.emit()

    def edit_table(self, change: Callable[[QTextCursor, QTextTable], object]) -> None:
        if table := table_at(self.textCursor()):
            self.edit(lambda cursor: change(cursor, table))

    # Keys

    def _command_for(self, event: QKeyEvent) -> Command | None:
        """Shift and a digit arrive as the sign over it."""
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        pressed = QKeySequence(event.keyCombination()).toString().translate(_DIGITS)
        return next((each for each in self.commands if each.keys == pressed), None)

    def event(self, event: QEvent) -> bool:
        if event.type() in _USES:
            self.about_to_be_used.emit()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            has_steps = document.isRedoAvailable() if event.matches(_Key.Redo) else document.isUndoAvailable()
            if self._command_for(event) or (event.matches(_Key.Paste) and not leaves_to_menus(event, False)):
                event.accept()
                return True
            if leaves_to_menus(event, has_steps):
                return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._takes_tab(event):
            return True
        return super().event(event)

    def _takes_tab(self, event: QKeyEvent) -> bool:
        """Tab goes through a table and nests an item from its start. Anywhere else it leaves the box."""
        step = _TABS.get(event.key())
        cursor = self.textCursor()
        if step is None or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if table_at(cursor) and step > 0:
            self.edit_table(shaping.next_cell)
        elif table_at(cursor) and cursor.movePosition(cursor.MoveOperation.PreviousCell):
            self.setTextCursor(cursor)
        elif (table := table_at(cursor)) and (before := part_before(table)):
            self.setTextCursor(before.lastCursorPosition())
        elif kind_at(cursor) in ITEMS and cursor.atBlockStart():
            self.edit(partial(shaping.indent, by=step))
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if command := self._command_for(event):
            command.run()
        elif event.key() in ENTER and table_at(cursor):
            self.edit_table(partial(shaping.next_cell, down=True))
        elif event.key() in ENTER and is_plain and kind_at(cursor) != "code":
            self.edit(shaping.new_paragraph)
        elif event.key() in ENTER and is_plain and not cursor.atBlockEnd():
            cursor.insertText("\N{LINE SEPARATOR}")
        elif event.key() in ENTER and is_plain:
            self.edit(shaping.new_paragraph)
        elif event.key() == Qt.Key.Key_Backspace and self._would_join(cursor):
            self.edit(shaping.step_out)
        elif event.key() == Qt.Key.Key_Escape:
            event.ignore()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and is_plain and table_at(cursor):
            super().keyPressEvent(event)
            self.edit(partial(shaping.keep_column, before=cursor))
        else:
            self._type(event)

    def _would_join(self, cursor: QTextCursor) -> bool:
        """Whether Backspace stands at the start of a heading, an item or a box, which it makes plain first."""
        if not cursor.atBlockStart() or cursor.hasSelection() or table_at(cursor):
            return False
        return kind_at(cursor) != "text" or box_of(cursor.block()) not in (0, box_of(cursor.block().previous()))

    def _type(self, event: QKeyEvent) -> None:
        is_letter = bool(event.text()) and event.text().isprintable()
        if is_letter:
            self._leave_link()
        super().keyPressEvent(event)
        cursor = self.textCursor()
        if is_letter and event.text() in " *%>" and not cursor.hasSelection() and shaping.format_typed(cursor):
            self.setTextCursor(cursor)

    def _leave_link(self) -> None:
        """What is typed at either end of a written link is no part of it."""
        look = self.currentCharFormat()
        if not look.stringProperty(LINK) or self.textCursor().hasSelection():
            return
        ahead = self.textCursor()
        is_at_edge = ahead.atBlockEnd() or ahead.atBlockStart()
        ahead.movePosition(ahead.MoveOperation.NextCharacter)
        if is_at_edge or ahead.charFormat().stringProperty(LINK) != look.stringProperty(LINK):
            look.clearProperty(LINK)
            self.setCurrentCharFormat(look)

    # The mouse

    def _link_action_at(self, point: QPoint) -> Chip | None:
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        is_on_words = self.document().documentLayout().hitTest(point + scrolled, Qt.HitTestAccuracy.ExactHit) >= 0
        return self.link_action(self.cursorForPosition(point)) if is_on_words else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A plain click places the caret, so a link is followed with Ctrl."""
        is_following = event.button() == Qt.MouseButton.LeftButton and event.modifiers() == _CONTROL
        action = self._link_action_at(event.position().toPoint()) if is_following else None
        super().mousePressEvent(event)
        if action and action.act:
            action.act()

    # The clipboard

    def createMimeDataFromSelection(self) -> QMimeData:
        return copied(self.textCursor())

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.edit(partial(paste, data=source))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if holds_pictures(event.mimeData()):
            event.ignore()  # It goes on to the panel.
        else:
            self.about_to_be_used.emit()
            super().dragEnterEvent(event)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paint(self.highlighter.paint_under)
        super().paintEvent(event)
        self._paint(self.highlighter.paint_over)

    def _paint(self, paint: Callable[[QPainter, QRectF], None]) -> None:
        area = QRectF(self.viewport().rect())
        area.translate(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-area.topLeft())
            paint(painter, area)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lines = [self.highlighter.tip_at(self.cursorForPosition(event.pos()))]
            if action := self._link_action_at(event.pos()):
                lines.append(f"{native_keys('Ctrl+A').removesuffix('A')}click: {action.text}")
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().viewportEvent(event)
