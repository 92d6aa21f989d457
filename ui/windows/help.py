"""F1: every key and every command."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser

from gmscreen import __version__
from gmscreen.commands.line import AREAS, ROLL_WORDS

from .. import theme
from ..actions import Action
from ..session import Session
from ..widgets.fields import Field
from ..widgets.page import Window

_SCROLL_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_HABITS = (
    ("Enter, in a dice box", "Roll. An empty box is rolled by the app; =19 is a called total."),
    ("Space, in a dice box", "On to the next roller’s box."),
    ("Esc", "Back to the dice boxes, emptied."),
    ("Arrows, in a room or a stat block", "Go through its links, and Enter uses one. Page Down scrolls."),
    ("Shift and a click on a name", "Pick several."),
    ("Tab, arrows, Enter", "Move between controls and cells, and use one."),
    ("Tab, in the search box", "Complete the word. Up recalls earlier lines."),
)


class HelpWindow(Window):
    extent = (66, 52)

    def __init__(self, session: Session, actions: Sequence[Action]) -> None:
        super().__init__(session, f"Keys and commands: GM Screen {__version__}")
        check = ("WHO SKILL [WORD...]", "A check, such as: dara stealth 14. Any unique start of a name will do.")
        self._sections = {
            "Keys": [*((action.keys_shown, action.text) for action in actions), *_HABITS],
            "A roll in the search box": [check, *ROLL_WORDS],
            **{area: [(verb.usage, verb.help) for verb in verbs] for area, verbs in AREAS.items()},
        }
        self.search = Field("Search the help", "Search")
        self.text = QTextBrowser()
        self.search.textEdited.connect(lambda: self.refresh())
        self.lay_out(self.search, (self.text, 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search box has the keyboard, and passes on the keys that scroll."""
        if event.key() in _SCROLL_KEYS:
            self.text.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def watches(self) -> object:
        return None

    def refresh(self) -> None:
        self.text.setHtml("".join(self._section(title, rows) for title, rows in self._sections.items()))

    def _section(self, title: str, rows: Iterable[tuple[str, str]]) -> str:
        wanted = self.search.text().casefold()
        accent = theme.colour("accent").name()
        cells = "".join(
            f'<tr><td width="42%" style="color: {accent}">{escape(left)}</td><td>{escape(right)}</td></tr>'
            for left, right in rows
            if wanted in f"{title} {left} {right}".casefold()
        )
        return f'<h3>{title}</h3><table width="100%" cellpadding="2">{cells}</table>' if cells else ""
