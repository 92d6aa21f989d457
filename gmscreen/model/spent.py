"""What a character has used up. Each counter's key starts with what refills it, so a refill needs no stat block."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.names import fold

TURN = "turn"
WAIT = "wait"  # Such a counter holds the rounds until a power comes back.
NO_REGENERATION = f"{TURN}:no regeneration"
AFTER_A_FIGHT = (TURN, WAIT, "recharge", "encounter")
AFTER_A_SHORT_REST = (*AFTER_A_FIGHT, "rest")
AFTER_A_LONG_REST = (*AFTER_A_SHORT_REST, "day")


def counter_key(refill: str, name: str) -> str:
    return f"{refill}:{fold(name)}"


def with_spent(campaign: Campaign, who: int, key: str, spent: int) -> Campaign:
    character = campaign.cast[who]
    counters = {each: number for each, number in sorted({**character.spent, key: spent}.items()) if number > 0}
    return campaign if counters == character.spent else campaign.with_characters(replace(character, spent=counters))


def refilled(campaign: Campaign, characters: Iterable[Character], refills: tuple[str, ...]) -> Campaign:
    """Gives these characters back all their uses that have one of these refills."""
    for who in characters:
        for key in who.spent:
            if key.partition(":")[0] in refills:
                campaign = with_spent(campaign, who.id, key, 0)
    return campaign


def regeneration_checked(campaign: Campaign, who: int, damage_types: Iterable[str]) -> Campaign:
    """Stops a character's next regeneration, if it has taken damage of a type that does so."""
    stoppers = campaign.repertoire(campaign.cast[who]).regeneration_stopped_by
    if set(stoppers).isdisjoint(damage_types):
        return campaign
    return with_spent(campaign, who, NO_REGENERATION, 1)
