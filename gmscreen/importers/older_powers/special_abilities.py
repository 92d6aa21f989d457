"""The special abilities of a 3.5 or Pathfinder block: breaths, gazes, poisons and the like, with their saves."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.older_powers.words import (
    ABILITY,
    CONDITIONS,
    COUNT,
    DICE,
    ability_damage,
    capitalized,
    count_of,
    damage_type,
    save_named,
    tight,
)
from gmscreen.model.powers import Inflicted, Power, PowerSave, Uses
from gmscreen.rules.damage import DamagePart

_MOST_ABILITIES = 100
_LONGEST = 2_500
_TITLE = r"[A-Z][\w'’-]{1,20}(?: (?:[A-Z][\w'’-]{0,20}|of|the|and|or|from|to|with|on)){0,4}"
# “Poison (Ex):” anywhere, or a bare “Stench.” or “Skills:” at the start of a line.
_ENTRY = re.compile(
    rf"(?:^|(?<=[.)] ))[*_]{{0,3}}(?P<marked>{_TITLE}) ?\((?:Ex|Su|Sp|Ps)\)[*_]{{0,3}}[:.]?[*_]{{0,3}}"
    rf"|^(?P<bare>{_TITLE})(?:(?P<limit> \([^()\n]{{1,40}}\))?[:.] |$)",
    re.MULTILINE,
)
_FIELD = re.compile(
    r"Spell|Special|Skills|Feats|Saves|(?:Full )?Attack$|Combat|Tactics|Melee|Ranged|Typical|Psionics|During|Before"
)
# Pathfinder's “breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 17 half)”.
_ATTACKS_LINE = re.compile(r"\bSpecial Attacks:?\s((?:[^()\n]|\([^()]{0,300}\)){1,600})")
_BRACKETED = re.compile(r"([a-zA-Z][a-zA-Z' -]{2,40}) \(([^()]{3,300})\)")
# “trample 2d6+13”, where the ability's own paragraph gives only the save.
_LISTED_DICE = re.compile(rf"\b(trample|constrict|rend) ({DICE})", re.IGNORECASE)
_SAVE_WORD = r"(Fort(?:itude)?|Ref(?:lex)?|Will)\b"
_SAVE = re.compile(
    rf"\bDC (\d{{1,2}}),? {_SAVE_WORD}"
    rf"|\b{_SAVE_WORD}(?: sav(?:e|ing throw)s?| half| negates| partial)?,? \(?DC (\d{{1,2}})\b"
)
_DAMAGE = re.compile(
    rf"(?<![\w+])(?P<dice>{DICE})(?: points? of)?(?P<kind>(?: (?!{ABILITY})[a-z]{{3,12}})?) damage\b"
    rf"|(?<!initial )(?<!secondary )\bdamage (?P<later>{DICE})(?![\d+])(?! (?:points of )?{ABILITY})"
    rf"(?P<later_kind> \w{{3,12}})?"
    rf"|(?<=, )(?P<bare>{DICE}) (?P<bare_kind>acid|cold|electricity|fire|sonic)\b"
)
_ABILITY_DAMAGE = re.compile(rf"{DICE} (?:points of )?(?:permanent |temporary )?{ABILITY}")
_LATER_DAMAGE = re.compile(r"(?<!initial and )\bsecondary\b|\bincubation\b", re.IGNORECASE)
_AREA = re.compile(r"\b(?:cone|line|cloud|burst|radius|spread|(?:all|every|any|each)\b[^.]{0,60}\bwithin)\b", re.I)
_WAIT = re.compile(r"\bevery (\dd\d{1,2}(?:\+\d)?|\d{1,2}) rounds\b|\bwait (\dd\d{1,2}) rounds\b")
_DAILY = re.compile(rf"\b({COUNT})(?: times?)?(?:/| per | a | each )day\b", re.IGNORECASE)
_SELDOM = re.compile(r"\bonce (?:every|per|an?) (?:(\d{1,2}) )?(minute|hour)s?\b", re.IGNORECASE)
_FAILURE = re.compile(
    rf"\bor (?:be(?:come)?|fall|is|are) (?:knocked |permanently )?(?P<condition>{CONDITIONS})\b"
    r"(?: for (?P<rounds>\d{1,3}) (?P<unit>round|minute))?"
)
_OWN_ATTACK = re.compile(r"\b[Aa]ttack bonus ([+-]\d{1,2}) melee")  # as a rake has
_TO_STONE = re.compile(r"\bturn(?:ed)? to stone\b", re.IGNORECASE)
_AFTER_A_HIT = re.compile(r"\bgrapple check|\bswallow|\bhits? with both|\bcharg(?:e|ing)\b|\bextra\b|\badditional\b")
_ROUNDS_A_MINUTE = 10


def read_special_abilities(text: str) -> list[Power]:
    powers: dict[str, Power] = {}
    line = _ATTACKS_LINE.search(text)
    listed = {name.lower(): dice for name, dice in _LISTED_DICE.findall(line[1])} if line else {}
    for name, words in _entries(text):
        dice = listed.get(name.lower())
        power = _power(name, f"{dice} damage. {words}" if dice and not re.search(DICE, words) else words)
        known = powers.get(name.lower())
        if len(powers) < _MOST_ABILITIES and (known is None or (power.save and not known.save)):
            powers[name.lower()] = power
    return list(powers.values())


def describes(ability: Power, attack: Power) -> bool:
    """Whether the ability only says more about an attack of the same name."""
    return ability.name.lower() == attack.name.lower() and not (ability.save or ability.damage)


def with_rider(attack: Power, abilities: list[Power]) -> Power:
    """An attack “plus paralysis” with that ability's save, and what a failure brings."""
    for ability in abilities:
        if describes(ability, attack):
            text = f"{attack.text}. {ability.text}"
            attack = replace(attack, text=text, uses=ability.uses)
    riders = attack.text.lower().partition(" plus ")[2].partition(")")[0]
    for ability in abilities:
        if ability.save and ability.name.lower() in riders and not ability.is_area:
            attack = replace(attack, ability_damage=attack.ability_damage or ability.ability_damage)
            return replace(attack, save=ability.save, save_damage=ability.damage, inflicts=ability.inflicts)
    return attack


def _entries(text: str) -> Iterator[tuple[str, str]]:
    entries = list(_ENTRY.finditer(text))
    ends = [*(entry.start() for entry in entries[1:]), len(text)]
    for entry, end in zip(entries, ends, strict=False):
        words = names.one_line(text[entry.end() : min(end, entry.end() + _LONGEST)])
        if entry["marked"]:
            yield entry["marked"], words
        elif entry[0].endswith(" ") and not _FIELD.match(entry["bare"]) and _SAVE.search(words):
            yield entry["bare"], f"{entry['limit'] or ''} {words}".strip()
    if line := _ATTACKS_LINE.search(text):
        for found in _BRACKETED.finditer(line[1]):
            if re.search(rf"{DICE}|\bDC\b|/day", found[2]):
                yield capitalized(found[1].strip()), names.one_line(found[2])


def _power(name: str, words: str) -> Power:
    """One save and at most one sum of damage are read. With more, nothing says which belongs to which."""
    saves = {(save_named(each[2] or each[3]), int(each[1] or each[4])) for each in _SAVE.finditer(words)}
    damage = tuple(dict.fromkeys(map(_damage_part, _DAMAGE.finditer(words))))
    uses = _uses(words)
    plain = Power(name, words[: limits.TEXT], "action" if uses else "trait", uses=uses)
    if (attack := _OWN_ATTACK.search(words)) and len(damage) == 1 and not saves:
        return replace(plain, section="action", attack=int(attack[1]), damage=damage)
    if len(saves) > 1 or len(damage) > 1:
        return replace(plain, is_unread=True)
    if not saves:
        if damage and name.lower() in ("constrict", "rend"):
            return replace(plain, section="action", damage=damage)
        return replace(plain, is_unread=bool(damage) or bool(re.search(r"\bDC\b(?! is \w+-based)", words)))
    kind, dc = saves.pop()
    half = bool(re.search(r"\bhal(?:f|ves)\b", words))
    is_damage_saved = half or bool(re.search(r"\bnegates?\b|\bor take\b|\bto avoid\b", words))
    if damage and (not is_damage_saved or (_AFTER_A_HIT.search(words) and not half)):
        return replace(plain, is_unread=True)
    return replace(
        plain,
        section="action",
        save=PowerSave(kind, dc, half and bool(damage)),
        damage=damage,
        inflicts=_inflicted(words),
        ability_damage=ability_damage(_LATER_DAMAGE.split(words)[0])[:1],
        is_area=bool(_AREA.search(words)),
        is_unread=not damage and bool(re.search(rf"{DICE}(?: \w+){{0,4}} damage", _ABILITY_DAMAGE.sub("", words))),
    )


def _damage_part(found: re.Match[str]) -> DamagePart:
    kind = found["kind"] or found["later_kind"] or found["bare_kind"] or ""
    return DamagePart(tight(found["dice"] or found["later"] or found["bare"]), damage_type(kind))


def _uses(words: str) -> Uses | None:
    if wait := _WAIT.search(words):
        return Uses("recharge", wait=wait[1] or wait[2])
    if daily := _DAILY.search(words):
        return Uses("day", count_of(daily[1]))
    if seldom := _SELDOM.search(words):  # No counter runs by the clock, so it takes the nearest that there is.
        number = int(seldom[1] or 1)
        if seldom[2].lower() == "minute" and number == 1:
            return Uses("recharge", wait="10")
        return Uses("day" if seldom[2].lower() == "hour" and number > 1 else "encounter")
    return None


def _inflicted(words: str) -> tuple[Inflicted, ...]:
    if found := _FAILURE.search(words):
        rounds = int(found["rounds"] or 0) * (_ROUNDS_A_MINUTE if found["unit"] == "minute" else 1)
        return (Inflicted(found["condition"], rounds=rounds),)
    return (Inflicted("petrified"),) if _TO_STONE.search(words) else ()
