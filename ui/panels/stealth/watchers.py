"""The watchers: each one's senses as bars against the hider's total, and its chance to notice or to find."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.features.stealth.overview import Lookout
from gmscreen.formatting import percent
from gmscreen.model.character import Character
from gmscreen.players.percentages import percentages
from gmscreen.wording.verdicts import figure

from ... import theme
from ...widgets.board import INSET, Board, BoardTile, draw_icon, outline, text_width, wash, write
from ...widgets.buttons import MenuItem
from ...widgets.nicknames import name_within
from ...widgets.page import Page
from ...widgets.text import CENTRE, RIGHT, badge_width, draw_badge, short

_LIKELY_ENOUGH_TO_WARN = Fraction(1, 4)
_LEAST_SCALE = 22  # the score at the far end of the bars
_MOST_NAME_WIDTH = 10  # in heights of the text


def warning_tone(chance: Fraction | None) -> str:
    """The tone of a watcher's chance. It is no outcome of the hider's roll, so it is plain until it is a danger."""
    return "weak" if chance is not None and chance >= _LIKELY_ENOUGH_TO_WARN else "text"


class _SenseBar(NamedTuple):
    sense: str
    icon: str  # empty under rules with one sense
    score: int | None  # None for a sense that the watcher cannot use
    line: int | None  # the hider's total against this sense


class WatcherFace(NamedTuple):
    """A watcher's name over its remarks, and a bar for each sense with the hider's line across it."""

    name: str
    remarks: str
    bars: tuple[_SenseBar, ...]
    name_width: int
    scale: int

    @property
    def spoken(self) -> str:
        scores = (f"{bar.sense} {figure(bar.score)}" for bar in self.bars if bar.score is not None)
        return ", ".join(filter(None, (self.name, self.remarks, *scores)))

    def paint(self, painter: QPainter, box: QRect) -> None:
        words = QRect(box.left() + INSET, box.top(), self.name_width, box.height())
        if self.remarks:
            upper = round(box.height() * 0.55)
            write(painter, words.adjusted(0, upper - 2, 0, 0), self.remarks, "muted", 0.85)
            words.setHeight(upper)
        write(painter, words, name_within(self.name, theme.metrics(), words.width()))
        track = _track(box, self.name_width)
        thickness = theme.em(1.15 if len(self.bars) == 1 else 0.95)
        top = box.top() + (box.height() - len(self.bars) * (thickness + 1)) // 2
        share = box.height() / len(self.bars)
        for place, bar in enumerate(self.bars):
            if bar.line is not None:
                left = track.left() + _length(track, bar.line, self.scale)
                line = QRect(left - 1, box.top() + round(place * share), 2, round(share + 0.5))
                painter.fillRect(line, theme.colour("strong"))
            self._paint_bar(painter, QRect(track.left(), top + place * (thickness + 1), track.width(), thickness), bar)

    def _paint_bar(self, painter: QPainter, track: QRect, bar: _SenseBar) -> None:
        if bar.score is None:
            return
        length = max(3, _length(track, bar.score, self.scale))
        colour = theme.colour("line")
        colour.setAlphaF(0.85)  # The hider's line shows through a bar that passes it.
        wash(painter, QRect(track.left(), track.top(), length, track.height()), colour, 3)
        start = 4
        if bar.icon:
            draw_icon(painter, track.left() + 3, track, bar.icon, 0.85)
            start += theme.em(1)
        width = text_width(figure(bar.score), 0.85)
        left = track.left() + max(start, length - width - 4)
        write(painter, QRect(left, track.top() - 2, width, track.height() + 4), figure(bar.score), scale=0.85)


def _track(box: QRect, name_width: int) -> QRect:
    return box.adjusted(INSET + name_width + theme.em(0.7), 0, -4, 0)


def _length(track: QRect, score: int, scale: int) -> int:
    return round(track.width() * max(0, score) / scale)


class _Finding(NamedTuple):
    """A watcher's chance, or the badge of one who knows."""

    spoken: str
    tone: str = "muted"
    is_badge: bool = False
    is_loaded: bool = False

    def paint(self, painter: QPainter, box: QRect) -> None:
        if self.is_badge:
            painter.setFont(theme.font(0.85))
            left = box.right() - 3 - badge_width(self.spoken, painter.fontMetrics())
            draw_badge(painter, left, box.center().y(), self.spoken, self.tone)
            return
        write(painter, box.adjusted(0, 0, -INSET, 0), self.spoken, self.tone, bold=True, align=RIGHT)
        if self.is_loaded:
            outline(painter, box.adjusted(theme.em(0.8), 3, 0, -3), "accent", 2)


class Watchers(Board):
    """A click on a watcher opens its menu, and one on its chance loads its search."""

    def __init__(self, page: Page, menu_of: Callable[[Lookout], Sequence[MenuItem]]) -> None:
        super().__init__("Watchers", (2.45, 2.7), scrolls=True)
        self._page = page
        self._menu_of = menu_of
        self._name_width = 0
        self._scale = _LEAST_SCALE
        self.line_label = _LineLabel(self)

    def put(
        self,
        hider: Character,
        totals: Mapping[str, int],
        lookouts: Sequence[Lookout],
        chance_of: Callable[[Lookout], Fraction | None],
    ) -> None:
        """`totals` are the hider's, by sense, and empty for one who is not hidden."""
        scores = [score for each in lookouts for score in each.scores.values()]
        self._scale = max(_LEAST_SCALE, max((*scores, *totals.values()), default=0) + 3)
        widths = [max(text_width(each.who.name), text_width(" · ".join(each.remarks), 0.85)) for each in lookouts]
        self._name_width = min(theme.em(_MOST_NAME_WIDTH), max((theme.em(6), *widths)))
        rows = [[self._watcher(each, totals), self._finding(each, hider, chance_of(each))] for each in lookouts]
        self.fill(rows, (0, theme.em(4.6)))
        figures = " / ".join(map(figure, dict.fromkeys(totals.values())))
        self.line_label.put(
            f"{short(name_within(hider.name, theme.metrics(), theme.em(8)), 16)} {figures}" if totals else "",
            next(iter(totals.values()), 0),
        )

    def place_of(self, score: int) -> int:
        """How far from its left edge a score lies."""
        track = _track(QRect(0, 0, self.columnWidth(0), 1), self._name_width)
        return track.left() + _length(track, score, self._scale)

    def _watcher(self, lookout: Lookout, totals: Mapping[str, int]) -> BoardTile:
        rules = self._page.rules.stealth
        bars = []
        for sense in rules.all_senses:
            icon = "ear" if sense == rules.hearing else "eye"
            bars.append(_SenseBar(sense, icon if rules.hearing else "", lookout.scores.get(sense), totals.get(sense)))
        face = WatcherFace(lookout.who.name, " · ".join(lookout.remarks), tuple(bars), self._name_width, self._scale)
        return BoardTile(
            face, partial(self._open_menu, lookout), f"{face.spoken}\nClick for its distance and its senses."
        )

    def _open_menu(self, lookout: Lookout) -> None:
        self.drop_menu(self._menu_of(lookout))

    def _finding(self, lookout: Lookout, hider: Character, chance: Fraction | None) -> BoardTile:
        name = lookout.who.name
        if lookout.knows == "Soon":
            about = f"{name} notices {hider.name} when the action ends"
            return BoardTile(_Finding("Soon", "weak", is_badge=True), partial(self._open_menu, lookout), about)
        if lookout.knows:
            return BoardTile(_Finding(lookout.knows, "failure", is_badge=True), tip=f"{name} has noticed {hider.name}")
        if not lookout.scores:
            return BoardTile(_Finding("–"), tip=f"{name} has no sense that could notice {hider.name}")
        face = _Finding("…" if chance is None else percent(chance), warning_tone(chance))
        if lookout.search is None:
            if chance is not None:  # Rounded as Odds rounds the hider's failure.
                face = _Finding(percentages([chance, 1 - chance], [1])[0], warning_tone(chance))
            return BoardTile(face, tip=f"The chance that {name} notices if {hider.name} tries to hide")
        load = self._page.load_on_click(lookout.search, self._page.rules.stealth.all_senses[0])
        about = f"The chance that a search by {name} finds {hider.name}. Click to load it."
        return BoardTile(face._replace(is_loaded=self._page.session.holds(lookout.search)), load, about)


class _LineLabel(QWidget):
    """The hider's total, over the top of its line. It stays in sight while the watchers scroll."""

    def __init__(self, watchers: Watchers) -> None:
        super().__init__()
        self._watchers = watchers
        self._total = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def put(self, text: str, total: int) -> None:
        self._total = total
        self.setAccessibleName(text)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, theme.em(1.25))

    def paintEvent(self, event: QPaintEvent) -> None:
        width = text_width(self.accessibleName(), 0.85)
        left = max(0, min(self.width() - width, self._watchers.place_of(self._total) - width // 2))
        with QPainter(self) as painter:
            write(painter, QRect(left, 0, width, self.height()), self.accessibleName(), "strong", 0.85, align=CENTRE)
