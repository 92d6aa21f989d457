"""Five rows of buttons, each with its consequence and its odds beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ...widgets.arranging import row
from ...widgets.board import INSET
from ...widgets.buttons import Button, Chip
from ...widgets.text import RIGHT, Text

_ROWS = 5


class ActionRow(NamedTuple):
    chip: Chip
    consequence: str = ""
    chance: str = ""
    tone: str = "text"  # of the chance


class ActionRows(QWidget):
    """It is as tall however many rows it shows, so that hiding moves nothing."""

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(INSET, 2, INSET, 0)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        self._rows: list[tuple[Button, Text, Text]] = []
        for place in range(_ROWS):
            button = Button("Hide", icon="eye-off")
            button.setStyleSheet("QPushButton { text-align: left; }")
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
            consequence = Text(tone="muted", scale=0.92)
            consequence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            chance = Text(bold=True, align=RIGHT)
            grid.addWidget(button, place, 0)
            grid.addLayout(row((consequence, 1), chance, gap=0), place, 1)
            self._rows.append((button, consequence, chance))

    def fill(self, actions: Sequence[ActionRow]) -> None:
        for place, (button, consequence, chance) in enumerate(self._rows):
            action = actions[place] if place < len(actions) else None
            button.setVisible(action is not None)
            if action:
                button.fill(action.chip)
            consequence.put(action.consequence if action else "")
            chance.put(action.chance if action else "", action.tone if action else "")
