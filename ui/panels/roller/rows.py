"""The roller's three rows, and which of its parts has which.

They are the choosers, the options, and the dice beside Roll. An objection takes the options' row. A crowd's dice boxes
take that row too, and then the choosers' if there is nothing to choose.
"""

from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ... import theme
from .boxes import GAP

_ROW_HEIGHTS = (2.3, 2.15, 2.9)  # in heights of the text
_ROLL_WIDTH = 5.2


class RollerParts(NamedTuple):
    """All that may be in the rows. The `options_button` stands in for the `options` when their row is taken."""

    choosers: QWidget
    banner: QWidget
    objection: QWidget
    options: QWidget
    options_button: QWidget
    boxes: QWidget
    roll_button: QWidget


class Needs(NamedTuple):
    """What the loaded roll wants of the rows."""

    dice_rows: int = 1
    has_banner: bool = False
    has_choice_of_roller: bool = True
    has_objection: bool = False
    has_remedy: bool = False  # The objection is a ban with a way out, which takes two rows.


class _GridPlace(NamedTuple):
    """Where a part is in the grid of three rows, whose second column is that of Roll."""

    row: int
    column: int = 0
    rows: int = 1
    columns: int = 2


class Rows:
    """A grid that is as high whatever it holds."""

    def __init__(self, parts: RollerParts, holder: QWidget | None) -> None:
        self._parts = parts
        self._places: dict[QWidget, _GridPlace] = {}
        self.grid = QGridLayout()
        self.grid.setVerticalSpacing(GAP)
        self.grid.setHorizontalSpacing(6)
        self.grid.setColumnStretch(0, 1)
        self.grid.setRowStretch(0, 1)  # Any slack goes there, so that Roll keeps its size.
        for part in parts:
            part.setParent(holder)
            part.hide()
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def height(self) -> int:
        return sum(map(theme.em, _ROW_HEIGHTS)) + 2 * GAP

    def fit_text_size(self) -> None:
        for place, row_height in enumerate(_ROW_HEIGHTS):
            self.grid.setRowMinimumHeight(place, theme.em(row_height))
        self.grid.setColumnMinimumWidth(1, theme.em(_ROLL_WIDTH))

    def arrange(self, needs: Needs) -> None:
        """Share the rows out. A part with no place is hidden."""
        places = self._places_for(needs)
        for part in self._parts:
            if places.get(part) != self._places.get(part):
                self.grid.removeWidget(part)
                if part in places:
                    self.grid.addWidget(part, *places[part])
                part.setVisible(part in places)
        self._places = places

    def _places_for(self, needs: Needs) -> dict[QWidget, _GridPlace]:
        parts = self._parts
        places = {parts.roll_button: _GridPlace(2, 1, columns=1)}
        if needs.has_remedy:
            return {**places, parts.objection: _GridPlace(0, rows=2), parts.boxes: _GridPlace(2, columns=1)}
        free_rows = 2 if needs.has_choice_of_roller else 3
        dice_rows = min(needs.dice_rows, free_rows - needs.has_objection)
        taken_rows = dice_rows + needs.has_objection
        places[parts.boxes] = _GridPlace(3 - dice_rows, rows=dice_rows, columns=1)
        if needs.has_objection:
            places[parts.objection] = _GridPlace(1, columns=1) if dice_rows == 1 else _GridPlace(0)
        if taken_rows < 3:
            places[parts.banner if needs.has_banner else parts.choosers] = _GridPlace(0)
        if taken_rows == 1:
            places[parts.options] = _GridPlace(1)
        else:
            places[parts.options_button] = _GridPlace(1, 1, columns=1)
        return places
