"""The title of a part of a column, after a muted icon."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from .. import icons
from .arranging import row
from .text import Text


class _Icon(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return icons.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icons.draw(painter, QRectF(self.rect()), self._name, "muted")


def heading(title: str | Text, icon: str) -> QHBoxLayout:
    text = title if isinstance(title, Text) else Text(title, scale=1.08, bold=True)
    return row(_Icon(icon), text, gap=7)
