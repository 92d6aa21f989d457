"""Choosing the targets of the loaded power or spell, and the copies that attack with it."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.features.fight import aiming
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library
from gmscreen.model.powers import Power, Spell
from gmscreen.model.turns import acting, fighters

PowerRoll = UsePower | CastSpell


def power_use(campaign: Campaign, roll: object) -> UsePower | None:
    """The power that a roll uses, if it is a power or a spell."""
    if isinstance(roll, CastSpell):
        return roll.power_roll(campaign)
    return roll if isinstance(roll, UsePower) else None


def is_rolled(campaign: Campaign, who: Character, power: Power) -> bool:
    """Whether a power, or the one that it consists of, does more than count a use."""
    return aiming.is_rolled(aiming.power_roll(campaign, who, power, ()).power)


def spell_offered(campaign: Campaign, library: Library, request: Request) -> CastSpell | None:
    """The spell that a use of a power consists of, if the app can work it out. It is aimed at whoever is acting."""
    if not isinstance(request, SpendUse) or not request.power.makes:
        return None
    spell = library.spell(request.power.makes)
    if spell is None or spell.power is None:
        return None
    actor = acting(campaign)
    target = actor if actor in aiming.seen_enemies(campaign, campaign.character(request.who)) else None
    return CastSpell(request.who, spell, first_victims_of_spell(spell, target), paid_with=request.power)


def takes_several(use: UsePower) -> bool:
    return use.power.is_area or use.rays > 1


def wants_targets(use: UsePower) -> bool:
    """Only a lone attack can be made at nobody, for the GM to judge."""
    return not use.victims and aiming.is_rolled(use.power) and (takes_several(use) or not use.rolls_attack)


def is_hostile(power: Power) -> bool:
    return power.attack is not None or power.save is not None or bool(power.damage)


def first_victims(power: Power, target: Character | None) -> tuple[int, ...]:
    """A power against one enemy starts at the usual target. Any other waits for the GM to choose."""
    return (target.id,) if target and is_hostile(power) and not power.is_area else ()


def first_victims_of_spell(spell: Spell, target: Character | None) -> tuple[int, ...]:
    """One of several rays, or that takes several victims only from a higher slot, starts at the usual target too."""
    if spell.power is None:
        return ()
    may_take_one = spell.one_victim or spell.rays > 1 or spell.more_rays_at
    return first_victims(replace(spell.power, is_area=False) if may_take_one else spell.power, target)


def in_order(campaign: Campaign, ids: Iterable[int]) -> tuple[int, ...]:
    """The characters as the Fight tracker lists them."""
    listed = [*(fighter.who for fighter in fighters(campaign)), *campaign.cast]
    return tuple(sorted(set(ids), key=listed.index))


def after_click(campaign: Campaign, roll: Rolling | None, clicked: Character, *, adding: bool) -> PowerRoll | None:
    """The roll once someone has been clicked, or None if that is no choice of a target.

    An area takes or drops the one who is clicked, as any power does when `adding`. Otherwise the target changes.
    """
    use = power_use(campaign, roll)
    if use is None or not isinstance(roll, PowerRoll):
        return None
    is_own_side = clicked.with_party == campaign.character(use.who).with_party
    if takes_several(use) or (adding and not use.then):
        victims = in_order(campaign, set(roll.victims) ^ {clicked.id})
    elif is_own_side and is_hostile(use.power):
        return None
    else:
        victims = (clicked.id,)
    return with_victims(campaign, roll, victims)


def with_victims(campaign: Campaign, roll: PowerRoll, victims: tuple[int, ...]) -> PowerRoll:
    """A defence that was typed for one target is not another's."""
    use = power_use(campaign, roll)
    approach = replace(roll.approach, target=None) if use and use.rolls_attack else roll.approach
    return replace(roll, victims=victims, approach=approach)


def without_the_dropped(before: Campaign, campaign: Campaign, roll: Rolling) -> Rolling | None:
    """The loaded roll, unless it is an attack whose victims have just dropped. A multiattack turns to another."""
    use = power_use(campaign, roll)
    if not (isinstance(roll, Attack) or (use and is_hostile(use.power))):
        return roll
    were_up = [who for who in roll.aimed_at() if who in before.cast and not before.cast[who].fallen]
    if not were_up or not all(campaign.character(who).fallen for who in roll.aimed_at()):
        return roll
    if isinstance(roll, UsePower) and (roll.then or roll.made):
        enemies = aiming.seen_enemies(campaign, campaign.character(roll.who))
        return with_victims(campaign, roll, (enemies[0].id,)) if enemies else None
    return None


def copies(campaign: Campaign, use: UsePower) -> list[Character]:
    """The others on its user's side who have the same attack, and are able to make it."""
    user = campaign.character(use.who)
    if not use.rolls_attack or use.paid_with or use.is_spell:
        return []
    own = [power for power in campaign.repertoire(user).powers if power.name == use.power.name]
    allies = (who for who in campaign.present if who.id != user.id and who.with_party == user.with_party)
    able = (who for who in allies if not campaign.hindrance(who))
    return [who for who in able if own and own[0] in campaign.repertoire(who).powers]
