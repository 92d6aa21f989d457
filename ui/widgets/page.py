"""What every panel and side window has: the session, a refresh that skips needless work, and refusals in place."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from gmscreen.errors import Forbidden, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.operations.request import Request
from gmscreen.players.cards import Card
from gmscreen.rules.ruleset import RuleSet

from .. import theme
from ..screens import screen_of
from ..session import Session
from .arranging import Part, add, boxed, column, row, tab_stops
from .buttons import Act, Button, Chip
from .fields import Field, Prose
from .text import Text


class Notice(QFrame):
    """Why something was refused, and the way to overrule it if there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.reason, self._offer = Text(tone="failure", wrap=True), Button()
        self.dismiss = Button("✕", self.hide, "Dismiss", "tab")
        self.setLayout(line := row((self.reason, 1), self._offer, self.dismiss))
        line.setContentsMargins(8, 3, 3, 3)
        self.hide()

    def tell(self, reason: str, offer: Chip | None = None, tone: str = "failure") -> None:
        self.reason.put(reason, tone)
        self._offer.setVisible(offer is not None)
        if offer:
            self._offer.fill(offer)
        self.show()


class Page(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.notice, self.body = session, Notice(), column()
        self.awake = False
        self._seen: object = None
        self.scroller = QScrollArea()
        self.scroller.setWidgetResizable(True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(boxed(self.body, "body"))
        self.frame = column((self.scroller, 1), self.notice)
        self.frame.setContentsMargins(10, 2, 10, 8)
        self.setLayout(self.frame)
        session.changed.connect(self._changed)

    def lay_out(self, *parts: Part) -> None:
        add(self.body, *parts)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def rules(self) -> RuleSet:
        return self.session.campaign.rules

    def watches(self) -> object:
        """All that `refresh` depends on, beside the page's own controls."""
        return self.session.version, self.session.ids, self.session.pc, self.session.npc

    def refresh(self) -> None:
        pass

    def wake(self, awake: bool = True) -> None:
        self.awake = awake
        self.catch_up()

    def catch_up(self) -> None:
        if self.awake and (now := (self.watches(), theme.look())) != self._seen:
            self._seen = now
            self.refresh()

    def _changed(self) -> None:
        self.notice.hide()
        self.catch_up()

    def attempt(self, act: Act, overrule: Act | None = None) -> bool:
        try:
            act()
        except Refusal as refusal:
            offer = Chip("Overrule", overrule, tip="Do it anyway. The log says so.")
            self.notice.tell(str(refusal), offer if overrule and isinstance(refusal, Forbidden) else None)
            return False
        return True

    def play(self, request: Request | Callable[[], Request], then: Act | None = None, force: bool = False) -> bool:
        """A request whose making can itself be refused is given as a function."""

        def apply() -> None:
            self.session.game.apply(request if isinstance(request, Request) else request(), force=force)
            if then:
                then()

        return self.attempt(apply, partial(self.play, request, then, True))

    def does(self, request: Request) -> Act:
        return partial(self.play, request)

    def edits(self, make: Callable[[str], Request]) -> Callable[[str], bool]:
        return lambda text: self.play(partial(make, text))

    def shows(self, make: Callable[[], Card]) -> Act:
        return lambda: self.attempt(lambda: self.session.game.show(make()))

    def open(self, kind: "type[W]", *about: Any) -> "W":
        return open_window(self, self.session, kind, *about)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isWindow():
            tab_stops(self)
        return super().focusNextPrevChild(forwards)


class Panel(Page):
    """`heading` goes in the dock's title bar."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heading = row()

    def lead(self) -> None:
        """The GM has come to this panel: the odds and the reference may follow it."""


class Window(Page):
    """A side window. It never blocks play, and Escape closes it."""

    extent = (60, 44)  # in heights of the text

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.frame.setContentsMargins(14, 12, 14, 12)
        self.body.setSpacing(7)

    def appear(self, over: QWidget) -> None:
        owner = main_window(over)
        self.setParent(owner, Qt.WindowType.Dialog)
        self.wake()
        room = screen_of(owner).availableGeometry()
        self.fit(min(theme.em(self.extent[0]), room.width() - 20), room.height() - 50)
        self.show()
        self.activateWindow()

    def fit(self, width: int, most: int) -> None:
        self.resize(width, min(theme.em(self.extent[1]), most))

    def showEvent(self, event: QShowEvent) -> None:
        if (stops := tab_stops(self)) and not self.focusWidget():
            stops[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        self.awake = False
        main_window(self).activateWindow()


W = TypeVar("W", bound=Window)


def main_window(widget: QWidget) -> QWidget:
    while parent := widget.parentWidget():
        widget = parent
    return widget


def finish_typing(within: QWidget) -> None:
    typed: list[Field | Prose] = [*within.findChildren(Field), *within.findChildren(Prose)]
    for field in typed:
        field.finish()


def open_window(over: QWidget, session: Session, kind: type[W], *about: Any) -> W:
    """One of each kind at a time."""
    for other in main_window(over).findChildren(kind):
        other.close()
    window = kind(session, *about)  # type: ignore[call-arg,unused-ignore]
    window.appear(over)
    return window
