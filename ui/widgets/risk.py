"""The risk of a scene's fight: what is exact first, then the sampled forecast and the book's measure."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from gmscreen.advice.risk.budget import BookMeasure, book_measure
from gmscreen.advice.risk.forecast import FightForecast
from gmscreen.advice.risk.sides import party_for
from gmscreen.advice.risk.worst import WorstCase, worst_case
from gmscreen.errors import Refusal
from gmscreen.formatting import exactly, percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library

from .. import theme
from ..forms.fight_numbers import remedies
from .arranging import boxed, column, row
from .buttons import Button, Chips
from .cells import Cell, pill
from .grid import Grid
from .headings import heading
from .nicknames import nicknames_of
from .page import Page, main_window
from .risk_forecast import ForecastView
from .risk_work import ForecastWorker, fight_question
from .text import RIGHT, Text, section, tip
from .working import Worker

_BEFORE = ("", "In round 1", "By round 2", "By round 3")
_DURING = ("", "In 1 round", "In 2 rounds", "In 3 rounds")
_EXACT = "Every enemy takes each turn against this one PC, with what hurts most. It is counted, not sampled."
_SLOW_MILLISECONDS = 100  # An exact table that comes sooner replaces the old one with no word of waiting.
_LONGEST_NAME = 14
_SLIGHT = Fraction(1, 4)
_GRAVE = Fraction(1, 2)


class _Exact(NamedTuple):
    """The part of the risk that is not sampled. It is ready long before the forecast, and so is shown first."""

    worst: tuple[WorstCase, ...]
    budget: BookMeasure | None


def _exact_risk(campaign: Campaign, scene: int, library: Library) -> _Exact:
    return _Exact(worst_case(campaign, scene, library), book_measure(campaign, scene))


def _tone(risk: Fraction) -> str:
    if risk < _SLIGHT:
        return "strong"
    return "weak" if risk < _GRAVE else "failure"


def _cells(case: WorstCase, name: Cell) -> list[Cell]:
    if not case.drops:
        return [name, Cell("Too many hit points to count", "muted", span=3), Cell(), Cell()]
    return [name, *(pill(percent(risk), _tone(risk), tip=f"{exactly(risk)}\n{_EXACT}") for risk in case.drops)]


class RiskView(QWidget):
    """If it `is_wide`, the forecast stands beside the exact table and not under it."""

    def __init__(self, page: Page, *, is_wide: bool = False) -> None:
        super().__init__()
        self._page = page
        self._scene = page.campaign.live
        self._question: object = None
        self._names: dict[int, str] = {}
        self._headings = _BEFORE
        self._exact_worker = Worker(self)
        self._forecaster = ForecastWorker(self)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(self._blank_exact)
        self._title = Text(scale=1.08, bold=True, wrap=True)
        about = "What is assumed and what is left out, and what each PC deals"
        assumes = Button("What this assumes", self.open_assumptions, about, "quiet")
        self.table = Grid("Who drops", least=99, row_scale=1.4 if is_wide else 1)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.forecast = ForecastView()
        self._book = Text(align=RIGHT, wrap=True)
        self._refusal = Text(tone="weak", wrap=True)
        self._remedies = Chips(look="small")
        self._refused = boxed(column(self._refusal, self._remedies))
        self._refused.hide()
        self._figures = boxed(self._arranged(is_wide))
        title = row((heading(self._title, "swords"), 1), assumes)
        self.setLayout(column(title, self._refused, (self._figures, 1), 0, gap=4))

    def _arranged(self, is_wide: bool) -> QBoxLayout:
        caption = row(section("If all go for one PC, that PC drops"), 1, Text("exact", "muted", scale=0.85))
        exact = column(caption, self.table, gap=1)
        book = row(Text("By the book", "muted"), (self._book, 1))
        if is_wide:
            return row((column(exact, book, 1, gap=16), 2), (self.forecast, 3), gap=40)
        return column(exact, self.forecast, book, gap=10)

    def open_assumptions(self) -> None:
        from .risk_assumptions import AssumptionsWindow

        window = self._page.open(AssumptionsWindow, self._scene)
        beside = self.mapToGlobal(QPoint(0, 0)).x() - window.width() - theme.em(2)
        if beside >= main_window(self).x():  # so that the figures are seen to change
            main = main_window(self).geometry()  # The new window's own place is not known until it is on screen.
            window.move(beside, main.top() + max(0, main.height() - window.height()) // 2)

    def show_scene(self, scene: int) -> None:
        """It is cheap unless the fight has changed."""
        campaign = self._page.campaign
        question = (fight_question(campaign, scene), theme.look())
        if question == self._question:
            return
        is_same_scene = self._question is not None and scene == self._scene
        self.forget()
        self._question = question
        self._scene = scene
        is_on = campaign.scenes[scene].fight is not None
        self._title.put("The fight from here" if is_on else "If it comes to a fight")
        self._headings = _DURING if is_on else _BEFORE
        self._names = nicknames_of(party_for(campaign, scene))
        self.forecast.put(None, self._names)
        work = partial(_exact_risk, campaign, scene, self._page.session.game.library)
        if self._exact_worker.run(work, partial(self._show_exact, campaign), self._show_refusal):
            return
        if is_same_scene:
            self._slow.start()
        else:
            self._blank_exact()

    def show_blank(self) -> None:
        """Fill the view with the party's names and no figures. Nothing is worked out."""
        self.forget()
        self._names = nicknames_of(self._page.campaign.pcs)
        self.forecast.put(None, self._names)
        self._blank_exact()

    def forget(self) -> None:
        """Give up any work in hand. The next `show_scene` starts afresh."""
        self._question = None
        self._slow.stop()
        self._exact_worker.drop()
        self._forecaster.drop()

    def _name_of(self, pc: Character) -> Cell:
        return Cell(pc.name if len(pc.name) <= _LONGEST_NAME else self._names[pc.id], tip=pc.name)

    def _fill_table(self, rows: list[list[Cell]]) -> None:
        self.table.fill(self._headings, rows, grow=(1, 2, 3), shrink=(0,))
        self._refused.hide()
        self._figures.show()

    def _blank_exact(self) -> None:
        campaign = self._page.campaign
        pcs = (campaign.cast[who] for who in self._names if who in campaign.cast and campaign.cast[who].pc)
        self._fill_table([[self._name_of(pc), *[pill("…", "muted")] * 3] for pc in pcs])
        self._book.put("…")

    def _show_exact(self, campaign: Campaign, risk: _Exact) -> None:
        self._slow.stop()
        self._fill_table([_cells(case, self._name_of(case.who)) for case in risk.worst])
        self._book.put(risk.budget.summary if risk.budget else "No enemy has a challenge")
        self._book.setToolTip(tip(risk.budget.detail if risk.budget else ""))
        library = self._page.session.game.library
        self._forecaster.ask(campaign, self._scene, library, self._show_forecast, self._show_no_forecast)

    def _show_forecast(self, forecast: FightForecast) -> None:
        self.forecast.put(forecast, self._names)

    def _show_no_forecast(self, refusal: Refusal) -> None:
        self.forecast.put(None, self._names, str(refusal))

    def _show_refusal(self, refusal: Refusal) -> None:
        self._slow.stop()
        self._refusal.put(str(refusal))
        self._remedies.fill(remedies(self._page, refusal))
        for button in self._remedies.findChildren(Button):
            button.may_shrink(12)  # It holds a name of any length.
        self._figures.hide()
        self._refused.show()
