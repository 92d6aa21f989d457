"""The roller's dice boxes: one for each character who throws, in seating order, and then the other dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSizePolicy

from gmscreen.engine.approach import Given, Helper, Opponent
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.draws import Role

from ... import theme
from ...widgets.arranging import boxed
from ...widgets.dice import DiceBox, WantedDice
from .wanted import BoxOwner

GAP = 4
_EASY_WIDTH = 3.6  # of a box, in heights of the text
_MIN_WIDTH = 2.9  # to which boxes are squeezed before they scroll
_MIN_HEIGHT = 2.3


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

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab takes the boxes in the same order as a space."""
        boxes = self._in_turn()
        box = self.focusWidget()
        if isinstance(box, DiceBox) and box in boxes and boxes != self.in_use:
            place = boxes.index(box) + (1 if forward else -1)
            if 0 <= place < len(boxes):
                self._go_to(boxes[place])
                return True
            self.in_use[-1 if forward else 0].setFocus()  # Qt then leaves the boxes from that end.
        return super().focusNextPrevChild(forward)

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
