"""F1: the manual, with its list of pages and a search."""

import posixpath
from collections.abc import Sequence
from functools import cached_property
from html import escape

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gmscreen import __version__, manual

from .. import theme
from ..actions import WindowAction
from ..session import Session
from ..widgets.arranging import column, row
from ..widgets.buttons import Button
from ..widgets.fields import Field
from ..widgets.manual_view import ManualView
from ..widgets.page import Window
from .help_keys import KEYS, key_sections, keys_html

_SCROLL_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_PATH = Qt.ItemDataRole.UserRole
_SEARCH = "?"  # An address that starts so is a search for the rest.
_MOST_HITS = 40
_EXCERPT = 170

# Each page, with the panels and the side windows that it explains. Windows go by name, so that none is imported.
_EXPLAINS = {
    "adventures.md": ("AdventureWindow", "NoteWindow", "PrintedPageWindow"),
    "cast.md": ("cast", "NewPcWindow", "PartyWindow", "SheetWindow"),
    "evenings.md": ("BackupsWindow", "PaperWindow", "RecapWindow"),
    "fights.md": ("fight", "statblock", "SpellForm", "SpoilsWindow"),
    "first-evening.md": ("NewCampaignWindow",),
    "importing.md": ("ImportWindow",),
    "library.md": ("CreatureWindow", "KindWindow", "LibraryWindow"),
    "maps.md": ("map",),
    "odds.md": ("odds",),
    "preparing.md": ("scenes",),
    "risk.md": ("AssumptionsWindow",),
    "rolling.md": ("roller", "log", "CorrectionWindow", "EntryWindow"),
    "room.md": ("room", "TopicWindow"),
    "rules.md": ("reference", "HouseWindow"),
    "trackers.md": ("stealth", "attitude", "HistoryWindow"),
    "travel.md": ("travel",),
}


def page_for(active: QWidget | None, panel: str) -> str:
    """The page for the active side window, or else for the panel in use."""
    pages = {name: page for page, names in _EXPLAINS.items() for name in names}
    return pages.get(type(active).__name__) or pages.get(panel, "playing.md")


def _excerpt(text: str, wanted: str) -> str:
    """The part of a text around the first word that was searched for."""
    found = text.lower().find(wanted.lower().split()[0])
    start = text.rfind(" ", 0, max(0, found - _EXCERPT // 3)) + 1
    return ("…" if start else "") + text[start : start + _EXCERPT] + ("…" if text[start + _EXCERPT :] else "")


class HelpWindow(Window):
    extent = (88, 56)

    def __init__(self, session: Session, actions: Sequence[WindowAction], address: str) -> None:
        super().__init__(session, f"Manual: GM Screen {__version__}")
        self.address = address  # a page's path, perhaps with an anchor, or a search
        self._actions = actions
        self._earlier: list[tuple[str, int]] = []  # each address, and how far it was scrolled
        self.search = Field("Search the manual", "Search")
        self.back = Button("Back", self._go_back, "The page before", icon="chevron-left")
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages")
        self.pages.setStyleSheet("background: transparent; border: none")
        self.text = ManualView()
        self.search.textEdited.connect(self._search)
        self.pages.currentItemChanged.connect(self._page_chosen)
        self.text.anchorClicked.connect(self._follow)
        QShortcut(QKeySequence.StandardKey.Back, self, self._go_back)
        side = column(row((self.search, 1), self.back), (self.pages, 1))
        self.lay_out((row((side, 1), (self.text, 4)), 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The search box has the keyboard, and passes on the keys that scroll."""
        if event.key() in _SCROLL_KEYS:
            self.text.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def watches(self) -> object:
        return None

    def refresh(self) -> None:
        self._list_pages()
        self._show()

    def go_to(self, address: str) -> None:
        is_same_search = address.startswith(_SEARCH) and self.address.startswith(_SEARCH)
        if address != self.address and not is_same_search:
            self._earlier.append((self.address, self.text.verticalScrollBar().value()))
        self.address = address
        self._show()

    def _go_back(self) -> None:
        if self._earlier:
            self.address, scrolled = self._earlier.pop()
            self._show()
            self.text.verticalScrollBar().setValue(scrolled)

    def _search(self, wanted: str) -> None:
        if wanted.strip():
            self.go_to(_SEARCH + wanted)
        elif self.address.startswith(_SEARCH):
            self._go_back()

    def _page_chosen(self, item: QListWidgetItem | None) -> None:
        if item:
            self.go_to(item.data(_PATH))

    def _follow(self, link: QUrl) -> None:
        """Follows a link within the manual. Any other does nothing."""
        path = self.text.path_of(link) if link.path() else self.address.partition("#")[0]
        if link.isRelative() and any(page.path == path for page in (KEYS, *manual.contents())):
            self.go_to(f"{path}#{link.fragment()}")

    def _list_pages(self) -> None:
        self.pages.blockSignals(True)
        self.pages.clear()
        part = ""
        for page in (KEYS, *manual.contents()):
            if page.part != part:
                part = page.part
                caption = QListWidgetItem(part.upper(), self.pages)
                caption.setFlags(Qt.ItemFlag.NoItemFlags)
                caption.setFont(theme.font(0.85, bold=True))
                caption.setForeground(theme.colour("accent"))
            QListWidgetItem(page.title, self.pages).setData(_PATH, page.path)
        self.pages.blockSignals(False)

    def _show(self) -> None:
        path, _, anchor = self.address.partition("#")
        wanted = self.address.removeprefix(_SEARCH) if self.address.startswith(_SEARCH) else ""
        if wanted:
            self.text.show_page(self._hits(wanted), "")
        else:
            html = keys_html(self._actions) if path == KEYS.path else manual.html(path)
            self.text.show_page(html, posixpath.dirname(path), anchor)
        if self.search.text() != wanted:
            self.search.setText(wanted)
        self.back.setEnabled(bool(self._earlier))
        self._mark(path)

    def _mark(self, path: str) -> None:
        rows = (place for place in range(self.pages.count()) if self.pages.item(place).data(_PATH) == path)
        self.pages.blockSignals(True)
        self.pages.setCurrentRow(next(rows, -1))
        self.pages.blockSignals(False)

    @cached_property
    def _sections(self) -> list[manual.ManualSection]:
        return [*manual.sections(), *key_sections(self._actions)]

    def _hits(self, wanted: str) -> str:
        muted = theme.colour("muted").name()
        hits = "".join(
            f'<p><a href="{escape(hit.address)}"><b>{escape(hit.heading)}</b></a> '
            f'<span style="color: {muted}">{escape(hit.page)}</span><br>{escape(_excerpt(hit.text, wanted))}</p>'
            for hit in manual.search(wanted, self._sections)[:_MOST_HITS]
        )
        return hits or f"<p>Nothing in the manual has “{escape(wanted.strip())}”.</p>"
