"""The roll that the GM most likely wants next in each tracker.

The features are imported on use, to keep them out of the window's first paint.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gmscreen.engine.rolling import Rolling
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import hiding_state
from gmscreen.model.turns import acting, owing_death_saves, would_fight
from gmscreen.table.roles import PartyRoles

if TYPE_CHECKING:
    from gmscreen.features.fight.powers import UsePower


def hiders(selected: Sequence[Character]) -> list[Character]:
    """Those of the selected who hide together: the ones on the side of the first."""
    return [who for who in selected if who.with_party == selected[0].with_party]


def of_stealth(campaign: Campaign, selected: Sequence[Character]) -> Rolling | None:
    """Hiding or, for one who is hidden, the next roll that could end the hiding."""
    from gmscreen.features.stealth.offers import all_search, fast_move
    from gmscreen.features.stealth.sneaking import Hide

    group = hiders(selected)
    if len(group) != 1 or hiding_state(campaign, group[0]) not in ("hidden", "partly hidden"):
        return Hide(tuple(who.id for who in group)) if group else None
    offer = fast_move(campaign, group[0]) if campaign.rules.stealth.rerolls_to_move else all_search(campaign, group[0])
    return offer.request if offer and isinstance(offer.request, Rolling) else None


def of_talk(
    campaign: Campaign, speaker: Character | None, npc: Character | None, loaded: Rolling | None
) -> Rolling | None:
    """The approach that is loaded, or else the speaker's best skill, for these two."""
    from gmscreen.features.talk.attitude import Talk

    if speaker is None or npc is None:
        return None
    if loaded and loaded.area is Area.TALK:
        return (loaded.rolled_by(speaker.id) or loaded).for_selection(campaign, [npc])
    rules = campaign.rules.talk
    skill = max(rules.skills, key=partial(campaign.modifier, speaker))
    return Talk(speaker.id, npc.id, skill, next(iter(rules.objectives), ""))


def of_travel(campaign: Campaign, roles: PartyRoles) -> Rolling | None:
    """The day's navigation if it is due, and then the day's march. There is none at the journey's end."""
    from gmscreen.features.travel.march import March, must_navigate
    from gmscreen.features.travel.survival import Navigate

    navigator = roles.navigator(campaign)
    if navigator is None or campaign.road.arrived:
        return None
    return Navigate(navigator.id) if must_navigate(campaign) else March(until="day")


def of_fight(campaign: Campaign, roles: PartyRoles) -> Rolling | None:
    """Initiative or, in a fight, what the turn starts with: the save of the dying, or else the attack that is due."""
    from gmscreen.features.care.dying import DeathSave
    from gmscreen.features.fight.aiming import opening_attack, opening_with
    from gmscreen.features.fight.initiative import StartFight

    if campaign.scene.fight is None:
        return StartFight() if would_fight(campaign) else None
    who = acting(campaign)
    if who and who in owing_death_saves(campaign):
        return DeathSave(who.id)
    if who and not campaign.hindrance(who):
        attack = opening_attack(campaign, who, roles.chosen_target(who))
        if attack is None and (plain := roles.plain_attacks().get(who.id)):
            attack = opening_with(campaign, who, plain, roles.chosen_target(who))
        return attack and _rest_of(attack, campaign.scene.fight.used_by(who.id))
    return None


def _rest_of(attack: "UsePower", used: Sequence[str]) -> Rolling | None:
    """What is left of a turn's attacks once these are made. A lone attack stays loaded, as it does after its roll."""
    left = [attack.power, *attack.then]
    if not attack.then:
        return attack if set(used) <= {attack.power.name} else None
    for name in used:
        made = next((power for power in left if power.name == name), None)
        if made is None:
            return None
        left.remove(made)
    return replace(attack, power=left[0], then=tuple(left[1:]), made=len(used)) if left else None


def why_idle(campaign: Campaign, who: Character) -> str:
    """Why no check is loaded unasked on this character's turn, or an empty string if one is."""
    from gmscreen.features.fight.aiming import is_rolled

    if hindrance := campaign.hindrance(who):
        return f"{who.name} is {hindrance}. Next turn moves on."
    if not any(map(is_rolled, campaign.repertoire(who).powers)):
        return f"{who.name}’s turn. Pick a skill, or type an attack in Stat block."
    return ""
