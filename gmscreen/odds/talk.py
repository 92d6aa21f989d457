"""Where a negotiation ends up, in closed form: a walk on the ladder, each step of which is worked out once."""

from msgspec.structs import replace

from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import spend
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import gather, mixed, reduced
from gmscreen.operations.talk import Talk
from gmscreen.rules.check import Band


def ladder(campaign: Campaign, talk: Talk, first: Plan, times: int) -> dict[str, int]:
    """The NPC's attitude after so many checks, of which the first has that plan."""
    rules = campaign.rules
    results: dict[tuple[Band, ...], dict[rolls.Graded, int]] = {}

    def step(attitude: str, plan: Plan, rolled: dict[rolls.Graded, int]) -> dict[str, int]:
        check = plan.rollers[0].check
        swings = ((rules.talk.swing(attitude, check, *graded), weight) for graded, weight in rolled.items())
        return reduced(gather((swing.attitude, weight) for swing, weight in swings))

    spread = step(campaign.attitude(campaign.cast[talk.npc]), first, rolls.results(rules, first)[0])
    if times == 1:
        return spread
    spent = spend(campaign, first)
    npc = spent.cast[talk.npc]
    later = talk.unthrown()
    steps: dict[str, dict[str, int]] = {}
    for _ in range(times - 1):
        for attitude in spread.keys() - steps.keys():
            there = spent.with_characters(replace(npc, standing=replace(npc.standing, attitude=attitude)))
            plan = later.plan(there, planning(force=True))
            bands = plan.rollers[0].check.bands
            if bands not in results:
                (results[bands],) = rolls.results(rules, plan)
            steps[attitude] = step(attitude, plan, results[bands])
        spread = mixed((weight, steps[attitude]) for attitude, weight in spread.items())
    return spread
