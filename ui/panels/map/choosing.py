"""Choosing the picture for a new map: one of the campaign's, or a file."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QFrame, QListView, QWidget

from gmscreen.features.maps.candidates import Candidate

from ... import icons, theme
from ...widgets.arranging import column, row
from ...widgets.buttons import Act, Button
from ...widgets.cells import Index
from ...widgets.images import images
from ...widgets.text import Text, section, tip

_THUMBNAIL = (12, 8)  # in heights of the text
_GUIDANCE = "Drop a picture of a map here. It starts under fog, and the players see only what you uncover."


def _thumbnail_size() -> QSize:
    return QSize(*map(theme.em, _THUMBNAIL))


class _Candidates(QAbstractListModel):
    rows: Sequence[Candidate] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        picture, name = self.rows[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return name
            case Qt.ItemDataRole.ToolTipRole:
                return tip(f"Use as a map: {name}")
            case Qt.ItemDataRole.SizeHintRole:
                return _thumbnail_size() + QSize(theme.em(0.6), theme.em(2.2))
            case Qt.ItemDataRole.DecorationRole:
                image = images().get(picture.file, _thumbnail_size() * 2)
                return QIcon(QPixmap.fromImage(image)) if image else icons.icon("image", "muted")
        return None


class PictureChooser(QWidget):
    def __init__(self, chosen: Callable[[Candidate], object], open_file: Act, back: Act) -> None:
        super().__init__()
        self._chosen = chosen
        self._model = _Candidates(self)
        self._back = Button("Back to the map", back, "Add no map", "quiet")
        self._title = section("Or pick one of the campaign’s")
        self.pictures = QListView()
        self.pictures.setModel(self._model)
        self.pictures.setAccessibleName("The campaign’s pictures")
        self.pictures.setViewMode(QListView.ViewMode.IconMode)
        self.pictures.setMovement(QListView.Movement.Static)
        self.pictures.setResizeMode(QListView.ResizeMode.Adjust)
        self.pictures.setSpacing(3)
        self.pictures.setFrameShape(QFrame.Shape.NoFrame)
        self.pictures.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.pictures.clicked.connect(self._choose)
        self.pictures.activated.connect(self._choose)
        images().decoded.connect(self._repaint)
        choose = Button("Choose a picture…", open_file, "Make a map of a PNG, JPEG or WebP file", "main", "image")
        guidance = Text(_GUIDANCE, "muted", wrap=True)
        self.setLayout(column(guidance, row(choose, self._back, 1), self._title, (self.pictures, 100), 1, gap=10))

    def put(self, candidates: Sequence[Candidate], *, has_maps: bool) -> None:
        self._back.setVisible(has_maps)
        self._title.setVisible(bool(candidates))
        self.pictures.setVisible(bool(candidates))
        self.pictures.setIconSize(_thumbnail_size())
        self._model.beginResetModel()
        self._model.rows = candidates
        self._model.endResetModel()

    def _repaint(self, _file: str) -> None:
        self.pictures.viewport().update()

    def _choose(self, index: QModelIndex) -> None:
        if self.isVisible():  # Some styles activate an item on the click that has already chosen it.
            self._chosen(self._model.rows[index.row()])
