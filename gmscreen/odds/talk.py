"""Where a negotiation ends up."""

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.odds.plans import results
from gmscreen.odds.spread import gather, mixed, reduced
from gmscreen.operations.attitude import Talk
from gmscreen.operations.request import Context


def ladder(campaign: Campaign, context: Context, talk: Talk, times: int) -> list[dict[str, int]]:
    """The NPC's attitude after each of so many checks."""
    rules, npc = campaign.rules, campaign.character(talk.npc)
    steps: dict[str, dict[str, int]] = {}
    rolled: dict[object, dict[tuple[int, str], int]] = {}

    def step(attitude: str) -> dict[str, int]:
        if attitude not in steps:
            there = campaign.with_characters(replace(npc, standing=replace(npc.standing, attitude=attitude)))
            plan = talk.plan(there, context)
            check = plan.rollers[0].check
            if check.bands not in rolled:
                (rolled[check.bands],) = results(rules, plan)
            swings = ((rules.attitude.swing(attitude, check, *result), w) for result, w in rolled[check.bands].items())
            steps[attitude] = reduced(gather((swing.attitude, weight) for swing, weight in swings))
        return steps[attitude]

    after = [{campaign.attitude(npc): 1}]
    for _ in range(times):
        after.append(mixed((weight, step(attitude)) for attitude, weight in after[-1].items()))
    return after[1:]
