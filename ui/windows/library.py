"""The library: creatures and spells to search, read and add to the scene, and the GM's own to bring in."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPainter, QShortcut
from PySide6.QtWidgets import QLayout, QTextBrowser
from shiboken6 import isValid

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.formatting import count
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.library.plain_foes import plain_foe
from gmscreen.library.suggestions import counted
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell

from .. import theme
from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button, Chip, Submenu, pop_menu
from ..widgets.fields import Field, Picker
from ..widgets.page import Window
from ..widgets.row_list import RowList
from ..widgets.text import RIGHT, Text, draw_line
from . import library_pages
from .kind import KindWindow
from .reader import ReaderBar

Entry = Kind | Spell
_MOST_LISTED = 400
_MOST_ADDED = 12
_PLAIN_LEVELS = range(1, 21)
_FILES = "Creatures and spells (*.json *.xml *.md *.html *.htm *.txt *.pdf *.docx)"
_HINTS = {"Creatures": "A name, a type or a challenge, such as: undead 1-3", "Spells": "A name, a school or a level"}
_WHAT_IS_READ = "Drop a file or a folder here: 5etools JSON, Fight Club XML, an Obsidian vault, an SRD or stat blocks."


class _FoundEntries(RowList[Entry]):
    """What the search has found. The current row is the one that is read."""

    def __init__(self) -> None:
        super().__init__("Found")
        self.setUniformItemSizes(True)

    def row_height(self, row: Entry) -> int:
        return theme.em(2.1)

    def paint_row(self, painter: QPainter, box: QRect, row: Entry, is_hovered: bool) -> None:
        if row is self.current_row or is_hovered:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chosen" if row is self.current_row else "control"))
            painter.drawRoundedRect(box, 6, 6)
        inner = box.adjusted(8, 0, -8, 0)
        note = library_pages.note(row)
        painter.setFont(theme.font(0.92))
        painter.setPen(theme.colour("muted"))
        draw_line(painter, inner, note, RIGHT)
        painter.setFont(theme.font())
        painter.setPen(theme.colour("text"))
        draw_line(painter, inner.adjusted(0, 0, -theme.metrics(0.92).horizontalAdvance(note) - 8, 0), row.name)

    def words(self, row: Entry) -> str:
        return f"{row.name}, {library_pages.note(row)}"

    def tip_at(self, row: Entry, box: QRect, point: QPoint) -> str:
        return self.words(row)

    def use(self, row: Entry, box: QRect, point: QPoint | None) -> None:
        """A click only chooses the row."""


class LibraryWindow(Window):
    """`scene` is where creatures are added, if not the live one. `incoming` is saved to the library at once."""

    extent = (74, 48)
    closed = Signal()  # The GM may have changed the library meanwhile.

    def __init__(self, session: Session, scene: int | None = None, incoming: CharactersRead | None = None) -> None:
        super().__init__(session, "Library")
        self._scene = scene
        self._library = session.game.library
        self._shelf = "Creatures"
        self._is_loaded = False
        self._shelves = {name: Button(look="segment") for name in _HINTS}
        self.wanted = Field("Search the library")
        self.found = _FoundEntries()
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("The entry")
        self.status = Text(_WHAT_IS_READ, "muted", wrap=True)
        self.progress: ReaderBar[CharactersRead] = ReaderBar(self._loaded)
        self._many = Picker("How many")
        self._many_typed = 1
        self._many.put((str(many), many) for many in range(1, _MOST_ADDED + 1))
        self._add = Button(look="main")
        self._edit = Button(look="quiet")
        self._forget = Button(look="quiet")
        self._other_copy = Button(look="quiet")
        own = Button("Add your own", self._offer_own, "From files, or made here", icon="plus")
        self.lay_out(
            row(boxed(row(*self._shelves.values(), gap=0), "segments"), (self.wanted, 1), own, gap=10),
            self.progress,
            (row((self.found, 2), (column((self.page, 1), self._entry_buttons()), 3), gap=14), 1),
            self.status,
        )
        self._connect()
        self.setAcceptDrops(True)
        self.wanted.setFocus()
        self.bring_in((), incoming)

    def _entry_buttons(self) -> QLayout:
        return row(self._edit, self._forget, self._other_copy, 1, self._many, self._add)

    def _connect(self) -> None:
        self.wanted.textEdited.connect(lambda: self._search())
        self.wanted.returnPressed.connect(self._add.click)
        self.found.selectionModel().currentChanged.connect(lambda: self._show_chosen())
        self.found.doubleClicked.connect(self._add.click)
        for key, step in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
            shortcut = QShortcut(key, self.wanted)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(partial(self.found.step, step))

    def watches(self) -> object:
        return None

    def refresh(self) -> None:
        for name, button in self._shelves.items():
            button.fill(Chip(name, partial(self._turn_to, name), name == self._shelf, f"Search the {name.lower()}"))
        self.wanted.setPlaceholderText(_HINTS[self._shelf])
        self._search()

    # Searching and reading

    def _turn_to(self, shelf: str) -> None:
        self._shelf = shelf
        self.refresh()

    def _search(self) -> None:
        text = self.wanted.text()
        if not self._is_loaded:
            self._list(())
        elif self._shelf == "Creatures":
            many, text = counted(self.campaign, self._library, text)
            if many != self._many_typed:  # One that was picked from the list stays while the GM searches on.
                self._many_typed = many
                self._many.put(((str(each), each) for each in range(1, max(many, _MOST_ADDED) + 1)), many)
            self._list(self._library.search(text))
        else:
            self._list(self._library.search_spells(text))

    def _list(self, entries: Sequence[Entry]) -> None:
        self.found.put(entries[:_MOST_LISTED])
        if entries:
            self.found.go_to(0)
        self._show_chosen()

    def _campaigns_copy(self, entry: Entry | None) -> Kind | None:
        """The campaign's kind of the same name, if it differs from the library's."""
        if not isinstance(entry, Kind):
            return None
        held = {names.fold(kind.name): kind for kind in self.campaign.kinds.values()}.get(names.fold(entry.name))
        return None if held == entry else held

    def _show_chosen(self, *, as_in_library: bool = False) -> None:
        """What is shown is what is added. That is the campaign's copy, unless the library's is asked for."""
        entry = self.found.current_row
        held = self._campaigns_copy(entry)
        is_held = held is not None and not as_in_library
        other = "See the library’s" if is_held else "See this campaign’s"
        self._other_copy.fill(Chip(other, partial(self._show_chosen, as_in_library=is_held), tip="The two differ"))
        self._other_copy.setVisible(held is not None)
        entry = held if is_held else entry
        self.found.viewport().update()
        if entry:
            self.page.setHtml(library_pages.of_entry(self.rules, entry, is_campaigns=is_held))
        else:
            self.page.setPlainText("Nothing matches." if self._is_loaded else "Opening the library…")
        is_own = entry is not None and not is_held and self._is_loaded and self._library.is_own(entry.name)
        kind = entry if isinstance(entry, Kind) else None
        add = partial(self._add_creatures, kind) if kind else None
        self._add.fill(Chip("Add to the scene", add, tip="Enter does it too"))
        if kind and is_own:
            self._edit.fill(Chip("Edit…", partial(self._open_form, kind), tip="Campaigns keep their own copies"))
        elif kind:
            self._edit.fill(Chip("Copy and edit…", partial(self._copy, kind), tip="The copy joins your library"))
        if entry:
            self._forget.fill(Chip("Remove", partial(self._remove, entry), tip="Take it out of your library"))
        for part in (self._add, self._many, self._edit):
            part.setVisible(kind is not None)
        self._forget.setVisible(is_own)

    def _add_creatures(self, kind: Kind) -> None:
        if self.play(AddCreatures(kind, self._many.value, self._scene, takes_waiting=True)):
            self.status.put(f"Added {self._many.value} × {kind.name}.", "strong")
            self.wanted.selectAll()

    # The GM's own

    def choose_files(self) -> None:
        files.open_files(self, "Add to the library", _FILES, self.bring_in)

    def _offer_own(self) -> None:
        levels = [Chip(f"Level {level}", partial(self._show_plain_foe, level)) for level in _PLAIN_LEVELS]
        from_folder = partial(files.open_folder, self, "Add to the library", None, lambda path: self.bring_in([path]))
        items = (
            Chip("From files…", self.choose_files, tip=_WHAT_IS_READ, icon="file"),
            Chip("From a folder…", from_folder, tip="Such as an Obsidian vault", icon="folder-open"),
            Chip("A new creature, or a pasted block…", partial(self._open_form, Kind("New creature")), icon="pencil"),
            Submenu("A plain foe", levels),
        )
        pop_menu(self, items)

    def _show_plain_foe(self, level: int) -> None:
        self.attempt(lambda: self._list([plain_foe(self.rules, level)]))
        self._show_chosen(as_in_library=True)  # Its table may have been edited since the last one was added.

    def _copy(self, kind: Kind) -> None:
        name = names.unused(f"My {kind.name}", (each.name for each in self._library.kinds()))
        self._open_form(replace(kind, name=name))

    def _open_form(self, kind: Kind) -> None:
        self.open(KindWindow, kind, partial(self._keep, kind.name))

    def _keep(self, old_name: str, kind: Kind) -> None:
        is_renamed = names.fold(old_name) != names.fold(kind.name)
        if is_renamed and self._library.is_own(kind.name):
            raise Refusal(f"Your library already has a {kind.name}.")
        self._library.keep(kind)
        if is_renamed and self._library.is_own(old_name):
            self._library.forget(old_name)
        if isValid(self):
            self.wanted.setText(kind.name)
            self._turn_to("Creatures")
            self._show_chosen(as_in_library=True)

    def _remove(self, entry: Entry) -> None:
        if self.attempt(partial(self._library.forget, entry.name)):
            self._search()
            self.notice.tell(f"{entry.name} is removed.", Chip("Put it back", partial(self._put_back, entry)), "weak")

    def _put_back(self, entry: Entry) -> None:
        self.notice.hide()
        if isinstance(entry, Kind):
            self.attempt(partial(self._library.keep, entry))
        else:
            self.attempt(partial(self._library.add, CharactersRead((), spells=(entry,))))
        self._search()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        self.bring_in([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def bring_in(self, paths: Sequence[Path], incoming: CharactersRead | None = None) -> None:
        """Read files or folders into the library, and open it, on another thread. If one is refused, none is added."""
        from gmscreen.importers.source import read_path

        library = self._library
        rules = self.rules

        def read(progress: Progress) -> CharactersRead:
            readings = [incoming] if incoming else [read_path(path, rules, progress) for path in paths]
            whole = CharactersRead(
                tuple(who for each in readings for who in each.characters),
                tuple(warning for each in readings for warning in each.warnings),
                spells=tuple(spell for each in readings for spell in each.spells),
            )
            if readings:
                library.add(whole)
            library.search("")
            library.search_spells("")
            return whole

        self.notice.hide()
        self._is_loaded = False
        self.progress.begin(read)
        self.progress.show_busy()

    def _tell_of_problem(self) -> None:
        if problem := self._library.problem():
            tip = "Add what the copy holds. Where a name is in both, both are kept."
            merge = Chip("Merge", self._merge_copies, tip=tip) if problem == self._library.conflict() else None
            self.notice.tell(problem, merge)

    def _merge_copies(self) -> None:
        if self.attempt(self._library.merge_copies):
            self.notice.hide()
            self._search()
            self.status.put("Merged. Where the two differed, look for “(other copy)”.", "strong")

    def _loaded(self, outcome: CharactersRead | Refusal) -> None:
        self._is_loaded = True
        self._search()
        if isinstance(outcome, Refusal):
            self.notice.tell(f"Nothing was added. {outcome}")
            return
        self._tell_of_problem()
        if outcome.characters or outcome.spells:
            added = {"creature": len(outcome.characters), "spell": len(outcome.spells)}
            self.status.put(
                f"Added {names.listed(count(many, what) for what, many in added.items() if many)}.", "strong"
            )
            self._turn_to("Creatures" if outcome.characters else "Spells")
            if outcome.warnings:
                self.found.selectionModel().clear()  # or the buttons would act on an entry that is not shown
                self.page.setHtml(library_pages.of_warnings(outcome.warnings))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.progress.stop()
        self.closed.emit()
        super().closeEvent(event)
