"""The chances of one try at a trap."""

from fractions import Fraction

from gmscreen.engine.plan import Plan
from gmscreen.engine.throwing import Result
from gmscreen.features.traps.disarming import Disarm
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances
from gmscreen.rules.outcome import Outcome

_SPRINGS = Outcome("sprung", "Springs it", success=False, tone="failure")
_STILL_ARMED = Outcome("failure", "Fails safely", success=False, tone="neutral")


def one_try(campaign: Campaign, disarm: Disarm, plan: Plan) -> dict[Outcome, Fraction]:
    """The worst outcome first. A failure that springs the trap is told from one that does not."""
    (attempt,) = plan.rollers
    (spread,) = rolls.results(campaign.rules, plan)
    found = dict.fromkeys((_SPRINGS, _STILL_ARMED, *campaign.rules.outcomes), Fraction(0))
    for (total, outcome), chance in chances(spread).items():
        if not outcome.success:
            springs = disarm.springs(campaign, Result(attempt.who, attempt.check, total, outcome))
            outcome = _SPRINGS if springs else _STILL_ARMED
        found[outcome] = found.get(outcome, Fraction(0)) + chance
    return {outcome: chance for outcome, chance in found.items() if chance}
