"""The report on a scene: how the real party will fare against each thing prepared in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.character import Character
from gmscreen.model.hidden import finding_skills, noticers
from gmscreen.model.scene import Challenge, Concealed, Position, Prepared, Route, Topic
from gmscreen.model.status import describe_ways
from gmscreen.names import either, listed
from gmscreen.odds.advice import Choice, advise
from gmscreen.odds.question import Question, ask
from gmscreen.operations.challenges import TryChallenge, usual_skills
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.investigation import investigating
from gmscreen.operations.prep import Part
from gmscreen.operations.stealth import Hide
from gmscreen.operations.talk import Talk
from gmscreen.operations.travel import March, pace
from gmscreen.rules.sheet import family

HOPELESS = Fraction(1, 20)
CERTAIN = Fraction(1)
MOST_TALKS = 8

# The scene's field that holds an obstacle, or else what its cast brings.
Kind = Part | Literal["route", "talk", "sneak"]


class Obstacle(NamedTuple):
    part: Kind
    name: str
    about: str
    chance: Fraction | None = None
    best: str = ""
    warnings: tuple[str, ...] = ()


def report(campaign: Campaign, scene: int) -> list[Obstacle]:
    there = replace(campaign, live=campaign.scene_or_live(scene).id)
    chosen = there.scene
    found = [
        *(_check(there, each) for each in chosen.prepared),
        *(_challenge(there, each) for each in chosen.challenges),
        *(_concealed(there, each) for each in chosen.concealed),
        *(_topic(there, each) for each in chosen.topics),
    ]
    if chosen.route:
        found.append(_route(there, chosen.route))
    return [*found, *_cast(there)]


def _choices(campaign: Campaign, requests: Iterable[Rolling]) -> list[Choice]:
    found = []
    for request in requests:
        with suppress(Refusal):
            found += advise(campaign, Question(request))
    return found


def _lone_choices(campaign: Campaign, checks: Iterable[RollCheck]) -> list[Choice]:
    """Each PC by herself."""
    return [
        choice
        for choice in _choices(campaign, checks)
        if len(choice.request.rollers(campaign)) == 1 and not choice.request.approach.helpers
    ]


def _rated(campaign: Campaign, obstacle: Obstacle, choices: list[Choice], skills: Sequence[str] = ()) -> Obstacle:
    """The obstacle with its best choice, and what is worrying about it."""
    rules = campaign.rules
    if not campaign.party:
        return obstacle._replace(warnings=("no party yet",))
    best = max(choices, key=lambda choice: choice.chance, default=None)
    chance = best.chance if best else Fraction(0)
    warnings = []
    if chance >= CERTAIN:
        warnings.append("certain")
    if chance < HOPELESS:
        warnings.append("hopeless")
    able = (skill in rules.abilities or rules.trained(pc.sheet, skill) for pc in campaign.party for skill in skills)
    if skills and not any(able):
        warnings.append("nobody trained")
    return obstacle._replace(chance=chance, best=best.text if best else "", warnings=tuple(warnings))


def _check(campaign: Campaign, check: Prepared) -> Obstacle:
    about = describe_ways(campaign, campaign.scene, check)
    choices = _lone_choices(campaign, [RollCheck((), check.skills[0], check.name)])
    return _rated(campaign, Obstacle("prepared", check.name, about), choices, check.skills)


def _challenge(campaign: Campaign, challenge: Challenge) -> Obstacle:
    skills = usual_skills(campaign, challenge)
    about = f"{challenge.needs} × {either(skills)}, {campaign.rules.describe(challenge.target)}"
    if challenge.successes >= challenge.needs:
        return Obstacle("challenges", challenge.name, about, best="Overcome")
    if challenge.shared:
        about += ", shared"
    choices = _choices(campaign, [TryChallenge((), challenge.name, skills[0])])
    return _rated(campaign, Obstacle("challenges", challenge.name, about), choices, skills)


def _concealed(campaign: Campaign, thing: Concealed) -> Obstacle:
    obstacle = Obstacle("concealed", thing.name, f"{'Trap' if thing.trap else 'Hidden'}, DC {thing.dc}")
    if aware := [pc.name for pc in noticers(campaign, thing)]:
        return obstacle._replace(chance=CERTAIN, best=f"Noticed by {listed(aware)}", warnings=("certain",))
    approach = Approach(target=campaign.rules.flat_target(thing.dc))
    looks = [RollCheck((), skill, approach=approach) for skill in finding_skills(campaign, thing)]
    return _rated(campaign, obstacle, _lone_choices(campaign, looks))


def _topic(campaign: Campaign, topic: Topic) -> Obstacle:
    rules = campaign.rules
    true_left = sum(fact.true and not fact.dealt for fact in topic.facts)
    false_left = sum(not fact.true and not fact.dealt for fact in topic.facts)
    # Which Knowledge suits a topic is the GM's call, so the report counts on none of them.
    skills = [skill for skill in investigating(campaign) if not rules.skill(family(skill)).specialties]
    choices = _lone_choices(campaign, (RollCheck((), skill) for skill in skills))
    rated = _rated(
        campaign, Obstacle("topics", topic.name, f"{true_left} true, {false_left} false facts"), choices, skills
    )
    earned = map(rules.facts_earned, rules.outcomes)
    if any(each.true > true_left or each.false > false_left for each in earned):
        return rated._replace(warnings=(*rated.warnings, "too few facts"))
    return rated


def _route(campaign: Campaign, route: Route) -> Obstacle:
    rules = campaign.rules.travel
    fresh = campaign.with_road(terrain=route.terrain, weather=route.weather, hours=0, harsh_hours=0, lifts={})
    fresh = fresh.with_day(slowed=False, sheltered={})
    about = f"{count(route.miles, 'mile')}, {route.terrain}, {rules.weathers[route.weather].lower()}"
    obstacle = Obstacle("route", route.name, about if route.map else f"{about}, no map")
    if not pace(fresh) or not rules.free_hours:
        return obstacle
    hours = ceil(route.miles / pace(fresh))
    try:
        safe = 1 - ask(fresh, March(max(1, min(hours, rules.free_hours)))).headline
    except Refusal:
        return obstacle
    rests = max(0, hours - 1) // rules.free_hours
    hungry = rests * len(fresh.party) * rules.meal > fresh.road.supplies
    best = f"Nobody fails on day one; {count(hours, 'hour')} in all"
    return obstacle._replace(chance=safe, best=best, warnings=("too few supplies",) if hungry else ())


def _cast(campaign: Campaign) -> Iterator[Obstacle]:
    others = [npc for npc in campaign.npcs_here if not (npc.ally or npc.vehicle or npc.away)]
    to_talk_to = [npc for npc in others if npc.standing.attitude or npc.standing.sways]
    for npc in to_talk_to[:MOST_TALKS]:
        yield _talk(campaign, npc)
    if others:
        ready = campaign.with_scene(placed(campaign.scene, {pc.id: Position() for pc in campaign.party}))
        sneak = Obstacle("sneak", "Sneak past", listed(npc.name for npc in others))
        yield _rated(campaign, sneak, _choices(ready, [Hide(())]), (campaign.rules.roles.stealth,))


def _talk(campaign: Campaign, npc: Character) -> Obstacle:
    skills = campaign.rules.talk.skills
    obstacle = Obstacle("talk", f"Win over {npc.name}", f"{campaign.attitude(npc)}, one check")
    return _rated(campaign, obstacle, _choices(campaign, [Talk(0, npc.id, skills[0])]), skills)
