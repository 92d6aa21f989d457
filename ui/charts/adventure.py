"""The whole adventure as one column a room. The taller it is, the likelier the party is to fail there."""

from collections.abc import Callable

from msgspec.structs import asdict
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from gmscreen.advice.adventure import RoomOdds, room_odds
from gmscreen.formatting import count, percent
from gmscreen.model.campaign import Campaign

from .. import theme
from ..widgets.drawn import Strip, sideways_step
from ..widgets.text import LEFT, draw_line, tip
from ..widgets.working import WORKING, Worker

_ROOMS_AT_ONCE = 5  # The chart fills in as it goes, and an edit waits for no more than these.
_TONES = {"a wall": "failure", "fair": "accent", "walkover": "strong", "no numbers": "muted"}


class AdventureChart(Strip):
    def __init__(self, go: Callable[[int], object]) -> None:
        super().__init__("Risk by room", 8)
        self.rooms: dict[int, RoomOdds] = {}
        self._go = go
        self._campaign: Campaign | None = None
        self._ids: list[int] = []
        self._chosen = 0
        self._worker = Worker(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def put(self, campaign: Campaign, chosen: int) -> None:
        self._chosen = chosen
        self.update()
        old = self._campaign
        if old is campaign:
            return
        if old is None or _beside_scenes(old) != _beside_scenes(campaign):
            self.rooms = {}
        else:
            self.rooms = {key: odds for key, odds in self.rooms.items() if old.scenes[key] == campaign.scenes.get(key)}
        self._campaign = campaign
        self._ids = list(campaign.scenes)
        self._work_on(campaign)

    def _work_on(self, campaign: Campaign) -> None:
        batch = [key for key in self._ids if key not in self.rooms][:_ROOMS_AT_ONCE]

        def take(found: dict[int, RoomOdds]) -> None:
            self.rooms.update(found)
            self.update()
            if len(self.rooms) < len(self._ids):
                # Later, since quick answers come at once, and 300 of them in a row would hold the window.
                QTimer.singleShot(0, self, go_on)

        def go_on() -> None:
            if campaign is self._campaign:
                self._work_on(campaign)

        self._worker.run(
            lambda: {key: room_odds(campaign, key) for key in batch},
            take,
            lambda _: take(dict.fromkeys(batch, RoomOdds("no numbers"))),
        )

    def _caption(self) -> str:
        if len(self.rooms) < len(self._ids):
            return WORKING
        verdicts = [odds.verdict for odds in self.rooms.values()]
        return f"{count(verdicts.count('a wall'), 'wall')}, {count(verdicts.count('walkover'), 'walkover')}"

    def column(self, place: int) -> QRectF:
        top = theme.em(2.8)
        width = self.width() / len(self._ids)
        return QRectF(place * width, top, width, self.height() - top)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            line = self.rect()
            line.setHeight(theme.em(1.3))
            painter.setFont(theme.font(bold=True))
            painter.setPen(theme.colour("text"))
            draw_line(painter, line, self.accessibleName(), LEFT)
            painter.setFont(theme.font(0.9))
            painter.setPen(theme.colour("muted"))
            draw_line(painter, line.translated(0, line.height()), self._caption(), LEFT)
            for place, key in enumerate(self._ids):
                box = self.column(place)
                if box.width() > 6:
                    box.adjust(1, 0, -1, 0)
                painter.fillRect(box, theme.colour("chosen" if key == self._chosen else "field"))
            # Walls last, so that one still shows where several rooms share a pixel.
            known = [(place, self.rooms[key]) for place, key in enumerate(self._ids) if key in self.rooms]
            for place, odds in sorted(known, key=lambda room: room[1].verdict == "a wall"):
                _draw_room(painter, self.column(place), odds)

    def _room_at(self, event: QMouseEvent) -> int:
        place = int(event.position().x() * len(self._ids) / self.width())
        return self._ids[max(0, min(place, len(self._ids) - 1))]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._campaign is None:
            return
        key = self._room_at(event)
        odds = self.rooms.get(key)
        told = f"{self._campaign.scenes[key].name}: {odds.verdict if odds else WORKING}"
        if odds and odds.chance is not None:
            told += f"\nHardest: {odds.hardest}, {percent(odds.chance)} to pass"
        self.setToolTip(tip(told))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._ids and event.button() == Qt.MouseButton.LeftButton:
            self._go(self._room_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = sideways_step(event)
        if step and self._ids:
            self._go(self._ids[(self._ids.index(self._chosen) + step) % len(self._ids)])
        else:
            super().keyPressEvent(event)


def _beside_scenes(campaign: Campaign) -> dict[str, object]:
    return {field: value for field, value in asdict(campaign).items() if field not in ("scenes", "live")}


def _draw_room(painter: QPainter, box: QRectF, odds: RoomOdds) -> None:
    if odds.verdict == "none":
        return
    if box.width() > 6:
        box.adjust(1, 0, -1, 0)
    box.setWidth(max(box.width(), 1))
    risk = 1 if odds.chance is None else float(1 - odds.chance)
    height = max(4, risk * box.height())
    painter.fillRect(QRectF(box.left(), box.bottom() - height, box.width(), height), theme.colour(_TONES.get(odds.verdict, "accent")))
    if odds.typical is not None and odds.verdict == "fair":
        top = box.top() + float(odds.typical) * (box.height() - 2)
        painter.fillRect(QRectF(box.left(), top, box.width(), 2), theme.colour("text"))
