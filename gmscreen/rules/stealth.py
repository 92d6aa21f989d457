"""Being hidden, and what a rule set must say about it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.check import Check, Modifier, Side
from gmscreen.rules.record import Record, Sum

CoverLevel = Literal["none", "basic", "superior"]
COVERS: tuple[CoverLevel, ...] = ("none", "basic", "superior")


class Sensed(Record, frozen=True):
    """A watcher who noticed a hider, and a sense that it did so with."""

    watcher: int
    sense: str


class Hiding(Record, frozen=True):
    """A kept Stealth roll, and who has seen through it."""

    total: Sum
    sides: Mapping[str, Side] = {}  # the roll as each sense meets it; empty if the total was set by hand
    noticed: tuple[int, ...] = ()
    exposed: bool = False  # the hider's own action has broken it, and it lasts until that action ends
    exposed_to: tuple[int, ...] = ()  # who notices then; empty for everyone
    exposed_by: tuple[int, ...] = ()  # who saw or heard it broken; empty if anyone could have
    secret: bool = False  # the players did not see the roll
    sensed: tuple[Sensed, ...] = ()  # how those in `noticed` did so, unless it was by the GM's word
    still: bool = False  # the hider has not moved or made a sound, so there is nothing to hear

    @property
    def exposed_to_all(self) -> bool:
        return self.exposed and not self.exposed_to

    def unexposed(self) -> "Hiding":
        return replace(self, exposed=False, exposed_to=(), exposed_by=())


class SneakCheck(Check, frozen=True):
    """A hider's check, with what the GM holds that counts against only some who oppose it."""

    spared: Mapping[str, int] = {}  # by sense, the part of the penalties that does not count against it
    further: Mapping[int, int] = {}  # by watcher, the gain from being further off than its roll allows for

    def gain_over(self, opponent: int) -> int:
        return self.further.get(opponent, 0)

    def sides(self, totals: Iterable[int], against: str, opponent: int = 0) -> list[Side]:
        sides = super().sides(totals, against)
        shift = self.spared.get(against, 0) + self.gain_over(opponent)
        if not shift:
            return sides
        return [replace(side, total=side.total + shift, modifier=side.modifier + shift) for side in sides]


class Reroll(Record, frozen=True):
    """What a move that needs a new roll costs."""

    advantage: int = 0
    stance: str = ""


class StealthRules(ABC):
    """How hiding works. Below, `noticers` of None is everyone, and a result of None is no longer hidden."""

    all_senses: tuple[str, ...]
    hearing = ""  # which of the senses is hearing, if the rules tell it from sight
    observers_roll: bool  # or else the hider meets their passive scores
    stances: Mapping[str, int] = {}
    still = ""  # the stance that leaves nothing to hear, if there is one
    sniping = ""  # the stance that is an attack and a new roll in one, and whose penalty spares hearing
    sniping_feet = 0  # the least distance that it asks for
    hide_dc: int | None = None  # what a hider must meet, whoever is watching
    search_wins_ties = False
    rerolls_to_move = True
    hidden_condition = ""  # the condition that a hider counts as having
    has_hidden_keyword = False  # some attacks do not break hiding

    def __init__(self, book: Book) -> None:
        self.book = book

    @property
    def covers(self) -> tuple[CoverLevel, ...]:
        """The levels that differ in play. Superior is more than basic only where hiding needs it."""
        if self.book.text("stealth", "cover-to-hide") == "superior":
            return COVERS
        return ("none", "basic")

    def cover_name(self, cover: CoverLevel) -> str:
        if cover == "none":
            return "No cover"
        return f"{cover.title()} cover" if "superior" in self.covers else "In cover"

    def objections(self, hiding: Hiding | None, cover: CoverLevel) -> Iterator[str]:
        """The reasons that forbid hiding, each worded to follow the hider's name."""
        if hiding and hiding.exposed:
            yield "broke hiding in this action, and cannot hide again until it ends."
        needed = self.book.text("stealth", "cover-to-hide")
        if COVERS.index(cover) < COVERS.index(needed):
            yield f"needs {needed} cover or concealment to hide, and has {cover}."

    def noticed(self, hiding: Hiding, noticers: Sequence[int] | None, enemies: Collection[int]) -> Hiding | None:
        """The hiding that is left once these watchers have noticed the hider."""
        if noticers is None:
            return None
        aware = tuple(dict.fromkeys((*hiding.noticed, *noticers)))
        if all(enemy in aware for enemy in enemies):
            return None
        return replace(hiding, noticed=aware)

    def broken(self, hiding: Hiding, noticers: Sequence[int] | None, enemies: Collection[int]) -> Hiding | None:
        """The hiding that is left once the hider's own action has broken it."""
        return self.noticed(hiding, noticers, enemies)

    def action_ended(self, hiding: Hiding, enemies: Collection[int]) -> Hiding | None:
        if not hiding.exposed:
            return hiding
        return self.noticed(hiding.unexposed(), hiding.exposed_to or None, enemies)

    def watching(self, distance: int) -> Iterator[Modifier]:
        """What an observer's distance adds to its senses."""
        yield from ()

    def distraction(self, skill: str) -> Iterator[Modifier]:
        """What being distracted adds to any check of that skill."""
        yield from ()

    @abstractmethod
    def senses(self, deaf: bool, blind: bool) -> tuple[str, ...]: ...

    @abstractmethod
    def free_move(self, speed: int) -> int:
        """The feet that a hider may move without a new roll."""

    @abstractmethod
    def reroll(self) -> Reroll: ...
