"""A box for the dice that one character threw, with a pad of faces for the mouse."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from gmscreen.engine.approach import Given
from gmscreen.errors import Refusal
from gmscreen.names import plain_minus
from gmscreen.rules.check import D20

from .. import theme
from .buttons import Button, place_popup
from .fields import Field
from .text import LEFT, short, tip

_NUMBER = re.compile(r"=\s*[+-]?\d{1,9}|\d{1,9}", re.ASCII)
_PAD_COLUMNS = 5


def only_dice(text: str) -> list[str] | None:
    """Each face or called total in the text, or None if it has anything else."""
    text = plain_minus(text)
    return None if _NUMBER.sub("", text).strip(" ,;") else _NUMBER.findall(text)


class DiceBox(Field):
    """`move_on` hears when it is done with: True if the pad gave its last die, and False for a space."""

    def __init__(self, move_on: Callable[["DiceBox", bool], object]) -> None:
        super().__init__("Dice")
        self._move_on = move_on
        self._label = ""
        self._dice = 1
        self._sides = D20
        self._pad = self.addAction(theme.icon("die"), QLineEdit.ActionPosition.TrailingPosition)
        self._pad.setText("Pick a face")
        self._pad.triggered.connect(self.open_pad)

    def ask(
        self, who: str, dice: int, sides: int, *, label: str = "", needs: int | None = None, is_sum: bool = False
    ) -> None:
        """The `label` is written in the box, where it is one of several. The total of a sum needs no “=”."""
        self._dice = dice
        self._sides = sides
        faces = f"{dice} faces" if dice > 1 else "a face"
        if is_sum and dice > 1:
            hint = "total" if label else f"the total, {faces}, or nothing for the app’s dice"
        elif label:
            hint = f"×{dice}" if dice > 1 else f"{needs}+" if needs else ""
        else:
            hint = f"{faces}, =total, or nothing for the app’s dice"
            if needs and needs > 1:
                hint = f"needs {needs} · {hint}"
        self._dress(f"Dice of {who}", label, hint)
        self.setToolTip(tip(f"{who}: {faces}, or a called total such as =19. If it is empty, the app rolls."))

    def ask_for_none(self, *, app_rolls: bool) -> None:
        self._dice = 0
        self._dress("Dice", "", "the app rolls: press Enter" if app_rolls else "no die is needed: press Enter")
        self.setToolTip("")

    def _dress(self, name: str, label: str, hint: str) -> None:
        self._label = label
        self._pad.setVisible(self._dice > 0)
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTextMargins(self.fontMetrics().horizontalAdvance(f"{label} ") if label else 0, 0, 0, 0)
        self.updateGeometry()
        self.update()

    def given(self) -> tuple[Given, ...]:
        numbers = only_dice(self.text())
        if numbers is None:
            raise Refusal(f"“{short(self.text())}” is not a die. Write its face, 14, or a called total, =19.")
        return tuple(Given(int(number.lstrip("= ")), called=number.startswith("=")) for number in numbers)

    @property
    def is_full(self) -> bool:
        numbers = only_dice(self.text()) or []
        return bool(numbers) and (len(numbers) >= self._dice or numbers[-1].startswith("="))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A space goes to the next box. In an empty one it leaves that roller to the app."""
        if event.key() == Qt.Key.Key_Space and self._label and (self.is_full or not self.text()):
            self.deselect()
            self._move_on(self, False)
        else:
            super().keyPressEvent(event)

    def open_pad(self) -> None:
        pad = QFrame(self, Qt.WindowType.Popup)
        pad.setObjectName("overlay")
        pad.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        faces = QGridLayout(pad)
        faces.setContentsMargins(2, 2, 2, 2)
        faces.setSpacing(3)
        columns = _PAD_COLUMNS if self._sides <= D20 else 2 * _PAD_COLUMNS
        for face in range(1, self._sides + 1):
            faces.addWidget(Button(str(face), partial(self._take, pad, face)), *divmod(face - 1, columns))
        place_popup(pad, self)

    def _take(self, pad: QFrame, face: int) -> None:
        earlier = "" if self.is_full else self.text()
        self.setText(f"{earlier} {face}".strip())
        if self.is_full:
            pad.close()
            self._move_on(self, True)

    def sizeHint(self) -> QSize:
        if self._label:
            width = self.textMargins().left() + theme.em(1.8 * self._dice + 1.2) + 38
        else:
            width = self.fontMetrics().horizontalAdvance(self.placeholderText()) + 48
        return QSize(width, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("accent"))  # Not the colour of a die, or “Guard 1” would look filled in.
            painter.drawText(self.rect().adjusted(7, 0, 0, 0), LEFT, self._label)
