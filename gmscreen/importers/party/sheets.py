"""Reading a party sheet, which has a PC in each of its rows or columns."""

import csv

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import CharacterDraft, check_count, finish
from gmscreen.importers.party import cells
from gmscreen.importers.party.character import read_character
from gmscreen.importers.party.grids import Grid, check_cell_count, grids_by_separator, text_grid
from gmscreen.importers.party.headings import ColumnHeading
from gmscreen.importers.party.layout import (
    CELLS_SEARCHED,
    HeadingLine,
    PartyGrid,
    count_filled,
    find_headings,
    party_grid,
)
from gmscreen.importers.party.workbooks import grids_by_sheet_name
from gmscreen.importers.reading import CharactersRead, Plain, Progress, quoted
from gmscreen.rules.ruleset import RuleSet

_SUMMARY_NAMES = ("total", "totals", "sum", "average")
_EXACT_HEADINGS = (("hp", "most"), ("initiative", "bonus"))
_TEXT_SEARCHED = 200_000


def read_text_sheet(text: str, rules: RuleSet, plain: Plain | None, progress: Progress) -> CharactersRead | None:
    """Reads CSV, TSV or pasted cells. None if the text has no headings of a party sheet."""
    best = _best_headings(grids_by_separator(text[:_TEXT_SEARCHED], CELLS_SEARCHED), rules)
    if best is None:
        return None
    separator, heading_line = best
    # Counted before the cutting, so that a huge sheet is refused at once.
    check_cell_count(text.count(separator) + text.count("\n"))
    try:
        grid = text_grid(text, separator)
    except csv.Error:
        raise Refusal("A cell of this sheet never ends. Look for a quotation mark that is not closed.") from None
    return _read_party(party_grid(grid, heading_line, rules), rules, plain, progress, [])


def read_workbook(data: bytes, rules: RuleSet, plain: Plain | None, progress: Progress) -> CharactersRead:
    """Reads the one sheet of a workbook that looks most like a party."""
    grids = grids_by_sheet_name(data)
    best = _best_headings(grids, rules)
    if best is None:
        raise Refusal("No party was found in this spreadsheet. It needs headings such as Name, Str and Stealth.")
    chosen, heading_line = best
    others = names.listed(quoted(name) for name in grids if name != chosen)
    warnings = [f"Only the sheet {quoted(chosen)} is read, and not {others}."] if others else []
    return _read_party(party_grid(grids[chosen], heading_line, rules), rules, plain, progress, warnings)


def _best_headings(grids: dict[str, Grid], rules: RuleSet) -> tuple[str, HeadingLine] | None:
    """The key of the grid with the most known headings, and where it has them."""
    lines = {}
    for key, grid in grids.items():
        if line := find_headings(grid, rules):
            lines[key] = line
    if not lines:
        return None
    best = max(lines, key=lambda key: lines[key].known_headings)
    return best, lines[best]


def _read_party(
    party: PartyGrid, rules: RuleSet, plain: Plain | None, progress: Progress, warnings: list[str]
) -> CharactersRead:
    check_count(len(party.characters))
    name_column = _name_column(party, rules)
    headings = _resolve_headings(party, name_column, rules, warnings)
    if plain is None:
        plain = "totals" if rules.rank_names else "ranks"
    _warn_of_rows_above(party, warnings)
    drafts = []
    has_plain_numbers = False
    for done, row in enumerate(party.characters):
        progress(done, len(party.characters))
        name = cells.unguarded(row[name_column])
        if reason := _why_not_a_character(name, row, headings):
            warnings.append(f"{quoted(' '.join(row))} is left out: {reason}.")
            continue
        draft = CharacterDraft(name, rules, pc=True)
        read_character(draft, headings, row, plain)
        draft.source = _row_as_text(headings, row)
        drafts.append(draft)
        has_plain_numbers = has_plain_numbers or any(map(_is_plain_number, headings, row))
    if not party.characters:
        warnings.insert(0, "The sheet has headings, and nobody under them.")
    return finish(drafts, warnings, plain if has_plain_numbers else None)


def _row_as_text(headings: list[ColumnHeading], row: list[str]) -> str:
    return "\n".join(f"{heading.text}: {cell}" for heading, cell in zip(headings, row, strict=True) if cell)


def _name_column(party: PartyGrid, rules: RuleSet) -> int:
    """The column headed Name, or else the first spare one that holds words other than ranks."""
    for column, heading in enumerate(party.headings):
        if heading.kind == "name":
            return column
    for column, heading in enumerate(party.headings):
        if not heading.known and any(cells.could_be_name(cell, rules) for cell in _filled_cells(party, column)):
            return column
    raise Refusal("The sheet has no names. Give them the heading Name.")


def _filled_cells(party: PartyGrid, column: int) -> list[str]:
    return [row[column] for row in party.characters if row[column]]


def _resolve_headings(party: PartyGrid, name_column: int, rules: RuleSet, warnings: list[str]) -> list[ColumnHeading]:
    """The headings in the light of their cells. An unknown one becomes a skill if they look like one's."""
    headings: list[ColumnHeading] = []
    meanings_seen = set()
    left_out = []
    exact = {heading.key for heading in party.headings if (heading.key, heading.part) in _EXACT_HEADINGS}
    for column, heading in enumerate(party.headings):
        filled = _filled_cells(party, column)
        if column == name_column:
            heading = heading._replace(kind="name")
        elif heading.kind == "unknown" and any(cells.looks_like_skill(cell, rules) for cell in filled):
            heading = heading._replace(kind="skill")
        elif heading.kind in ("ability", "field") and heading.meaning in meanings_seen:
            heading = heading._replace(kind="ignored")
        elif heading.key in exact and not heading.part:
            # Beside a maximum or a bonus, these are the hit points or the initiative of the moment.
            heading = heading._replace(kind="ignored")
        if filled and column != name_column and not _gives_a_value(heading):
            left_out.append(quoted(heading.text) if heading.text else f"{quoted(filled[0])} with no heading")
        headings.append(heading)
        meanings_seen.add(heading.meaning)
    if left_out:
        warnings.append(
            f"Left out, as no score, skill or field of a sheet: {names.listed(left_out)}. "
            "For a skill of your own, add “ranks” or “total” to its heading."
        )
    return headings


def _warn_of_rows_above(party: PartyGrid, warnings: list[str]) -> None:
    # A cell alone in its row is a title, and no loss.
    lost = [" ".join(row) for row in party.rows_above if count_filled(row) > 1]
    if lost:
        warnings.append(f"What stands above the headings is left out: {quoted(' '.join(lost))}.")


def _gives_a_value(heading: ColumnHeading) -> bool:
    return heading.kind in ("ability", "field", "skill")


def _why_not_a_character(name: str, row: list[str], headings: list[ColumnHeading]) -> str | None:
    values = [cell for heading, cell in zip(headings, row, strict=True) if _gives_a_value(heading)]
    if not any(values):
        return "it has no scores or skills"
    if not name:
        return "it has no name"
    if name.casefold().rstrip(":") in _SUMMARY_NAMES:
        return "it sums up the others"
    return None


def _is_plain_number(heading: ColumnHeading, cell: str) -> bool:
    """Whether this number could be ranks, or a total that has lost its sign."""
    return heading.kind == "skill" and not heading.part and cells.is_number(cell) and not cells.is_signed(cell)
