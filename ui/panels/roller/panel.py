"""The Skill roller: the one roll that is loaded, with who rolls it, its options, and a box for each real die."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication

from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.initiative import INITIATIVE
from gmscreen.model.actions import Area
from gmscreen.table import plain_checks
from gmscreen.table.preview import Preview, preview

from ... import theme
from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Button, Chip, MenuItem, pop_menu
from ...widgets.page import Panel
from ...widgets.text import RIGHT, Text
from .boxes import GAP, DiceBoxes
from .choosers import Choosers
from .menu import OptionLists, other_rolls
from .options import RollOptions
from .rows import Needs, RollerParts, Rows
from .strips import Banner, ButtonRow, Objection
from .wanted import has_optional_dice, wanted_dice, with_damage_totals, with_saves_named

if TYPE_CHECKING:
    from gmscreen.table.turn_ahead import TurnAhead

    from .powers import PowerOptions

_NOBODY = Preview("", impossible="Add a PC in Cast, to roll for. Free dice, such as 2d6, can be typed here.")
_WANTS_TARGETS = "Click its targets in the Fight tracker."
_MARGIN = 14
_BOTTOM_MARGIN = 11


class RollerPanel(Panel):
    paints_first = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preview = _NOBODY
        self._power: PowerOptions | None = None
        self._previewed: object = None
        self._ahead: tuple[TurnAhead, Preview] | None = None
        self._overruled: tuple[str, ...] = ()  # the objections that the GM has set aside for this roll
        self._dismissed: tuple[str, ...] = ()  # the warnings that the GM has read
        self._totals_for = {INITIATIVE}  # the kinds of roll for which a bare number is a called total
        self._shows_optional_dice = False
        self.title = Text(tone="muted", scale=0.92, align=RIGHT)
        self.likely_skills = ButtonRow(in_heading=True)
        self.choosers = Choosers(self)
        self.banner = Banner(self.lead)
        self.options = ButtonRow()
        self.objection = Objection()
        self.boxes = DiceBoxes(lambda boxes: self._power.critical_boxes(boxes) if self._power else {})
        self.button = Button(
            "Roll", self.roll, "Make the roll (Enter). The app rolls any die that is not typed.", "main"
        )
        self._options_button = Button(look="quiet")
        parts = RollerParts(
            self.choosers,
            self.banner,
            self.objection,
            self.options,
            self._options_button,
            self.boxes,
            self.button,
        )
        self._rows = Rows(parts, self.scroller.widget())
        self._lay_out()
        self._refused: tuple[object, str] = (None, "")
        self.boxes.entered.connect(self.roll)
        self.boxes.width_changed.connect(self._width_changed, Qt.ConnectionType.QueuedConnection)
        self.boxes.edited.connect(self._typed_in_box)
        session.roll_wanted.connect(self.roll)
        session.turn_foreseen.connect(self._preview_ahead)

    # The layout

    def _lay_out(self) -> None:
        add(self.heading, (self.title, 1), (self.likely_skills, 1))
        # The rows never scroll. Inside the scroller, a change to them lays out no other dock.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.frame.removeWidget(self.notice)  # It lies over the rows, so that it moves nothing.
        self.notice.installEventFilter(self)
        self.frame.setContentsMargins(_MARGIN, 0, _MARGIN, _BOTTOM_MARGIN)
        self.frame.setAlignment(self.scroller, Qt.AlignmentFlag.AlignTop)
        self.lay_out(self._rows.grid)
        self._rows.arrange(Needs())
        self._fit_text_size()

    def _fit_text_size(self) -> None:
        height = self._rows.height
        if height == self.scroller.maximumHeight():
            return
        self._rows.fit_text_size()
        self.scroller.setFixedHeight(height)
        self.setMinimumHeight(height + _BOTTOM_MARGIN)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(20), self.minimumHeight())

    def sizeHint(self) -> QSize:
        return QSize(theme.em(28), self.minimumHeight())

    def _needs(self, boxes: int, *, has_objection: bool) -> Needs:
        roll = self.session.roll
        return Needs(
            dice_rows=self.boxes.rows_needed(boxes),
            has_banner=self._has_banner,
            has_choice_of_roller=roll is None or roll.has_choice_of_roller,
            has_objection=has_objection,
            has_remedy=has_objection and self._is_forbidden and self._remedy() is not None,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_notice()

    def _width_changed(self) -> None:
        if self.awake:
            self._show_dice_and_options()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.LayoutRequest):
            self._place_notice()
        return False

    def _place_notice(self) -> None:
        """Lay a refusal over the rows above the dice, so that what was typed stays in sight."""
        width = self.width() - 2 * _MARGIN
        height = max(self.notice.heightForWidth(width), self.boxes.y() - GAP)
        self.notice.setGeometry(_MARGIN, 0, width, min(height, self.height()))
        self.notice.raise_()

    # What it shows

    def watches(self) -> object:
        return self.session.version, self.session.roll, self.session.ids

    def _preview_ahead(self, ahead: "TurnAhead") -> None:
        self._ahead = (ahead, preview(ahead.campaign, ahead.roll))

    def _preview_of(self, roll: Rolling) -> Preview:
        if self._ahead and self._ahead[0] == (self.campaign, roll):
            return self._ahead[1]
        return preview(self.campaign, roll)

    def _without_a_roll(self) -> Preview:
        return Preview("", impossible=self.session.why_idle) if self.session.why_idle else _NOBODY

    def _update_preview(self) -> None:
        roll = self.session.roll
        if roll is None or (self.session.version, roll) != self._previewed:
            self._previewed = (self.session.version, roll)
            self.preview = self._preview_of(roll) if roll else self._without_a_roll()
            self._power = _power_options(self.session)
            if self._power and roll:  # The banner counts the attacks of a multiattack, so the options keep their row.
                told = set(roll.reminders(self.campaign)) if self._power.is_one_of_several else set()
                warnings = tuple(each for each in self.preview.warnings if each not in told)
                self.preview = self.preview._replace(warnings=warnings)
        if self._overruled != self.preview.forbidden:
            self._overruled = ()

    def refresh(self) -> None:
        self._update_preview()
        self._drop_refused_dice()
        self._fit_text_size()
        self._show_heading()
        self.choosers.show_roll(self.session.roll, self.preview.plan)
        self._show_dice_and_options()

    def _show_heading(self) -> None:
        """Name the loaded roll. A plain check needs no name, so the likely skills take its place."""
        roll = self.session.roll
        is_plain = isinstance(roll, RollCheck) and not roll.prepared
        if power := self._power:
            self.title.put(power.figures(self.preview.plan))
            self.banner.put(power.title, "Stop" if power.is_one_of_several else "Cancel")
        else:
            self.title.put("" if self._has_banner else self.preview.title)
            self.banner.put(self.preview.title if self._has_banner else "", "Cancel")
        self.title.setVisible(not is_plain)
        self.likely_skills.setVisible(is_plain)
        if is_plain:
            self.likely_skills.put(
                [
                    Chip(skill, partial(self.choosers.choose_skill, skill), tip=f"Set up a check of {skill}")
                    for skill in plain_checks.likely_skills(self.campaign, self.session.selected)
                ]
            )

    def _show_dice_and_options(self) -> None:
        wanted = wanted_dice(self.preview, as_totals=self._wants_totals, with_optional=self._shows_optional_dice)
        wants_targets = self._power is not None and self._power.wants_targets
        if self._power:
            wanted = {} if wants_targets else with_damage_totals(wanted)
            wanted = with_saves_named(wanted, self._power.saves_after_a_hit(self.preview.plan))
        waits_for = "Targets" if wants_targets else "A roll" if self.session.why_idle else ""
        self.boxes.put(wanted, app_rolls=self.preview.app_rolls, waits_for=waits_for)
        self._rows.arrange(self._needs(len(wanted), has_objection=self._show_objection()))
        lists = self._option_lists()
        chips = lists.for_the_row() if lists else []
        if self.options.isHidden():
            is_any_on = any(chip.on for chip in chips)
            about = "Advantage, bonuses and all the other options of this roll"
            self._options_button.fill(Chip("Options", self._offer_options if chips else None, is_any_on, about))
        else:
            self.options.put(chips)

    def _show_objection(self) -> bool:
        """Fill the objection, and return whether there is one to show."""
        found = self.preview
        wants_targets = self._power is not None and self._power.wants_targets
        if wants_targets and not self._is_forbidden:
            self.objection.put(_WANTS_TARGETS, "accent", None, None)
        elif found.impossible and not wants_targets:
            self.objection.put(found.impossible, "failure" if self.session.roll else "muted", None, None)
        elif self._is_forbidden:
            overrule = Chip("Overrule", self._flip_overruling, tip="Roll it anyway. The log says so.")
            self.objection.put(" ".join(found.forbidden), "failure", self._remedy(), overrule)
        elif found.warnings and found.warnings != self._dismissed:
            dismiss = Chip("OK", self._dismiss_warnings, tip="Put this reminder away")
            self.objection.put(" ".join(map(_as_sentence, found.warnings)), "weak", None, dismiss)
        else:
            return False
        return True

    def _remedy(self) -> Chip | None:
        """A step that would lift the ban on the loaded roll."""
        roll = self.session.roll
        if offer := self.preview.remedy:
            return Chip(offer.text, partial(self.attempt, partial(self.session.take, offer)), tip=offer.tip)
        if roll and roll.approach.take:
            thrown = replace(roll, approach=replace(roll.approach, take=None))
            if not preview(self.campaign, thrown).forbidden:
                return Chip("Throw the die instead", partial(self.session.choose_options, take=None))
        return None

    @property
    def _has_banner(self) -> bool:
        return self._power is not None or (bool(self.preview.plan.loose) and not self.preview.plan.rollers)

    @property
    def _is_forbidden(self) -> bool:
        return bool(self.preview.forbidden) and not self._overruled

    @property
    def _kind_of_roll(self) -> str:
        """Initiative, or an empty string for any other roll. Each remembers whether it takes faces or totals."""
        rollers = self.preview.plan.rollers
        return INITIATIVE if rollers and rollers[0].check.skill == INITIATIVE else ""

    @property
    def _wants_totals(self) -> bool:
        return self._kind_of_roll in self._totals_for

    # The menu

    def menu(self) -> Iterator[MenuItem]:
        self._update_preview()
        if lists := self._option_lists():
            yield from lists.for_the_menu()
        yield None
        yield from other_rolls(self, self.choosers)

    def _option_lists(self) -> OptionLists | None:
        roll = self.session.roll
        if roll is None:
            return None
        overruled = Chip("Overruled", self._flip_overruling, True, " ".join(self._overruled), "x")
        options = RollOptions(self, roll, self.preview.plan)
        return OptionLists(
            self, options, self._power, [overruled] if self._overruled else [], list(self._ways_to_type_dice())
        )

    def _ways_to_type_dice(self) -> Iterator[Chip]:
        about = "A typed number is then the whole total that a player called out, and not the face of the die"
        yield Chip("Type totals, not faces", self._flip_totals, self._wants_totals, about)
        flip = self._flip_optional_dice if has_optional_dice(self.preview.plan) else None
        yield Chip(
            "Boxes for opponents’ and extra dice", flip, self._shows_optional_dice, "Otherwise the app rolls them"
        )

    def _offer_options(self) -> None:
        if lists := self._option_lists():
            pop_menu(self, lists.for_the_button())

    # What the GM does

    def lead(self) -> None:
        self.session.load(self.session.check)

    def _flip_totals(self) -> None:
        self._totals_for ^= {self._kind_of_roll}
        self._show_again()

    def _flip_optional_dice(self) -> None:
        self._shows_optional_dice = not self._shows_optional_dice
        self._show_again()

    def _flip_overruling(self) -> None:
        self._overruled = () if self._overruled else self.preview.forbidden
        self._show_again()

    def _dismiss_warnings(self) -> None:
        self._dismissed = self.preview.warnings
        self._show_again()

    def _show_again(self) -> None:
        self.notice.hide()
        self._show_dice_and_options()
        self.session.loaded.emit()

    def _typed_in_box(self, text: str) -> None:
        """The first letters of a skill open the list of skills at it."""
        self.notice.hide()
        if len(text) == 2 and text.isalpha() and self.choosers.isVisible():
            skills = plain_checks.rollable_skills(self.campaign, self.session.selected)
            if self.session.ids and any(skill.lower().startswith(text.lower()) for skill in skills):
                self.boxes.clear()
                self.choosers.skill.open_at(text)

    def type_die(self, text: str) -> None:
        """Take a digit that was typed outside any text field."""
        self.window().activateWindow()
        self.boxes.type(text)

    def take_keyboard(self, *, afresh: bool = False) -> None:
        """Give the dice boxes the keyboard and, `afresh`, empty them."""
        if afresh:
            self.boxes.clear()
            self.notice.hide()
        if QApplication.activeWindow() is not self.window():
            self.window().activateWindow()
        self.boxes.take_keyboard()

    def roll(self, dice: list[str] | None = None) -> None:
        """Make the loaded roll, with these dice if they were typed elsewhere."""
        self.choosers.target.finish()
        if not self.awake:
            self.refresh()
        if dice:
            self.boxes.fill_in(dice)
        is_overruled = bool(self._overruled)
        self.attempt(partial(self._play, force=is_overruled), partial(self.attempt, partial(self._play, force=True)))
        self._refused = (self._subject(), self.boxes.text)  # Dice that were taken have left the boxes.
        self.boxes.go_to_fault()

    def _subject(self) -> object:
        """What tells one roll from the next, whatever its options."""
        plan = self.preview.plan
        return type(self.session.roll), plan and [(each.who.id, each.check.skill) for each in plan.rollers]

    def _drop_refused_dice(self) -> None:
        """What was refused for one roll waits to be mended there, and is no die for another."""
        subject, text = self._refused
        if text and subject != self._subject():
            self._refused = (None, "")
            if text == self.boxes.text:
                self.boxes.clear()

    def _play(self, *, force: bool) -> None:
        roll = self.session.roll
        if "d" in self.boxes.text.lower():
            self.session.play(RollDice(self.boxes.text))
        elif roll is None:
            raise Refusal(self._without_a_roll().impossible)
        elif self._power and self._power.wants_targets:
            raise Refusal(_WANTS_TARGETS)
        else:
            self.session.play(self.boxes.with_dice(roll), force=force)
        self.boxes.clear()
        if self._overruled:
            self._overruled = ()
            self._show_dice_and_options()
        self.take_keyboard()


def _power_options(session: Session) -> "PowerOptions | None":
    """They are imported on use, to keep the fight out of the window's first paint."""
    if session.roll is None or session.roll.area is not Area.FIGHT:
        return None
    from .powers import PowerOptions

    return PowerOptions.of(session)


def _as_sentence(warning: str) -> str:
    return f"{warning[:1].upper()}{warning[1:].removesuffix('.')}."
