"""The creatures and spells that come with a rule set.

Reading their text takes a second or so, which each terminal command would pay. So the result is cached in a file, which
is good for as long as the program's own files are unchanged, and may be deleted at any time.
"""

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

import msgspec

import gmscreen
from gmscreen.library.own_file import Contents
from gmscreen.rules.sets import rule_set
from gmscreen.storage import atomic


class _Cached(msgspec.Struct):
    program: int
    contents: Contents


def bundled(rules_name: str, cache_folder: Path | None) -> Contents:
    if cache_folder is None:
        return _parsed(rules_name)
    path = cache_folder / f"{rules_name}.json"
    with suppress(OSError, ValueError, RecursionError):
        cached = msgspec.json.decode(atomic.contents(path), type=_Cached)
        if cached.program == _program():
            return cached.contents
    contents = _parsed(rules_name)
    with suppress(OSError):
        cache_folder.mkdir(parents=True, exist_ok=True)
        atomic.write(path, msgspec.json.encode(_Cached(_program(), contents)))
    return contents


@cache
def _parsed(rules_name: str) -> Contents:
    from gmscreen.importers.bundled import read_bundled

    reading = read_bundled(rule_set(rules_name))
    return Contents(kinds=tuple(each.as_kind() for each in reading.characters), spells=reading.spells)


@cache
def _program() -> int:
    """A checksum of the version, and of the sizes and dates of the executable and the package's files."""
    package = Path(gmscreen.__file__).parent
    files = [path for path in package.rglob("*.*") if path.suffix != ".pyc"]
    stats = (path.stat() for path in (Path(sys.executable), *sorted(files)))
    return crc32(repr((gmscreen.__version__, [(each.st_size, each.st_mtime_ns) for each in stats])).encode())
