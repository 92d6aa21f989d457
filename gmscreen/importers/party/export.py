"""The party as a CSV file that imports back the same, even after a spreadsheet has saved it."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.draft import has_defences
from gmscreen.importers.party.cells import guarded
from gmscreen.importers.party.character import MOST_LIKELY_SQUARES
from gmscreen.model.character import Character
from gmscreen.model.imported import SAVES
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet

_HEADINGS_BY_FIELD = {"acp": "ACP", "hp": "Max HP", "armor": "AC"}
_FIELDS = ("quest", "race", "size", "speed", "acp")
_FIGURES = ("level", "hp", "armor", "initiative", *SAVES, "surges")


class ExportColumn(NamedTuple):
    heading: str
    values: Sequence[object]  # one for each PC, where None is an empty cell


def party_csv(pcs: Sequence[Character], rules: RuleSet) -> bytes:
    sheets = [pc.sheet for pc in pcs]
    columns = [
        ExportColumn("Name", [pc.name for pc in pcs]),
        *_ability_columns(sheets, rules),
        *_field_columns(sheets, rules),
        *_figure_columns(sheets, rules),
        *_skill_columns(sheets, rules),
    ]
    if any(sheet.conditionals for sheet in sheets):
        conditionals = ["; ".join(map(_conditional_text, sheet.conditionals)) for sheet in sheets]
        columns.append(ExportColumn("Conditionals", conditionals))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_cell(column.heading) for column in columns)
    for index in range(len(pcs)):
        writer.writerow(_cell(column.values[index]) for column in columns)
    # Excel needs the byte-order mark to take the file for UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return f"{value:.12g}"
    return guarded(str(value))


def _ability_columns(sheets: list[Sheet], rules: RuleSet) -> Iterator[ExportColumn]:
    for ability in ABILITIES:
        scores = [sheet.score(ability) for sheet in sheets]
        yield ExportColumn(rules.ability_shorts[ability], ["none" if score is None else score for score in scores])


def _field_columns(sheets: list[Sheet], rules: RuleSet) -> Iterator[ExportColumn]:
    """The fields that the rule set uses, and any other that someone has set."""
    for field in _FIELDS:
        values = [rules.field_value(sheet, field) for sheet in sheets]
        unset = rules.field_value(Sheet(), field)
        if field == "speed":
            # A small number without its unit would be read back as squares.
            values = [f"{sheet.speed} ft" if sheet.speed <= MOST_LIKELY_SQUARES else sheet.speed for sheet in sheets]
        if field in rules.sheet_fields or any(value != unset for value in values):
            yield ExportColumn(_HEADINGS_BY_FIELD.get(field, field.title()), values)


def _figure_columns(sheets: list[Sheet], rules: RuleSet) -> Iterator[ExportColumn]:
    """The figures for a fight that someone has."""
    for field in _FIGURES:
        values = [sheet.number(field) for sheet in sheets]
        heading = _HEADINGS_BY_FIELD.get(field, field.title())
        if field in SAVES and has_defences(rules):
            heading += " defence"
        if any(value is not None for value in values):
            yield ExportColumn(heading, values)


def _skill_columns(sheets: list[Sheet], rules: RuleSet) -> Iterator[ExportColumn]:
    """A column for each number of each skill. A spreadsheet drops a plus sign, so the heading says which it is."""
    ranks_word = "rank" if rules.rank_names else "ranks"
    skills = {skill for sheet in sheets for skill in sheet.skills}
    for skill in sorted(skills, key=names.fold):
        trainings = [sheet.training(skill) for sheet in sheets]
        columns = [
            ExportColumn(f"{skill} {ranks_word}", [training.rank or training.ranks for training in trainings]),
            ExportColumn(f"{skill} total", [training.printed for training in trainings]),
            ExportColumn(f"{skill} other", [training.other or None for training in trainings]),
            ExportColumn(f"{skill} passive bonus", [training.passive or None for training in trainings]),
        ]
        for column in columns:
            if any(value is not None for value in column.values):
                yield column


def _conditional_text(bonus: Bonus) -> str:
    text = f"{bonus.skill} {bonus.value:+}"
    return f"{text} if {bonus.when}" if bonus.when else text
