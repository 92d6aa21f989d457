"""Rolls as the rows of a grid."""

from collections.abc import Iterable, Iterator

from gmscreen.model.draws import Role
from gmscreen.model.rolls import Roll
from gmscreen.wording.rolls import breakdown

from .cells import Cell


def _result_cell(roll: Roll) -> Cell:
    """A roll's total and outcome. An opponent's win is the roller's loss, so only the rollers' side is coloured."""
    if roll.outcome is None:
        return Cell(str(roll.total), "neutral")
    tone = "muted" if roll.role is Role.OPPONENT else roll.outcome.tone
    return Cell(f"{roll.total} {roll.outcome.label}", tone)


def roll_rows(rolls: Iterable[Roll]) -> Iterator[list[Cell]]:
    for roll in rolls:
        how = Cell(f"{roll.skill}: {breakdown(roll)}", "muted")
        yield [Cell(roll.who.name), _result_cell(roll)._replace(look="bold"), how]
