"""The tray: the one roll that is set up, with its options, its odds and a box for each real die."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.rules.check import Target
from gmscreen.table.preview import Preview, preview, with_odds

from .. import theme
from ..session import Session
from ..widgets.arranging import add, boxed, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.outcomes import Bands
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from ..widgets.text import Text
from ..widgets.working import WORKING, Worker
from .boxes import Boxes
from .options import Options
from .shelf import Shelf

_EMPTY = Preview("Nobody to roll for yet", impossible="Add a PC in Cast. Free dice, such as 2d6, can be typed here.")


class Tray(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preview = _EMPTY
        self._worker = Worker(self)
        self._overruled: tuple[str, ...] = ()  # what the GM has set aside for this roll
        self.title = Text(scale=1.2, bold=True, wrap=True)
        self.detail = Text(tone="muted", wrap=True, align=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.target = TargetBox(session, self._aim)
        self.target.hide_label()  # The detail beside it names the target, which may be an AC.
        self.options = Chips(look="small", gap=4)
        self.bands = Bands()
        self.objection = Text(wrap=True)
        self._overrule = Button(look="small")
        self._objection_row = boxed(row((self.objection, 1), self._overrule))
        self.boxes = Boxes()
        self._shelf = Shelf(self.boxes)
        self.boxes.entered.connect(self.roll)
        self.button = Button("Roll", self.roll, "Or press Enter", "main")

        self.setObjectName("tray")
        self.setAccessibleName("Tray")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.scroller.hide()
        self.frame.removeWidget(self.notice)
        self.frame.setContentsMargins(10, 6, 10, 8)
        self.frame.setSpacing(4)
        dice = row((self._shelf, 1))
        dice.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignBottom)
        heading = row((self.title, 3), (self.detail, 2), self.target, gap=8)
        add(self.frame, heading, self.options, 1, self._objection_row, self.bands, self.notice, dice)
        session.roll_wanted.connect(self.roll)
        self.wake()

    def watches(self) -> object:
        return self.session.version, self.session.roll

    def refresh(self) -> None:
        roll = self.session.roll
        self.preview = preview(self.campaign, roll) if roll else _EMPTY
        found = self.preview
        approach = roll.approach if roll else Approach()
        self.button.setMinimumWidth(theme.em(6))
        self.title.put(found.title)
        self.options.fill(Options(self.session, self, approach, found.plan).chips())
        # A plain check has its number box in the roller.
        has_target = (
            any(attempt.check.bands for attempt in found.plan.rollers)
            and not found.plan.contest
            and not isinstance(roll, RollCheck | DeathSave)
        )
        self.target.setVisible(has_target or (approach.target is not None and bool(found.impossible)))
        self.target.show_target(approach.target, "other")
        if roll is None or found.impossible:
            self._worker.drop()
            self._show_preview(found)
        elif not self._worker.run(partial(with_odds, self.campaign, roll, found), self._show_preview, self._no_odds):
            self._show_preview(found, is_working=True)

    def _no_odds(self, refusal: Refusal) -> None:
        self._show_preview(self.preview._replace(warnings=(*self.preview.warnings, f"No odds. {refusal}")))

    def _show_preview(self, found: Preview, *, is_working: bool = False) -> None:
        self.preview = found
        if is_working:
            # The bands keep their place, so that the dice boxes do not jump.
            self.detail.put(" · ".join(filter(None, (found.detail, WORKING))))
        else:
            self.detail.put(found.detail)
            self.bands.setVisible(found.shares is not None)
        self.bands.put(found.shares or {}, found.needs[0] if len(found.needs) == 1 else {})
        self.boxes.show_for(found)
        if self._overruled != found.forbidden:
            self._overruled = ()
        self._show_objections()

    def _show_objections(self) -> None:
        found = self.preview
        reasons = [found.impossible] if found.impossible else [*found.forbidden[:2], *found.warnings]
        is_barred = bool(found.impossible) or bool(found.forbidden and not self._overruled)
        self.objection.put(" ".join(reasons), "failure" if is_barred else "weak")
        self._objection_row.setVisible(bool(reasons))
        self._overrule.setVisible(bool(found.forbidden))
        about = "Roll it anyway. The log says so."
        self._overrule.fill(Chip("Overrule", self._flip_overruling, bool(self._overruled), about))

    def _flip_overruling(self) -> None:
        self._overruled = () if self._overruled else self.preview.forbidden
        self.notice.hide()
        self._show_objections()
        self.take_keyboard()

    def _aim(self, target: Target | None) -> None:
        self.session.choose_options(target=target)

    def take_keyboard(self) -> None:
        if QApplication.activeWindow() is not self.window():
            self.window().activateWindow()
        self.boxes.take_keyboard()

    def start_afresh(self) -> None:
        """Empties the dice boxes, and gives them the keyboard."""
        self.boxes.clear()
        self.notice.hide()
        self.take_keyboard()

    def type(self, text: str) -> None:
        """Takes a digit that was typed outside any text field."""
        self.window().activateWindow()
        self.boxes.type(text)

    def _request(self) -> Request:
        if "d" in self.boxes.text.lower():
            return RollDice(self.boxes.text)
        if self.session.roll is None:
            raise Refusal(_EMPTY.impossible)
        return self.boxes.onto(self.session.roll)

    def roll(self) -> None:
        self.target.finish()
        self.attempt(partial(self._play, force=bool(self._overruled)))

    def _play(self, *, force: bool) -> None:
        request = self._request()
        self.session.play(request, force=force)
        self._overruled = ()
        self.boxes.clear()
        self._show_objections()
        self.take_keyboard()
