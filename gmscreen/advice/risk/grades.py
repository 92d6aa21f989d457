"""A fight's risk in one word, from its forecast."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gmscreen.advice.risk.forecast import FIGHTS, FightForecast, forecast
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

RiskWord = Literal["walkover", "easy", "fair", "hard", "deadly"]
RISK_WORDS: tuple[RiskWord, ...] = ("walkover", "easy", "fair", "hard", "deadly")
Stop = Callable[[], bool] | None

ROUGH_FIGHTS = 1_000
_STANDARD_ERRORS = 3.5  # A rough sample that is this far from every border has the word that a full one would.

# The least chance to win, and the greatest chance that any PC drops, that each word allows. Anything worse is deadly.
_BORDERS: dict[RiskWord, tuple[float, float]] = {
    "walkover": (0.99, 0.05),
    "easy": (0.95, 0.25),
    "fair": (0.85, 0.7),
    "hard": (0.6, 1.0),
}
MEANINGS: dict[RiskWord, str] = {
    "walkover": "The party wins, and hardly ever does a PC drop.",
    "easy": "The party all but surely wins, and most likely nobody drops.",
    "fair": "The party very likely wins, but a PC may well drop.",
    "hard": "The party probably wins, but may lose, or is likely to see a PC drop.",
    "deadly": "The party loses at least two times in five.",
}


class GradedFight(NamedTuple):
    """A forecast with its word. Each figure is midway between enemies who spread their blows and who gang up."""

    forecast: FightForecast

    @property
    def won(self) -> float:
        return (self.forecast.spread.won + self.forecast.ganged.won) / 2

    @property
    def anyone_drops(self) -> float:
        return (self.forecast.spread.anyone_drops + self.forecast.ganged.anyone_drops) / 2

    @property
    def word(self) -> RiskWord:
        return word_for(self.won, self.anyone_drops)

    @property
    def text(self) -> str:
        shown = self.forecast.spread.percent
        return f"{shown(self.won)} to win, and {shown(self.anyone_drops)} that a PC drops (sampled)"


def word_for(won: float, anyone_drops: float) -> RiskWord:
    fitting = (word for word, (least, most) in _BORDERS.items() if won >= least and anyone_drops <= most)
    return next(fitting, "deadly")


def in_a_sentence(word: RiskWord) -> str:
    return "a walkover" if word == "walkover" else word


def sampled(
    campaign: Campaign, scene: int, fights: int, stop: Stop = None, library: Library | None = None
) -> GradedFight:
    return GradedFight(forecast(campaign, scene, fights, stop, library))


def graded_fight(campaign: Campaign, scene: int, stop: Stop = None, library: Library | None = None) -> GradedFight:
    """A fight's word, from no more fights than it takes to be sure of it."""
    rough = sampled(campaign, scene, ROUGH_FIGHTS, stop, library)
    won = _margin(rough.won)
    drops = _margin(rough.anyone_drops)
    at_best = word_for(rough.won + won, rough.anyone_drops - drops)
    at_worst = word_for(rough.won - won, min(1, rough.anyone_drops + drops))
    return rough if at_best == at_worst else sampled(campaign, scene, FIGHTS, stop, library)


def _margin(share: float) -> float:
    return _STANDARD_ERRORS * float(((share * (1 - share) + 1 / ROUGH_FIGHTS) / ROUGH_FIGHTS) ** 0.5)
