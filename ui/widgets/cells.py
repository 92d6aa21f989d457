"""What a grid holds, and how one cell is drawn and edited."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from .. import theme
from .buttons import Act
from .fields import Commit, Field
from .text import CENTRE, LEFT, draw_line, tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
PADDING = 6


class Cell(NamedTuple):
    """With `edit` it can be typed in, or with `choices` too, chosen from. `on` marks it as the chosen one."""

    text: str = ""
    tone: str = "text"
    look: Literal["", "bold", "pill", "button", "struck"] = ""
    act: Act | None = None
    edit: Commit | None = None
    choices: Sequence[str] = ()
    on: bool = False
    tip: str = ""


def pill(text: str, tone: str, act: Act | None = None, on: bool = False, tip: str = "") -> Cell:
    return Cell(text, tone, "pill", act, on=on, tip=tip)


def press(text: str, act: Act, on: bool = False, tip: str = "") -> Cell:
    return Cell(text, look="button", act=act, on=on, tip=tip)


def cross(act: Act, tip: str = "Remove") -> Cell:
    return Cell("✕", "muted", act=act, tip=tip)


class Cells(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self.left: Sequence[int] = ()

    def put(self, headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        """Short of a reset where it can be, since a reset loses the scroll and the keyboard's place."""
        old, new = len(self.rows), len(rows)
        if len(headings) != len(self.headings):
            self.beginResetModel()
            self.headings, self.rows = headings, rows
            self.endResetModel()
            return
        if new != old:
            (self.beginInsertRows if new > old else self.beginRemoveRows)(_ROOT, min(old, new), max(old, new) - 1)
        renamed, self.headings, self.rows = headings != self.headings, headings, rows
        if new != old:
            (self.endInsertRows if new > old else self.endRemoveRows)()
        if renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(headings) - 1)

    def cell(self, index: Index) -> Cell:
        cells = self.rows[index.row()] if 0 <= index.row() < len(self.rows) else ()
        return cells[index.column()] if 0 <= index.column() < len(cells) else Cell()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        typed = self.cell(index).edit and not self.cell(index).choices
        return Qt.ItemFlag.ItemIsEnabled | (Qt.ItemFlag.ItemIsEditable if typed else Qt.ItemFlag.NoItemFlags)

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
            return LEFT if section in self.left else CENTRE
        if role == _Role.ToolTipRole:
            return tip(self.headings[section])
        return self.headings[section] if role == _Role.DisplayRole else None


class CellPainter(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, box, state = self._cells.cell(index), option.rect, option.state
        if box.bottom() > painter.device().height() + 2 and box.top() > 0:
            return  # Half a row is only noise, and the scroll bar says that there is more.
        hovered = bool(state & QStyle.StateFlag.State_MouseOver) and bool(cell.act or cell.edit)
        if cell.look == "pill":
            fill = theme.tint(cell.tone)
        else:
            plain = "control" if cell.look == "button" else "field" if cell.edit else ""
            name = "chosen" if cell.on else "hover" if hovered else plain
            fill = theme.colour(name) if name else None  # type: ignore[assignment]
        marked = cell.look in ("pill", "button") and (cell.on or hovered)
        edge = "text" if state & QStyle.StateFlag.State_HasFocus else "accent" if marked else ""
        if fill or edge:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(fill or Qt.BrushStyle.NoBrush)
            painter.setPen(theme.colour(edge) if edge else Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)
        if cell.text:
            font = theme.font(bold=cell.look == "bold")
            font.setStrikeOut(cell.look == "struck")
            painter.setFont(font)
            painter.setPen(theme.colour(cell.tone))
            align = LEFT if index.column() in self._cells.left and cell.look != "button" else CENTRE
            draw_line(painter, box.adjusted(PADDING - 1, 0, 1 - PADDING, 0), cell.text.replace("\n", " "), align)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = Field(self._cells.headings[index.column()] or "Value")
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._cells.cell(index).text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        cell = self._cells.cell(index)
        if isinstance(editor, QLineEdit) and cell.edit and editor.isModified() and editor.text() != cell.text:
            editor.setModified(False)
            # After the editor has closed, since the change refills the grid.
            QTimer.singleShot(0, self, partial(cell.edit, editor.text()))
