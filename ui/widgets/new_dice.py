"""A box for each draw of a log entry, in which to type the dice that it should have had."""

from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.engine.approach import Given
from gmscreen.engine.plan import share_out
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.history.new_dice import NewDice, correctable
from gmscreen.model.draws import Draw, Role
from gmscreen.model.log import Entry

from .arranging import row
from .buttons import Act
from .dice import DiceBox
from .text import Text


def _as_thrown(draw: Draw) -> tuple[Given, ...]:
    if draw.called is not None:
        return (Given(draw.called, called=True),)
    return tuple(Given(face) for face in draw.faces)


def _caption(entry: Entry, draw: Draw) -> str:
    if draw.role is Role.FREE:
        return f"{draw.count}d{draw.sides}"
    if draw.role is Role.EDGE:
        return "Edge"
    name = next((roll.who.name for roll in entry.event.rolls if roll.who.id == draw.who), "Opponent")
    return f"{name}, {draw.what}"


class NewDiceBoxes(QWidget):
    def __init__(self, changed: Act) -> None:
        super().__init__()
        self._changed = changed
        self._draws: list[Draw] = []
        self._boxes: list[DiceBox] = []
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)

    def ask(self, entry: Entry, hour: int) -> None:
        """Lays out the dice of one hour. What is typed stays for as long as they are the same."""
        assert entry.step
        draws = [draw for draw in correctable(entry.step) if draw.round == hour]
        draws.sort(key=lambda draw: draw.role is not Role.ROLLER)
        edges = [draw for draw in entry.step.draws if draw.role is Role.EDGE and draw.round == hour]
        if len(edges) == 1:  # A correction cannot say whose Edge it means.
            draws += edges
        if draws == self._draws:
            return
        self._draws = draws
        self._boxes = []
        while self._rows.rowCount():
            self._rows.removeRow(0)
        for draw in draws:
            self._add(_caption(entry, draw), draw)

    def _add(self, caption: str, draw: Draw) -> None:
        box = DiceBox(lambda _box, _by_mouse: None)
        box.ask(caption, draw.count, draw.sides)
        box.setPlaceholderText("as it was")
        thrown = " ".join(map(str, draw.faces)) if draw.called is None else f"={draw.called}"
        box.textChanged.connect(lambda: self._changed())
        self._boxes.append(box)
        self._rows.addRow(Text(caption), row(box, Text(f"was {thrown}", "muted"), gap=8))

    def take_keyboard(self) -> None:
        if self._boxes:
            self._boxes[0].setFocus()

    def new_dice(self) -> NewDice | None:
        """None until something is typed."""
        typed = {draw: given for draw, box in zip(self._draws, self._boxes, strict=True) if (given := box.given())}
        if not typed:
            return None
        edge_face = None
        for draw, given in typed.items():
            if share_out(given, [draw.count]) is None:
                raise Refusal(f"That roll had {count(draw.count, 'die', 'dice')}; {len(given)} given.")
            if draw.role is Role.EDGE:
                if given[0].called:
                    raise Refusal("Edge is one die: write its face.")
                edge_face = given[0].value
        # One character's dice are given all together, so those that were left alone are given as they were.
        retyped = {draw.who for draw in typed if draw.role is not Role.EDGE}
        named: dict[int, tuple[Given, ...]] = {}
        for draw in self._draws:
            if draw.who in retyped and draw.role is not Role.EDGE:
                named[draw.who] = named.get(draw.who, ()) + typed.get(draw, _as_thrown(draw))
        return NewDice(named=named, edge_face=edge_face, hour=self._draws[0].round)
