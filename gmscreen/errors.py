"""Everything a GM can get wrong, worded for the GM."""

from collections.abc import Sequence
from typing import Any


class Refusal(Exception):
    """An action was refused, and nothing changed. `span` is the position of the bad word in a typed line."""

    def __init__(self, reason: str, span: tuple[int, int] | None = None) -> None:
        super().__init__(reason)
        self.span = span


class Forbidden(Refusal):
    """A rule says no, and the GM may overrule it. `remedy` is an `Offer` of a step that would lift the ban."""

    def __init__(self, reason: str, span: tuple[int, int] | None = None, remedy: Any = None) -> None:
        super().__init__(reason, span)
        self.remedy = remedy


class Unopenable(Refusal):
    """A campaign could not be opened, and its files were left as they are."""


class Damaged(Unopenable):
    """The fault is in campaign.json itself, so a backup may help."""


class NotSaved(Refusal):
    """A save failed. The last good save is untouched."""


class LogIncomplete(Refusal):
    """A copy of the campaign would lack part of its log. The GM may ask for it all the same."""


class NumbersMissing(Refusal):
    """A fight's risk cannot be worked out. `fighters` lack numbers, and the `unarmed` among them an attack."""

    def __init__(self, reason: str, fighters: Sequence[int], unarmed: Sequence[int]) -> None:
        super().__init__(reason)
        self.fighters = fighters
        self.unarmed = unarmed
