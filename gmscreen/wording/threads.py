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
    weight = Weight.WEIGHTY

    def sentences(self) -> list[str]:
        """Without their full stops. There may be none."""
        raise NotImplementedError

    def text(self) -> str:
        return " ".join(each if each.endswith((".", "!", "?", "”")) else f"{each}." for each in self.sentences())


class Remark(Thread):
    """A thread whose words are settled."""

    def __init__(self, text: str, weight: Weight) -> None:
        self._text = text
        self.weight = weight

    def sentences(self) -> list[str]:
        return [self._text]


def names(characters: Iterable[Named]) -> str:
    """Each of them once, by her latest name."""
    return listed({who.id or who.name: who.name for who in characters}.values())


def times(number: int) -> str:
    """To follow a verb. It is empty for once."""
    if number <= 1:
        return ""
    return " twice" if number == 2 else f" {number} times"
