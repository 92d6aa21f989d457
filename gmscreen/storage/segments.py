"""The older log: files of 200 entries, each written once."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.model.log import Entry, Event
from gmscreen.storage import atomic
from gmscreen.storage.document import SEGMENT

_DECODER = msgspec.json.Decoder(list[Entry])


def name(number: int) -> str:
    return f"log/{number:06}.json"


def write(folder: Path, number: int, data: bytes) -> None:
    (folder / "log").mkdir(exist_ok=True)
    atomic.write(folder / name(number), data)


def read(folder: Path, number: int) -> Sequence[Entry]:
    """A damaged one costs its own stretch, and leaves an entry that says so."""
    try:
        return _DECODER.decode(atomic.read(folder / name(number), limits.CAMPAIGN_MEGABYTES))
    except (Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        last = number * SEGMENT
        lost = Event("note", f"Entries {last - SEGMENT + 1} to {last} cannot be read", (f"{name(number)} is damaged.",))
        return [Entry(last, 0, 0, "", lost)]


def on_disk(folder: Path) -> list[int]:
    return sorted(int(path.stem) for path in (folder / "log").glob("[0-9]" * 6 + ".json"))
