"""A party sheet in, and a PC for each of its rows or columns."""

import csv

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import Draft, check_count, finish
from gmscreen.importers.party import cells
from gmscreen.importers.party.grids import check_cells, text_grid, text_grids, workbook_grids
from gmscreen.importers.party.headings import Heading
from gmscreen.importers.party.table import TOP_ROWS, Table, locate, table_at
from gmscreen.importers.reading import Plain, Progress, Reading, quoted
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

_SUMMARIES = ("total", "totals", "sum", "average")
_TOP_CHARACTERS = 200_000


def read_cells(text: str, rules: RuleSet, plain: Plain | None, progress: Progress) -> Reading | None:
    """None if the text has no headings of a party sheet."""
    places = {separator: locate(top, rules) for separator, top in text_grids(text[:_TOP_CHARACTERS], TOP_ROWS)}
    found = [(place, separator) for separator, place in places.items() if place]
    if not found:
        return None
    place, separator = max(found, key=lambda each: each[0].known)
    # Counted before the cutting, so that a huge sheet is refused at once.
    check_cells(text.count(separator) + text.count("\n"))
    try:
        grid = text_grid(text, separator)
    except csv.Error:
        raise Refusal("A cell of this sheet never ends. Look for a quotation mark that is not closed.") from None
    return _read(table_at(grid, place, rules), rules, plain, progress, [])


def read_workbook(data: bytes, rules: RuleSet, plain: Plain | None, progress: Progress) -> Reading:
    grids = workbook_grids(data)
    found = [(place, name, grid) for name, grid in grids if (place := locate(grid, rules))]
    if not found:
        raise Refusal("No party was found in this spreadsheet. It needs headings such as Name, Str and Stealth.")
    place, chosen, grid = max(found, key=lambda each: each[0].known)
    others = names.listed(quoted(name) for name, _ in grids if name != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, and not {others}."] if others else []
    return _read(table_at(grid, place, rules), rules, plain, progress, warnings)


def _read(table: Table, rules: RuleSet, plain: Plain | None, progress: Progress, warnings: list[str]) -> Reading:
    check_count(len(table.characters))
    name_at = _name_place(table)
    headings = _settle(table, name_at, rules, warnings)
    plain = plain or ("totals" if rules.rank_names else "ranks")
    # A cell alone in its row is a title, and no loss.
    if above := " ".join(cell for row in table.above if sum(map(bool, row)) > 1 for cell in row):
        warnings.append(f"What stands above the headings is left out: {quoted(above)}.")
    drafts, any_plain = [], False
    for done, line in enumerate(table.characters):
        progress(done, len(table.characters))
        name = cells.unguarded(line[name_at])
        if reason := _why_nobody(name, line, headings):
            warnings.append(f"{quoted(' '.join(line))} is left out: {reason}.")
            continue
        draft = Draft(name, rules, pc=True)
        cells.read_character(draft, headings, line, plain)
        _add_what_race_implies(draft)
        any_plain = any_plain or any(map(cells.is_plain, headings, line))
        drafts.append(draft)
    if not table.characters:
        warnings.insert(0, "The sheet has headings, and nobody under them.")
    return finish(drafts, warnings, plain if any_plain else None)


def _name_place(table: Table) -> int:
    """Under the heading Name, or else in the first place that holds words."""
    for at, heading in enumerate(table.headings):
        if heading.kind == "name":
            return at
    for at, heading in enumerate(table.headings):
        if not heading.known and any(line[at] and not cells.is_number(line[at]) for line in table.characters):
            return at
    raise Refusal("The sheet has no names. Give them the heading Name.")


def _settle(table: Table, name_at: int, rules: RuleSet, warnings: list[str]) -> list[Heading]:
    """An unknown heading becomes a skill if its cells look like one, and is reported if not."""
    headings: list[Heading] = []
    unused = []
    for at, heading in enumerate(table.headings):
        filled = [line[at] for line in table.characters if line[at]]
        if at == name_at:
            heading = heading._replace(kind="name")
        elif heading.kind == "unknown" and any(cells.tells_of_skill(cell, rules) for cell in filled):
            heading = heading._replace(kind="skill")
        elif heading.kind in ("ability", "field") and heading[1:] in (other[1:] for other in headings):
            heading = heading._replace(kind="ignored")
        if filled and at != name_at and (not heading.known or heading.kind == "name"):
            unused.append(quoted(heading.text) if heading.text else f"{quoted(filled[0])} with no heading")
        headings.append(heading)
    if unused:
        warnings.append(
            f"Left out, as no score, skill or field of a sheet: {names.listed(unused)}. "
            "For a skill of your own, add “ranks” or “total” to its heading."
        )
    return headings


def _why_nobody(name: str, line: list[str], headings: list[Heading]) -> str:
    values = [cell for heading, cell in zip(headings, line, strict=True) if heading.known and heading.kind != "name"]
    if not any(values):
        return "it has no scores or skills"
    if not name:
        return "it has no name"
    return "it sums up the others" if name.casefold().rstrip(":") in _SUMMARIES else ""


def _add_what_race_implies(draft: Draft) -> None:
    if race := draft.fields.get("race"):
        usual = draft.rules.with_race(Sheet(), race)
        draft.fields = {"size": usual.size, "speed": usual.speed, **draft.fields}
        draft.abilities = {**usual.abilities, **draft.abilities}
