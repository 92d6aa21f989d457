"""The sampled part of a fight's risk: who wins, how long it takes, who drops, and the chart by round."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.advice.risk.forecast import FightForecast, SampledFights
from gmscreen.advice.risk.grades import GradedFight
from gmscreen.errors import Refusal
from gmscreen.formatting import count

from .. import theme
from ..charts import fight
from ..charts.figure import Figure
from ..charts.frame import ChartFrame
from ..charts.legend import Legend
from .arranging import column, row
from .buttons import Button, Chip
from .scene_rows import VERDICT_TONES
from .text import RIGHT, Text, section
from .working import WORKING

_CHART_HEIGHT = 9  # in heights of the text
_SPREAD = "Each enemy picks its victim at random. Click to see those fights."
_GANGED = "They all go for the weakest. Click to see those fights."


class _Lines(Text):
    """Words that wrap where they must. The label keeps its height while it is empty, or says that it is working."""

    def __init__(self, tone: str = "text") -> None:
        super().__init__(tone=tone, scale=0.92, wrap=True)

    def put(self, text: str, tone: str = "") -> None:
        super().put(text, tone)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """It sets its own height, since a layout that asks for one by width would squeeze the chart beside it."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        metrics = theme.metrics(0.92)
        if self.text() in ("", WORKING):
            self.setFixedHeight(max(self.minimumHeight(), metrics.height()))
        else:
            box = metrics.boundingRect(0, 0, self.width(), 0, Qt.TextFlag.TextWordWrap.value, self.text())
            self.setFixedHeight(box.height())


class ForecastView(QWidget):
    """Every part keeps its place and size while a new forecast is awaited."""

    def __init__(self) -> None:
        super().__init__()
        self._forecast: FightForecast | None = None
        self._names: dict[int, str] = {}
        self._is_ganged = False
        self._how = Text(tone="muted", scale=0.85, align=RIGHT)
        self._chance = Text(scale=2.1, bold=True)
        self._meaning = _Lines("muted")
        self._anyone = _Lines("muted")
        self._spread = Button(look="segment").may_shrink()
        self._ganged = Button(look="segment").may_shrink()
        self.chart = ChartFrame("The fight by round")
        self._legend = Legend()
        self._drops = _Lines()
        words = column(1, self._meaning, self._anyone, 1, gap=0)
        self.setLayout(
            column(
                row(section("The whole fight"), (self._how, 1)),
                row(self._chance, (words, 1), gap=10),
                row((self._spread, 1), (self._ganged, 1), gap=2),
                (self.chart, 1),
                self._legend,
                self._drops,
                gap=3,
            )
        )

    def put(self, forecast: FightForecast | None, names: dict[int, str], why_none: str = WORKING) -> None:
        """`names` has those of the party, by id."""
        self._forecast = forecast
        self._names = names
        self.chart.setMinimumHeight(theme.em(_CHART_HEIGHT))
        self._chance.setMinimumWidth(theme.metrics(2.1, bold=True).horizontalAdvance("88–>88%") + 2)
        self._fill_ways()
        if forecast:
            self._show(forecast)
            self._take_room()
            return
        self._how.put("sampled")
        self._chance.put("…", "muted")
        self._meaning.put(why_none)
        self._anyone.put("")
        self._drops.put("")
        self._draw(fight.blank(self.chart.figure))

    def figure(self) -> Figure:
        """The chart that is in sight, for a picture of it."""
        if self._forecast is None or self.chart.figure is None:
            raise Refusal("There is no forecast to chart yet.")
        return self.chart.figure

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill_ways()

    def _take_room(self) -> None:
        """Grow before the next paint. Qt passes a new height up one parent at a time, and paints in between."""
        widget: QWidget | None = self
        while widget:
            QCoreApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)
            widget = widget.parentWidget()

    def _fill_ways(self) -> None:
        """Where the buttons are narrow, their words give way and their figures stay."""
        forecast = self._forecast
        has_room = self.width() // 2 >= theme.metrics().horizontalAdvance("They spread out: 88%") + theme.em(1.5)
        spread, ganged = ("They spread out", "They gang up") if has_room else ("Spread out", "Ganging up")
        ways = ((self._spread, spread, _SPREAD, False), (self._ganged, ganged, _GANGED, True))
        for button, words, about, is_ganged in ways:
            sampled = forecast and (forecast.ganged if is_ganged else forecast.spread)
            figure = fight.sampled_percent(sampled, sampled.won) if sampled else "…"
            button.fill(
                Chip(f"{words}: {figure}", partial(self._choose, is_ganged), is_ganged == self._is_ganged, about)
            )

    def _choose(self, is_ganged: bool) -> None:
        self._is_ganged = is_ganged
        self.put(self._forecast, self._names, self._meaning.text())

    def _show(self, forecast: FightForecast) -> None:
        sampled = forecast.ganged if self._is_ganged else forecast.spread
        self._how.put(f"sampled from {sampled.fights:,} fights, ±{sampled.step}%")
        self._chance.put(fight.chance_to_win(forecast), VERDICT_TONES[GradedFight(forecast).word])
        self._meaning.put(f"the party wins, {_length(forecast)}")
        self._anyone.put(f"a PC drops in {fight.sampled_percent(sampled, sampled.anyone_drops)} of the fights")
        self._drops.put(self._who_drops(sampled))
        self._draw(fight.by_round(sampled, forecast))

    def _draw(self, figure: Figure) -> None:
        self.chart.draw(figure, is_explained=True)
        self._legend.put(figure)

    def _who_drops(self, sampled: SampledFights) -> str:
        likeliest = sorted((who for who in sampled.drops if who in self._names), key=lambda who: -sampled.drops[who])
        each = (f"{self._names[who]} {fight.sampled_percent(sampled, sampled.drops[who])}" for who in likeliest)
        return "Who drops: " + " · ".join(words.replace(" ", "\N{NO-BREAK SPACE}") for words in each)


def _length(forecast: FightForecast) -> str:
    if max(forecast.spread.stalemate, forecast.ganged.stalemate) > 0.5:
        return "and it may never end"
    least, most = sorted(max(1, round(each.rounds)) for each in (forecast.spread, forecast.ganged))
    return f"in about {count(most, 'round')}" if least == most else f"in {least} to {most} rounds"
