"""Conflicted copies of a library's file, which a sync client leaves when two machines have both changed it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.storage import atomic

_MERGED = "merged"  # the folder for copies that have been dealt with
_OTHER = " (other copy)"
T = TypeVar("T", Kind, Spell)


def copies_of(path: Path) -> list[Path]:
    """Each client adds something of its own between the name and “.json”. A copy that equals the file is none."""
    copy_name = re.compile(rf"{re.escape(path.stem)}(?!\.previous)[^a-z].*\.json", re.IGNORECASE)
    try:
        found = sorted(each for each in path.parent.iterdir() if copy_name.fullmatch(each.name) and each.is_file())
    except OSError:
        return []
    return [each for each in found if _differs(each, path)]


def _differs(copy: Path, path: Path) -> bool:
    with suppress(OSError):
        return copy.stat().st_size != path.stat().st_size or atomic.contents(copy) != atomic.contents(path)
    return True


def merged(own: Iterable[T], other: Iterable[T]) -> tuple[T, ...]:
    """All of both. Where they differ under one name, the other's entry is kept under a new name."""
    by_name = {names.fold(each.name): each for each in own}
    for each in other:
        if by_name.setdefault(names.fold(each.name), each) == each:
            continue
        renamed = replace(each, name=each.name[: limits.NAME - len(_OTHER) - 3] + _OTHER)
        if by_name.get(names.fold(renamed.name)) != renamed:
            name = names.unused(renamed.name, (kept.name for kept in by_name.values()))
            by_name[names.fold(name)] = replace(each, name=name)
    return tuple(by_name.values())


def set_aside(copy: Path) -> None:
    """Moves a copy to where it is kept for good, and no longer noticed."""
    folder = copy.with_name(_MERGED)
    folder.mkdir(exist_ok=True)
    stem = names.unused(copy.stem, (each.stem for each in folder.iterdir()))
    copy.rename(folder / f"{stem}.json")
