"""The party as a CSV file that imports back the same, even after a spreadsheet has saved it."""

import csv
import io
from collections.abc import Iterator, Sequence

from gmscreen import names
from gmscreen.importers.party.cells import guarded
from gmscreen.model.character import Character
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES, Sheet

_TITLES = {"acp": "ACP"}
_FIELDS = ("quest", "race", "size", "speed", "acp", "fortitude")


def party_csv(pcs: Sequence[Character], rules: RuleSet) -> bytes:
    columns = [("Name", [guarded(pc.name) for pc in pcs]), *_columns([pc.sheet for pc in pcs], rules)]
    text = io.StringIO()
    csv.writer(text).writerows(zip(*([guarded(title), *cells] for title, cells in columns), strict=True))
    # Excel needs the byte-order mark to take the file for UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:.12g}"
    return "" if value is None else guarded(str(value))


def _columns(sheets: list[Sheet], rules: RuleSet) -> Iterator[tuple[str, list[str]]]:
    for ability in ABILITIES:
        yield rules.ability_shorts[ability], [_cell(sheet.score(ability)) or "none" for sheet in sheets]
    for field in _FIELDS:
        values = [getattr(sheet, field) for sheet in sheets]
        if field in rules.sheet_fields or any(value != getattr(Sheet(), field) for value in values):
            yield _TITLES.get(field, field.title()), [_cell(value) for value in values]
    for skill in sorted({skill for sheet in sheets for skill in sheet.skills}, key=names.fold):
        trainings = [sheet.training(skill) for sheet in sheets]
        # A spreadsheet drops a plus sign, so the heading says what each number is.
        parts: dict[str, list[object]] = {
            "rank" if rules.rank_names else "ranks": [each.rank or each.ranks for each in trainings],
            "total": [each.printed for each in trainings],
            "other": [each.other or None for each in trainings],
            "passive bonus": [each.passive or None for each in trainings],
        }
        for part, values in parts.items():
            if any(value is not None for value in values):
                yield f"{skill} {part}", [_cell(value) for value in values]
    if any(sheet.conditionals for sheet in sheets):
        yield "Conditionals", [_conditionals(sheet) for sheet in sheets]


def _conditionals(sheet: Sheet) -> str:
    bonuses = (f"{each.skill} {each.value:+}{each.when and f' if {each.when}'}" for each in sheet.conditionals)
    return guarded("; ".join(bonuses))
