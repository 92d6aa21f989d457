"""What one watcher knows of one hider."""

from collections.abc import Iterable
from typing import Literal

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.rules.stealth import Hiding, Sensed

Awareness = Literal["no", "soon", "yes"]  # soon is when the hider's action ends


def awareness(hiding: Hiding, watcher: Character) -> Awareness:
    if watcher.id in hiding.noticed:
        return "yes"
    if hiding.exposed_to_all or watcher.id in hiding.exposed_to:
        return "soon"
    return "no"


def senses_with(campaign: Campaign, hiding: Hiding, watcher: Character, sense: str) -> bool:
    """Whether it has noticed her with that sense. One who noticed by the GM's word did so with its first."""
    if watcher.id not in hiding.noticed:
        return False
    senses = [each.sense for each in hiding.sensed if each.watcher == watcher.id]
    return sense in (senses or campaign.senses(watcher)[:1])


def only_hears(campaign: Campaign, watcher: int, sensed: Iterable[Sensed]) -> bool:
    senses = {each.sense for each in sensed if each.watcher == watcher}
    return senses == {campaign.rules.stealth.hearing}
