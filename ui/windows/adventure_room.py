"""The middle of an adventure's preview: one room as it will look, and the ways to correct it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from gmscreen import names
from gmscreen.features.scenes.adventure import RoomFate
from gmscreen.importers.adventure.draft import AdventureDraft, DraftRoom, RoomKey
from gmscreen.model.adventure import Occupants

from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Act, Button, Chip, Chips
from ..widgets.fields import Field, Prose
from ..widgets.page import Page
from ..widgets.text import Text, section, short
from .adventure_lists import called
from .room_page import RoomPage

_FATES: dict[RoomFate | None, tuple[str, str]] = {
    "edited": ("You have edited this room since the last import.", "Take the file’s text and traps"),
    "removed": ("You removed this room after the last import.", "Bring it back"),
}


class RoomPreview(QWidget):
    """`changed` is told which room to show, whenever the draft has been changed."""

    def __init__(self, page: Page, changed: Callable[[RoomKey], None]) -> None:
        super().__init__()
        self._page = page
        self._changed = changed
        self._shown: RoomKey | None = None
        self._is_splitting = False
        self.name = Field("Room name")
        self.text = RoomPage("The room’s text")
        self.notes = Prose("GM notes")
        self.notes.setReadOnly(True)
        self.notes.setTextInteractionFlags(
            self.notes.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._room = Button(look="segment")
        self._note = Button(look="segment")
        self._fate = Text(tone="weak", wrap=True)
        self._overwrite = Button(look="small")
        self._earlier = boxed(row((self._fate, 1), self._overwrite))
        self._traps = Text(tone="muted", wrap=True)
        self._cast = Chips(look="small")
        self._who = boxed(column(section("Who is here"), self._cast))
        self._how = Text("Click where the next room begins.", "muted")
        self._split = Button(look="quiet")
        self._other = Button(look="quiet")
        kind = boxed(row(self._room, self._note, gap=0), "segments")
        texts = ((self.text, 1), (self.notes, 1))
        foot = row(self._split, self._other, 1, self._how)
        self.setLayout(column(row((self.name, 1), kind), self._earlier, *texts, self._traps, self._who, foot, gap=8))

    def put(self, draft: AdventureDraft, place: int, fate: RoomFate | None) -> None:
        shown = draft.rooms[place]
        if shown.key != self._shown:
            self._shown = shown.key
            self._is_splitting = False
            self.text.to_top()
        self.name.put(shown.name, lambda text: self._page.attempt(partial(self._rename, shown, text)))
        self._room.fill(Chip("Room", partial(self._make_note, shown, False), not shown.is_note, "A place to play in"))
        about = "Your background, which is listed apart from the rooms"
        self._note.fill(Chip("Note", partial(self._make_note, shown, True), shown.is_note, about))
        self._earlier.setVisible(fate in _FATES)
        if fate in _FATES:
            told, offer = _FATES[fate]
            self._fate.put(told)
            self._overwrite.fill(Chip(offer, partial(self._flip_overwriting, shown), shown.overwrites))
        self.text.show_text(shown.room.read_aloud, shown.room.notes)
        self.notes.put(shown.room.notes)
        self._traps.put(f"Traps: {names.listed(trap.name for trap in shown.room.traps)}")
        self._traps.setVisible(bool(shown.room.traps))
        about = "Click to leave out one who is not really there"
        self._cast.fill(
            Chip(short(called(each)), partial(self._flip_occupants, shown, each), each in shown.cast, about)
            for each in shown.room.cast
        )
        self._who.setVisible(bool(shown.room.cast))
        self._fill_foot(draft, place)

    def _fill_foot(self, draft: AdventureDraft, place: int) -> None:
        self.text.setVisible(not self._is_splitting)
        self.notes.setVisible(self._is_splitting)
        self._how.setVisible(self._is_splitting)
        flip = partial(self._flip_splitting, draft, place)
        if self._is_splitting:
            self._split.fill(Chip("Split at the cursor", self._tried(self._cut, draft, place), True, icon="scissors"))
            self._other.fill(Chip("Do not split", flip))
            return
        self._split.fill(Chip("Split…", flip, None, "Make two rooms of this one", "scissors"))
        about = f"Put this at the end of {draft.rooms[place - 1].name}" if place else "Nothing comes before this"
        join = self._tried(self._join, draft, place) if place else None
        self._other.fill(Chip("Join to the one before", join, None, about, "merge"))

    def _tried(self, change: Callable[[AdventureDraft, int], None], draft: AdventureDraft, place: int) -> Act:
        return partial(self._page.attempt, partial(change, draft, place))

    def _flip_splitting(self, draft: AdventureDraft, place: int) -> None:
        self._is_splitting = not self._is_splitting
        self._fill_foot(draft, place)
        if self._is_splitting:
            self.notes.setFocus()

    def _make_note(self, room: DraftRoom, is_note: bool) -> None:
        room.made_note = is_note
        self._changed(room.key)

    def _flip_overwriting(self, room: DraftRoom) -> None:
        room.overwrites = not room.overwrites
        self._changed(room.key)

    def _flip_occupants(self, room: DraftRoom, occupants: Occupants) -> None:
        room.dropped ^= {occupants.name}
        self._changed(room.key)

    def _rename(self, room: DraftRoom, name: str) -> None:
        room.own_name = names.tidy(name, "A room")
        self._changed(room.key)

    def _cut(self, draft: AdventureDraft, place: int) -> None:
        # Qt counts an emoji as two letters, so the cursor's position is no index into the text.
        cursor = self.notes.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        cut = len(cursor.selectedText())
        notes = draft.rooms[place].room.notes
        draft.split(place, notes[:cut], notes[cut:])
        self._changed(draft.rooms[place + 1].key)

    def _join(self, draft: AdventureDraft, place: int) -> None:
        draft.join(place)
        self._changed(draft.rooms[place - 1].key)
