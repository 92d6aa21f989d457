"""A fight in progress: the order, the round and the turn."""

from collections.abc import Collection, Iterable, Set

from msgspec.structs import replace

from gmscreen.rules.record import Count, Record, Sum

ROUND_SECONDS = 6


class Fighter(Record, frozen=True):
    """One place in the turn order."""

    who: int
    initiative: Sum
    modifier: Sum = 0  # breaks a tie
    surprised: bool = False
    delaying: bool = False
    resumes: bool = False  # The next turn is the rest of one that began earlier in this round.
    left: bool = False  # The place is kept, so that the effects which count its turns end on time.
    used: tuple[str, ...] = ()  # the names of the attacks, powers and spells that it has spent its action on
    used_in: Count = 0  # the round of those


class Fight(Record, frozen=True):
    """A fight in progress. `order` may hold characters who have left, whose turns are passed over."""

    order: tuple[Fighter, ...]
    round: Count  # 0 is a surprise round
    turn: int  # the id of whoever is acting
    searched: tuple[int, ...] = ()  # who has searched for a hider in this turn
    begun: tuple[int, ...] | None = None  # see `had_turn`; None while the order alone tells
    owe_death_saves: tuple[int, ...] = ()  # who began a turn dying, and has not rolled since
    took_legendary: tuple[int, ...] = ()  # who has taken a legendary action in this turn

    def fighter(self, who: int) -> Fighter | None:
        return next((fighter for fighter in self.order if fighter.who == who and not fighter.left), None)

    def used_by(self, who: int) -> tuple[str, ...]:
        """What a fighter has spent its action on in this round."""
        fighter = self.fighter(who)
        return fighter.used if fighter and fighter.used_in == self.round else ()

    def with_use(self, users: Collection[int], name: str) -> "Fight":
        """A copy in which these fighters have spent their actions, or one more attack of them, on this."""
        order = (
            replace(each, used=(*self.used_by(each.who), name), used_in=self.round) if each.who in users else each
            for each in self.order
        )
        return replace(self, order=tuple(order))

    @property
    def had_turn(self) -> frozenset[int]:
        """Those whose turn in this round has begun. Reordering changes nobody's, so nobody gains or loses a turn."""
        if self.begun is not None:
            return frozenset(self.begun)
        ids = [fighter.who for fighter in self.order]
        return frozenset(ids[: ids.index(self.turn) + 1])

    def with_order(self, order: Iterable[Fighter], had_turn: Set[int]) -> "Fight":
        """A copy with another order, in which these characters have had their turn in this round."""
        fight = replace(self, order=tuple(order), begun=None)
        if fight.had_turn == had_turn:
            return fight
        return replace(fight, begun=tuple(sorted(had_turn)))
