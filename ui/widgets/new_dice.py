"""A box for each draw of a log entry, in which to type the dice that it should have had."""

from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.engine.loose import expression_of
from gmscreen.features.fight import power_dice
from gmscreen.features.travel.encounters import CHANCE_DIE
from gmscreen.history.new_dice import NewDice, correctable
from gmscreen.model.changes.fight import Struck
from gmscreen.model.changes.tables import EncounterChecked
from gmscreen.model.draws import Draw, Role
from gmscreen.model.log import Entry

from .arranging import row
from .buttons import Act
from .dice import DiceBox, WantedDice
from .text import Text


def _caption(entry: Entry, draw: Draw) -> str:
    if draw.role is Role.FREE:
        return f"{draw.count}d{draw.sides}"
    name = next((roll.who.name for roll in entry.event.rolls if roll.who.id == draw.who), "Opponent")
    if draw.role is Role.EDGE:
        return f"{name}, Edge"
    if draw.role is Role.EXTRA:
        return f"{name}, extra {draw.count}d{draw.sides}"
    if victim := _victim(entry, draw):
        return f"{name}, at {victim}"
    return f"{name}, {draw.what}"


def _victim(entry: Entry, draw: Draw) -> str:
    """Whom a d20 was aimed at, where one attacker rolled several in one step."""
    assert entry.step
    struck = [each for each in entry.event.all_of(Struck) if each.who.id == draw.who]
    attacks = [each for each in correctable(entry.step) if each.role is Role.ROLLER and each.who == draw.who]
    if draw not in attacks or len(attacks) != len(struck) or len({each.whom for each in struck}) < max(2, len(struck)):
        return ""
    victim = struck[attacks.index(draw)].whom
    return victim.name if victim else ""


def _loose_caption(entry: Entry, draw: Draw) -> str:
    if entry.event.first_of(Struck) and (purpose := power_dice.purpose(draw.who)):
        return f"{purpose}, {expression_of(draw)}"
    if entry.event.first_of(EncounterChecked):
        return f"{'Encounter' if draw.who == CHANCE_DIE else 'Row'}, {expression_of(draw)}"
    victim = next((who.name for who in entry.event.who if who.id == draw.who), "")
    return f"At {victim}, {expression_of(draw)}" if victim else expression_of(draw)


class NewDiceBoxes(QWidget):
    def __init__(self, changed: Act) -> None:
        super().__init__()
        self._changed = changed
        self._draws: list[Draw] = []
        self._boxes: dict[Draw, DiceBox] = {}
        self._loose_boxes: dict[int, DiceBox] = {}  # one for a whole expression, by whom it was at
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)

    def ask(self, entry: Entry, hour: int) -> None:
        """Lay out the dice of one hour. What is typed stays for as long as they are the same."""
        assert entry.step
        draws = [draw for draw in correctable(entry.step) if draw.round == hour]
        draws.sort(key=lambda draw: draw.role is not Role.ROLLER)
        if draws == self._draws:
            return
        self._draws = draws
        self._boxes = {}
        self._loose_boxes = {}
        while self._rows.rowCount():
            self._rows.removeRow(0)
        for draw in draws:
            if draw.role is not Role.LOOSE:
                self._boxes[draw] = self._add(_caption(entry, draw), [draw])
            elif draw.who not in self._loose_boxes:
                terms = [each for each in draws if each.role is Role.LOOSE and each.who == draw.who]
                self._loose_boxes[draw.who] = self._add(_loose_caption(entry, draw), terms)

    def _add(self, caption: str, draws: list[Draw]) -> DiceBox:
        box = DiceBox()
        count = sum(draw.count for draw in draws)
        box.ask(WantedDice(caption, count, max(draw.sides for draw in draws), ("as it was",)))
        faces = " ".join(str(face) for draw in draws for face in draw.faces)
        thrown = faces if draws[0].called is None else f"={draws[0].called}"
        box.textChanged.connect(lambda: self._changed())
        label = Text(caption)
        label.setMinimumHeight(box.sizeHint().height())  # so that it is level with what is typed
        self._rows.addRow(label, row(box, Text(f"was {thrown}", "muted"), gap=8))
        return box

    def take_keyboard(self) -> None:
        boxes = [*self._boxes.values(), *self._loose_boxes.values()]
        if boxes:
            boxes[0].setFocus()

    def go_to_check(self, who: int, skill: str) -> None:
        """Give the keyboard to a roller's box for this skill or, if one die served for several, to that die's."""
        own = [draw for draw in self._boxes if draw.role is Role.ROLLER and draw.who == who]
        if own:
            self._boxes[next((draw for draw in own if draw.what == skill), own[0])].setFocus()

    def go_to_loose_dice(self) -> None:
        """Give the keyboard to the first box that is nobody's check, such as an encounter's."""
        if self._loose_boxes:
            next(iter(self._loose_boxes.values())).setFocus()

    def new_dice(self) -> NewDice | None:
        """The dice that were typed, or None if there are none yet."""
        typed = {draw: given for draw, box in self._boxes.items() if (given := box.given())}
        loose = {at: given for at, box in self._loose_boxes.items() if (given := box.given())}
        if not typed and not loose:
            return None
        by_draw = {draw.key: given for draw, given in typed.items()}
        return NewDice(hour=self._draws[0].round, loose=loose, by_draw=by_draw)
