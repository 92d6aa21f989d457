"""The endurance log: a line an hour, newest first, and a column a traveller."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gmscreen.features.travel import journal
from gmscreen.features.travel.journal import JournalLine, WorstCheck
from gmscreen.formatting import ordinal, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.road import Hour
from gmscreen.rules.outcome import Outcome

from ... import icons, theme
from ...widgets.nicknames import nicknames_of
from ...widgets.row_list import RowList
from ...widgets.text import CENTRE, LEFT, RIGHT, draw_line, fitted

_SMALL = 0.92  # the size of its words, in heights of the text
_EDGE = 3  # pixels kept clear beside the scroll bar
_WRAPPED = LEFT.value | Qt.TextFlag.TextWordWrap.value


class _Columns(NamedTuple):
    """Where the parts of a line of checks are."""

    label: QRect
    travellers: list[QRect]
    food: QRect


def _told_apart(names: Sequence[str], metrics: QFontMetrics, width: int) -> list[str]:
    """The names cut to a width. Two that would then read alike keep their ends."""
    cut = [fitted(name, metrics, width) for name in names]
    return [
        metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, width) if cut.count(start) > 1 else start
        for name, start in zip(names, cut, strict=True)
    ]


class EnduranceLog(RowList[JournalLine]):
    """A click on a line with dice calls `correct`, with any check under it. One on a past day opens or folds it."""

    def __init__(self, correct: Callable[[Hour, WorstCheck | None], object]) -> None:
        super().__init__("Endurance log")
        self.names: Sequence[str] = ()  # of its columns
        self._correct = correct
        self._campaign: Campaign | None = None
        self._open_days: set[int] = set()
        self._has_food = False
        self._successes: list[Outcome] = []  # the worst first
        self._heading = _LogHeading(self)

    def show_journey(self, campaign: Campaign) -> None:
        before = self._campaign
        self._campaign = campaign
        ledger = campaign.road.ledger
        self._open_days &= {hour.day for hour in ledger}
        lines = journal.lines(campaign, self._open_days)
        self.names = list(nicknames_of(journal.columns(campaign)).values())
        self._has_food = any(line.food for line in lines if line.grades)
        self._successes = [outcome for outcome in campaign.rules.outcomes if outcome.success]
        self.put(lines)
        if before and before.road.ledger[-1:] != ledger[-1:]:
            self.scrollToTop()
        self._place_heading()
        self.viewport().update()
        self._heading.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_heading()

    def _place_heading(self) -> None:
        height = theme.em(2.6)
        if self.viewportMargins().top() != height:
            self.setViewportMargins(0, height, 0, 0)
        self._heading.setGeometry(0, 0, self.viewport().width(), height)

    def _is_crowded(self) -> bool:
        return len(self.names) * theme.em(3.4) > self.width() - theme.em(8)

    def _is_staggered(self) -> bool:
        """Whether the names take turns on two lines, so that each has the width of two columns."""
        metrics = theme.metrics(0.85)
        widest = max(map(metrics.horizontalAdvance, self.names), default=0)
        return self._is_crowded() and widest * len(self.names) > self.width() - theme.em(7)

    def _columns(self, box: QRect) -> _Columns:
        metrics = theme.metrics(_SMALL)
        label_width = metrics.horizontalAdvance("Day 10") + theme.em(0.45) if self._is_crowded() else theme.em(5.6)
        food_width = metrics.horizontalAdvance("Food") + theme.em(0.5) if self._has_food else 0
        each = min(theme.em(7), (box.width() - label_width - food_width) // max(1, len(self.names)))
        left = box.left() + label_width
        travellers = [QRect(left + place * each, box.top(), each, box.height()) for place in range(len(self.names))]
        food = QRect(box.right() - food_width - _EDGE, box.top(), food_width + 1, box.height())
        return _Columns(QRect(box.left(), box.top(), label_width, box.height()), travellers, food)

    # Painting

    def row_height(self, row: JournalLine) -> int:
        if row.kind != "note":
            return theme.em(2.3 if row.kind == "checks" else 2.05)
        room = QRect(0, 0, self.width() - theme.em(1), 0)  # as with a scroll bar
        return theme.metrics(_SMALL).boundingRect(room, _WRAPPED, row.words).height() + theme.em(0.35)

    def paint_heading(self, painter: QPainter, box: QRect) -> None:
        if not (self._campaign and self._campaign.road.ledger):
            return
        line = box.adjusted(0, box.height() - theme.em(1.6), 0, 0)
        columns = self._columns(line)
        painter.setFont(theme.font(_SMALL, bold=True))
        painter.setPen(theme.colour("text"))
        road = self._campaign.road
        painter.drawText(line.translated(0, -theme.em(1)), LEFT, f"{ordinal(road.days_out(road.ledger[-1].day))} day")
        painter.drawText(line, LEFT, "on road" if self._is_crowded() else "on the road")
        if not (self.names and any(each.grades for each in self.rows)):
            return
        painter.setPen(theme.colour("muted"))
        painter.setFont(theme.font(0.85 if self._is_crowded() else _SMALL))
        if self._has_food:
            painter.drawText(columns.food, RIGHT, "Food")
        self._paint_names(painter, columns.travellers, box.right())

    def _paint_names(self, painter: QPainter, columns: Sequence[QRect], right: int) -> None:
        is_staggered = self._is_staggered()
        reach = columns[0].width() // 2 - 2 if is_staggered else -1
        names = _told_apart(self.names, painter.fontMetrics(), columns[0].width() + 2 * reach)
        for place, (name, column) in enumerate(zip(names, columns, strict=True)):
            room = column.adjusted(-reach, 0, reach, 0)
            if is_staggered and place % 2 == 0:
                room.translate(0, -theme.em(1.05))
            elif is_staggered and place == len(names) - 1:  # It must not run into the heading of the food.
                name = fitted(name, painter.fontMetrics(), column.width() + reach)
            room.moveRight(min(room.right(), right + reach))
            if place == 0 and painter.fontMetrics().horizontalAdvance(name) > column.width():  # clear of the day
                room.setLeft(column.left())
                draw_line(painter, room, name)
            else:
                painter.drawText(room, CENTRE, name)

    def paint_row(self, painter: QPainter, box: QRect, row: JournalLine, is_hovered: bool) -> None:
        if is_hovered and (row.hour or row.day):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("control"))
            painter.drawRoundedRect(box, 5, 5)
        painter.setFont(theme.font(_SMALL))
        if row.kind == "note":
            painter.setPen(theme.colour(row.tone))
            painter.drawText(box, _WRAPPED, row.words)
            return
        painter.setPen(theme.colour("muted"))
        painter.drawText(box.adjusted(0, 0, -_EDGE, 0), RIGHT, row.food)
        if row.kind == "checks":
            painter.drawText(box, LEFT, row.label.replace("Hour", "Hr") if self._is_crowded() else row.label)
            for grade, column in zip(row.grades, self._columns(box).travellers, strict=True):
                self._paint_grade(painter, column, grade)
        else:
            self._paint_words(painter, box, row)

    def _paint_words(self, painter: QPainter, box: QRect, row: JournalLine) -> None:
        food_width = painter.fontMetrics().horizontalAdvance(f"{row.food} ")
        if row.day:
            painter.setFont(theme.font(_SMALL, bold=True))
            painter.setPen(theme.colour("text"))
        painter.drawText(box, LEFT, row.label)
        label_width = painter.fontMetrics().horizontalAdvance(row.label)
        if row.day:
            side = theme.em(1)
            place = QRectF(box.left() + label_width + 3, box.center().y() - side / 2 + 1, side, side)
            icons.draw(painter, place, "chevron-down" if row.is_open else "chevron-right", "muted")
            label_width += side
        painter.setFont(theme.font(_SMALL))
        painter.setPen(theme.colour(row.tone))
        draw_line(painter, box.adjusted(max(theme.em(5.4), label_width + theme.em(0.6)), 0, -food_width, 0), row.words)

    def _paint_grade(self, painter: QPainter, column: QRect, grade: WorstCheck | None) -> None:
        if grade is None:
            painter.setPen(theme.colour("muted"))
            painter.drawText(column, CENTRE, "·")
            return
        tone = grade.outcome.tone
        is_narrow = column.width() < theme.em(3.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(tone))
        gap = 1 if is_narrow else 1.5
        painter.drawRoundedRect(column.toRectF().adjusted(gap, 1.5, -gap, -1.5), 5, 5)
        painter.setFont(theme.font(0.85 if is_narrow else 1))
        painter.setPen(theme.colour(tone))
        total = signed(grade.total).removeprefix("+")
        side = theme.em(0.75 if is_narrow else 0.95)
        width = painter.fontMetrics().horizontalAdvance(total) + (1 if is_narrow else 4)
        left = column.left() + (column.width() - width - side) // 2
        painter.drawText(column.adjusted(left - column.left(), 0, 0, 0), LEFT, total)
        icons.draw(
            painter, QRectF(left + width, column.center().y() + 1 - side / 2, side, side), self._sign(grade), tone
        )

    def _sign(self, grade: WorstCheck) -> str:
        if not grade.outcome.success:
            return "x"
        if grade.is_lifted:
            return "arrow-up"
        if grade.outcome.tone == "weak":
            return "triangle-alert"
        is_best_of_several = len(self._successes) > 1 and grade.outcome == self._successes[-1]
        return "check-check" if is_best_of_several else "check"

    # Reading and using

    def words(self, row: JournalLine) -> str:
        details = (grade.detail for grade in row.grades if grade)
        return " · ".join(filter(None, (row.label, *details, row.words, row.food and f"Supplies {row.food}")))

    def _check_at(self, row: JournalLine, box: QRect, point: QPoint) -> WorstCheck | None:
        grades = zip(row.grades, self._columns(box).travellers, strict=False)
        return next((grade for grade, column in grades if column.contains(point)), None)

    def tip_at(self, row: JournalLine, box: QRect, point: QPoint) -> str:
        if row.day:
            return f"{self.words(row)}\nClick to {'fold' if row.is_open else 'open'} this day"
        check = self._check_at(row, box, point)
        detail = check.detail if check else row.words or row.label
        return f"{detail}\nClick to correct the dice" if row.hour else detail

    def use(self, row: JournalLine, box: QRect, point: QPoint | None) -> None:
        if row.hour:
            self._correct(row.hour, None if point is None else self._check_at(row, box, point))
        elif row.day and self._campaign:
            self._open_days ^= {row.day}
            self.show_journey(self._campaign)


class _LogHeading(QWidget):
    """The day and the travellers' names, which stay in sight while the log scrolls."""

    def __init__(self, log: EnduranceLog) -> None:
        super().__init__(log)
        self._log = log

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._log.paint_heading(painter, self.rect())
