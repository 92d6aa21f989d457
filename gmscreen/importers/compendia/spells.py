"""A spell whose file gives each part apart, and the reading that creatures and spells end in."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.draft import CharacterDraft, finish
from gmscreen.importers.fifth_powers import read_spell
from gmscreen.importers.fifth_powers.damage import TERM, part_of
from gmscreen.importers.fifth_powers.wording import plain
from gmscreen.importers.reading import CharactersRead, quoted
from gmscreen.model.powers import Spell
from gmscreen.rules.damage import DamagePart

HIGHEST_LEVEL = 9
_SAVE_WITH_DC = re.compile(r"\bDC \d{1,2} ([A-Z][a-z]{5,11}) saving throw")
_HIGHER_LEVELS = re.compile("At Higher Levels|Using a Higher-Level Spell Slot|Cantrip Upgrade")


@dataclass
class SpellEntry:
    name: str
    level: int | None
    text: str
    school: str = ""
    head: dict[str, str] = field(default_factory=dict)  # by label: "Casting Time", "Duration" and the like
    appendix: str = ""  # only for reading, such as the block of what it summons
    source: str = ""

    def to_spell(self, warnings: list[str]) -> Spell | None:
        name = names.one_line(self.name[: limits.NAME])
        if not names.fold(name):
            warnings.append(f"A spell with no name is left out: {quoted(self.text)}.")
            return None
        if self.level is None or not 0 <= self.level <= HIGHEST_LEVEL:
            warnings.append(f"{name} is left out: its level is not a number from 0 to {HIGHEST_LEVEL}.")
            return None
        spell = read_spell(
            name,
            self.level,
            self.text[: limits.TEXT],
            school=self.school[: limits.NAME],
            duration=self.head.get("Duration", "")[: limits.LINE],
            source=self.source[: limits.NAME],
        )
        if not self.text:
            warnings.append(f"{name}: it has no description.")
        other_damage = _other_damage(spell)
        if other_damage:
            dice = names.listed([part.dice for part in other_damage])
            warnings.append(f"{name}: casting it does not deal the {dice} damage in its text, which is left to you.")
        elif spell.power and spell.power.is_unread:
            warnings.append(f"{name}: its rolls could not be read with certainty, and are left as text.")
        elif spell.power and spell.power.damage and not any("d" in part.dice for part in spell.power.damage):
            warnings.append(f"{name}: its damage has no dice, and is read as {spell.power.damage[0].dice}. Check it.")
        head = "\n".join(f"{label}: {text}" for label, text in self.head.items() if text)
        whole = "\n\n".join(filter(None, (head, self.text, self.appendix)))
        if len(whole) > limits.TEXT:
            warnings.append(f"{name}: the text was cut to {limits.TEXT:,} characters.")
        save = spell.save or ", ".join(dict.fromkeys(_SAVE_WITH_DC.findall(spell.text)))
        return replace(spell, save=save, text=whole[: limits.TEXT], other_damage=other_damage)


def _other_damage(spell: Spell) -> tuple[DamagePart, ...]:
    """The dice of damage in the text of a spell whose power deals none."""
    if spell.power and (spell.power.damage or spell.power.save_damage):
        return ()
    description = _HIGHER_LEVELS.split(plain(spell.text), maxsplit=1)[0].replace(" extra damage", " damage")
    parts = dict.fromkeys(part_of(term) for term in TERM.finditer(description))
    ongoing = [each.ongoing for each in spell.power.inflicts] if spell.power else []
    return tuple(part for part in parts if "d" in part.dice and part not in ongoing)[: limits.TERMS]


def check_spell_count(spells: int) -> None:
    limits.at_most("spells in one import", spells, limits.CAST)


def finish_with_spells(drafts: list[CharacterDraft], spells: list[Spell], warnings: list[str]) -> CharactersRead:
    """Like `finish`, though spells alone are enough."""
    if spells and not drafts:
        return with_spells(CharactersRead(()), spells, warnings)
    return with_spells(finish(drafts, warnings), spells, [])


def with_spells(reading: CharactersRead, spells: list[Spell], warnings: list[str]) -> CharactersRead:
    """The reading with the first spell of each name."""
    kept: dict[str, Spell] = {}
    repeated = [spell.name for spell in spells if kept.setdefault(names.fold(spell.name), spell) != spell]
    warnings = warnings + [f"{name}: it is given more than once, and the first is kept." for name in repeated]
    return replace(reading, spells=tuple(kept.values()), warnings=(*reading.warnings, *warnings))
