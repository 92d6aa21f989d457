"""The options that a roll can be compared with, such as advantage, aid or taking 10."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Helper
from gmscreen.engine.plan import Attempt
from gmscreen.features.fight.initiative import INITIATIVE
from gmscreen.model.campaign import Campaign
from gmscreen.rules.check import Modifier
from gmscreen.rules.conditions import ATTACK
from gmscreen.rules.life import DEATH_SAVE
from gmscreen.rules.ruleset import RuleSet


def offers_taking(rules: RuleSet, skill: str) -> bool:
    """Taking 10 or 20 is for checks of a skill or an ability."""
    return skill not in (ATTACK, INITIATIVE, DEATH_SAVE) and rules.skill(skill).group != "Save"


def variations(campaign: Campaign, roller: Attempt, approach: Approach) -> Iterator[tuple[str, Approach]]:
    """Each with its name. The first is the roll as it is set."""
    now = replace(approach, given=(), named={}, edge_face=None)
    allowed = campaign.rules.options
    step = campaign.rules.numbers.condition
    yield "As set", now
    bare = Approach(shifts=now.shifts, impossible=now.impossible)
    if bare != replace(now, target=None, secret=None):
        yield "No options", bare
    if "advantage" in allowed and not now.advantage:
        yield "Advantage", replace(now, advantage=1)
        yield "Disadvantage", replace(now, advantage=-1)
    if "edge" in allowed and not now.edge:
        yield "Edge", replace(now, edge=True)
    if "take-10" in allowed and not now.take and offers_taking(campaign.rules, roller.check.skill):
        yield "Take 10", replace(now, take=10)
    others = tuple(pc.id for pc in campaign.party if pc.id != roller.who.id)
    if "aid" in allowed and others and not now.helpers:
        yield "All aid", replace(now, helpers=(Helper(others),))
    if "advantage" not in allowed:
        yield f"+{step}", replace(now, circumstances=(*now.circumstances, Modifier("", step)))
