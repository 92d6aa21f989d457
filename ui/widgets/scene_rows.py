"""The scenes as rows, for Prep's list and its chart: rooms under their chapters, then the notes."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter

from gmscreen import names
from gmscreen.advice.adventure import RoomOdds
from gmscreen.features.scenes.contents import chapters_of, notes_of
from gmscreen.features.scenes.words import in_order
from gmscreen.model.campaign import Campaign

from .. import icons, theme
from .row_list import RowList
from .text import badge_width, draw_badge, draw_line
from .working import WORKING

BADGE_SCALE = 0.85
VERDICT_TONES = {
    "deadly": "failure",
    "a wall": "failure",
    "hard": "weak",
    "fair": "moderate",
    "easy": "strong",
    "walkover": "strong",
}
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class SceneRow(NamedTuple):
    """A scene, or the heading of a chapter or of the notes."""

    label: str
    chapter: str
    is_note: bool
    scene: int | None = None  # None for a heading
    is_live: bool = False


def scene_rows(campaign: Campaign, wanted: str = "") -> list[SceneRow]:
    """The rows whose name or chapter has every wanted word. A heading is listed only with a scene under it."""
    words = names.fold(wanted).split()
    rows = []
    for heading, scenes in _groups(campaign):
        found = [each for each in scenes if _has_all(f"{each.label} {each.chapter}", words)] if words else scenes
        if found and heading.label:
            rows.append(heading)
        rows += found
    return rows


def _has_all(text: str, words: list[str]) -> bool:
    folded = names.fold(text)
    return all(word in folded for word in words)


def _groups(campaign: Campaign) -> Iterator[tuple[SceneRow, list[SceneRow]]]:
    number = 0
    for place, (chapter, rooms) in enumerate(chapters_of(campaign)):
        rows = []
        for room in rooms:
            number += 1
            rows.append(SceneRow(in_order(number, room.name), chapter, False, room.id, room.id == campaign.live))
        yield SceneRow(chapter or ("No chapter" if place else ""), chapter, False), rows
    notes = [SceneRow(note.name, "", True, note.id) for note in notes_of(campaign) if note.id != campaign.live]
    yield SceneRow("Notes", "", True), notes


def verdict_word(odds: RoomOdds) -> str:
    """The word on a room's badge. A room with nothing to roll has none."""
    return "" if odds.verdict == "none" else odds.verdict.capitalize()


class SceneRows(RowList[SceneRow]):
    """A list of scenes with one chosen. A subclass paints a scene's row."""

    def __init__(self, name: str, odds: Mapping[int, RoomOdds], choose: Callable[[int], object]) -> None:
        super().__init__(name)
        self.odds = odds
        self.chosen: int | None = None
        self.is_rated = True  # Without a party there are no odds to wait for.
        self._choose = choose

    def show_rows(self, rows: list[SceneRow], chosen: int) -> None:
        has_moved = chosen != self.chosen or len(rows) != len(self.rows)
        self.chosen = chosen
        self.put(rows)
        self.viewport().update()
        if has_moved:
            self.go_to_chosen()

    def place_of(self, scene: int | None) -> int | None:
        return next((place for place, row in enumerate(self.rows) if scene is not None and row.scene == scene), None)

    def go_to_chosen(self) -> None:
        place = self.place_of(self.chosen)
        if place is not None:
            self.go_to(place)

    def rooms_in_sight(self) -> list[int]:
        if not self.isVisible():
            return []
        first = max(0, self.indexAt(QPoint(0, 0)).row())
        rows = self.rows[first : first + self.height() // theme.em(2) + 1]
        return [row.scene for row in rows if row.scene is not None]

    def row_height(self, row: SceneRow) -> int:
        return theme.em(2.3)

    def words(self, row: SceneRow) -> str:
        parts = (row.label, "being played" if row.is_live else "", self.word_of(row))
        return ", ".join(filter(None, parts))

    def odds_of(self, row: SceneRow) -> RoomOdds | None:
        return None if row.scene is None or row.is_note else self.odds.get(row.scene)

    def word_of(self, row: SceneRow) -> str:
        odds = self.odds_of(row)
        return verdict_word(odds) if odds else ""

    def is_awaited(self, row: SceneRow) -> bool:
        return self.is_rated and row.scene is not None and not row.is_note and row.scene not in self.odds

    def tip_at(self, row: SceneRow, box: QRect, point: QPoint) -> str:
        odds = self.odds_of(row)
        told = "\n".join(odds.reasons) if odds else WORKING if self.is_awaited(row) else ""
        return "\n".join(filter(None, (row.label, "The party is here." if row.is_live else "", told)))

    def use(self, row: SceneRow, box: QRect, point: QPoint | None) -> None:
        if row.scene is not None:
            self._choose(row.scene)

    def paint_row(self, painter: QPainter, box: QRect, row: SceneRow, is_hovered: bool) -> None:
        if row.scene is None:
            _paint_heading(painter, box, row.label)
            return
        if row.scene == self.chosen or is_hovered:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("chosen" if row.scene == self.chosen else "control"))
            painter.drawRoundedRect(box, 6, 6)
        self.paint_scene(painter, box.adjusted(8, 0, -8, 0), row, is_hovered)

    def paint_scene(self, painter: QPainter, box: QRect, row: SceneRow, is_hovered: bool) -> None:
        raise NotImplementedError

    def paint_badge(self, painter: QPainter, box: QRect, row: SceneRow) -> int:
        """Paint the room's word at the right of a box, and return the width that it takes."""
        odds = self.odds_of(row)
        if self.is_awaited(row):
            side = theme.em(0.9)
            icons.draw(
                painter,
                QRectF(box.right() - side - 3, box.center().y() - side // 2 + 1, side, side),
                "hourglass",
                "line",
            )
            return side + 8
        word = self.word_of(row)
        if odds is None or not word:
            return 0
        painter.setFont(theme.font(BADGE_SCALE))
        width = badge_width(word, theme.metrics(BADGE_SCALE))
        tone = VERDICT_TONES.get(odds.verdict, "muted")
        return draw_badge(painter, box.right() + 1 - width, box.center().y() + 1, word, tone) + 5

    def step(self, scene: int) -> None:
        """Called when an arrow key reaches a scene."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        place = self.currentIndex().row()
        if place == before or place < 0:
            return
        if self.rows[place].scene is None:  # A heading is passed over, and always has a scene under it.
            place += _STEPS.get(Qt.Key(event.key()), 1) if place else 1
            self.go_to(place)
        if (scene := self.rows[place].scene) is not None:
            self.step(scene)


def _paint_heading(painter: QPainter, box: QRect, text: str) -> None:
    font = theme.font(0.85)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
    painter.setFont(font)
    painter.setPen(theme.colour("muted"))
    draw_line(painter, box.adjusted(8, theme.em(0.5), -8, 0), text.upper())
