"""Buttons, rows of them that follow the campaign, and menus."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from ..screens import screen_of
from .arranging import GAP, Flow
from .text import literal, tip

Act = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def finish_current() -> None:
    """A click takes no focus, so what is half typed is handed in before the click acts on it."""
    if finish := getattr(QApplication.focusWidget(), "finish", None):
        finish()


class Chip(NamedTuple):
    """A button or a menu item. With `on` it shows a state; with no `act` it is greyed."""

    text: str
    act: Act | None
    on: bool | None = None
    tip: str = ""


class Button(QPushButton):
    """A click only acts. Whether it looks pressed is up to whoever fills it, from the state of things."""

    def __init__(self, text: str = "", act: Act | None = None, tip: str = "", look: str = "") -> None:
        super().__init__()
        self._chip = Chip("", None)
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.fill(Chip(text, act, None, tip))
        self.clicked.connect(self._act)

    def fill(self, chip: Chip) -> None:
        old, self._chip = self._chip, chip
        if (old.text, old.tip) != (chip.text, chip.tip):
            self.setText(literal(chip.text))
            self.setToolTip(tip(chip.tip))
            self.setAccessibleName(chip.text if any(map(str.isalnum, chip.text)) else chip.tip)
        self.setEnabled(chip.act is not None)
        self.setCheckable(chip.on is not None)
        self.setChecked(bool(chip.on))

    def nextCheckState(self) -> None:
        pass

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def _act(self) -> None:
        finish_current()
        if self._chip.act:
            self._chip.act()


class Chips(Flow):
    """Its buttons are reused, so a refresh is quick and the keyboard keeps its place."""

    def __init__(self, *chips: Chip, look: str = "", gap: int = GAP, one_line: bool = False) -> None:
        super().__init__(gap=gap, one_line=one_line)
        self._look = look
        self._buttons: list[Button] = []
        self.fill(chips)

    def fill(self, chips: Iterable[Chip | None]) -> None:
        wanted = [chip for chip in chips if chip]
        while len(self._buttons) < len(wanted):
            self._buttons.append(Button(look=self._look))
            self.add(self._buttons[-1])
        for place, button in enumerate(self._buttons):
            if place < len(wanted):
                button.fill(wanted[place])
            button.setVisible(place < len(wanted))
        if self.isVisible():
            self.arrange()


def pop_menu(parent: QWidget, chips: Iterable[Chip | None], at: QPoint | None = None) -> None:
    """None is a separator. Without a place it drops from `parent`, or from the button in it that was used."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for chip in chips:
        if chip is None:
            menu.addSeparator()
            continue
        action = menu.addAction(literal(chip.text))
        action.setEnabled(chip.act is not None)
        action.setCheckable(chip.on is not None)
        action.setChecked(bool(chip.on))
        if chip.act:
            action.triggered.connect(partial(_run, chip.act))
    used = [b for b in parent.findChildren(Button) if b.isVisible() and (b.underMouse() or b.hasFocus())]
    anchor = max(used, key=Button.underMouse, default=parent)
    menu.popup(at or anchor.mapToGlobal(anchor.rect().bottomLeft()))


def _run(act: Act, _checked: bool = False) -> None:
    act()


def adding() -> bool:
    """Whether a click is meant to add to the selection."""
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    return bool(QApplication.keyboardModifiers() & held)


def place_popup(popup: QWidget, under: QWidget) -> None:
    popup.adjustSize()
    room, corner = screen_of(under).availableGeometry(), under.mapToGlobal(under.rect().bottomLeft())
    if corner.y() + popup.height() > room.bottom():
        corner.setY(corner.y() - under.height() - popup.height())
    popup.move(min(corner.x(), room.right() - popup.width()), corner.y())
    popup.show()
