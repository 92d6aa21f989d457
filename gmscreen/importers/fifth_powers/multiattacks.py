"""The sentence of a Multiattack, as the powers that it leads through, and powers that consist of another."""

import re
from collections.abc import Sequence

from gmscreen.importers.fifth_powers.wording import COUNT, count_of, plain, sentences
from gmscreen.model.powers import Multiattack, Power

_ALTERNATIVE = re.compile(rf",? or (?=(?:it )?(?:can )?(?:makes? |uses? |(?:{COUNT}) ))", re.IGNORECASE)
_OPENS_ALTERNATIVE = re.compile(r"or\b|alternatively|in \w+ form", re.IGNORECASE)
_COUNTED = re.compile(rf"\b(?P<count>{COUNT}|an?)\b(?P<what>.*?)(?=\b(?:{COUNT}|uses?|casts?)\b|$)", re.IGNORECASE)
_REPEATED = re.compile(r"\b(?:uses?|attacks)(?P<what>.*?) (?P<count>twice|three times)(?P<rest>.*)", re.IGNORECASE)
_USES = re.compile(r"\band\b.*\buses? (?P<what>.*)")
_ALWAYS_USES = re.compile(r"\battacks,? and (?:it )?uses (?P<what>(?:(?! or | if )[^,])*)$")
_ANY = re.compile(r"replace any|in place of any|each of which it can replace", re.IGNORECASE)
_MAKES = re.compile(r"\b(?:makes? (?:one|an?)|uses(?: its)?|attacks with) (?P<what>[^.]*)", re.IGNORECASE)
_SPELL_NAME = r"[A-Z][\w'/]*(?: (?:(?:of|and|with|from) )?[A-Z][\w'/]*)*"
_CASTS = re.compile(
    rf"\bcasts? (?:the )?(?P<spell>{_SPELL_NAME})(?![\w']|,? (?:or )?[A-Z])|innately cast (?P<innate>[a-z ]+?)(?:,| \()"
)
_MOST_BLOWS = 20
_LONGEST_WORDING = 1000


def read_multiattacks(multiattack: Power, powers: Sequence[Power]) -> list[Multiattack]:
    """One for each alternative that the text offers. None if its blows cannot be counted."""
    usable = [each for each in powers if each.section == "action" and (each.attack is not None or each.save)]
    clauses = sentences(re.sub(r"\([^()]*\)", "", plain(multiattack.text[:_LONGEST_WORDING])))
    making = [clause for clause in clauses if re.search(r"\bmakes\b|\battacks twice|\buses .* t(?:wice|imes)", clause)]
    wordings = making[:1] + [clause for clause in clauses[1:] if _OPENS_ALTERNATIVE.match(clause)]
    extra = [name for clause in clauses if _ANY.search(clause) for name in _named(clause, usable)]
    found: dict[tuple[str, ...], Multiattack] = {}
    for wording in wordings:
        for alternative in _ALTERNATIVE.split(wording):
            blows, choices = _blows(alternative, usable)
            if not 1 < len(blows) <= _MOST_BLOWS or blows in found:
                continue
            name = f"{multiattack.name} ({', '.join(dict.fromkeys(blows))})" if found else multiattack.name
            others = tuple(dict.fromkeys(each for each in (*choices, *extra) if {each} != set(blows)))
            found[blows] = Multiattack(blows, name, multiattack.text, others)
    return list(found.values())


def made_of(power: Power, powers: Sequence[Power]) -> str:
    """The one power or spell that this one consists of, as in “The dragon makes a tail attack”. Otherwise empty."""
    first = "".join(sentences(re.sub(r" \(level[^()]*\)", "", plain(power.text)))[:1])
    if re.search(r"\buntil\b|\btwice\b", first):
        return ""
    if casts := _CASTS.search(first):
        return casts["spell"] or casts["innate"].title()
    makes = _MAKES.search(first)
    others = [each for each in powers if each is not power and (each.attack is not None or each.save)]
    named = _named(makes["what"], others) if makes else []
    return named[0] if len(named) == 1 else ""


def _blows(wording: str, powers: Sequence[Power]) -> tuple[tuple[str, ...], list[str]]:
    """The powers in order, and those that may be chosen instead."""
    wording = re.split(r"\bmakes? ", wording, maxsplit=1)[-1]
    total, *listed = re.split(r"[:—]| ?- |, (?=(?:only )?one (?:with|of))", wording, maxsplit=1)
    if listed and not re.search(r"\bof which\b|\bof them\b", listed[0]):
        total = listed[0] if _COUNTED.search(listed[0]) else f"{total} {listed[0]}"
    counted = [(count_of(each["count"]), each["what"]) for each in _COUNTED.finditer(total)]
    repeated = _REPEATED.search(wording)
    if repeated and not any("attack" in what for _, what in counted):
        counted = [(count_of(repeated["count"].split()[0]), repeated["what"] + repeated["rest"])]
    blows: list[str] = []
    choices: list[str] = []
    for count, what in counted:
        named = _named(what, powers) or _unnamed(what, powers)
        blows += named[:count] if "different weapon" in wording else named[:1] * count
        choices += named if len(named) > 1 else []
    if len(blows) == 1 and (uses := _USES.search(wording)):
        blows += _named(uses["what"], powers)[:1] * (2 if "twice" in uses["what"] else 1)
    elif always := _ALWAYS_USES.search(wording):
        blows += [name for name in _named(always["what"], powers) if name not in blows][:1]
    return tuple(blows), choices


def _named(words: str, powers: Sequence[Power]) -> list[str]:
    """The powers that the words name, in order. “Claw” names Claws, and “Bite” names “Bite (Wolf Form Only)”."""
    places: dict[int, str] = {}
    words = words.lower()
    for power in sorted(powers, key=lambda power: -len(_stem(power.name))):
        stem = _stem(power.name)
        found = re.search(rf"\b{re.escape(stem)}(?:e?s)?\b", words) if stem and stem in words else None
        if found:
            places[found.start()] = power.name
            words = words[: found.start()] + " " * len(found[0]) + words[found.end() :]
    return [places[place] for place in sorted(places)]


def _stem(name: str) -> str:
    return re.sub(r" ?\(.*|^\+\d ", "", plain(name).lower()).removesuffix("s")


def _unnamed(words: str, powers: Sequence[Power]) -> list[str]:
    """The attacks that “two melee attacks” may mean."""
    general = re.match(r" (?:(melee|ranged) )?(?:weapon )?attacks?\b(?! with its)", words, re.IGNORECASE)
    if not general:
        return []
    attacks = [each for each in powers if each.attack is not None and not each.uses]
    if general[1] == "ranged":
        attacks = [each for each in attacks if "ranged" in each.text[:40].lower()]
    elif general[1]:
        attacks = [each for each in attacks if not each.ranged]
    return [each.name for each in attacks]
