"""Where the party went in an evening, as far as the players know."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.changes.travel import Arrived
from gmscreen.model.events import Event


class Sighting(NamedTuple):
    """An event as the players saw it."""

    place: str  # the live scene's name, or empty if no PC was in it
    event: Event


def places_visited(sightings: Iterable[Sighting], edited: Set[str]) -> tuple[str, ...]:
    """The scenes in which the players saw something happen, those on the way between them, and the last one.

    A GM also makes scenes live to prepare or read them. So a scene in which nothing happened is left out if it is
    among those `edited` that evening, if it came before the first play, or if the party then came back to where it was.
    """
    visited: list[str] = []
    passed: list[str] = []
    here = ""  # where something last happened
    for place, event in sightings:
        if event.action is Action.START_SCENE:
            if place == here:
                passed = []
            else:
                passed.append("" if place in edited else place)
            continue
        if here:
            visited += passed
        passed = []
        here = place or here
        visited.append(place)
        if event.action is Action.SPLIT:
            visited.append(event.subject)
    visited += passed if here else passed[-1:]
    return tuple(dict.fromkeys(filter(None, visited)))


def without_open_arrival(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Keep a journey's end back until the party goes on to a scene or another journey.

    Until then a lost party, which has walked as far, must read the same.
    """
    moves = (Action.START_SCENE, Action.JOURNEY)
    last_move = max((at for at, each in enumerate(sightings) if each.event.action in moves), default=0)
    kept = list(sightings[:last_move])
    for place, event in sightings[last_move:]:
        changes = tuple(change for change in event.changes if not isinstance(change, Arrived))
        kept.append(Sighting(place, replace(event, changes=changes)))
    return kept
