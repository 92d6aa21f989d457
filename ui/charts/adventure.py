"""The whole adventure on one chart: a row for each room, with its hardest check beside its fight."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.advice.adventure import VERDICTS, RoomOdds
from gmscreen.formatting import count, percent
from gmscreen.model.campaign import Campaign

from .. import theme
from ..widgets.arranging import column, row
from ..widgets.buttons import Act, Button
from ..widgets.scene_rows import VERDICT_TONES, SceneRow, SceneRows, scene_rows
from ..widgets.text import LEFT, RIGHT, Text, draw_line
from .fight import span_of

_SHARES = (0.25, 0.14, 0.2, 0.21, 0.2)
_HEADINGS = ("Room", "Hardest check", "Party passes (exact)", "Party wins the fight (sampled)", "A PC drops (sampled)")
_FIGURE_WIDTH = 5.8  # in heights of the text
_BAR_HEIGHT = 1


class _Bar(NamedTuple):
    least: float
    most: float
    figure: str
    tone: str


def _cells(box: QRect) -> list[QRect]:
    """A row's five columns."""
    cells = []
    left = box.left()
    for share in _SHARES:
        width = round(box.width() * share)
        cells.append(QRect(left, box.top(), width - theme.em(1.2), box.height()))
        left += width
    return cells


def _bars(odds: RoomOdds) -> tuple[_Bar | None, _Bar | None, _Bar | None]:
    """Passing the hardest check, winning the fight, and a PC dropping in it."""
    check = None
    if odds.chance is not None:
        check = _Bar(
            float(odds.chance), float(odds.chance), percent(odds.chance), theme.chance_tone(float(odds.chance))
        )
    if odds.fight is None:
        return check, None, None
    spread = odds.fight.forecast.spread
    ganged = odds.fight.forecast.ganged
    tone = VERDICT_TONES[odds.fight.word]
    won = _between(spread.won, ganged.won, spread.percent, tone)
    return check, won, _between(spread.anyone_drops, ganged.anyone_drops, spread.percent, tone)


def _between(one: float, other: float, shown: Callable[[float], str], tone: str) -> _Bar:
    """A sampled figure, from enemies who spread their blows to enemies who gang up."""
    least, most = sorted((one, other))
    low, high = (shown(share).replace("over ", ">").replace("under ", "<") for share in (least, most))
    return _Bar(least, most, span_of(low, high), tone)


def _paint_bar(painter: QPainter, cell: QRect, bar: _Bar) -> None:
    painter.setFont(theme.font(0.92, bold=True))
    painter.setPen(theme.colour(bar.tone))
    figure_width = theme.em(_FIGURE_WIDTH)
    painter.drawText(QRect(cell.left(), cell.top(), figure_width, cell.height()), RIGHT, bar.figure)
    height = theme.em(_BAR_HEIGHT)
    track = cell.adjusted(figure_width + 8, 0, 0, 0)
    track.setTop(cell.center().y() - height // 2 + 1)
    track.setHeight(height)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("divider"))
    painter.drawRoundedRect(track, 3, 3)
    for share, opacity in ((bar.most, 0.4), (bar.least, 1)):
        fill = QColor(theme.FILLS[bar.tone])
        fill.setAlphaF(opacity)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRect(track.left(), track.top(), round(track.width() * share), height), 3, 3)


class AdventureChart(SceneRows):
    def __init__(self, odds: Mapping[int, RoomOdds], choose: Callable[[int], object]) -> None:
        super().__init__("Risk by room", odds, choose)
        self.setUniformItemSizes(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # The headings stay over their columns.

    def row_height(self, row: SceneRow) -> int:
        return theme.em(2.1)

    def words(self, row: SceneRow) -> str:
        odds = self.odds_of(row)
        return " ".join((f"{super().words(row)}.", *odds.reasons)) if odds and odds.reasons else super().words(row)

    def paint_scene(self, painter: QPainter, box: QRect, row: SceneRow, is_hovered: bool) -> None:
        name, hardest, *bar_cells = _cells(box)
        name.setRight(name.right() - self.paint_badge(painter, name, row))
        painter.setFont(theme.font())
        painter.setPen(theme.colour("text"))
        draw_line(painter, name, row.label)
        odds = self.odds_of(row)
        if odds is None:
            return
        painter.setFont(theme.font(0.92))
        painter.setPen(theme.colour("muted"))
        draw_line(painter, hardest, "Nothing to roll" if odds.verdict == "none" else odds.hardest)
        if odds.verdict == "no numbers" and odds.reasons:
            draw_line(painter, bar_cells[1].united(bar_cells[2]), odds.reasons[0])
        for cell, bar in zip(bar_cells, _bars(odds), strict=True):
            if bar:
                _paint_bar(painter, cell, bar)


class _Headings(QWidget):
    def __init__(self, chart: AdventureChart) -> None:
        super().__init__()
        self._chart = chart
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.em(2))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("divider"))
            painter.setFont(theme.font(0.92))
            painter.setPen(theme.colour("muted"))
            cells = _cells(QRect(8, 0, self._chart.viewport().width() - 16, self.height()))
            for cell, text in zip(cells, _HEADINGS, strict=True):
                draw_line(painter, cell, text, LEFT)


class Overview(QWidget):
    """The chart, under its headings and a count of each word."""

    def __init__(self, odds: Mapping[int, RoomOdds], choose: Callable[[int], object], put_back: Act) -> None:
        super().__init__()
        self.chart = AdventureChart(odds, choose)
        self.summary = Text(tone="muted")
        back = Button("Back to the scene", put_back, "Or click a room, to prepare it (Esc)", "quiet", "minimize-2")
        heading = row(Text("The whole adventure", bold=True, scale=1.08), (self.summary, 1), back, gap=12)
        heading.setContentsMargins(8, 0, 0, 0)
        layout = column(heading, _Headings(self.chart), (self.chart, 1), gap=2)
        layout.setContentsMargins(6, theme.em(0.5), 6, 6)
        self.setLayout(layout)

    def show_campaign(self, campaign: Campaign, chosen: int) -> None:
        self.chart.is_rated = bool(campaign.pcs)
        self.chart.show_rows([each for each in scene_rows(campaign) if not each.is_note], chosen)
        self.show_odds()

    def show_odds(self) -> None:
        chart = self.chart
        chart.viewport().update()
        if not chart.is_rated:
            self.summary.put("The odds need a party. Add the PCs from the top bar.")
            return
        rooms = [each for each in chart.rows if each.scene is not None]
        counts = Counter(odds.verdict for odds in map(chart.odds_of, rooms) if odds)
        parts = [f"{word.capitalize()} {counts[word]}" for word in reversed(VERDICTS[1:]) if counts[word]]
        if waiting := len(rooms) - counts.total():
            parts.append(f"{waiting} still being worked out")
        self.summary.put(" · ".join((count(len(rooms), "room"), *parts)))
