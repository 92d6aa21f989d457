"""The Odds panel: a headline and a large chart, or several charts once it is expanded."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.advice.choices import NamedPlan
from gmscreen.engine.approach import Approach
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.travel.march import March
from gmscreen.odds.question import Question
from gmscreen.players import sharing
from gmscreen.players.cards import Card, ChoicesCard
from gmscreen.players.options import options

from ...actions import native_keys
from ...charts.figure import Figure
from ...charts.frame import picture_of
from ...session import Session
from ...widgets.arranging import add, boxed, column
from ...widgets.buttons import Button, Chip, MenuItem, Submenu, pop_menu
from ...widgets.page import Panel
from ...widgets.text import CENTRE, Text
from ...widgets.ways_past import show_ways_chip
from ...widgets.working import WORKING, Worker
from . import views
from .advice import AdviceView
from .chart_grid import ChartGrid
from .exporting import export_chips
from .headline import Gist, Headline
from .views import OddsAnswer, OddsView, OddsWanted

if TYPE_CHECKING:
    from gmscreen.table.turn_ahead import TurnAhead

    from .choices import ChoicesView
    from .risk import RiskPage

_MOST_IN_A_ROW = 12
_SLOW_MILLISECONDS = 150  # An answer that comes sooner replaces the old one with no word of waiting.
_EXPAND_KEYS = "Shift+F2"
_NO_ROLL = "Set up a roll, and its odds appear here before the die is thrown."


def _bare(question: Question | None) -> object:
    """A value that is equal for the same roll with any target or options."""
    if question and isinstance(question.request, Rolling):
        return replace(question.request, approach=Approach())
    return question


class OddsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = views.THIS_CHECK
        self._is_expanded = False
        self._in_a_row: tuple[object, int] = (None, 1)  # the roll for which it was chosen, and how many
        self._scene = self.campaign.live
        self._answer: OddsAnswer | None = None
        self._answered: OddsWanted | None = None
        self._worker = Worker(self)
        self._ahead: tuple[OddsWanted, OddsAnswer] | None = None  # of the next turn
        self._worker_ahead = Worker(self)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(self._show_waiting)
        self._choices: ChoicesView | None = None
        self._typed_plans: tuple[NamedPlan, ...] = ()  # shown in place of the scene's choices
        self._typed_during: object = None  # the live scene and the loaded roll when they were typed
        self._roll = session.roll  # as of the last refresh
        self._advice: AdviceView | None = None
        self._risk: RiskPage | None = None
        self.headline = Headline()
        self._charts = ChartGrid(self._move_marker)
        self.chart = self._charts.first
        self._message = Text(tone="muted", wrap=True, align=CENTRE)
        self._pages: list[QWidget] = []  # One of them is shown under the headline.
        self._content = column(self.headline, gap=2)
        self._add_page(self._charts)
        self._add_page(self._message)
        content = boxed(self._content)
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.scroller.hide()  # The chart takes whatever room there is.
        self.frame.insertWidget(0, content, 1)
        self.frame.setContentsMargins(14, 0, 14, 4)
        self._view_button = Button(look="quiet").may_shrink()
        self._view_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Its chevron follows the text.
        expand = partial(session.expand_wanted.emit, "odds")
        about = f"Give the charts the window, with several at once ({native_keys(_EXPAND_KEYS)})"
        self._expand = Button("Expand", expand, about, "icon", "maximize-2")
        self._back = Button("Back to play", expand, "Put the other panels back (Esc)", "main", "minimize-2")
        show = self.show_button("these odds", self.card, "F8")
        add(self.heading, self._view_button, 1, self._back, self._expand, show)
        self._back.hide()
        self._show = show
        session.risk_wanted.connect(self._open_risk)
        session.plans_compared.connect(self._open_typed_plans)
        session.rolled.connect(self._leave_choices)
        session.turn_began.connect(self._leave_choices)
        session.asked.connect(self._changed)
        session.turn_foreseen.connect(self._work_ahead)

    def _add_page(self, page: QWidget) -> None:
        page.hide()
        self._pages.append(page)
        self._content.addWidget(page, 1)

    def _show_page(self, shown: QWidget, *, with_headline: bool = True) -> None:
        for page in self._pages:
            if page is not shown:
                page.hide()
        shown.show()
        self.headline.setVisible(with_headline)

    @property
    def choices(self) -> "ChoicesView":
        if self._choices is None:
            from .choices import ChoicesView

            self._choices = ChoicesView(self)
            self._choices.taken.connect(partial(self.open_view, views.THIS_CHECK))
            self._add_page(self._choices)
        return self._choices

    @property
    def advice(self) -> AdviceView:
        if self._advice is None:
            self._advice = AdviceView(self, self.refresh)
            self._add_page(self._advice)
        return self._advice

    @property
    def risk(self) -> "RiskPage":
        if self._risk is None:
            from .risk import RiskPage

            self._risk = RiskPage(self)
            self._add_page(self._risk)
        return self._risk

    def _open_risk(self) -> None:
        """The risk needs the window. The roll's odds come back when the panel gives that up."""
        if not self._is_expanded:
            self.session.expand_wanted.emit("odds")
        self.open_view(views.RISK)

    # The menus

    def _view_chip(self, view: OddsView) -> Chip:
        return Chip(view.words, partial(self.open_view, view), view is self.view)

    def _view_items(self) -> Iterator[MenuItem]:
        question = self.session.question
        yield self._view_chip(views.THIS_CHECK)
        yield self._view_chip(views.PARTY)
        if question and isinstance(question.request, March):
            yield self._view_chip(views.SUPPLIES)
        yield Chip(views.RISK.words, self.session.show_risk, self.view is views.RISK)
        yield Submenu("What if", [self._view_chip(view) for view in views.WHAT_IF])
        yield Submenu("More charts", [self._view_chip(view) for view in views.MORE_CHARTS])

    def menu(self) -> Iterator[MenuItem]:
        yield from self._view_items()
        yield None
        counts = range(1, _MOST_IN_A_ROW + 1)
        yield Submenu("Several rolls in a row", [self._in_a_row_chip(times) for times in counts])
        yield self._view_chip(views.WANTED)
        yield Submenu("Build the choices", self._choices_items())
        yield Chip("The luck of this evening’s dice", self._open_luck, tip="It opens in the recap")
        yield None
        yield Chip("Show these odds to the players", self.show_on_click(self.card), icon="monitor")
        yield show_ways_chip(self)
        yield from export_chips(self, self._picture)

    def _choices_items(self) -> list[MenuItem]:
        def opened() -> "ChoicesView":
            self.open_view(views.CHOICES)
            return self.choices

        has_roll = self.session.roll is not None
        has_choices = bool(self.campaign.scene.choices)
        add_step = (lambda: opened().add_step()) if has_roll and has_choices else None
        return [
            Chip("Add this roll as a choice", (lambda: opened().add_choice()) if has_roll else None),
            Chip("Add this roll as a step of a choice", add_step),
            Chip("Propose choices, add a pause or clear them…", lambda: opened().propose()),
        ]

    def _in_a_row_chip(self, times: int) -> Chip:
        def choose() -> None:
            self._in_a_row = (_bare(self.session.question), times)
            self.open_view(views.THIS_CHECK if self.view is views.CHOICES else self.view)

        return Chip("Just once" if times == 1 else f"{times} in a row", choose, times == self._times)

    @property
    def _times(self) -> int:
        """How many rolls in a row the odds are of. Another roll starts at one again."""
        roll, times = self._in_a_row
        return times if times > 1 and roll == _bare(self.session.question) else 1

    def _open_typed_plans(self) -> None:
        self._typed_during = (self.campaign.live, self.session.question)
        self.open_view(views.CHOICES, self.session.game.compared)

    def open_view(self, view: OddsView, typed_plans: tuple[NamedPlan, ...] = ()) -> None:
        self.view = view
        self._typed_plans = typed_plans
        self._roll = self.session.roll
        self._scene = self.campaign.live
        self._last_watched = None  # The last refresh may itself have left this view.
        self.session.panel_wanted.emit("odds")
        self.catch_up()
        if view is views.WANTED:
            self.advice.wanted.selectAll()
            QTimer.singleShot(0, self, self.advice.wanted.setFocus)

    def open_choices(self) -> None:
        self.open_view(views.CHOICES)
        QTimer.singleShot(0, self, self.choices.take_keyboard)  # after the dock has given it to its first box

    def _leave_choices(self) -> None:
        if self.view is views.CHOICES:
            self.view = views.THIS_CHECK
            self._typed_plans = ()

    def _follow_loaded_roll(self) -> None:
        """Choices are built from loaded rolls, so another roll replaces them only once the players have them."""
        if self._roll != self.session.roll and isinstance(self.session.game.card, ChoicesCard):
            self._leave_choices()
        self._roll = self.session.roll

    def _open_luck(self) -> None:
        from ...windows.recap import RecapWindow

        self.open(RecapWindow).show_luck()

    def show_expanded(self, is_expanded: bool) -> None:
        self._is_expanded = is_expanded
        self._expand.setVisible(not is_expanded)
        self._back.setVisible(is_expanded)
        self._content.setSpacing(12 if is_expanded else 2)
        if not is_expanded:
            self._charts.arrange(1)
            self.view = views.THIS_CHECK if self.view is views.RISK else self.view
        self.catch_up()

    # What leaves the panel

    def _question(self) -> Question:
        question = self.session.question
        if question is None:
            raise Refusal(_NO_ROLL)
        return replace(question, times=max(question.times, self._times))

    def card(self) -> Card:
        """The players' card of the view that is in sight."""
        if self.view is views.CHOICES:
            return self.choices.card()
        question = self._question()
        if self.view in (views.OPTIONS, views.OPTION_CURVES):
            return options(self.campaign, question)
        check = question.request
        if self.view in (views.PARTY, views.PARTY_CURVES, views.HEAT) and isinstance(check, RollCheck):
            party = tuple(pc.id for pc in self.campaign.party)
            alone = replace(check.approach, helpers=(), when=())
            question = replace(question, request=replace(check, who=party, approach=alone), times=1)
        return sharing.odds(self.campaign, question)

    def _picture(self) -> QPixmap:
        if self.view is views.RISK:
            return picture_of(self.risk.view.forecast.figure(), self.campaign.scene.name)
        view = self.view if self.view.draw else views.THIS_CHECK
        answer = views.work_out(OddsWanted(self.campaign, self._question(), view, False, ""), ())
        return picture_of(answer.figures[0], answer.gist.subject)

    def _move_marker(self, place: int) -> None:
        if self._answer and self._answer.charts.has_a_scale:
            self.session.set_target(self._answer.charts.scale.target_at(place))

    # Refreshing

    def watches(self) -> object:
        return self.campaign, self.session.question, self.view, self._times, self._is_expanded, self._typed_plans

    def refresh(self) -> None:
        self._follow_loaded_roll()
        if self._typed_plans and self._typed_during != (self.campaign.live, self.session.question):
            self._typed_plans = ()
            self.view = views.THIS_CHECK
        if self._scene != self.campaign.live:
            self._scene = self.campaign.live
            if self.view is views.CHOICES and not self.campaign.scene.choices:
                self.view = views.THIS_CHECK
        self._name_the_view()
        self._worker.drop()
        self._slow.stop()
        self._show.setVisible(self.view is not views.RISK)
        if self.view is views.RISK:
            self.risk.view.show_scene(self.campaign.live)
            self._show_page(self.risk, with_headline=False)
        elif self.view is views.CHOICES:
            self.choices.typed = self._typed_plans
            self.choices.fill()
            self._show_page(self.choices, with_headline=False)
        elif self.session.question is None:
            self._show_refusal(Refusal(_NO_ROLL))
        else:
            self._ask()

    def _name_the_view(self) -> None:
        question = self.session.question
        name = self.view.name
        if self.view is views.THIS_CHECK and question and not isinstance(question.request, RollCheck):
            name = "This march" if isinstance(question.request, March) else "This roll"
        if self._times > 1 and self.view not in (views.CHOICES, views.RISK):
            name = f"{self._times} in a row" if self.view is views.THIS_CHECK else f"{name}, {self._times} in a row"
        about = "Choose the chart: this check, the whole party, or what if"
        self._view_button.fill(Chip(name, self._open_views, None, about, "chevron-down", "muted"))
        self._view_button.setAccessibleName("Which odds")

    def _open_views(self) -> None:
        pop_menu(self, self._view_items())

    def _ask(self) -> None:
        chance = self.advice.wanted.text() if self.view is views.WANTED else ""
        wanted = OddsWanted(self.campaign, self._question(), self.view, self._is_expanded, chance)
        shown: Sequence[Figure] = ()
        old = self._answered
        if self._answer and old and (_bare(old.question), old[2:]) == (_bare(wanted.question), wanted[2:]):
            shown = self._answer.figures
        work = partial(views.work_out, wanted, shown)
        done = partial(self._show_answer, wanted)
        if self._ahead and not shown and self._ahead[0] == wanted:
            done(self._ahead[1])
        elif wanted.is_quick:
            self._worker.run_here(work, done, self._show_refusal)
        elif not self._worker.run(work, done, self._show_refusal):
            self._slow.start()
            if self.view.draw is None:  # Old advice must not be clicked.
                self._show_advice(WORKING)

    def _work_ahead(self, ahead: "TurnAhead") -> None:
        if not self.awake or self.view is not views.THIS_CHECK or self._is_expanded:
            return
        wanted = OddsWanted(ahead.campaign, Question(ahead.roll, force=True), self.view, False, "")

        def keep(answer: OddsAnswer) -> None:
            self._ahead = (wanted, answer)

        self._worker_ahead.run(partial(views.work_out, wanted, ()), keep, lambda _refusal: None)

    def _show_waiting(self) -> None:
        """The chart stays, since its marker may be in the GM's hand."""
        self.headline.put(Gist("…", WORKING))

    def _show_refusal(self, refusal: Refusal) -> None:
        self._slow.stop()
        self._answer = None
        self.headline.put(Gist())
        self._message.put(str(refusal))
        self._show_page(self._message, with_headline=False)

    def _show_answer(self, wanted: OddsWanted, answer: OddsAnswer) -> None:
        self._slow.stop()
        self._answer = answer
        self._answered = wanted
        self.headline.put(answer.gist)
        if wanted.view.draw is None:
            how = (
                "The nearest. Click to use it." if wanted.view is views.WANTED else "Best first. Click one to load it."
            )
            self._show_advice(answer.note or how, answer)
            return
        is_by_target = answer.figures[0].kind == "stack" and answer.figures[0].is_movable
        is_explained = is_by_target and bool(answer.gist.outcomes) and not (answer.note or wanted.is_expanded)
        first, *others = answer.figures
        self._charts.draw(first._replace(title=answer.note or first.title), others, is_first_explained=is_explained)
        self._show_page(self._charts)

    def _show_advice(self, note: str, answer: OddsAnswer | None = None) -> None:
        suggestions = list(answer.suggestions) if answer else []
        self.advice.put(note, suggestions, asks_for_a_chance=self.view is views.WANTED)
        self._show_page(self.advice)
