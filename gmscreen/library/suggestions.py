"""The creatures to offer for a scene: what a search finds, or before any search what is likely to suit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from gmscreen.library.plain_foes import HIGHEST_LEVEL, plain_foe
from gmscreen.library.plain_names import KindsByName
from gmscreen.library.search import listing, rating, search
from gmscreen.library.shelf import Shelf
from gmscreen.model.campaign import Campaign
from gmscreen.model.kinds import Kind
from gmscreen.names import fold

_LONGEST_NAME = 3  # in words
_MOST_WORDS_READ = 600
_MOST_FROM_THE_CAMPAIGN = 3
_USUAL_TYPE = "humanoid"
_COUNT_FIRST = re.compile(r"(?P<count>[1-9]\d?) ?[x×]? (?P<text>[^\W\d_].*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<text>.+) [x×](?P<count>[1-9]\d?)", re.IGNORECASE)


class Challenges(NamedTuple):
    """A range of challenges, or of levels where creatures have those."""

    low: float = 0
    high: float = float("inf")

    def holds(self, kind: Kind) -> bool:
        if self == Challenges():
            return True
        rated = rating(kind.particulars.challenge)
        return rated is not None and self.low <= rated <= self.high


def party_level(campaign: Campaign) -> int:
    """The average level of the PCs who take part, within the levels that a plain foe can have."""
    levels = [pc.sheet.number("level") or 1 for pc in campaign.pcs if not pc.away]
    return min(max(1, round(sum(levels) / len(levels))), HIGHEST_LEVEL) if levels else 1


def counted(campaign: Campaign, library: Shelf, text: str) -> tuple[int, str]:
    """A search’s number and its other words: “2 guards” and “guard x2” ask for two, unless a kind has that name."""
    text = " ".join(text.split())
    asked = _COUNT_LAST.fullmatch(text) or _COUNT_FIRST.fullmatch(text)
    if asked is None or any(fold(kind.name) == fold(text) for kind in found_by(campaign, library, text)[:1]):
        return 1, text
    return int(asked["count"]), asked["text"]


def found_by(campaign: Campaign, library: Shelf, text: str) -> list[Kind]:
    """What a search finds in the library, after what it finds among the kinds that only the campaign has."""
    held = (
        listing(kind, kind.name, kind.particulars.type, rating(kind.particulars.challenge))
        for kind in campaign.kinds.values()
    )
    in_library = library.search(text)
    own = {fold(kind.name): kind for kind in search(held, text)}
    if own:
        for kind in in_library:
            own.pop(fold(kind.name), None)
    exact = [kind for kind in in_library[:1] if fold(kind.name) == fold(text)]
    return [*exact, *own.values(), *in_library[len(exact) :]]


def suggested(campaign: Campaign, scene: int, library: Shelf) -> list[Kind]:
    """Those that the scene's text names, those lately used, a plain foe, and then the library by how well it suits."""
    room = campaign.scene_or_live(scene)
    held = list(campaign.kinds.values())
    level = party_level(campaign)
    kinds = library.kinds()
    named = list(_named_in(f"{room.name}\n{room.read_aloud}\n{room.notes}", [*held, *kinds]))
    lately = held[-_MOST_FROM_THE_CAMPAIGN:][::-1]
    types = {kind.particulars.type for kind in named or lately} or {_USUAL_TYPE}
    akin_first = sorted(kinds, key=lambda kind: kind.particulars.type not in types)
    offered = chain(named, lately, [plain_foe(campaign.rules, level)], _by_fit(akin_first, level), held)
    once: dict[str, Kind] = {}
    for kind in offered:
        once.setdefault(fold(kind.name), kind)
    return list(once.values())


def _named_in(text: str, kinds: Sequence[Kind]) -> Iterator[Kind]:
    """The longest name wins: “giant rats” are no giants."""
    by_name = KindsByName(kinds)
    words = re.findall(r"[^\W\d_]+", text)[:_MOST_WORDS_READ]
    place = 0
    while place < len(words):
        for length in range(_LONGEST_NAME, 0, -1):
            if kind := by_name.meant_by(" ".join(words[place : place + length])):
                yield kind
                break
        place += length


def _by_fit(kinds: Iterable[Kind], level: int) -> Iterator[Kind]:
    """Those up to the party's level come first, one of each challenge in turn, so that the first few differ."""
    by_rating: dict[float, list[Kind]] = {}
    for kind in kinds:
        by_rating.setdefault(rating(kind.particulars.challenge) or 0, []).append(kind)
    suiting = [by_rating.pop(rated) for rated in sorted(by_rating, reverse=True) if 0 < rated <= level]
    yield from filter(None, chain.from_iterable(zip_longest(*suiting)))
    for rated in sorted(by_rating, key=lambda rated: (rated == 0, rated)):
        yield from by_rating[rated]
