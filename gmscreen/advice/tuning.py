"""The DC or level that gives an obstacle the chance that the GM wants."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gmscreen.advice.obstacles import LabelledChance, Obstacle, as_live, rate
from gmscreen.advice.sources import describe_place, places, retargeted, sources
from gmscreen.advice.who_rolls import par, par_note
from gmscreen.engine.request import Request, planning
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign


class Proposal(NamedTuple):
    target: str
    figure: LabelledChance
    request: Request


def proposals(campaign: Campaign, scene: int, number: int, wanted: Fraction) -> list[Proposal]:
    """A target for each figure in that row of the report. Each is tried out, so the report will then show it."""
    if not 0 <= wanted <= 1:
        raise Refusal(f"A chance is from 0% to 100%, not {percent(wanted)}.")
    there = as_live(campaign, scene)
    source = list(sources(there))[number]
    scale = places(there, source)
    if not scale:
        raise Refusal("This has no DC or level to change.")

    @cache
    def figures_at(place: int) -> list[LabelledChance]:
        changed = retargeted(there, source, place).play(there, planning()).campaign
        return _figures(changed, rate(changed, list(sources(changed))[number]))

    def proposal(column: int) -> Proposal:
        place = _nearest(scale, lambda place: figures_at(place)[column].chance, wanted)
        target = describe_place(there, source, place)
        return Proposal(target, figures_at(place)[column], retargeted(there, source, place))

    return [proposal(column) for column in range(len(figures_at(scale[0])))]


def _figures(campaign: Campaign, obstacle: Obstacle) -> list[LabelledChance]:
    if not obstacle.best or not obstacle.typical:
        raise Refusal(obstacle.refused or "Nobody rolls here, so no target changes anything.")
    # A hidden thing is passed or failed, so it has no grades to speak of.
    is_graded = par(campaign.rules) in obstacle.best.shares and obstacle.part != "concealed"
    note = par_note(campaign.rules) if is_graded else ""
    figures = [
        LabelledChance(f"for the typical PC{note}", obstacle.typical.clean),
        LabelledChance(f"for the best PC{note}", obstacle.best.clean),
    ]
    return [*figures, obstacle.party] if obstacle.party else figures


def _nearest(scale: Sequence[int], chance_at: Callable[[int], Fraction], wanted: Fraction) -> int:
    """The place whose chance is nearest to the wanted one. Chances fall along the scale, and a tie takes the harder."""
    # Every target past some point gives the least chance, and the first of those is enough.
    least = chance_at(scale[-1])
    crossing = bisect_left(scale, True, key=lambda place: chance_at(place) < wanted or chance_at(place) == least)
    neighbours = scale[max(0, crossing - 1) : crossing + 1]
    return min(neighbours, key=lambda place: (abs(chance_at(place) - wanted), -place))
