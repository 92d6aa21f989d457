"""Decoding a campaign's pictures off the window's thread, with a cache. Files are named by hash, so none is stale."""

import hashlib
from collections import OrderedDict
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter

from .working import Worker

Gap = Literal["missing", "damaged"]
_CACHE_BYTES = 128 * 2**20


class _Wanted(NamedTuple):
    file: str
    width: int
    height: int


class _Failure(NamedTuple):
    gap: Gap
    stamp: object  # of the file as it then was, so that one which is mended or arrives late is tried again


class Images(QObject):
    """The decoded pictures of every window. Get it from `images`."""

    decoded = Signal(str)  # the file's name

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path()  # where the open campaign keeps its pictures
        self._cache: OrderedDict[_Wanted, QImage] = OrderedDict()  # the last used at the end
        self._failures: dict[str, _Failure] = {}
        self._queue: dict[_Wanted, None] = {}  # the newest wish is served first
        self._decoding: _Wanted | None = None
        self._worker = Worker(self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._decode_next)

    def get(self, file: str, box: QSize) -> QImage | None:
        """A picture, shrunk to fit a box of device pixels. None if it is a gap, or until `decoded` tells of it."""
        wanted = _Wanted(file, box.width(), box.height())
        if wanted in self._cache:
            self._cache.move_to_end(wanted)
            return self._cache[wanted]
        if wanted != self._decoding and self.gap(file) is None:
            self._queue.pop(wanted, None)
            self._queue[wanted] = None
            self._soon.start()
        return None

    def gap(self, file: str) -> Gap | None:
        """Why a picture could not be decoded, if it has been tried and its file is still as it was."""
        failure = self._failures.get(file)
        return failure.gap if failure and failure.stamp == _stamp(self.folder / file) else None

    def _decode_next(self) -> None:
        if self._decoding or not self._queue:
            return
        wanted, _ = self._queue.popitem()
        self._decoding = wanted
        work = partial(_decode, self.folder / wanted.file, QSize(wanted.width, wanted.height))
        self._worker.run(work, partial(self._take, wanted), lambda _: None)

    def _take(self, wanted: _Wanted, result: QImage | _Failure) -> None:
        self._decoding = None
        if isinstance(result, _Failure):
            self._failures[wanted.file] = result
        else:
            self._failures.pop(wanted.file, None)
            self._cache[wanted] = result
            while sum(image.sizeInBytes() for image in self._cache.values()) > _CACHE_BYTES and len(self._cache) > 1:
                self._cache.popitem(last=False)
        self._soon.start()
        self.decoded.emit(wanted.file)


@cache
def images() -> Images:
    return Images()


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return path, None
    return path, status.st_mtime_ns, status.st_size


def _decode(path: Path, box: QSize) -> QImage | _Failure:
    stamp = _stamp(path)
    try:
        with path.open("rb") as file:  # Qt would show the first half of a JPEG that is cut short.
            is_whole = hashlib.file_digest(file, "sha256").hexdigest() == path.stem
    except OSError:
        return _Failure("missing", stamp)
    if not is_whole:
        return _Failure("damaged", stamp)
    reader = QImageReader(str(path))
    size = reader.size()
    if size.width() > box.width() or size.height() > box.height():
        reader.setScaledSize(size.scaled(box, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    return _Failure("damaged", stamp) if image.isNull() else _on_white(image)


def _on_white(image: QImage) -> QImage:
    """A picture with a clear ground was drawn for paper, and its black lines would be lost on a dark screen."""
    if not image.hasAlphaChannel():
        return image
    paper = QImage(image.size(), QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, image)
    return paper
