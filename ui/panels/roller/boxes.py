"""The roller's dice boxes: one for each character who throws, in seating order, and then the other dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy

from gmscreen.engine.approach import Given, Helper, Opponent
from gmscreen.engine.plan import Attempt, Loose, Plan
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.model.draws import Role
from gmscreen.rules.check import add_up
from gmscreen.table.preview import Preview

from ... import theme
from ...widgets.arranging import boxed
from ...widgets.dice import DiceBox, WantedDice, face_hints
from ...widgets.nicknames import nicknames

GAP = 4
_MAX_BOXES = 32  # Past that the app rolls, or a typed line gives the faces.
_FEW_OPPONENTS = 2  # So many get boxes without being asked for.
_EASY_WIDTH = 3.6  # of a box, in heights of the text
_MIN_WIDTH = 2.9  # to which boxes are squeezed before they scroll
_MIN_HEIGHT = 2.3


class BoxOwner(NamedTuple):
    """Whose dice a box holds."""

    role: Role
    who: int = 0
    skill: str = ""
    aim: str = ""  # the target, where the roller has a box for each
    place: int = 0  # of that attack among the plan's rollers


def has_optional_dice(plan: Plan) -> bool:
    """Whether the roll has dice that get boxes only on request: a group's extra dice, or many opponents'."""
    has_group_extras = len(plan.rollers) > 1 and any(attempt.check.extras for attempt in plan.rollers)
    return has_group_extras or len(_throwing_opponents(plan)) > _FEW_OPPONENTS


def wanted_dice(preview: Preview, *, as_totals: bool, with_optional: bool) -> dict[BoxOwner, WantedDice]:
    """The boxes that a roll needs. Where there are several, each is labelled."""
    wanted = dict(list(_all_dice(preview, as_totals, with_optional))[:_MAX_BOXES])
    if len(wanted) == 1:
        return {slot: dice._replace(label="", about=preview.chances or dice.about) for slot, dice in wanted.items()}
    return wanted


def with_damage_totals(wanted: dict[BoxOwner, WantedDice]) -> dict[BoxOwner, WantedDice]:
    """The boxes of a power. Each part of its damage takes a total, so that a line of numbers fills them in turn."""
    last = next(reversed(wanted), None)
    return {
        slot: _taking_one(dice, slot.skill) if slot.role is Role.LOOSE and dice.number > 1 and slot != last else dice
        for slot, dice in wanted.items()
    }


def with_saves_named(wanted: dict[BoxOwner, WantedDice], saves: dict[int, str]) -> dict[BoxOwner, WantedDice]:
    """The boxes of an attack that also calls for saves. `saves` has each victim's, by id."""
    return {
        slot: _as_save(dice, saves[slot.who]) if slot.role is Role.ROLLER and slot.who in saves else dice
        for slot, dice in wanted.items()
    }


def _as_save(dice: WantedDice, save: str) -> WantedDice:
    hints = (f"{save}: type the d20", save, f"{save[:3]} save", save[:3])
    return dice._replace(hints=hints, about=f"{dice.owner}, {save}. If it is empty, the app rolls.")


def _taking_one(dice: WantedDice, text: str) -> WantedDice:
    about = f"{dice.owner}: the total, or the faces with commas between them. If it is empty, the app rolls."
    return dice._replace(
        takes_one=True, hints=(f"{text}: the total", f"{text} total", f"={text}", "total"), about=about
    )


def _throwing_opponents(plan: Plan) -> list[Attempt]:
    return [attempt for attempt in plan.opponents if attempt.check.dice]


def _all_dice(preview: Preview, as_totals: bool, with_optional: bool) -> Iterator[tuple[BoxOwner, WantedDice]]:
    plan = preview.plan
    opponents = _throwing_opponents(plan)
    names = [attempt.who.name for attempt in (*plan.rollers, *plan.helpers, *opponents)]
    labels = nicknames(dict.fromkeys((*names, *(attempt.at for attempt in plan.rollers if attempt.at))))
    if preview.takes_faces:
        yield from _rollers_dice(preview, labels, as_totals).items()
    if len(plan.rollers) == 1 and (edge := plan.rollers[0].check.edge) and not as_totals:
        yield BoxOwner(Role.EDGE), WantedDice("Edge", 1, edge, (f"d{edge}",), "Edge")
    if len(plan.rollers) == 1 or with_optional:
        for attempt in plan.rollers:
            if attempt.check.extras:
                label = labels[attempt.who.name] if len(plan.rollers) > 1 else ""
                yield BoxOwner(Role.EXTRA, attempt.who.id), _extra_dice(attempt, label)
    for helper in plan.helpers:
        yield BoxOwner(Role.HELPER, helper.who.id), _d20s(helper, labels[helper.who.name], as_totals)
    if with_optional or len(opponents) <= _FEW_OPPONENTS:
        has_several_skills = len({each.check.skill for each in opponents}) > 1
        for each in opponents:
            dice = _d20s(each, labels[each.who.name], as_totals=False)
            if has_several_skills:
                dice = dice._replace(owner=f"{dice.owner} {each.check.skill}", hints=(each.check.skill, *dice.hints))
            yield BoxOwner(Role.OPPONENT, each.who.id, each.check.skill), dice
    for loose in plan.loose:
        yield BoxOwner(Role.LOOSE, loose.at, loose.dice.text), _loose_dice(loose, labels)


def _rollers_dice(preview: Preview, labels: dict[str, str], as_totals: bool) -> dict[BoxOwner, WantedDice]:
    """A character who rolls twice, as for Spot and Listen, has one box for both.

    An attack on several targets has a box for each target.
    """
    found: dict[BoxOwner, WantedDice] = {}
    for place, attempt in enumerate(preview.plan.rollers):
        slot = BoxOwner(Role.ROLLER, attempt.who.id)
        needs = min(preview.needs[place].values(), default=0) if preview.needs else 0
        if attempt.at and attempt.check.dice:
            dice = _d20s(attempt, f"vs {labels[attempt.at]}", as_totals, needs)
            found[slot._replace(aim=attempt.at, place=place)] = dice._replace(owner=f"the attack on {attempt.at}")
        elif earlier := found.get(slot):
            count = earlier.number + attempt.check.dice
            found[slot] = earlier._replace(number=count, hints=face_hints(count, earlier.sides), is_total=False)
        elif attempt.check.dice:
            found[slot] = _d20s(attempt, labels[attempt.who.name], as_totals, needs)
    return found


def _d20s(attempt: Attempt, label: str, as_totals: bool, needs: int = 0) -> WantedDice:
    check = attempt.check
    dice = WantedDice(attempt.who.name, check.dice, check.die, face_hints(check.dice, check.die, needs), label)
    return _as_total(dice, add_up(check.situation)) if as_totals else dice


def _as_total(dice: WantedDice, still_added: int) -> WantedDice:
    """A box for a called total. It shows what the app still adds, so that the player does not count it too."""
    dice = dice._replace(is_total=True, hints=("Type the called total, or just Roll", "Type the total", "total"))
    if not still_added:
        return dice
    added = signed(still_added)
    hints = (f"Type the total. The app adds {added}", f"total, then {added}", f"total {added}", f"… {added}")
    about = f"{dice.owner}: the die plus the sheet’s bonus. The app adds {added} for conditions and circumstances."
    return dice._replace(hints=hints, about=about)


def _extra_dice(attempt: Attempt, label: str) -> WantedDice:
    extras = attempt.check.extras
    dice = " ".join(f"{extra.count}d{extra.sides}" for extra in extras)
    names = ", ".join(extra.label for extra in extras if extra.label)
    about = f"{attempt.who.name}: the faces of {dice}. If it is empty, the app rolls."
    count = sum(extra.count for extra in extras)
    sides = max(extra.sides for extra in extras)
    hints = (f"Type the {dice}, or just Roll", dice, "extra")
    return WantedDice(f"{attempt.who.name}, extra", count, sides, hints, label or names or "Extra", about=about)


def _loose_dice(loose: Loose, nickname_of: dict[str, str]) -> WantedDice:
    terms = loose.dice.terms
    count = sum(term.count for term in terms)
    text = loose.dice.text
    what = "total" if count > 1 and not loose.at else "faces" if count > 1 else "face"
    bare = "+".join(f"{term.count}d{term.sides}" for term in terms)  # A face leaves the modifier to the app.
    hints = (
        f"{text}: type the {what}, or just Roll",
        f"{text}: the {what}",
        *((f"{text} total", f"={text}") if what == "total" else (f"{bare} {what}", bare)),
        what,
    )
    about = f"{loose.name}, {text}: each face, or the whole total such as =19. If it is empty, the app rolls."
    sides = max((term.sides for term in terms), default=1)
    label = " ".join(loose.name.replace(text, "").split()) or "Damage"  # The box itself shows the dice.
    owner, colon, rest = label.rpartition(":")
    label = f"{nickname_of.get(owner, owner)}{rest}" if colon else label[:1].upper() + label[1:]
    about = f"{about} {loose.note}".strip()
    return WantedDice(loose.name, count, sides, hints, label, about=about, least_total=loose.dice.totals.start)


class DiceBoxes(QScrollArea):
    """The boxes, in rows of equal length. They share the height that they are given, and scroll if it is too little."""

    entered = Signal()  # Enter was pressed, or the pad gave the last face.
    edited = Signal(str)
    width_changed = Signal()

    def __init__(self, reword: Callable[["DiceBoxes"], dict[BoxOwner, WantedDice]]) -> None:
        """`reword` gives what some boxes ask for instead, because of what is typed in the others."""
        super().__init__()
        self.wanted: dict[BoxOwner, WantedDice] = {}
        self._reword = reword
        self._boxes: list[DiceBox] = []
        self._slots: list[BoxOwner] = []
        self._app_rolls = False
        self._arranged_for: object = None
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self.setWidget(boxed(self._grid, "body"))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._add_box()

    def put(self, wanted: dict[BoxOwner, WantedDice], *, app_rolls: bool, waits_for: str = "") -> None:
        """Show these boxes. What is typed stays with its roller, and a lone die stays when the roller changes."""
        typed = {key: box.text() for key, box in zip(_identities(self._slots), self._boxes, strict=False)}
        lone_die = self._boxes[0].text() if len(self._slots) == len(wanted) == 1 else ""
        self.wanted = {}  # Nothing is reworded while what is typed moves between the boxes.
        while len(self._boxes) < len(wanted):
            self._add_box()
        for box, key in zip(self._boxes, _identities(wanted), strict=False):
            if box.text() != (text := typed.get(key, lone_die)):
                box.setText(text)
        if not wanted:
            hint = "The app rolls these dice" if app_rolls else "No die is needed"
            hints = (f"{waits_for} first, then the dice",) if waits_for else (f"{hint}: just Roll", hint)
            self._boxes[0].ask(WantedDice(number=0, hints=hints))
            if self._slots:
                self._boxes[0].clear()
        self._slots = list(wanted)
        self.wanted = wanted
        self._app_rolls = app_rolls
        self._ask()
        self._arrange()

    def _ask(self) -> None:
        asked = self.wanted | self._reword(self) if self.wanted else {}
        for box, dice in zip(self._boxes, asked.values(), strict=False):
            box.ask(dice)

    def rows_needed(self, boxes: int) -> int:
        return max(1, ceil(boxes / _how_many_fit(self.width(), _EASY_WIDTH)))

    def _add_box(self) -> None:
        box = DiceBox(self._move_on)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        box.returnPressed.connect(self.entered)
        box.textEdited.connect(self.edited)
        box.textChanged.connect(self._ask)
        box.setParent(self.widget())
        self._boxes.append(box)

    def _arrange(self) -> None:
        count = len(self.in_use)
        rows = min(self.rows_needed(count), _how_many_fit(self.height(), _MIN_HEIGHT))
        columns = min(ceil(count / rows), _how_many_fit(self.width(), _MIN_WIDTH))
        if (count, columns, theme.look()) == self._arranged_for:
            return
        self._arranged_for = (count, columns, theme.look())
        for place, box in enumerate(self._boxes):
            self._grid.removeWidget(box)
            if place < count:
                box.setMinimumHeight(theme.em(_MIN_HEIGHT))
                self._grid.addWidget(box, *divmod(place, columns))
            box.setVisible(place < count)
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < columns))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.width_changed.emit()

    # The keyboard

    @property
    def in_use(self) -> list[DiceBox]:
        return self._boxes[: max(1, len(self._slots))]

    def _in_turn(self) -> list[DiceBox]:
        """The boxes in the order in which they are filled: a threat is confirmed before its damage is thrown."""
        loose = [box for box, slot in zip(self._boxes, self._slots, strict=False) if slot.role is Role.LOOSE]
        return sorted(self.in_use, key=lambda box: box in loose and not box.wanted.is_urgent)

    def _go_to(self, box: DiceBox) -> None:
        box.setFocus()
        box.selectAll()
        self.ensureWidgetVisible(box, 0, box.height() // 2)

    def _move_on(self, box: DiceBox, by_mouse: bool) -> None:
        boxes = self._in_turn()
        later = boxes[boxes.index(box) + 1 :]
        own_side = (
            each for each, slot in zip(self._boxes, self._slots, strict=False) if slot.role is not Role.OPPONENT
        )
        if by_mouse and all(each.is_full for each in own_side):
            self.entered.emit()
        elif later:
            self._go_to(later[0])
            if by_mouse and not later[0].is_full:
                later[0].open_pad()
        elif not by_mouse:
            box.insert(" ")  # A die too many must be refused, and not joined to the last.

    def take_keyboard(self) -> None:
        """Go to the first box, where what is typed next replaces what it holds."""
        box = self._boxes[0]
        self._go_to(box)
        if not box.isVisible():  # If the window becomes active before it is shown, Qt gives the keyboard to another.
            QTimer.singleShot(0, box, box.setFocus)

    def go_to_fault(self) -> None:
        """Go to the first box that holds a wrong die, if any does, so that what is typed next mends it."""
        if box := next((box for box in self._in_turn() if box.is_faulty), None):
            self._go_to(box)

    def type(self, text: str) -> None:
        """Take a key that was typed elsewhere, in the first box that still wants a die."""
        boxes = self._in_turn()
        box = next((box for box in boxes if not box.is_full), boxes[0])
        box.setFocus()
        if box.is_full:
            box.selectAll()
        elif box.text().strip() and not box.text().endswith((" ", "=")):
            box.setText(f"{box.text()} ")
        box.insert(text)

    def fill_in(self, numbers: list[str]) -> None:
        """Take a whole line of dice, as if it had been typed here."""
        self.clear()
        for number in numbers:
            boxes = self._in_turn()
            box = next((box for box in boxes if not box.is_full), boxes[-1])
            box.setText(f"{box.text()} {number}".strip())

    def clear(self) -> None:
        for box in self._boxes:
            box.clear()

    # What was typed

    @property
    def text(self) -> str:
        return " ".join(box.text() for box in self.in_use).strip()

    def with_dice(self, roll: Rolling, leave_out: Callable[[BoxOwner], bool] = lambda _: False) -> Rolling:
        """The roll with the dice that are typed."""
        if not self._slots and self.text:
            why = "The app rolls the dice for this" if self._app_rolls else "No die is thrown for this"
            raise Refusal(f"{why}. Empty the box, and press Enter.")
        boxes = zip(self._slots, self._boxes, strict=False)
        given = {slot: own for slot, box in boxes if not leave_out(slot) and (own := box.given())}
        approach = roll.approach
        helpers = (who for helper in approach.helpers for who in helper.who)
        sides = {(who, side.skill): replace(side, who=(who,)) for side in approach.opponents for who in side.who}
        for slot, own in given.items():
            if slot.role is Role.OPPONENT:
                sides[slot.who, slot.skill] = Opponent((slot.who,), slot.skill, own)
        approach = replace(
            approach,
            named={slot.who: own for slot, own in given.items() if slot.role is Role.ROLLER and not slot.aim},
            loose={slot.who: own for slot, own in given.items() if slot.role is Role.LOOSE} | _attack_dice(given),
            extra_faces={slot.who: _extra_faces(own) for slot, own in given.items() if slot.role is Role.EXTRA},
            helpers=tuple(Helper((who,), given.get(BoxOwner(Role.HELPER, who), ())) for who in helpers),
            opponents=tuple(sides.values()),
            edge_face=_edge_face(given.get(BoxOwner(Role.EDGE), ())),
        )
        return replace(roll, approach=approach)


def _attack_dice(given: dict[BoxOwner, tuple[Given, ...]]) -> dict[int, tuple[Given, ...]]:
    """The d20s of a power's attacks on several targets, under their keys in `Approach.loose`."""
    aimed = {slot.place: own for slot, own in given.items() if slot.aim}
    if not aimed:
        return {}
    from gmscreen.features.fight.power_dice import ATTACK, key

    return {key(place, ATTACK): own for place, own in aimed.items()}


def _identities(slots: Iterable[BoxOwner]) -> Iterator[BoxOwner]:
    """The slots with each attack numbered among those on its own target, so that another target moves no die."""
    attacks: Counter[str] = Counter()
    for slot in slots:
        attacks[slot.aim] += 1
        yield slot._replace(place=attacks[slot.aim]) if slot.aim else slot


def _how_many_fit(length: int, each: float) -> int:
    return max(1, (length + GAP) // (theme.em(each) + GAP))


def _extra_faces(given: tuple[Given, ...]) -> tuple[int, ...]:
    if any(number.called for number in given):
        raise Refusal("Write the face of each extra die, and not their total.")
    return tuple(number.value for number in given)


def _edge_face(given: tuple[Given, ...]) -> int | None:
    if len(given) > 1 or any(number.called for number in given):
        raise Refusal("Edge is one die: write its face.")
    return given[0].value if given else None
