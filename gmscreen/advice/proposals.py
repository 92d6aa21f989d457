"""The obvious choices around the roll that is set up."""

import re
from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from gmscreen import limits
from gmscreen.advice.best_roller import Prospects
from gmscreen.advice.choices import kept
from gmscreen.engine.approach import Approach
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.stealth.offers import who_should_sneak
from gmscreen.features.travel.march import March, pace
from gmscreen.features.travel.rest import Rest
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.formatted import formatted
from gmscreen.prose.keys import keys_of
from gmscreen.prose.room_checks import is_passive

_NEAR = 12  # the most letters between two checks of a text that are ways through one thing
_OBSTACLE_LETTERS = 56
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")
_LEAD_IN = re.compile(r"(?:\b(?:(?:with|on|make) )?an?(?: successful)?|^the)$", re.IGNORECASE)


class ProposedChoices(NamedTuple):
    question: str
    choices: tuple[Choice, ...]
    obstacle: str = ""  # in the words of the GM's notes, so never for the players

    @property
    def text(self) -> str:
        return f"{self.question} · {self.obstacle}" if self.obstacle else self.question


def proposals(campaign: Campaign, roll: Rolling | None) -> list[ProposedChoices]:
    if not campaign.party:
        return []
    found = list(_ways_through(campaign))
    for dilemma in (*(roll.dilemmas(campaign) if roll else ()), who_should_sneak(campaign)):
        found.append(ProposedChoices(dilemma.question, tuple(kept(name, [answer]) for name, answer in dilemma.answers)))
    if not 0 < campaign.road.goal <= campaign.road.walked:  # A party that is lost believes that it has arrived.
        found.append(ProposedChoices("Push on, or camp?", tuple(_pushing_on(campaign))))
    return [each._replace(choices=each.choices[: limits.CHOICES]) for each in found if len(each.choices) > 1]


def _pushing_on(campaign: Campaign) -> list[Choice]:
    """Marching on or resting first. It uses the miles that the party believes are left, in case it is lost."""
    road = campaign.road
    if 0 < round(road.goal - road.walked, 6) <= pace(campaign):
        name = "Push on the last hour"
        push = March()
    else:
        name = "Push on two hours"
        push = March(2)
    return [kept(name, [push]), kept("Rest first", [Rest(), push])]


def _ways_through(campaign: Campaign) -> Iterator[ProposedChoices]:
    prospects = Prospects(campaign)

    def by_the_best(ways: list[tuple[str, RollCheck]]) -> tuple[Choice, ...]:
        best = ((name, prospects.best(check)) for name, check in ways)
        return tuple(kept(name, [each.roll]) for name, each in best if each.chance is not None)

    scene = campaign.scene
    for prepared in scene.prepared:
        if not prepared.secret:
            ways = [(skill, RollCheck((), skill, prepared.name)) for skill in prepared.skills]
            yield ProposedChoices(f"{prepared.name}: how?", by_the_best(ways))
    text = formatted(scene.read_aloud, scene.notes).text
    for group in _written_together(campaign, text):
        ways = [way for check, key in group for way in _ways_of(campaign, check, key)]
        if len(ways) > 1:
            question = " or ".join(dict.fromkeys(name or check.skill for name, check in ways))
            yield ProposedChoices(f"{question}?", by_the_best(ways), _obstacle(text, group[0][0].start))


def _written_together(campaign: Campaign, text: str) -> list[list[tuple[WrittenCheck, str]]]:
    """The text's checks with their keys, grouped where they stand together, as in “Break DC 23; Open Lock DC 22”."""
    found = find_checks(text)
    groups: list[list[tuple[WrittenCheck, str]]] = []
    end = None
    for check, key in zip(found, keys_of(text, found, campaign.scene.tried), strict=True):
        if is_passive(text, check):
            continue
        if end is None or check.start - end > _NEAR:
            groups.append([])
        end = check.end
        groups[-1].append((check, key))
    return groups


def _ways_of(campaign: Campaign, check: WrittenCheck, key: str) -> Iterator[tuple[str, RollCheck]]:
    """A roll for each skill that a check names. One that these rules lack is labelled as the text has it."""
    approach = Approach(target=campaign.rules.lone_target(check.dc, campaign.scene.target))
    for written in dict.fromkeys(check.skills):
        if skill := campaign.skill_for(written, check.words):
            yield "" if written == skill else written, RollCheck((), skill, written=key, approach=approach)


def _obstacle(text: str, start: int) -> str:
    """How the check's paragraph begins, or the one before if the check opens its own."""
    paragraph = text[:start].rstrip().rpartition("\n")[2]
    opening = _SENTENCE_END.split(paragraph)[0]
    if find_checks(opening):
        return ""
    opening = _LEAD_IN.sub("", opening)
    return shorten(opening, _OBSTACLE_LETTERS, placeholder="…").rstrip(" (:,.")
