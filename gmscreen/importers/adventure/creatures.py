"""The stat blocks that stand within an adventure's text."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.blocks.copies import counted
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING
from gmscreen.importers.document.blocks import Block, Heading
from gmscreen.importers.document_blocks import read_document_blocks
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import CharactersRead, ignore_progress, quoted
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.ruleset import RuleSet

_TITLE_LEVEL = 3


class Bestiary:
    """Gathers the creatures of a whole adventure. One that is printed in several rooms is kept once."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.creatures: dict[str, ImportedCharacter] = {}  # by folded name
        self.warnings: list[str] = []

    def read(self, title: str, blocks: Sequence[Block]) -> list[Occupants]:
        """Adds the blocks in one room's text, and tells whom they stand for."""
        groups = []
        if reading := self._reading(title, blocks):
            self.warnings += [warning for warning in reading.warnings if not warning.startswith(PREAMBLE_WARNING)]
            for who in reading.characters:
                group = counted(who.name)
                first = self.creatures.setdefault(names.fold(group.name), replace(who, name=group.name))
                if first.sheet != who.sheet:
                    self.warnings.append(f"{quoted(group.name)} has stat blocks that differ. The first is used.")
                groups.append(group)
        check_count(len(self.creatures))
        return groups

    def _reading(self, title: str, blocks: Sequence[Block]) -> CharactersRead | None:
        try:
            # The title is the name of a block that has a scene to itself.
            return read_document_blocks([Heading(title, _TITLE_LEVEL), *blocks], self.rules, ignore_progress)
        except Refusal as refusal:
            self.warnings.append(f"In {quoted(title)}, a stat block is kept as text only. {refusal}")
            return None
