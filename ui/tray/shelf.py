"""What holds the dice boxes, so that a crowd's boxes never push the window off the screen."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from .boxes import GAP, Boxes

_MOST_LINES = 3


class Shelf(QScrollArea):
    """As tall as its boxes, up to a few lines. Past that it scrolls, and follows the keyboard."""

    def __init__(self, boxes: Boxes) -> None:
        super().__init__()
        self._boxes = boxes
        boxes.setObjectName("body")
        self.setWidget(boxes)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        boxes.rearranged.connect(self.updateGeometry)
        boxes.moved_to.connect(lambda box: self.ensureWidgetVisible(box, 0, box.height() // 2))

    def sizeHint(self) -> QSize:
        line = self._boxes.sizeHint().height() + GAP
        needed = self._boxes.heightForWidth(self.width())
        return QSize(0, min(needed, _MOST_LINES * line - GAP))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()
