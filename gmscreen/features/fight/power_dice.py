"""The dice of a power that follow its d20s, and what a critical does to them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.dice import Dice
from gmscreen.engine.loose import throw_loose
from gmscreen.rules.dice import Expression, expression, with_dice_times
from gmscreen.rules.ruleset import RuleSet

_SIGNED_TERM = re.compile(r"[+-]?[^+-]+")
_LABEL = re.compile(r" ?\[[^\]]*\]")

parsed = lru_cache(maxsize=256)(expression)


class Slot(NamedTuple):
    """One part of a power's damage, as it is thrown. `at` is the key of its real dice in `Approach.loose`."""

    at: int
    dice: Expression
    type: str = ""
    is_own: bool = False  # It is the power's first part, and not extra dice.
    follows_save: bool = False
    on_critical: bool = False  # It counts only on a critical, and then as more of the first part.


class Critical(NamedTuple):
    """What a critical does to one part: it throws `extra` and adds `added`, or the part counts for its `most`."""

    extra: Expression | None = None
    added: int = 0
    most: int | None = None
    times: int = 1  # how often a bonus to the damage counts


def critical_of(rules: RuleSet, slot: Slot, multiplier: int) -> Critical:
    """`multiplier` is the power's own, or 0."""
    if slot.follows_save or slot.on_critical:
        return Critical()
    dice = slot.dice
    if rules.critical_is_maximum:
        ends = (max(term.value([face] * term.count) for face in (1, term.sides)) for term in dice.terms)
        return Critical(most=dice.constant + sum(ends))
    terms = [term for term in _SIGNED_TERM.findall(_LABEL.sub("", dice.text)) if "d" in term]
    if rules.critical_dice > 1:
        return Critical(_repeated(terms, rules.critical_dice - 1))
    times = multiplier or rules.critical_multiplier
    if not slot.is_own or times < 2:
        return Critical()
    return Critical(_repeated(terms[:1], times - 1), dice.constant * (times - 1), times=times)


def _repeated(terms: Sequence[str], times: int) -> Expression | None:
    return parsed(with_dice_times("".join(terms).removeprefix("+"), times)) if terms else None


class PartTotals(NamedTuple):
    """What one part comes to on a plain hit and on a critical."""

    plain: int
    critical: int
    further: tuple[int, ...] = ()  # the faces of a critical's further dice


def throw_part(
    dice: Dice, slot: Slot, given: Sequence[Given], critical: Critical | None, *, is_whole: bool
) -> PartTotals:
    """Throws a part, and a critical's further dice apart from it, so that a correction keeps the first.

    With `is_whole` every hit is a critical, so a total from the table has those further dice in it,
    unless it is too small to.
    """
    further: Sequence[Given] = ()
    if critical and critical.extra:
        given, further = _shared(slot.dice, critical, given, is_whole)
    plain = throw_loose(dice, slot.dice, given, slot.at).total
    limits.within("Damage or healing", max(0, plain), 0, limits.AMOUNT)
    if critical is None:
        return PartTotals(plain, plain)
    if critical.most is not None:
        return PartTotals(plain, critical.most)
    extra, faces = throw_loose(dice, critical.extra, further, further_key(slot)) if critical.extra else (0, ())
    return PartTotals(plain, plain + extra + critical.added, faces)


def further_key(slot: Slot) -> int:
    return slot.at - KEYS_A_THROW // 2


# Each throw of a power has a range of keys for its loose dice. They are 0 or less, and so are nobody's id.
KEYS_A_THROW = 100
MOST_PARTS = 40
CONFIRMATION = 41
MISS_CHANCE = 42
ATTACK = 43  # the d20 of one attack among several, so that the app can roll the others


def key(throw: int, place: int) -> int:
    return -(throw * KEYS_A_THROW + place)


def purpose(at: int) -> str:
    """What the loose dice with this key are for, if they are not a part's own."""
    place = -at % KEYS_A_THROW if at < 0 else 0
    if place >= KEYS_A_THROW // 2:
        return "The critical’s extra"
    return {CONFIRMATION: "To confirm", MISS_CHANCE: "Miss chance"}.get(place, "")


def _shared(
    own: Expression, critical: Critical, given: Sequence[Given], is_whole: bool
) -> tuple[Sequence[Given], Sequence[Given]]:
    """The table's numbers for a part's own dice, and those for a critical's further ones."""
    count = sum(term.count for term in own.terms)
    further = sum(term.count for term in critical.extra.terms) if critical.extra else 0
    if len(given) == count + further:
        return given[:count], given[count:]
    if len(given) != 1 or not is_whole:
        return given, ()
    (number,) = given
    if not number.called and count == 1 and 1 <= number.value <= own.terms[0].sides:
        return given, ()
    on_the_dice = number.value - own.constant - critical.added
    if on_the_dice < count + further:
        return given, ()
    extra = on_the_dice * further // (count + further)
    return [Given(on_the_dice - extra + own.constant, called=True)], [Given(extra, called=True)]
