"""The spells and spell-like abilities that a 3.5 or Pathfinder block lists, with their uses a day."""

import re
from collections.abc import Iterator

from gmscreen.importers.older_powers.words import capitalized
from gmscreen.model.powers import Casting, KnownSpell, Uses

_MOST_SPELLS = 150
_LIST = re.compile(r"\b(?:Spell-Like Abilities|Psionics|Spells (?:Known|Prepared))\b")
# “At will—”, “3/day—”, “2nd—” or “1st (5/day)—”, and the spells that follow.
_GROUP = re.compile(
    r"(?:\b(?:[Aa]t [Ww]ill|[Cc]onstant)|\b(?P<daily>\d{1,2})/day|(?<![\w/+-])(?P<level>\d)(?:st|nd|rd|th)?"
    r"(?: \((?:(?P<slots>\d{1,2})(?:/day)?|at will)\))?) ?(?:—|-(?!level)) ?(?=[a-z])"
    r"(?P<spells>(?:[^();.\n]|\([^()]{0,120}\)){1,600})"
)
# “Spells Known (6/7/4; save DC 13 + spell level)”
_HEADER = re.compile(
    r"\bSpells (?:(?P<known>Known)|Prepared) \((?P<slots>\d{1,2}(?:/\d{1,2}){0,9})"
    r"(?:[;,] (?:base )?save DC (?P<base>\d{1,2}) ?\+)?"
)
_SPELL = re.compile(r"([a-z][a-zA-Z'’/ -]{2,50})\*{0,2}(?: ?\(([^()]{0,120})\))?")
_CASTER_LEVEL = re.compile(r"\b(?:[Cc]aster level|CL) (\d{1,2})")
_TOUCH = re.compile(r"\bCL \d{1,2}[^()]{0,60}?\btouch(?: attacks)? ([+-]\d{1,2})\b")
_DC = re.compile(r"\bDC (\d{1,2})\b")


def read_casting(text: str) -> Casting | None:
    start = _LIST.search(text)
    if start is None:
        return None
    groups = list(_GROUP.finditer(text, start.end()))
    header = _HEADER.search(text)
    spells = {spell.name: spell for group in groups for spell in _spells(group, header)}
    if not spells:
        return None
    slots = {int(group["level"]): int(group["slots"]) for group in groups if group["slots"]}
    if header and header["known"]:
        slots = dict(enumerate(map(int, header["slots"].split("/"))))
    level = _CASTER_LEVEL.search(text, start.end())
    touch = _TOUCH.search(text, start.end())
    return Casting(
        attack=int(touch[1]) if touch else None,
        caster_level=int(level[1]) if level else 0,
        slots=tuple(slots.get(each, 0) for each in range(1, max(slots, default=0) + 1)),
        spells=tuple(spells.values())[:_MOST_SPELLS],
    )


def _spells(group: re.Match[str], header: re.Match[str] | None) -> Iterator[KnownSpell]:
    level = int(group["level"]) if group["level"] else None
    takes_slot = bool(level and (group["slots"] or (header and header["known"])))
    usual_dc = int(header["base"]) + level if header and header["base"] and level is not None else None
    for name, aside in _SPELL.findall(group["spells"]):
        dc = _DC.search(aside)
        uses = Uses("day", int(group["daily"])) if group["daily"] else None
        if level and not takes_slot:  # prepared, perhaps more than once
            times = re.match(r"(\d)(?:,|;|$)", aside)
            uses = Uses("day", int(times[1]) if times else 1)
        name = capitalized(re.sub(r"^(?:and|or) |(?<=[a-z])D$", "", name.strip()))
        yield KnownSpell(name, uses, level, takes_slot, int(dc[1]) if dc else usual_dc)
