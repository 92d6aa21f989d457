"""The ways in which rulebooks rate a fight from levels and challenge ratings. Each rule set uses one."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from gmscreen.names import listed
from gmscreen.rules.book import Book

_BUDGETS = ("low", "moderate", "high")
_BEYOND = "beyond"


class Foe(NamedTuple):
    name: str
    challenge: str  # as printed, or else its level; empty if it has neither
    xp: int | None


class BookMeasure(NamedTuple):
    rating: str  # low, moderate, high or beyond
    summary: str  # such as “150 XP: moderate”
    detail: str  # a sentence or two, with the bounds of each rating
    figures: Mapping[str, int]  # by their keys in JSON


def _measure(
    value: int, named: str, bounds: Sequence[int], figures: Mapping[str, int], unrated: list[str]
) -> BookMeasure:
    """Rates a value by the lowest bound that it does not exceed."""
    limits = dict(zip(_BUDGETS, bounds, strict=True))
    rating = next((name for name, bound in limits.items() if value <= bound), _BEYOND)
    detail = f"For this party, {listed(f'{name} is up to {bound:,}' for name, bound in limits.items())}."
    text = f"{named}: {rating}"
    if unrated:
        text += f", without {unrated[0] if len(unrated) == 1 else f'{len(unrated)} of them'}"
        detail += f" Not counted, for want of a challenge: {listed(unrated)}."
    return BookMeasure(rating, text, detail, {**figures, **limits})


def _by_xp(foes: Sequence[Foe], bounds: Sequence[int], figures: Mapping[str, int]) -> BookMeasure | None:
    unrated = [foe.name for foe in foes if foe.xp is None]
    if len(unrated) == len(foes):
        return None
    total = sum(foe.xp or 0 for foe in foes)
    return _measure(total, f"{total:,} XP", bounds, {"xp": total, **figures}, unrated)


def _row_for(book: Book, table: str, level: int) -> str:
    """The row of a level, or the last for a level above the table."""
    return str(min(max(1, level), max(int(name) for name in book.names(table) if name.isdecimal())))


def by_xp_budget(book: Book, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
    """Each PC adds the three budgets of its level."""
    rows = [book.cells("xp-budget", _row_for(book, "xp-budget", level)) for level in levels]
    return _by_xp(foes, [sum(map(int, column)) for column in zip(*rows, strict=True)], {})


def by_standard_enemies(book: Book, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
    """A standard fight has one enemy of its own level for each PC. Each rating is a percentage of that XP."""
    known = [int(name) for name in book.names("xp") if name.isdecimal()]
    standard = sum(book.number("xp", str(max(each for each in known if each <= level))) for level in levels)
    bounds = [standard * book.number("encounter", name) // 100 for name in _BUDGETS]
    return _by_xp(foes, bounds, {"standard": standard})


def by_encounter_level(book: Book, levels: Sequence[int], foes: Sequence[Foe]) -> BookMeasure | None:
    """Twice the creatures are two levels more. Four PCs of a level are a party of that level, by the same rule."""
    strengths = [_strength(foe.challenge) for foe in foes]
    if not any(strengths):
        return None
    level = _level(sum(strengths))
    party = _level(sum(_strength(str(each)) for each in levels) / 4)
    bounds = [party + book.number("encounter", name) for name in _BUDGETS]
    unrated = [foe.name for foe, strength in zip(foes, strengths, strict=True) if not strength]
    return _measure(level, f"Encounter level {level}", bounds, {"level": level, "party_level": party}, unrated)


def _strength(challenge: str) -> float:
    """How many creatures of challenge 1 this is worth. Up to challenge 2, challenges simply add up."""
    try:
        rating = min(float(Fraction(challenge)), 100)
    except (ValueError, ZeroDivisionError, OverflowError):
        return 0
    return max(0, rating) if rating <= 2 else 2 ** (rating / 2)


def _level(strength: float) -> int:
    return max(1, math.floor((strength if strength <= 2 else 2 * math.log2(strength)) + 0.5))
