"""The exact odds of whichever roll the GM is setting up, anywhere in the window."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from gmscreen.advice.luck import EXPECTED, luck
from gmscreen.advice.who_rolls import Aim, RankedRoll, advise, aim
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.formatting import count, exactly, percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.players import sharing
from gmscreen.players.cards import Card
from gmscreen.players.options import options
from gmscreen.reports.evenings import last_evening
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import Target

from .. import theme
from ..charts.figure import Figure, Series, gaps
from ..charts.frame import ChartFrame
from ..charts.views import Views
from ..session import Session
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, pill
from ..widgets.choices import ChoicesView
from ..widgets.fields import Field, Picker
from ..widgets.grid import Grid, untitled
from ..widgets.page import Panel
from ..widgets.text import Text, short, tip
from ..widgets.working import WORKING, Worker

_VIEW_TIPS = {
    "Check": "Each outcome at every target. Drag the marker.",
    "Party": "Each PC’s chance at every target",
    "Heat": "The party by target, as a heat map",
    "Options": "With and without each option",
    "Totals": "The spread of totals",
    "Scene": "A whole contest, talk, challenge or march",
    "Advice": "Who should roll and how, and the target for a chance",
    "Luck": "The players’ real dice this evening",
}


def _figure_of(view: str, views: Views) -> Figure:
    match view:
        case "Party":
            return views.party()
        case "Heat":
            return views.heat()
        case "Options":
            return views.options()
        case "Totals":
            return views.totals()
        case "Scene":
            return views.scene()
        case _:
            return views.odds()


class _Chart(NamedTuple):
    figure: Figure
    key: object  # all that the figure was worked out from
    marker: int | None
    movable: bool


class _Advice(NamedTuple):
    choices: list[RankedRoll]
    aims: list[Aim] | Refusal


class _Answer(NamedTuple):
    odds: Odds
    views: Views
    shown: _Chart | _Advice


def _chart_of(view: str, views: Views, version: int, last: _Chart | None) -> _Chart:
    on_scale = view in ("Party", "Heat", "Options") or (view == "Check" and views.plain)
    request = views.request
    if on_scale and isinstance(request, Rolling):
        # Dragging the marker changes the target alone, and no curve along the scale depends on that.
        request = replace(request, approach=replace(request.approach, target=None))
    key = (version, view, request, views.question.times)
    figure = last.figure if last and last.key == key else views.for_the_party(_figure_of(view, views))
    movable = on_scale and not views.plan.contest
    return _Chart(figure, key, views.marker if movable else None, movable)


def _advice_on(views: Views, wanted_text: str) -> _Advice:
    choices = advise(views.campaign, views.question)
    try:
        wanted = Fraction(str(read_amount(wanted_text.strip(" %")))) / 100
        return _Advice(choices, aim(views.campaign, views.plan, wanted))
    except Refusal as refusal:
        return _Advice(choices, refusal)


def _work_out(campaign: Campaign, question: Question, show: Callable[[Views], _Chart | _Advice]) -> _Answer:
    odds = ask(campaign, question.request, question.times, force=True)
    views = Views(campaign, question)
    return _Answer(odds, views, show(views))


class OddsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = "Check"
        self._views: Views | None = None
        self._drawn: _Chart | None = None
        self._worker = Worker(self)
        self._tabs = Chips(look="segment", gap=0)
        self.chart = ChartFrame(self, "Odds chart", self._move)
        self.headline = Text(scale=2.1, bold=True)
        self.subject = Text(tone="muted", wrap=True)
        self.times = Picker("How many in a row", lambda _: self.refresh())
        self.times.put((f"×{times}", times) for times in range(1, 13))
        self.grid = Grid("Advice")
        self.wanted = Field("Wanted chance", width=4)
        self.wanted.setText("50")
        self.wanted.textEdited.connect(lambda: self.refresh())
        self._aims = Chips(look="small", gap=3)
        wanted = row(Text("The target for about", "muted"), self.wanted, Text("%", "muted"), 1)
        self._wanted_row = boxed(column(wanted, self._aims, gap=3))
        picture = Button("PNG…", lambda: self.chart.menu(under=picture), "Copy or save the chart", "small")
        self._picture = picture
        self._shows_choices = False
        self._scene = self.campaign.live
        self._choices_switch = Button(look="small")
        self.choices = ChoicesView(self)
        self.frame.insertWidget(1, self.choices.buttons)
        add(
            self.heading,
            1,
            self._choices_switch,
            self.times,
            picture,
            Button("Show", self.shows(self._card_in_view), "Show the players these odds", look="small"),
        )
        one_roll = column(
            self._tabs,
            row(self.headline, (self.subject, 1), gap=8),
            self._wanted_row,
            (self.grid, 9),
            (self.chart, 9),
            0,
        )
        self._one_roll = boxed(one_roll)
        self.lay_out((self._one_roll, 1), (self.choices, 1))
        session.asked.connect(self.catch_up)

    def _flip_choices(self) -> None:
        self._shows_choices = not self._shows_choices
        self.refresh()

    def open_choices(self) -> None:
        self._scene = self.campaign.live
        self._shows_choices = True
        self.refresh()
        QTimer.singleShot(0, self, self.choices.take_keyboard)  # after the dock has given it to its first box

    @property
    def has_choices_in_view(self) -> bool:
        return self._shows_choices and bool(self.campaign.scene.choices)

    def _card_in_view(self) -> Card:
        return self.choices.card() if self._shows_choices else self._card()

    def _changed(self) -> None:
        self.notice.hide()  # It catches up on `asked`, when the roll that it follows is current again.

    def watches(self) -> object:
        entries = self.session.game.entries if self.view == "Luck" else None
        return self.session.version, self.session.question, entries

    def _question(self) -> Question:
        question = self.session.question
        if question is None:
            raise Refusal("Pick someone in the skill roller, and the odds appear here.")
        return replace(question, times=max(question.times, self.times.value))

    def _card(self) -> Card:
        question = self._question()
        if self.view == "Options":
            return options(self.campaign, question)
        check = question.request
        if self.view in ("Party", "Heat") and isinstance(check, RollCheck):
            party = tuple(pc.id for pc in self.campaign.party)
            alone = replace(check.approach, helpers=(), when=())
            question = replace(question, request=replace(check, who=party, approach=alone), times=1)
        return sharing.odds(self.campaign, question)

    def _open(self, view: str) -> None:
        self.view = view
        self.refresh()

    def refresh(self) -> None:
        if self._scene != self.campaign.live:
            self._scene = self.campaign.live
            self._shows_choices = self.has_choices_in_view
        self._choices_switch.fill(Chip("Choices", self._flip_choices, self._shows_choices, "Whole plans, side by side"))
        for part in (self._one_roll, self.times, self._picture):
            part.setVisible(not self._shows_choices)
        for part in (self.choices, self.choices.buttons):
            part.setVisible(self._shows_choices)
        if self._shows_choices:
            self.choices.fill()
            return
        self._tabs.fill(
            Chip(view, partial(self._open, view), view == self.view, _VIEW_TIPS[view]) for view in _VIEW_TIPS
        )
        self._worker.drop()
        try:
            if self.view == "Luck":
                self._show_luck()
            else:
                self._show_odds()
        except Refusal as refusal:
            self._show_refusal(refusal)

    def _show_refusal(self, refusal: Refusal) -> None:
        self.headline.put("")
        self.headline.setToolTip("")
        self.subject.put(str(refusal))
        self._show_parts(chart=False, grid=False)

    def _show_parts(self, *, chart: bool, grid: bool) -> None:
        self.chart.setVisible(chart)
        self.grid.setVisible(grid)
        self._wanted_row.setVisible(grid and self.view == "Advice")

    def _show_odds(self) -> None:
        show: Callable[[Views], _Chart | _Advice]
        if self.view == "Advice":
            show = partial(_advice_on, wanted_text=self.wanted.text())
        else:
            show = partial(_chart_of, self.view, version=self.session.version, last=self._drawn)
        work = partial(_work_out, self.campaign, self._question(), show)
        if not self._worker.run(work, self._show_answer, self._show_refusal):
            # The chart stays, since its marker may be in the GM's hand. Old advice must not be clicked.
            self.headline.put("…")
            self.headline.setToolTip("")
            self.subject.put(WORKING)
            self.grid.fill(untitled(2), [])
            self._aims.fill([])

    def _show_answer(self, answer: _Answer) -> None:
        odds = answer.odds
        shown = answer.shown
        self._views = answer.views
        if answer.views.has_no_target:
            self.headline.put("")
            self.headline.setToolTip("")
            self.subject.put(short(f"{odds.subject}: there is no target to pass or fail.", 110))
        else:
            self.headline.put(percent(odds.headline))
            self.headline.setToolTip(tip(exactly(odds.headline)))
            self.subject.put(short(f"{odds.event}: {odds.subject}", 110))
        self._show_parts(chart=isinstance(shown, _Chart), grid=isinstance(shown, _Advice))
        if isinstance(shown, _Advice):
            self._show_advice(shown)
        else:
            self._drawn = shown
            self.chart.draw(shown.figure, shown.marker, shown.movable)

    def _move(self, number: int) -> None:
        if self._views:
            self._aim(self._views.target_at(number))

    def _aim(self, target: Target) -> None:
        self.session.set_target(target)

    def _show_advice(self, advice: _Advice) -> None:
        if isinstance(advice.aims, Refusal):
            self._aims.fill([Chip(str(advice.aims), None)])
        else:
            self._aims.fill(map(self._aim_chip, advice.aims))
        self.grid.fill(untitled(2), map(self._advice, advice.choices))

    def _aim_chip(self, found: Aim) -> Chip:
        text = f"{self.rules.describe(found.target)}: {percent(found.chance)} {found.meaning}"
        return Chip(text, partial(self._aim, found.target), tip="Use it")

    def _advice(self, choice: RankedRoll) -> list[Cell]:
        take = self.loads(choice.request)
        tone = theme.chance_tone(float(choice.chance))
        return [Cell(choice.text, act=take), pill(percent(choice.chance), tone, take, tip=exactly(choice.chance))]

    def _show_luck(self) -> None:
        players = luck(last_evening(self.session.game.log()))
        if not players:
            raise Refusal("No player has thrown a real die this evening. Faces typed in are counted here.")
        self.headline.put("")
        self.subject.put(f"Fair dice average {float(EXPECTED)}.")
        most_thrown = max(len(player.faces) for player in players)
        rows = []
        series = []
        for player in players:
            thrown = len(player.faces)
            rows.append(
                [player.who, count(thrown, "die", "dice"), f"{float(player.mean):.1f}", percent(player.as_good)]
            )
            series.append(Series(player.who, [*player.running, *gaps(most_thrown - thrown)]))
        self.grid.fill(("Player", "Threw", "Average", "Fair dice do as well"), rows)
        ticks = range(most_thrown + 1)
        self.chart.draw(Figure("lines", "Dice thrown", "Pips over par", ticks, series, chances=False))
        self._show_parts(chart=True, grid=True)
