"""The threads of one scene, or of the road. To tell of another kind of event, give it a place in `add`."""

from collections.abc import Callable, Hashable, Set
from functools import partial
from typing import TypeVar

from gmscreen.features.checks.story import NotableCheck, OtherChecks
from gmscreen.features.fight.story import Fall, Fight
from gmscreen.features.stealth.story import Sneak
from gmscreen.features.talk.story import Talk
from gmscreen.features.tasks.words import fact
from gmscreen.features.traps.story import Thing
from gmscreen.features.travel.story import Leg
from gmscreen.model.actions import Action, Area
from gmscreen.model.changes import Change, care, talk, tasks
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.traps import Found, Harmed
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.reports.story.timeline import Timeline
from gmscreen.rules.health import ON_HER_FEET
from gmscreen.wording.threads import Remark, Thread, Weight, names

T = TypeVar("T", bound=Thread)

_SHOW_A_FIGHT = (Action.START_FIGHT, Action.JOIN_FIGHT, Action.END_TURN)


class Chapter:
    def __init__(self, party: Set[int], place: Hashable, timeline: Timeline) -> None:
        self._party = party
        self._place = place
        self._timeline = timeline
        self._threads: dict[Hashable, Thread] = {}  # the latest about each thing
        self._fight: Fight | None = None
        self._leg: Leg | None = None
        self._trap: Thing | None = None  # the last to go off
        self._first_stages: dict[Hashable, int] = {}

    def remark(self, about: Hashable, text: str, weight: Weight = Weight.WEIGHTY) -> None:
        """It replaces any earlier one about the same thing."""
        if about in self._threads:
            self._timeline.drop(self._threads[about])
        self._threads[about] = self._begin(Remark(text, weight))

    def _thread(self, about: Hashable, make: Callable[[], T]) -> T:
        if about not in self._threads or self._is_past(self._threads[about]):
            self._threads[about] = self._begin(make())
        return self._threads[about]  # type: ignore[return-value]

    def _is_past(self, thread: Thread) -> bool:
        """Whether more of it would tell things out of order. A fall runs to its end, and a sneak into its fight."""
        if isinstance(thread, Fall):
            return False
        if self._timeline.has_moved_since(thread):
            return True
        return not isinstance(thread, Sneak) and self._timeline.has_turned_since(thread)

    def _begin(self, thread: T) -> T:
        self._timeline.begin(self._place, thread)
        return thread

    def _turning_point(self, text: str) -> None:
        self._timeline.turn()
        self._begin(Remark(text, Weight.NOTABLE))

    def add(self, event: Event, passage: str = "") -> None:
        """`passage` is the sentence of the room's text that asked for the check."""
        self._add_to_fight(event)
        match event.action:
            case Action.CHECK | Action.PREPARED_CHECK:
                self._add_check(event, passage)
            case Action.LOOK | Action.DISARM | Action.SPRING:
                thing = self._thread(("thing", event.subject), partial(Thing, event.subject))
                thing.add(event)
                if event.first_of(Harmed):
                    self._trap = thing
            case Action.HURT if self._trap:
                self._trap.hurt(event)
            case Action.SPLIT:
                where = f" for {event.subject}" if event.subject else ""
                self._turning_point(f"{names(event.who)} left the others{where}")
            case Action.GATHER:
                self._turning_point("The party came together again")
            case Action.STABILIZE if any(roll.succeeded for roll in event.rollers):
                self._fall(event.whom[0]).saved_by(event.who)
            case Action.AFFLICT:
                self.remark(("afflicted", event.whom, event.subject), f"{names(event.whom)} got {event.subject}")
            case Action.ASK if event.rollers:
                answer = "an answer" if event.rollers[0].succeeded else "no answer"
                told = f"{names(event.who)} asked “{event.subject}”, and got {answer}"
                self.remark(("asked", event.subject), told, Weight.NOTABLE)
        if event.area is Area.TALK and event.rolls:
            for npc in event.whom:
                self._talk(npc).add(event)
        elif event.area is Area.STEALTH:
            self._thread("sneak", Sneak).add(event)
        elif event.area is Area.TRAVEL:
            if self._leg is None or self._leg.reached or self._is_past(self._leg):
                self._leg = self._begin(Leg())
            self._leg.add(event)
        for change in event.changes:
            self._add_change(change, event)

    def _add_to_fight(self, event: Event) -> None:
        if event.action is Action.START_FIGHT or (self._fight is None and event.action in _SHOW_A_FIGHT):
            self._timeline.turn()
            self._fight = self._begin(Fight(self._party))
        if self._fight:
            self._fight.add(event)
            if self._fight.is_over:
                self._fight = None

    def _add_check(self, event: Event, passage: str) -> None:
        if not any(roll.outcome for roll in event.rollers):
            return
        name = event.subject if event.action is Action.PREPARED_CHECK else ""
        if name or passage or event.first_of(Said):
            about = ("check", name or passage or event.subject)
            self._thread(about, partial(NotableCheck, name, passage)).add(event)
        else:
            self._thread("checks", OtherChecks).add(event)

    def _talk(self, npc: Named) -> Talk:
        return self._thread(("talk", npc.id), partial(Talk, npc))

    def _fall(self, who: Named) -> Fall:
        return self._thread(("fall", who.id), partial(Fall, who))

    def _add_change(self, change: Change, event: Event) -> None:
        match change:
            case talk.AttitudeMoved(npc, before, after) | talk.AttitudeSet(npc, before, after):
                self._talk(npc).moved(before, after)
            case talk.FearEnded(npc, attitude):
                self._talk(npc).moved("afraid", attitude)
            case Wounds(who, _, life, was) if life not in ON_HER_FEET or was not in ON_HER_FEET:
                if who.id in self._party or self._fight is None:
                    self._fall(who).wounded(change, event.action)
            case DeathSaves(who) if who.id in self._party:
                self._fall(who).failed(change)
            case Found(thing) if event.action is not Action.LOOK:
                self._thread(("thing", thing), partial(Thing, thing)).add(event)
            case tasks.FactsDealt(topic, facts):
                for dealt in facts:
                    if dealt.text:
                        self.remark(("fact", topic, dealt.text), f"Learned about {topic}. {fact(dealt)}", Weight.VITAL)
            case tasks.Tally(successes, _, "open", needs) if needs and event.action is not Action.DISARM:
                self.remark(("challenge", event.subject), f"{event.subject} stands at {successes} of {needs} successes")
            case tasks.Overcome(challenge):
                self.remark(("challenge", challenge), f"{names(event.who) or 'They'} overcame {challenge}")
            case tasks.Stopped(who):
                stopped = who.name if who else "The party"
                self.remark(("challenge", event.subject), f"{stopped} failed too often at {event.subject}")
            case care.Staged():
                self._add_stage(change)

    def _add_stage(self, staged: care.Staged) -> None:
        about = ("ailment", staged.who.id, staged.ailment)
        first = self._first_stages.setdefault(about, staged.before)
        course = f"went from stage {first} to {staged.after}"
        if staged.after == 0:
            course = "was cured"
        elif staged.after == first:
            course = f"held at stage {first}"
        self.remark(about, f"{staged.who.name}’s {staged.ailment} {course}")
