"""What winning and losing are called, in the contests that have words of their own."""

from typing import NamedTuple

from gmscreen.model.actions import Action


class ContestWords(NamedTuple):
    won: str
    lost: str
    opponent_won: str
    opponent_lost: str


_SNEAKING = ContestWords("Still hidden", "Noticed", "Notices", "Misses")
CONTEST_WORDS = {
    Action.HIDE: _SNEAKING._replace(won="Hidden"),
    Action.MOVE: _SNEAKING,
    Action.REROLL: _SNEAKING,
    Action.SEARCH: ContestWords("Found", "Missed", "Hidden", "Found"),
    Action.DECEIVE: ContestWords("Believed", "Disbelieved", "Sees through it", "Believes it"),
    Action.INTIMIDATE: ContestWords("Cowed", "Defied", "Stands firm", "Is cowed"),
}
