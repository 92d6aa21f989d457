"""Where each creature of an adventure gets its numbers."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from gmscreen import names
from gmscreen.features.scenes.printed_blocks import PrintedBlocks
from gmscreen.library.plain_names import KindsByName, with_former_names
from gmscreen.model.adventure import Adventure
from gmscreen.model.campaign import Campaign
from gmscreen.model.kinds import Kind
from gmscreen.model.library import Library
from gmscreen.rules.sheet import Sheet

Source = Literal["adventure", "campaign", "library", "chosen", "none"]


class Match(NamedTuple):
    name: str  # as the rooms give it
    kind: Kind | None
    source: Source


class Matcher:
    """Looks in the adventure's own stat blocks, then in the campaign, and then in the library."""

    def __init__(self, adventure: Adventure, campaign: Campaign, library: Library) -> None:
        self._printed = PrintedBlocks(adventure.creatures)
        self._held = KindsByName(campaign.kinds.values())
        self._library = library
        self._npcs: dict[str, Kind] = {}
        for who in campaign.cast.values():
            name = names.unnumbered(who.name)
            if not who.pc and (kind := campaign.kind_of(who)):
                self._npcs.setdefault(names.fold(name), kind)
            elif not who.pc and who.sheet != Sheet():
                self._npcs.setdefault(names.fold(name), Kind(name, who.sheet, who.own))

    def match(self, name: str) -> Match:
        if block := self._printed.find(name):
            return Match(name, block.as_kind(), "adventure")
        if kind := self._held.exactly(name) or self._npcs.get(names.fold(name)) or self._held.meant_by(name):
            return Match(name, kind, "campaign")
        kind = self._library.kind(name)
        return Match(name, kind, "library" if kind else "none")


def match_creatures(adventure: Adventure, campaign: Campaign, library: Library) -> dict[str, Match]:
    """A match for each creature that a room names, by folded name."""
    matcher = Matcher(adventure, campaign, library)
    named = {names.fold(each.name): each.name for room in adventure.rooms for each in room.cast}
    return {key: matcher.match(name) for key, name in named.items()}


def kind_names(campaign: Campaign, library: Library) -> frozenset[str]:
    """The names by which the reader of an adventure may know a creature."""
    return with_former_names(kind.name for kind in (*campaign.kinds.values(), *library.kinds()))


def kinds_to_bring(matches: Iterable[Match]) -> Mapping[str, Kind | None]:
    """The matches as `ImportAdventure.kinds` takes them. It finds the adventure's own blocks by itself."""
    return {names.fold(each.name): each.kind for each in matches if each.source not in ("adventure", "none")}
