"""A drop-down list for many items, such as all the skills."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QListView

from .. import theme
from .buttons import Act
from .fields import Picker
from .text import short, tip

_LIST_ROWS = 20
_MAX_LIST_COLUMNS = 4


class ChooserItem(NamedTuple):
    """An item of a chooser's list. One that is `barred` is muted and says why, and can still be chosen."""

    text: str
    act: Act
    is_bold: bool = False
    barred: str = ""


class Chooser(Picker):
    """A drop-down list that is filled only as it opens, in as many columns as it needs. Typing finds an item."""

    def __init__(self, name: str, choices: Callable[[], Iterable[ChooserItem]], widest: float) -> None:
        super().__init__(name, lambda act: act and act(), widest)
        self._choices = choices
        self._caption = ""
        self._typed = ""
        self._list = QListView()
        self._list.setWrapping(True)
        self._list.setUniformItemSizes(True)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self.setView(self._list)
        self.setMaxVisibleItems(_LIST_ROWS)

    def show_caption(self, caption: str) -> None:
        if caption != self._caption or self.count() != 1:
            self._caption = caption
            self.put([(caption, None)])
            self.updateGeometry()
            self.setToolTip(tip(f"{self.accessibleName()}: {caption}"))

    def currentText(self) -> str:
        """The caption, which need not be an item of the list."""
        return self._caption

    def showPopup(self) -> None:
        """Each column is filled before the next, so that items added at the end move no others."""
        choices = [choice._replace(text=short(choice.text, 38)) for choice in self._choices()]
        by_text = {choice.text.partition(" (")[0]: choice for choice in reversed(choices)}  # A caption may be short.
        current = next((each for each in choices if each.text == self._caption), by_text.get(self._caption))
        self.put(((choice.text, choice.act) for choice in choices), current and current.act)
        self._typed = ""
        columns = min(-(-len(choices) // _LIST_ROWS), _MAX_LIST_COLUMNS) or 1
        widest = max((QFontMetrics(self._font_of(each)).horizontalAdvance(each.text) for each in choices), default=0)
        cell = QSize(max(widest + theme.em(1.6), self.width() // columns), theme.em(1.8))
        self._list.setGridSize(cell)
        for place, choice in enumerate(choices):
            self.setItemData(place, cell, Qt.ItemDataRole.SizeHintRole)
            self.setItemData(place, self._font_of(choice), Qt.ItemDataRole.FontRole)
            self.setItemData(place, theme.colour("muted") if choice.barred else None, Qt.ItemDataRole.ForegroundRole)
            self.setItemData(place, tip(choice.barred), Qt.ItemDataRole.ToolTipRole)
        rows = max(min(len(choices), _LIST_ROWS), -(-len(choices) // columns))
        self.setMaxVisibleItems(rows)
        self._list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFixedSize(cell.width() * columns + 4, cell.height() * rows + 4)
        self._list.installEventFilter(self)
        super(Picker, self).showPopup()

    def _font_of(self, choice: ChooserItem) -> QFont:
        font = QFont(self.font())
        font.setBold(choice.is_bold)
        font.setItalic(bool(choice.barred))
        return font

    def sizeHint(self) -> QSize:
        """Short names all get one width, so that the row holds still."""
        return super().sizeHint().expandedTo(QSize(theme.em(5), 0))

    def open_at(self, letters: str) -> None:
        """Open the list at the first item that starts with these letters."""
        self.showPopup()
        self._find(letters)

    def _find(self, letters: str) -> None:
        for typed in (self._typed + letters, letters):
            place = self.findText(typed, Qt.MatchFlag.MatchStartsWith)
            if place >= 0:
                self._typed = typed
                self._list.setCurrentIndex(self.model().index(place, 0))
                return

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Letters add up for as long as the list is open. Qt would forget them after a pause."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and _is_letter(event):
            self._find(event.text())
            return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and _is_letter(event):
            self.open_at(event.text())
        else:
            super().keyPressEvent(event)


def _is_letter(event: QKeyEvent) -> bool:
    is_text = event.text().isalnum() or event.text() == " "
    return is_text and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
