"""One character's cells, read into a draft."""

import re
from typing import Any

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.draft import SIZES, CharacterDraft, has_defences
from gmscreen.importers.party import cells
from gmscreen.importers.party.headings import ColumnHeading
from gmscreen.importers.reading import Plain, quoted
from gmscreen.model.imported import SAVES
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet, Training

# Some fields of a `Training`, by name. One skill may fill several, each from a column of its own.
TrainingFields = dict[str, Any]

# “Climb +2 if roped”.
_CONDITIONAL = re.compile(r"(?P<skill>.{1,240}?) (?P<value>[+-]\d{1,3})(?: if (?P<when>.+))?")
# A semicolon parts two conditionals only if a skill and a bonus follow it.
_BETWEEN_CONDITIONALS = re.compile(r"\n|;(?=[^;]{1,240}? [+−-]\d)")
_MODIFIER_AFTER_SCORE = re.compile(r"\([-+−–]?\d\d?\)$")
_LOWEST_LIKELY_DEFENCE = 10
_HIGHEST_LIKELY_MODIFIER = 5
_FEWEST_SURE_MODIFIERS = 3
MOST_LIKELY_SQUARES = 12
_FEET_PER_SQUARE = 5
_PASSIVE_BASE = 10
_SQUARES = re.compile(r"(?:squares?|sq\.?)$")
_FEET = re.compile(r"(?:ft\.?|feet|['’])$")


def read_character(draft: CharacterDraft, headings: list[ColumnHeading], row: list[str], plain: Plain) -> None:
    """Fills the draft. A skill or a field with a heading counts as given, even where its cell is empty."""
    skills: dict[str, TrainingFields] = {}
    for heading, cell in zip(headings, row, strict=True):
        if heading.part == "passive score":
            continue
        if heading.kind == "skill":
            skill = draft.skill_name(heading.key)
            draft.gives.add(skill)
            if heading.part:
                draft.own_skills.add(skill)
            if cell and not cells.says_none(cell):
                _add_skill_cell(draft, heading, cell, plain, skills.setdefault(skill, {}))
        elif heading.kind == "ability" and cell:
            _read_score(draft, heading, cell)
        elif heading.kind == "field":
            draft.gives.add(heading.key)
            if cell and not cells.says_none(cell):
                _read_field(draft, heading, cells.unguarded(cell))
    for skill, fields in skills.items():
        if fields:
            draft.add_skill(skill, Training(**fields))
    _doubt_low_scores(draft)
    _warn_of_missing_level(draft)
    _add_what_race_implies(draft)
    for heading, cell in zip(headings, row, strict=True):
        if heading.part == "passive score" and cell and not cells.says_none(cell):
            _read_passive_score(draft, heading, cell)


def _doubt_low_scores(draft: CharacterDraft) -> None:
    """A spreadsheet drops the plus sign that would have marked a modifier."""
    scores = [score for score in draft.abilities.values() if score is not None]
    if not scores or max(scores) > _HIGHEST_LIKELY_MODIFIER:
        return
    listed = names.listed(map(str, scores))
    if len(scores) < _FEWEST_SURE_MODIFIERS:
        draft.warn(f"scores as low as {listed} look like modifiers. They are read as scores, so check them.")
    else:
        draft.abilities = {}
        draft.warn(f"{listed} look like modifiers, so they are left out. Give the scores.")


def _warn_of_missing_level(draft: CharacterDraft) -> None:
    ranks = {training.rank for training in draft.skills.values() if training.rank}
    if "level" not in draft.fields and any(_fixed_bonus(rank, draft.rules) is None for rank in ranks):
        draft.warn("no level is given, and the totals depend on it. Set it on the sheet.")


def _read_passive_score(draft: CharacterDraft, heading: ColumnHeading, cell: str) -> None:
    """Read a passive score as the skill's total, or as a passive bonus where another cell gives the total."""
    score = _whole_number(draft, heading, cell)
    if score is None:
        return
    skill = draft.skill_name(heading.key)
    training = draft.skills.get(skill)
    if training is None:
        draft.add_total(skill, score - _PASSIVE_BASE)
        return
    total = draft.rules.total(draft.to_character().sheet, skill)
    del draft.skills[skill]
    draft.add_skill(skill, replace(training, passive=score - _PASSIVE_BASE - total))


def _cell_and_heading(cell: str, heading: ColumnHeading) -> str:
    return f"{quoted(cell)} under {quoted(heading.text)}"


def _whole_number(
    draft: CharacterDraft, heading: ColumnHeading, cell: str, suffix: re.Pattern[str] | None = None
) -> int | None:
    """The cell's whole number, which `suffix` may follow. Warns if it has none."""
    value = cells.number_in(suffix.sub("", cell) if suffix else cell)
    if not isinstance(value, int):
        draft.warn(f"{_cell_and_heading(cell, heading)} is not a whole number, so it is left out.")
        return None
    return value


def _read_score(draft: CharacterDraft, heading: ColumnHeading, cell: str) -> None:
    if cells.says_none(cell):
        draft.set_score(heading.key, None)
    elif cells.is_signed(cell):
        draft.warn(f"{_cell_and_heading(cell, heading)} looks like a modifier, so it is left out. Give the score.")
    else:
        score = _whole_number(draft, heading, cell, _MODIFIER_AFTER_SCORE)
        if score is not None:
            draft.set_score(heading.key, score)


def _add_skill_cell(
    draft: CharacterDraft, heading: ColumnHeading, cell: str, plain: Plain, fields: TrainingFields
) -> None:
    for field, value in _read_skill_cell(draft, heading, cell, plain).items():
        if field not in fields:
            fields[field] = value
        elif fields[field] != value:
            draft.warn(f"{quoted(heading.text)} comes twice. The first is kept, and {quoted(cell)} is left out.")


def _read_skill_cell(draft: CharacterDraft, heading: ColumnHeading, cell: str, plain: Plain) -> TrainingFields:
    """The one field that the cell gives, or none and a warning."""
    rules = draft.rules
    if rank := cells.rank_in(cell, rules):
        return {"rank": rank}
    number = cells.number_in(cell)
    if number is None:
        wanted = names.either((*rules.rank_names, "a total")) if rules.rank_names else "a number of ranks or a total"
        draft.warn(f"{_cell_and_heading(cell, heading)} is left out. {rules.title} takes {wanted}.")
        return {}
    part = heading.part or ("totals" if cells.is_signed(cell) else plain)
    if part == "ranks":
        return _read_ranks(draft, heading, cell, number)
    whole = _whole_number(draft, heading, cell)
    if whole is None:
        return {}
    field = "printed" if part == "totals" else part
    return {field: whole}


def _read_ranks(draft: CharacterDraft, heading: ColumnHeading, cell: str, number: float) -> TrainingFields:
    """Where ranks are words, a number of ranks means the rank with that bonus."""
    rules = draft.rules
    if not rules.rank_names:
        return {"ranks": number}
    for rank in rules.rank_names:
        if _fixed_bonus(rank, rules) == number:
            return {"rank": rank}
    draft.warn(f"{_cell_and_heading(cell, heading)} is the bonus of no rank, so it is left out.")
    return {}


def _fixed_bonus(rank: str, rules: RuleSet) -> int | None:
    """What the rank adds to a skill. None if that grows with the level."""
    skill = rules.roles.stealth
    sheet = Sheet(skills={skill: Training(rank=rank)})
    at_first = rules.total(sheet.with_trait("level", 1), skill)
    at_last = rules.total(sheet.with_trait("level", 20), skill)
    return at_first if at_first == at_last else None


def _read_speed(draft: CharacterDraft, heading: ColumnHeading, cell: str) -> None:
    """Read a speed: in feet, unless it says squares or is too small to be in feet."""
    says_squares = bool(_SQUARES.search(cell))
    speed = _whole_number(draft, heading, cell, _SQUARES if says_squares else _FEET)
    if speed is None:
        return
    if says_squares:
        speed *= _FEET_PER_SQUARE
    elif 0 < speed <= MOST_LIKELY_SQUARES and not _FEET.search(cell):
        if speed % _FEET_PER_SQUARE:
            speed *= _FEET_PER_SQUARE
            draft.warn(f"{_cell_and_heading(cell, heading)} looks like squares, and is read as {speed} feet.")
        else:
            draft.warn(f"{_cell_and_heading(cell, heading)} could be squares, but is read as feet.")
    draft.set_number("speed", speed)


def _read_field(draft: CharacterDraft, heading: ColumnHeading, cell: str) -> None:
    if heading.key == "conditionals":
        _read_conditionals(draft, cell)
    elif heading.key in ("race", "size"):
        _read_choice(draft, heading.key, cell)
    elif heading.key == "speed":
        _read_speed(draft, heading, cell)
    elif heading.key in SAVES:
        _read_save(draft, heading, cell)
    else:
        if heading.key == "hp":
            # “22/31” is 22 left of 31.
            cell = re.sub(r"^-?\d+ ?/ ?(?=\d+$)", "", cell)
        number = _whole_number(draft, heading, cell, _FEET)
        if number is not None:
            # Sheets write the armor check penalty with its minus or without.
            draft.set_number(heading.key, abs(number) if heading.key == "acp" else number)


def _read_save(draft: CharacterDraft, heading: ColumnHeading, cell: str) -> None:
    """Read a save or a defence. Unless the heading says which, a sign or a low number marks a save bonus."""
    number = _whole_number(draft, heading, cell)
    if number is None:
        return
    if heading.part:
        is_defence = heading.part == "defence"
    else:
        is_defence = has_defences(draft.rules) and not cells.is_signed(cell) and number >= _LOWEST_LIKELY_DEFENCE
    draft.set_save(heading.key, number, is_defence)


def _read_conditionals(draft: CharacterDraft, cell: str) -> None:
    for text in _BETWEEN_CONDITIONALS.split(cell):
        if found := _CONDITIONAL.fullmatch(text.strip().replace("−", "-")):
            draft.add_conditional(found["skill"], int(found["value"]), found["when"] or "")
        elif text.strip():
            draft.warn_unreadable("the conditional", text)


def _read_choice(draft: CharacterDraft, field: str, cell: str) -> None:
    choices = draft.rules.races if field == "race" else SIZES
    found = names.matches(cell[: limits.NAME], ((choice, choice) for choice in choices))
    # “Dwarf” is the one race whose name ends so.
    meant = list(found) or [choice for choice in choices if names.fold(choice).endswith(f" {names.fold(cell)}")]
    if len(meant) == 1:
        draft.fields[field] = meant[0]
    elif meant:
        draft.warn(f"the {field} {quoted(cell)} could be {names.either(meant)}, so it is left out.")
    else:
        draft.warn(f"{draft.rules.title} has no {field} called {quoted(cell)}, so it is left out.")


def _add_what_race_implies(draft: CharacterDraft) -> None:
    """Gives the race's size, speed and missing abilities, unless the sheet has its own."""
    if race := draft.fields.get("race"):
        usual = draft.rules.with_race(Sheet(), race)
        draft.fields = {"size": usual.size, "speed": usual.speed, **draft.fields}
        draft.abilities = {**usual.abilities, **draft.abilities}
