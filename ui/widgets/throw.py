"""One roll, ready to go: a box for each roller's real dice, the options, the odds and the button."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from gmscreen.engine.approach import Approach, Helper, Opponent
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.operations.travel import March
from gmscreen.rules.check import D20, Target

from .. import theme
from .arranging import column, tab_stops
from .buttons import Button, Chip, place_popup
from .dice import DiceBox
from .flow import Flow
from .options import Options
from .page import Page
from .text import Text

_OPTIONS = "Options: the target, circumstances, helpers, secrecy"
MOST_BOXES = 16  # past that the app rolls, or the command bar takes the faces


class Slot(NamedTuple):
    role: str
    who: int
    skill: str = ""


class Throw(Flow):
    """`before` are the panel's own pickers. With `inline`, the panel places the options and shows the odds itself."""

    rolled = Signal()
    adjusted = Signal()

    def __init__(self, page: Page, *before: QWidget, inline: bool = False) -> None:
        self.button, self.chance = Button(look="main"), Text(tone="muted")
        self._their, self._more = Button(), Button()
        super().__init__(*before, self._more, self.button, self.chance, self._their)
        self.options = Options(page.session, self._adjust)
        self.plan, self.problem = Plan(), ""
        self.odds: Odds | None = None
        self._page, self._inline, self._first, self._all_boxes = page, inline, len(before), inline
        self._base: Rolling | None = None
        self._request: Rolling | None = None
        self._label, self._subject = "", ""
        self._usual: Target | None = None
        self._boxes: list[DiceBox] = []
        self._slots: list[Slot] = []
        self._more.setVisible(not inline)
        self.chance.setVisible(not inline)
        if not inline:
            self._popup = QFrame(self, Qt.WindowType.Popup)
            self._popup.setObjectName("overlay")
            self._popup.setLayout(parts := column(self.options.target, self.options))
            parts.setSizeConstraint(parts.SizeConstraint.SetFixedSize)
        page.session.offer(self)

    def question(self) -> Question | None:
        return Question(self._request, force=True) if self._request and self._page.awake else None

    def aim(self, target: Target) -> None:
        self.options.set(target=target)

    def lead(self, *, focus: bool = False) -> None:
        self._page.session.follow(self, self._subject)
        if focus:
            (self._boxes[0] if self._slots else self.button).setFocus()

    def arm(self, request: Rolling | None, label: str = "", subject: str = "", usual: Target | None = None) -> None:
        self._base, self._label, self._subject, self._usual = request, label, subject, usual
        self.setVisible(request is not None)
        self._work_out()

    def _adjust(self) -> None:
        self._work_out()
        self.adjusted.emit()
        self.lead()

    def _work_out(self) -> None:
        campaign, base = self._page.campaign, self._base
        self.plan, self.odds, self._request, self.problem = Plan(), None, None, ""
        if base is None:
            return
        self._request = base
        try:
            self._request = replace(base, approach=self.options.onto(base.approach, base.rollers(campaign)))
            self.plan = self._request.plan(campaign, planning(force=True))
            self.odds = ask(campaign, self._request, force=True)
        except Refusal as refusal:
            self.problem = str(refusal)
        told = f"{percent(self.odds.headline)} {self.odds.event}" if self.odds else self.problem
        self.chance.put(told, "text" if self.odds else "muted")
        self.button.fill(Chip(self._label, self.roll, tip=self.odds.text if self.odds else told))
        self._more.fill(Chip("±", self._open_options, self.options.approach != Approach(), _OPTIONS))
        if self._inline or self._popup.isVisible():
            self.options.show_for(self.plan, self._usual)
        self._lay_boxes()
        self._page.session.ask_again()

    def _wanted(self) -> Iterator[tuple[Slot, str, int, int]]:
        """Each box: its slot, its label, how many dice and their sides."""
        plan, dice, called = self.plan, dict[int, int](), dict[int, str]()
        for attempt in plan.rollers:
            dice[attempt.who.id] = dice.get(attempt.who.id, 0) + attempt.check.dice
            called[attempt.who.id] = attempt.who.name
        if not isinstance(self._request, March) or self._request.hours == 1:
            yield from ((Slot("roller", who), called[who], many, D20) for who, many in dice.items() if many)
        if len(plan.rollers) == 1 and plan.rollers[0].check.edge:
            yield Slot("edge", 0), "Edge", 1, plan.rollers[0].check.edge
        yield from ((Slot("helper", a.who.id), a.who.name, a.check.dice, D20) for a in plan.helpers)
        for a in self._theirs() if self._all_boxes else ():
            yield Slot("opponent", a.who.id, a.check.skill), a.who.name, a.check.dice, D20

    def _theirs(self) -> list[Attempt]:
        return [attempt for attempt in self.plan.opponents if attempt.check.dice]

    def _lay_boxes(self) -> None:
        typed = {slot: box.text() for slot, box in zip(self._slots, self._boxes, strict=False)}
        wanted = list(self._wanted())[:MOST_BOXES]
        while len(self._boxes) < len(wanted):
            box = DiceBox(self._box_full)
            box.returnPressed.connect(self.roll)
            self.add(box, self._first + len(self._boxes))
            self._boxes.append(box)
        senses = len({attempt.front for attempt in self.plan.opponents}) > 1
        # A die that was typed before the roller was chosen is still that die.
        alone = self._boxes[0].text() if len(self._slots) == len(wanted) == 1 else ""
        for box, (slot, label, dice, sides) in zip(self._boxes, wanted, strict=False):
            box.ask(label, slot.skill * senses, dice, sides, named=len(wanted) > 1)
            if box.text() != (text := typed.get(slot, alone)):
                box.setText(text)
        for place, box in enumerate(self._boxes):
            box.setVisible(place < len(wanted))
        self._slots = [slot for slot, *_ in wanted]
        self.flow.let_grow(self._boxes[0] if self._inline and len(wanted) == 1 else None)
        self._their.setVisible(bool(self._theirs()) and not self._inline)
        self._their.fill(Chip("Their dice", self._flip_theirs, self._all_boxes, "Boxes for the other side’s real dice"))

    def _flip_theirs(self) -> None:
        self._all_boxes = not self._all_boxes
        self._lay_boxes()

    def _box_full(self, box: DiceBox, by_mouse: bool) -> None:
        boxes = self._boxes[: len(self._slots)]
        if by_mouse and all(each.is_full for each in boxes):
            self.roll()
        elif later := boxes[boxes.index(box) + 1 :]:
            later[0].setFocus()
            if by_mouse and not later[0].is_full:
                later[0].open_pad()

    def _with_dice(self) -> Rolling:
        assert self._request
        approach = self._request.approach
        given = {slot: own for slot, box in zip(self._slots, self._boxes, strict=False) if (own := box.given())}
        edge = given.get(Slot("edge", 0), ())
        if len(edge) > 1 or any(face.called for face in edge):
            raise Refusal("Edge is one die: write its face.")
        sides = {(who, side.skill): replace(side, who=(who,)) for side in approach.opponents for who in side.who}
        sides |= {
            (s.who, s.skill): Opponent((s.who,), s.skill, own) for s, own in given.items() if s.role == "opponent"
        }
        approach = replace(
            approach,
            named={slot.who: own for slot, own in given.items() if slot.role == "roller"},
            helpers=tuple(Helper(h.who, given.get(Slot("helper", h.who[0]), ())) for h in approach.helpers),
            opponents=tuple(sides.values()),
            edge_face=edge[0].value if edge else None,
        )
        return replace(self._request, approach=approach)

    def roll(self) -> None:
        if self._request:
            self._page.play(self._with_dice, self._done)

    def _done(self) -> None:
        for box in self._boxes:
            box.setText("")
        old = self.options.approach
        self.options.spent()
        if not self._inline:
            self.options.approach = Approach()
        if old != self.options.approach:
            self._work_out()
            self.adjusted.emit()
        self.rolled.emit()
        self.lead()

    def _open_options(self) -> None:
        self.options.setFixedWidth(theme.em(31))
        self.options.show_for(self.plan, self._usual)
        place_popup(self._popup, self._more)
        tab_stops(self._popup)[0].setFocus()
