"""How a verb is declared."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gmscreen.commands.approach import Reader
from gmscreen.commands.words import Words
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.operations.request import Request

Answer = dict[str, Any]  # the JSON of a line that was carried out, but for `ok`


class Repeated(NamedTuple):
    """A roll with `x3`, which only a question of odds may have."""

    request: Request
    times: int


# A request goes through Game.apply. A function is for what is no undo step.
Meaning = Request | Repeated | Callable[[Game], Answer]


class Verb(NamedTuple):
    usage: str
    help: str
    read: Callable[[Words], Meaning]

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def rolled(request: Request, reader: Reader) -> Request | Repeated:
    if reader.source:
        raise Refusal("“from:” names the source of an investigation, and belongs to nothing else.")
    return request if reader.times is None else Repeated(request, reader.times)
