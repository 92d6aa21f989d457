"""Finding and replacing the named things that a scene or a character holds."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from gmscreen import names
from gmscreen.errors import Refusal


class HasName(Protocol):
    """Anything with a name, such as a topic, a trap or an ailment."""

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)
T = TypeVar("T")


def by_name(things: Sequence[N], name: str, what: str) -> N:
    """Find the one thing that `name` matches, exactly or by prefix. `what` names the kind, for a refusal."""
    places = ((thing.name, place) for place, thing in enumerate(things))
    return things[names.pick(name, places, what)]


def put(things: tuple[N, ...], new: N, instead_of: str = "") -> tuple[N, ...]:
    """Replace the thing named `instead_of` (by default, `new`'s own name) with `new`, or append it if there is none."""
    called = [names.fold(thing.name) for thing in things]
    old = names.fold(instead_of or new.name)
    if names.fold(new.name) != old and names.fold(new.name) in called:
        raise Refusal(f"This scene already has one called {new.name}.")
    place = called.index(old) if old in called else len(things)
    return (*things[:place], new, *things[place + 1 :])


def moved(things: Mapping[int, T], which: int, before: int | None) -> dict[int, T]:
    """Return the mapping with key `which` moved before key `before`, or to the end."""
    order = [key for key in things if key != which]
    order.insert(order.index(before) if before in order else len(order), which)
    return {key: things[key] for key in order}
