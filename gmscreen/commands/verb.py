"""How a verb is declared, and what reading one gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmscreen.commands.approach import Reader
from gmscreen.commands.words import Words
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.history.new_dice import NewDice

Answer = dict[str, Any]  # the JSON of a line that was carried out, without its `ok`


class Repeated(NamedTuple):
    """A roll with `x3`, which only a question of odds may have."""

    request: Request
    times: int


class Revise(NamedTuple):
    """A correction of a log entry or, with no dice, its retraction."""

    number: int
    dice: NewDice | None


# What a line means. A request goes through Game.apply, and is an undo step.
# A function is for a line that is not one, such as `status` or `undo`: it is called when the line is carried out.
Meaning = Request | Repeated | Revise | Callable[[Game], Answer]


class Verb(NamedTuple):
    """One verb of the language. `read` reads the words after it, and changes nothing: it runs as the GM types."""

    usage: str
    help: str
    read: Callable[[Words], Meaning]

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def rolled(request: Request, reader: Reader) -> Request | Repeated:
    """The meaning of a line that rolls, once `reader` has read the rest of it."""
    if reader.source:
        raise Refusal("“from:” names the source of an investigation, and belongs to nothing else.")
    if reader.times is None:
        return request
    return Repeated(request, reader.times)


def answering(answer: Answer) -> Meaning:
    """The meaning of a line that does nothing but give this answer."""

    def carry_out(game: Game) -> Answer:
        return answer

    return carry_out
