"""Drawing pins. They keep their size at any zoom, so places here are in the view's pixels."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from gmscreen.model.maps import Pin

from ... import theme
from ...widgets.text import CENTRE, short


class NamedPin(NamedTuple):
    pin: Pin
    name: str
    is_live: bool


def _radius() -> int:
    return theme.em(0.62)


def head_of(tip: QPointF) -> QPointF:
    return tip - QPointF(0, _radius() * 1.7)


def is_hit(tip: QPointF, place: QPointF) -> bool:
    reach = _radius() + 3
    return QRectF(head_of(tip) - QPointF(reach, reach), tip + QPointF(reach, 3)).contains(place)


def draw_pin(painter: QPainter, tip: QPointF, *, is_live: bool) -> None:
    radius = _radius()
    head = head_of(tip)
    outline = QPainterPath(tip)
    outline.arcTo(QRectF(head.x() - radius, head.y() - radius, 2 * radius, 2 * radius), -36, 252)
    outline.closeSubpath()
    painter.setPen(QPen(QColor(theme.INK), 1.5))
    painter.setBrush(theme.dark("accent" if is_live else "text"))
    painter.drawPath(outline)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.INK))
    painter.drawEllipse(head, radius * 0.36, radius * 0.36)


def label_box(tip: QPointF, name: str, within: QRectF) -> QRectF:
    metrics = theme.metrics(0.85)
    box = QRectF(0, tip.y() + 3, metrics.horizontalAdvance(short(name)) + theme.em(0.9), metrics.height() + 2)
    box.moveLeft(tip.x() - box.width() / 2)
    if within.contains(tip):
        box.moveLeft(max(within.left(), min(box.left(), within.right() - box.width())))
    return box


def draw_label(painter: QPainter, box: QRectF, named: NamedPin) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.dark("accent" if named.is_live else "control"))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setFont(theme.font(0.85))
    painter.setPen(theme.dark("on_accent" if named.is_live else "text"))
    painter.drawText(box, CENTRE, short(named.name))
