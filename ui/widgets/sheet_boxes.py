"""The boxes that the sheet and the forms for new characters are made of."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QWidget

from gmscreen.formatting import signed
from gmscreen.rules.ruleset import RuleSet

from .. import icons
from .arranging import column
from .buttons import Chip, pop_menu
from .fields import Field
from .text import Text, tip

SCORES = tuple(str(score) for score in range(3, 23))
TOTALS = tuple(signed(total) for total in range(-3, 16))
_USUAL_NUMBERS = {
    "speed": range(10, 65, 5),
    "acp": range(11),
    "quest": range(16),
    "level": range(1, 21),
    "armor": range(8, 29),
    "surges": range(16),
    "fortitude": range(25),
    "reflex": range(25),
    "will": range(25),
    "initiative": range(-3, 13),
}
_MOST_LISTED = 25
_TIPS = {
    "speed": "In feet",
    "race": "It sets the size and the speed, and adds its bonuses to skills",
    "size": "It counts when hiding from sight",
    "acp": "The armor check penalty. It is taken off the skills that armor hampers.",
    "quest": "It is added to every skill",
    "hp": "The maximum. Wounds are kept when it changes.",
    "initiative": "Leave it empty to have it worked out",
    "reliable": "A low d20 counts as 10 on a proficient skill",
    "fatigue": "1 is fatigued, and 2 is exhausted",
    "next-endurance": "Advantage that waits for the next check. Below 0 is disadvantage.",
}


class ListedField(Field):
    """A box that takes any text, and lists the usual values for the mouse."""

    def __init__(self, name: str, hint: str = "", usual: Sequence[str] = (), width: float = 4) -> None:
        super().__init__(name, hint, width=width)
        self._usual = usual
        if usual:
            listing = self.addAction(icons.icon("chevron-down", "muted"), QLineEdit.ActionPosition.TrailingPosition)
            listing.setText(f"Choose {name} from a list")
            listing.triggered.connect(self._offer)

    def _offer(self) -> None:
        chips = (Chip(value, partial(self._choose, value), value == self.text()) for value in self._usual)
        pop_menu(self, chips, self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self, value: str) -> None:
        self.setText(value)
        self.setModified(True)
        self.textEdited.emit(value)
        self.finish()


def number_box(rules: RuleSet, key: str, hint: str = "") -> ListedField:
    """The box for the speed, or for one of the rule set's numbers."""
    field = rules.fields.get(key)
    usual = _USUAL_NUMBERS.get(key, range(0))
    if field and field.high - field.low < _MOST_LISTED:
        usual = range(field.low, field.high + 1)
    box = ListedField(field.label if field else key.capitalize(), hint, [str(number) for number in usual])
    explain(box, key)
    return box


def explain(box: QWidget, key: str) -> None:
    """Gives a field's box a tool tip, if its name does not say enough."""
    if key in _TIPS:
        box.setToolTip(tip(_TIPS[key]))


def captioned(box: QWidget, caption: Text | None = None) -> QLayout:
    """A box under a caption, which is its accessible name unless another is given."""
    return column(caption or Text(box.accessibleName(), "muted", scale=0.92), box, gap=2)


def in_columns(parts: Iterable[QLayout], columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(6)
    for place, part in enumerate(parts):
        grid.addLayout(part, place // columns, place % columns)
    for each in range(columns):
        grid.setColumnStretch(each, 1)
    return grid
