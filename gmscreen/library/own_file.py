"""The file that holds the GM's own creatures and spells for one rule set."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from gmscreen import limits
from gmscreen.errors import NotSaved, Refusal, Unopenable
from gmscreen.library import conflicted_copies
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.storage import atomic
from gmscreen.storage.document import BYTE_ORDER_MARK

FORMAT = 1
_LOCK_SECONDS = 5


class _LibraryFormat(msgspec.Struct):
    format: int


class Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    kinds: tuple[Kind, ...] = ()
    spells: tuple[Spell, ...] = ()


NOTHING = Contents()


class OwnFile:
    """Every window and terminal shares the file, so a change is made under a lock, to what the file holds just then.

    With no `path` the contents are kept in memory alone.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._contents = NOTHING
        self._damage = ""
        self._seen: tuple[int, int, int] | None = None

    def read(self) -> Contents:
        """What the file holds. It is decoded again only if it has changed, and one that cannot be is refused."""
        if self._path is None:
            return self._contents
        stamp = _stamp(self._path)
        if stamp != self._seen:
            data = atomic.read(self._path, limits.LIBRARY_MEGABYTES) if stamp else None
            self._seen = stamp
            self._damage = ""
            try:
                self._contents = NOTHING if data is None else _decoded(data)
            except Refusal as refusal:
                self._damage = f"{self._path} {refusal} It is left as it is.{_remedy(self._path)}"
        if self._damage:
            raise Unopenable(self._damage)
        return self._contents

    def change(self, changed: Callable[[Contents], Contents]) -> None:
        """Save what `changed` makes of the contents. The version before is kept beside the file."""
        if self._path is None:
            self._contents = changed(self._contents)
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_name("library.lock"), timeout=_LOCK_SECONDS):
                self._save(self._path, changed(self.read()))
        except Timeout:
            raise NotSaved("Another window or terminal is saving the library. Try again.") from None
        except OSError as error:
            raise NotSaved(f"The library could not be saved in {self._path.parent}: {error.strerror}.") from None

    def merge_copies(self) -> None:
        """Add what each conflicted copy holds, and only then set that copy aside."""
        for copy in conflicted_copies.copies_of(self._path) if self._path else ():
            data = atomic.read(copy, limits.LIBRARY_MEGABYTES)
            try:
                other = _decoded(data)
            except Refusal as refusal:
                raise Refusal(f"{copy} {refusal} It is left as it is.") from None
            self.change(partial(_merged, other=other))
            try:
                conflicted_copies.set_aside(copy)
            except OSError as error:
                raise NotSaved(f"{copy} was merged, and could not be moved: {error.strerror}.") from None

    def _save(self, path: Path, contents: Contents) -> None:
        if contents == self._contents:
            return
        data = msgspec.json.encode(contents)
        if len(data) > limits.LIBRARY_MEGABYTES * 10**6:
            raise NotSaved(f"The library would be over the limit of {limits.LIBRARY_MEGABYTES} MB.")
        try:
            _decoded(data)
        except Refusal as refusal:
            raise NotSaved(f"Nothing was saved, because what was to be added {refusal}") from None
        atomic.remove_leftovers(path.parent)
        with suppress(FileNotFoundError):
            atomic.write(_previous(path), atomic.contents(path))
        atomic.write(path, data)
        self._contents = contents
        self._seen = _stamp(path)


def _merged(own: Contents, other: Contents) -> Contents:
    kinds = conflicted_copies.merged(own.kinds, other.kinds)
    return Contents(kinds=kinds, spells=conflicted_copies.merged(own.spells, other.spells))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """What tells one version of a file from another, or None if there is no file."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Unopenable(f"{path} could not be read: {error.strerror}.") from None
    return found.st_ino, found.st_mtime_ns, found.st_size


def _previous(path: Path) -> Path:
    return path.with_suffix(".previous.json")


def _remedy(path: Path) -> str:
    return f" The version before it is {_previous(path).name}." if _previous(path).exists() else ""


def _decoded(data: bytes) -> Contents:
    """A refusal here reads on from the file's name."""
    data = data.removeprefix(BYTE_ORDER_MARK)
    try:
        version = msgspec.json.decode(data, type=_LibraryFormat).format
        if version > FORMAT:
            raise Refusal(f"was saved by a newer GM Screen (format {version}; this one reads {FORMAT}).")
        return msgspec.json.decode(data, type=Contents)
    except msgspec.ValidationError as error:
        raise Refusal(f"has a mistake in it: {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(f"is cut short or damaged ({error}).") from None
