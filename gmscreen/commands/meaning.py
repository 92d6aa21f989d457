"""What a typed line can mean, including the lines that are not requests."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmscreen.game import Game
from gmscreen.grammar.verb import Parsed
from gmscreen.history.new_dice import NewDice

Answer = dict[str, Any]  # the JSON of a line that was carried out, without its `ok`


class Revise(NamedTuple):
    """A correction of a log entry or, with no dice, its retraction."""

    number: int
    dice: NewDice | None


# What a line means. A request goes through Game.apply, and is an undo step.
# A function is for a line that is not one, such as `status` or `undo`: it is called when the line is carried out.
Meaning = Parsed | Revise | Callable[[Game], Answer]


def answering(answer: Answer) -> Meaning:
    """The meaning of a line that does nothing but give this answer."""

    def carry_out(game: Game) -> Answer:
        return answer

    return carry_out
