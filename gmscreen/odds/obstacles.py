"""The report on a scene: how the real party will fare against each thing prepared in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.model.status import notices
from gmscreen.names import either, listed
from gmscreen.odds.advice import Choice, advise
from gmscreen.odds.question import Question, ask
from gmscreen.operations.approach import Approach
from gmscreen.operations.attitude import Talk
from gmscreen.operations.challenges import TryChallenge
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.rolling import Rolling
from gmscreen.operations.stealth import Hide
from gmscreen.operations.travel import March, pace
from gmscreen.rules.check import Target
from gmscreen.rules.sheet import family

HOPELESS, CERTAIN = Fraction(1, 20), Fraction(1)
MOST_TALKS = 8


class Obstacle(NamedTuple):
    """`part` is the scene's field that holds it, or `talk` or `sneak` for what its cast brings."""

    part: str
    name: str
    about: str
    chance: Fraction | None = None
    best: str = ""
    warnings: tuple[str, ...] = ()


def report(campaign: Campaign, scene: int) -> list[Obstacle]:
    there = replace(campaign, live=campaign.scene_or_live(scene).id)
    chosen = there.scene
    return [
        *(_check(there, each) for each in chosen.prepared),
        *(_challenge(there, each) for each in chosen.challenges),
        *(_concealed(there, each) for each in chosen.concealed),
        *(_topic(there, each) for each in chosen.topics),
        *([_route(there, chosen.route)] if chosen.route else []),
        *_cast(there),
    ]


def _choices(campaign: Campaign, requests: Iterable[Rolling]) -> list[Choice]:
    found = []
    for request in requests:
        with suppress(Refusal):
            found += advise(campaign, Question(request))
    return [choice for choice in found if not isinstance(choice.request, RollCheck) or _alone(choice.request)]


def _alone(check: RollCheck) -> bool:
    return len(check.who) == 1 and not check.approach.helpers


def _rated(
    campaign: Campaign, part: str, name: str, about: str, choices: list[Choice], skills: Sequence[str] = ()
) -> Obstacle:
    rules = campaign.rules
    if not campaign.party:
        return Obstacle(part, name, about, warnings=("no party yet",))
    best = max(choices, key=lambda choice: choice.chance, default=None)
    chance = best.chance if best else Fraction(0)
    able = any(s in rules.abilities or rules.trained(pc.sheet, s) for pc in campaign.party for s in skills)
    warned = {"certain": chance >= CERTAIN, "hopeless": chance < HOPELESS, "nobody trained": skills and not able}
    return Obstacle(part, name, about, chance, best.text if best else "", tuple(w for w in warned if warned[w]))


def _check(campaign: Campaign, check: Prepared) -> Obstacle:
    about = f"{either(check.skills)}, {campaign.rules.describe(check.target or campaign.scene.target)}"
    choices = _choices(campaign, [RollCheck((), check.skills[0], check)])
    return _rated(campaign, "prepared", check.name, about, choices, check.skills)


def usual_skills(campaign: Campaign, challenge: Challenge) -> tuple[str, ...]:
    """Unless the GM has said, it is taken for a lock."""
    return challenge.skills or ("Open Lock" if "Open Lock" in campaign.rules.skills else "Sleight of Hand",)


def _challenge(campaign: Campaign, challenge: Challenge) -> Obstacle:
    skills = usual_skills(campaign, challenge)
    about = f"{challenge.needs} × {either(skills)}, {campaign.rules.describe(challenge.target)}"
    if challenge.successes >= challenge.needs:
        return Obstacle("challenges", challenge.name, about, best="Overcome")
    choices = _choices(campaign, [TryChallenge((), challenge.name, skills[0])])
    return _rated(campaign, "challenges", challenge.name, about + ", shared" * challenge.shared, choices, skills)


def _concealed(campaign: Campaign, thing: Concealed) -> Obstacle:
    rules, about = campaign.rules, f"Hidden, DC {thing.dc}"
    if noticers := [pc.name for pc in campaign.party if notices(campaign, pc, thing)]:
        return Obstacle("concealed", thing.name, about, CERTAIN, f"Noticed by {listed(noticers)}", ("certain",))
    look = RollCheck((), rules.passives[0], approach=Approach(target=flat_target(campaign, thing.dc)))
    return _rated(campaign, "concealed", thing.name, about, _choices(campaign, [look]))


def flat_target(campaign: Campaign, dc: int) -> Target:
    """One DC, under either rule set."""
    return Target(dcs=(dc,) * len(campaign.rules.thresholds(campaign.scene.target)))


def investigating(campaign: Campaign) -> list[str]:
    rules = campaign.rules
    return [skill for skill in rules.skills_of(*(pc.sheet for pc in campaign.party)) if rules.investigates(skill)]


def _topic(campaign: Campaign, topic: Topic) -> Obstacle:
    rules, skills = campaign.rules, investigating(campaign)
    left = [sum(not fact.dealt and fact.true == truth for fact in topic.facts) for truth in (True, False)]
    needed = [max(each) for each in zip(*map(rules.facts_dealt, rules.outcomes), strict=True)]
    # Which Knowledge suits a topic is the GM's call, so the report counts on none of them.
    asked = [skill for skill in skills if not rules.skill(family(skill)).specialties]
    choices = _choices(campaign, (RollCheck((), skill) for skill in asked))
    rated = _rated(campaign, "topics", topic.name, f"{left[0]} true, {left[1]} false facts", choices, asked)
    short = any(has < needs for has, needs in zip(left, needed, strict=True))
    return rated._replace(warnings=rated.warnings + ("too few facts",) * short)


def _route(campaign: Campaign, route: Route) -> Obstacle:
    rules = campaign.rules.travel
    fresh = campaign.with_road(terrain=route.terrain, weather=route.weather, hours=0, harsh_hours=0, lifts={})
    fresh = fresh.with_day(slowed=False, sheltered={})
    about = f"{count(route.miles, 'mile')}, {route.terrain}, {rules.weathers[route.weather].lower()}"
    found = Obstacle("route", route.name, about + ", no map" * (not route.map))
    with suppress(Refusal):
        if (miles := pace(fresh)) and rules.free_hours:
            hours = -int(-route.miles // miles)
            rests = max(0, hours - 1) // rules.free_hours
            hungry = rests * len(fresh.party) * campaign.rules.book.amount("travel", "meal") > fresh.road.supplies
            safe = 1 - ask(fresh, March(max(1, min(hours, rules.free_hours)))).headline
            best = f"Nobody fails on day one; {count(hours, 'hour')} in all"
            return found._replace(chance=safe, best=best, warnings=("too few supplies",) * hungry)
    return found


def _cast(campaign: Campaign) -> Iterator[Obstacle]:
    others = [npc for npc in campaign.npcs_here if not (npc.ally or npc.vehicle or npc.away)]
    for npc in [npc for npc in others if npc.standing.attitude or npc.standing.sways][:MOST_TALKS]:
        yield _talk(campaign, npc)
    if others:
        ready = campaign.with_characters(*(replace(pc, cover="superior", hiding=None) for pc in campaign.party))
        choices = _choices(ready, [Hide(())])
        yield _rated(campaign, "sneak", "Sneak past", listed(npc.name for npc in others), choices, ("Stealth",))


def _talk(campaign: Campaign, npc: Character) -> Obstacle:
    skills = campaign.rules.attitude.skills
    choices = _choices(campaign, [Talk(0, npc.id, skills[0])])
    return _rated(campaign, "talk", f"Win over {npc.name}", f"{campaign.attitude(npc)}, one check", choices, skills)
