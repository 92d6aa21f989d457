"""The roller's small parts: a row of as many buttons as fit, a roll's banner, and the rules' objection to it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from ... import icons, theme
from ...widgets.arranging import add, row
from ...widgets.buttons import Act, Button, Chip, pop_menu
from ...widgets.text import LEFT, Text, fitted, tip

_PADDING = 14  # of a quiet button, with its border
_TIGHT_PADDING = 8
_GAP = 1
_LEAST_WIDTH = 1.5  # of a button, in heights of the text
_MORE = Chip("Options", None, tip="The others, which do not fit here", icon="ellipsis")


class ButtonRow(QWidget):
    """Quiet buttons on one line. Those that are on or are only an icon always show.

    If the rest do not fit they close up, and then the last of them go behind a button.
    A row `in_heading` is small, muted and at the right, and leaves out what does not fit.
    """

    def __init__(self, *, in_heading: bool = False) -> None:
        super().__init__()
        self._in_heading = in_heading
        self._styled_for: object = None
        self._padding = _PADDING
        self._chips: Sequence[Chip] = ()
        self._widths: dict[tuple[str, str], int] = {}  # by text and icon, since measuring is slow
        self._buttons: list[Button] = []
        self._first_place = int(in_heading)
        self._row = row(0, gap=_GAP)
        self.setLayout(self._row)
        if not in_heading:  # A roomy button is only made wider, since a new style sheet takes a millisecond.
            side = _TIGHT_PADDING // 2 - 1
            self.setStyleSheet(f"QPushButton {{ padding-left: {side}px; padding-right: {side}px; }}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def put(self, chips: Sequence[Chip]) -> None:
        self._chips = chips
        if self._in_heading and self._styled_for != theme.look():
            self._styled_for = theme.look()
            muted = theme.colour("muted").name()
            self.setStyleSheet(f"* {{ font-size: {theme.em(0.92)}px; }} QPushButton:!hover {{ color: {muted}; }}")
            self.ensurePolished()
        shown = self._fitting(self.width()) if self._in_heading else self._fitting_or_in_menu()
        while len(self._buttons) < len(shown):
            button = Button(look="quiet").may_shrink(_LEAST_WIDTH)
            self._row.insertWidget(self._first_place + len(self._buttons), button)
            self._buttons.append(button)
        for button, chip in zip(self._buttons, shown, strict=False):
            button.fill(_without_words(chip) if _is_icon_only(chip) else chip)
            button.setAccessibleName(chip.text)
            is_roomy = self._padding == _PADDING and not self._in_heading
            button.setMinimumWidth(self._width_of(chip) - _GAP if is_roomy else theme.em(_LEAST_WIDTH))
        for place, button in enumerate(self._buttons):
            if button.isHidden() == (place < len(shown)):
                button.setVisible(place < len(shown))

    def _fitting_or_in_menu(self) -> list[Chip]:
        self._padding = _PADDING
        if not self._all_fit():
            self._padding = _TIGHT_PADDING
        if self._all_fit():
            return list(self._chips)
        shown = self._fitting(self.width() - self._width_of(_MORE))
        others = [chip for chip in self._chips if chip not in shown]
        return [*shown, _MORE._replace(act=partial(pop_menu, self, others))] if others else shown

    def _all_fit(self) -> bool:
        return sum(map(self._width_of, self._chips)) <= self.width() + _GAP

    def _fitting(self, row_width: int) -> list[Chip]:
        room = row_width + _GAP - sum(self._width_of(chip) for chip in self._chips if _always_shows(chip))
        shown = []
        for chip in self._chips:
            width = 0 if _always_shows(chip) else self._width_of(chip)
            if _always_shows(chip) or width <= room:
                shown.append(chip)
                room -= width
            elif not self._in_heading:
                room = 0  # A later, shorter one would be out of its order, such as +2 without −2.
        return shown

    def _width_of(self, chip: Chip) -> int:
        key = (chip.text, chip.icon)
        if key not in self._widths:
            text = 0 if _is_icon_only(chip) else self.fontMetrics().size(0, chip.text).width()
            icon = icons.size(before_text=bool(text)).width() + 4 if chip.icon else 0
            self._widths[key] = text + icon
        return self._widths[key] + self._padding + _GAP

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._widths.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.put(self._chips)


def _is_icon_only(chip: Chip) -> bool:
    return chip.icon in ("eye-off", _MORE.icon)


def _always_shows(chip: Chip) -> bool:
    return bool(chip.on) or _is_icon_only(chip)


def _without_words(chip: Chip) -> Chip:
    return chip._replace(text="", tip=f"{chip.text}: {chip.tip[:1].lower()}{chip.tip[1:]}")


class Banner(QWidget):
    """What stands in the choosers' place for a power, and for dice that nobody rolls a check for, such as damage."""

    def __init__(self, cancel: Act) -> None:
        super().__init__()
        self.title = Text(bold=True, scale=1.08)
        self._cancel = Chip("Cancel", cancel, tip="Go back to a plain check")
        self._button = Button(look="quiet")
        self.setLayout(row((self.title, 1), self._button))

    def put(self, title: str, way_out: str) -> None:
        self.title.put(title[:1].upper() + title[1:])
        self._button.fill(self._cancel._replace(text=way_out))


class TwoLines(Text):
    """Small text that takes up to two lines and never asks for room. Its tool tip has the whole of it."""

    def __init__(self) -> None:
        super().__init__(scale=0.85)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        words = self.text().split()
        count = len(words)
        while count > 1 and metrics.horizontalAdvance(" ".join(words[:count])) > self.width():
            count -= 1
        lines = [line for line in (" ".join(words[:count]), " ".join(words[count:])) if line]
        step = theme.em(1)
        top = (self.height() - step * len(lines)) // 2
        with QPainter(self) as painter:
            for place, line in enumerate(lines):
                box = QRect(0, top + place * step, self.width(), step)
                painter.drawText(box, LEFT | Qt.TextFlag.TextDontClip, fitted(line, metrics, self.width()))


class Objection(QWidget):
    """Why the rules forbid the loaded roll, or what to know before making it, with what to do about it."""

    def __init__(self) -> None:
        super().__init__()
        self.reason = TwoLines()
        self._buttons = (Button(look="small"), Button(look="small"))
        self._lines = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._lines.setContentsMargins(0, 0, 0, 0)
        self.setLayout(add(self._lines, (self.reason, 1), row(*self._buttons, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def put(self, reason: str, tone: str, *chips: Chip | None) -> None:
        """With two buttons, they go under the reason."""
        self._lines.setDirection(QBoxLayout.Direction.TopToBottom if all(chips) else QBoxLayout.Direction.LeftToRight)
        self.reason.put(reason, tone)
        self.reason.setToolTip(tip(reason))
        for button, chip in zip(self._buttons, chips, strict=True):
            button.setVisible(chip is not None)
            if chip:
                button.fill(chip)
