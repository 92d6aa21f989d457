"""What a grid holds, and how one cell is drawn and edited."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from .. import theme
from .buttons import Act
from .fields import Commit, Field
from .text import CENTRE, LEFT, draw_line, tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_FIXED = Qt.ItemFlag.ItemIsEnabled
_TYPED_IN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
_HOVERED = QStyle.StateFlag.State_MouseOver.value
_FOCUSED = QStyle.StateFlag.State_HasFocus.value
PADDING = 6


class Cell(NamedTuple):
    """With `edit` it can be typed in, or with `choices` too, chosen from. `on` marks it as the chosen one."""

    text: str = ""
    tone: str = "text"
    look: Literal["", "bold", "pill", "button", "struck", "italic"] = ""
    act: Act | None = None
    edit: Commit | None = None
    choices: Sequence[str] = ()
    on: bool = False
    tip: str = ""
    hint: str = ""  # shown in one that is empty
    share: float | None = None  # of a meter under its text
    span: int = 1  # how many columns it covers

    @property
    def appearance(self) -> object:
        """Equal for two cells that are painted alike."""
        return self.text, self.tone, self.look, self.on, self.hint, self.share, self.span, self.edit is None

    @property
    def is_typed_in(self) -> bool:
        return self.edit is not None and not self.choices


def pill(text: str, tone: str, act: Act | None = None, on: bool = False, tip: str = "") -> Cell:
    """A cell on a wash of its own colour."""
    return Cell(text, tone, "pill", act, on=on, tip=tip)


def press(text: str, act: Act, on: bool = False, tip: str = "") -> Cell:
    """A cell that looks like a button."""
    return Cell(text, look="button", act=act, on=on, tip=tip)


def cross(act: Act, tip: str = "Remove") -> Cell:
    """A cell that removes its row."""
    return Cell("✕", "muted", act=act, tip=tip)


class Cells(QAbstractTableModel):
    """A grid's model. While `fetch` is set, the view calls it for more rows whenever it reaches the last."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self.left_aligned: Sequence[int] = ()
        self.fetch: Act | None = None

    def put(self, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        """Replaces everything. It avoids a reset where it can, since that loses the scroll and the keyboard's place."""
        if len(headings) != len(self.headings):
            self.beginResetModel()
            self.headings = headings
            self.rows = rows
            self.endResetModel()
            return
        self._put_rows(rows)
        if headings != self.headings:
            self.headings = headings
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def _put_rows(self, rows: Sequence[Sequence[Cell]]) -> None:
        if len(rows) > len(self.rows):
            self.beginInsertRows(_ROOT, len(self.rows), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < len(self.rows):
            self.beginRemoveRows(_ROOT, len(rows), len(self.rows) - 1)
            self.rows = rows
            self.endRemoveRows()
        else:
            self.rows = rows

    def cell(self, index: Index) -> Cell:
        row = index.row()
        column = index.column()
        cells = self.rows[row] if 0 <= row < len(self.rows) else ()
        return cells[column] if 0 <= column < len(cells) else Cell()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def canFetchMore(self, parent: Index) -> bool:
        return self.fetch is not None

    def fetchMore(self, parent: Index) -> None:
        if self.fetch:
            self.fetch()

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TYPED_IN if self.cell(index).is_typed_in else _FIXED

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.cell(index).text
        if role == _Role.ToolTipRole:
            return tip(self.cell(index).tip or self.cell(index).text)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < len(self.headings):
            return None
        if role == _Role.TextAlignmentRole:
            return LEFT if section in self.left_aligned else CENTRE
        if role == _Role.ToolTipRole:
            return tip(self.headings[section])
        return self.headings[section] if role == _Role.DisplayRole else None


def _fill(cell: Cell, hovered: bool) -> QColor | None:
    if cell.look == "pill":
        return theme.tint(cell.tone)
    if cell.on:
        return theme.colour("chosen")
    if hovered:
        return theme.colour("hover")
    if cell.look == "button":
        return theme.colour("control")
    return theme.colour("field") if cell.edit else None


def _edge(cell: Cell, hovered: bool, focused: bool) -> QColor | None:
    if focused:
        return theme.colour("text")
    if cell.look in ("pill", "button") and (cell.on or hovered):
        return theme.colour("accent")
    return None


def take_typed(editor: QWidget, cell: Cell) -> Act | None:
    """The edit that was typed for a cell, if it changes anything. Each is given once."""
    if not (isinstance(editor, QLineEdit) and cell.edit and editor.isModified() and editor.text() != cell.text):
        return None
    editor.setModified(False)
    return partial(cell.edit, editor.text())


class CellPainter(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect
        if box.bottom() > painter.device().height() + 2:
            return  # Half a row is only noise, and the scroll bar says that there is more.
        cell = self._cells.cell(index)
        state = option.state.value
        hovered = bool(state & _HOVERED) and bool(cell.act or cell.edit)
        fill = _fill(cell, hovered)
        edge = _edge(cell, hovered, bool(state & _FOCUSED))
        if fill or edge:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(fill or Qt.BrushStyle.NoBrush)
            painter.setPen(edge or Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        if cell.share is not None:
            meter = box.adjusted(PADDING, box.height() - 7, -PADDING, -3)
            painter.fillRect(meter, theme.colour("field"))
            meter.setWidth(round(meter.width() * cell.share))
            painter.fillRect(meter, theme.colour(cell.tone))
            box = box.adjusted(0, 0, 0, -5)
        if cell.hint and not cell.text:
            cell = Cell(cell.hint, "muted")
        if cell.text:
            font = theme.font(bold=cell.look == "bold")
            font.setStrikeOut(cell.look == "struck")
            font.setItalic(cell.look == "italic")
            painter.setFont(font)
            painter.setPen(theme.colour(cell.tone))
            align = LEFT if index.column() in self._cells.left_aligned and cell.look != "button" else CENTRE
            draw_line(painter, box.adjusted(PADDING - 1, 0, 1 - PADDING, 0), cell.text.replace("\n", " "), align)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = Field(self._cells.headings[index.column()] or "Value")
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._cells.cell(index).text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if edit := take_typed(editor, self._cells.cell(index)):
            # After the editor has closed, since the change refills the grid.
            QTimer.singleShot(0, self, edit)
