"""How a verb is declared, and what reading one gives."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.words import Words


class Repeated(NamedTuple):
    """A roll with `x3`, which only a question of odds may have."""

    request: Request
    times: int


Parsed = Request | Repeated  # what the verb of a feature gives
T_co = TypeVar("T_co", covariant=True)


class Verb(NamedTuple, Generic[T_co]):
    """One verb of the language. `read` reads the words after it, and changes nothing: it runs as the GM types."""

    usage: str
    help: str
    read: Callable[[Words], T_co]

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def rolled(request: Request, reader: Reader) -> Parsed:
    """Return a roll's request, wrapped in `Repeated` if the line had a count such as x3. Refuse a stray “from:”."""
    if reader.source:
        raise Refusal("“from:” names the source of an investigation, and belongs to nothing else.")
    if reader.times is None:
        return request
    return Repeated(request, reader.times)
