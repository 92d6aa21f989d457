"""A dock's title bar: its name or its tabs, then the panel's own heading or, while it is folded, how things stand."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from . import icons, theme
from .actions import native_keys
from .catalog import About
from .widgets.arranging import Steady, boxed, row
from .widgets.buttons import Act, Button, Chip
from .widgets.text import RIGHT, Text

_HEIGHT = 2.85  # in heights of the text


class _Emblem(QWidget):
    """The icon before a title."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.tone = "muted"
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return icons.size()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            icons.draw(painter, QRectF(self.rect()), self._name, self.tone)


class _Strip(Steady):
    def fit(self) -> None:
        self.setFixedHeight(theme.em(_HEIGHT))


class TitleBar(QWidget):
    """It is as tall whatever it holds, so that nothing under it moves."""

    def __init__(self, about: About, open_menu: Act, unfold: Act) -> None:
        super().__init__()
        self.setObjectName("title")
        self._is_tracker = about.summary is not None
        self._emblem = _Emblem(about.icon)
        title = Text(about.title, bold=True, scale=1.08)
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._name = boxed(row(self._emblem, title, gap=8) if about.icon else row(title))
        self._tabs: list[Button] = []
        self._tab_row = row(gap=14)
        self._heading = row()
        self._heading_box = boxed(self._heading)
        self.summary = Text(tone="muted", scale=0.92, align=RIGHT)
        for part in (self._heading_box, self.summary):  # Neither may widen the column.
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        more = f"All else that {about.title} can do, and ways to arrange it"
        self._menu = Button(f"{about.title} menu", open_menu, more, "icon", "ellipsis")
        opens = f"Open {about.title}, and load its usual roll ({native_keys(about.keys)})"
        self._unfold = Button(f"Open {about.title}", unfold, opens, "icon", "chevron-right")
        layout = row(self._name, self._tab_row, (self._heading_box, 1), (self.summary, 1), self._menu, self._unfold)
        layout.setContentsMargins(14, 0, 9, 0)
        self.strip = _Strip(layout)
        self.strip.fit()
        self.setLayout(row(self.strip))
        self.show_folded(False)

    def take(self, heading: QLayout) -> None:
        """Hold a panel's heading."""
        self._heading.addLayout(heading, 1)

    def show_folded(self, is_folded: bool) -> None:
        self.summary.setVisible(is_folded)
        self._unfold.setVisible(is_folded)
        self._heading_box.setVisible(not is_folded)
        self._menu.setVisible(not is_folded)
        self._emblem.tone = "accent" if self._is_tracker and not is_folded else "muted"
        self._emblem.update()
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_folded else Qt.CursorShape.ArrowCursor)

    def show_tabs(self, tabs: Sequence[Chip]) -> None:
        """Show a tab for each dock of a group. A dock that stands alone shows its name."""
        wanted = tabs if len(tabs) > 1 else ()
        self._name.setVisible(not wanted)
        while len(self._tabs) < len(wanted):
            self._tabs.append(Button(look="tab").may_shrink(2))
            self._tab_row.addWidget(self._tabs[-1])
        for button, tab in zip(self._tabs, wanted, strict=False):
            button.fill(tab)
            # Its own tab is the handle to drag it by.
            button.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, bool(tab.on))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus if tab.on else Qt.FocusPolicy.TabFocus)
        for place, button in enumerate(self._tabs):
            button.setVisible(place < len(wanted))
