"""The obvious choices around the roll that is set up."""

import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.advice.best_roller import Prospects
from gmscreen.advice.choices import kept
from gmscreen.advice.variations import offers_taking
from gmscreen.engine.approach import Approach, Helper
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.features.travel.march import March, pace
from gmscreen.features.travel.rest import Rest
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.formatted import formatted
from gmscreen.prose.keys import keys_of

_NEAR = 12  # the most letters between two checks of a text that are ways through one thing
_MOST_SNEAKS = 3
_OBSTACLE_LETTERS = 56
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")
_LEAD_IN = re.compile(r"(?:\b(?:(?:with|on|make) )?an?(?: successful)?|^the)$", re.IGNORECASE)


class Proposal(NamedTuple):
    question: str
    choices: tuple[Choice, ...]
    obstacle: str = ""  # in the words of the GM's notes, so never for the players

    @property
    def text(self) -> str:
        return f"{self.question} · {self.obstacle}" if self.obstacle else self.question


def proposals(campaign: Campaign, roll: Rolling | None) -> list[Proposal]:
    if not campaign.party:
        return []
    found = list(_ways_through(campaign))
    if isinstance(roll, RollCheck) and len(roll.who) == 1:
        found.append(Proposal("Take your time, or roll?", tuple(_taking(campaign, roll))))
        found.append(Proposal("With help, or alone?", tuple(_helped(campaign, roll))))
    if campaign.enemies(campaign.party[0]):
        found.append(Proposal("Who should sneak?", tuple(_sneaks(campaign))))
    if not campaign.road.arrived:
        found.append(Proposal("Push on, or camp?", tuple(_pushing_on(campaign))))
    return [each._replace(choices=each.choices[: limits.CHOICES]) for each in found if len(each.choices) > 1]


def _pushing_on(campaign: Campaign) -> list[Choice]:
    """It goes by the miles that the party believes are left, so as not to tell them that they are lost."""
    road = campaign.road
    if 0 < round(road.goal - road.walked, 6) <= pace(campaign):
        name = "Push on the last hour"
        push = March()
    else:
        name = "Push on two hours"
        push = March(2)
    return [kept(name, [push]), kept("Rest first", [Rest(), push])]


def _allowed(campaign: Campaign, roll: Rolling) -> bool:
    with suppress(Refusal):
        roll.plan(campaign, planning())
        return True
    return False


def _ways_through(campaign: Campaign) -> Iterator[Proposal]:
    prospects = Prospects(campaign)

    def by_the_best(ways: list[tuple[str, RollCheck]]) -> tuple[Choice, ...]:
        best = ((name, prospects.best(check)) for name, check in ways)
        return tuple(kept(name, [each.roll]) for name, each in best if each.chance is not None)

    scene = campaign.scene
    for prepared in scene.prepared:
        if not prepared.secret:
            ways = [(skill, RollCheck((), skill, prepared.name)) for skill in prepared.skills]
            yield Proposal(f"{prepared.name}: how?", by_the_best(ways))
    text = formatted(scene.read_aloud, scene.notes).text
    for group in _written_together(campaign, text):
        ways = [way for check, key in group for way in _ways_of(campaign, check, key)]
        if len(ways) > 1:
            question = " or ".join(dict.fromkeys(name or check.skill for name, check in ways))
            yield Proposal(f"{question}?", by_the_best(ways), _obstacle(text, group[0][0].start))


def _written_together(campaign: Campaign, text: str) -> list[list[tuple[WrittenCheck, str]]]:
    """As in “Break DC 23; Open Lock DC 22”. Each check has its key."""
    found = find_checks(text)
    groups: list[list[tuple[WrittenCheck, str]]] = []
    end = None
    for check, key in zip(found, keys_of(text, found, campaign.scene.tried), strict=True):
        if end is None or check.start - end > _NEAR:
            groups.append([])
        end = check.end
        groups[-1].append((check, key))
    return groups


def _ways_of(campaign: Campaign, check: WrittenCheck, key: str) -> Iterator[tuple[str, RollCheck]]:
    """One whose skill these rules lack is named as the text has it."""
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


def _taking(campaign: Campaign, check: RollCheck) -> Iterator[Choice]:
    for name, take in (("Roll", None), ("Take 10", 10), ("Take 20", 20)):
        taken = replace(check, approach=replace(check.approach, take=take))
        is_offered = take is None or offers_taking(campaign.rules, check.skill)
        if is_offered and _allowed(campaign, taken):
            yield kept(name, [taken])


def _helped(campaign: Campaign, check: RollCheck) -> Iterator[Choice]:
    def aided_by(*who: int) -> RollCheck:
        return replace(check, approach=replace(check.approach, helpers=(Helper(who),) if who else ()))

    yield kept("Alone", [aided_by()])
    able = [pc.id for pc in campaign.party if _allowed(campaign, aided_by(pc.id))]
    if able:
        yield kept("With help", [aided_by(*able[: campaign.rules.numbers.most_helpers or limits.ODDS_HELPERS])])


def _sneaks(campaign: Campaign) -> Iterator[Choice]:
    skill = campaign.rules.roles.stealth
    able = [pc for pc in campaign.party if _allowed(campaign, Hide((pc.id,)))]
    able.sort(key=lambda pc: -campaign.modifier(pc, skill))
    for pc in able[:_MOST_SNEAKS]:
        yield kept(f"{pc.name} goes alone", [Hide((pc.id,))])
    if len(able) > 1:
        yield kept("All go", [Hide(tuple(pc.id for pc in campaign.party if pc in able))])
