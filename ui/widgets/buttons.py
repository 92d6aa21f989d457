"""Buttons, rows of them that follow the campaign, and menus."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple, Self

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QHoverEvent, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QWidget,
    QWidgetAction,
)

from .. import icons, theme
from ..screens import screen_of
from .arranging import GAP
from .flow import Flow
from .text import fitted, literal, section, tip

Act = Callable[[], object]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def finish_current() -> None:
    """Hands in what is half typed. A click takes no focus, so the box would not know that it was left."""
    widget = QApplication.focusWidget()
    while widget:  # A cell's editor is handed in by its grid.
        parent = widget.parentWidget()
        if finish := getattr(widget, "finish", None):
            finish()
        widget = parent


class Chip(NamedTuple):
    """What a button or a menu item says and does. With `on` it shows a state; with no `act` it is greyed."""

    text: str
    act: Act | None
    on: bool | None = None
    tip: str = ""
    icon: str = ""
    tone: str = ""  # of its icon, if not the usual


class Submenu(NamedTuple):
    """A menu item that opens more items."""

    text: str
    items: "Sequence[MenuItem]"
    icon: str = ""


class Caption(NamedTuple):
    """A heading among a menu's items."""

    text: str


MenuItem = Chip | Submenu | Caption | None  # None is a separator

# An action has a fill, and `main` is a panel's one filled button. A `quiet` one is a lesser action or a switch,
# which is lit when on. An `icon` shows no text. A `name` is a heading that opens a list.
# `segment` and `tab` choose a view.
Look = Literal["", "small", "main", "quiet", "icon", "name", "segment", "tab"]


class Button(QPushButton):
    """A button that shows a `Chip`. A click only acts: whether it looks pressed is up to whoever fills it.

    An icon button's text is its accessible name. A text that does not fit is elided.
    """

    saves_typing = True  # False for one that formats the text that is being typed

    def __init__(self, text: str = "", act: Act | None = None, tip: str = "", look: Look = "", icon: str = "") -> None:
        super().__init__()
        self._chip = Chip("", None)
        self._look = look
        self._icon_theme = theme.look()
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        if look == "name":
            self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Its chevron follows the text.
        self.fill(Chip(text, act, None, tip, icon))
        self.clicked.connect(self._act)

    def fill(self, chip: Chip) -> None:
        old = self._chip
        self._chip = chip
        if chip.text != old.text or chip.tip != old.tip:
            has_words = any(letter.isalnum() for letter in chip.text)
            self.setText("" if self._look == "icon" else literal(chip.text))
            self.setToolTip(tip(chip.tip))
            self.setAccessibleName(chip.text if has_words else chip.tip)
        if (chip.icon, chip.tone, not chip.text) != (old.icon, old.tone, not old.text):
            self._show_icon()
        self.setEnabled(chip.act is not None)
        if chip.on != old.on:
            self.setCheckable(chip.on is not None)
            self.setChecked(bool(chip.on))

    def _show_icon(self) -> None:
        self._icon_theme = theme.look()
        tone = self._chip.tone or ("on_accent" if self._look == "main" else "text")
        before_text = bool(self._chip.text) and self._look not in ("icon", "name")
        self.setIcon(icons.icon(self._chip.icon, tone, before_text=before_text) if self._chip.icon else QIcon())
        self.setIconSize(icons.size(before_text=before_text))

    def changeEvent(self, event: QEvent) -> None:
        # The style also changes with each new parent, which needs no new icon.
        if self._chip.icon and self._icon_theme != theme.look() and event.type() == QEvent.Type.StyleChange:
            self._show_icon()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lacking = self.sizeHint().width() - self.width()
        if lacking <= 0 or not self.text():
            super().paintEvent(event)
            return
        option = QStyleOptionButton()
        self.initStyleOption(option)
        metrics = self.fontMetrics()
        option.text = literal(fitted(self._chip.text, metrics, metrics.horizontalAdvance(self._chip.text) - lacking))
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def may_shrink(self, least: float = 4) -> Self:
        """Let a layout make it as narrow as `least` heights of the text, for a name of any length."""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(theme.em(least))
        return self

    def nextCheckState(self) -> None:
        """Keeps a click from toggling it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def _act(self) -> None:
        if self.saves_typing:
            finish_current()
        if not self._chip.act:
            return
        _acting.append(self)
        try:
            self._chip.act()
        finally:
            _acting.pop()


_acting: list[Button] = []  # the button whose act is running, for a menu to drop from


class PaintedButton(QAbstractButton):
    """The base of a button that paints itself. Enter presses it, as it does a `Button`."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


class Chips(Flow):
    """A wrapping row of buttons. They are reused, so a refresh is quick and the keyboard keeps its place."""

    def __init__(self, *chips: Chip, look: Look = "", gap: int = GAP, one_line: bool = False) -> None:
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


def pop_menu(parent: QWidget, items: Iterable[MenuItem], at: QPoint | None = None) -> None:
    """Open a menu. Without a place it drops from the button that was used, or else from the mouse or `parent`."""
    menu = QMenu(parent)
    menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # A button whose icon follows its text runs the other way.
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill_menu(menu, items)
    anchor = _acting[-1] if _acting else parent
    if at is None and anchor is parent and parent.underMouse():
        at = QCursor.pos()
    menu.popup(at or anchor.mapToGlobal(anchor.rect().bottomLeft()))
    _end_hover(anchor)


def _end_hover(anchor: QWidget) -> None:
    """A menu takes the mouse and Qt tells nobody that it left, so a button or a row would stay lit for good."""
    outside = QPointF(-1, -1)
    for widget in (anchor, *anchor.findChildren(QWidget)):
        if widget.underMouse():
            widget.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
            QApplication.sendEvent(widget, QHoverEvent(QEvent.Type.HoverLeave, outside, outside, outside))


def _fill_menu(menu: QMenu, items: Iterable[MenuItem]) -> None:
    menu.setToolTipsVisible(True)
    for item in items:
        if item is None:
            menu.addSeparator()
            continue
        if isinstance(item, Caption):
            _add_caption(menu, item.text)
            continue
        if isinstance(item, Submenu):
            submenu = menu.addMenu(literal(item.text))
            _fill_menu(submenu, item.items)
            action = submenu.menuAction()
            action.setEnabled(bool(item.items))
        else:
            action = menu.addAction(literal(item.text))
            action.setToolTip(tip(item.tip))
            action.setEnabled(item.act is not None)
            action.setCheckable(item.on is not None)
            action.setChecked(bool(item.on))
            if item.act:
                action.triggered.connect(partial(_run, item.act))
        if item.icon:
            action.setIcon(icons.icon(item.icon, "muted"))


def _add_caption(menu: QMenu, text: str) -> None:
    label = section(text)
    label.setContentsMargins(10, 8, 10, 3)
    action = QWidgetAction(menu)
    action.setDefaultWidget(label)
    action.setEnabled(False)
    menu.addAction(action)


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
