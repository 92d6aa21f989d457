"""What the players may keep: the public side of an evening, and of their own sheets."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Line
from gmscreen.names import fold
from gmscreen.players import cards, sharing


class Evening(NamedTuple):
    name: str
    rolls: tuple[cards.Shown, ...]
    facts: dict[str, list[str]]  # by topic
    journey: cards.Journey


class Handout(NamedTuple):
    name: str
    pcs: tuple[str, ...]
    totals: dict[str, tuple[int, ...]]  # by skill, one for each PC
    facts: dict[str, list[str]]
    journey: cards.Journey


def evening(campaign: Campaign, lines: Iterable[Line]) -> Evening:
    rolls, told = list[cards.Shown](), list[tuple[str, str]]()
    for event in (line.entry.event for line in lines if not line.struck):
        with suppress(Refusal):
            card = sharing.result(event)
            if isinstance(card, cards.Facts):
                told += [(event.topic, text) for text in card.texts]
            else:
                rolls += card.rolls
    return Evening(campaign.name, tuple(rolls), _by_topic(told), sharing.journey(campaign))


def handout(campaign: Campaign) -> Handout:
    rules, pcs = campaign.rules, campaign.pcs
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    topics = (topic for scene in campaign.scenes.values() for topic in scene.topics)
    told = ((t.name, fact.text) for t in topics for finding in t.findings if finding.told for fact in finding.facts)
    totals = {skill: tuple(rules.total(pc.sheet, skill) for pc in pcs) for skill in skills}
    return Handout(campaign.name, tuple(pc.name for pc in pcs), totals, _by_topic(told), sharing.journey(campaign))


def _by_topic(told: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """In alphabetical order: a blank is filled after the rest, and its place would mark it out."""
    facts: dict[str, list[str]] = {}
    for topic, text in sorted(set(told), key=lambda pair: (fold(pair[0]), fold(pair[1]), pair)):
        if text not in ("", sharing.UNFILLED):
            facts.setdefault(topic, []).append(text)
    return facts
