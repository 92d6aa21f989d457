"""Choosing the picture for a new map: one of the campaign's, or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QWidget

from gmscreen.features.maps.candidates import Candidate

from ... import theme
from ...widgets.arranging import column, row
from ...widgets.buttons import Act, Button
from ...widgets.text import Text, section, tip
from ...widgets.working import Worker

_THUMBNAIL = (12, 8)  # in heights of the text
_GUIDANCE = "Drop a picture of a map here. It starts under fog, and the players see only what you uncover."


def _thumbnail(path: Path | None, size: QSize) -> QImage:
    if path is None:
        return QImage()
    reader = QImageReader(str(path))
    reader.setScaledSize(reader.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


class PictureChooser(QWidget):
    def __init__(self, chosen: Callable[[Candidate], object], open_file: Act, back: Act) -> None:
        super().__init__()
        self._chosen = chosen
        self._candidates: list[Candidate] = []
        self._unloaded: list[tuple[int, Path | None]] = []
        self._worker = Worker(self)
        self._loading = QTimer(self, singleShot=True, interval=0)
        self._loading.timeout.connect(self._load_next)
        self._back = Button("Back to the map", back, "Add no map", "quiet")
        self._title = section("Or pick one of the campaign’s")
        self.pictures = QListWidget()
        self.pictures.setAccessibleName("The campaign’s pictures")
        self.pictures.setViewMode(QListWidget.ViewMode.IconMode)
        self.pictures.setMovement(QListWidget.Movement.Static)
        self.pictures.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pictures.setFrameShape(QFrame.Shape.NoFrame)
        self.pictures.itemClicked.connect(self._choose)
        self.pictures.itemActivated.connect(self._choose)
        choose = Button("Choose a picture…", open_file, "Make a map of a PNG, JPEG or WebP file", "main", "image")
        guidance = Text(_GUIDANCE, "muted", wrap=True)
        parts = column(guidance, row(choose, self._back, 1), self._title, (self.pictures, 100), 1, gap=10)
        self.setLayout(parts)

    def put(self, candidates: list[Candidate], path_of: Callable[[str], Path | None], *, has_maps: bool) -> None:
        self._back.setVisible(has_maps)
        self._title.setVisible(bool(candidates))
        self.pictures.setVisible(bool(candidates))
        if candidates == self._candidates:
            return
        self._candidates = candidates
        size = QSize(*map(theme.em, _THUMBNAIL))
        self.pictures.clear()
        self.pictures.setIconSize(size)
        self.pictures.setGridSize(size + QSize(theme.em(1), theme.em(2.6)))
        for each in candidates:
            item = QListWidgetItem(each.name, self.pictures)
            item.setToolTip(tip(f"Use as a map: {each.name}"))
            item.setSizeHint(size + QSize(theme.em(0.5), theme.em(2)))
        self._unloaded = list(enumerate(path_of(each.picture.file) for each in candidates))
        self._worker.drop()
        self._load_next()

    def _load_next(self) -> None:
        """Read one thumbnail off the window's thread. A module may have hundreds."""
        if self._unloaded:
            place, path = self._unloaded.pop(0)
            read = partial(_thumbnail, path, self.pictures.iconSize())
            self._worker.run(read, partial(self._loaded, place), lambda _: self._loading.start())

    def _loaded(self, place: int, image: QImage) -> None:
        self.pictures.item(place).setIcon(QIcon(QPixmap.fromImage(image)))
        self._loading.start()

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # Some styles activate an item on the click that has already chosen it.
            self._chosen(self._candidates[self.pictures.row(item)])
