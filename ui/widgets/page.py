"""What every panel and side window has: the session, a refresh that skips needless work, and refusals in place."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget
from shiboken6 import isValid

from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.players.cards import Card
from gmscreen.rules.ruleset import RuleSet

from .. import theme
from ..actions import native_keys
from ..screens import screen_of
from ..session import Session
from .arranging import Part, add, column, row, tab_stops
from .buttons import Act, Button, Chip, MenuItem, finish_current
from .fields import Field, Prose, Typed
from .text import Text

Opened = TypeVar("Opened", bound="Window")
About = ParamSpec("About")


class RefusalNotice(QFrame):
    """Why something was refused, and the way to overrule it if there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.reason = Text(tone="failure", wrap=True)
        self.dismiss = Button("Dismiss", self.hide, "Dismiss this message", "icon", "x")
        self._offer = Button()
        self._remedy = Button()
        layout = row((self.reason, 1), self._remedy, self._offer, self.dismiss)
        layout.setContentsMargins(8, 3, 3, 3)
        self.setLayout(layout)
        self.hide()

    def tell(self, reason: str, offer: Chip | None = None, tone: str = "failure", remedy: Chip | None = None) -> None:
        self.reason.put(reason, tone)
        for button, chip in ((self._offer, offer), (self._remedy, remedy)):
            button.setVisible(chip is not None)
            if chip:
                button.fill(chip)
        self.show()


class _Body(QWidget):
    """What a page scrolls. It asks for its least height, so that its grids shrink before the whole page scrolls."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._layout = layout
        self.setObjectName("body")
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        return self._layout.minimumHeightForWidth(width)


class Page(QWidget):
    """A view of the campaign. `body` scrolls, and `frame` holds it and whatever must stay in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.awake = False  # A page that is out of sight is not refreshed.
        self._last_watched: object = None
        self.notice = RefusalNotice()
        self.body = column()
        self.scroller = QScrollArea()
        self.scroller.setWidgetResizable(True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(_Body(self.body))
        self.frame = column((self.scroller, 1), self.notice)
        self.frame.setContentsMargins(14, 2, 14, 8)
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
        return self.session.version, self.session.ids, self.session.pc, self.session.npc, self.session.roll

    def picture_scene(self) -> int | None:
        """The scene that takes the pictures given to this page. With None it is the live one."""
        return None

    def refresh(self) -> None:
        """Fills the page from the campaign."""

    def wake(self, awake: bool = True) -> None:
        self.awake = awake
        self.catch_up()

    def catch_up(self) -> None:
        """Refreshes the page, if it is awake and what it watches has changed."""
        if not self.awake:
            return
        watched = (self.watches(), theme.look())
        if watched != self._last_watched:
            self._last_watched = watched
            self.refresh()

    def _changed(self) -> None:
        self.notice.hide()
        self.catch_up()

    def attempt(self, act: Act, overrule: Act | None = None) -> bool:
        """Does something, or shows why it was refused. Returns whether it was done."""
        try:
            act()
        except Refusal as refusal:
            offer = None
            if overrule and isinstance(refusal, Forbidden):
                offer = Chip("Overrule", overrule, tip="Do it anyway. The log says so.")
            self.notice.tell(str(refusal), offer, remedy=self.remedy_for(refusal))
            return False
        return True

    def remedy_for(self, refusal: Refusal) -> Chip | None:
        """A button for the step that would lift a ban, if the rules name one."""
        offer = refusal.remedy if isinstance(refusal, Forbidden) else None
        return offer and Chip(offer.text, partial(self.attempt, partial(self.session.take, offer)), tip=offer.tip)

    def play(self, request: Request | Callable[[], Request], then: Act | None = None, force: bool = False) -> bool:
        """Attempts a request. One whose making can itself be refused is given as a function."""

        def apply() -> None:
            self.session.play(request if isinstance(request, Request) else request(), force=force)
            if then:
                then()

        return self.attempt(apply, overrule=partial(self.play, request, then, force=True))

    def play_on_click(self, request: Request) -> Act:
        """What a button does to play a request."""
        return partial(self.play, request)

    def load_on_click(self, roll: Rolling, subject: str = "") -> Act:
        """What a button does to put a roll in the roller. `subject` is what the reference then shows."""
        return partial(self.session.load, roll, subject)

    def play_on_edit(self, make: Callable[[str], Request]) -> Callable[[str], bool]:
        """What a field does to play a request made from its text."""
        return lambda text: self.play(partial(make, text))

    def show_on_click(self, make: Callable[[], Card]) -> Act:
        """What a button does to show the players a card."""
        return lambda: self.attempt(lambda: self.session.game.show(make()))

    def open(
        self, kind: Callable[Concatenate[Session, About], Opened], *about: About.args, **named: About.kwargs
    ) -> Opened:
        """Opens a side window, in place of any other of its kind."""
        for other in main_window(self).findChildren(Window):
            if type(other) is kind:
                other.close()
        window = kind(self.session, *about, **named)
        window.appear(self)
        return window

    def focusNextPrevChild(self, forwards: bool) -> bool:
        if self.isWindow():
            tab_stops(self)
        return super().focusNextPrevChild(forwards)


class Panel(Page):
    """A page in a dock. `heading` goes in the dock's title bar, and `menu` under its ⋯ button and in the search box.

    Unless it `paints_first`, it refreshes only once those that do have been painted. A new turn changes most panels,
    so then all refresh before any is painted.
    """

    paints_first: ClassVar[bool] = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heading = row(gap=2)
        self._catching_up = QTimer(self, singleShot=True, interval=0)
        self._catching_up.timeout.connect(self.catch_up)

    def _changed(self) -> None:
        if self.paints_first or self.session.is_new_turn:
            super()._changed()
        else:
            self.notice.hide()
            if self.awake:
                self._catching_up.start()

    def menu(self) -> Iterable[MenuItem]:
        """What is seldom used. It may be asked while the panel is out of sight, so it reads only the session."""
        return ()

    def lead(self) -> None:
        """Called when the GM turns to this panel. One that has a usual roll loads it."""

    def show_expanded(self, is_expanded: bool) -> None:
        """Called when the panel is given the window, or gives it back."""

    def show_button(self, what: str, make: Callable[[], Card], key: str = "") -> Button:
        """The heading's button that puts something on the players' screen, such as "this ladder"."""
        about = f"Put {what} on the players’ screen" + (f" ({native_keys(key)})" if key else "")
        return Button(f"Show {what}", self.show_on_click(make), about, "icon", "monitor")


class Window(Page):
    """A side window. It never blocks play, and Escape closes it."""

    extent = (60, 44)  # its width and height, in heights of the text

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session)
        self._opener: QWidget | None = None  # the window from which it was opened
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.frame.setContentsMargins(14, 12, 14, 12)
        self.body.setSpacing(7)

    def appear(self, over: QWidget) -> None:
        owner = main_window(over)
        self._opener = over.window()
        self.setParent(owner, Qt.WindowType.Dialog)
        self.wake()
        screen = screen_of(owner).availableGeometry()
        width, _ = self.extent
        self.fit(min(theme.em(width), screen.width() - 20), screen.height() - 50)
        self.show()
        self.activateWindow()

    def fit(self, width: int, most: int) -> None:
        """Takes this width, and a height of no more than `most`."""
        _, height = self.extent
        self.resize(width, min(theme.em(height), most))

    def showEvent(self, event: QShowEvent) -> None:
        stops = tab_stops(self)
        if stops and not self.focusWidget():
            stops[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Close):
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing(self)
        self.awake = False
        opener = self._opener
        if isinstance(opener, Window) and isValid(opener) and opener.isVisible():
            opener.activateWindow()
        else:
            main_window(self).activateWindow()


def main_window(widget: QWidget) -> QWidget:
    while parent := widget.parentWidget():
        widget = parent
    return widget


def finish_typing(within: QWidget) -> None:
    """Hands in whatever is half typed anywhere in a widget."""
    finish_current()
    fields: list[Field | Prose] = [*within.findChildren(Field), *within.findChildren(Prose)]
    for field in fields:
        field.finish()
    for editor in within.findChildren(Typed):
        editor.leave()
