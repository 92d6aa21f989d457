"""The answer, which is the log's top card: what came of the last action, and what might follow."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QSizePolicy, QWidget

from gmscreen.wording.verdicts import Tile, Verdict

from ... import theme
from ...widgets.arranging import boxed, column, row
from ...widgets.buttons import Button, Chip, pop_menu
from ...widgets.nicknames import nicknames
from ...widgets.text import RIGHT, Text, draw_line, fitted, tip

_MAX_TILES = 40
_FEW_TILES = 4
_FEW_VICTIMS = 2
_MAX_STEPS = 4
_PASSAGE = 160  # characters, which fill about three lines
_GAP = 3
_FIGURE_GAP = 12
_TILE_GAP = 3
_TILE_INSET = 6
_MARGINS = (12, 7, 8, 8)
_TRANSLUCENT = "QPushButton:!hover { background: rgba(140, 150, 170, 0.24); }"  # It suits a card of any colour.
_BUTTON_PADDING = 24
_BUTTONS_HEIGHT = 2.25  # in heights of the text
_SCROLL_BAR_WIDTH = 10


def _fill_rounded(painter: QPainter, box: QRect, colour: QColor, radius: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def _show(widget: QWidget, is_shown: bool) -> None:
    if widget.isHidden() == is_shown:
        widget.setVisible(is_shown)


class TileView(QLabel):
    """One character's part of a group's answer, in the colour of its own outcome."""

    def __init__(self) -> None:
        super().__init__()
        self.tile = Tile("", "", "", "neutral")
        self._name = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def put(self, tile: Tile, name: str) -> None:
        self.tile = tile
        self._name = name
        self.setText(f"{tile.who} {tile.figure} {tile.word}".strip())
        self.setToolTip(tip(f"{self.text()}\n{tile.detail}".strip()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tile = self.tile
        first = QRect(_TILE_INSET, 2, self.width() - 2 * _TILE_INSET, theme.em(1.35))
        with QPainter(self) as painter:
            _fill_rounded(painter, self.rect(), theme.tint(tile.tone), 5)
            painter.setPen(theme.colour(tile.tone))
            painter.setFont(theme.font(bold=True))
            painter.drawText(first, RIGHT, tile.figure)
            figure_width = painter.fontMetrics().horizontalAdvance(tile.figure)
            painter.setFont(theme.font(0.85))
            draw_line(painter, first.translated(0, theme.em(1.05)), _brief_word(tile))
            painter.setPen(theme.colour("text"))
            painter.setFont(theme.font(0.92))
            draw_line(painter, first.adjusted(0, 0, -figure_width - 3, 0), self._name)


def _brief_word(tile: Tile) -> str:
    """“Moderate” for “Moderate success”."""
    return tile.word.removesuffix(" success")


def _cut_alike(tiles: Sequence[Tile], short_names: dict[str, str], width: int) -> bool:
    """Whether tiles of this width would cut two different names to the same letters."""
    figures = QFontMetrics(theme.font(bold=True))
    room = width - 2 * _TILE_INSET - 3 - max((figures.horizontalAdvance(tile.figure) for tile in tiles), default=0)
    return len({fitted(name, theme.metrics(0.92), room) for name in short_names.values()}) < len(short_names)


class _Tiles(QWidget):
    """A group's tiles, in rows of equal length."""

    def __init__(self) -> None:
        super().__init__()
        self.views: list[TileView] = []
        self.needed_height = 0
        self._shown: object = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_TILE_GAP)
        self.hide()

    def put(self, tiles: Sequence[Tile], width: int) -> None:
        shown = tiles and (tiles, width, theme.look())
        if shown == self._shown:
            return
        self._shown = shown
        while len(self.views) < len(tiles):
            self.views.append(TileView())
        metrics = theme.metrics(0.85)
        widest = max((metrics.horizontalAdvance(_brief_word(tile)) for tile in tiles), default=0)
        most_columns = max(2, width // (max(widest + 2 * _TILE_INSET, theme.em(4.8)) + _TILE_GAP))
        short_names = nicknames(tile.who for tile in tiles)
        while most_columns > 1 and _cut_alike(tiles, short_names, width // most_columns - _TILE_GAP):
            most_columns -= 1
        columns = max(1, ceil(len(tiles) / max(1, ceil(len(tiles) / most_columns))))
        for place, view in enumerate(self.views):
            self._grid.removeWidget(view)
            if place < len(tiles):
                self._grid.addWidget(view, *divmod(place, columns))
                view.put(tiles[place], short_names[tiles[place].who])
            view.setVisible(place < len(tiles))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < columns))
        tile_height = theme.em(2.65 if any(tile.word for tile in tiles) else 1.7)
        self.needed_height = max(0, ceil(len(tiles) / columns) * (tile_height + _TILE_GAP) - _TILE_GAP)
        self.setFixedHeight(self.needed_height)
        self.setVisible(bool(tiles))


class _NextSteps(QWidget):
    """The likeliest next steps on one line. Those that do not fit are under More."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[Chip] = ()
        self._buttons = [Button(look="quiet" if place else "").may_shrink(3) for place in range(_MAX_STEPS)]
        self._buttons[0].setStyleSheet(_TRANSLUCENT)
        self._more = Button(look="icon")
        self.setLayout(row(*self._buttons, self._more, 0, gap=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def put(self, steps: Sequence[Chip]) -> None:
        self._steps = steps
        widths = [theme.metrics().horizontalAdvance(step.text) + _BUTTON_PADDING for step in steps]
        count = min(len(steps), len(self._buttons))
        while count > 1 and sum(widths[:count]) + (theme.em(2) if count < len(steps) else 0) > self.width():
            count -= 1
        for place, button in enumerate(self._buttons):
            if place < count:
                button.fill(steps[place]._replace(tip=steps[place].tip or steps[place].text))
            _show(button, place < count)
        if rest := steps[count:]:
            about = "\n".join(step.text for step in rest)
            self._more.fill(Chip("More next steps", lambda: pop_menu(self, rest), tip=about, icon="chevron-down"))
        _show(self._more, bool(rest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.put(self._steps)


class Answer(QWidget):
    """The card. It is as tall as its words, up to `max_height`, past which they scroll and the buttons stay."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.verdict = Verdict("")
        self.max_height = 0
        self.figure = Text(scale=2.8, bold=True)
        self.figure.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.headline = Text(scale=1.15, bold=True, wrap=True)
        self.sum = Text(tone="muted", scale=0.92, wrap=True)
        self.told = Text(scale=0.92, wrap=True)
        self.tiles = _Tiles()
        self._next_steps = _NextSteps()
        self._correct = Button(look="quiet")
        self._show_players = Button(look="icon")
        self._buttons = boxed(row((self._next_steps, 1), self._correct, self._show_players, gap=2))
        heading = row(self.figure, (column(1, self.headline, self.sum, 1, gap=0), 1), gap=_FIGURE_GAP)
        self._words = boxed(column(heading, self.tiles, self.told, gap=_GAP), "body")
        self.scroller = QScrollArea()
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.scroller.setWidget(self._words)
        layout = column((self.scroller, 1), self._buttons, gap=_GAP)
        layout.setContentsMargins(*_MARGINS)
        self.setLayout(layout)
        self.setAccessibleName("Answer")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def put(self, verdict: Verdict, steps: Sequence[Chip], correct: Chip | None, show: Chip | None) -> None:
        old_ground = self._ground()
        self.verdict = verdict
        tone = "text" if verdict.tone == "neutral" else verdict.tone
        self.figure.put("" if verdict.tiles else verdict.figure, tone)
        # A crowd's reason and sum go last, to keep its tiles and its lines of damage in view.
        is_crowd = len(verdict.tiles) > (
            _FEW_VICTIMS if any(" takes " in each for each in verdict.told) else _FEW_TILES
        )
        headline, _, reason = verdict.headline.partition(": ") if is_crowd else (verdict.headline, "", "")
        self.headline.put(headline, tone)
        self.sum.put("" if is_crowd else verdict.sum)
        self.told.put(
            _joined((reason[:1].upper() + reason[1:], verdict.sum, *verdict.told) if is_crowd else verdict.told)
        )
        for label in (self.figure, self.sum, self.told):
            _show(label, bool(label.text()))
        for button, chip in ((self._correct, correct), (self._show_players, show)):
            _show(button, chip is not None)
            if chip:
                button.fill(chip)
        self._next_steps.put(steps)
        _show(self._buttons, bool(steps or correct or show))
        self.fit()
        self.scroller.verticalScrollBar().setValue(0)
        if self._ground() != old_ground:
            self.update()

    def fit(self) -> None:
        left, top, right, bottom = _MARGINS
        width = self.width() - left - right
        self._buttons.setFixedHeight(theme.em(_BUTTONS_HEIGHT))
        around = top + bottom + (0 if self._buttons.isHidden() else theme.em(_BUTTONS_HEIGHT) + _GAP)
        self.tiles.put(self.verdict.tiles[:_MAX_TILES], width)
        height = self._height_of_words(width)
        if height + around > self.max_height:
            width -= _SCROLL_BAR_WIDTH
            height = self._height_of_words(width)
        self._words.setFixedSize(max(0, width), height)
        self.setFixedHeight(min(height + around, self.max_height))

    def _height_of_words(self, width: int) -> int:
        """Asked of the labels, since their layout is not up to date until the next paint."""
        self.ensurePolished()
        figure = self.figure.sizeHint() if self.figure.text() else QSize(-_FIGURE_GAP, 0)
        beside = width - figure.width() - _FIGURE_GAP
        heading = sum(label.heightForWidth(beside) for label in (self.headline, self.sum) if label.text())
        told = self.told.heightForWidth(width) + _GAP if self.told.text() else 0
        tiles = self.tiles.needed_height + _GAP if self.verdict.tiles else 0
        return max(heading, figure.height()) + tiles + told

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.scroller.geometry().contains(
            event.position().toPoint()
        ):
            self.clicked.emit()

    def _ground(self) -> str:
        """The card's colour. A tile would melt into a card of its own colour, so a group's card is plain."""
        return "muted" if self.verdict.tone == "neutral" or self.verdict.tiles else self.verdict.tone

    def paintEvent(self, event: QPaintEvent) -> None:
        ground = self._ground()
        with QPainter(self) as painter:
            if ground == "muted":
                painter.setOpacity(0.5)
            _fill_rounded(painter, self.rect(), theme.tint(ground), 8)


def _joined(told: Sequence[str]) -> str:
    """Give a line to each whole sentence, and to each of several who take damage. The other phrases share one.

    A long passage, such as a spell's text, comes last, so that it does not push the results out of sight.
    """
    sentences = [text for text in told if text.endswith(".") and len(text) < _PASSAGE]
    passages = [text for text in told if text.endswith(".") and len(text) >= _PASSAGE]
    phrases = [text for text in told if text and not text.endswith(".")]
    victims: dict[str, list[str]] = {text.partition(" takes ")[0]: [] for text in phrases if " takes " in text}
    others: list[str] = []
    for text in phrases:
        about = (name for name in victims if text.startswith((f"{name} ", f"{name}:", f"{name}’s ")))
        if len(victims) > 1 and (name := max(about, key=len, default="")):
            victims[name].append(text.removeprefix(f"{name}: ") if victims[name] else text)
        else:
            others.append(text)
    return "\n".join(filter(None, (*sentences, *map(" · ".join, (*victims.values(), others)), *passages)))
