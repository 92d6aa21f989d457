"""The exact odds of whichever roll the GM is setting up, anywhere in the window."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.formatting import count, exactly, percent
from gmscreen.model.log import evening
from gmscreen.odds.advice import Choice, advise, aim
from gmscreen.odds.luck import EXPECTED, luck
from gmscreen.odds.question import Question, ask
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.rolling import Rolling
from gmscreen.players import sharing
from gmscreen.players.cards import Card
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import Target

from .. import theme
from ..charts.figure import Figure, Series
from ..charts.frame import ChartFrame
from ..charts.views import Views
from ..session import Session
from ..widgets.arranging import add, boxed, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, pill
from ..widgets.fields import Field, Picker
from ..widgets.grid import Grid
from ..widgets.page import Panel
from ..widgets.text import Text, short, tip

_FIGURES: dict[str, Callable[[Views], Figure]] = {
    "Check": Views.odds,
    "Party": Views.party,
    "Heat": Views.heat,
    "Options": Views.options,
    "Totals": Views.totals,
    "Scene": Views.scene,
}
_ABOUT = {
    "Check": "Each outcome at every target. Drag the marker.",
    "Party": "Each PC’s chance at every target",
    "Heat": "The party by target, as a heat map",
    "Options": "With and without each option",
    "Totals": "The spread of totals",
    "Scene": "A whole contest, talk, challenge or march",
    "Advice": "Who should roll and how, and the target for a chance",
    "Luck": "The players’ real dice this evening",
}


class OddsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = "Check"
        self._views: Views | None = None
        self._figure: tuple[object, Figure] | None = None
        self._tabs, self.chart = Chips(look="tab", gap=0), ChartFrame(self, "Odds chart", self._move)
        self.headline, self.subject = Text(scale=2.1, bold=True), Text(tone="muted", wrap=True)
        self.times = Picker("How many in a row", lambda _: self.refresh())
        self.times.put((f"×{times}", times) for times in range(1, 13))
        self.grid, self.wanted = Grid("Advice"), Field("Wanted chance", width=4)
        self.wanted.setText("50")
        self.wanted.textEdited.connect(lambda: self.refresh())
        self._aims = Chips(look="small", gap=3)
        self._reverse = boxed(row(Text("For about", "muted"), self.wanted, Text("%", "muted"), (self._aims, 1)))
        picture = Button("PNG…", lambda: self.chart.menu(under=picture), "Copy or save the chart", "small")
        add(self.heading, 1, self.times, picture, Button("Show players", self.shows(self._card), look="small"))
        self.lay_out(
            self._tabs, row(self.headline, (self.subject, 1), gap=8), self._reverse, (self.grid, 9), (self.chart, 9), 0
        )
        session.asked.connect(self.catch_up)

    def _changed(self) -> None:
        self.notice.hide()  # It catches up on `asked`, when the roll that it follows is current again.

    def watches(self) -> object:
        return self.session.version, self.session.question, self.view == "Luck" and self.session.game.entries

    def _question(self) -> Question:
        if (question := self.session.question) is None:
            raise Refusal("Pick someone in the skill roller, and the odds appear here.")
        return replace(question, times=max(question.times, self.times.value))

    def _card(self) -> Card:
        question = self._question()
        if self.view in ("Party", "Heat") and isinstance(check := question.request, RollCheck):
            party, alone = tuple(pc.id for pc in self.campaign.party), replace(check.approach, helpers=(), when=())
            question = replace(question, request=replace(check, who=party, approach=alone), times=1)
        return sharing.odds(self.campaign, question)

    def _open(self, view: str) -> None:
        self.view = view
        self.refresh()

    def refresh(self) -> None:
        self._tabs.fill(Chip(view, partial(self._open, view), view == self.view, _ABOUT[view]) for view in _ABOUT)
        try:
            self._show_luck() if self.view == "Luck" else self._show_odds()
        except Refusal as refusal:
            self.headline.put("")
            self.subject.put(str(refusal))
            self._parts(chart=False, grid=False)

    def _parts(self, *, chart: bool, grid: bool) -> None:
        self.chart.setVisible(chart)
        self.grid.setVisible(grid)
        self._reverse.setVisible(grid and self.view == "Advice")

    def _show_odds(self) -> None:
        campaign, question = self.campaign, self._question()
        odds = ask(campaign, question.request, question.times, force=True)
        views = self._views = Views(campaign, question)
        self.headline.put(percent(odds.headline))
        self.headline.setToolTip(tip(exactly(odds.headline)))
        self.subject.put(short(f"{odds.event}: {odds.subject}", 80))
        self._parts(chart=self.view != "Advice", grid=self.view == "Advice")
        if self.view == "Advice":
            self._show_advice(views)
            return
        on_scale = self.view in ("Party", "Heat", "Options") or (self.view == "Check" and views.plain)
        request = question.request
        if on_scale and isinstance(request, Rolling):
            # Dragging the marker changes the target alone, and no curve along the scale depends on that.
            request = replace(request, approach=replace(request.approach, target=None))
        key = (self.session.version, self.view, request, question.times)
        if not self._figure or self._figure[0] != key:
            self._figure = key, _FIGURES[self.view](views)
        movable = on_scale and not views.plan.contest
        self.chart.draw(self._figure[1], views.marker if movable else None, movable)

    def _move(self, number: int) -> None:
        if self._views:
            self._aim(self.rules.target_at(self._views.places[number]))

    def _aim(self, target: Target) -> None:
        if asker := self.session.asker:
            asker.aim(target)

    def _show_advice(self, views: Views) -> None:
        try:
            wanted = Fraction(str(read_amount(self.wanted.text().strip(" %")))) / 100
            aims = aim(self.campaign, views.plan, wanted)
            texts = (f"{self.rules.describe(each.target)}: {percent(each.chance)} {each.meaning}" for each in aims)
            self._aims.fill(
                Chip(t, partial(self._aim, a.target), tip="Use it") for t, a in zip(texts, aims, strict=True)
            )
        except Refusal as refusal:
            self._aims.fill([Chip(str(refusal), None)])
        self.grid.fill(("", ""), map(self._advice, advise(self.campaign, views.question)))

    def _advice(self, choice: Choice) -> list[Cell]:
        take = partial(self.session.loaded.emit, choice.request) if isinstance(choice.request, RollCheck) else None
        tone = theme.chance_tone(float(choice.chance))
        return [Cell(choice.text, act=take), pill(percent(choice.chance), tone, take, tip=exactly(choice.chance))]

    def _show_luck(self) -> None:
        if not (found := luck(evening(self.session.game.log()))):
            raise Refusal("No player has thrown a real die this evening. Faces typed in are counted here.")
        self.headline.put("")
        self.subject.put(f"Fair dice average {float(EXPECTED)}.")
        rows = ([e.who, count(len(e.faces), "die", "dice"), f"{float(e.mean):.1f}", percent(e.as_good)] for e in found)
        self.grid.fill(("Player", "Threw", "Average", "Fair dice do as well"), rows)
        most = max(len(each.faces) for each in found)
        series = [Series(each.who, [*each.running, *[None] * (most - len(each.faces))]) for each in found]
        self.chart.draw(Figure("lines", "Dice thrown", "Pips over par", [*map(str, range(most + 1))], series, False))
        self._parts(chart=True, grid=True)
