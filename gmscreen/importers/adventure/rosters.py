"""The creatures that a room's text lists as data: in an Obsidian `encounter`, or in a table of monsters."""

import re
from collections.abc import Iterator

from gmscreen.importers.adventure.counts import count_of
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.importers.plurals import singular
from gmscreen.model.adventure import Occupants

ENCOUNTER = re.compile(
    r"^[> ]*`{3,}encounter[\w-]*[ \t]*\n(?P<block>(?:(?![> ]*```).*\n?){0,300}+)[> ]*`*"
    r"|`encounter: ?(?P<inline>[^`\n]+)`",
    re.MULTILINE,
)
_CREATURES_KEY = re.compile(r"^[> ]*creatures:(?P<inline>.*)(?P<items>(?:\n[> ]*(?:-(?!--)| ).*)*+)", re.MULTILINE)
_ITEM = re.compile(r"^[> ]*- *(.+)", re.MULTILINE)
_ENTRY = re.compile(
    r"[\[{\"' ]*(?:(?P<count>[\dd+ -]{1,12})[\"']?:)?[\[{\"' ]*(?:creature:[\[\"' ]*)?(?P<name>[^,\]}\"]*)"
)
_OTHER_KEY = re.compile(r"\w+:|(?:ally|friendly|hidden)$")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,300}\|)?([^\[\]\n]{1,300})\]\]")
_TABLE = re.compile(r"^(?:[> ]*\|.*\n?){3,}+", re.MULTILINE)
_CREATURE_COLUMN = re.compile(r"(?:monster|creature|foe|opponent|combatant|occupant)s?(?: name| type)?|enem(?:y|ies)")
_COUNT_COLUMN = re.compile(r"qty\.?|quantity|count|number(?: appearing)?|num\.?|no\.?|#|amount|how many|[x×]")
_FIGURE_COLUMN = re.compile(r"ac|hp|cr|hit points|armou?r class")
# With one of these, a table is to roll on, or tells of other places or other parties.
_CHOICE_COLUMN = re.compile(r"\d*d(?:\d+|%).*|roll|die|dice.*|result|chance|%|room|area|location|(?:party|pc|player).*")
_COUNT_IN_NAME = re.compile(r"(?P<before>\d{1,3}) ?[x×]? (.+)|(.+?) ?(?:\([x×]?|[x×] ?)(?P<after>\d{1,3})\)?")


def rostered(markdown: str) -> Iterator[Occupants]:
    """Each entry, in order. Dice count as their average."""
    for encounter in ENCOUNTER.finditer(_TABLE.sub(_unless_rolled_on, markdown)):
        for entry in _entries(encounter):
            found = _ENTRY.match(_WIKI_LINK.sub(r"\1", entry))
            name = found["name"].strip(" '") if found else ""
            if found and name[:1].isalpha() and not _OTHER_KEY.match(name):
                yield Occupants(name, count_of(found["count"] or "1"))
    for table in _TABLE.finditer(markdown):
        lines = unmarked(_WIKI_LINK.sub(r"\1", table[0].replace("\\[", "[").replace("\\]", "]"))).splitlines()
        yield from _in_table([[cell.strip() for cell in line.strip("> ").strip("|").split("|")] for line in lines])


def _unless_rolled_on(table: re.Match[str]) -> str:
    headings = [cell.strip("> *`").lower() for cell in table[0].partition("\n")[0].split("|")]
    return table[0] if _column(_CHOICE_COLUMN, headings) is None else ""


def _entries(encounter: re.Match[str]) -> Iterator[str]:
    if encounter["inline"]:
        yield from encounter["inline"].split(",")
    for listed in _CREATURES_KEY.finditer(encounter["block"] or ""):
        yield from listed["inline"].split(",")
        yield from _ITEM.findall(listed["items"])


def _in_table(rows: list[list[str]]) -> Iterator[Occupants]:
    headings = [heading.lower() for heading in rows[0]]
    name_column = _column(_CREATURE_COLUMN, headings)
    if name_column is None and "name" in headings and _column(_FIGURE_COLUMN, headings) is not None:
        name_column = headings.index("name") if _column(_COUNT_COLUMN, headings) is not None else None
    if name_column is None or _column(_CHOICE_COLUMN, headings) is not None:
        return
    count_column = _column(_COUNT_COLUMN, headings)
    body = [row + [""] * len(headings) for row in rows[2:]]
    if count_column == 0 and len(body) > 2 and [row[0] for row in body] == [str(n + 1) for n in range(len(body))]:
        count_column = None  # it only numbers the rows
    for row in body:
        name = row[name_column]
        count = count_of(row[count_column].partition("(")[0]) if count_column is not None else 0
        if inner := _COUNT_IN_NAME.fullmatch(name):
            name = inner[2] or inner[3]
            count = count or int(inner["before"] or inner["after"])
        name = name.partition(" (")[0]
        if name[:1].isalpha() and len(name.split()) <= 5 and not name.lower().startswith("total"):
            yield Occupants(singular(name) if count > 1 else name, count or 1)


def _column(pattern: re.Pattern[str], headings: list[str]) -> int | None:
    return next((place for place, heading in enumerate(headings) if pattern.fullmatch(heading)), None)
