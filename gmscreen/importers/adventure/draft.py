"""The rooms of an adventure while the GM splits, joins and renames them, before any is in the campaign."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.importers.adventure.passages import part_first_passage
from gmscreen.importers.adventure.reading import reread
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.prose.checks import find_checks
from gmscreen.prose.markdown import READ_ALOUD_MARK
from gmscreen.rules.ruleset import RuleSet

_LONGEST_HEADING = 60


@dataclass
class DraftRoom:
    room: Room  # under its name in the text, by which a later import finds it
    own_name: str = ""
    wanted: bool = True
    overwrites: bool = False  # it replaces the GM's edits since an earlier import, or comes back if removed
    dropped: set[str] = field(default_factory=set)  # the occupants who were read wrongly
    checks: int = field(init=False)

    def __post_init__(self) -> None:
        self.checks = len(find_checks(self.room.read_aloud)) + len(find_checks(self.room.notes))

    @property
    def name(self) -> str:
        return self.own_name or self.room.name

    @property
    def passages(self) -> int:
        later = self.room.notes.count(READ_ALOUD_MARK)
        return later + 1 if self.room.read_aloud else later

    @property
    def cast(self) -> tuple[Occupants, ...]:
        return tuple(each for each in self.room.cast if each.name not in self.dropped)


class AdventureDraft:
    def __init__(self, adventure: Adventure, rules: RuleSet) -> None:
        self.adventure = adventure
        self.rooms = [DraftRoom(room) for room in adventure.rooms]
        self._rules = rules
        self._as_read: dict[str, Room] = {}  # the file's version of each room that was split or joined

    @property
    def wanted(self) -> list[DraftRoom]:
        return [each for each in self.rooms if each.wanted]

    def split(self, place: int, before: str, after: str) -> None:
        """Split a room in two within its notes. A short first line of the second part becomes the new room's name."""
        old = self.rooms[place]
        if not after.strip() or not (before.strip() or old.room.read_aloud):
            raise Refusal("Click in the notes where the next room begins, then split.")
        heading, _, rest = after.strip().partition("\n")
        name = heading.strip("#*_ ")
        if len(name) > _LONGEST_HEADING or not names.fold(name) or name.startswith(">"):
            name = f"{old.name[:_LONGEST_HEADING]}, continued"
            rest = after
        first = self._reread(old.room.name, old.room.read_aloud, before.strip(), old.room.cast)
        parted = part_first_passage(rest.strip())
        second = self._reread(name, parted.read_aloud, parted.notes, old.room.cast)
        self._remember(old.room)
        self.rooms[place] = DraftRoom(first, old.own_name, old.wanted, dropped=old.dropped)
        self.rooms.insert(place + 1, DraftRoom(second, "", old.wanted, dropped=set(old.dropped)))

    def join(self, place: int) -> None:
        """Puts a room at the end of the one above it, under its name as a heading."""
        upper = self.rooms[place - 1]
        lower = self.rooms[place]
        parts = (upper.room.notes, f"### {lower.name}", _marked(lower.room.read_aloud), lower.room.notes)
        notes = "\n\n".join(filter(None, parts))
        limits.at_most("characters in a room’s notes", len(notes), limits.TEXT)
        joined = self._reread(upper.room.name, upper.room.read_aloud, notes, upper.room.cast + lower.room.cast)
        self._remember(upper.room)
        self._remember(lower.room)
        wanted = upper.wanted or lower.wanted
        self.rooms[place - 1] = DraftRoom(joined, upper.own_name, wanted, dropped=upper.dropped | lower.dropped)
        del self.rooms[place]

    def _remember(self, room: Room) -> None:
        if room in self.adventure.rooms:
            self._as_read[room.name] = room

    def _reread(self, name: str, read_aloud: str, notes: str, before: tuple[Occupants, ...]) -> Room:
        """The room as its text now stands. It keeps those who were known only by a stat block somewhere else."""
        room = reread(name, read_aloud, notes, self._rules)
        text = f"{read_aloud}\n{notes}".casefold()
        cast = {each.name.casefold(): each for each in room.cast}
        for each in before:
            if each.name.casefold() in text:
                cast.setdefault(each.name.casefold(), each)
        return replace(room, cast=tuple(cast.values()))

    def request(self, hostile: bool = False) -> ImportAdventure:
        """The import of the wanted rooms, which goes on to the first of them."""
        rooms = tuple(replace(each.room, cast=each.cast) for each in self.wanted)
        renamed = {place: each.own_name for place, each in enumerate(self.wanted) if each.own_name}
        overwritten = tuple(place for place, each in enumerate(self.wanted) if each.overwrites)
        as_read = {each.room.name: each.room for each in self.wanted if each.dropped} | self._as_read
        adventure = replace(self.adventure, rooms=rooms, warnings=())
        return ImportAdventure(adventure, hostile, True, renamed, overwritten, tuple(as_read.values()))


def _marked(passage: str) -> str:
    """A passage to read aloud, as it is written among the notes."""
    if not passage:
        return ""
    return "\n".join(f"> {line}".rstrip() for line in (READ_ALOUD_MARK, *passage.splitlines()))
