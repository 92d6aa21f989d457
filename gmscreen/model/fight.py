"""A fight in progress: the order, the round and the turn."""

from gmscreen.rules.record import Count, Record, Sum

ROUND_SECONDS = 6


class Fighter(Record, frozen=True):
    who: int
    initiative: Sum
    modifier: Sum = 0  # which breaks a tie
    surprised: bool = False
    delaying: bool = False


class Fight(Record, frozen=True):
    """`order` may still hold one who has left the scene. Her turn is passed over."""

    order: tuple[Fighter, ...]
    round: Count  # 0 is a surprise round
    turn: int  # whose it is
    searched: tuple[int, ...] = ()  # who has searched for a hider in this turn

    def fighter(self, who: int) -> Fighter | None:
        return next((fighter for fighter in self.order if fighter.who == who), None)
