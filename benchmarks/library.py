"""How long the library takes to open, search and save, with 5,000 creatures of the GM's own.

Run `python -m benchmarks.library`.
"""

import platform
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from gmscreen.importers.reading import CharactersRead
from gmscreen.library.shelf import Shelf
from gmscreen.model.imported import ImportedCharacter

CREATURES = 5_000
TYPED = ("dragon cr 5", "goblins", "undead 1-3", "young red")


def milliseconds(act: Callable[[], object]) -> float:
    """Processor time, which other programs disturb least."""
    start = time.process_time()
    act()
    return (time.process_time() - start) * 1000


def measure(home: Path) -> dict[str, float]:
    shelf = Shelf("fifth", home)
    times = {"Parse the SRD, once for each release": milliseconds(shelf.kinds)}
    times["Read the SRD from its cache"] = milliseconds(Shelf("fifth", home).kinds)
    copies = enumerate(islice(cycle(shelf.kinds()), CREATURES))
    kinds = [replace(kind, name=f"{kind.name} of Vale{number}") for number, kind in copies]
    reading = CharactersRead(tuple(ImportedCharacter.of_kind(kind.name, kind) for kind in kinds))
    times[f"Save {CREATURES:,} creatures"] = milliseconds(partial(shelf.add, reading))
    times["The library’s part of the start"] = milliseconds(partial(Shelf, "fifth", home))
    shelf = Shelf("fifth", home)
    times["Open them, and list them all"] = milliseconds(partial(shelf.search, ""))
    keys = [text[:length] for text in TYPED for length in range(1, len(text) + 1)]
    times["The slowest key of a search"] = max(milliseconds(partial(shelf.search, text)) for text in keys)
    times["Save one more"] = milliseconds(partial(shelf.keep, replace(kinds[0], name="One more")))
    return times


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    with TemporaryDirectory() as folder:
        for what, taken in measure(Path(folder)).items():
            print(f"{what}: {taken:,.0f} ms")
