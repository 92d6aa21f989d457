"""Searching the campaign as the GM types. Reading a hit changes nothing; only Enter or its button moves the party."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QPlainTextEdit

from gmscreen.features.scenes.editing import StartScene
from gmscreen.formatting import count
from gmscreen.reports.search import Searchable, SearchHit, search

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button, Chip
from ..widgets.cells import Cell
from ..widgets.fields import Field
from ..widgets.grid import Grid
from ..widgets.page import Window
from ..widgets.scene_menus import open_scene
from ..widgets.text import Text, short
from .sheet import SheetWindow

_MOST_SHOWN = 50


class SearchWindow(Window):
    extent = (60, 42)

    def __init__(self, session: Session, wanted: str = "") -> None:
        super().__init__(session, "Search")
        self._shown: list[SearchHit] = []
        self._chosen: Searchable | None = None
        self._wanted = Field("Search for", "A word in any room, NPC, hidden thing or fact")
        self._tally = Text(tone="muted")
        self._hits = Grid("Hits", fills=True)
        self._title = Text(bold=True)
        self._go = Button()
        self._whole = QPlainTextEdit()
        self._whole.setReadOnly(True)
        self._whole.setAccessibleName("Whole text")
        self.lay_out(
            row((self._wanted, 1), self._tally), (self._hits, 1), row((self._title, 1), self._go), (self._whole, 1)
        )
        self._wanted.setText(wanted)
        self._wanted.textChanged.connect(self._typed)
        self._wanted.returnPressed.connect(self._go_to_chosen)
        for key, step in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
            shortcut = QShortcut(key, self._wanted)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(self._step, step))

    def watches(self) -> object:
        return self.session.version

    def _typed(self) -> None:
        self._whole.clear()  # so that the longer word is marked, though the hit is the same
        self._choose(None)
        self._hits.scrollToTop()

    def _choose(self, entry: Searchable | None) -> None:
        self._chosen = entry
        self.refresh()

    def _step(self, step: int) -> None:
        entries = [hit.entry for hit in self._shown]
        if self._chosen in entries:
            place = (entries.index(self._chosen) + step) % len(entries)
            self._choose(entries[place])
            self._hits.scrollTo(self._hits.model().index(place, 0))

    def _go_to_chosen(self) -> None:
        if self._chosen:
            act = self._way_to(self._chosen).act or self.close
            act()

    def refresh(self) -> None:
        hits = search(self.campaign, self._wanted.text())
        shown = hits[:_MOST_SHOWN]
        self._shown = shown
        if self._chosen not in [hit.entry for hit in shown]:
            self._chosen = shown[0].entry if shown else None
        self._tally.put(self._counted(len(hits)))
        self._hits.fill(("", "", ""), [self._row(hit) for hit in shown], grow=(2,), left=(0, 1, 2))
        self._show_chosen()

    def _counted(self, hits: int) -> str:
        if hits > _MOST_SHOWN:
            return f"The first {_MOST_SHOWN} of {hits:,}"
        if hits:
            return count(hits, "hit")
        return "Nothing found" if self._wanted.text().strip() else ""

    def _row(self, hit: SearchHit) -> list[Cell]:
        choose = partial(self._choose, hit.entry)
        return [
            Cell(hit.entry.kind, "muted", act=choose),
            Cell(short(hit.entry.name), look="bold", act=choose, on=hit.entry == self._chosen),
            Cell(hit.snippet, act=choose),
        ]

    def _show_chosen(self) -> None:
        entry = self._chosen
        self._go.setVisible(entry is not None)
        self._title.put(entry.name if entry else "")
        text = entry.plain_text if entry else ""
        if text != self._whole.toPlainText():
            self._whole.setPlainText(text)
            self._mark()
        if entry:
            self._go.fill(self._way_to(entry))

    def _mark(self) -> None:
        hit = next((hit for hit in self._shown if hit.entry == self._chosen), None)
        if hit and not self._whole.find(self._wanted.text().strip()):
            self._whole.find(hit.as_written)

    def _way_to(self, entry: Searchable) -> Chip:
        if entry.who is not None:
            return Chip("Open the sheet", partial(self.open, SheetWindow, entry.who))
        scene = self.campaign.scene_or_live(entry.scene)
        if scene.is_note:
            return Chip("Read the note", partial(open_scene, self, scene.id))
        if scene.id == self.campaign.live:
            return Chip("The party is here", None)
        return Chip(f"Go to {short(scene.name)}", partial(self.play, StartScene(scene.id), self.close))
