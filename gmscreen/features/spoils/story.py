"""The recap of XP and loot."""

from collections import Counter

from gmscreen.features.spoils import words
from gmscreen.model.changes.spoils import LootChanged, XpGiven
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.spoils import Loot
from gmscreen.names import listed
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight


class SpoilsThread(Thread):
    weight = Weight.VITAL

    def __init__(self) -> None:
        self._xp: Counter[tuple[Named, ...]] = Counter()  # by those who shared it
        self._loot: Counter[str] = Counter()

    def add(self, event: Event) -> None:
        for given in event.all_of(XpGiven):
            self._xp[given.who] += given.each
        for loot in event.all_of(LootChanged):
            self._loot[loot.name] += loot.change

    def sentences(self) -> list[str]:
        told = [text for who, each in self._xp.items() for text in words.sentences(XpGiven(who, each))]
        for verb, things in (("gained", +self._loot), ("parted with", -self._loot)):
            if things:
                told.append(f"The party {verb} {listed(Loot(*each).text for each in things.items())}")
        return told


def tell(chapter: Chapter, event: Event) -> None:
    if event.first_of(XpGiven) or event.first_of(LootChanged):
        chapter.thread("spoils", SpoilsThread).add(event)
