"""The odds of every room, worked out off the window's thread, those in sight first."""

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from gmscreen.advice.adventure import RoomOdds, known_room_odds, room_odds
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

from ...widgets.risk_work import ForecastWorker, Stop
from ...widgets.working import is_working

_BATCH_SECONDS = 0.1
_QUIET_MILLISECONDS = 120  # The chosen scene's own odds come first, and a burst of edits is rated once.
_REST_MILLISECONDS = 15
_GIVING_WAY_SECONDS = 0.6  # how long the rooms in sight wait for other work. The rest wait until it is done.


class Verdicts(QObject):
    """`odds` never holds a room whose scene, cast, party or rules have changed since it was rated."""

    changed = Signal()

    def __init__(self, parent: QObject, first: Callable[[], Iterable[int]], library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self.odds: dict[int, RoomOdds] = {}
        self._first = first  # the rooms to rate before the others
        self._campaign: Campaign | None = None
        self._worker = ForecastWorker(self)
        self._resumed_at = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def put(self, campaign: Campaign) -> None:
        if campaign is self._campaign:
            return
        self._campaign = campaign
        known = {key: known_room_odds(campaign, key, self._library) for key in self.odds if key in campaign.scenes}
        self.odds.clear()
        self.odds.update((key, odds) for key, odds in known.items() if odds and campaign.pcs)
        self.resume()

    def resume(self) -> None:
        """Begin afresh, after a quiet moment."""
        self.pause()
        self._resumed_at = monotonic()
        self._timer.start(_QUIET_MILLISECONDS)

    def pause(self) -> None:
        self._timer.stop()
        self._worker.drop()

    def waiting(self) -> list[int]:
        """The rooms that are still to be rated, the most wanted first."""
        campaign = self._campaign
        if campaign is None or not campaign.pcs:
            return []
        in_order = dict.fromkeys((*self._first(), *campaign.scenes))
        return [key for key in in_order if key in campaign.scenes and key not in self.odds]

    def _work(self) -> None:
        waiting = self.waiting()
        if self._campaign is None or not waiting:
            return
        is_urgent = waiting[0] in self._first() and monotonic() > self._resumed_at + _GIVING_WAY_SECONDS
        if is_working() and not is_urgent:
            self._timer.start(_QUIET_MILLISECONDS)
            return
        work = partial(_rate_some, self._campaign, waiting, self._library)
        self._worker.run_until_dropped(work, self._take, lambda _: None)

    def _take(self, found: dict[int, RoomOdds]) -> None:
        self.odds.update(found)
        self.changed.emit()
        self._timer.start(_REST_MILLISECONDS)


def _rate_some(campaign: Campaign, rooms: list[int], library: Library, stop: Stop) -> dict[int, RoomOdds]:
    """Rate rooms for a moment only, so that those scrolled into sight soon have their turn."""
    until = monotonic() + _BATCH_SECONDS
    found = {}
    for key in rooms:
        try:
            found[key] = room_odds(campaign, key, stop, library)
        except Refusal as refusal:
            found[key] = RoomOdds("no numbers", reasons=(str(refusal),))
        if monotonic() > until or stop():
            break
    return found
