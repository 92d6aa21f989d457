"""Sorting an evening's events into chapters, and cutting those down to about a page."""

from collections.abc import Hashable, Set
from itertools import groupby
from typing import NamedTuple

from gmscreen.model.actions import Action, Area
from gmscreen.model.changes.travel import Arrived
from gmscreen.model.events import Event
from gmscreen.reports.story.chapter import Chapter
from gmscreen.reports.story.timeline import Timeline
from gmscreen.wording.threads import Thread, Weight

ROAD = object()  # the place of all that happens on the march, whichever scene is live

_PAGE = 500  # words
_WORDS_A_LINE = 4  # what a line costs beside its words, since a short one takes the page's whole width too


class Page(NamedTuple):
    chapters: list[tuple[Hashable, list[str]]]  # in order, so a place that was gone back to has several
    left_out: int


class Story:
    def __init__(self, party: Set[int]) -> None:
        self._party = party
        self._chapters: dict[Hashable, Chapter] = {}
        self._timeline = Timeline()
        self._is_on_the_road = False

    def chapter(self, place: Hashable) -> Chapter:
        if place not in self._chapters:
            self._chapters[place] = Chapter(self._party, place, self._timeline)
        return self._chapters[place]

    def add(self, place: Hashable, event: Event, passage: str = "") -> None:
        if event.action in (Action.MARCH, Action.NAVIGATE):
            self._is_on_the_road = True
        elif event.action is Action.START_SCENE:
            self._is_on_the_road = False
        if self._is_on_the_road and event.area is Area.TRAVEL:
            place = ROAD
        self.chapter(place).add(event, passage)
        if event.first_of(Arrived):
            self._is_on_the_road = False

    def page(self) -> Page:
        places = self._timeline.places
        texts = {thread: thread.text() for thread in places if thread.sentences()}
        left_out = _too_many(texts)
        kept = [thread for thread in texts if thread not in left_out]
        chapters = [(place, [texts[each] for each in those]) for place, those in groupby(kept, places.__getitem__)]
        return Page(chapters, len(left_out))


def _too_many(texts: dict[Thread, str]) -> set[Thread]:
    """The lightest go first, and of those the earliest."""
    lengths = {thread: len(text.split()) + _WORDS_A_LINE for thread, text in texts.items()}
    excess = sum(lengths.values()) - _PAGE
    left_out = set()
    for thread in sorted(texts, key=lambda each: each.weight):
        if excess <= 0 or thread.weight is Weight.VITAL:
            break
        left_out.add(thread)
        excess -= lengths[thread]
    return left_out
