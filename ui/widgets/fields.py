"""Things to type in and choose from. They speak only when the GM acts, and keep what she has half typed."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QStyle, QStyleOptionComboBox, QStylePainter, QWidget

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.rules.cells import read_amount

from .. import theme
from .buttons import ENTER
from .picture_data import holds_pictures, is_picture_copied
from .text import fitted, tip

Commit = Callable[[str], object]
PAUSE_SECONDS = 5
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_Key = QKeySequence.StandardKey


def whole(text: str, what: str) -> int:
    """Reads a whole number. `what` names it in a refusal."""
    if not text.strip():
        raise Refusal(f"{what} needs a number.")
    value = read_amount(text)
    if value % 1:
        raise Refusal(f"{what} must be a whole number, not {text.strip()}.")
    return int(value)


def maybe_whole(text: str, what: str) -> int | None:
    return None if text.strip().lower() in ("", "-", "—", "none") else whole(text, what)


def leaves_to_menus(event: QEvent, typing: bool) -> bool:
    """Whether a text box should leave a key to the menus.

    It would take Undo and Ctrl+K for itself. It keeps Undo only while there is typing to undo, and Paste
    unless a picture has been copied.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if event.matches(_Key.Undo) or event.matches(_Key.Redo):
        return not typing
    if event.matches(_Key.Paste):
        return is_picture_copied()
    is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
    with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    edits_text = any(event.matches(key) for key in (_Key.Copy, _Key.Cut, _Key.SelectAll))
    return is_letter and with_control and not edits_text


def _leaves_drop(event: QDragEnterEvent) -> bool:
    """Pass a dropped picture on to the panel or the window. A text box would type in its path."""
    event.ignore()
    return holds_pictures(event.mimeData())


class Field(QLineEdit):
    """One line of text. `commit` hears of a change on Enter or on leaving."""

    def __init__(self, name: str, hint: str = "", commit: Commit | None = None, width: float = 10) -> None:
        super().__init__()
        self._commit = commit
        self._width = width
        self._shown = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        # One over, so that too long a paste is refused by name and not cut short in silence.
        self.setMaxLength(limits.TEXT + 1)

    def put(self, text: str, commit: Commit | None = None) -> None:
        """Shows a value, unless another is half typed. That keeps the `commit` that it was begun under."""
        self._shown = text
        if not (self.isModified() and self.hasFocus()):
            self._commit = commit or self._commit
            if text != self.text():
                self.setText(text)
                self.setCursorPosition(0)

    def finish(self) -> None:
        if self._commit and self.isModified():
            self.setModified(False)
            if self.text() != self._shown:
                self._commit(self.text())
                self.put(self._shown)

    def event(self, event: QEvent) -> bool:
        if leaves_to_menus(event, typing=self.isModified() and bool(self.text())):
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._commit and event.key() in ENTER:
            self.finish()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not _leaves_drop(event):
            super().dragEnterEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(self._width), super().sizeHint().height())


class Prose(QPlainTextEdit):
    """Several lines. `commit` hears of a change on leaving, or after a pause in the typing."""

    def __init__(self, name: str, hint: str = "", lines: int = 3) -> None:
        super().__init__()
        self._lines = lines
        self._commit: Commit | None = None
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_SECONDS * 1000)
        self._pause.timeout.connect(self.finish)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        self._pause.start()

    def put(self, text: str, commit: Commit | None = None) -> None:
        if not self.document().isModified():
            self._commit = commit
            if text != self.toPlainText().strip():
                self.setPlainText(text)
                self.document().setModified(False)

    def finish(self) -> None:
        if self._commit and self.document().isModified():
            self.document().setModified(False)
            refused = self._commit(self.toPlainText()) is False
            if refused:
                self.document().setModified(True)

    def event(self, event: QEvent) -> bool:
        # The type is tested first, because events come before there is a document.
        if event.type() == QEvent.Type.ShortcutOverride and leaves_to_menus(event, self.document().isModified()):
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not _leaves_drop(event):
            super().dragEnterEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finish()

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()

    def sizeHint(self) -> QSize:
        return QSize(theme.em(18), self.fontMetrics().lineSpacing() * self._lines + 18)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(8), self.fontMetrics().lineSpacing() * min(2, self._lines) + 18)


class Typed(QWidget):
    """A larger editor, which must be told when it is left for good."""

    def leave(self) -> None:
        """Saves all that was typed."""


class Picker(QComboBox):
    """A drop-down list of labelled values, at most `most` heights of the text wide."""

    def __init__(self, name: str, choose: Callable[[Any], object] | None = None, most: float = 16) -> None:
        super().__init__()
        self._choose = choose
        self._most = most
        self._options: list[tuple[str, Any]] = []
        self.setAccessibleName(name)
        self.setToolTip(tip(name))
        self.setMaxVisibleItems(24)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self._chosen)

    def put(self, options: Iterable[tuple[str, Any]], current: object = None) -> None:
        options = list(options)
        shown = self.currentText()
        if [text for text, _ in options] != [text for text, _ in self._options]:
            self.clear()
            self.addItems([text for text, _ in options])
        self._options = options
        self.setCurrentIndex(next((place for place, (_, value) in enumerate(options) if value == current), 0))
        if self.currentText() != shown:
            self.updateGeometry()

    @property
    def value(self) -> Any:
        if not self._options:
            return None
        _, value = self._options[self.currentIndex()]
        return value

    def _chosen(self) -> None:
        self.updateGeometry()
        if self._choose:
            self._choose(self.value)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, theme.em(40)))
        self.view().installEventFilter(self)
        super().showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Tab in the open list takes the choice and moves on. Qt's list would swallow it, and all typed after it."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or event.key() not in _TABS:
            return False
        self.setCurrentIndex(self.view().currentIndex().row())
        self.hidePopup()
        self.focusNextPrevChild(event.key() == Qt.Key.Key_Tab)
        self.activated.emit(self.currentIndex())
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = fitted(self.currentText(), self.fontMetrics(), self.width() - 30)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys choose in the open list. In the closed box each would be a choice, and might take the keyboard away."""
        is_letter = event.text().isalpha() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) or is_letter:
            self.showPopup()
            self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.currentText()) + 34
        return QSize(min(width, theme.em(self._most)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        whole_size = self.sizeHint()
        return QSize(min(whole_size.width(), theme.em(6)), whole_size.height())


def same(words: Iterable[str]) -> list[tuple[str, str]]:
    """Options that are their own values."""
    return [(word[:1].upper() + word[1:], word) for word in words]
