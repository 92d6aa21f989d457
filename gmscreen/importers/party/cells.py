"""What one cell of a party sheet holds: a number, a rank word, text or nothing."""

import re

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.rules.cells import read_amount
from gmscreen.rules.ruleset import RuleSet

# A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_SHORTEST_RANK_WORD = 4
_WORDS_FOR_NONE = ("-", "--", "n/a", "none")
# As a spreadsheet's number formats write 16: 16.000, 16,000 or 1.60E+01.
_FORMATTED_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d+)?(?:[eE][-+]?\d\d?)?")


def guarded(text: str) -> str:
    """The text as a cell that a spreadsheet will not take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def number_in(cell: str) -> float | None:
    text = _number_text(cell)[: limits.NAME]
    if _FORMATTED_NUMBER.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.6f}"
    try:
        return read_amount(text)
    except Refusal:
        return None


def rank_in(cell: str, rules: RuleSet) -> str | None:
    """The rule set's rank that the cell names, such as Trained, or plainly shortens, such as Prof."""
    word = names.fold(cell[: limits.NAME])
    for rank in rules.rank_names:
        if names.fold(rank) == word:
            return rank
    begun = [rank for rank in rules.rank_names if names.fold(rank).startswith(word)]
    if len(word) >= _SHORTEST_RANK_WORD and len(begun) == 1:
        return begun[0]
    return None


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def is_signed(cell: str) -> bool:
    return _number_text(cell).startswith(("+", "-")) and is_number(cell)


def says_none(cell: str) -> bool:
    return _number_text(cell).casefold() in _WORDS_FOR_NONE


def looks_like_skill(cell: str, rules: RuleSet) -> bool:
    """Whether it is a rank word or a signed total, which make an unknown heading a skill of the GM's own."""
    return is_signed(cell) or rank_in(cell, rules) is not None


def could_be_name(cell: str, rules: RuleSet) -> bool:
    return not is_number(cell) and rank_in(cell, rules) is None


def _number_text(cell: str) -> str:
    """The cell without what people put before a number: `'+ 4` and `=+4` both become `+4`."""
    text = names.plain_minus(unguarded(cell)).removeprefix("=")
    return re.sub(r"^([+-])\s+", r"\1", text)
