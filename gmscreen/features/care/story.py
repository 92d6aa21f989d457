"""The recap of those who fell, and of ailments."""

from functools import partial

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.changes.care import DeathSaves, Staged, Wounds
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.names import listed
from gmscreen.rules.health import CONSCIOUS, Life
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight, names, times
from gmscreen.wording.verdicts import figure


class Fall(Thread):
    """One character's going down, and what came of it."""

    weight = Weight.VITAL
    outlasts_moves = True
    outlasts_turning_points = True

    def __init__(self, who: Named) -> None:
        self._who = who
        self._falls = 0
        self._lowest: int | None = None
        self._failed_saves = 0
        self._savers: list[Named] = []
        self._life: Life = "dying"
        self._rose_by = ""

    def wounded(self, wounds: Wounds, action: Action) -> None:
        was_down = wounds.was not in CONSCIOUS
        self._life = wounds.life
        if wounds.life not in CONSCIOUS:
            self._falls += not was_down
            if wounds.left is not None and (self._lowest is None or wounds.left < self._lowest):
                self._lowest = wounds.left
        elif was_down:
            self._rose_by = " with Second Wind" if action is Action.SECOND_WIND else ""

    def failed(self, saves: DeathSaves) -> None:
        self._failed_saves = max(self._failed_saves, saves.failures)

    def saved_by(self, healers: tuple[Named, ...]) -> None:
        self._savers += healers
        if self._life == "dying":
            self._life = "stable"

    def sentences(self) -> list[str]:
        steps = []
        if self._falls:
            depth = "" if self._lowest is None else f" to {figure(self._lowest)} hit points"
            steps.append(f"fell{times(self._falls)}{depth}")
        if self._failed_saves:
            steps.append(f"failed {count(self._failed_saves, 'death save')}")
        if self._savers:
            steps.append(f"was saved by {names(self._savers)}")
        if self._life in CONSCIOUS:
            steps.append(f"got up again{self._rose_by}")
        elif self._life == "dead":
            steps.append("died")
        elif self._life == "stable" and not self._savers:
            steps.append("pulled through")
        return [f"{self._who.name} {listed(steps)}"] if steps else []


class AilmentCourse(Thread):
    """How an ailment went, from its first stage of the evening to its latest."""

    def __init__(self, first_stage: int, latest: Staged) -> None:
        self.first_stage = first_stage
        self._latest = latest

    def sentences(self) -> list[str]:
        latest = self._latest
        course = f"went from stage {self.first_stage} to {latest.after}"
        if latest.after == 0:
            course = "was cured"
        elif latest.after == self.first_stage:
            course = f"held at stage {self.first_stage}"
        return [f"{latest.who.name}’s {latest.ailment} {course}"]


def tell(chapter: Chapter, event: Event) -> None:
    """Add an event's falls, rescues and ailments. A foe who falls in a fight is told with the fight."""
    if event.action is Action.STABILIZE and any(roll.succeeded for roll in event.rollers):
        _fall(chapter, event.whom[0]).saved_by(event.who)
    elif event.action is Action.AFFLICT:
        chapter.remark(("afflicted", event.whom, event.subject), f"{names(event.whom)} got {event.subject}")
    for change in event.changes:
        match change:
            case Wounds(who, _, life, was) if life not in CONSCIOUS or was not in CONSCIOUS:
                if who.id in chapter.party or not chapter.is_in_fight:
                    _fall(chapter, who).wounded(change, event.action)
            case DeathSaves(who) if who.id in chapter.party:
                _fall(chapter, who).failed(change)
            case Staged(who, ailment, before):
                about = ("ailment", who.id, ailment)
                earlier = chapter.latest(about, AilmentCourse)
                chapter.replace(about, AilmentCourse(earlier.first_stage if earlier else before, change))


def _fall(chapter: Chapter, who: Named) -> Fall:
    return chapter.thread(("fall", who.id), partial(Fall, who))
