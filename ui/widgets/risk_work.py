"""Working out a fight's forecast off the window's thread, and giving it up as soon as the question changes."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

from .working import Refused, Result, Worker

if TYPE_CHECKING:
    from gmscreen.advice.risk.forecast import FightForecast

Stop = Callable[[], bool]


def fight_question(campaign: Campaign, scene: int) -> object:
    """A value that is equal for as long as the risk is the same, whatever is written or prepared in the scene."""
    place = campaign.scenes[scene]
    in_the_scene = (scene, place.cast, place.fight, place.effects, place.positions, place.apart)
    whereabouts = (campaign.live, campaign.scene.cast, campaign.elsewhere)
    return in_the_scene, whereabouts, campaign.cast, campaign.kinds, campaign.rule_set, campaign.house


class ForecastWorker(Worker):
    """A worker for sampled forecasts. A dropped job is told to stop, so that the next need not wait for its end."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unwanted = Event()

    def ask(
        self,
        campaign: Campaign,
        scene: int,
        library: Library,
        done: Callable[["FightForecast"], object],
        refused: Refused,
    ) -> bool:
        """Forecasts a scene's fight. Returns whether the answer has been given already."""

        def work(stop: Stop) -> "FightForecast":
            from gmscreen.advice.risk.forecast import forecast

            return forecast(campaign, scene, stop=stop, library=library)

        return self.run_until_dropped(work, done, refused)

    def run_until_dropped(
        self, work: Callable[[Stop], Result], done: Callable[[Result], object], refused: Refused
    ) -> bool:
        """As `run`, for work that takes a function which tells it when to stop."""
        self.drop()
        self._unwanted = Event()
        stop = self._unwanted.is_set

        def until_stopped() -> Result:
            # The sampler is slow to import, so that too is done off the window's thread.
            from gmscreen.advice.risk.forecast import ForecastStoppedError

            try:
                return work(stop)
            except ForecastStoppedError:
                raise Refusal("The forecast is no longer wanted.") from None

        return self.run(until_stopped, done, refused)

    def drop(self) -> None:
        super().drop()
        self._unwanted.set()
