"""What the players may keep: the public side of an evening, and of their own sheets."""

from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tasks import FactsDealt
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
    rolls: list[cards.Shown] = []
    told: dict[str, set[str]] = {}
    for event in (line.entry.event for line in lines if line.counts):
        try:
            card = sharing.result(campaign, event)
        except Refusal:
            continue
        if isinstance(card, cards.Result):
            rolls += card.rolls
        elif dealt := event.first_of(FactsDealt):
            told.setdefault(dealt.topic, set()).update(card.texts)
    return Evening(campaign.name, tuple(rolls), _in_order(told), sharing.journey(campaign))


def handout(campaign: Campaign) -> Handout:
    rules = campaign.rules
    pcs = campaign.pcs
    told: dict[str, set[str]] = {}
    for scene in campaign.scenes.values():
        for topic in scene.topics:
            told.setdefault(topic.name, set()).update(sharing.told_about(topic))
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: tuple(rules.total(pc.sheet, skill) for pc in pcs) for skill in skills}
    return Handout(campaign.name, tuple(pc.name for pc in pcs), totals, _in_order(told), sharing.journey(campaign))


def _in_order(told: dict[str, set[str]]) -> dict[str, list[str]]:
    """Alphabetically, since a blank is filled after the rest, and its place would mark it out."""

    def alphabetical(texts: Iterable[str]) -> list[str]:
        return sorted(texts, key=lambda text: (fold(text), text))

    written = {topic: alphabetical(told[topic] - {sharing.UNFILLED}) for topic in alphabetical(told)}
    return {topic: texts for topic, texts in written.items() if texts}
