"""The whole risk of a fight: the exact worst case, the book's measure, and the sampled forecast."""

from collections.abc import Callable
from typing import NamedTuple

from gmscreen.advice.risk.budget import BookMeasure, book_measure
from gmscreen.advice.risk.forecast import FightForecast, forecast
from gmscreen.advice.risk.sides import sides_of
from gmscreen.advice.risk.worst import WorstCase, worst_of
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library


class FightRisk(NamedTuple):
    worst: tuple[WorstCase, ...]  # exact, for each PC who stands
    budget: BookMeasure | None
    forecast: FightForecast  # sampled
    assumptions: tuple[str, ...]  # sentences
    left_out: tuple[str, ...]  # such as “Troll: Charge”


def fight_risk(
    campaign: Campaign, scene: int, library: Library | None = None, stop: Callable[[], bool] | None = None
) -> FightRisk:
    """The risk of a scene's fight, or of the rest of it. Spells count only with a `library`."""
    sides = sides_of(campaign, scene, library)
    sampled = forecast(campaign, scene, stop=stop, library=library)
    return FightRisk(worst_of(sides), book_measure(campaign, scene), sampled, sides.assumptions, sides.left_out)
