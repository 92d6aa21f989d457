"""Working out a fight's forecast off the window's thread, and giving it up as soon as the question changes."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

from .working import Refused, Worker

if TYPE_CHECKING:
    from gmscreen.advice.risk.forecast import FightForecast


def fight_question(campaign: Campaign, scene: int) -> object:
    """A value that is equal for as long as the risk is the same, whatever is written or prepared in the scene."""
    place = campaign.scenes[scene]
    in_the_scene = (scene, place.cast, place.fight, place.effects, place.positions, place.apart)
    whereabouts = (campaign.live, campaign.scene.cast, campaign.elsewhere)
    return in_the_scene, whereabouts, campaign.cast, campaign.kinds, campaign.rule_set, campaign.house


class ForecastWorker(Worker):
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
        """Returns whether the answer has been given already."""
        self.drop()
        unwanted = Event()
        self._unwanted = unwanted

        def work() -> "FightForecast":
            # The sampler is slow to import, so that too is done off the window's thread.
            from gmscreen.advice.risk.forecast import ForecastStoppedError, forecast

            try:
                return forecast(campaign, scene, stop=unwanted.is_set, library=library)
            except ForecastStoppedError:
                raise Refusal("The forecast is no longer wanted.") from None

        return self.run(work, done, refused)

    def drop(self) -> None:
        super().drop()
        self._unwanted.set()
