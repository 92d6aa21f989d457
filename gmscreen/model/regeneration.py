"""Who regenerates, and what so many rounds of it heal. The turns of a fight and the clock both ask."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.spent import NO_REGENERATION
from gmscreen.rules.health import DAMAGE_TAKEN, NONLETHAL
from gmscreen.rules.life import Body


def converts_damage(campaign: Campaign, who: Character) -> bool:
    return campaign.rules.life.has_nonlethal and campaign.repertoire(who).regenerates_nonlethal


def survives_until_its_turn(campaign: Campaign, who: Character) -> bool:
    repertoire = campaign.repertoire(who)
    if repertoire.regenerates_nonlethal:
        return not campaign.rules.life.has_nonlethal
    return repertoire.regenerates_when_down


def may_rise(campaign: Campaign, who: Character) -> bool:
    """Whether a creature is down, and may yet regain hit points on its turn."""
    if not who.fallen or who.health.life == "dead" or converts_damage(campaign, who):
        return False
    heals_anyway = campaign.rules.life.fast_healing_works_when_down and campaign.repertoire(who).regeneration > 0
    return heals_anyway or survives_until_its_turn(campaign, who)


def wounds_of(body: Body) -> int:
    """The damage that a body bears, lethal or not."""
    return body.health.count(DAMAGE_TAKEN) + body.health.count(NONLETHAL)


def is_regenerating(campaign: Campaign, who: Character) -> bool:
    """Whether a creature has wounds that its regeneration or fast healing works on."""
    if not wounds_of(who.body) or who.health.life == "dead" or not campaign.repertoire(who).regeneration:
        return False
    if converts_damage(campaign, who):
        return who.health.count(NONLETHAL) > 0
    return not who.fallen or may_rise(campaign, who)


def is_stopped(campaign: Campaign, who: Character) -> bool:
    """Whether damage has cost a creature its next round of regeneration."""
    return NO_REGENERATION in who.spent and not converts_damage(campaign, who)


def regenerated(campaign: Campaign, who: Character, rounds: int) -> Body:
    """The body of a regenerating creature after so many rounds. Nonlethal damage heals first."""
    if is_stopped(campaign, who):
        if who.fallen and survives_until_its_turn(campaign, who):
            return who.body.with_life("dead")
        rounds -= 1
    amount = rounds * campaign.repertoire(who).regeneration
    nonlethal = who.health.count(NONLETHAL)
    body = who.body.with_count(NONLETHAL, max(0, nonlethal - amount))
    return body if converts_damage(campaign, who) else campaign.rules.life.healed(body, amount - nonlethal)
