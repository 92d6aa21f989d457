"""Who watches for a hider, with which senses, and what helps or hinders them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.engine.plan import Attempt
from gmscreen.engine.planner import Planner, opposing
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import senses_against
from gmscreen.rules.check import Modifier, add_up


def can_watch(campaign: Campaign, who: Character) -> bool:
    """Whether a character can notice anything. The dying, the stable, the dead and the unconscious cannot."""
    return not who.fallen and campaign.rules.conditions.get("unconscious") not in campaign.conditions(who)


def can_hear(campaign: Campaign, who: Character) -> bool:
    return can_watch(campaign, who) and not campaign.is_deaf(who)


def watching_senses(campaign: Campaign, watcher: Character, hider_is_still: bool) -> list[str]:
    """The skills with which a watcher could notice a hider."""
    return senses_against(campaign, watcher, hider_is_still) if can_watch(campaign, watcher) else []


def distance_modifiers(campaign: Campaign, watcher: Character, hider: Character) -> list[Modifier]:
    """What the distance to the hider adds to a watcher's roll."""
    return list(campaign.rules.stealth.watching(campaign.distance(watcher, hider)))


def watcher_rolls(planner: Planner, hider: Character, enemies: Iterable[Character], still: bool) -> list[Attempt]:
    """One opposing roll for each sense of each enemy. Those that the GM named come first, with any real dice."""
    campaign = planner.campaign
    rules = planner.rules.stealth
    given = {(attempt.who.id, attempt.front): attempt for attempt in planner.opponents(planner.rules.roles.stealth)}
    watchers = {}
    for enemy in enemies:
        for sense in watching_senses(campaign, enemy, still):
            attempt = given.get((enemy.id, sense))
            if attempt is None:
                attempt = opposing(campaign, enemy, sense, passive=not rules.observers_roll)
                attempt = replace(attempt, listed=rules.observers_roll)
            if for_distance := distance_modifiers(campaign, enemy, hider):
                check = replace(attempt.check, situation=(*attempt.check.situation, *for_distance))
                attempt = replace(attempt, check=check)
            watchers[enemy.id, sense] = attempt
    for key, attempt in given.items():
        if key not in watchers:
            raise Refusal(f"{attempt.who.name} is not watching for {hider.name} with {attempt.front}.")
    return [watchers[key] for key in dict.fromkeys((*given, *watchers))]


def gains_from_distance(
    campaign: Campaign, who: Character, first: Character, watchers: Sequence[Attempt]
) -> dict[int, int]:
    """By watcher, what a hider gains from being further off than the `first` hider.

    A watcher rolls once against a whole group, with the modifier for its distance from the first of them.
    """
    gains = {}
    for watcher in (attempt.who for attempt in watchers):
        gains[watcher.id] = add_up(distance_modifiers(campaign, watcher, first)) - add_up(
            distance_modifiers(campaign, watcher, who)
        )
    return gains
