"""An adventure that was read from a file or a paste, and is not yet in the campaign."""

from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.pictures import Picture, PrintedPage
from gmscreen.model.scene import Concealed
from gmscreen.rules.record import Count, Prose, Record


class Occupants(Record, frozen=True):
    """Who is in a room, as in “3 Orc Warriors”."""

    name: str  # of one of them
    count: Count = 1


class Room(Record, frozen=True):
    """One room of an adventure. `read_aloud` is its first passage; later ones are marked in the Markdown of `notes`."""

    name: str
    read_aloud: Prose = ""
    notes: Prose = ""
    traps: tuple[Concealed, ...] = ()
    cast: tuple[Occupants, ...] = ()
    chapter: str = ""
    is_note: bool = False
    page: PrintedPage | None = None
    pictures: tuple[Picture, ...] = ()


class Adventure(Record, frozen=True):
    rooms: tuple[Room, ...]
    creatures: tuple[ImportedCharacter, ...] = ()  # the stat blocks within the text
    warnings: tuple[str, ...] = ()
    title: str = ""  # its top heading, if it has one
    file: int | None = None  # the fingerprint of the path that it was read from
