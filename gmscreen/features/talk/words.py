"""A talk in words."""

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import talk as changes
from gmscreen.model.changes.common import Notice
from gmscreen.model.character import Exchange
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.rules.outcome import LOSE, WIN
from gmscreen.rules.talk import TalkRules
from gmscreen.wording.verdicts import Verdict, figure

TITLES = {
    Action.TALK: "{who} talks to {whom}",
    Action.BARGAIN: "{who} bargains with {whom}",
    Action.DECEIVE: "{who} tries to deceive {whom}",
    Action.INTIMIDATE: "{who} tries to intimidate {whom}",
    Action.SETBACK: "A setback with {whom}",
    Action.SWAY: "On {whom}, {subject} {detail}",
    Action.NEW_CONVERSATION: "A new conversation",
}


def sentence(change: changes.TalkChange) -> str:
    match change:
        case changes.AttitudeMoved(_, before, after):
            return f"Still {before}" if before == after else f"{before} → {after}"
        case changes.AttitudeSet():
            return ""  # The edit names the attitude among all that it set.
        case changes.Progress(steps, of):
            if steps > of > 0:
                return f"progress {steps}, past the {of} needed"
            return f"progress {steps} of {of}" if of else f"progress {steps}"
        case changes.Urged(npc, agrees):
            return f"{npc.name} does as urged" if agrees else f"{npc.name} will not be moved"
        case changes.LieNeeded(total):
            return f"The lie needed {total}"
        case changes.Cowed(by, afterwards):
            return f"Only while {by.name} is there, and {afterwards} afterwards"
        case changes.FearEnded(npc, attitude):
            return f"{npc.name} is no longer afraid, and is {attitude}"


def exchange(said: Exchange) -> str:
    """A line of an NPC's history."""
    if said.outcome is None:
        return said.note
    aim = f" to {said.objective}" if said.objective else ""
    word = {WIN: "worked", LOSE: "failed"}.get(said.outcome, said.outcome.key)
    return f"{said.speaker}, {said.skill}{aim}: {said.total} ({word})"


def lowest_totals(rules: TalkRules, attitude: str) -> str:
    """Such as “Indifferent 1 · Friendly 15 · Helpful 30”. It is empty where the scene sets the numbers."""
    return " · ".join(f"{step} {figure(total)}" for step, total in rules.lowest_totals(attitude).items())


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if not event.rollers:
        return plain
    (roll,) = event.rollers
    if roll.outcome in (WIN, LOSE):
        return replace(plain, headline=_contest(event, roll))
    if urged := event.first_of(changes.Urged):
        return replace(
            plain, headline=sentence(urged), told=tuple(text for text in plain.told if text != sentence(urged))
        )
    moved = event.first_of(changes.AttitudeMoved)
    if moved is None:
        return plain
    rules = campaign.rules.talk
    told = [text for text in plain.told if text != sentence(moved)]
    if rules.has_target:
        told.insert(0, plain.headline)
    else:
        told.append(f"From {moved.before}: {lowest_totals(rules, moved.before)}")
    rise = rules.ladder.index(moved.after) - rules.ladder.index(moved.before)
    tone = plain.tone
    if not rules.has_target:
        # The outcome has its step's colour, but to rise to Unfriendly is good news.
        tone = "strong" if roll.succeeded else "weak"
    if rise < 0:
        tone = "failure"
    return replace(plain, headline=_standing(event, roll, moved, rise), tone=tone, told=tuple(told))


def _contest(event: Event, roll: Roll) -> str:
    (npc,) = event.whom
    resisted = any(other.id == npc.id for other in roll.lost_to)
    if event.action is Action.INTIMIDATE:
        return f"{npc.name} stands firm" if resisted else f"{npc.name} is cowed"
    return f"{roll.lost_to[0].name} sees through it" if roll.lost_to else f"{npc.name} believes it"


def _standing(event: Event, roll: Roll, moved: changes.AttitudeMoved, rise: int) -> str:
    name = moved.npc.name
    if Notice("resolved") in event.changes:
        return f"{name} comes to terms, and is {moved.after}"
    if rise > 0:
        return f"{name} warms to {moved.after}"
    if rise < 0:
        return f"{name} cools to {moved.after}"
    if event.action is Action.DECEIVE and not roll.succeeded:
        return f"{name} sees through it, and stays {moved.after}"
    return f"{name} stays {moved.after}"
