"""Sorting an evening's events into chapters, and cutting those down to about a page."""

from collections.abc import Hashable, Set
from itertools import groupby
from typing import NamedTuple

from gmscreen.features.care import story as care
from gmscreen.features.checks import story as checks
from gmscreen.features.fight import story as fight
from gmscreen.features.scenes import story as scenes
from gmscreen.features.spoils import story as spoils
from gmscreen.features.stealth import story as stealth
from gmscreen.features.talk import story as talk
from gmscreen.features.tasks import story as tasks
from gmscreen.features.traps import story as traps
from gmscreen.features.travel import story as travel
from gmscreen.model.actions import Action, Area
from gmscreen.model.changes.travel import Arrived
from gmscreen.model.events import Event
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight
from gmscreen.wording.timeline import Timeline

ROAD = object()  # the place of all that happens on the march, whichever scene is live

# A cause is told before its effect, so a fight or a trap comes before those who fell to it.
_TELLERS = (
    fight.tell,
    scenes.tell,
    traps.tell,
    stealth.tell,
    talk.tell,
    travel.tell,
    tasks.tell,
    care.tell,
    spoils.tell,
)
_PAGE = 500  # words
_WORDS_A_LINE = 4  # what a line costs beside its words, since a short one takes the page's whole width too


class RecapPage(NamedTuple):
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
        """Tell an event. `passage` is the sentence of the room's text that asked for its check."""
        if event.action in (Action.MARCH, Action.NAVIGATE):
            self._is_on_the_road = True
        elif event.action is Action.START_SCENE:
            self._is_on_the_road = False
        if self._is_on_the_road and event.area is Area.TRAVEL:
            place = ROAD
        chapter = self.chapter(place)
        checks.tell(chapter, event, passage)
        for tell in _TELLERS:
            tell(chapter, event)
        if event.first_of(Arrived):
            self._is_on_the_road = False

    def page(self) -> RecapPage:
        places = self._timeline.places
        texts = {thread: thread.text() for thread in places if thread.sentences()}
        left_out = _too_many(texts)
        kept = [thread for thread in texts if thread not in left_out]
        chapters = [(place, [texts[each] for each in those]) for place, those in groupby(kept, places.__getitem__)]
        return RecapPage(chapters, len(left_out))


def _too_many(texts: dict[Thread, str]) -> set[Thread]:
    """The threads to leave out for room. The lightest go first, and of those the earliest."""
    lengths = {thread: len(text.split()) + _WORDS_A_LINE for thread, text in texts.items()}
    excess = sum(lengths.values()) - _PAGE
    left_out = set()
    for thread in sorted(texts, key=lambda each: each.weight):
        if excess <= 0 or thread.weight is Weight.VITAL:
            break
        left_out.add(thread)
        excess -= lengths[thread]
    return left_out
