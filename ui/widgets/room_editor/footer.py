"""Keeping a widget under the last line of a text box, so that it scrolls with the text."""

from PySide6.QtCore import QEvent, QObject, QSizeF
from PySide6.QtWidgets import QTextEdit, QWidget


class Footer(QObject):
    """The widget is no part of the document, so typing and undo never touch it. The scroll bar is lengthened for it."""

    def __init__(self, box: QTextEdit, widget: QWidget) -> None:
        super().__init__(box)
        self._box = box
        self._widget = widget
        self._text_height = 0
        widget.setParent(box.viewport())
        box.document().documentLayout().documentSizeChanged.connect(self._follow_text)
        box.verticalScrollBar().rangeChanged.connect(self.place)
        box.verticalScrollBar().valueChanged.connect(self.place)
        box.viewport().installEventFilter(self)

    def _follow_text(self, size: QSizeF) -> None:
        self._text_height = round(size.height())
        self.place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.place()
        return False

    def place(self, *_: int) -> None:
        """Call it when the widget's height has changed."""
        box = self._box
        bar = box.verticalScrollBar()
        # The bar's room is always left, or the bar's coming would shrink the widget until the bar went again.
        width = box.width() - bar.sizeHint().width()
        height = self._widget.heightForWidth(width)
        if height or not self._widget.isHidden():
            bar.setMaximum(max(0, self._text_height + height - box.viewport().height()))
            self._widget.setGeometry(0, self._text_height - bar.value(), width, height)
            self._widget.setVisible(height > 0)

    def scroll_to_end(self) -> None:
        bar = self._box.verticalScrollBar()
        bar.setValue(bar.maximum())
