"""The spells of an SRD page: a heading, the school, labelled lines that begin with the level, and the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.older_powers.spell_effects import with_effect, with_effect_on_undead
from gmscreen.importers.srd_pages.page import PagePiece
from gmscreen.model.powers import Spell

_LINE = re.compile(
    r"(Level|Components?|Casting Time|Range|(?:Targets?|Area|Effect)[\w ,/]{0,24}|Duration|Saving Throw"
    r"|Spell Resistance) ?: ?(.*)"
)
_CLASS_LEVEL = re.compile(r"([A-Z][\w/]{1,20}) (\d)\b")
_LIKE = re.compile(r"\b(?:functions?|works?) (?:just |exactly )?(?:like|as) (?:an? |the )?([a-z][a-z/’' -]{2,50})")


class _PageSpell(NamedTuple):
    name: str
    school: str
    lines: dict[str, str]  # by label
    body: str
    text: str


def page_spells(pieces: list[PagePiece], warnings: list[str]) -> Iterator[Spell]:
    found = list(filter(None, (_page_spell(name, section) for name, section in _sections(pieces))))
    limits.at_most("spells in one import", len(found), limits.CAST)
    by_name = {_spoken(spell.name): spell for spell in found}
    for each in found:
        spell = _spell(each, _models(each, by_name))
        if spell.power and spell.power.is_unread:
            warnings.append(f"{spell.name}: its dice could not be read with certainty. See its text.")
        yield spell


def _sections(pieces: list[PagePiece]) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = []
    for piece in pieces:
        if piece.heading:
            sections.append((piece.text, []))
        elif sections and piece.rows:
            sections[-1][1].extend(" ".join(row) for row in piece.rows)
        elif sections:
            sections[-1][1].append(piece.text)
    return sections


def _page_spell(name: str, section: list[str]) -> _PageSpell | None:
    labelled = [_LINE.match(line) for line in section]
    lines = {found[1]: found[2] for found in reversed(labelled) if found}
    if not _CLASS_LEVEL.search(lines.get("Level", "")):
        return None
    school = "" if labelled[0] else section[0].split()[0].lower()
    body = " ".join(line for line, found in zip(section[1:], labelled[1:], strict=True) if not found)
    text = "\n".join(section)[: limits.TEXT]
    return _PageSpell(name[: limits.NAME], school, lines, body[: limits.TEXT], text)


def _spoken(name: str) -> str:
    """“mass cure light wounds”, for “Cure Light Wounds, Mass”."""
    return names.fold(" ".join(reversed(name.split(", "))))


def _models(spell: _PageSpell, by_name: dict[str, _PageSpell]) -> list[_PageSpell]:
    """The spell that this one works like, and then the one that that works like."""
    models = []
    for _ in range(3):
        like = _LIKE.search(spell.body[:200])
        words = like[1].split() if like else []
        starts = (names.fold(" ".join(words[:count])) for count in range(len(words), 0, -1))
        model = next((by_name[start] for start in starts if start in by_name), None)
        if model is None:
            break
        models.append(model)
        spell = model
    return models


def _spell(found: _PageSpell, models: list[_PageSpell]) -> Spell:
    """A spell that works like another prints only the lines in which it differs."""
    lines = {label: line for each in (*reversed(models), found) for label, line in each.lines.items()}
    levels = {caster: int(level) for caster, level in _CLASS_LEVEL.findall(lines["Level"])}
    spell = Spell(found.name, levels.get("Sor/Wiz", levels.get("Clr", min(levels.values()))), found.text, found.school)
    spell = replace(
        spell,
        levels=levels,
        concentration="concentration" in lines.get("Duration", "").lower(),
        save=lines.get("Saving Throw", ""),
    )
    spell = with_effect(spell, found.body, lines)
    return with_effect_on_undead(spell, " ".join(each.body for each in (found, *models)))
