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
from .text import LEFT, nickname, short, tip

_NUMBER = r"=\s*[+-]?\d{1,9}|\d{1,9}"


class DiceBox(Field):
    """`full` hears when it has all its dice: True if the pad gave the last, False if a space followed it."""

    def __init__(self, full: Callable[["DiceBox", bool], object]) -> None:
        super().__init__("Dice")
        self._full, self._label, self._dice, self._sides = full, "", 1, D20
        pad = self.addAction(theme.icon("die"), QLineEdit.ActionPosition.TrailingPosition)
        pad.setText("Pick a face")
        pad.triggered.connect(self.open_pad)

    def ask(self, who: str, skill: str, dice: int, sides: int, *, named: bool) -> None:
        label, who = f"{nickname(who)} {skill}".strip() * named, f"{who} {skill}".strip()
        self._label, self._dice, self._sides = label, dice, sides
        self.setAccessibleName(f"Dice of {who}")
        self.setTextMargins(self.fontMetrics().horizontalAdvance(label + " ") if label else 0, 0, 0, 0)
        many = f"{dice} faces" if dice > 1 else "face"
        self.setPlaceholderText(f"×{dice}" * (dice > 1) if named else f"{many}, or =total")
        self.setToolTip(tip(f"{who}: the {many} thrown, or a called total such as =19. Empty, the app rolls."))
        self.updateGeometry()

    def given(self) -> tuple[Given, ...]:
        text = plain_minus(self.text())
        if re.sub(_NUMBER, "", text, flags=re.ASCII).strip(" ,;"):
            raise Refusal(f"“{short(self.text())}” is not a die. Write its face, 14, or a called total, =19.")
        return tuple(Given(int(each.lstrip("= ")), each[0] == "=") for each in re.findall(_NUMBER, text, re.ASCII))

    @property
    def is_full(self) -> bool:
        return "=" in self.text().rstrip("= ") or len(re.findall(_NUMBER, self.text())) >= self._dice

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.is_full and self._label:
            self._full(self, False)
        else:
            super().keyPressEvent(event)

    def open_pad(self) -> None:
        pad = QFrame(self, Qt.WindowType.Popup)
        pad.setObjectName("overlay")
        pad.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        faces = QGridLayout(pad)
        faces.setContentsMargins(2, 2, 2, 2)
        faces.setSpacing(3)
        for face in range(1, self._sides + 1):
            faces.addWidget(Button(str(face), partial(self._take, pad, face)), (face - 1) // 5, (face - 1) % 5)
        place_popup(pad, self)

    def _take(self, pad: QFrame, face: int) -> None:
        self.setText(f"{'' if self.is_full else self.text()} {face}".strip())
        if self.is_full:
            pad.close()
            self._full(self, True)

    def sizeHint(self) -> QSize:
        own = (
            theme.em(3.5 + 1.6 * self._dice) + self.textMargins().left()
            if self._label
            else self.fontMetrics().horizontalAdvance(self.placeholderText()) + 48
        )
        return QSize(own, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            painter.drawText(self.rect().adjusted(7, 0, 0, 0), LEFT, self._label)
