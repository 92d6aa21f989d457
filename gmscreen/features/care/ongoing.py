"""Ongoing damage and the saves that end effects: what play and the odds of the dying share."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect, EndingSave
from gmscreen.rules.check import Band, Check, Modifier
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.dice import expression
from gmscreen.rules.outcome import SUCCESS

PLAIN_SAVE = "Saving throw"


def worst_of_each_type(effects: Iterable[Effect]) -> list[DamagePart]:
    """The ongoing damage that these effects deal in a turn. That of one type does not stack."""

    def twice_the_mean(part: DamagePart) -> int:
        dice = expression(part.dice)
        return 2 * dice.constant + sum(term.sign * term.keep * (term.sides + 1) for term in dice.terms)

    parts = sorted((effect.ongoing for effect in effects if effect.ongoing), key=twice_the_mean)
    return list({part.type: part for part in parts}.values())


def plan_ending_save(
    campaign: Campaign, who: Character, save: EndingSave, approach: Approach, context: Context
) -> Plan:
    planner = Planner(campaign, context, approach, involuntary=True)
    if not save.skill:
        planner.no_target("the effect sets it")
        return planner.plan([Attempt(who, _plain_check(campaign, who, save.dc, approach))])
    resists_magic = save.is_magical and campaign.repertoire(who).magic_resistance
    target = planner.target(campaign.rules.flat_target(save.dc))
    plan = planner.plan([planner.attempt(who, save.skill, target, advantage=int(resists_magic))])
    return replace(plan, secret_target=True)  # The DC is that of whoever caused the effect.


def _plain_check(campaign: Campaign, who: Character, dc: int, approach: Approach) -> Check:
    """A d20 with no ability behind it. Only the effects that name saves count on it.

    Under rules that have a single save it is that save, so an elite's bonus counts too.
    """
    rules = campaign.rules
    sole_save = rules.saves[0] if len(rules.saves) == 1 else None
    effects = [effect for effect in who.effects if "saves" in effect.skills or sole_save in effect.skills]
    bonuses = (Modifier(effect.name, effect.value) for effect in effects if not effect.dice)
    return Check(
        PLAIN_SAVE,
        sheet=rules.breakdown(who.sheet, sole_save) if sole_save else (),
        situation=(*bonuses, *approach.circumstances),
        bands=(Band(SUCCESS, dc),),
        target=f"DC {dc}",
        advantage=rules.advantage([approach.advantage]),
        extras=(*approach.extras, *(effect.dice for effect in effects if effect.dice)),
    )
