"""One row of the cast list: what it shows, where each part goes, and how it is painted."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from .. import icons, theme
from .states import Badge
from .text import CENTRE, LEFT, RIGHT, draw_line, fitted

# In heights of the text.
HEADING_HEIGHT = 2.1
ROOMY_HEIGHT = 3.3
_TWO_LINES = 3.05  # the least height with a second line for badges
LEAST_HEIGHT = 2.15
_MARGIN = 0.6
_MENU_WIDTH = 1.15
_SHORT_BAR = 2.2
_WIDE_ROW = 16  # from which the hit points are written beside the bar
_SMALL = 0.85
_GAP = 4  # pixels


class Member(NamedTuple):
    """A row of the list. One whose id is 0 is a heading, and its `figure` names the column."""

    id: int
    name: str
    figure: str = ""
    badges: tuple[Badge, ...] = ()
    health: float | None = None  # the share of hit points that is left, if there is a bar
    hit_points: str = ""
    tip: str = ""
    is_dimmed: bool = False
    elsewhere: int = 0  # the scene that the row belongs to, if that is not the live one
    nickname: str = ""
    is_selected: bool = False


class Pill(NamedTuple):
    """A badge in its place. The pill that counts those which did not fit, such as “+2”, holds several."""

    box: QRect
    text: str
    badges: tuple[Badge, ...]


class RowLayout:
    """The places of a character's name, badges, figure and bar within a row of a given size.

    The name comes first. Badges go beside it if they all fit there, or else under it if the row is tall enough.
    """

    def __init__(self, member: Member, box: QRect) -> None:
        self._member = member
        self._box = box
        self._inner = _inner(box)
        self.menu = QRect(self._inner.right() + 1, box.top(), box.right() - self._inner.right(), box.height())
        self._is_roomy = box.height() >= theme.em(_TWO_LINES)
        self._names = QFontMetrics(_name_font())
        self._small = theme.metrics(_SMALL)
        figure = max(self._names.horizontalAdvance(member.figure), theme.em(1.1)) + _GAP + 1
        self._room = self._inner.width() - figure
        self._name = self._fitting_name(self._room)
        beside = self._room - self._names.horizontalAdvance(self._name) - _GAP
        self._has_two_lines = self._is_roomy and self._width_of([each.text for each in member.badges]) > max(0, beside)
        self._line = self._name_line()
        self.pills = self._pills_under() if self._has_two_lines else self._pills_beside(beside)

    def paint(self, painter: QPainter, *, has_menu: bool) -> None:
        member = self._member
        painter.setFont(_name_font())
        painter.setPen(theme.colour("muted" if member.is_dimmed else "text"))
        painter.drawText(self._line, LEFT, self._name)
        painter.setFont(theme.font())
        painter.setPen(theme.colour("muted"))
        painter.drawText(self._line, RIGHT, member.figure)
        painter.setFont(theme.font(_SMALL))
        for pill in self.pills:
            _paint_pill(painter, pill)
        if member.health is not None:
            self._paint_bar(painter, member.health)
        if has_menu:
            icon = QRectF(0, 0, theme.em(1.1), theme.em(1.1))
            icon.moveCenter(self.menu.toRectF().center())
            icons.draw(painter, icon, "ellipsis-vertical")

    def _fitting_name(self, room: int) -> str:
        member = self._member
        if self._names.horizontalAdvance(member.name) <= room:
            return member.name
        return fitted(member.nickname, self._names, room)

    def _name_line(self) -> QRect:
        line = QRect(self._inner)
        if self._has_two_lines:
            line.setHeight(line.height() - theme.em(1.35))
        elif self._member.health is not None:
            line.setHeight(line.height() - theme.em(0.7 if self._is_roomy else 0.35))
        return line

    def _width_of(self, texts: Sequence[str]) -> int:
        return sum(self._small.horizontalAdvance(text) + theme.em(0.8) + _GAP for text in texts) - _GAP

    def _pills_under(self) -> list[Pill]:
        room = self._inner.width()
        if self._member.health is not None:
            room -= theme.em(_SHORT_BAR) + _GAP
        return self._placed(self._texts(room), self._inner.left(), self._box.bottom() - theme.em(0.85) + 1)

    def _pills_beside(self, room: int) -> list[Pill]:
        if not self._member.badges:
            return []
        texts = self._texts(room)
        saved = self._names.horizontalAdvance(self._name) - self._names.horizontalAdvance(self._member.nickname)
        if texts == [self._count()] and saved > 0 and self._texts(room + saved) != texts:
            texts = self._texts(room + saved)  # A state in words is worth a nickname.
        if self._width_of(texts) > room:
            self._name = self._fitting_name(self._room - self._width_of(texts) - _GAP)
        left = self._inner.left() + self._room - self._width_of(texts)
        return self._placed(texts, left, self._line.center().y() + 1)

    def _texts(self, room: int) -> list[str]:
        """The texts of as many badges as fit, whole or else brief, and then a count of the others."""
        badges = self._member.badges
        for shown in range(len(badges), 0, -1):
            more = [f"{len(badges) - shown} more"] if shown < len(badges) else []
            for texts in ([each.text for each in badges], [each.brief or each.text for each in badges]):
                if self._width_of([*texts[:shown], *more]) <= room:
                    return [*texts[:shown], *more]
        more = [f"{len(badges) - 1} more"] if len(badges) > 1 else []
        left = room - self._width_of(["", *more])
        if left >= theme.em(3):
            return [fitted(badges[0].brief or badges[0].text, self._small, left), *more]
        return [self._count()]

    def _count(self) -> str:
        """What stands for the states when none fits. A bare “+1” would read as a bonus."""
        first, *others = self._member.badges
        return f"{len(others) + 1} states" if others else f"{first.text[:2]}…"

    def _placed(self, texts: Sequence[str], left: int, middle: int) -> list[Pill]:
        badges = self._member.badges
        height = theme.em(1.25)
        pills = []
        for place, text in enumerate(texts):
            box = QRect(left, middle - height // 2, self._width_of([text]), height)
            pills.append(Pill(box, text, badges[place:] if place == len(texts) - 1 else badges[place : place + 1]))
            left += box.width() + _GAP
        return pills

    def _paint_bar(self, painter: QPainter, share: float) -> None:
        top = self._box.bottom() - theme.em(0.85 if self._is_roomy else 0.4)
        bar = QRectF(self._inner.left(), top, self._inner.width(), 3)
        if self._has_two_lines:
            bar.setLeft(bar.right() - theme.em(_SHORT_BAR))
        elif self._is_roomy and self._box.width() >= theme.em(_WIDE_ROW):
            painter.setPen(theme.colour("muted"))
            painter.drawText(bar.adjusted(0, -theme.em(1), 0, theme.em(1)), RIGHT, self._member.hit_points)
            bar.setWidth(bar.width() - max(theme.em(4.4), self._small.horizontalAdvance(self._member.hit_points) + 6))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("line" if self._member.is_selected else "hover"))
        painter.drawRoundedRect(bar, 1.5, 1.5)
        bar.setWidth(bar.width() * share)
        painter.setBrush(QColor(theme.FILLS["strong" if share > 0.5 else "weak" if share > 0.25 else "failure"]))
        painter.drawRoundedRect(bar, 1.5, 1.5)


def paint_heading(painter: QPainter, box: QRect, heading: Member) -> None:
    """A section's name, and that of its figures if there is room."""
    painter.setFont(_heading_font())
    metrics = painter.fontMetrics()
    line = _inner(box).adjusted(0, theme.em(0.5), 0, 0)
    painter.setPen(theme.colour("muted"))
    if heading.elsewhere:
        draw_line(painter, line, heading.name.upper())
        return
    room = line.width() - metrics.horizontalAdvance(heading.name.upper()) - theme.em(0.6)
    painter.drawText(line, LEFT, heading.name.upper())
    if room > theme.em(2):
        painter.drawText(line, RIGHT, fitted(heading.figure.upper(), metrics, room))


def _inner(box: QRect) -> QRect:
    return box.adjusted(theme.em(_MARGIN), 0, -theme.em(_MENU_WIDTH), 0)


def _name_font() -> QFont:
    font = theme.font()
    font.setWeight(QFont.Weight.Medium)
    return font


def _heading_font() -> QFont:
    font = theme.font(_SMALL)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
    return font


def _paint_pill(painter: QPainter, pill: Pill) -> None:
    tone = pill.badges[0].tone
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.tint(tone))
    painter.drawRoundedRect(pill.box, pill.box.height() / 2, pill.box.height() / 2)
    painter.setPen(theme.colour(tone))
    painter.drawText(pill.box, CENTRE, pill.text)
