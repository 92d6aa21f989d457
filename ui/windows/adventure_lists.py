"""The painted lists of an adventure's preview: its rooms by chapter, and its pictures."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QImage, QKeyEvent, QPainter, QPainterPath

from gmscreen.formatting import count
from gmscreen.importers.adventure.draft import DraftRoom, RoomKey
from gmscreen.model.adventure import Occupants

from .. import icons, theme
from ..widgets.row_list import RowList
from ..widgets.text import badge_width, draw_badge, draw_line

_RADIUS = 6
_MOST_THUMBNAILS = 2


class OutlineRow(NamedTuple):
    """A row of the outline: a room, or with no key the heading of a chapter."""

    name: str
    key: RoomKey | None = None
    about: str = ""
    is_wanted: bool = True
    is_selected: bool = False
    badge: str = ""
    pictures: tuple[str, ...] = ()


class PictureRow(NamedTuple):
    file: str
    name: str
    about: str
    is_map: bool


def called(occupants: Occupants) -> str:
    return occupants.name if occupants.count == 1 else f"{occupants.name} ×{occupants.count}"


def summary(each: DraftRoom) -> str:
    """What was found in a room, in one line."""
    numbers = {"passage": each.passages, "check": each.checks, "trap": len(each.room.traps)}
    parts = [f"p. {each.room.page.number}"] if each.room.page else []
    parts += [count(number, noun) for noun, number in numbers.items() if number]
    return " · ".join(filter(None, (*parts, ", ".join(map(called, each.cast)))))


def _draw_ground(painter: QPainter, box: QRect, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colour))
    painter.drawRoundedRect(box.adjusted(0, 1, -2, -1), _RADIUS, _RADIUS)


def _draw_tick(painter: QPainter, left: int, middle: int, is_on: bool) -> None:
    side = theme.em(1.1)
    box = QRectF(left + 0.5, middle - side // 2 + 0.5, side, side)
    painter.setPen(theme.colour("accent" if is_on else "muted"))
    painter.setBrush(theme.colour("accent" if is_on else "field"))
    painter.drawRoundedRect(box, 3, 3)
    if is_on:
        icons.draw(painter, box.adjusted(1, 1, -1, -1), "check", "on_accent")


def _draw_thumbnail(painter: QPainter, box: QRect, image: QImage) -> None:
    """The middle of a picture, filling the box."""
    part = QRectF(QPoint(), QSizeF(box.size()).scaled(QSizeF(image.size()), Qt.AspectRatioMode.KeepAspectRatio))
    part.moveCenter(QRectF(image.rect()).center())
    corners = QPainterPath()
    corners.addRoundedRect(QRectF(box), 4, 4)
    painter.save()
    painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillRect(box, Qt.GlobalColor.white)  # Ink on a clear ground was drawn for paper.
    painter.drawImage(QRectF(box), image, part)
    painter.restore()


def _draw_two_lines(painter: QPainter, box: QRect, name: str, about: str, tone: str = "text") -> None:
    line = theme.em(1.35)
    top = box.center().y() - (line if about else line // 2) + 1
    painter.setFont(theme.font())
    painter.setPen(theme.colour(tone))
    draw_line(painter, QRect(box.left(), top, box.width(), line), name)
    painter.setFont(theme.font(0.92))
    painter.setPen(theme.colour("muted"))
    draw_line(painter, QRect(box.left(), top + line, box.width(), line), about)


class OutlineList(RowList[OutlineRow]):
    """A click or the arrow keys show a room. Its tick, or Space, leaves it out or takes it in."""

    def __init__(self, select: Callable[[RoomKey], None], flip: Callable[[RoomKey], None]) -> None:
        super().__init__("Rooms")
        self.thumbnails: Mapping[str, QImage] = {}
        self._select = select
        self._flip = flip

    def row_height(self, row: OutlineRow) -> int:
        return theme.em(3.3 if row.about or row.pictures else 2.3)

    def words(self, row: OutlineRow) -> str:
        return ", ".join(filter(None, (row.name, row.about, row.badge, "" if row.is_wanted else "left out")))

    def tip_at(self, row: OutlineRow, box: QRect, point: QPoint) -> str:
        if row.key and self._is_on_tick(point):
            return "Import it, or leave it out (Space)"
        return f"{row.name}\n{row.about}".strip()

    def _is_on_tick(self, point: QPoint) -> bool:
        return point.x() < theme.em(2.2)

    def use(self, row: OutlineRow, box: QRect, point: QPoint | None) -> None:
        if row.key:
            act = self._flip if point is None or self._is_on_tick(point) else self._select
            act(row.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        place = self.currentIndex().row()
        if place == before:
            return
        if self.rows[place].key is None:
            place += 1 if place > before or place == 0 else -1
        if key := self.rows[place].key:
            self._select(key)

    def reveal(self, key: RoomKey) -> None:
        place = [row.key for row in self.rows].index(key)
        self.scrollTo(self.model().index(max(0, place - 1), 0))
        self.go_to(place)

    def paint_row(self, painter: QPainter, box: QRect, row: OutlineRow, is_hovered: bool) -> None:
        if row.key is None:
            self._paint_heading(painter, box, row.name)
            return
        if row.is_selected or is_hovered:
            _draw_ground(painter, box, "chosen" if row.is_selected else "hover")
        middle = box.center().y()
        _draw_tick(painter, theme.em(0.6), middle, row.is_wanted)
        right = box.right() - theme.em(0.6)
        side = theme.em(2.4)
        for file in row.pictures[:_MOST_THUMBNAILS]:
            _draw_thumbnail(painter, QRect(right - side, middle - side // 2, side, side), self.thumbnails[file])
            right -= side + theme.em(0.3)
        if row.badge:
            painter.setFont(theme.font(0.85))
            right -= badge_width(row.badge, painter.fontMetrics())
            draw_badge(painter, right, middle, row.badge, "weak")
        words = QRect(QPoint(theme.em(2.4), box.top()), QPoint(right - theme.em(0.3), box.bottom()))
        _draw_two_lines(painter, words, row.name, row.about, "text" if row.is_wanted else "muted")

    def _paint_heading(self, painter: QPainter, box: QRect, name: str) -> None:
        font = QFont(theme.font(0.85))
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
        painter.setFont(font)
        painter.setPen(theme.colour("muted"))
        draw_line(painter, box.adjusted(theme.em(0.6), theme.em(0.6), 0, 0), name.upper())


class PictureList(RowList[PictureRow]):
    """The adventure's pictures. A click makes one a map, or a plain picture again."""

    def __init__(self, flip: Callable[[str], None]) -> None:
        super().__init__("Pictures")
        self.thumbnails: Mapping[str, QImage] = {}
        self._flip = flip

    def minimumSizeHint(self) -> QSize:
        """Enough to show that there are more pictures than one."""
        return QSize(theme.em(8), theme.em(5 * min(len(self.rows), 2.4)))

    def row_height(self, row: PictureRow) -> int:
        return theme.em(5)

    def words(self, row: PictureRow) -> str:
        return f"{row.name}, {row.about}"

    def tip_at(self, row: PictureRow, box: QRect, point: QPoint) -> str:
        return "A ticked picture also becomes a map, all under fog"

    def use(self, row: PictureRow, box: QRect, point: QPoint | None) -> None:
        self._flip(row.file)

    def paint_row(self, painter: QPainter, box: QRect, row: PictureRow, is_hovered: bool) -> None:
        if is_hovered:
            _draw_ground(painter, box, "hover")
        _draw_tick(painter, theme.em(0.6), box.center().y(), row.is_map)
        picture = QRect(theme.em(2.4), box.top() + theme.em(0.4), theme.em(6), theme.em(4.2))
        _draw_thumbnail(painter, picture, self.thumbnails[row.file])
        _draw_two_lines(painter, box.adjusted(picture.right() + theme.em(0.7), 0, -4, 0), row.name, row.about)
