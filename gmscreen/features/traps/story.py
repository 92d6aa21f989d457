"""The recap of a hidden thing or a trap, from the first look to its end."""

from functools import partial

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.changes.care import Wounds
from gmscreen.model.changes.traps import Found, Harmed, TrapNow
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.names import listed
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, names

_LAST_SPRUNG = "the last trap to go off"


class HiddenThing(Thread):
    def __init__(self, name: str) -> None:
        self._name = name
        self._lookers: list[Named] = []
        self._finders: list[Named] = []
        self._meddlers: list[Named] = []
        self._disarmers: tuple[Named, ...] = ()
        self._sprung_on: list[Named] = []
        self._harms: dict[int, Harmed] = {}  # the latest of each victim

    def add(self, event: Event) -> None:
        for found in event.all_of(Found):
            if found.thing == self._name:
                self._lookers += event.who
                self._finders += found.by
        if event.action not in (Action.DISARM, Action.SPRING):
            return
        states = [now.state for now in event.all_of(TrapNow)]
        if "disarmed" in states:
            self._disarmers = event.who
        elif event.action is Action.DISARM:
            self._meddlers += event.who
        if "sprung" in states:
            self._sprung_on += event.who
        self._harms |= {harm.who.id: harm for harm in event.all_of(Harmed)}

    def hurt(self, event: Event) -> None:
        """Count the trap's unjudged attack as a hit, if the GM has now dealt exactly its damage."""
        for wounds in event.all_of(Wounds):
            harm = self._harms.get(wounds.who.id)
            if harm and harm.attack and harm.is_unjudged and wounds.change == -harm.damage:
                self._harms[wounds.who.id] = replace(harm, attack=replace(harm.attack, hits=True))

    def sentences(self) -> list[str]:
        deeds = []
        if self._finders:
            deeds.append(f"{names(self._finders)} found")
        elif self._lookers:
            deeds.append(f"{names(self._lookers)} failed to find")
        if self._disarmers:
            deeds.append(f"{names(self._disarmers)} disarmed")
        elif self._meddlers:
            deeds.append(f"{names(self._meddlers)} tried to disarm")
        told = [f"{deed} {'it' if place else self._name}" for place, deed in enumerate(deeds)]
        if self._sprung_on:
            harms = listed(map(_harm, self._harms.values()))
            sprang = f"{'It' if told else self._name} went off"
            told.append(f"{sprang}: {harms}" if harms else f"{sprang} on {names(self._sprung_on)}")
        return told


def _harm(harm: Harmed) -> str:
    name = harm.who.name
    if harm.attack and harm.attack.hits is False:
        return f"{name} was missed"
    if harm.is_unjudged:
        return f"{name} was attacked ({harm.damage} damage if it hit)"
    if harm.damage:
        return f"{name} took {harm.damage} damage"
    return f"{name} escaped" if harm.saved else f"{name} was caught"


def tell(chapter: Chapter, event: Event) -> None:
    """Add the finding, disarming or springing of something."""
    if event.action in (Action.LOOK, Action.DISARM, Action.SPRING):
        thing = _thing(chapter, event.subject)
        thing.add(event)
        if event.first_of(Harmed):
            chapter.bookmark(_LAST_SPRUNG, thing)
    elif event.action is Action.HURT and (trap := chapter.latest(_LAST_SPRUNG, HiddenThing)):
        trap.hurt(event)
    if event.action is not Action.LOOK:
        for found in event.all_of(Found):
            _thing(chapter, found.thing).add(event)


def _thing(chapter: Chapter, name: str) -> HiddenThing:
    return chapter.thread(("thing", name), partial(HiddenThing, name))
