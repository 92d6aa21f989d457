"""The powers, and the parts of powers, that the risk of a fight does not count."""

import re
from collections.abc import Iterator

from gmscreen.advice.risk.options import Options, needed_of_victim
from gmscreen.features.fight import aiming, uses
from gmscreen.model.powers import Power, Repertoire
from gmscreen.names import fold, listed

_OF_A_FIGHT = re.compile(r"\b(?:damage|attack|hit points?|saving throws?|saves?|AC|defen[cs]es?)\b", re.IGNORECASE)


def left_out_of(repertoire: Repertoire, options: Options) -> list[str]:
    """Names such as “Charge”, and “Bite (prone)” for a power of which only the damage counts."""
    every = (*options.actions, *options.legendary)
    powers = [blow.power for each in every for blow in each.blows]
    counted = {fold(each.name) for each in every} | {fold(power.name) for power in powers}
    names = [each.name for each in repertoire.powers if each.section != "trait" or _is_missed(repertoire, each)]
    if repertoire.casting and repertoire.casting.spells:
        names = [name for name in names if fold(name) != "spellcasting"]
        names += [each.name for each in repertoire.casting.spells]
    if repertoire.legendary_resistances:
        names.append(uses.LEGENDARY_RESISTANCE)
    needs = {each.name: need for each in repertoire.powers if (need := needed_of_victim(each))}
    whole = (
        f"{name} (needs a victim who is {needs[name]})" if name in needs else name
        for name in names
        if fold(name) not in counted
    )
    parts = (f"{power.name} ({listed(rest)})" for power in powers if (rest := dict.fromkeys(_uncounted_parts(power))))
    return list(dict.fromkeys((*whole, *parts)))


def _is_missed(repertoire: Repertoire, trait: Power) -> bool:
    """Whether a trait bears on a fight, and is not one of those that every roll applies."""
    applied = {
        "regeneration": repertoire.regeneration,
        "fast healing": repertoire.regeneration,
        "evasion": repertoire.evasion,
        "magic resistance": repertoire.magic_resistance,
    }
    if applied.get(fold(trait.name)):
        return False
    return aiming.is_rolled(trait) or _OF_A_FIGHT.search(trait.text) is not None


def _uncounted_parts(power: Power) -> Iterator[str]:
    yield from (each.condition for each in power.inflicts if each.condition)
    yield from (f"its {each.bonus}" for each in power.inflicts if each.bonus)
    yield from (part.type or "ability damage" for part in power.ability_damage)
    if any(part.when for part in (*power.damage, *power.save_damage)):
        yield "conditional damage"
    if power.heals:
        yield "healing"
    if power.is_unread:
        yield "the rest of its text"
