"""What the players may keep: the public side of an evening, and of their own sheets."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.features.fight.attacks import UNJUDGED
from gmscreen.features.fight.carried_over import openings
from gmscreen.features.spoils.words import holdings
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import tasks
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Line
from gmscreen.model.secrecy import unseen_ids
from gmscreen.names import fold
from gmscreen.players import cards, sharing
from gmscreen.players.itinerary import Sighting, places_visited, without_open_arrival
from gmscreen.players.texts import public_place, public_text
from gmscreen.players.witnessed import Witness
from gmscreen.reference.articles import articles
from gmscreen.rules.outcome import LOSE, WIN
from gmscreen.rules.ruleset import Questions

# The articles of the reference that a player needs. Each rule set has some of them.
_REMINDERS = ("checks", "contests", "advantage", "passives", "retries", "taking", "aid")
# What it is to win each contest, and to lose it.
_CONTESTS = {
    Action.HIDE: ("Hidden", "Not hidden"),
    Action.MOVE: ("Still hidden", "Noticed"),
    Action.REROLL: ("Still hidden", "Noticed"),
    Action.SEARCH: ("Found", "Missed"),
    Action.DECEIVE: ("Believed", "Seen through"),
    Action.INTIMIDATE: ("Cowed", "Defied"),
}


class Evening(NamedTuple):
    name: str
    rolls: tuple[cards.Shown, ...]
    facts: dict[str, dict[str, list[str]]]  # by the place where they were learned, and then by topic
    journey: cards.JourneyCard
    party: frozenset[int]
    sightings: tuple[Sighting, ...]
    places: tuple[str, ...]
    holdings: tuple[str, ...] = ()  # the XP and the loot


class Handout(NamedTuple):
    name: str
    pcs: tuple[str, ...]
    totals: dict[str, tuple[int, ...]]  # by skill, one for each PC
    facts: dict[str, list[str]]
    journey: cards.JourneyCard
    reminders: dict[str, str]  # by title
    questions: dict[str, Questions]  # by skill


def evening(campaign: Campaign, lines: Iterable[Line]) -> Evening:
    """The public record of an evening, from which the players' recap is written."""
    entries = [line.entry for line in lines if line.counts]
    witness = Witness(campaign)
    carried_over = openings(campaign, entries)
    sightings = [
        Sighting(_place(entry), seen)
        for entry in entries
        for event in filter(None, (carried_over.get(entry.number), entry.event))
        for seen in witness.saw(event)
    ]
    edited = {_place(entry) for entry in entries if entry.event.area in (Area.PREP, Area.CAST)}
    return Evening(
        public_text(campaign.name),
        tuple(roll for entry in entries for roll in _public_rolls(campaign, entry.event)),
        _facts_by_place(entries),
        sharing.journey(campaign),
        party_ids(campaign) - unseen_ids(campaign),
        tuple(without_open_arrival(sightings)),
        places_visited(sightings, edited),
        tuple(holdings(campaign, public_text)),
    )


def _place(entry: Entry) -> str:
    return "" if entry.event.offstage else public_place(entry.scene)


def _public_rolls(campaign: Campaign, event: Event) -> list[cards.Shown]:
    with suppress(Refusal):
        card = sharing.result(campaign, event)
        if isinstance(card, cards.ResultCard):
            return [_in_game_words(roll, event) for roll in card.rolls]
    return []


def _facts_by_place(entries: Iterable[Entry]) -> dict[str, dict[str, list[str]]]:
    """The facts that the party was told. A blank that is filled later belongs where its investigation was."""
    told: dict[str, dict[str, set[str]]] = {}
    places: dict[str, str] = {}  # of each topic's latest investigation
    for entry in entries:
        dealt = entry.event.first_of(tasks.FactsDealt)
        if dealt is None or not dealt.told:
            continue
        if entry.event.action is Action.INVESTIGATE:
            places[dealt.topic] = _place(entry)
        topics = told.setdefault(places.get(dealt.topic, ""), {})
        topics.setdefault(public_text(dealt.topic), set()).update(sharing.fact_texts(dealt.facts, dealt.unfinished))
    return {place: _in_order(topics) for place, topics in told.items()}


def party_ids(campaign: Campaign) -> frozenset[int]:
    """The PCs and those on their side, removed or not."""
    return frozenset(who.id for who in (*campaign.cast.values(), *campaign.removed.values()) if who.with_party)


def _in_game_words(shown: cards.Shown, event: Event) -> cards.Shown:
    """A roll with its outcome as the recap's table words it, which is not at all for initiative."""
    if event.action in (Action.START_FIGHT, Action.JOIN_FIGHT) or shown.outcome == UNJUDGED.key:
        return replace(shown, label="")
    is_roller = any(public_text(roll.who.name) == shown.who for roll in event.rollers)
    if is_roller and shown.outcome in (WIN.key, LOSE.key) and event.action in _CONTESTS:
        won, lost = _CONTESTS[event.action]
        return replace(shown, label=won if shown.outcome == WIN.key else lost)
    return shown


def handout(campaign: Campaign) -> Handout:
    """The public record from which the player handout is printed."""
    rules = campaign.rules
    pcs = campaign.pcs
    told: dict[str, set[str]] = {}
    for scene in campaign.scenes.values():
        for topic in scene.topics:
            told.setdefault(public_text(topic.name), set()).update(sharing.told_about(topic))
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: tuple(rules.total(pc.sheet, skill) for pc in pcs) for skill in skills}
    reminders = {each.title: each.text.partition("\n\n")[0] for each in articles(rules) if each.key in _REMINDERS}
    names = tuple(public_text(pc.name) for pc in pcs)
    journey = sharing.journey(campaign)
    title = public_text(campaign.name)
    return Handout(title, names, totals, _in_order(told), journey, reminders, dict(rules.questions))


def _in_order(told: dict[str, set[str]]) -> dict[str, list[str]]:
    """Sort topics and facts alphabetically. A blank is filled after the rest, so its place would mark it out."""

    def alphabetical(texts: Iterable[str]) -> list[str]:
        return sorted(texts, key=lambda text: (fold(text), text))

    written = {topic: alphabetical(told[topic] - {sharing.UNFILLED}) for topic in alphabetical(told)}
    return {topic: texts for topic, texts in written.items() if texts}
