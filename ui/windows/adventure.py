"""The window that imports an adventure by drop, paste, file or folder, with a preview that can be corrected."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.adventure import ImportAdventure, RoomFate, first_room, rooms_and_notes
from gmscreen.formatting import count
from gmscreen.importers.adventure.draft import AdventureDraft, DraftRoom, RoomKey
from gmscreen.importers.adventure.reading import looks_like_adventure
from gmscreen.importers.page_ranges import read_pages, written_pages
from gmscreen.importers.reading import Progress
from gmscreen.library.matching import kinds_to_bring, match_creatures

from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button, Chip
from ..widgets.fields import Field
from ..widgets.page import Window, finish_typing, main_window
from ..widgets.text import Text
from .adventure_lists import OutlineList, OutlineRow, summary
from .adventure_reading import AdventurePreview, ImportOptions, read_preview, restyled
from .adventure_review import Review
from .adventure_room import RoomPreview
from .creature_matches import CreatureMatches
from .reader import ReaderBar, what_is_read

_TEXT_SUFFIXES = (".md", ".markdown", ".txt", ".html", ".htm")
_BOOK_SUFFIXES = (".pdf", ".docx")
_IMPORT_KEYS = QKeySequence("Ctrl+Return")
_GLANCED_AT = 200_000  # letters: enough to tell an adventure from stat blocks
_SOURCES = (
    ("PDF", "A module as you bought it, with its pictures and maps"),
    ("Word", "A .docx file"),
    ("Markdown", "One file, with a heading for each room"),
    ("Obsidian", "A vault, or any folder of notes"),
    ("Homebrewery", "The source of a brew, or of a GM Binder document"),
    ("Plain text", "Copied from anywhere, and pasted as it is"),
)
# By a room's fate, and whether the file is to overwrite it.
_BADGES: dict[tuple[RoomFate | None, bool], str] = {
    ("updated", False): "Update",
    ("updated", True): "Update",
    ("edited", False): "Edits kept",
    ("edited", True): "Edits replaced",
    ("removed", False): "Stays removed",
    ("removed", True): "Brought back",
}


@runtime_checkable
class _MainWindow(Protocol):
    """The main window, as far as an import needs it."""

    def go_to_play(self) -> None: ...


def _paths(given: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]


def holds_adventure(given: QMimeData) -> bool:
    """Whether what was dropped is for this window, and not for that of characters. A book is told once it is read."""
    paths = _paths(given)
    if not paths:
        return looks_like_adventure(given.text()[:_GLANCED_AT])
    if paths[0].is_dir() or paths[0].suffix.lower() in _BOOK_SUFFIXES:
        return True
    if paths[0].suffix.lower() not in _TEXT_SUFFIXES:
        return False
    try:
        with paths[0].open(encoding="utf-8", errors="replace") as file:
            return looks_like_adventure(file.read(_GLANCED_AT))
    except OSError:
        return False  # The other window says why it cannot be read.


class AdventureWindow(Window):
    extent = (98, 52)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Import an adventure")
        self.preview: AdventurePreview | None = None
        self._being_read = ImportOptions("")
        self._may_be_bestiary = False
        self._selected = 0
        self._fates: dict[RoomKey, RoomFate] = {}
        self._title = Text(scale=1.25, bold=True)
        self.status = Text(tone="muted")
        self.progress: ReaderBar[AdventurePreview] = ReaderBar(self._finished)
        self.saving: ReaderBar[ImportAdventure] = ReaderBar(self._files_kept)
        self._cancel = Button("Cancel", self._stop_reading, "Stop reading. Nothing changes.")
        self.pages = Field("Pages", "All, or 3-10,14", lambda text: self.attempt(partial(self._choose_pages, text)), 9)
        self._page_box = boxed(row(Text("Pages", "muted"), self.pages))
        self.rooms = OutlineList(self._select, self._flip)
        self.room = RoomPreview(self, self._draft_changed)
        self.creatures = CreatureMatches(session, self.refresh)
        self.review = Review(self.creatures, self._flip_style)
        self._warning = Text(tone="weak")
        self._hostile = QCheckBox("Start all new NPCs as Hostile")
        self._hostile.setToolTip("Without this, only those whom a room sets against the party start as Hostile.")
        self._import = Button(look="main")
        self._how = what_is_read(_SOURCES)
        self._columns = boxed(row((self.rooms, 29), (self.room, 43), (self.review, 28), gap=22))
        heading = column(self._title, self.status, gap=0)
        top = row((heading, 1), self._cancel, self._page_box, *self._sources(), gap=8)
        self.lay_out(top, self.progress, self.saving, (self._how, 1), (self._columns, 1))
        self.frame.addLayout(row(self._hostile, (self._warning, 1), Button("Close", self.close), self._import, gap=8))
        QShortcut(_IMPORT_KEYS, self, self._import.click)
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self.setAcceptDrops(True)

    def _sources(self) -> list[Button]:
        open_file = partial(files.open_file, self, "Import an adventure", files.ADVENTURES, self._read_new)
        open_folder = partial(files.open_folder, self, "Import an adventure", None, self._read_new)
        return [
            Button("Open a file…", open_file, icon="file-text"),
            Button("Open a folder…", open_folder, look="quiet", icon="folder-open"),
            Button("Paste", self._paste, look="quiet", icon="clipboard-paste"),
        ]

    # Reading

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(event.mimeData())

    def _paste(self) -> None:
        self._take(QApplication.clipboard().mimeData() or QMimeData())

    def take(self, given: QMimeData) -> None:
        """Read what was dropped on the main window. A book that turns out to be a bestiary is handed on."""
        self._take(given)
        source = self._being_read.source
        self._may_be_bestiary = isinstance(source, Path) and source.suffix.lower() in _BOOK_SUFFIXES

    def _take(self, given: QMimeData) -> None:
        paths = _paths(given)
        if len(paths) > 1:
            self.notice.tell(f"That is {len(paths)} files. Drop one at a time, or the folder that holds them.")
        else:
            self._read_new(paths[0] if paths else given.text())

    def _read_new(self, source: Path | str) -> None:
        self._read(ImportOptions(source))

    def _choose_pages(self, text: str) -> None:
        pages = read_pages(text) if text.strip() else None
        self._read(self._being_read._replace(pages=pages))
        self.pages.put(text.strip())

    def _read(self, asked: ImportOptions) -> None:
        self._begin(asked, partial(read_preview, asked, self.campaign, self.session.game.library))

    def _flip_style(self, style: str) -> None:
        if self.preview:
            styles = self._being_read.styles ^ {style}
            self._begin(
                self.preview.asked._replace(styles=styles),
                partial(restyled, self.preview, styles, self.campaign, self.session.game.library),
            )

    def _begin(self, asked: ImportOptions, read: Callable[[Progress], AdventurePreview]) -> None:
        if self.saving.is_reading:
            return
        self.notice.hide()
        if asked.pages is None:
            self.pages.put("")
        self._being_read = asked
        self._may_be_bestiary = False

        def work(progress: Progress) -> AdventurePreview:
            preview = read(progress)
            preview.draft.count_checks(progress)  # It is slow the first time, so it is off the window's thread.
            return preview

        self.progress.begin(work)
        self.progress.show_busy()
        self._fill_frame()

    def _stop_reading(self) -> None:
        """The last preview stays, with its corrections."""
        self.progress.stop()
        if self.preview:
            self._being_read = self.preview.asked
            self.pages.put(written_pages(self._being_read.pages or ()))
        self._fill_frame()

    def _finished(self, outcome: AdventurePreview | Refusal) -> None:
        if isinstance(outcome, Refusal):
            self._stop_reading()
            self.notice.tell(str(outcome))
        elif outcome.is_bestiary and self._may_be_bestiary:
            self._import_creatures()
        else:
            self._show(outcome)

    def _show(self, new: AdventurePreview) -> None:
        finish_typing(self.room)
        old = self.preview
        selected = None
        if old and old.asked.source == new.asked.source:
            new.draft.take_changes(old.draft)
            selected = new.draft.place_of(old.draft.rooms[self._selected].key)
        else:
            self.creatures.forget_choices()
            self.review.begin()
        self.preview = new
        self._selected = first_room([each.corrected for each in new.draft.rooms]) if selected is None else selected
        self.refresh()
        self.rooms.reveal(new.draft.rooms[self._selected].key)
        if selected is None:
            self._import.setFocus()
        if new.is_bestiary and isinstance(new.asked.source, Path):
            offer = Chip("Import its creatures instead", self._import_creatures)
            self.notice.tell("This looks like a bestiary, and not an adventure.", offer, "weak")

    def _import_creatures(self) -> None:
        from .importing import ImportWindow

        given = QMimeData()
        given.setUrls([QUrl.fromLocalFile(str(self._being_read.source))])
        window = self.open(ImportWindow)
        window.take(given)
        self.close()
        window.activateWindow()

    # The preview

    def watches(self) -> object:
        return self.session.version

    def refresh(self) -> None:
        if self.preview:
            draft = self.preview.draft
            request = draft.request()
            self._fates = dict(zip((each.key for each in draft.wanted), request.fates(self.campaign), strict=True))
            matches = match_creatures(request.adventure, self.campaign, self.session.game.library)
            self.creatures.fill(list(matches.values()))
            self.review.put(self.preview)
            self.rooms.thumbnails = self.preview.thumbnails
            self._fill_rooms(draft)
        self._fill_frame()

    def _fill_frame(self) -> None:
        """Fill the heading and the foot, which are all that changes while a file is being read."""
        preview = self.preview
        source = self._being_read.source
        is_busy = self.progress.is_reading or self.saving.is_reading
        self._how.setVisible(preview is None)
        self._columns.setVisible(preview is not None)
        self._columns.setEnabled(not self.saving.is_reading)
        self._hostile.setVisible(preview is not None)
        self._cancel.setVisible(self.progress.is_reading)
        self._page_box.setVisible(self._being_read.is_pdf)
        self._title.put(source.name if isinstance(source, Path) else "Pasted text" if source else "Import an adventure")
        self.status.put(self._status())
        warning = self._warned() if preview else ""
        promise = "Nothing changes until you import." if preview else ""
        self._warning.put(warning or promise, "weak" if warning else "muted")
        wanted = [each.corrected for each in preview.draft.wanted] if preview and not is_busy else []
        keys = _IMPORT_KEYS.toString(QKeySequence.SequenceFormat.NativeText)
        bring = partial(self.attempt, self._keep_files) if wanted else None
        self._import.fill(Chip(f"Import {rooms_and_notes(wanted)}".strip(), bring, tip=keys))

    def _status(self) -> str:
        if self.saving.is_reading:
            return "Keeping its pictures and pages with the campaign…"
        if self.progress.is_reading:
            return "Reading…"
        if not self.preview:
            return "Open a file, or drop a file or a folder on this window."
        draft = self.preview.draft
        numbers = {
            "room": sum(not each.is_note for each in draft.rooms),
            "note": sum(each.is_note for each in draft.rooms),
            "passage": sum(each.passages for each in draft.rooms),
            "check": sum(each.checks for each in draft.rooms),
            "trap": sum(len(each.room.traps) for each in draft.rooms),
            "stat block": len(draft.adventure.creatures),
            "picture": len(self.preview.thumbnails),
        }
        found = names.listed(count(number, noun) for noun, number in numbers.items() if number)
        return f"Found {found}."

    def _warned(self) -> str:
        edited = list(self._fates.values()).count("edited")
        blank = sum(each.kind is None for each in self.creatures.matches)
        warnings = (
            f"You have edited {count(edited, 'room')} since the last import, and your edits stay." if edited else "",
            f"Numbers are missing for {count(blank, 'creature')}." if blank else "",
        )
        return " ".join(warnings).strip()

    def _fill_rooms(self, draft: AdventureDraft) -> None:
        shown = draft.rooms[self._selected]
        self.rooms.put(list(self._entries(draft, shown)))
        self.room.put(draft, self._selected, self._fates.get(shown.key))

    def _entries(self, draft: AdventureDraft, shown: DraftRoom) -> Iterator[OutlineRow]:
        notes = [each for each in draft.rooms if each.is_note]
        for chapter, rooms in (*draft.chapters(), ("Notes", notes)):
            if rooms:
                yield OutlineRow(chapter or "Rooms")
            for each in rooms:
                badge = _BADGES.get((self._fates.get(each.key), each.overwrites), "")
                pictures = tuple(picture.file for picture in each.room.pictures)
                yield OutlineRow(each.name, each.key, summary(each), each.wanted, each is shown, badge, pictures)

    def _select(self, key: RoomKey) -> None:
        finish_typing(self.room)
        self.notice.hide()
        if self.preview:
            self._selected = self.preview.draft.place_of(key) or 0
            self._fill_rooms(self.preview.draft)
            self.rooms.reveal(key)

    def _flip(self, key: RoomKey) -> None:
        if self.preview:
            room = self.preview.draft.rooms[self.preview.draft.place_of(key) or 0]
            room.wanted = not room.wanted
            self._draft_changed(key)

    def _draft_changed(self, key: RoomKey) -> None:
        if self.preview:
            self._selected = self.preview.draft.place_of(key) or 0
            self.notice.hide()
            self.refresh()
            self.rooms.reveal(key)

    # Importing

    def _keep_files(self) -> None:
        """Begin the import. A book can be large, so its files are copied off the window's thread."""
        if not self.preview:
            return
        request = self.preview.draft.request(self._hostile.isChecked())
        request = replace(request, kinds=kinds_to_bring(self.creatures.matches))
        wanted = {name: self.preview.read.files[name] for name in request.files()}
        if not wanted:
            self._files_kept(request)
            return
        campaign = self.campaign
        attachments = self.session.game.attachments

        def keep(_: Progress) -> ImportAdventure:
            request.check(campaign)
            attachments.keep(wanted)
            return request

        self.saving.begin(keep)
        self.saving.show_busy()
        self._fill_frame()

    def _files_kept(self, outcome: ImportAdventure | Refusal) -> None:
        self._fill_frame()
        if isinstance(outcome, Refusal):
            self.notice.tell(str(outcome))
        else:
            self.awake = False  # The preview need not follow its own import.
            if not self.play(outcome, self._imported):
                self.awake = True

    def _imported(self) -> None:
        window = main_window(self)
        self.close()
        if isinstance(window, _MainWindow):
            window.go_to_play()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.saving.wait()  # An import that is copying its files is finished, and not left half done.
        super().closeEvent(event)
        self.progress.stop()
