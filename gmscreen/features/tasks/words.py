"""Challenges and investigations in words."""

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.campaign_record import THE_PARTY
from gmscreen.model.changes import tasks as changes
from gmscreen.model.events import Event
from gmscreen.model.scene import Fact
from gmscreen.wording.verdicts import Verdict

TITLES = {
    Action.ATTEMPT: "{who}: {subject}",
    Action.SET_PIPS: "{subject} set by hand",
    Action.INVESTIGATE: "{who} investigates {subject}[ ({detail})]",
    Action.FILL_BLANK: "What {detail} learned about {subject}",
    Action.ASK: "{who} asks: {subject}",
    Action.DETECT: "{who} detects magic",
    Action.RITUAL: "{who} casts a ritual",
    Action.SET_CHALLENGE: "Challenge: {subject}",
    Action.TOPIC: "Topic: {subject}",
    Action.FACT: "A fact about {subject}",
}


def sentences(change: changes.TasksChange) -> list[str]:
    match change:
        case changes.Overcome(challenge):
            return [f"{challenge} is overcome"]
        case changes.Stopped(who):
            return [f"{who.name if who else THE_PARTY} is stopped, and risks the alarm or the trap"]
        case changes.Tally(successes, failures, _, needs, most):
            return [f"{successes} of {needs} successes, {failures} of {most} failures"] if needs else []
        case changes.TookDowntime(who, hours):
            return [f"Time: {count(hours, 'hour')} of {who.name}’s downtime"]
        case changes.FactsDealt():
            return _facts(change)


def fact(dealt: Fact) -> str:
    return f"{'True' if dealt.true else 'False'}: {dealt.text or '(a blank for you to fill)'}"


def _facts(change: changes.FactsDealt) -> list[str]:
    if not change.listed:
        return []
    if not change.facts:
        return ["Nothing is learned"]
    true = sum(each.true for each in change.facts)
    return [f"{true} of {count(len(change.facts), 'fact')} true", *map(fact, change.facts)]


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if event.first_of(changes.Overcome):
        return replace(plain, headline="Overcome", tone="strong")
    if event.first_of(changes.Stopped):
        return replace(plain, headline="Stopped", tone="failure")
    return plain
