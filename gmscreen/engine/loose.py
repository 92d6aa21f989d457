"""Dice that are nobody's check, such as damage or a trap's attack. They too can be real, and be corrected."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.engine.dice import Dice
from gmscreen.engine.plan import check_given, share_out
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.draws import Draw, Role
from gmscreen.rules.dice import Expression, expression


class Fallen(NamedTuple):
    total: int
    faces: tuple[int, ...]  # none, if the total was called


def _is_total(draws: Sequence[Draw], number: Given) -> bool:
    """A lone number is the total if it was called, or if it cannot be the faces and the dice can come to it."""
    if number.called:
        return True
    first = draws[0]
    if first.who > 0 or (len(draws) == first.count == 1 and 1 <= number.value <= first.sides):
        return False
    return number.value in expression(expression_of(first)).totals


def with_given(draws: Sequence[Draw], given: Sequence[Given]) -> list[Draw]:
    """The draws of one expression, with these faces. A called total stands for them all, so each of them keeps it."""
    if len(draws) == 1 and draws[0].sides == 100:  # Percentile dice show a hundred as 00.
        given = [number if number.value or number.called else Given(100) for number in given]
    if len(given) == 1 and draws and _is_total(draws, given[0]):
        check_given(Given(given[0].value, called=True))
        return [replace(draw, faces=(), called=given[0].value, real=True) for draw in draws]
    shares = share_out(given, [draw.count for draw in draws])
    if shares is None or any(number.called for number in given):
        faces = count(sum(draw.count for draw in draws), "face")
        if len(given) == 1 and draws and draws[0].who <= 0:
            thrown = expression_of(draws[0])
            raise Refusal(f"That needs {faces}, or the whole total, and {thrown} cannot come to {given[0].value}.")
        raise Refusal(f"That needs {faces}, or the whole total, such as ={sum(number.value for number in given)}.")
    filled = []
    for draw, share in zip(draws, shares, strict=True):
        for number in share:
            check_given(number, draw.sides)
        filled.append(replace(draw, faces=tuple(number.value for number in share), called=None, real=True))
    return filled


def throw_loose(dice: Dice, thrown: Expression, given: Sequence[Given] = (), at: int = 0) -> Fallen:
    """`at` is the one character at whom they are thrown, if they are not for everyone."""
    wanted = [
        Draw(Role.LOOSE, at, f"{thrown.text} #{place}", count=term.count, sides=term.sides)
        for place, term in enumerate(thrown.terms)
    ]
    if given:
        wanted = with_given(wanted, given)
    draws = [dice.draw(draw) for draw in wanted]
    if draws and draws[0].called is not None:
        return Fallen(draws[0].called, ())
    values = (term.value(list(draw.faces)) for term, draw in zip(thrown.terms, draws, strict=True))
    return Fallen(thrown.constant + sum(values), tuple(face for draw in draws for face in draw.faces))


def expression_of(draw: Draw) -> str:
    """The text of the expression that a loose draw is a term of."""
    return draw.what.rpartition(" #")[0]
