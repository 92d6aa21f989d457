"""Buttons, rows of them that follow the campaign, and menus."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from ..screens import screen_of
from .arranging import GAP
from .flow import Flow
from .text import literal, tip

Act = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


@runtime_checkable
class TypedIn(Protocol):
    """A box that holds what is typed until it is told to hand it in."""

    def finish(self) -> None: ...


def finish_current() -> None:
    """Hands in what is half typed. A click takes no focus, so the box would not know that it was left."""
    widget = QApplication.focusWidget()
    while widget:  # A cell's editor is handed in by its grid.
        parent = widget.parentWidget()
        if isinstance(widget, TypedIn):
            widget.finish()
        widget = parent


class Chip(NamedTuple):
    """A button or a menu item. With `on` it shows a state; with no `act` it is greyed."""

    text: str
    act: Act | None
    on: bool | None = None
    tip: str = ""


class Button(QPushButton):
    """A button that shows a `Chip`. A click only acts: whether it looks pressed is up to whoever fills it."""

    def __init__(self, text: str = "", act: Act | None = None, tip: str = "", look: str = "") -> None:
        super().__init__()
        self._chip = Chip("", None)
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.fill(Chip(text, act, None, tip))
        self.clicked.connect(self._act)

    def fill(self, chip: Chip) -> None:
        if chip.text != self._chip.text or chip.tip != self._chip.tip:
            has_words = any(letter.isalnum() for letter in chip.text)
            self.setText(literal(chip.text))
            self.setToolTip(tip(chip.tip))
            self.setAccessibleName(chip.text if has_words else chip.tip)
        self._chip = chip
        self.setEnabled(chip.act is not None)
        self.setCheckable(chip.on is not None)
        self.setChecked(bool(chip.on))

    def nextCheckState(self) -> None:
        """Keeps a click from toggling it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def _act(self) -> None:
        finish_current()
        if not self._chip.act:
            return
        _acting.append(self)
        try:
            self._chip.act()
        finally:
            _acting.pop()


_acting: list[Button] = []  # the button whose act is running, for a menu to drop from


class Chips(Flow):
    """A wrapping row of buttons. They are reused, so a refresh is quick and the keyboard keeps its place."""

    def __init__(self, *chips: Chip, look: str = "", gap: int = GAP, one_line: bool = False) -> None:
        super().__init__(gap=gap, one_line=one_line)
        self._look = look
        self._buttons: list[Button] = []
        self.fill(chips)

    def fill(self, chips: Iterable[Chip | None]) -> None:
        wanted = [chip for chip in chips if chip]
        while len(self._buttons) < len(wanted):
            button = Button(look=self._look)
            self._buttons.append(button)
            self.add(button)
        for button, chip in zip(self._buttons, wanted, strict=False):
            button.fill(chip)
            button.show()
        for spare in self._buttons[len(wanted) :]:
            spare.hide()


def pop_menu(parent: QWidget, chips: Iterable[Chip | None], at: QPoint | None = None) -> None:
    """Opens a menu, in which None is a separator.

    Without a place it drops from the button that was used, or else from the mouse or `parent`.
    """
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
    anchor = _acting[-1] if _acting else parent
    if at is None and anchor is parent and parent.underMouse():
        at = QCursor.pos()
    menu.popup(at or anchor.mapToGlobal(anchor.rect().bottomLeft()))


def _run(act: Act, _checked: bool = False) -> None:
    act()


def adding() -> bool:
    """Whether a click is meant to add to the selection."""
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    return bool(QApplication.keyboardModifiers() & held)


def place_popup(popup: QWidget, under: QWidget) -> None:
    """Shows a popup under a widget, or over it if the screen ends there."""
    popup.adjustSize()
    screen = screen_of(under).availableGeometry()
    corner = under.mapToGlobal(under.rect().bottomLeft())
    if corner.y() + popup.height() > screen.bottom():
        corner.setY(corner.y() - under.height() - popup.height())
    popup.move(min(corner.x(), screen.right() - popup.width()), corner.y())
    popup.show()
