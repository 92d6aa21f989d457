"""A campaign's pictures and PDFs, each kept in a file that is named by its hash and is never changed or deleted."""

import hashlib
import io
import re
import zlib
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import IO

from gmscreen.errors import NotSaved
from gmscreen.storage import atomic

FOLDER = "attachments"
_NAME = r"[0-9a-f]{64}\.(?:png|jpg|webp|pdf)"
_CHUNK = 2**20

Opener = Callable[[], IO[bytes]]


class _BadSource(Exception):
    """The file that is being copied cannot be read, or does not have the hash in its name."""


def is_name(name: str) -> bool:
    return re.fullmatch(_NAME, name) is not None


def named_in(saved: bytes) -> list[str]:
    """The attachments that some JSON names, each once."""
    return list(dict.fromkeys(re.findall(_NAME, saved.decode(errors="replace"))))


class Attachments:
    """The attachments of the campaign in a folder. Keep a file before playing the request that names it."""

    def __init__(self, campaign_folder: Path) -> None:
        self.folder = campaign_folder / FOLDER

    def path(self, name: str) -> Path | None:
        """Where a file is, or None if it is missing."""
        with suppress(OSError):
            if is_name(name) and (self.folder / name).is_file():
                return self.folder / name
        return None

    def is_whole(self, name: str) -> bool:
        """Whether a file is there and still has its hash. This reads all of it."""
        path = self.path(name)
        try:
            if path:
                with path.open("rb") as file:
                    return name.startswith(hashlib.file_digest(file, "sha256").hexdigest())
        except OSError:
            pass
        return False

    def names(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*.*") if is_name(path.name))

    def keep(self, files: Mapping[str, bytes | Path]) -> None:
        """Write all of these files, or none. One that is there already is written again only if it is damaged."""
        self._write_all({name: opener_of(source) for name, source in files.items()}, skip_damaged=False)

    def take_in(self, files: Mapping[str, Opener]) -> None:
        """Like `keep`, for files from an export or another folder. A damaged one is left out, and so becomes a gap."""
        self._write_all(files, skip_damaged=True)

    def openers(self) -> dict[str, Opener]:
        """Every file, for another campaign to take in."""
        return {name: opener_of(self.folder / name) for name in self.names()}

    def _write_all(self, files: Mapping[str, Opener], *, skip_damaged: bool) -> None:
        added = []
        try:
            for name, opener in files.items():
                if not self.is_whole(name):
                    if self.path(name) is None:
                        added.append(name)
                    self._write(name, opener, skip_damaged)
        except BaseException as error:
            self._remove(added)
            if isinstance(error, OSError):
                raise NotSaved(f"A picture or a PDF could not be saved: {error.strerror or error}.") from None
            raise

    def _write(self, name: str, opener: Opener, skip_damaged: bool) -> None:
        if not is_name(name):
            raise NotSaved(f"“{name}” is not the name of a picture or a PDF.")
        self.folder.mkdir(exist_ok=True)
        try:
            with closing(_checked_chunks(opener, name)) as chunks:
                atomic.write(self.folder / name, chunks)
        except _BadSource:
            if not skip_damaged:
                raise NotSaved("A picture or a PDF has changed or gone since it was read. Add it again.") from None

    def _remove(self, names: Iterable[str]) -> None:
        for name in filter(is_name, names):
            with suppress(OSError):
                (self.folder / name).unlink()


def opener_of(source: bytes | Path) -> Opener:
    if isinstance(source, bytes):
        return partial(io.BytesIO, source)
    return lambda: source.open("rb")


def _checked_chunks(opener: Opener, name: str) -> Generator[bytes, None, None]:
    """Read a file in pieces, and raise _BadSource unless it is read to its end and has the hash in `name`."""
    from zipfile import BadZipFile

    digest = hashlib.sha256()
    try:
        with opener() as source:
            while chunk := source.read(_CHUNK):
                digest.update(chunk)
                yield chunk
    except (OSError, EOFError, RuntimeError, BadZipFile, zlib.error):
        raise _BadSource from None
    if not name.startswith(digest.hexdigest()):
        raise _BadSource
