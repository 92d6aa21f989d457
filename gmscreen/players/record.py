"""What the players may keep: the public side of an evening, and of their own sheets."""

from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change, talk, tasks, travel
from gmscreen.model.events import Event
from gmscreen.model.log import Line
from gmscreen.names import fold
from gmscreen.players import cards, sharing
from gmscreen.players.secrets import unseen_ids
from gmscreen.reference.articles import articles
from gmscreen.rules.ruleset import Questions

# The articles of the reference that a player needs. Each rule set has some of them.
_REMINDERS = ("checks", "contests", "advantage", "passives", "retries", "taking", "aid")


class Evening(NamedTuple):
    name: str
    rolls: tuple[cards.Shown, ...]
    facts: dict[str, list[str]]  # by topic
    journey: cards.Journey
    changes: tuple[Change, ...]  # those that the players saw happen


class Handout(NamedTuple):
    name: str
    pcs: tuple[str, ...]
    totals: dict[str, tuple[int, ...]]  # by skill, one for each PC
    facts: dict[str, list[str]]
    journey: cards.Journey
    reminders: dict[str, str]  # by title
    questions: dict[str, Questions]  # by skill


def evening(campaign: Campaign, lines: Iterable[Line]) -> Evening:
    rolls: list[cards.Shown] = []
    told: dict[str, set[str]] = {}
    changes: list[Change] = []
    unseen = unseen_ids(campaign)
    for event in (line.entry.event for line in lines if line.counts):
        if _is_open(event, unseen):
            changes += [change for change in event.changes if _is_public(campaign, change)]
        try:
            card = sharing.result(campaign, event)
        except Refusal:
            continue
        if isinstance(card, cards.Result):
            rolls += card.rolls
        elif dealt := event.first_of(tasks.FactsDealt):
            told.setdefault(dealt.topic, set()).update(card.texts)
    return Evening(campaign.name, tuple(rolls), _in_order(told), sharing.journey(campaign), tuple(changes))


def _is_open(event: Event, unseen: set[int]) -> bool:
    if event.secret or any(roll.secret for roll in event.rollers):
        return False
    return not any(who.unseen or who.id in unseen for who in (*event.who, *event.whom))


def _is_public(campaign: Campaign, change: Change) -> bool:
    """Whether the players see this come of an open action. A kind of change that is not named here is secret."""
    match change:
        case talk.AttitudeMoved(npc):
            return not npc.unseen and npc.id not in unseen_ids(campaign)
        case tasks.Found(_, by):
            return any(pc.id == who.id for pc in campaign.pcs for who in by)
        case tasks.Harmed(who):
            return any(pc.id == who.id for pc in campaign.pcs)
        case tasks.Overcome() | tasks.TrapNow(_, "disarmed" | "sprung"):
            return True
        case travel.SuppliesUsed() | travel.Foraged() | travel.Arrived():
            return True
    return False


def handout(campaign: Campaign) -> Handout:
    rules = campaign.rules
    pcs = campaign.pcs
    told: dict[str, set[str]] = {}
    for scene in campaign.scenes.values():
        for topic in scene.topics:
            told.setdefault(topic.name, set()).update(sharing.told_about(topic))
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: tuple(rules.total(pc.sheet, skill) for pc in pcs) for skill in skills}
    reminders = {each.title: each.text.partition("\n\n")[0] for each in articles(rules) if each.key in _REMINDERS}
    names = tuple(pc.name for pc in pcs)
    journey = sharing.journey(campaign)
    return Handout(campaign.name, names, totals, _in_order(told), journey, reminders, dict(rules.questions))


def _in_order(told: dict[str, set[str]]) -> dict[str, list[str]]:
    """Alphabetically, since a blank is filled after the rest, and its place would mark it out."""

    def alphabetical(texts: Iterable[str]) -> list[str]:
        return sorted(texts, key=lambda text: (fold(text), text))

    written = {topic: alphabetical(told[topic] - {sharing.UNFILLED}) for topic in alphabetical(told)}
    return {topic: texts for topic, texts in written.items() if texts}
