"""The pictures that a Markdown or HTML file points to. They are taken only from within the adventure's folder."""

import base64
import binascii
import re
from functools import cached_property
from itertools import islice
from os import walk
from pathlib import Path
from urllib.parse import unquote

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.pictures import read_picture, read_picture_file
from gmscreen.importers.reading import quoted
from gmscreen.model.pictures import Picture

_ADDRESS = re.compile(r"(?:[a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)
_DRIVE = re.compile(r"[a-z]:|file:", re.IGNORECASE)
_MOST_FOLDERS_SEARCHED = 2_000
_MOST_WARNINGS = 20
_OUTSIDE = "It is outside the adventure’s folder."


def file_name(link: str) -> str:
    """The last part of a link, or nothing if it holds the picture itself."""
    return "" if link.startswith("data:") else re.split(r"[/\\]", unquote(link).strip().rstrip("/"))[-1]


class PictureFolder:
    """The folder of an adventure, which all its files share."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def find(self, link: str, beside: Path) -> Path:
        """The file that a link means: from the linking file, from the top folder, or by its name alone."""
        links = list(
            dict.fromkeys(each.replace("\\", "/") for each in (link, unquote(link), unquote(link).split("?")[0]))
        )
        if _DRIVE.match(links[-1]):
            raise Refusal(_OUTSIDE)
        try:
            paths = [(start / each.lstrip("/")).resolve() for each in links for start in (beside, self.path)]
            inside = [path for path in paths if path.is_relative_to(self.path)]
            if found := next((path for path in inside if path.is_file()), None):
                return found
        except (OSError, ValueError, RuntimeError):
            raise Refusal("There is no such file.") from None
        if len(inside) < len(paths):
            raise Refusal(_OUTSIDE)
        ending = "/" + links[-1].removeprefix("./").lstrip("/").casefold()
        for path in self._by_name.get(ending.rpartition("/")[2], ()):
            if path.as_posix().casefold().endswith(ending) and not path.is_symlink():
                return path
        raise Refusal("There is no such file in the adventure’s folder.")

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for folder, subfolders, file_names in islice(walk(self.path), _MOST_FOLDERS_SEARCHED):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            for name in file_names:
                files.setdefault(name.casefold(), []).append(Path(folder, name))
        return files


class LinkedPictures:
    """Takes the pictures of one file, and gathers their bytes and a warning for each that is left out."""

    def __init__(self, folder: PictureFolder | None = None, beside: Path | None = None) -> None:
        self.files: dict[str, bytes] = {}
        self._folder = folder
        self._beside = beside
        self._taken: dict[str, Picture] = {}
        self._left_out: dict[str, str] = {}  # the warning for each link

    @property
    def warnings(self) -> tuple[str, ...]:
        warnings = list(self._left_out.values())
        if len(warnings) > _MOST_WARNINGS + 1:
            warnings[_MOST_WARNINGS:] = [f"{len(warnings) - _MOST_WARNINGS:,} more pictures are left out."]
        return tuple(warnings)

    def take(self, link: str, caption: str) -> Picture | None:
        link = link.strip()
        if link not in self._taken and link not in self._left_out:
            try:
                picture, data = self._read(link)
            except Refusal as refusal:
                self._left_out[link] = f"The picture {quoted(file_name(link) or caption)} is left out. {refusal}"
            else:
                self.files[picture.file] = data
                self._taken[link] = picture
        if taken := self._taken.get(link):
            return Picture(taken.file, taken.width, taken.height, caption.strip()[: limits.NAME] or taken.caption)
        return None

    def _read(self, link: str) -> tuple[Picture, bytes]:
        if link.startswith("data:"):
            try:
                return read_picture(base64.b64decode(unquote(link.partition(",")[2])))
            except (binascii.Error, ValueError):
                raise Refusal("It is damaged.") from None
        if _ADDRESS.match(link) and not _DRIVE.match(link):
            raise Refusal("It is on the web, and nothing is fetched. Save it, and drop it on its room.")
        if self._folder is None:
            raise Refusal("A pasted text has no folder to take it from. Import the file instead.")
        return read_picture_file(self._folder.find(link, self._beside or self._folder.path))
