"""The recap of all that passed with one NPC."""

from functools import partial

from gmscreen.model.actions import Action, Area
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.talk import AttitudeMoved, AttitudeSet, FearEnded, Progress, Urged
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, names

# Each turn of a talk, worded for a sentence that has already named its only speaker.
_TO_A_LONE_SPEAKER = {
    "believed a lie of {}’s": "believed a lie",
    "caught {} in a lie": "saw through a lie",
    "was cowed by {}": "was cowed",
    "stood up to {}": "would not be cowed",
    "came closer to a bargain with {}": "came closer to a bargain",
    "struck a bargain with {}": "struck a bargain",
    "would not bargain with {}": "would not bargain",
    "did as {} urged": "agreed",
    "refused {}": "refused",
}


class TalkThread(Thread):
    def __init__(self, npc: Named) -> None:
        self._npc = npc
        self._speakers: list[Named] = []
        self._turns: dict[str, list[Named]] = {}  # to whom the NPC did each thing; {} stands for them
        self._first = ""
        self._last = ""
        self._is_resolved = False

    def add(self, event: Event) -> None:
        self._speakers += event.who
        if Notice("resolved") in event.changes:
            self._is_resolved = True
        for roll in event.rollers:
            if roll.outcome and (turn := self._turn(event, roll.succeeded)):
                self._turns.setdefault(turn, []).append(roll.who)

    def _turn(self, event: Event, has_worked: bool) -> str:
        if event.action is Action.DECEIVE:
            return "believed a lie of {}’s" if has_worked else "caught {} in a lie"
        if event.action is Action.INTIMIDATE:
            return "was cowed by {}" if has_worked else "stood up to {}"
        if event.action is Action.BARGAIN:
            progress = event.first_of(Progress)
            # The players' copy has no count of progress, since secret rolls add to it.
            is_struck = progress.steps >= progress.of if progress else self._is_resolved
            if has_worked and not is_struck:
                return "came closer to a bargain with {}"
            return "struck a bargain with {}" if has_worked else "would not bargain with {}"
        if event.first_of(Urged):
            return "did as {} urged" if has_worked else "refused {}"
        return ""

    def moved(self, before: str, after: str) -> None:
        self._first = self._first or before
        self._last = after

    def sentences(self) -> list[str]:
        is_alone = len({who.id for who in self._speakers}) == 1
        exchanges = ", then ".join(
            _TO_A_LONE_SPEAKER[turn] if is_alone else turn.format(names(those)) for turn, those in self._turns.items()
        )
        turns = [exchanges] if exchanges else []
        if self._first != self._last:
            turns.insert(0, f"went from {self._first} to {self._last}")
        elif self._last:
            turns.append(f"stayed {self._last}")
        if self._is_resolved:
            turns.append("came to terms")
        if not self._speakers:
            return [f"{self._npc.name} {_in_turn(turns)}"] if turns else []
        opening = f"{names(self._speakers)} talked to {self._npc.name}"
        return [f"{opening}, who {_in_turn(turns)}" if turns else opening]


def _in_turn(clauses: list[str]) -> str:
    *earlier, last = clauses
    return f"{', '.join(earlier)}, and {last}" if earlier else last


def tell(chapter: Chapter, event: Event) -> None:
    """Add a roll of talk, and any change of attitude. One that no talk brought about is told apart."""
    is_talk = event.area is Area.TALK and bool(event.rolls)
    if is_talk:
        for npc in event.whom:
            _thread(chapter, npc, is_talk=True).add(event)
    for change in event.changes:
        match change:
            case AttitudeMoved(npc, before, after) | AttitudeSet(npc, before, after):
                _thread(chapter, npc, is_talk=is_talk).moved(before, after)
            case FearEnded(npc, attitude):
                _thread(chapter, npc, is_talk=is_talk).moved("afraid", attitude)


def _thread(chapter: Chapter, npc: Named, *, is_talk: bool) -> TalkThread:
    """The NPC's thread of talk, or that of other changes. Each ends the other, so that they are told in order."""
    if other := chapter.latest(("talk", npc.id, not is_talk), TalkThread):
        other.is_over = True
    return chapter.thread(("talk", npc.id, is_talk), partial(TalkThread, npc))
