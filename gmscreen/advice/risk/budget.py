"""The book's own measure of a fight, which looks only at levels and challenge ratings."""

from gmscreen.advice.risk.enemies import enemies_in
from gmscreen.advice.risk.sides import party_for
from gmscreen.advice.risk.typical import level_of
from gmscreen.features.spoils.experience import challenge_of, xp_of
from gmscreen.model.campaign import Campaign
from gmscreen.rules.encounters import BookMeasure as BookMeasure
from gmscreen.rules.encounters import Foe


def book_measure(campaign: Campaign, scene: int) -> BookMeasure | None:
    """The measure of the enemies who still stand. None if a side is empty, or if no enemy has a challenge."""
    levels = [level_of(who) for who in party_for(campaign, scene) if who.pc]
    foes = [Foe(who.name, challenge_of(campaign, who), xp_of(campaign, who)) for who in enemies_in(campaign, scene)]
    return campaign.rules.encounter_measure(levels, foes) if levels and foes else None
