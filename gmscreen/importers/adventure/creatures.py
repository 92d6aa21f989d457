"""The stat blocks that stand within an adventure's text."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.adventure.occupants import counted_in_lists, find_occupants
from gmscreen.importers.blocks.copies import counted
from gmscreen.importers.blocks.stat_blocks import PREAMBLE_WARNING
from gmscreen.importers.document.blocks import Block, Heading
from gmscreen.importers.document.writing import markdown_of
from gmscreen.importers.document_blocks import read_document_blocks
from gmscreen.importers.draft import check_count
from gmscreen.importers.reading import CharactersRead, ignore_progress, quoted
from gmscreen.model.adventure import Occupants
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.ruleset import RuleSet

_TITLE_LEVEL = 3
_MOST_NAMED = 8


class Bestiary:
    """Gathers the creatures of a whole adventure. One that is printed in several rooms is kept once."""

    def __init__(self, rules: RuleSet, kinds: Collection[str] = ()) -> None:
        """`kinds` are the names of the creatures in the campaign and the library."""
        self.rules = rules
        self.creatures: dict[str, ImportedCharacter] = {}  # by folded name
        self._kinds = frozenset(kinds)
        self._warnings: list[str] = []
        self._with_lists: list[tuple[str, str]] = []  # the title and the text of each room that counts something

    @property
    def known(self) -> frozenset[str]:
        """The names of all the kinds that a room may count."""
        return self._kinds.union(self.creatures)

    @property
    def warnings(self) -> list[str]:
        """They are complete once every room is read, as an appendix may describe what a room lists."""
        return [*self._warnings, *self._unknown_lists()]

    def read(self, title: str, blocks: Sequence[Block]) -> list[Occupants]:
        """Adds the blocks in one room's text, and tells whom they stand for."""
        if counted_in_lists(markdown := markdown_of(blocks)):
            self._with_lists.append((title, markdown))
        groups = []
        if reading := self._reading(title, blocks):
            self._warnings += [warning for warning in reading.warnings if not warning.startswith(PREAMBLE_WARNING)]
            for who in reading.characters:
                group = counted(who.name)
                first = self.creatures.setdefault(names.fold(group.name), replace(who, name=group.name))
                if first.sheet != who.sheet:
                    self._warnings.append(f"{quoted(group.name)} has stat blocks that differ. The first is used.")
                if not _is_one_of_a_range(who, reading):
                    groups.append(group)
        check_count(len(self.creatures))
        return groups

    def _unknown_lists(self) -> Iterator[str]:
        known = self.known
        for title, markdown in self._with_lists:
            cast = {names.fold(group.name) for group in find_occupants(markdown, known, title)}
            if left := [quoted(each.name) for each in counted_in_lists(markdown) if names.fold(each.name) not in cast]:
                listed = names.listed(left[:_MOST_NAMED])
                yield f"In {quoted(title)}, a list counts {listed}. Add any that is a creature to the cast."

    def _reading(self, title: str, blocks: Sequence[Block]) -> CharactersRead | None:
        try:
            # The title is the name of a block that has a scene to itself.
            return read_document_blocks([Heading(title, _TITLE_LEVEL), *blocks], self.rules, ignore_progress)
        except Refusal as refusal:
            self._warnings.append(f"In {quoted(title)}, a stat block is kept as text only. {refusal}")
            return None


def _is_one_of_a_range(who: ImportedCharacter, reading: CharactersRead) -> bool:
    """Whether its block gives several strengths, as Wolf, Beta Wolf and Alpha Wolf, and so not which is in the room."""
    return any(
        (other.name.endswith(f" {who.name}") or who.name.endswith(f" {other.name}"))
        and (other.repertoire == who.repertoire or _share_figures(who, other))
        for other in reading.characters
    )


def _share_figures(one: ImportedCharacter, other: ImportedCharacter) -> bool:
    """Whether two texts open with the same line of figures, but for the strength that stands before one."""
    short, long = sorted((each.block.partition("\n")[0] for each in (one, other)), key=len)
    return "AC" in short and long.endswith(f" {short}")
