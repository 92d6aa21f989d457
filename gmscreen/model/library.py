"""What the rest of the game may ask of the library of creatures and spells."""

from collections.abc import Sequence
from typing import Protocol

from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell


class Library(Protocol):
    """The creatures and spells of one rule set. Nothing is read until one of these is called."""

    def kinds(self) -> Sequence[Kind]: ...

    def spells(self) -> Sequence[Spell]: ...

    def kind(self, name: str) -> Kind | None:
        """The kind that a plain name means: a goblin is a Goblin Warrior."""

    def problem(self) -> str:
        """Why a part of the library cannot be read, or an empty string."""

    def spell(self, name: str) -> Spell | None: ...
