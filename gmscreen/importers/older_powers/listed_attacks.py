"""Attacks as 3.5 and Pathfinder list them, “2 claws +7 melee (1d6+5) and bite +2 melee (1d6+2)”, and full attacks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import names
from gmscreen.importers.older_powers.namesakes import distinct_name
from gmscreen.importers.older_powers.words import (
    ABILITY,
    DICE,
    ability_damage,
    capitalized,
    damage_type,
    tight,
    unused_name,
)
from gmscreen.model.powers import Multiattack, Power
from gmscreen.prose.attacks import WrittenAttack, find_attacks
from gmscreen.rules.damage import DamagePart

_MOST_ATTACKS = 200
_MOST_BLOWS = 40
_TAIL = re.compile(
    r"\*?(?:\s{1,3}(?:melee|ranged|incorporeal|touch)\b){0,3}(?:\s\d{1,4}'/[\w/ ]{0,12})?\*?"
    r"(?:\s{0,3}\((?P<bracket>(?:[^()]|\([^()]{0,60}\)){0,200})\))?"
)
_COUNT = re.compile(r"(?<![\w+/-])(?:(?P<dice>\dd\d{1,2})|(?P<number>\d{1,2}))\s$")
_DICE_COUNT = re.compile(r"^\dd\d{1,2}\s")
_SAME_ROUTINE = re.compile(r"\*?(?:[,;]?\s{0,3}(?:and|plus)\s{1,3}|[,;]\s{0,3})(?:\d{1,2}\s)?")
_AMOUNT = re.compile(rf"\s?({DICE}|\d{{1,3}}(?![\dd%]))(?![\w%])")
_ABILITY_LOSS = re.compile(rf"\s(?:points?\sof\s)?(?:temporary\s|permanent\s)?{ABILITY}|\s(?:rounds?|negative)\b")
_PLUS = re.compile(r"\s(?:plus|and)\s|\s?\+\s?(?=\d{1,2}d\d)")
_DICE_AFTER = re.compile(rf"[,:]? \(?({DICE})(?! {ABILITY})( ?\w{{0,12}})")  # “+5 to hit, 1d6+4”
_SWARM = re.compile(r"\b[Ss]warm \((\d{1,2}d\d[^()]{0,80})\)")  # It needs no roll to hit.
_ONLY_IF = re.compile(r"\b(?:if|when|while|against|vs\.?|on\sa)\s.{1,80}")
_SECOND_HAND = re.compile(rf"\({DICE}[-/x×\d]{{0,10}}, ({DICE})[-/x×\d]{{0,10}}\)")
_THREAT = re.compile(r"(?:[/,;]|crit)\s?(1\d)\s?-\s?20\b")
_MULTIPLIER = re.compile(r"(?:(?:[/,;]|crit|20)\s?[x×]\s?|/)([2-6])\b")


class _Listed(NamedTuple):
    power: Power  # with the iteratives as printed
    times: int  # 0 where dice decide it
    start: int
    end: int


def read_listed_attacks(text: str) -> tuple[list[Power], list[Multiattack]]:
    """Each attack once, though a block prints it twice, and each routine of more than one blow."""
    powers: dict[object, Power] = {}
    multiattacks: dict[tuple[str, ...], Multiattack] = {}
    routines = _routines(text)
    everything = [listed.power for routine in routines for listed in routine]
    for routine in routines:
        blows: list[str] = []
        for listed in routine:
            power = _kept(listed._replace(power=_completed(listed.power, everything)), powers, len(routine) > 1)
            blows += [power.name] * max(1, listed.times) * (1 + len(listed.power.iteratives))
        if 1 < len(blows) <= _MOST_BLOWS:
            name = unused_name("Full attack", {each.name.lower() for each in multiattacks.values()})
            printed = names.one_line(text[routine[0].start : routine[-1].end])
            multiattacks.setdefault(tuple(blows), Multiattack(tuple(blows), name, printed))
    if swarm := _SWARM.search(text):
        powers["swarm"] = Power("Swarm", swarm[0], damage=tuple(_damage(swarm[1])), is_area=True)
    return list(powers.values()), list(multiattacks.values())


def _completed(power: Power, others: list[Power]) -> Power:
    """An attack that is printed once without its damage is the same as the one that is printed with it."""
    if "(" in power.text or power.damage:
        return power
    same = (_singular(power.name).lower(), power.attack, power.ranged)
    whole = (
        each for each in others if each.damage and (_singular(each.name).lower(), each.attack, each.ranged) == same
    )
    return next((replace(each, iteratives=power.iteratives) for each in whole), power)


def _kept(listed: _Listed, powers: dict[object, Power], in_full_attack: bool) -> Power:
    """The power as `powers` now holds it. A full attack gives its iteratives to the single attack."""
    power = listed.power
    if power.iteratives and listed.times > 1:
        bonuses = (power.attack or 0, *power.iteratives) * listed.times
        power = replace(power, iteratives=bonuses[1:])
    key = (_singular(power.name).lower(), power.attack, power.damage, power.ranged)
    if known := powers.get(key):
        name = min(known.name, power.name, key=len) if known.name.lower() == power.name.lower() else known.name
        iteratives = power.iteratives or known.iteratives
        powers[key] = replace(known, name=name, iteratives=iteratives)
    else:
        powers[key] = replace(power, name=distinct_name(power, list(powers.values()), in_full_attack))
    return powers[key]


def _singular(name: str) -> str:
    return re.sub(r"(?<=[cs]h)es$|(?<![su])s$", "", re.sub(r"hooves$", "hoof", name, flags=re.IGNORECASE))


def _routines(text: str) -> list[list[_Listed]]:
    """The attacks in runs. “and”, a comma or a semicolon joins two of them, and “or” or anything else parts them."""
    routines: list[list[_Listed]] = []
    for group in _groups(text):
        listed = _listed(text, group)
        if routines and _SAME_ROUTINE.fullmatch(text, routines[-1][-1].end, listed.start):
            routines[-1] += _by_hand(listed)
        else:
            routines.append(_by_hand(listed))
    return routines


def _by_hand(listed: _Listed) -> list[_Listed]:
    """“2 daggers +3 (1d6+2, 1d6+1)” is two attacks, each with its own damage."""
    power = listed.power
    second = _SECOND_HAND.search(power.text)
    if listed.times != 2 or second is None or not power.damage:
        return [listed]
    off_hand = replace(power, damage=(replace(power.damage[0], dice=tight(second[1])), *power.damage[1:]))
    return [listed._replace(times=1), listed._replace(power=off_hand, times=1)]


def _groups(text: str) -> list[list[WrittenAttack]]:
    """The attacks, with those of “+9/+4” together."""
    groups: list[list[WrittenAttack]] = []
    for attack in find_attacks(text)[:_MOST_ATTACKS]:
        if groups and text[groups[-1][-1].end : attack.start].strip() == "/":
            groups[-1].append(attack)
        else:
            groups.append([attack])
    return [group for group in groups if not re.search(r"^spell attack$|\bbonus$", group[0].name)]


def _listed(text: str, group: list[WrittenAttack]) -> _Listed:
    first = group[0]
    tail = _TAIL.match(text, group[-1].end)
    assert tail is not None  # every part of it is optional
    counted = _COUNT.search(text, max(0, first.start - 6), first.start)
    name = _DICE_COUNT.sub("", first.name)
    count = int(counted["number"] or 0) if counted else int(name == first.name)
    name = name.removeprefix("Special Attacks ")
    bracket = names.one_line(tail["bracket"] or "")
    damage = tuple(_damage(bracket)) if first.listed else ()
    if not first.listed and first.damage:
        damage = (DamagePart(first.damage),)
    elif not first.listed and (after := _DICE_AFTER.match(text, first.end)):
        damage = (DamagePart(tight(after[1]), damage_type(after[2])),)
    threat = _THREAT.search(bracket)
    multiplier = _MULTIPLIER.search(bracket)
    start = counted.start() if counted else first.start
    power = Power(
        capitalized(name if count == 1 else _singular(name)),
        names.one_line(text[start : tail.end()]),
        attack=first.bonus,
        iteratives=tuple(each.bonus for each in group[1:]),
        defence="touch" if first.touch else first.defence,
        ranged=first.ranged,
        threat=int(threat[1]) if threat else 20,
        multiplier=int(multiplier[1]) if multiplier else 0,
        damage=damage,
        ability_damage=ability_damage(bracket),
    )
    return _Listed(power, count, start, tail.end())


def _damage(bracket: str) -> Iterator[DamagePart]:
    """The hit points that a hit takes, as in “1d8+4/19-20 plus 1d6 fire”. The loss of an ability is not damage."""
    for piece in _PLUS.split(bracket):
        amount = _AMOUNT.match(piece)
        if amount is None or _ABILITY_LOSS.match(piece, amount.end()):
            continue
        words = re.split(r"[,;]", piece[amount.end() :])[0]
        only_if = _ONLY_IF.search(words)
        kind = damage_type(words[: only_if.start()] if only_if else words)
        yield DamagePart(tight(amount[1]), kind, only_if[0] if only_if else "")
