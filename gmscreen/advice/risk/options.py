"""What a fighter can do to deal damage, as the requests that play would use."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.power_dice import parsed
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.spells import HIGHEST_SLOT, CastSpell
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library
from gmscreen.model.powers import KnownSpell, Multiattack, Power, Spell, Uses
from gmscreen.odds import dice
from gmscreen.odds.spread import average

_NOT_ON_A_TURN = re.compile(r"^Casting Time:? *(?:\d+ )?(?:minute|hour|reaction)", re.IGNORECASE | re.MULTILINE)
_END_OF_AIMING = re.compile(r"Hit:|Failure:|\bmust\b|\bdamage\b")
_OF_AN_EDGE = re.compile(r"\b(?:dis)?advantage\b[^.)]*", re.IGNORECASE)
_STATE = (
    r"charmed|grappled|grappling|grabbed|restrained|incapacitated|paralyzed|stunned|unconscious|sleeping|frightened"
    r"|prone|helpless|pinned|swallowed|engulfed"
)
_VICTIM = r"(?:creature|target|humanoid|enemy)"
_NEEDS_A_STATE = re.compile(
    rf"\b(?:one|an?|each) ({_STATE}) {_VICTIM}\b"  # one prone creature
    rf"|\b{_VICTIM}(?: within \d+ (?:feet|ft\.)(?: of it)?| (?:that )?it can see)*"
    rf"(?: that is willing or)?(?: that is| that has the| (?:that )?it is)? ({_STATE})\b",  # a creature charmed by it
    re.IGNORECASE,
)


class Limit(NamedTuple):
    """A counter that an option takes one from. Those of one fighter's options that have the same `key` share it."""

    key: str
    most: int
    left: int
    recharge: int = 0  # While it is spent, a d6 of this or more refills it as the turn starts.
    wait: str = ""  # Instead, dice for the rounds until it is back,
    waiting: int = 0  # and how many are still to go. One goes as each turn starts.


class Option(NamedTuple):
    """One way to spend a turn or a legendary action. Each of its `blows` is one roll, with no victim yet."""

    name: str
    blows: tuple[UsePower, ...]
    limit: Limit | None = None
    cost: int = 0  # in legendary actions

    @property
    def is_area(self) -> bool:
        return all(blow.power.is_area for blow in self.blows)

    @property
    def if_all_hit(self) -> Fraction:
        """The average damage before misses, saves, criticals and resistances."""
        parts = (part for blow in self.blows for part in (*blow.power.damage, *blow.power.save_damage))
        return sum((average(dice.totals(parsed(part.dice))) for part in parts if not part.when), Fraction(0))


class Options(NamedTuple):
    actions: tuple[Option, ...] = ()
    legendary: tuple[Option, ...] = ()


@lru_cache(maxsize=1_024)
def _state_needed(text: str) -> str:
    aiming_words = _OF_AN_EDGE.sub("", _END_OF_AIMING.split(" ".join(text.split()), maxsplit=1)[0])
    found = _NEEDS_A_STATE.search(aiming_words)
    return (found[1] or found[2]).lower().replace("grappling", "grappled") if found else ""


def needed_of_victim(power: Power) -> str:
    """The state that a power's text says its victim must already be in, such as "charmed", or an empty string."""
    return _state_needed(power.text)


def deals_damage(power: Power) -> bool:
    """Whether a power deals damage that depends on nothing, at once or ongoing, and has the numbers to be rolled."""
    return _has_sure_damage(power) and not needed_of_victim(power)


def _has_sure_damage(power: Power) -> bool:
    has_numbers = power.save is None or power.save.dc is not None
    parts = (*power.damage, *power.save_damage, *(each.ongoing for each in power.inflicts if each.ongoing))
    return has_numbers and any(not part.when for part in parts)


def options_of(campaign: Campaign, who: Character, library: Library | None = None) -> Options:
    """Every option that deals damage, spent or not. Spells are known only from a library."""
    repertoire = campaign.repertoire(who)
    actions = [option for each in repertoire.multiattacks for option in _multiattacks(campaign, who, each)]
    legendary = []
    for power in repertoire.powers:
        if power.section == "action":
            actions += _of_power(campaign, who, power, library)
        elif power.section == "legendary" and repertoire.legendary_actions:
            legendary += [each._replace(cost=max(1, power.cost)) for each in _of_power(campaign, who, power, library)]
    for known in repertoire.casting.spells if repertoire.casting and library else ():
        actions += _of_spell(campaign, who, known, library.spell(known.name) if library else None)
    return Options(tuple(actions), tuple(legendary))


def _limit(who: Character, name: str, counted: Uses | None) -> Limit | None:
    if counted is None:
        return None
    tally = uses.tally_of(who, name, counted)
    if counted.wait:
        return Limit(tally.key, tally.most, tally.left, wait=counted.wait, waiting=who.spent.get(tally.key, 0))
    return Limit(tally.key, tally.most, tally.left, counted.recharge)


def _blow(who: Character, power: Power, *, is_spell: bool = False) -> UsePower:
    """The roll of a power. Its uses are counted by its option."""
    return UsePower(who.id, replace(power, text="", uses=None, section="action"), is_spell=is_spell)


def _unspent(campaign: Campaign, who: Character, multiattack: Multiattack) -> list[Power]:
    """A multiattack's powers. One that needs a held victim counts if another of them takes hold."""
    rested = replace(who, spent={})
    powers = aiming.multiattack_powers(campaign.with_characters(rested) if who.spent else campaign, rested, multiattack)
    inflicted = {"", *(each.condition for power in powers for each in power.inflicts)}
    return [power for power in powers if _has_sure_damage(power) and needed_of_victim(power) in inflicted]


def _choices(multiattack: Multiattack) -> list[tuple[str, ...]]:
    """The attacks as printed, and with each choice in place of each of them, or of all.

    If the choices name some of the printed attacks, as in “one Bite and three Claws or Tails”, the others are fixed.
    """
    printed = multiattack.powers
    open_to_choice = [name for name in printed if name in multiattack.choices] or list(printed)
    swapped = [*([name] for name in open_to_choice), open_to_choice]
    variants = (
        tuple(choice if name in these else name for name in printed)
        for choice in multiattack.choices
        for these in swapped
    )
    return list(dict.fromkeys((printed, *variants)))


def _multiattacks(campaign: Campaign, who: Character, multiattack: Multiattack) -> Iterator[Option]:
    """A multiattack with each choice of attacks. One that has a counted power comes both with it and without."""
    for chosen in _choices(multiattack):
        powers = _unspent(campaign, who, Multiattack(chosen))
        blows = tuple(_blow(who, power) for power in powers if not power.uses)
        if blows:
            yield Option(multiattack.name, blows)
        for power in dict.fromkeys(power for power in powers if power.uses):
            yield Option(multiattack.name, (*blows, _blow(who, power)), _limit(who, power.name, power.uses))


def _of_power(campaign: Campaign, who: Character, power: Power, library: Library | None) -> Iterator[Option]:
    limit = _limit(who, power.name, power.uses)
    if aiming.casts(campaign, who, power) or (power.or_casts and not aiming.is_rolled(power)):
        for name in filter(None, (power.makes, *power.or_casts)):
            spell = library.spell(name) if library else None
            if spell and (blows := _cast(campaign, CastSpell(who.id, spell, paid_with=power))):
                yield Option(power.name, blows, limit)
        return
    made = aiming.power_roll(campaign, who, power, ()).power
    if deals_damage(made):
        bonuses = (made.attack, *made.iteratives) if made is power else (made.attack,)
        blows = tuple(_blow(who, replace(made, attack=bonus)) for bonus in bonuses)
        yield Option(power.name, blows, limit or _limit(who, made.name, made.uses))


def _of_spell(campaign: Campaign, who: Character, known: KnownSpell, spell: Spell | None) -> Iterator[Option]:
    """A spell at each slot that could cast it. A PC's slots are the player's business, so those spells are left out."""
    if spell is None or spell.power is None or not spell.power.damage or _NOT_ON_A_TURN.search(spell.text):
        return
    casting = CastSpell(who.id, spell)
    lowest = casting.slot_level(campaign)
    if who.pc and lowest and not known.uses:
        return
    if known.uses or not lowest or casting.tally(campaign) is None:
        if blows := _cast(campaign, casting):
            yield Option(spell.name, blows, _limit(who, known.name, known.uses))
        return
    for level in range(lowest, HIGHEST_SLOT + 1):
        tally = uses.slot_tally(campaign, who, level)
        if tally.most and (blows := _cast(campaign, replace(casting, slot=level))):
            yield Option(spell.name, blows, Limit(tally.key, tally.most, tally.left))


def _cast(campaign: Campaign, casting: CastSpell) -> tuple[UsePower, ...]:
    """A spell's blows, one for each ray. There are none if its caster lacks a figure that it needs."""
    with suppress(Refusal):
        roll = casting.power_roll(campaign)
        if deals_damage(roll.power):
            return (_blow(campaign.cast[casting.who], roll.power, is_spell=True),) * roll.rays
    return ()
