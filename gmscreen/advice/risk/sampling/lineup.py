"""A fight as bare numbers, which is all that the sampling knows of it.

Fighters go by their place in `Lineup.entrants`, where the party comes first.
"""

from collections.abc import Mapping
from typing import NamedTuple

Weights = Mapping[int, int]  # the ways to get each number

ENDLESS = 100  # more turns than any fight is played for


class BlowResult(NamedTuple):
    """One way that the d20s of a blow can fall."""

    ways: int
    damage: Weights
    inflicts: bool = False  # It leaves the blow's ongoing damage.


class Harm(NamedTuple):
    """What one blow does to one victim."""

    results: tuple[BlowResult, ...]
    mean: float = 0
    stops_regeneration: bool = False


class Stroke(NamedTuple):
    """One blow of a move."""

    harms: Mapping[int, Harm]  # by victim
    is_area: bool = False
    ongoing: tuple[tuple[int, int], ...] = ()  # a place in `Lineup.ongoing`, and for how many turns it is taken


class Tactic(NamedTuple):
    """A move: one way to spend a turn or a legendary action."""

    strokes: tuple[Stroke, ...]
    costs: tuple[tuple[int, int], ...] = ()  # a place in `Lineup.supplies`, and how much is taken from it
    price: float = 1  # Moves are compared by their damage for each point of this.


class Moves(NamedTuple):
    actions: tuple[Tactic, ...]
    legendary: tuple[Tactic, ...]


class Ongoing(NamedTuple):
    """A kind of ongoing damage. The tuples are by victim."""

    type: str
    mean: float  # before anyone's traits
    damage: tuple[Weights, ...]
    chances_to_end: tuple[float, ...]  # as each turn ends
    stops_regeneration: tuple[bool, ...]


class Suffering(NamedTuple):
    """Ongoing damage that a fighter has from the start."""

    who: int
    kind: int
    turns: int
    is_save_due: bool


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
    temporary: int = 0  # hit points, which come on top of `up_to` while they last
    is_stopped: bool = False  # for the next turn
    scars: bool = False  # Damage that gets past it never heals, and does not stop it.


class Entrant(NamedTuple):
    hit_points: int
    moves: tuple[Moves, ...]  # by phase. Phase 0 is the fight once this round and the brief effects are over.
    regeneration: Regeneration = Regeneration()


class InitiativeRoll(NamedTuple):
    totals: Weights
    sharers: Mapping[int, int]  # what each of those who share the roll adds to it


class OpeningTurn(NamedTuple):
    """One turn of the first rounds, which differ from the later ones."""

    round: int  # counted from 1
    place: int  # in the turn order
    phase: int = 0
    has_begun: bool = False  # Its recharges, regeneration and ongoing damage are done.
    took_legendary: frozenset[int] = frozenset()  # who has had a legendary action in it


class OrderOfPlay(NamedTuple):
    """Who acts when. With no rolls, `ranking` is the order itself. Plain rounds follow the `opening`."""

    ranking: tuple[int, ...]  # everyone, in the order that breaks ties
    rolls: tuple[InitiativeRoll, ...] = ()
    first_round: int = 1
    opening: tuple[OpeningTurn, ...] = ()
    opening_rounds: int = 0
    surprised: frozenset[int] = frozenset()  # who sits out the opening of a rolled order
    just_ended: frozenset[int] = frozenset()  # whose turn is the present one, but has its action spent


class Lineup(NamedTuple):
    entrants: tuple[Entrant, ...]
    party_size: int
    supplies: tuple[Supply, ...]
    order: OrderOfPlay
    ongoing: tuple[Ongoing, ...] = ()
    suffering: tuple[Suffering, ...] = ()
