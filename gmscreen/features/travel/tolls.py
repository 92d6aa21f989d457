"""What a failed hour on the road does to a traveller."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Context
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.travel import FellIll, Worn
from gmscreen.model.character import Character
from gmscreen.model.draws import Role
from gmscreen.model.named import named
from gmscreen.rules.check import Target
from gmscreen.rules.health import Ailment
from gmscreen.rules.travel import Hazard

UNNAMED = "Road ailment"


def sicken(campaign: Campaign, who: Character, target: Target, context: Context) -> Changed:
    """Gives a traveller a new ailment from the journey's list, or else an unnamed one for the GM to name."""
    if who.id in campaign.day.sickened and campaign.rules.travel.one_ailment_a_day:
        return Changed(campaign, [])
    stage = campaign.rules.care.first if campaign.rules.care else 1
    held = [ailment.name for ailment in who.health.ailments]
    listed = [each for each in campaign.road.ailments if names.fold(each.name) not in map(names.fold, held)]
    if listed:
        (face,) = context.dice.roll(Role.DAMAGE, who.id, "ailment", len(listed))
        drawn = listed[face - 1]
        ailment = Ailment(drawn.name, drawn.kind, stage, target, symptoms=drawn.symptoms)
        fell_ill = FellIll(named(who), drawn.name)
    else:
        ailment = Ailment(names.unused(UNNAMED, held), "disease", stage, target)
        fell_ill = FellIll(named(who))
    campaign = campaign.with_health(who.id, replace(who.health, ailments=(*who.health.ailments, ailment)))
    return Changed(campaign.with_day(sickened=tuple(dict.fromkeys((*campaign.day.sickened, who.id)))), [fell_ill])


def wear(campaign: Campaign, who: Character, hazard: Hazard, context: Context) -> Changed:
    """Deals a hazard's damage to a traveller, and adds fatigue or exhaustion."""
    rules = campaign.rules.health
    damage = 0
    if hazard.damage_die:
        (damage,) = context.dice.roll(Role.DAMAGE, who.id, hazard.skill, hazard.damage_die)
    health = rules.worn(who.health, damage)
    weariness = rules.weariness(health)
    worn = Worn(named(who), damage, weariness, worse=weariness != rules.weariness(who.health))
    return Changed(campaign.with_health(who.id, health), [worn])
