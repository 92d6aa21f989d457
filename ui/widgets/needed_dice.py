"""A box for each PC's die that a correction newly needs. An empty one keeps the die that the app rolled."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.history.new_dice import dealt
from gmscreen.history.replay import Needed
from gmscreen.model.draws import DrawKey

from .buttons import Act
from .dice import DiceBox, WantedDice
from .text import Text

_MOST_BOXES = 12  # the others can be corrected afterwards


class NeededDice(QWidget):
    def __init__(self, changed: Act) -> None:
        super().__init__()
        self._changed = changed
        # Rows are hidden and never removed, since typing in one changes which others are needed.
        self._asked: dict[tuple[int, DrawKey], tuple[Needed, DiceBox]] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)

    def ask(self, needed: Sequence[Needed]) -> None:
        wanted = {(each.entry, each.draw.key): each for each in needed[:_MOST_BOXES]}
        for key, each in wanted.items():
            box = self._asked[key][1] if key in self._asked else self._add(each)
            if not each.draw.real:
                box.ask(box.wanted._replace(hints=(f"the app’s {' '.join(map(str, each.draw.faces))}",)))
                self._asked[key] = (each, box)
        for key, (_, box) in self._asked.items():
            self._rows.setRowVisible(box, key in wanted)
            if key not in wanted:
                with QSignalBlocker(box):
                    box.clear()
        self.setVisible(bool(wanted))

    def _add(self, needed: Needed) -> DiceBox:
        draw = needed.draw
        hour = f", its hour {draw.round}" if draw.round > 1 else ""
        caption = f"Entry {needed.entry}{hour} now needs {needed.whose}"
        box = DiceBox()
        box.ask(WantedDice(caption, draw.count, draw.sides))
        box.textChanged.connect(lambda: self._changed())
        self._rows.addRow(Text(caption), box)
        return box

    def offered(self) -> list[Needed]:
        """The app's dice are offered too, so that they hold still from one preview to the next."""
        found = []
        for needed, box in self._asked.values():
            given = box.given()
            found.append(needed._replace(draw=dealt([needed.draw], given)[0]) if given else needed)
        return found
