"""The row of tools above the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from ... import theme
from ...widgets.arranging import row
from ...widgets.buttons import Act, Button, Chip
from . import tools

_LEAST_BRUSH = 0.006  # its radius, as a share of the map's longer side
_BRUSH_STEP = 1.3
_BRUSH_SIZES = 12


class _SizeSlider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ToolBar(QWidget):
    def __init__(self, take_up: Callable[[tools.Tool], object], flip_covering: Act, fit: Act) -> None:
        super().__init__()
        self._take_up = take_up
        self._flip_covering = flip_covering
        self._buttons = {tool: Button(look="icon") for tool in tools.IN_THE_BAR}
        self._cover = Button(look="quiet")
        self.brush_size = _SizeSlider(Qt.Orientation.Horizontal)
        self.brush_size.setRange(0, _BRUSH_SIZES)
        self.brush_size.setValue(_BRUSH_SIZES // 2)
        self.brush_size.setPageStep(2)
        self.brush_size.setMaximumWidth(theme.em(8))
        self.brush_size.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.brush_size.setAccessibleName("Brush size")
        self.brush_size.setToolTip("The size of the brush ([ and ])")
        whole = Button("Fit", fit, "See the whole map (Home)", "icon", "scan")
        self.setLayout(row(*self._buttons.values(), self._cover, (self.brush_size, 100), 1, whole, gap=3))

    @property
    def brush_share(self) -> float:
        return _LEAST_BRUSH * _BRUSH_STEP ** self.brush_size.value()

    def put(self, in_hand: tools.Tool, *, covers: bool) -> None:
        for tool, button in self._buttons.items():
            about = f"{tool.name} ({tool.key}). {tool.hint}"
            button.fill(Chip(tool.name, partial(self._take_up, tool), tool == in_hand, about, tool.icon))
        about = "The brush and the rectangle put fog back (C)"
        self._cover.fill(Chip("Cover", self._flip_covering, covers, about, "cloud-fog"))
        self.brush_size.setVisible(in_hand == tools.BRUSH)
