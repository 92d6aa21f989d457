"""Each change in words."""

from collections.abc import Iterable

from gmscreen.formatting import amount, count, day_and_time, duration, signed
from gmscreen.model import changes
from gmscreen.model.campaign import THE_PARTY
from gmscreen.model.character import Exchange
from gmscreen.model.named import Named
from gmscreen.model.scene import Fact
from gmscreen.names import listed

_NOTICES = {
    "resolved": "The conflict is resolved",
    "setback": "You may take a step of progress back",
    "answered": "Answer it",
    "unanswered": "No answer, and the question is spent",
    "no change": "No change",
    "no help": "No help comes of it",
    "slowed": "Half pace for the rest of the day",
    "ran short": "Supplies ran short",
}


def sentences(change: changes.Change) -> list[str]:
    """Most changes are one sentence. A few are several, or none."""
    if isinstance(change, changes.FactsDealt):
        return _facts(change)
    text = _sentence(change)
    return [text] if text else []


def fact(dealt: Fact) -> str:
    return f"{'True' if dealt.true else 'False'}: {dealt.text or '(a blank for you to fill)'}"


def exchange(said: Exchange) -> str:
    """A line of an NPC's history."""
    if said.outcome is None:
        return said.note
    aim = f" to {said.objective}" if said.objective else ""
    return f"{said.speaker}, {said.skill}{aim}: {said.total} {said.outcome.key}"


def _names(characters: Iterable[Named]) -> str:
    return listed(who.name for who in characters)


def _sentence(change: changes.Change) -> str:
    match change:
        case changes.Said(text, of):
            return f"{_names(of)}: {text}" if of else text
        case changes.Notice(kind):
            return _NOTICES[kind]
        case changes.Succeeded(rollers, of):
            return f"{rollers} of {of} succeed"
        case changes.Barred(who, task):
            return f"{who.name} cannot try “{task}” again"
        case changes.TookTime():
            return f"Time: {_time(change)}"
        case changes.TookDowntime(who, hours):
            return f"Time: {count(hours, 'hour')} of {who.name}’s downtime"
        case changes.ClockReads(clock):
            return day_and_time(clock)
        case changes.EffectEnded(name, bearer):
            return f"{name} ends for {bearer.name}" if bearer else f"{name} ends"
        case changes.AttitudeMoved(_, before, after):
            return f"Still {before}" if before == after else f"{before} → {after}"
        case changes.Progress(steps, of):
            return f"progress {steps} of {of}" if of else f"progress {steps}"
        case changes.HidingNow():
            return _hiding(change)
        case changes.NoticedBy(watchers):
            return f"Noticed by {_names(watchers)}"
        case changes.AttackEdge(True, against):
            return f"The attack has Edge against {_names(against)}" if against else "The attack has Edge"
        case changes.Staged():
            return _stage(change)
        case changes.AdvantageWaits(who, skill, levels, own):
            leaning = "advantage" if levels > 0 else "disadvantage"
            if own:
                return f"{who.name}’s own {skill} check has {leaning}"
            return f"{leaning.capitalize()} on {who.name}’s next {skill} check"
        case changes.SecondWind(who, available):
            return f"{who.name} may use Second Wind" if available else "Second Wind is already used"
        case changes.Overcome(challenge):
            return f"{challenge} is overcome"
        case changes.Stopped(who):
            return f"{who.name if who else THE_PARTY} is stopped, and risks the alarm or the trap"
        case changes.Tally(successes, failures, _, needs, most) if needs:
            return f"{successes} of {needs} successes, {failures} of {most} failures"
        case changes.Replayed(number, was, None):
            return f"Entry {number} is taken out: {was}"
        case changes.Replayed(number, was, now):
            return f"Entry {number} was: {was} It is now: {now}"
    return _of_the_road(change)


def _of_the_road(change: changes.Change) -> str:
    match change:
        case changes.Walked(miles, lost):
            return f"{count(miles, 'mile')}, but lost" if lost else count(miles, "mile")
        case changes.SuppliesUsed(days, left):
            used = f"supplies {amount(-days)}"
            return used if left is None else f"{used}, {amount(left)} left"
        case changes.Worn(who, damage, weariness):
            return f"{who.name} takes {damage} nonlethal and is {weariness}"
        case changes.FellIll(who):
            return f"{who.name} falls ill or is hurt"
        case changes.Arrived(place):
            return f"The party reaches {place}"
        case changes.StoppedEarly(hours, of):
            return f"Stopped after {hours} of {of} hours"
        case changes.ChecksDue(skill, checks):
            return f"{skill} checks due: {', '.join(f'{due.who.name} ({due.ailment})' for due in checks)}"
        case changes.Course(lost=True):
            return "Lost: marching brings the goal no nearer"
        case changes.Course(_, has_map):
            return "On course, with the map" if has_map else "On course"
        case changes.Lifted(who, skill, grades):
            return f"{who.name}’s {skill} this hour is lifted {count(grades, 'grade')}"
        case changes.Sheltered(travellers, bonus):
            return f"{signed(bonus)} on weather saves for {_names(travellers)}"
        case changes.Foraged(days):
            return f"Finds {count(days, 'day')} of supplies" if days else "Finds nothing"
    return ""


def _time(change: changes.TookTime) -> str:
    if change.seconds is None:
        return "as the GM says" if change.usual == "varies" else change.usual
    return duration(change.seconds) if change.seconds else "no action"


def _hiding(change: changes.HidingNow) -> str:
    name = change.who.name
    match change.state:
        case "visible":
            return f"{name} is visible"
        case "exposed":
            return f"{name} is exposed until the action ends"
        case "hidden":
            return f"{name} is hidden, Stealth {change.total}"
        case "partly hidden":
            return f"{name} is hidden only from {_names(change.hidden_from)}"


def _stage(change: changes.Staged) -> str:
    if change.after == change.before:
        return f"{change.ailment} holds at stage {change.after}"
    if change.after == 0:
        return f"{change.ailment} is cured"
    return f"{change.ailment}: stage {change.before} → {change.after}"


def _facts(change: changes.FactsDealt) -> list[str]:
    if not change.listed:
        return []
    if not change.facts:
        return ["Nothing is learned"]
    true = sum(each.true for each in change.facts)
    return [f"{true} of {count(len(change.facts), 'fact')} true", *map(fact, change.facts)]
