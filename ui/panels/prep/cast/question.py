"""What a scene's fight depends on, and slow work about it that stops when that changes."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject

from gmscreen.advice.risk.forecast import ForecastStoppedError
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign

from ....widgets.working import Refused, Worker

Result = TypeVar("Result")
Stop = Callable[[], bool]


def fight_question(campaign: Campaign, scene: int) -> object:
    """A value that changes whenever the fight may, and not when the scene's text is edited."""
    room = campaign.scenes[scene]
    in_room = (scene, room.cast, room.fight, room.effects, room.positions)
    return in_room, campaign.cast, campaign.kinds, campaign.house, campaign.elsewhere, campaign.scene.cast


class Forecaster(Worker):
    """A worker whose dropped job is told to stop, so that the next need not wait for its end."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._dropped = Event()

    def forecast(self, work: Callable[[Stop], Result], done: Callable[[Result], object], refused: Refused) -> bool:
        self.drop()
        self._dropped = Event()
        stop = self._dropped.is_set

        def until_stopped() -> Result:
            try:
                return work(stop)
            except ForecastStoppedError:
                raise Refusal("It is no longer wanted.") from None

        return self.run(until_stopped, done, refused)

    def drop(self) -> None:
        self._dropped.set()
        super().drop()
