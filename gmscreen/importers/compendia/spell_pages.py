"""Fifth-edition spells as text, Markdown or HTML: a chapter of an SRD, or one note of a vault."""

import re
from typing import NamedTuple

from gmscreen.importers.compendia.spells import SpellEntry, check_spell_count, with_spells
from gmscreen.importers.fifth_blocks.obsidian import with_fences_written_out
from gmscreen.importers.fifth_blocks.plain import plain_text, without_marks
from gmscreen.importers.fifth_blocks.reading import read_fifth_blocks
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.importers.splitting.fifth import FifthBlock, fifth_blocks
from gmscreen.rules.ruleset import RuleSet

_SCHOOL = "abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation"
_DATA_START = re.compile(r"\s*+(?:\[\s*+)*+\{\s*+\"")
_TITLE = re.compile(
    r"^(?P<rank>#*) ?(?P<name>[^\n]{1,120})\n+(?:Source\b[^\n]{0,200}\n+)?"
    rf"(?P<kind>(?:\d(?:st|nd|rd|th)[- ]level|level \d|cantrip)\b[^\n]{{0,200}}|(?:{_SCHOOL}) cantrip[^\n]{{0,200}})\n+"
    r"(?=(?:(?:Classes|Ritual|Source)\b[^\n]{0,200}\n+){0,2}Casting Time)",
    re.IGNORECASE | re.MULTILINE,
)
_LABELS = r"Casting Time|Range(?:/Area)?|Components?|Duration|Classes|Ritual|Source"
_HEAD_LINE = re.compile(rf"\n*((?:(?:{_LABELS}) ?[:\t]|(?:Casting Time|Range|Components|Duration) )[^\n]*)", re.I)
_HEAD_LABEL = re.compile(rf"(?:^|\s(?=(?:{_LABELS}):))({_LABELS})[:\s]+", re.IGNORECASE)
_FOOT_LINE = re.compile(r"^(Classes|Spell Lists|Source) ?[:.] ?(.*)$", re.MULTILINE)
_HEADING = re.compile(r"^#+", re.MULTILINE)
_SUMMONED = re.compile(r"spell(?:['’]s)? level|level of the spell|your Proficiency Bonus", re.IGNORECASE)
_PARAGRAPH_HEADING = re.compile(r"#+ ?(?:At Higher Levels|Using a Higher|Cantrip Upgrade|Description)", re.IGNORECASE)


class _Blocks(NamedTuple):
    """The stat blocks among the spells. One whose figures depend on the spell's level is part of that spell."""

    summoned: list[FifthBlock]
    others: list[FifthBlock]


def read_spell_pages(text: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads every spell, and any creatures among them. None if there is no spell."""
    if _DATA_START.match(text) or "casting time" not in text.lower():
        return None
    warnings: list[str] = []
    text = plain_text(with_fences_written_out(re.sub(r"\r\n?", "\n", text), warnings))
    titles = list(_TITLE.finditer(text))
    if not titles:
        return None
    check_spell_count(len(titles))
    blocks = _blocks(text)
    ends = [*(title.start() for title in titles[1:]), len(text)]
    spells = []
    for place, (title, end) in enumerate(zip(titles, ends, strict=True)):
        progress(place, len(titles))
        if spell := _entry(title, end, blocks).to_spell(warnings):
            spells.append(spell)
    if (unread := len(re.findall(r"(?im)^Casting Time", text)) - len(titles)) > 0:
        warnings.append(f"{unread:,} of the spells are left out: no name and level stand above the casting time.")
    creatures = read_fifth_blocks("\n\n".join(block.text for block in blocks.others), rules, progress)
    return with_spells(creatures or CharactersRead(()), spells, warnings)


def _blocks(text: str) -> _Blocks:
    blocks = _Blocks([], [])
    for block in fifth_blocks(text):
        head = block.text.partition("Casting Time")[0][:600]
        (blocks.summoned if _SUMMONED.search(head) else blocks.others).append(block)
    return blocks


def _entry(title: re.Match[str], limit: int, blocks: _Blocks) -> SpellEntry:
    text = title.string
    head, start = _head(text, title.end(), limit)
    limit = min([limit, *(block.title.start for block in blocks.others if block.title.start >= start)])
    summoned = min([limit, *(block.title.start for block in blocks.summoned if block.title.start >= start)])
    end = _end_of_description(title, start, summoned)
    description = without_marks(text[start:end])
    head |= dict(_FOOT_LINE.findall(description))
    level = re.match(r"(?:level )?(\d)", title["kind"], re.IGNORECASE)
    school = re.search(_SCHOOL, title["kind"], re.IGNORECASE)
    if brackets := re.search(r"\((.*)\)", title["kind"]):
        head.setdefault(*(("Ritual", "yes") if brackets[1].lower() == "ritual" else ("Classes", brackets[1])))
    return SpellEntry(
        title["name"],
        int(level[1]) if level else 0,
        re.sub(r"\n+", "\n", _FOOT_LINE.sub("", description)).strip(),
        school=school[0].lower() if school else "",
        source=head.pop("Source", ""),
        head=head,
        appendix=without_marks(text[summoned:limit]),
    )


def _head(text: str, start: int, limit: int) -> tuple[dict[str, str], int]:
    """The labelled lines under the title, of which several may share a line, and where they end."""
    head: dict[str, str] = {}
    while line := _HEAD_LINE.match(text, start, limit):
        _, *parts = _HEAD_LABEL.split(line[1])
        found = {label.title(): value.strip() for label, value in zip(parts[::2], parts[1::2], strict=True)}
        if not found or found.keys() & head.keys():
            break
        head |= found
        start = line.end()
    return head, start


def _end_of_description(title: re.Match[str], start: int, limit: int) -> int:
    """A spell ends at a heading that is as high as its name."""
    for heading in _HEADING.finditer(title.string, start, limit):
        if len(heading[0]) <= len(title["rank"]) and not _PARAGRAPH_HEADING.match(title.string, heading.start()):
            return heading.start()
    return limit
