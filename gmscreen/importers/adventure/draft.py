"""The rooms of an adventure while the GM splits, joins and renames them, before any is in the campaign."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.scenes.contents import by_chapter
from gmscreen.importers.adventure.passages import part_first_passage
from gmscreen.importers.adventure.reading import reread
from gmscreen.importers.reading import Progress
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.pictures import Picture
from gmscreen.prose.checks import find_checks
from gmscreen.prose.markdown import READ_ALOUD_MARK
from gmscreen.rules.ruleset import RuleSet

_LONGEST_HEADING = 60
_ANCHOR_WORDS = 12


class RoomKey(NamedTuple):
    """What finds a room again in another reading of the same text."""

    chapter: str
    name: str
    number: int  # among those of that name in the chapter
    splits: tuple[int, ...] = ()  # the changes that split it off that room


class _Split(NamedTuple):
    room: RoomKey
    new: RoomKey
    before: str
    after: str


class _Join(NamedTuple):
    upper: RoomKey
    lower: RoomKey


@dataclass
class DraftRoom:
    room: Room  # under its name in the text, by which a later import finds it
    key: RoomKey
    own_name: str = ""
    wanted: bool = True
    overwrites: bool = False  # it replaces the GM's edits since an earlier import, or comes back if removed
    dropped: set[str] = field(default_factory=set)  # the occupants who were read wrongly
    made_note: bool | None = None  # whether it is a note, if the GM has said

    @cached_property
    def checks(self) -> int:
        return len(find_checks(self.room.read_aloud)) + len(find_checks(self.room.notes))

    @property
    def name(self) -> str:
        return self.own_name or self.room.name

    @property
    def chapter(self) -> str:
        return self.room.chapter

    @property
    def is_note(self) -> bool:
        return self.room.is_note if self.made_note is None else self.made_note

    @property
    def passages(self) -> int:
        later = self.room.notes.count(READ_ALOUD_MARK)
        return later + 1 if self.room.read_aloud else later

    @property
    def cast(self) -> tuple[Occupants, ...]:
        return tuple(each for each in self.room.cast if each.name not in self.dropped)

    @property
    def corrected(self) -> Room:
        return replace(self.room, cast=self.cast, is_note=self.is_note)

    def take_choices(self, other: "DraftRoom") -> None:
        self.own_name = other.own_name
        self.wanted = other.wanted
        self.overwrites = other.overwrites
        self.dropped = set(other.dropped)
        self.made_note = other.made_note


class AdventureDraft:
    def __init__(self, adventure: Adventure, rules: RuleSet) -> None:
        self.adventure = adventure
        self.rooms: list[DraftRoom] = []
        self.maps: dict[str, bool] = {}  # by file, whether a picture is to be a map
        self._rules = rules
        self._as_read: dict[RoomKey, Room] = {}  # the file's version of each room that was split or joined
        self._changes: list[_Split | _Join] = []
        self._absent: dict[RoomKey, DraftRoom] = {}  # the rooms of earlier readings, on pages not chosen now
        seen: Counter[tuple[str, str]] = Counter()
        for room in adventure.rooms:
            seen[room.chapter, room.name] += 1
            self.rooms.append(DraftRoom(room, RoomKey(room.chapter, room.name, seen[room.chapter, room.name])))

    @property
    def wanted(self) -> list[DraftRoom]:
        return [each for each in self.rooms if each.wanted]

    @property
    def pictures(self) -> list[Picture]:
        """Those of the wanted rooms, each once."""
        return list({picture.file: picture for each in self.wanted for picture in each.room.pictures}.values())

    def count_checks(self, progress: Progress) -> int:
        """The checks of all the rooms. Each room keeps its count, since finding them takes a second in a long book."""
        total = 0
        for done, each in enumerate(self.rooms):
            progress(done, len(self.rooms))
            total += each.checks
        return total

    def chapters(self) -> list[tuple[str, list[DraftRoom]]]:
        return by_chapter(each for each in self.rooms if not each.is_note)

    def place_of(self, key: RoomKey) -> int | None:
        return next((place for place, each in enumerate(self.rooms) if each.key == key), None)

    def split(self, place: int, before: str, after: str) -> None:
        """Split a room in two within its notes. A short first line of the second part becomes the new room's name."""
        old = self.rooms[place]
        if not after.strip() or not (before.strip() or old.room.read_aloud):
            raise Refusal("Click in the notes where the next room begins, then split.")
        new = old.key._replace(splits=(*old.key.splits, len(self._changes)))
        self._split(place, new, (old.room.read_aloud, before), after)
        self._changes.append(_Split(old.key, new, f"{old.room.read_aloud}\n\n{before}", after))

    def _split(self, place: int, new: RoomKey, first_texts: tuple[str, str], after: str) -> None:
        old = self.rooms[place]
        heading, _, rest = after.strip().partition("\n")
        name = heading.strip("#*_ ")
        if len(name) > _LONGEST_HEADING or not names.fold(name) or name.startswith(">"):
            name = f"{old.name[:_LONGEST_HEADING]}, continued"
            rest = after
        read_aloud, before = first_texts
        first = self._reread(old.room, read_aloud, before.strip(), old.room.cast)
        parted = part_first_passage(rest.strip())
        second = self._reread(replace(old.room, name=name, pictures=()), parted.read_aloud, parted.notes, old.room.cast)
        self._remember(old)
        self.rooms[place] = DraftRoom(first, old.key)
        self.rooms[place].take_choices(old)
        lower = DraftRoom(second, new, "", old.wanted, dropped=set(old.dropped), made_note=old.made_note)
        self.rooms.insert(place + 1, lower)

    def join(self, place: int) -> None:
        """Puts a room at the end of the one above it, under its name as a heading."""
        change = _Join(self.rooms[place - 1].key, self.rooms[place].key)
        self._join(place)
        self._changes.append(change)

    def _join(self, place: int) -> None:
        upper = self.rooms[place - 1]
        lower = self.rooms[place]
        parts = (upper.room.notes, f"### {lower.name}", _marked(lower.room.read_aloud), lower.room.notes)
        notes = "\n\n".join(filter(None, parts))
        limits.at_most("characters in a room’s notes", len(notes), limits.TEXT)
        pictures = {picture.file: picture for picture in upper.room.pictures + lower.room.pictures}
        both = replace(upper.room, pictures=tuple(pictures.values()))
        joined = DraftRoom(self._reread(both, both.read_aloud, notes, upper.room.cast + lower.room.cast), upper.key)
        self._remember(upper)
        self._remember(lower)
        joined.take_choices(upper)
        joined.wanted |= lower.wanted
        joined.dropped |= lower.dropped
        if upper.is_note and not lower.is_note:
            joined.made_note = False
        self._absent[lower.key] = lower
        self.rooms[place - 1 : place + 1] = [joined]

    def take_changes(self, earlier: "AdventureDraft") -> None:
        """Make again what the GM changed in another reading of the same text, such as one of other pages."""
        self._absent = earlier._absent | {each.key: each for each in earlier.rooms}
        self._changes = list(earlier._changes)
        self.maps |= earlier.maps
        chosen = dict(self._absent)
        self._take_choices(chosen)
        for change in self._changes:
            if isinstance(change, _Split):
                self._split_again(change)
            elif (place := self.place_of(change.lower)) and self.rooms[place - 1].key == change.upper:
                with suppress(Refusal):  # Together they have become too long, so they stay apart.
                    self._join(place)
        self._take_choices(chosen)

    def _take_choices(self, chosen: dict[RoomKey, DraftRoom]) -> None:
        for each in self.rooms:
            if each.key in chosen:
                each.take_choices(chosen[each.key])

    def _split_again(self, split: _Split) -> None:
        """Split at the same words. The first passage, which a reading takes out of the notes, goes back to its part."""
        place = self.place_of(split.room)
        if place is None:
            return
        room = self.rooms[place].room
        read_aloud = room.read_aloud
        cut = _start_of(split.after, room.notes, sought_from=len(split.before) - len(read_aloud))
        after = room.notes[cut:]
        if read_aloud and (pattern := _opening(read_aloud)).search(split.after) and not pattern.search(split.before):
            heading, _, rest = after.partition("\n\n")
            is_first = pattern.search(split.after.strip().partition("\n\n")[0]) is not None
            parts = (_marked(read_aloud), after) if is_first else (heading, _marked(read_aloud), rest)
            after = "\n\n".join(filter(None, parts))
            read_aloud = ""
        if after.strip():
            before = room.notes[:cut]
            first = (read_aloud, before) if read_aloud else part_first_passage(before)
            self._split(place, split.new, (first[0], first[1]), after)

    def _remember(self, each: DraftRoom) -> None:
        if not each.key.splits:
            self._as_read.setdefault(each.key, each.room)

    def _reread(self, old: Room, read_aloud: str, notes: str, before: tuple[Occupants, ...]) -> Room:
        """The room as its text now stands. It keeps those who were known only by a stat block somewhere else."""
        room = reread(old.name, read_aloud, notes, self._rules)
        text = f"{read_aloud}\n{notes}".casefold()
        cast = {each.name.casefold(): each for each in room.cast}
        for each in before:
            if each.name.casefold() in text:
                cast.setdefault(each.name.casefold(), each)
        return replace(old, read_aloud=room.read_aloud, notes=room.notes, traps=room.traps, cast=tuple(cast.values()))

    def request(self, hostile: bool = False) -> ImportAdventure:
        """The import of the wanted rooms, which goes on to the first of them."""
        wanted = self.wanted
        renamed = {place: each.own_name for place, each in enumerate(wanted) if each.own_name}
        overwritten = tuple(place for place, each in enumerate(wanted) if each.overwrites)
        as_read = {each.key: each.room for each in wanted if each.corrected != each.room} | self._as_read
        adventure = replace(self.adventure, rooms=tuple(each.corrected for each in wanted), warnings=())
        maps = tuple(picture for picture in self.pictures if self.maps.get(picture.file))
        return ImportAdventure(
            adventure, hostile, True, renamed, overwritten, tuple(as_read.values()), maps=maps, finds_opponents=True
        )


def _opening(text: str) -> re.Pattern[str]:
    """What finds a text's first words, whatever marks stand between them."""
    words: Sequence[str] = re.findall(r"[^\W_]+", text.replace(READ_ALOUD_MARK, ""))[:_ANCHOR_WORDS]
    return re.compile(r"[\W_]+".join(words) or r"(?!)")


def _start_of(part: str, notes: str, sought_from: int) -> int:
    """Where a part of some earlier notes starts in these. Of several places it is the nearest to `sought_from`."""
    for paragraph in part.strip().split("\n\n"):
        if places := [found.start() for found in _opening(paragraph).finditer(notes)]:
            place = min(places, key=lambda each: abs(each - sought_from))
            before, gap, lead = notes[:place].rpartition("\n\n")
            starts_paragraph = not any(map(str.isalnum, lead.replace(READ_ALOUD_MARK, "")))
            return len(before + gap) if starts_paragraph else place
    return len(notes)


def _marked(passage: str) -> str:
    """A passage to read aloud, as it is written among the notes."""
    if not passage:
        return ""
    return "\n".join(f"> {line}".rstrip() for line in (READ_ALOUD_MARK, *passage.splitlines()))
