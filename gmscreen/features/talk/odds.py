"""Where a negotiation ends up, in closed form: a walk on the ladder, each step of which is worked out once."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.measure import Ending
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import spend
from gmscreen.features.talk.attitude import Talk
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.shortcuts import repeats_alike
from gmscreen.odds.spread import chances, gather, mixed, reduced
from gmscreen.rules.check import Check
from gmscreen.rules.outcome import Outcome


def ladder(campaign: Campaign, talk: Talk, first: Plan, times: int) -> dict[str, int]:
    """The NPC's attitude after so many checks, of which the first has that plan."""
    rules = campaign.rules
    known: list[tuple[Check, dict[rolls.Graded, int]]] = []  # Most attitudes leave the check as it is.

    def step(attitude: str, plan: Plan) -> dict[str, int]:
        check = plan.rollers[0].check
        rolled = next((results for other, results in known if other == check), None)
        if rolled is None:
            (rolled,) = rolls.results(rules, plan)
            known.append((check, rolled))
        yardstick = talk.yardstick(campaign, check)
        swings = ((rules.talk.swing(attitude, yardstick, *graded), weight) for graded, weight in rolled.items())
        return reduced(gather((swing.attitude, weight) for swing, weight in swings))

    spread = step(campaign.attitude(campaign.cast[talk.npc]), first)
    if times == 1:
        return spread
    spent = spend(campaign, first)
    if spent is not campaign or talk.approach.has_dice:
        known.clear()
    npc = spent.cast[talk.npc]
    later = talk.unthrown()
    steps: dict[str, dict[str, int]] = {}
    for _ in range(times - 1):
        for attitude in spread.keys() - steps.keys():
            there = spent.with_characters(replace(npc, standing=replace(npc.standing, attitude=attitude)))
            plan = later.plan(there, planning(force=True))
            steps[attitude] = step(attitude, plan)
        spread = mixed((weight, steps[attitude]) for attitude, weight in spread.items())
    return spread


def endings(campaign: Campaign, talk: Talk, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
    plan = talk.plan(campaign, planning(force))
    times = measure.most_rolls
    if times > 1 and not repeats_alike(campaign, talk, plan, times):
        return None
    if campaign.rules.talk.second_try == "forbidden" and not force:
        times = 1  # A row ends where the rules forbid another try.
    outcomes = dict(zip(campaign.rules.talk.ladder, measure.outcomes, strict=True))
    return {outcomes[attitude]: chance for attitude, chance in chances(ladder(campaign, talk, plan, times)).items()}
