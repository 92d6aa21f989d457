"""The creatures that a table's row names, such as “1d4+1 wolves” or “two bandits”, each with its kind."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.catalogue import Together
from gmscreen.engine.request import Offer
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.importers.plurals import singular
from gmscreen.library.plain_names import KindsByName
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.events import Event
from gmscreen.model.kinds import Kind
from gmscreen.model.library import Library
from gmscreen.names import listed
from gmscreen.prose.dice import find_dice

_IN_ORDER = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"a pair of": 2, "a couple of": 2, "a trio of": 3, "a dozen": 12, "an": 1, "a": 1} | {
    word: number for number, word in enumerate(_IN_ORDER, 1)
}
_RANGE = r"(?P<least>[1-9])[-–](?P<most>[0-9]{1,2})"
_COUNT = re.compile(rf"(?<![\w+–-])(?<!DC )(?:{_RANGE}|[1-9][0-9]?|{'|'.join(_NUMBERS)})(?=[ :x×])", re.IGNORECASE)
_NAME = re.compile(r"(?: ?[x×])?[:)]? ?(?P<words>(?:[^\W\d_][\w’'-]* ?){1,6})")
_COUNT_AFTER = re.compile(r" ?(?:[(×x|·] ?)(?P<number>[1-9][0-9]?\b)?")
_ENDS_A_NAME = {"and", "or", "with", "in", "on", "at", "to", "from", "by", "for", "the", "a", "an", "who", "that"}
_MEASURES = {"feet", "foot", "ft", "miles", "hours", "days", "rounds", "minutes", "gp", "sp", "cp", "damage"}
_LIFELESS = {"dead", "slain", "drowned", "stuffed", "carved", "painted"}
_MOST_ADJECTIVES = 2


class RowCreatures(NamedTuple):
    start: int
    end: int
    kind: Kind
    how_many: str  # a number, or dice

    @property
    def request(self) -> AddCreatures | AddRolledCreatures:
        if self.how_many.isdecimal():
            return AddCreatures(self.kind, int(self.how_many), takes_waiting=True)
        return AddRolledCreatures(self.kind, self.how_many, takes_waiting=True)

    @property
    def label(self) -> str:
        return self.kind.name if self.how_many == "1" else f"{self.how_many} × {self.kind.name}"


class CreatureFinder:
    """Looks among the campaign's kinds, and then in the library."""

    def __init__(self, campaign: Campaign, library: Library | None) -> None:
        self._held = KindsByName(campaign.kinds.values())
        self._library = library

    def find(self, text: str) -> list[RowCreatures]:
        """A name counts after a number or dice, and at the start of the row."""
        found: list[RowCreatures] = []
        for start, end, count in sorted([(0, 0, ""), *_counts(text)]):
            is_free = not found or start >= found[-1].end
            if is_free and (named := self._named(text, end, adjectives=_MOST_ADJECTIVES if count else 0)):
                kind, stop = named
                if not count:
                    count, stop = _count_after(text, stop)
                found.append(RowCreatures(start, stop, kind, count))
        return found

    def _kind(self, name: str) -> Kind | None:
        if held := self._held.meant_by(name):
            return held
        kind = self._library.kind(name) if self._library else None
        return kind and (self._held.exactly(kind.name) or kind)

    def _named(self, text: str, start: int, adjectives: int) -> tuple[Kind, int] | None:
        """The kind with the longest name that follows a place, and where that name ends."""
        found = _NAME.match(text, start)
        if found is None:
            return None
        words = []
        for word in re.compile(r"\S+").finditer(text, *found.span("words")):
            if word[0].lower() in _ENDS_A_NAME | _MEASURES | _LIFELESS:
                break
            words.append(word)
        # Obsidian's “encounter: 1d3: Snow Golem” is a creature even if it has no numbers here.
        is_declared = text[start : start + 1] == ":" and "encounter:" in text[:start]
        for first in range(min(len(words), 1 if is_declared else adjectives + 1)):
            for last in reversed(words[first:]):
                is_possessive = last[0].endswith(("'s", "’s"))
                if not is_possessive and (kind := self._kind(text[words[first].start() : last.end()])):
                    return kind, last.end()
        if is_declared and words:
            return Kind(singular(text[words[0].start() : words[-1].end()])), words[-1].end()
        return None


def _counts(text: str) -> Iterator[tuple[int, int, str]]:
    dice = find_dice(text)
    yield from dice
    for found in _COUNT.finditer(text):
        if any(each.start <= found.start() < each.end for each in dice):
            continue
        count = str(_NUMBERS.get(found[0].lower(), found[0]))
        if found["least"]:
            more = int(found["least"]) - 1
            if int(found["most"]) - more < 2:
                continue
            count = f"1d{int(found['most']) - more}" + (f"+{more}" if more else "")
        yield found.start(), found.end(), count


def _count_after(text: str, end: int) -> tuple[str, int]:
    """The count in “Wolves (1d4)”, or in the next column, and where it ends. It is 1 if there is none."""
    if found := _COUNT_AFTER.match(text, end):
        if found["number"]:
            return found["number"], found.end()
        for dice in find_dice(text):
            if dice.start == found.end():
                return dice.expression, dice.end
    return "1", end


def _each_kind_once(found: list[RowCreatures]) -> list[RowCreatures]:
    """A row that names a kind again speaks of the same creatures."""
    first: dict[str, RowCreatures] = {}
    for each in found:
        first.setdefault(each.kind.name, each)
    return list(first.values())


def creature_offers(campaign: Campaign, library: Library | None, event: Event) -> Iterator[Offer]:
    """A step that adds each creature of the row that was rolled, and then one that waits for its real dice."""
    texts = [text for rolled in event.all_of(RowRolled) for text in rolled.texts]
    if not texts:
        return
    finder = CreatureFinder(campaign, library)
    found = [each for text in texts for each in _each_kind_once(finder.find(text))]
    if len(found) > 1 and len(texts) == 1:
        everyone = listed(each.label for each in found)
        together = Together(f"Added {everyone}", tuple(each.request for each in found))
        yield Offer("Add them all", together, f"Add {everyone} to this scene")
    for each in found:
        yield Offer(f"Add {each.label}", each.request, "To this scene", at_once=True)
    for each in found:
        if not each.how_many.isdecimal():
            yield Offer(
                f"Type the {each.how_many}", each.request, f"Add {each.label}, with real dice or your own number"
            )
