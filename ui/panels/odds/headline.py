"""The line over the chart: one large figure, and beside it each outcome's chance or a few words."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.engine.measure import Grade, Total
from gmscreen.formatting import amount, exactly, percent
from gmscreen.odds.curves import success
from gmscreen.odds.spread import average
from gmscreen.players.percentages import agreeing

from ... import theme
from ...charts.figure import Shares, outcome_word
from ...charts.lettering import metrics
from ...charts.roll_charts import RollCharts
from ...widgets.arranging import row
from ...widgets.text import Text, draw_line, tip

_HEIGHT = 2.7  # in heights of the text
_WIDEST_GAP = 1.1


class OutcomeChance(NamedTuple):
    figure: str
    word: str
    tone: str


class Gist(NamedTuple):
    """What a headline says. `event` and `subject` are its two lines of words, which `outcomes` go before."""

    figure: str = ""
    event: str = ""
    subject: str = ""
    outcomes: tuple[OutcomeChance, ...] = ()
    exact: str = ""
    tone: str = "text"


def gist_of(charts: RollCharts) -> Gist:
    odds = charts.odds
    if charts.blows:
        return _of_power(charts)
    if charts.forecasts:
        return _of_damage(charts)
    if isinstance(charts.measure, Total):
        totals = charts.by_number
        mean = amount(round(float(average(totals)), 1))
        return Gist(mean, f"on average, from {min(totals)} to {max(totals)}", odds.subject)
    if charts.has_no_target:
        how = "Click the chart to set one" if charts.is_one_check else "There is no target to pass or fail"
        return Gist("", odds.subject, how)
    if charts.is_one_check:
        check = charts.first.check
        subject = f"{charts.first.who.name}, {check.skill} at {check.target}"
        return _with_outcomes(charts.shares_of(charts.roll, force=True), "succeeds", subject)
    if isinstance(charts.measure, Grade):
        return _with_outcomes(odds.shares, odds.event, odds.subject)
    return Gist(percent(odds.headline), odds.event, odds.subject, exact=exactly(odds.headline))


def _with_outcomes(shares: Shares, event: str, subject: str) -> Gist:
    chance = success(shares)
    figures = agreeing(list(shares.values()), chance)
    outcomes = [
        OutcomeChance(figure, outcome_word(outcome).lower(), outcome.tone)
        for (outcome, likely), figure in zip(shares.items(), figures, strict=True)
        if likely
    ]
    return Gist(percent(chance), event, subject, tuple(reversed(outcomes)), exactly(chance))


def _of_power(charts: RollCharts) -> Gist:
    """One attack leads with its chance to hit, and a power that only hinders with its likeliest victim."""
    likeliest = max(charts.blows, key=lambda odds: odds.lands)
    power = likeliest.blow.power
    name = likeliest.blow.victim.name if likeliest.blow.victim else ""
    if power.attack is not None and len(charts.blows) == 1:
        event = f"to hit {name}"
    elif power.damage or power.save_damage:
        return _of_damage(charts)
    else:
        event = f"that it works on {name}"
    return Gist(percent(likeliest.lands), event, charts.odds.subject, exact=exactly(likeliest.lands))


def _of_damage(charts: RollCharts) -> Gist:
    likeliest = max(charts.forecasts, key=lambda each: (each.dies or 0, each.drops, each.average))
    name = likeliest.who.name
    if chance := likeliest.dies or likeliest.drops:
        event = f"that {name} {'dies' if likeliest.dies else 'drops'}"
        return Gist(percent(chance), event, charts.odds.subject, exact=exactly(chance), tone="failure")
    return Gist(amount(round(float(likeliest.average), 1)), f"damage to {name}, on average", charts.odds.subject)


class _Words(QWidget):
    """Two lines: the chances over their outcomes, or the event over its subject. With room it has both."""

    def __init__(self) -> None:
        super().__init__()
        self.gist = Gist()
        self.setAccessibleName("The chances")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, theme.em(_HEIGHT))

    def _lines(self, left: int, width: int) -> tuple[QRect, QRect]:
        height = theme.em(1.25)
        upper = QRect(left, self.height() // 2 - height, width, height)
        return upper, upper.translated(0, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            left = self._paint_outcomes(painter)
            if left and self.width() - left < theme.em(14):
                return
            upper, lower = self._lines(left, self.width() - left)
            side = Qt.AlignmentFlag.AlignRight if left else Qt.AlignmentFlag.AlignLeft
            align = side | Qt.AlignmentFlag.AlignVCenter
            painter.setFont(theme.font())
            painter.setPen(theme.colour("text"))
            if left:
                draw_line(painter, upper.united(lower), self.gist.subject, align)
                return
            draw_line(painter, upper, self.gist.event, align)
            painter.setFont(theme.font(0.92))
            painter.setPen(theme.colour("muted"))
            draw_line(painter, lower, self.gist.subject, align)

    def _paint_outcomes(self, painter: QPainter) -> int:
        """Returns the width that they take. They are set a little smaller where that makes them fit."""
        outcomes = self.gist.outcomes
        if not outcomes:
            return 0
        for scale in (0.92, 0.85, 0.77):
            widths = [
                max(metrics(scale).horizontalAdvance(word), metrics(scale, bold=True).horizontalAdvance(figure)) + 1
                for figure, word, _ in outcomes
            ]
            gap = min(theme.em(_WIDEST_GAP), (self.width() - sum(widths)) // max(1, len(widths) - 1))
            if gap >= theme.em(0.5):
                break
        else:
            gap = theme.em(0.3)
            widths = [self.width() // len(widths) - gap] * len(widths)
        left = 0
        for outcome, width in zip(outcomes, widths, strict=True):
            upper, lower = self._lines(left, width)
            painter.setFont(theme.font(scale, bold=True))
            painter.setPen(theme.colour(outcome.tone))
            draw_line(painter, upper, outcome.figure)
            painter.setFont(theme.font(scale))
            painter.setPen(theme.colour("muted"))
            draw_line(painter, lower, outcome.word)
            left += width + gap
        return left


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._figure = Text(scale=2.4, bold=True)
        self._figure.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._words = _Words()
        self.setLayout(row(self._figure, (self._words, 1), gap=12))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def gist(self) -> Gist:
        return self._words.gist

    def put(self, gist: Gist) -> None:
        if gist == self.gist:
            return
        self._figure.put(gist.figure, gist.tone)
        self._figure.setVisible(bool(gist.figure))
        lines = [gist.subject, f"{gist.exact or gist.figure} {gist.event}".strip()]
        lines += [f"{each.figure} {each.word}" for each in gist.outcomes]
        for part in (self._figure, self._words):
            part.setToolTip(tip("\n".join(lines)))
        self._words.setAccessibleDescription(", ".join(lines))
        self._words.gist = gist
        self._words.update()
