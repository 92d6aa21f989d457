"""The marker with which the GM points at a spot on a map: rings that spread, and then fade."""

from PySide6.QtCore import QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from .. import theme

_MILLISECONDS = 3000
_PULSES = 3


class FadingMarker(QVariantAnimation):
    """It has the widget repainted while it lasts. `spot` is in the map's pixels."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, startValue=0.0, endValue=1.0, duration=_MILLISECONDS)
        self.spot = QPointF()
        self._widget = widget
        self.valueChanged.connect(self._repaint)

    def _repaint(self, _age: float) -> None:
        self._widget.update()

    def point_at(self, spot: QPointF) -> None:
        self.spot = spot
        self.stop()
        self.start()

    def draw(self, painter: QPainter, at: QPointF, radius: float) -> None:
        if self.state() != QVariantAnimation.State.Running:
            return
        age = self.currentValue()
        spread = age * _PULSES % 1
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for reach, opacity in ((0.35, 1), (0.35 + 0.65 * spread, 1 - spread)):
            painter.setOpacity(opacity * min(1, 3 * (1 - age)))
            for pen in (QPen(QColor(theme.INK), radius * 0.17), QPen(QColor(theme.FILLS["weak"]), radius * 0.1)):
                painter.setPen(pen)
                painter.drawEllipse(at, radius * reach, radius * reach)
        painter.restore()
