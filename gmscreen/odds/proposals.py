"""The obvious choices around the roll that is set up."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach, Helper
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Choice
from gmscreen.odds.best_roller import Prospects
from gmscreen.odds.choices import kept
from gmscreen.odds.variations import offers_taking
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.stealth import Hide
from gmscreen.operations.travel import March, Rest, pace
from gmscreen.prose.checks import find_checks
from gmscreen.prose.formatted import formatted
from gmscreen.prose.keys import keys_of

_NEAR = 12  # the most letters between two checks of a text that are ways through one thing
_MOST_SNEAKS = 3


def proposals(campaign: Campaign, roll: Rolling | None) -> dict[str, list[Choice]]:
    """Each set of choices, under the question that it answers."""
    if not campaign.party:
        return {}
    found = dict(_ways_through(campaign))
    if isinstance(roll, RollCheck) and len(roll.who) == 1:
        found["Take your time, or roll?"] = list(_taking(campaign, roll))
        found["With help, or alone?"] = list(_helped(campaign, roll))
    if campaign.enemies(campaign.party[0]):
        found["Who should sneak?"] = list(_sneaks(campaign))
    if not campaign.road.arrived:
        found["Push on, or camp?"] = _pushing_on(campaign)
    return {question: choices[: limits.CHOICES] for question, choices in found.items() if len(choices) > 1}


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


def _ways_through(campaign: Campaign) -> Iterator[tuple[str, list[Choice]]]:
    prospects = Prospects(campaign)

    def by_the_best(checks: list[RollCheck]) -> list[Choice]:
        best = (prospects.best(check) for check in checks)
        return [kept("", [each.roll]) for each in best if each.chance is not None]

    for prepared in campaign.scene.prepared:
        if not prepared.secret:
            yield (
                f"{prepared.name}: how?",
                by_the_best([RollCheck((), each, prepared.name) for each in prepared.skills]),
            )
    for checks in _written_together(campaign):
        yield f"{' or '.join(dict.fromkeys(check.skill for check in checks))}?", by_the_best(checks)


def _written_together(campaign: Campaign) -> list[list[RollCheck]]:
    """As in “Break DC 23; Open Lock DC 22”."""
    scene = campaign.scene
    text = formatted(scene.read_aloud, scene.notes).text
    found = find_checks(text)
    groups: list[list[RollCheck]] = []
    end = None
    for check, key in zip(found, keys_of(text, found, scene.tried), strict=True):
        if end is None or check.start - end > _NEAR:
            groups.append([])
        end = check.end
        approach = Approach(target=campaign.rules.lone_target(check.dc, scene.target))
        skills = dict.fromkeys(filter(None, map(campaign.skill_for, check.skills)))
        groups[-1] += [RollCheck((), skill, written=key, approach=approach) for skill in skills]
    return [group for group in groups if len(group) > 1]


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
