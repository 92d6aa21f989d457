"""One character's cells, read into a sheet."""

import re
from typing import Any

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.importers.draft import SIZES, Draft
from gmscreen.importers.party.headings import Heading
from gmscreen.importers.reading import Plain, quoted
from gmscreen.rules.cells import read_amount
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Training

# A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_NOTHING = ("-", "--", "n/a", "none")
_BONUS = re.compile(r"(.{1,240}?) ([+-]\d{1,3})(?: if (.+))?")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _figure(cell: str) -> str:
    return re.sub(r"^([+-])\s+", r"\1", names.plain_minus(unguarded(cell)).removeprefix("="))


def _amount(cell: str) -> float | None:
    figure = _figure(cell)[: limits.NAME]
    # As a spreadsheet's number formats write it: 16.000, 16,000 or 1.60E+01.
    if re.fullmatch(r"[-+]?\d{1,9}(?:[.,]\d+)?(?:[eE][-+]?\d\d?)?", figure):
        figure = f"{float(figure.replace(',', '.')):.6f}"
    try:
        return read_amount(figure)
    except Refusal:
        return None


def is_number(cell: str) -> bool:
    return _amount(cell) is not None


def _is_signed(cell: str) -> bool:
    return _figure(cell).startswith(("+", "-")) and is_number(cell)


def _rank(cell: str, rules: RuleSet) -> str | None:
    return next((rank for rank in rules.rank_names if names.fold(rank) == names.fold(cell[: limits.NAME])), None)


def tells_of_skill(cell: str, rules: RuleSet) -> bool:
    """A rank word or a signed total, which make an unknown heading a skill of the GM's own."""
    return _is_signed(cell) or _rank(cell, rules) is not None


def is_plain(heading: Heading, cell: str) -> bool:
    """Whether this number could be ranks, or a total that has lost its sign."""
    return heading.kind == "skill" and not heading.part and is_number(cell) and not _is_signed(cell)


def read_character(draft: Draft, headings: list[Heading], cells: list[str], plain: Plain) -> None:
    skills: dict[str, dict[str, Any]] = {}
    for heading, cell in zip(headings, cells, strict=True):
        if heading.kind == "skill":
            skill = draft.skill_name(heading.key)
            draft.gives.add(skill)
            if cell and _figure(cell).casefold() not in _NOTHING:
                _read_skill(draft, heading, cell, plain, skills.setdefault(skill, {}))
        elif heading.kind == "ability" and cell:
            _read_score(draft, heading, cell)
        elif heading.kind == "field":
            draft.gives.add(heading.key)
            if cell and _figure(cell).casefold() not in _NOTHING:
                _read_field(draft, heading, unguarded(cell))
    for skill, parts in skills.items():
        if parts:
            draft.train(skill, Training(**parts))


def _whole(draft: Draft, heading: Heading, cell: str, number: str | None = None) -> int | None:
    value = _amount(number or cell)
    if not isinstance(value, int):
        draft.warn(f"{quoted(cell)} under {quoted(heading.text)} is not a whole number, so it is left out.")
        return None
    return value


def _read_score(draft: Draft, heading: Heading, cell: str) -> None:
    if _figure(cell).casefold() in _NOTHING:
        draft.score(heading.key, None)
    elif _is_signed(cell):
        draft.warn(
            f"{quoted(cell)} under {quoted(heading.text)} looks like a modifier, so it is left out. Give the score."
        )
    elif (score := _whole(draft, heading, cell, re.sub(r"\([-+−–]?\d\d?\)$", "", cell))) is not None:
        draft.score(heading.key, score)


def _read_skill(draft: Draft, heading: Heading, cell: str, plain: Plain, parts: dict[str, Any]) -> None:
    rules, amount = draft.rules, _amount(cell)
    part = heading.part or ("totals" if _is_signed(cell) else plain)
    given: dict[str, Any] = {}
    if rank := _rank(cell, rules):
        given = {"rank": rank}
    elif amount is None:
        wanted = names.either((*rules.rank_names, "a total")) if rules.rank_names else "a number of ranks or a total"
        draft.warn(f"{quoted(cell)} under {quoted(heading.text)} is left out. {rules.title} takes {wanted}.")
    elif part != "ranks":
        if (number := _whole(draft, heading, cell)) is not None:
            given = {"printed" if part == "totals" else part: number}
    elif not rules.rank_names:
        given = {"ranks": amount}
    elif worth := [rank for rank in rules.rank_names if rules.book.number("rank", rank) == amount]:
        given = {"rank": worth[0]}
    else:
        draft.warn(f"{quoted(cell)} under {quoted(heading.text)} is the bonus of no rank, so it is left out.")
    for key, value in given.items():
        if parts.setdefault(key, value) != value:
            draft.warn(f"{quoted(heading.text)} comes twice. The first is kept, and {quoted(cell)} is left out.")


def _read_field(draft: Draft, heading: Heading, cell: str) -> None:
    if heading.key == "conditionals":
        for part in re.split(r"\n|;(?=[^;]{1,240}? [+−-]\d)", cell):
            if bonus := _BONUS.fullmatch(part.strip().replace("−", "-")):
                draft.bonus(bonus[1], int(bonus[2]), bonus[3] or "")
            elif part.strip():
                draft.unread("the conditional", part)
    elif heading.key in ("race", "size"):
        choices = draft.rules.races if heading.key == "race" else SIZES
        found = names.matches(cell[: limits.NAME], ((choice, choice) for choice in choices))
        if len(found) == 1:
            draft.fields[heading.key] = next(iter(found))
        else:
            draft.warn(f"{draft.rules.title} has no {heading.key} called {quoted(cell)}, so it is left out.")
    elif (number := _whole(draft, heading, cell, re.sub(r"(?:ft\.?|feet|['’])$", "", cell))) is not None:
        # Sheets write the armor check penalty with its minus or without.
        draft.number(heading.key, abs(number) if heading.key == "acp" else number)
