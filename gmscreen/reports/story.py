"""What a stretch of play changed, with a line for each thing however often it changed."""

from collections import Counter
from collections.abc import Hashable

from gmscreen.formatting import count
from gmscreen.model.actions import Area
from gmscreen.model.changes import Change, care, common, fight, talk, tasks, travel
from gmscreen.model.log import Line
from gmscreen.names import listed
from gmscreen.wording.changes import sentences
from gmscreen.wording.events import in_brief
from gmscreen.wording.tasks import fact
from gmscreen.wording.titles import title


class Story:
    """To tell of another kind of change, give it a case in `add_change`."""

    def __init__(self) -> None:
        self._told: dict[Hashable, str] = {}  # by what it is about; a later word replaces an earlier
        self._first: dict[Hashable, object] = {}  # how each thing stood before it first changed
        self._sums: dict[Hashable, float] = {}

    def lines(self) -> list[str]:
        return list(self._told.values())

    def add_line(self, line: Line) -> None:
        event = line.entry.event
        is_note = event.area is Area.NOTE
        # An entry of format 1 has no step, and tells most of what it changed in words alone.
        is_old = line.entry.step is None and event.area not in (Area.CHECK, Area.DICE)
        if is_note or is_old:
            self._told[line.entry.number] = in_brief(event)
        if event.area is Area.TALK and event.rolls:
            for npc in event.whom:
                self._told.setdefault(("attitude", npc.id), f"They spoke with {npc.name}")
        for change in event.changes:
            self.add_change(change, event.subject)
        for note in line.notes:
            self._told[line.entry.number, note] = f"{title(event)}: {note}"

    def add_change(self, change: Change, subject: str = "") -> None:
        """`subject` is that of its event, for a change that does not name what it is about."""
        match change:
            case talk.AttitudeMoved(npc, before, after) | talk.AttitudeSet(npc, before, after):
                self._move(("attitude", npc.id), f"{npc.name}:", before, after)
            case talk.FearEnded(npc, attitude):
                self._move(("attitude", npc.id), f"{npc.name}:", "afraid", attitude)
            case tasks.FactsDealt(topic, facts):
                for dealt in facts:
                    if dealt.text:
                        self._told["fact", topic, dealt.text] = f"Learned about {topic}. {fact(dealt)}"
            case tasks.Found(thing, by) if by:
                self._told["found", thing] = sentences(change)[0]
            case tasks.TrapNow(trap, "disarmed" | "sprung"):
                self._told["trap", trap] = sentences(change)[0]
            case tasks.Harmed(who, damage, attack=None) if damage:
                self._sum(("harm", who.id), f"Damage to {who.name} from traps:", damage, "point")
            case tasks.Harmed(who, damage, attack=int()):
                self._told["attack", len(self._told)] = f"A trap attacks {who.name}, for {damage} damage if it hit"
            case tasks.Tally(successes, _, "open", needs) if needs:
                self._told["challenge", subject] = f"{subject}: {successes} of {needs} successes"
            case tasks.Overcome(challenge):
                self._told["challenge", challenge] = sentences(change)[0]
            case tasks.Stopped():
                self._told["challenge", subject] = f"{subject}: {sentences(change)[0]}"
            case care.Staged(who, ailment, before, after):
                self._move(("ailment", who.id, ailment), f"{who.name}, {ailment}:", _stage(before), _stage(after))
            case fight.Wounds(who, _, life, was) if life != was:
                self._move(("life", who.id), f"{who.name}:", was, life)
            case fight.TurnBegins(_, number) if number:
                self._told["fight"] = f"A fight of {count(number, 'round')}"
            case travel.Worn(who, _, weariness):
                self._told["worn", who.id] = f"{who.name} was {weariness}"
            case travel.Walked(miles, lost) if miles:
                self._sum(("walked", lost), "Walked while lost:" if lost else "Walked:", miles, "mile")
            case travel.SuppliesUsed(days) if days:
                self._sum("used", "Supplies used:", days, "day")
            case travel.Foraged(days) if days:
                self._sum("foraged", "Supplies foraged:", days, "day")
            case travel.FellIll() | travel.Arrived() | common.Notice("resolved" | "ran short"):
                self._told[change] = sentences(change)[0]

    def _move(self, about: Hashable, label: str, before: str, after: str) -> None:
        first = self._first.setdefault(about, before)
        self._told[about] = f"{label} still {after}" if first == after else f"{label} {first} → {after}"

    def _sum(self, about: Hashable, label: str, more: float, unit: str) -> None:
        self._sums[about] = self._sums.get(about, 0) + more
        self._told[about] = f"{label} {count(round(self._sums[about], 6), unit)}"


def _stage(stage: int) -> str:
    return f"stage {stage}" if stage else "well"


def rolls_in_brief(lines: list[Line]) -> str:
    """Such as “12 checks, of Stealth and Insight”. It is empty if there were none."""
    events = (line.entry.event for line in lines if line.entry.event.area is not Area.FIGHT)
    skills = Counter(roll.skill for event in events for roll in event.rollers if roll.outcome)
    if not skills:
        return ""
    commonest = listed(skill for skill, _ in skills.most_common(3))
    return f"{count(skills.total(), 'check')}, {'mostly' if len(skills) > 3 else 'of'} {commonest}"
