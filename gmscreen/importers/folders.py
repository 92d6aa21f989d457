"""A folder of creatures and spells, such as an Obsidian vault, read as one import."""

import re
from collections.abc import Callable
from pathlib import Path

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import CharactersRead, Progress, quoted
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.powers import Spell

_NOTE_SUFFIXES = (".md", ".markdown", ".txt", ".text", ".html", ".htm")
_DATA_SUFFIXES = (".json", ".xml")
_MOST_ENTRIES = 50_000
_MOST_LISTED = 30
_FIGURE_OR_SPELL = re.compile(rb"(?:hit points|hit dice|\bhp)(?:<[^<>]{0,200}>|\W){1,80}+\d|casting.?time|statblock")


def read_folder(folder: Path, read: Callable[[Path], CharactersRead], progress: Progress) -> CharactersRead:
    """Reads each file with `read`. A refused file is a warning, and so is a name that an earlier file has given."""
    paths = files_under(folder)
    readings = []
    refusals = []
    other_notes = 0
    characters = 0
    for place, path in enumerate(paths):
        progress(place, len(paths))
        if _is_other_note(path):
            other_notes += 1
            continue
        try:
            readings.append(read(path))
        except Refusal as refusal:
            refusals.append(f"{quoted(path.relative_to(folder).as_posix())} is left out. {refusal}")
        else:
            characters += len(readings[-1].characters)
            check_count(characters)
    if not any(reading.characters or reading.spells for reading in readings):
        raise Refusal(" ".join([f"No creature or spell was found in {folder}.", *refusals[:3]]))
    warnings = refusals[:_MOST_LISTED]
    if len(refusals) > _MOST_LISTED:
        warnings.append(f"{count(len(refusals) - _MOST_LISTED, 'more file')} could not be read.")
    notes = [f"Passed over {count(other_notes, 'note')} with no stat block or spell."] if other_notes else []
    return _joined(readings, warnings, notes)


def _joined(readings: list[CharactersRead], warnings: list[str], notes: list[str]) -> CharactersRead:
    characters: dict[str, ImportedCharacter] = {}
    spells: dict[str, Spell] = {}
    sources: dict[str, str] = {}
    for reading in readings:
        # Nearly every note has properties or a description above its block.
        warnings += [warning for warning in reading.warnings if not warning.startswith(PREAMBLE_WARNING)]
        notes += reading.notes
        for name, text in reading.sources.items():
            sources.setdefault(name, text)
        differing = [who.name for who in reading.characters if characters.setdefault(names.fold(who.name), who) != who]
        differing += [each.name for each in reading.spells if spells.setdefault(names.fold(each.name), each) != each]
        warnings += [f"{name}: several files give it differently, and the first is kept." for name in differing]
    return CharactersRead(
        tuple(characters.values()),
        tuple(warnings),
        notes=tuple(notes),
        sources=sources,
        namesakes=frozenset().union(*(reading.namesakes for reading in readings)),
        spells=tuple(spells.values()),
    )


def _is_other_note(path: Path) -> bool:
    """Whether it is a note about something else, as most of a vault's are. If in doubt, its reader will say."""
    if path.suffix.lower() not in _NOTE_SUFFIXES:
        return False
    try:
        return not _FIGURE_OR_SPELL.search(path.read_bytes().replace(b"\0", b"").lower())
    except OSError:
        return False


def files_under(folder: Path) -> list[Path]:
    """The files that may hold creatures or spells, in order. A folder with too much text in them is refused."""
    found = files_with_suffixes(folder, _NOTE_SUFFIXES + _DATA_SUFFIXES)
    try:
        size = sum(path.stat().st_size for path in found)
    except OSError as error:
        raise _unreadable(error) from None
    if size > limits.IMPORT_UNPACKED_MEGABYTES * 10**6:
        most = limits.IMPORT_UNPACKED_MEGABYTES
        raise Refusal(f"The limit is {most} MB of text in a folder, and this has more. Import it in parts.")
    return sorted(found)


def files_with_suffixes(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The files of some kinds under a folder. Links are not followed, so that nothing outside it is read."""
    found = []
    waiting = [folder]
    entries = 0
    try:
        while waiting:
            children = list(waiting.pop().iterdir())
            entries += len(children)
            limits.at_most("files in a folder", entries, _MOST_ENTRIES)
            for path in children:
                if path.name.startswith(".") or path.is_symlink():
                    continue
                if path.is_dir():
                    waiting.append(path)
                elif path.suffix.lower() in suffixes and path.is_file():
                    found.append(path)
    except OSError as error:
        raise _unreadable(error) from None
    return found


def _unreadable(error: OSError) -> Refusal:
    return Refusal(f"{error.filename} could not be read: {error.strerror}.")
