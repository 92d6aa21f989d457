"""What every thread of the story has in common."""

from collections.abc import Iterable
from enum import IntEnum

from gmscreen.model.named import Named
from gmscreen.names import listed


class Weight(IntEnum):
    """A long evening leaves out its lightest threads first, and never a vital one."""

    SLIGHT = 0
    NOTABLE = 1
    WEIGHTY = 2
    VITAL = 3


class Thread:
    """One item of a recap, such as a fight or a talk, however many log entries it took."""

    weight = Weight.WEIGHTY
    is_over = False
    outlasts_moves = False  # it goes on after something has happened in another place
    outlasts_turning_points = False  # it goes on after a fight has begun, or the party has split or gathered

    def sentences(self) -> list[str]:
        """What it tells, without the full stops. There may be nothing."""
        raise NotImplementedError

    def text(self) -> str:
        return " ".join(each if each.endswith((".", "!", "?", "”")) else f"{each}." for each in self.sentences())


class Remark(Thread):
    """A thread of one fixed sentence."""

    def __init__(self, text: str, weight: Weight) -> None:
        self._text = text
        self.weight = weight

    def sentences(self) -> list[str]:
        return [self._text]


def names(characters: Iterable[Named]) -> str:
    """List characters, each once and by the latest name."""
    return listed({who.id or who.name: who.name for who in characters}.values())


def times(number: int) -> str:
    """Such as “ twice”, to follow a verb. It is empty for once."""
    if number <= 1:
        return ""
    return " twice" if number == 2 else f" {number} times"
