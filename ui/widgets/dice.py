"""A box for the dice that one character threw, with a pad of faces for the mouse."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout, QToolButton, QWidget

from gmscreen.engine.approach import Given
from gmscreen.errors import Refusal
from gmscreen.names import plain_minus
from gmscreen.rules.check import D20

from .. import icons, theme
from .buttons import Button, place_popup
from .fields import Field
from .text import LEFT, draw_line, short, tip

_NUMBER = re.compile(r"=\s*[+-]?\d{1,9}|\d{1,9}", re.ASCII)
_TOTAL = re.compile(r"(?:=\s*)?[+-]?\d{1,9}", re.ASCII)
_PAD_COLUMNS = 5
_HIGHEST_TOTAL_ON_PAD = 40
_INSET = 6
_FRAME = 22  # the border, the padding and Qt's own margins, with some slack so that Qt never elides a hint


def only_dice(text: str, number: re.Pattern[str] = _NUMBER) -> list[str] | None:
    """Each face or called total in the text, or None if it has anything else."""
    text = plain_minus(text)
    return None if number.sub("", text).strip(" ,;") else number.findall(text)


def face_hints(count: int, sides: int, needs: int = 0) -> tuple[str, ...]:
    """What an empty box says, from the fullest wording to the shortest."""
    dice = f"the d{sides}" if count == 1 else f"{'both' if count == 2 else count} d{sides}s"
    brief = f"d{sides}" if count == 1 else f"{count} dice"
    if needs <= 1:
        return f"Type {dice}, or just Roll", f"Type {dice}", brief, f"{count}d{sides}"
    needed = f"Needs {needs}"
    fuller = (f"Type {dice}, or just Roll. {needed}", f"Type {dice}. {needed}")
    return *fuller, f"{brief}, {needed.lower()}", needed.lower(), brief


class WantedDice(NamedTuple):
    """What a dice box asks for. With no `number` of dice it takes nothing."""

    owner: str = ""
    number: int = 1
    sides: int = D20
    hints: Sequence[str] = ()  # The empty box shows the first that fits.
    label: str = ""  # written above the dice, where the box is one of several
    is_total: bool = False  # A bare number is a called total, and not a face.
    about: str = ""  # the tool tip, if not the usual one
    takes_one: bool = False  # One number fills it, so that a space goes on. Faces then have commas between them.
    least_total: int = 0  # A face below it cannot be that one number, so the other faces are waited for.
    is_urgent: bool = False  # The damage depends on it, so the keyboard comes here first.
    brief_label: str = ""  # for where `label` does not fit


class _PadButton(QToolButton):
    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self.setAccessibleName("Pick a face")
        self.setToolTip(tip("Pick the number from a pad, with the mouse"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(theme.em(1.2), self.width() - 3)
        box = QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)
        with QPainter(self) as painter:
            icons.draw(painter, box, "dice-5", "muted")


class _Pad(QFrame):
    """The popup of a die's faces. It holds the keyboard, so typing closes it and goes on in its box."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        box = self.parentWidget()
        if box is None or not event.text() or not event.text().isprintable():
            super().keyPressEvent(event)
            return
        self.close()
        box.setFocus()
        QApplication.sendEvent(box, event)


class DiceBox(Field):
    """`move_on` is called when the box is done with: with True if the pad gave its last die, and False for a space."""

    def __init__(self, move_on: Callable[["DiceBox", bool], object] = lambda _box, _by_mouse: None) -> None:
        self.wanted = WantedDice()
        super().__init__("Dice")
        self._move_on = move_on
        self._pad_button = _PadButton(self)
        self._pad_button.clicked.connect(self.open_pad)

    def ask(self, wanted: WantedDice) -> None:
        if wanted == self.wanted:
            return
        self.wanted = wanted
        faces = f"{wanted.number} faces" if wanted.number > 1 else "a face"
        what = "the total that was called out" if wanted.is_total else f"{faces}, or a called total such as =19"
        usual = f"{wanted.owner}: {what}. If it is empty, the app rolls." if wanted.number else ""
        self.setAccessibleName(f"Dice of {wanted.owner}" if wanted.number else "Dice")
        self.setToolTip(tip(wanted.about or usual))
        self._arrange()
        self.update()

    def _arrange(self) -> None:
        """Fit the hint and the pad's button to the box."""
        wanted = self.wanted
        side = theme.em(1.3 if wanted.label else 2.2)
        if wanted.label:
            self._pad_button.setGeometry(self.width() - side - 1, self.height() - side - 2, side, side)
            self.setTextMargins(-3, theme.em(1) - 4, -6, -5)
        else:
            self._pad_button.setGeometry(self.width() - side - 2, 0, side, self.height())
            self.setTextMargins(2, 0, side - _INSET if wanted.number else 0, 0)
        margins = self.textMargins()
        room = self.width() - margins.left() - margins.right() - _FRAME
        fitting = (hint for hint in wanted.hints if theme.metrics().horizontalAdvance(hint) <= room)
        self.setPlaceholderText(next(fitting, ""))
        self._show_pad_button()

    def _show_pad_button(self) -> None:
        """Among several boxes, only the one under the mouse shows it."""
        self._pad_button.setVisible(self.wanted.number > 0 and (not self.wanted.label or self.underMouse()))

    def _numbers(self) -> list[str] | None:
        return only_dice(self.text(), _TOTAL if self.wanted.is_total else _NUMBER)

    def given(self) -> tuple[Given, ...]:
        numbers = self._numbers()
        if numbers is None:
            faces = "its face, 14" if self.wanted.number < 2 or self.wanted.is_total else "the faces with commas, 3,4"
            raise Refusal(f"“{short(self.text())}” is not a die. Write {faces}, or a called total, =19.")
        return tuple(Given(int(each.lstrip("= ")), self.wanted.is_total or each.startswith("=")) for each in numbers)

    @property
    def is_faulty(self) -> bool:
        """Whether it holds what cannot be its dice: words, a die too many, or a face that they lack."""
        numbers = self._numbers()
        if not numbers:
            return numbers is None
        wanted = self.wanted
        if len(numbers) > wanted.number:
            return True
        if wanted.is_total or (
            len(numbers) == 1 and wanted.number > 1 and int(numbers[0].lstrip("= ")) >= wanted.least_total > 0
        ):
            return False
        return any(not 1 <= int(each) <= wanted.sides for each in numbers if not each.startswith("="))

    @property
    def is_full(self) -> bool:
        numbers = self._numbers()
        if not numbers:
            return False
        wanted = self.wanted
        if wanted.is_total or len(numbers) >= wanted.number or numbers[-1].startswith("="):
            return True
        first = int(numbers[0].lstrip("= "))
        is_a_face = 1 <= first <= wanted.sides and first < wanted.least_total
        return wanted.takes_one and "," not in self.text() and not is_a_face

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A space goes to the next box. In an empty one it leaves that roller to the app."""
        if event.key() == Qt.Key.Key_Space and self.wanted.label and (self.is_full or not self.text()):
            self.deselect()
            self._move_on(self, False)
        else:
            super().keyPressEvent(event)

    def open_pad(self) -> None:
        pad = _Pad(self, Qt.WindowType.Popup)
        pad.setObjectName("overlay")
        pad.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        faces = QGridLayout(pad)
        faces.setContentsMargins(2, 2, 2, 2)
        faces.setSpacing(3)
        highest = _HIGHEST_TOTAL_ON_PAD if self.wanted.is_total else min(self.wanted.sides, 100)
        columns = _PAD_COLUMNS if highest <= D20 else 2 * _PAD_COLUMNS
        for face in range(1, highest + 1):
            faces.addWidget(Button(str(face), partial(self._take_face, pad, face)), *divmod(face - 1, columns))
        place_popup(pad, self)

    def _take_face(self, pad: QFrame, face: int) -> None:
        earlier = "" if self.is_full else self.text()
        self.setText(f"{earlier} {face}".strip())
        if self.is_full:
            pad.close()
            self._move_on(self, True)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(14), super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if self.wanted.label and event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._pad_button.setVisible(event.type() == QEvent.Type.Enter)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.wanted.label:
            top = max(1, (self.height() - theme.em(2.4)) // 2)
            with QPainter(self) as painter:
                painter.setFont(theme.font(0.85))
                painter.setPen(theme.colour("accent"))  # not a die's colour, or “Guard 1” would look filled in
                line = QRect(_INSET, top, self.width() - _INSET - 2, theme.em(1.1))
                label = self.wanted.label
                fits = painter.fontMetrics().horizontalAdvance(label) <= line.width()
                draw_line(painter, line, label if fits else self.wanted.brief_label or label, LEFT)
