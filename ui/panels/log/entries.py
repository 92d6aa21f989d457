"""The log's entries, one line each and newest first. They are read from disk only as far as they are scrolled."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen.formatting import day_and_time
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Line, State
from gmscreen.narration.events import consequences
from gmscreen.narration.verdicts import verdict

from ... import theme
from ...session import Session
from ...widgets.buttons import ENTER
from ...widgets.painted_list import PaintedList, RowState
from ...widgets.text import RIGHT, draw_line, tip

Index = QModelIndex | QPersistentModelIndex
_FETCHED_ROWS = 40
_SEARCH_SECONDS = 0.012  # between two looks at the keyboard
_ROW_HEIGHT = 1.9  # in heights of the text
_REMARK_TONES = {"undone": "muted", "retracted": "failure", "struck out": "weak", "corrected": "accent"}


class EntryRow(NamedTuple):
    """A log entry in a line's words."""

    line: Line
    title: str
    details: str
    figure: str
    tone: str

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (self.title, self.details, self.line.remark.capitalize(), self.figure)))


def _row_of(campaign: Campaign, line: Line) -> EntryRow:
    event = line.entry.event
    found = verdict(campaign, event)
    title = found.title or found.headline
    details = [] if found.headline == title else [found.headline]
    is_power = event.action is Action.USE_POWER  # Only its title names the user and the power.
    if not is_power and len(event.rollers) == 1 and event.rollers[0].who.name in found.headline:
        title = found.headline
        details = []
    if not event.rollers:
        details = consequences(event)
    if event.secret:
        details.append("secret")
    if event.overruled:
        details.append("overruled")
    details.extend(f"Note: {note}" for note in line.notes)
    return EntryRow(line, title, " · ".join(details), found.figure, found.tone)


class _EntryModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[EntryRow] = []

    def put(self, rows: list[EntryRow]) -> None:
        """Show these rows, and keep the scroll bar and the current row where they are."""
        before = len(self.rows)
        if len(rows) > before:
            self.beginInsertRows(QModelIndex(), before, len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < before:
            self.beginRemoveRows(QModelIndex(), len(rows), before - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return row.text
        if role == Qt.ItemDataRole.ToolTipRole:
            entry = row.line.entry
            return tip(f"{row.text}\nEntry {entry.number} · {day_and_time(entry.clock)}. Click to open or correct it.")
        return None


class _EntryPainter(QStyledItemDelegate):
    def __init__(self, view: "EntryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, theme.em(_ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.draw_row(painter, option, index.row(), self._view.rows[index.row()])


def _paint_entry(painter: QPainter, whole: QRect, row: EntryRow, *, is_lit: bool) -> None:
    line = row.line
    box = whole.adjusted(2, 0, -5, 0)
    if is_lit:
        painter.fillRect(whole, theme.colour("control"))
    font = theme.font()
    painter.setFont(font)
    if row.figure:
        _draw_at_right(painter, box, row.figure, row.tone if line.counts and row.tone != "neutral" else "muted")
    if line.remark:
        _draw_at_right(painter, box, line.remark.capitalize(), _REMARK_TONES[line.remark])
    font.setStrikeOut(not line.counts and line.state is not State.UNDONE)
    font.setItalic(line.state is State.UNDONE)
    painter.setFont(font)
    painter.setPen(theme.colour("text" if line.counts else "muted"))
    draw_line(painter, box, row.title)
    box.setLeft(box.left() + painter.fontMetrics().horizontalAdvance(row.title) + theme.em(0.6))
    if row.details and box.width() > theme.em(3):
        painter.setFont(theme.font(0.92))
        painter.setPen(theme.colour("muted"))
        details = painter.fontMetrics().elidedText(row.details, Qt.TextElideMode.ElideRight, box.width())
        draw_line(painter, box, details)  # A name keeps its last number when it is cut, which a sentence must not.


def _draw_at_right(painter: QPainter, box: QRect, text: str, tone: str) -> None:
    """Draw text at the right of a box, and take its width off the box."""
    painter.setPen(theme.colour(tone))
    painter.drawText(box, RIGHT, text)
    box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(text) - theme.em(0.7))


class EntryList(PaintedList):
    keeps_pictures = True
    opened = Signal(object)  # a `Line`
    read = Signal()  # More of the log has been read.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._entries = _EntryModel()
        self._unread: Iterator[Line] = iter(())
        self._is_wanted: Callable[[Line], bool] = bool
        self._known: dict[int, EntryRow] = {}  # by entry number, since a roll only adds a line to the top
        self._rows_wanted = 0
        self._searching = QTimer(self, singleShot=True, interval=0)
        self._searching.timeout.connect(lambda: self._read_on(self.rows))
        self.setModel(self._entries)
        self.setItemDelegate(_EntryPainter(self))
        self.setAccessibleName("Log entries")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(self._open)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def rows(self) -> list[EntryRow]:
        return self._entries.rows

    @property
    def is_searching(self) -> bool:
        return self._searching.isActive()

    def paint_content(self, painter: QPainter, box: QRect, place: int, state: RowState) -> None:
        _paint_entry(painter, box, self.rows[place], is_lit=state.is_hovered or state.is_focused)

    def start_again(self, is_wanted: Callable[[Line], bool]) -> None:
        """Show the entries that pass a test, from the newest."""
        self._is_wanted = is_wanted
        self._unread = self._session.game.log()
        self._known = {row.line.entry.number: row for row in self.rows}
        self._rows_wanted = self._screenful()
        self.scrollToTop()
        self._read_on([])

    def _screenful(self) -> int:
        return (self.parentWidget() or self).height() // theme.em(_ROW_HEIGHT) + 2

    def _scrolled(self, place: int) -> None:
        if place and place == self.verticalScrollBar().maximum() and len(self.rows) >= self._rows_wanted:
            self._rows_wanted += _FETCHED_ROWS
            self._searching.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._rows_wanted and self._screenful() > self._rows_wanted:
            self._rows_wanted = self._screenful()
            self._searching.start()

    def _read_on(self, earlier: list[EntryRow]) -> None:
        """Read until there are enough rows. A long search stops now and then, to let the window answer."""
        self._searching.stop()
        rows = list(earlier)
        deadline = time.monotonic() + _SEARCH_SECONDS
        for line in self._unread:
            if self._is_wanted(line):
                known = self._known.get(line.entry.number)
                rows.append(known if known and known.line == line else _row_of(self._session.campaign, line))
            if len(rows) >= self._rows_wanted:
                break
            if time.monotonic() > deadline:
                self._searching.start()
                break
        self._entries.put(rows)
        self.viewport().update()
        self.read.emit()

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.opened.emit(self.rows[index.row()].line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Space):
            self._open(self.currentIndex())
        elif event.text().isprintable() and event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)
