"""The `spellcasting` of a 5etools creature: the spells as data, and the trait or action as text."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gmscreen import limits
from gmscreen.importers.compendia.creatures import Feature
from gmscreen.importers.compendia.fivetools.entries import as_list, entries_text, untagged
from gmscreen.importers.compendia.spells import HIGHEST_LEVEL
from gmscreen.importers.json_values import Json, object_at, text_at, value_at, whole_at
from gmscreen.model.powers import Casting, KnownSpell, PowerSection, Refill, Uses

_SECTIONS: dict[str, PowerSection] = {
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
}
_REFILLS: dict[str, tuple[Refill, str]] = {
    "daily": ("day", "day"),
    "restLong": ("day", "long rest"),
    "rest": ("rest", "rest"),
}
_UNCOUNTED = {"constant": "Constant", "will": "At will", "ritual": "Rituals"}
_SPELL = re.compile(r"\{@spell ([^|{}]+)[^{}]*\}(?: \((?:level (\d)|(\d)\w\w[- ]level))?")
_DC = re.compile(r"\bDC (\d{1,2})\b")
_ATTACK = re.compile(r"([-+]\d{1,2}) to hit")
_CASTER_LEVEL = re.compile(r"\b(\d{1,2})\w\w[- ]level spellcaster")
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


class _SpellList(NamedTuple):
    key: str
    label: str
    spells: list[Any]
    uses: Uses | None = None
    slot_level: int | None = None
    slots: int = 0


def casting_feature(block: Json) -> Feature:
    hidden = as_list(block.get("hidden"))
    lists = [
        f"{each.label}: {', '.join(entries_text(spell) for spell in each.spells if not value_at(spell, 'hidden'))}"
        for each in _lists(block)
        if each.key not in hidden
    ]
    lines = [entries_text(block.get("headerEntries")), *lists, entries_text(block.get("footerEntries"))]
    section = _SECTIONS.get(text_at(block, "displayAs"), "trait")
    return Feature(section, untagged(text_at(block, "name")) or "Spellcasting", "\n".join(filter(None, lines)))


def read_casting(blocks: list[Json], warnings: list[str]) -> Casting:
    """All of a creature's lists as one. The DC and the attack bonus are those of the list with most spells."""
    blocks = sorted(blocks, key=lambda block: -sum(len(each.spells) for each in _lists(block)))
    headers = "\n".join(entries_text(block.get("headerEntries")) for block in blocks)
    dc = _first_number(_DC, headers)
    if len(set(_DC.findall(headers))) > 1:
        warnings.append(f"its lists of spells have different DCs, and {dc} is used for all.")
    lists = [each for block in blocks for each in _lists(block)]
    slots = {each.slot_level: each.slots for each in lists if each.slot_level and each.slots}
    return Casting(
        dc=dc,
        attack=_first_number(_ATTACK, headers),
        ability=text_at(blocks[0], "ability")[:3].lower(),
        caster_level=_first_number(_CASTER_LEVEL, headers) or 0,
        slots=tuple(slots.get(level, 0) for level in range(1, max(slots, default=0) + 1)),
        spells=tuple(_known(spell, each) for each in lists for spell in each.spells),
    )


def _first_number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(found[1]) if found else None


def _known(spell: Any, spell_list: _SpellList) -> KnownSpell:
    written = spell if isinstance(spell, str) else text_at(spell, "entry")
    found = _SPELL.search(written)
    name = found[1] if found else untagged(written)
    raised_to = found and (found[2] or found[3])
    level = int(raised_to) if raised_to else spell_list.slot_level
    return KnownSpell(name[: limits.NAME], spell_list.uses, level, takes_slot=bool(spell_list.slot_level))


def _lists(block: Json) -> Iterator[_SpellList]:
    for key, label in _UNCOUNTED.items():
        if spells := as_list(block.get(key)):
            yield _SpellList(key, label, spells)
    for key, (refill, period) in _REFILLS.items():
        for times, listed in object_at(block, key).items():
            # “3e” is three for each spell, and “3” is three among them all.
            if found := re.fullmatch(r"(\d{1,2})(e?)", times):
                label = f"{found[1]}/{period}{' each' if found[2] else ''}"
                shared = label if not found[2] and len(as_list(listed)) > 1 else ""
                yield _SpellList(key, label, as_list(listed), Uses(refill, int(found[1]), shared=shared))
    for face, listed in object_at(block, "recharge").items():
        if re.fullmatch("[1-6]", face):
            yield _SpellList("recharge", f"Recharge {face}", as_list(listed), Uses("recharge", recharge=int(face)))
    for key in ("weekly", "monthly", "yearly", "charges", "legendary"):
        for times, listed in object_at(block, key).items():
            yield _SpellList(key, f"{key.title()} ({times.replace('e', ' each')})", as_list(listed))
    for level in range(HIGHEST_LEVEL + 1):
        if spells := as_list(value_at(block, "spells", str(level), "spells")):
            slots = min(max(whole_at(block, "spells", str(level), "slots") or 0, 0), limits.NUMBER)
            label = f"{_ORDINALS.get(level, f'{level}th')} level ({slots} slot{'' if slots == 1 else 's'})"
            yield _SpellList("spells", label if level else "Cantrips (at will)", spells, None, level or None, slots)
