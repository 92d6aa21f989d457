"""The tray's dice boxes: one for each character who throws, in seating order."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal

from gmscreen.engine.approach import Given, Helper, Opponent
from gmscreen.engine.plan import Attempt
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.draws import Role
from gmscreen.rules.check import D20
from gmscreen.table.preview import Preview

from ..widgets.buttons import Button, Chip
from ..widgets.dice import DiceBox
from ..widgets.flow import Flow
from ..widgets.nicknames import nicknames

GAP = 4
_MOST_BOXES = 32  # past that the app rolls, or the command bar takes the faces
_FEW_OPPONENTS = 2  # so many have their boxes shown unasked


class Slot(NamedTuple):
    """Whose dice a box holds."""

    role: Role
    who: int = 0
    skill: str = ""


class _Wanted(NamedTuple):
    slot: Slot
    name: str
    dice: int
    sides: int = D20
    needs: int | None = None


class Boxes(Flow):
    entered = Signal()  # Enter, or the mouse has given the last face.
    rearranged = Signal()
    moved_to = Signal(DiceBox)  # The keyboard has gone to this box.

    def __init__(self) -> None:
        super().__init__(gap=GAP)
        self._boxes: list[DiceBox] = []
        self._slots: list[Slot] = []
        self._preview = Preview("")
        self._shows_theirs = False
        self._theirs = Button()
        self.add(self._theirs)

    def show_for(self, preview: Preview) -> None:
        """What is typed stays with its roller. A lone die that was typed before she was chosen is still that die."""
        self._preview = preview
        typed = {slot: box.text() for slot, box in zip(self._slots, self._boxes, strict=False)}
        wanted = list(self._wanted())[:_MOST_BOXES]
        lone_die = self._boxes[0].text() if len(self._slots) == len(wanted) == 1 else ""
        while len(self._boxes) < max(1, len(wanted)):
            self._add_box()
        short_names = nicknames(each.name for each in wanted if each.slot.role is not Role.LOOSE)
        several_skills = len({each.slot.skill for each in wanted if each.slot.role is Role.OPPONENT}) > 1
        for box, each in zip(self._boxes, wanted, strict=False):
            skill = each.slot.skill if several_skills else ""
            label = f"{short_names.get(each.name, each.name)} {skill}".strip() if len(wanted) > 1 else ""
            is_sum = each.slot.role is Role.LOOSE
            box.ask(f"{each.name} {skill}".strip(), each.dice, each.sides, label=label, needs=each.needs, is_sum=is_sum)
            if box.text() != (text := typed.get(each.slot, lone_die)):
                box.setText(text)
        if not wanted:
            self._boxes[0].ask_for_none(app_rolls=preview.app_rolls)
        if self._slots and not wanted:
            self._boxes[0].clear()
        self._slots = [each.slot for each in wanted]
        for place, box in enumerate(self._boxes):
            box.setVisible(place < max(1, len(wanted)))
        self.flow.let_grow(self._boxes[0] if len(wanted) <= 1 else None)
        self._theirs.setVisible(len(self._opponents()) > _FEW_OPPONENTS)
        about = "Boxes for the other side’s real dice. Without, the app rolls for them."
        self._theirs.fill(Chip("Their dice", self._flip_theirs, self._shows_theirs, about))
        self.rearranged.emit()

    def _add_box(self) -> None:
        box = DiceBox(self._move_on)
        box.returnPressed.connect(self.entered)
        self.add(box, len(self._boxes))
        self._boxes.append(box)

    def _opponents(self) -> list[Attempt]:
        return [attempt for attempt in self._preview.plan.opponents if attempt.check.dice]

    def _wanted(self) -> Iterator[_Wanted]:
        plan = self._preview.plan
        if self._preview.takes_faces:
            yield from self._rollers()
        if len(plan.rollers) == 1 and plan.rollers[0].check.edge:
            yield _Wanted(Slot(Role.EDGE), "Edge", 1, plan.rollers[0].check.edge)
        for helper in plan.helpers:
            yield _Wanted(Slot(Role.HELPER, helper.who.id), helper.who.name, helper.check.dice)
        opponents = self._opponents()
        if self._shows_theirs or len(opponents) <= _FEW_OPPONENTS:
            for each in opponents:
                yield _Wanted(Slot(Role.OPPONENT, each.who.id, each.check.skill), each.who.name, each.check.dice)
        for loose in plan.loose:
            terms = loose.dice.terms
            dice = sum(term.count for term in terms)
            yield _Wanted(
                Slot(Role.LOOSE, loose.at, loose.dice.text), loose.name, dice, max(term.sides for term in terms)
            )

    def _rollers(self) -> Iterator[_Wanted]:
        """One who rolls twice, as for Spot and Listen, has one box for both."""
        by_roller: dict[int, _Wanted] = {}
        for place, attempt in enumerate(self._preview.plan.rollers):
            who = attempt.who
            needs = min(self._preview.needs[place].values(), default=None) if self._preview.needs else None
            if earlier := by_roller.get(who.id):
                by_roller[who.id] = earlier._replace(dice=earlier.dice + attempt.check.dice, needs=None)
            elif attempt.check.dice:
                by_roller[who.id] = _Wanted(
                    Slot(Role.ROLLER, who.id), who.name, attempt.check.dice, attempt.check.die, needs
                )
        yield from by_roller.values()

    def _flip_theirs(self) -> None:
        self._shows_theirs = not self._shows_theirs
        self.show_for(self._preview)
        self.take_keyboard()

    def _in_use(self) -> list[DiceBox]:
        return self._boxes[: max(1, len(self._slots))]

    def _move_on(self, box: DiceBox, by_mouse: bool) -> None:
        boxes = self._in_use()
        later = boxes[boxes.index(box) + 1 :]
        if by_mouse and all(each.is_full for each in boxes[: self._roller_count()]):
            self.entered.emit()
        elif later:
            later[0].setFocus()
            later[0].selectAll()
            self.moved_to.emit(later[0])
            if by_mouse and not later[0].is_full:
                later[0].open_pad()
        elif not by_mouse:
            box.insert(" ")  # A die too many must be refused, and not joined to the last.

    def _roller_count(self) -> int:
        return max((place + 1 for place, slot in enumerate(self._slots) if slot.role is not Role.OPPONENT), default=0)

    def take_keyboard(self) -> None:
        """What is typed next replaces what the first box holds."""
        self._boxes[0].setFocus()
        self._boxes[0].selectAll()
        self.moved_to.emit(self._boxes[0])

    def type(self, text: str) -> None:
        """Takes what was typed elsewhere, in the first box that still wants a die."""
        boxes = self._in_use()
        box = next((box for box in boxes if not box.is_full), boxes[0])
        box.setFocus()
        if box.is_full:
            box.selectAll()
        elif box.text().strip() and not box.text().endswith((" ", "=")):
            box.setText(f"{box.text()} ")
        box.insert(text)

    def fill_in(self, numbers: list[str]) -> None:
        """Takes a whole line of dice, as if it had been typed here."""
        self.clear()
        boxes = self._in_use()
        for number in numbers:
            box = next((box for box in boxes if not box.is_full), boxes[-1])
            box.setText(f"{box.text()} {number}".strip())

    def clear(self) -> None:
        for box in self._boxes:
            box.clear()

    @property
    def text(self) -> str:
        return " ".join(box.text() for box in self._in_use()).strip()

    def onto(self, roll: Rolling) -> Rolling:
        """The roll with the dice that are typed."""
        if not self._slots and self.text:
            why = "The app rolls the dice for this" if self._preview.app_rolls else "No die is thrown for this"
            raise Refusal(f"{why}. Empty the box, and press Enter.")
        given = {slot: own for slot, box in zip(self._slots, self._boxes, strict=False) if (own := box.given())}
        approach = roll.approach
        helpers = (who for helper in approach.helpers for who in helper.who)
        sides = {(who, side.skill): replace(side, who=(who,)) for side in approach.opponents for who in side.who}
        for slot, own in given.items():
            if slot.role is Role.OPPONENT:
                sides[slot.who, slot.skill] = Opponent((slot.who,), slot.skill, own)
        approach = replace(
            approach,
            named={slot.who: own for slot, own in given.items() if slot.role is Role.ROLLER},
            loose={slot.who: own for slot, own in given.items() if slot.role is Role.LOOSE},
            helpers=tuple(Helper((who,), given.get(Slot(Role.HELPER, who), ())) for who in helpers),
            opponents=tuple(sides.values()),
            edge_face=_edge_face(given.get(Slot(Role.EDGE), ())),
        )
        return replace(roll, approach=approach)


def _edge_face(given: tuple[Given, ...]) -> int | None:
    if len(given) > 1 or any(number.called for number in given):
        raise Refusal("Edge is one die: write its face.")
    return given[0].value if given else None
