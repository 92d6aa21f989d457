"""Finding the stat block that an adventure prints for a creature that its rooms name."""

import re
from collections.abc import Sequence

from gmscreen.model.imported import ImportedCharacter, loose_name
from gmscreen.names import fold

_AFTER_THE_NAME = re.compile(r"[,(].*")  # as in “Varn, human wizard 3”


class PrintedBlocks:
    def __init__(self, creatures: Sequence[ImportedCharacter]) -> None:
        self._blocks = {fold(_AFTER_THE_NAME.sub("", block.name)): block for block in reversed(creatures)}
        self._blocks.update((fold(block.name), block) for block in creatures)
        self._alike = {loose_name(name): block for name, block in self._blocks.items()}

    def find(self, name: str) -> ImportedCharacter | None:
        """The block of this name, or of a name much like it."""
        key = fold(name)
        return self._blocks.get(key) or self._blocks.get(f"{key}s") or self._alike.get(loose_name(key))
