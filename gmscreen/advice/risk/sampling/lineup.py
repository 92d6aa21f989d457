"""A fight as bare numbers, which is all that the sampling knows of it.

Fighters go by their place in `Lineup.entrants`, where the party comes first.
"""

from collections.abc import Mapping
from typing import NamedTuple

Weights = Mapping[int, int]  # the ways to get each number


class Harm(NamedTuple):
    """What one blow does to one victim."""

    by_fate: tuple[tuple[int, Weights], ...]  # for each way that the d20s can fall, its weight and the damage
    stops_regeneration: bool = False


class Stroke(NamedTuple):
    """One blow of a move."""

    harms: Mapping[int, Harm]  # by victim
    is_area: bool = False


class Tactic(NamedTuple):
    """A move: one way to spend a turn or a legendary action."""

    strokes: tuple[Stroke, ...]
    costs: tuple[tuple[int, int], ...] = ()  # a place in `Lineup.supplies`, and how much is taken from it
    price: int = 1  # Moves are compared by their damage for each point of this.


class Supply(NamedTuple):
    """A counter of uses."""

    owner: int
    left: int  # For one that waits, this is 1 less the rounds to go.
    most: int
    recharge: float = 0  # the chance that it is refilled as its owner's turn starts
    wait: Weights | None = None  # instead, the rounds that it takes to come back


class Regeneration(NamedTuple):
    amount: int = 0
    up_to: int = 0
    is_stopped: bool = False  # for the next turn
    scars: bool = False  # Damage that gets past it never heals, and does not stop it.


class Entrant(NamedTuple):
    hit_points: int
    moves: tuple[Tactic, ...]
    legendary_moves: tuple[Tactic, ...] = ()
    regeneration: Regeneration = Regeneration()
    first_moves: tuple[Tactic, ...] | None = None  # instead of `moves` in the first round, if some of it is spent


class InitiativeRoll(NamedTuple):
    totals: Weights
    sharers: Mapping[int, int]  # what each of those who share the roll adds to it


class OrderOfPlay(NamedTuple):
    """Who acts when. With no rolls, `ranking` is the order itself."""

    ranking: tuple[int, ...]  # everyone, in the order that breaks ties
    rolls: tuple[InitiativeRoll, ...] = ()
    first_round: int = 1
    sitting_out: frozenset[int] = frozenset()  # of the first round: the surprised, or those who have had their turn
    acting: int | None = None  # whose turn has started already, and is not spent
    resuming: frozenset[int] = frozenset()  # whose turn started earlier in the first round, and goes on later
    took_legendary: frozenset[int] = frozenset()  # in the turn of `acting`


class Lineup(NamedTuple):
    entrants: tuple[Entrant, ...]
    party_size: int
    supplies: tuple[Supply, ...]
    order: OrderOfPlay
