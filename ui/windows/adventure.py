"""The window that imports an adventure by drop, paste, file or folder, with a preview that can be corrected."""

from functools import partial
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QCheckBox

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.adventure import ImportAdventure, RoomFate, first_room
from gmscreen.formatting import count
from gmscreen.importers.adventure.draft import AdventureDraft, DraftRoom
from gmscreen.importers.adventure.reading import looks_like_adventure, read_adventure, read_adventure_path
from gmscreen.importers.reading import Progress
from gmscreen.library.matching import kinds_to_bring, match_creatures
from gmscreen.model.adventure import Occupants

from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.cells import Cell, press
from ..widgets.fields import Field, Prose
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window, finish_typing, main_window
from ..widgets.text import Text, section, short
from .creature_matches import CreatureMatches
from .reader import ReaderBar, what_is_read

_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_FILES = "Adventures (*.md *.markdown *.txt)"
_IMPORT_KEYS = QKeySequence("Ctrl+Return")
_GLANCED_AT = 200_000  # letters: enough to tell an adventure from stat blocks
_KEEPING = "Your texts and traps stay. Click “Edits kept” to take the file’s instead."
_REMOVED = "You removed this room after the last import. Click to bring it back, or to leave it out again."
_HOW = "Or drop a file or a folder on this window."
_SOURCES = (
    ("Markdown", "One file, with a heading for each room"),
    ("Obsidian", "A vault, or any folder of notes"),
    ("Homebrewery", "The source of a brew, or of a GM Binder document"),
    ("A PDF’s text", "Copied from your reader, and pasted as it is"),
)


@runtime_checkable
class _MainWindow(Protocol):
    """The main window, as far as an import needs it."""

    def go_to_play(self) -> None: ...


def _paths(given: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in given.urls() if url.isLocalFile()]


def holds_adventure(given: QMimeData) -> bool:
    """Whether what was dropped is for this window, and not for that of characters."""
    paths = _paths(given)
    if not paths:
        return looks_like_adventure(given.text()[:_GLANCED_AT])
    if paths[0].is_dir():
        return True
    if paths[0].suffix.lower() not in _TEXT_SUFFIXES:
        return False
    try:
        with paths[0].open(encoding="utf-8", errors="replace") as file:
            return looks_like_adventure(file.read(_GLANCED_AT))
    except OSError:
        return False  # The other window says why it cannot be read.


class AdventureWindow(Window):
    extent = (96, 52)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Import an adventure")
        self.draft: AdventureDraft | None = None
        self._selected = 0
        self.status = Text(tone="muted")
        self.progress: ReaderBar[AdventureDraft] = ReaderBar(self._finished)
        self.rooms = Grid("Rooms", fills=True)
        self.creatures = CreatureMatches(session, self.refresh)
        self.warnings = Grid("Warnings", 1)
        self.name = Field("Room name")
        self.aloud = Prose("Read-aloud text", "Nothing to read aloud was found.", 4)
        self.notes = Prose("GM notes")
        for box in (self.aloud, self.notes):
            box.setReadOnly(True)
            box.setTextInteractionFlags(box.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self._traps = Text(tone="muted", wrap=True)
        self._edits = Text(tone="weak", wrap=True)
        self._cast = Chips(look="small")
        self._changes = Chips()
        self._hostile = QCheckBox("Start the new NPCs as Hostile")
        self._hostile.toggled.connect(self.refresh)
        self._import = Button(look="main")
        self._how = what_is_read(_SOURCES)
        open_file = partial(files.open_file, self, "Import an adventure", _FILES, self._read)
        open_folder = partial(files.open_folder, self, "Import an adventure", None, self._read)
        sources = (
            Button("Paste", self._paste, icon="clipboard-paste"),
            Button("Open a file…", open_file, icon="file-text"),
            Button("Open a folder…", open_folder, icon="folder-open"),
        )
        texts = (section("Read aloud"), (self.aloud, 1), section("Your notes"), (self.notes, 3))
        text = column(self.name, *texts, self._traps, self._cast, self._changes)
        rooms_and_text = row((column(self._edits, (self.rooms, 1), (self.creatures, 1)), 6), (text, 5), gap=12)
        self._preview = boxed(column((rooms_and_text, 5), (self.warnings, 1)))
        self.lay_out(row(*sources, (self.status, 1)), self.progress, (self._how, 1), (self._preview, 1))
        self.frame.addLayout(row(self._hostile, 1, Button("Close", self.close), self._import))
        QShortcut(_IMPORT_KEYS, self, self._import.click)
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(event.mimeData())

    def _paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def take(self, given: QMimeData) -> None:
        paths = _paths(given)
        if len(paths) > 1:
            self.notice.tell(f"That is {len(paths)} files. Drop one at a time, or the folder that holds them.")
        else:
            self._read(paths[0] if paths else given.text())

    def _read(self, source: Path | str) -> None:
        self.notice.hide()
        rules = self.rules
        library = self.session.game.library

        def read(progress: Progress) -> AdventureDraft:
            library.kinds()  # Its first use is slow, so it is done off the window's thread.
            if isinstance(source, Path):
                return AdventureDraft(read_adventure_path(source, rules, progress).adventure, rules)
            return AdventureDraft(read_adventure(source, rules, progress).adventure, rules)

        self.progress.begin(read)
        self.progress.show_busy()
        self.refresh()

    def _finished(self, outcome: AdventureDraft | Refusal) -> None:
        if isinstance(outcome, Refusal):
            # The last preview stays, with its corrections.
            self.notice.tell(str(outcome))
        else:
            finish_typing(self)
            self.draft = outcome
            self.creatures.forget_choices()
            self._selected = first_room(outcome.adventure.rooms)
            self.warnings.fill(untitled(1), ([Cell(warning, "weak")] for warning in outcome.adventure.warnings))
        self.refresh()
        self._import.setFocus()

    def watches(self) -> object:
        return self.session.version

    def refresh(self) -> None:
        draft = self.draft
        self._how.setVisible(draft is None)
        self._preview.setVisible(draft is not None)
        self.status.put("" if draft else _HOW)
        self._hostile.setVisible(draft is not None)
        self._import.fill(Chip("Import", None))
        if self.progress.is_reading:
            self.status.put("Reading…")
        elif draft and draft.rooms:
            self._fill_rooms(draft)
            self._fill_room(draft)

    def _fill_rooms(self, draft: AdventureDraft) -> None:
        wanted = draft.wanted
        asked = draft.request()
        fates = dict(zip(map(id, wanted), asked.fates(self.campaign), strict=True))
        self.creatures.fill(list(match_creatures(asked.adventure, self.campaign, self.session.game.library).values()))
        edited = [each for each in wanted if fates[id(each)] == "edited"]
        rows = (self._row(place, each, fates.get(id(each))) for place, each in enumerate(draft.rooms))
        self.rooms.fill(("", "Room", "Read aloud", "Checks", "Traps", "Who", ""), rows, grow=(1, 5), left=(1, 5))
        found = (
            count(len(draft.rooms), "room"),
            count(sum(each.checks for each in draft.rooms), "check"),
            count(sum(len(each.room.traps) for each in draft.rooms), "trap"),
            count(len(draft.adventure.creatures), "stat block"),
        )
        self.status.put(f"Found {names.listed(found)}. Nothing changes until you import.")
        self._edits.setVisible(bool(edited))
        self._edits.put(f"You have edited {count(len(edited), 'room')} since the last import. {_KEEPING}")
        if wanted:
            request = partial(self._request, draft)
            keys = _IMPORT_KEYS.toString(QKeySequence.SequenceFormat.NativeText)
            bring = partial(self.play, request, self._imported)
            self._import.fill(Chip(f"Import {count(len(wanted), 'room')}", bring, tip=keys))

    def _request(self, draft: AdventureDraft) -> ImportAdventure:
        return replace(draft.request(self._hostile.isChecked()), kinds=kinds_to_bring(self.creatures.matches))

    def _row(self, place: int, each: DraftRoom, fate: RoomFate | None) -> list[Cell]:
        """One room's cells. `fate` is None for a room that is left out."""
        select = partial(self._select, place)
        flip = partial(self._flip_overwriting, each)
        numbers = (each.passages, each.checks, len(each.room.traps))
        outcomes = {
            None: Cell("Left out", "muted", act=select),
            "new": Cell("New", "muted", act=select),
            "updated": Cell("Update", "weak", act=select, tip="It takes the file’s changes. What was played stays."),
            "edited": press("Edits replaced" if each.overwrites else "Edits kept", flip, each.overwrites, _KEEPING),
            "removed": press("Brought back" if each.overwrites else "Stays removed", flip, each.overwrites, _REMOVED),
        }
        return [
            press("✓" if each.wanted else "–", partial(self._flip, each), each.wanted, "Import it, or leave it out"),
            Cell(each.name, look="" if each.wanted else "struck", act=select, on=place == self._selected),
            *(Cell(str(number) if number else "", act=select) for number in numbers),
            Cell(", ".join(map(_called, each.cast)), "muted", act=select),
            outcomes[fate],
        ]

    def _fill_room(self, draft: AdventureDraft) -> None:
        shown = draft.rooms[self._selected]
        self.name.put(shown.name, lambda text: self.attempt(partial(self._rename, shown, text)))
        self.aloud.put(shown.room.read_aloud)
        self.notes.put(shown.room.notes)
        self._traps.put(f"Traps: {names.listed(trap.name for trap in shown.room.traps)}")
        self._traps.setVisible(bool(shown.room.traps))
        about = "Click to leave out one who is not really there"
        self._cast.fill(
            Chip(short(_called(each)), partial(self._flip_occupants, shown, each), each in shown.cast, about)
            for each in shown.room.cast
        )
        split = partial(self.attempt, partial(self._split, draft))
        join = partial(self.attempt, partial(self._join, draft)) if self._selected else None
        self._changes.fill(
            (
                Chip("Split at the cursor", split, tip="Click in the notes where the next room begins"),
                Chip("Join to the room above", join),
            )
        )

    def _select(self, place: int) -> None:
        finish_typing(self)
        self._selected = place
        self.notice.hide()
        self.refresh()

    def _flip(self, room: DraftRoom) -> None:
        room.wanted = not room.wanted
        self.refresh()

    def _flip_overwriting(self, room: DraftRoom) -> None:
        room.overwrites = not room.overwrites
        self.refresh()

    def _flip_occupants(self, room: DraftRoom, occupants: Occupants) -> None:
        room.dropped ^= {occupants.name}
        self.refresh()

    def _rename(self, room: DraftRoom, name: str) -> None:
        room.own_name = names.tidy(name, "A room")
        self.refresh()

    def _split(self, draft: AdventureDraft) -> None:
        # Qt counts an emoji as two letters, so the cursor's position is no index into the text.
        cursor = self.notes.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        cut = len(cursor.selectedText())
        notes = draft.rooms[self._selected].room.notes
        draft.split(self._selected, notes[:cut], notes[cut:])
        self._select(self._selected + 1)

    def _join(self, draft: AdventureDraft) -> None:
        draft.join(self._selected)
        self._select(self._selected - 1)

    def _imported(self) -> None:
        window = main_window(self)
        self.close()
        if isinstance(window, _MainWindow):
            window.go_to_play()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.progress.stop()
        super().closeEvent(event)


def _called(occupants: Occupants) -> str:
    if occupants.count == 1:
        return occupants.name
    return f"{occupants.name} ×{occupants.count}"
