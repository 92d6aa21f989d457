"""The exact odds of whichever roll the GM is setting up, anywhere in the window."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import count, exactly, percent
from gmscreen.odds.advice import Choice, advise, aim
from gmscreen.odds.luck import EXPECTED, luck
from gmscreen.odds.question import Question, ask
from gmscreen.operations.checks import RollCheck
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
from ..widgets.fields import Field, Picker
from ..widgets.grid import Grid, untitled
from ..widgets.page import Panel
from ..widgets.text import Text, short, tip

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


class OddsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = "Check"
        self._views: Views | None = None
        self._figure: Figure | None = None
        self._figure_key: object = None  # all that the figure was worked out from
        self._tabs = Chips(look="tab", gap=0)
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
        add(
            self.heading,
            1,
            self.times,
            picture,
            Button("Show", self.shows(self._card), "Show the players these odds", look="small"),
        )
        self.lay_out(
            self._tabs,
            row(self.headline, (self.subject, 1), gap=8),
            self._wanted_row,
            (self.grid, 9),
            (self.chart, 9),
            0,
        )
        session.asked.connect(self.catch_up)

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
        self._tabs.fill(
            Chip(view, partial(self._open, view), view == self.view, _VIEW_TIPS[view]) for view in _VIEW_TIPS
        )
        try:
            if self.view == "Luck":
                self._show_luck()
            else:
                self._show_odds()
        except Refusal as refusal:
            self.headline.put("")
            self.subject.put(str(refusal))
            self._show_parts(chart=False, grid=False)

    def _show_parts(self, *, chart: bool, grid: bool) -> None:
        self.chart.setVisible(chart)
        self.grid.setVisible(grid)
        self._wanted_row.setVisible(grid and self.view == "Advice")

    def _show_odds(self) -> None:
        campaign = self.campaign
        question = self._question()
        odds = ask(campaign, question.request, question.times, force=True)
        views = Views(campaign, question)
        self._views = views
        self.headline.put(percent(odds.headline))
        self.headline.setToolTip(tip(exactly(odds.headline)))
        self.subject.put(short(f"{odds.event}: {odds.subject}", 110))
        self._show_parts(chart=self.view != "Advice", grid=self.view == "Advice")
        if self.view == "Advice":
            self._show_advice(views)
            return
        on_scale = self.view in ("Party", "Heat", "Options") or (self.view == "Check" and views.plain)
        request = question.request
        if on_scale and isinstance(request, Rolling):
            # Dragging the marker changes the target alone, and no curve along the scale depends on that.
            request = replace(request, approach=replace(request.approach, target=None))
        key = (self.session.version, self.view, request, question.times)
        if self._figure is None or key != self._figure_key:
            self._figure = _figure_of(self.view, views)
            self._figure_key = key
        movable = on_scale and not views.plan.contest
        self.chart.draw(self._figure, views.marker if movable else None, movable)

    def _move(self, number: int) -> None:
        if self._views:
            self._aim(self.rules.target_at(self._views.places[number]))

    def _aim(self, target: Target) -> None:
        self.session.aim(target)

    def _show_advice(self, views: Views) -> None:
        try:
            wanted = Fraction(str(read_amount(self.wanted.text().strip(" %")))) / 100
            chips = []
            for found in aim(self.campaign, views.plan, wanted):
                text = f"{self.rules.describe(found.target)}: {percent(found.chance)} {found.meaning}"
                chips.append(Chip(text, partial(self._aim, found.target), tip="Use it"))
            self._aims.fill(chips)
        except Refusal as refusal:
            self._aims.fill([Chip(str(refusal), None)])
        self.grid.fill(untitled(2), map(self._advice, advise(self.campaign, views.question)))

    def _advice(self, choice: Choice) -> list[Cell]:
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
