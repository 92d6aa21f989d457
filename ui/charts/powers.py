"""The chart of a power: who is likely to be hit, how hard, and to drop."""

from fractions import Fraction

from gmscreen.features.care.damage_odds import Forecast
from gmscreen.features.fight.power_odds import BlowOdds
from gmscreen.formatting import percent
from gmscreen.rules.outcome import Outcome

from .figure import Figure, Shares, rows

SAVES = Outcome("saves", "Saves", success=True, tone="strong")
FAILS = Outcome("fails", "Fails", success=False, tone="failure")
_HITS = Outcome("hits", "Hit", success=True, tone="strong")
_MISSES = Outcome("misses", "Missed", success=False, tone="failure")
_SURE = Outcome("sure", "No roll", success=True, tone="neutral")


def harm(forecast: Forecast) -> str:
    takes = f"takes about {round(forecast.average)}"
    if forecast.dies:
        return f"{takes}, dies {percent(forecast.dies)}"
    return f"{takes}, drops {percent(forecast.drops)}" if forecast.drops else takes


def by_victim(blows: list[BlowOdds], forecasts: list[Forecast]) -> Figure:
    """A bar for each victim. Where several blows fall on one, it is the chance that any of them lands."""
    power = blows[0].blow.power
    bars: dict[str, Shares] = {}
    notes = []
    for forecast in forecasts:
        escapes = Fraction(1)
        for odds in blows:
            if odds.blow.victim and odds.blow.victim.id == forecast.who.id:
                escapes *= 1 - odds.lands
        if power.attack is not None:
            bars[forecast.who.name] = {_MISSES: escapes, _HITS: 1 - escapes}
        else:
            bars[forecast.who.name] = {FAILS: 1 - escapes, SAVES: escapes} if power.save else {_SURE: Fraction(1)}
        has_damage = power.damage or power.save_damage
        notes.append(harm(forecast) if has_damage else f"affected {percent(1 - escapes)}")
    if power.attack is None:
        return rows("Each one’s save, and the damage" if power.save else "What it does to each", bars, notes)
    return rows("The chance of a hit" if len(blows) == len(bars) else "The chance of any hit", bars, notes)
