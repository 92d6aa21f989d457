"""The report on a scene: how the real party will fare against each thing prepared in it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.advice import standings
from gmscreen.advice.sources import Disarming, Sneaking, Source, Talking, Written, sources
from gmscreen.advice.standings import PcOdds
from gmscreen.advice.ways_past import facing_the_watchers
from gmscreen.engine.approach import Approach
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.scenes.prep import Part
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.features.talk.attitude import Talk, ways_to_talk
from gmscreen.features.tasks.challenges import TryChallenge, usual_skills
from gmscreen.features.tasks.investigation import investigating
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.travel.march import March, pace
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.model.status import describe_ways
from gmscreen.model.traps import finding_skills, noticers
from gmscreen.names import either, listed
from gmscreen.odds.question import ask
from gmscreen.rules.check import Target
from gmscreen.rules.sheet import family

HOPELESS = Fraction(1, 20)
CERTAIN = Fraction(1)
TALK_CHECKS = 3  # how long a conversation is taken to be, where each check moves an attitude further

# The scene's field that holds an obstacle, or else what its text or its cast brings.
Kind = Part | Literal["written", "disarm", "route", "talk", "sneak"]
Ways = Callable[[Character], Iterable[tuple[str, Rolling]]]


class LabelledChance(NamedTuple):
    meaning: str
    chance: Fraction


class Obstacle(NamedTuple):
    """A row of the report. One that is `refused` has that reason, and no figures."""

    part: Kind
    name: str
    about: str
    best: PcOdds | None = None
    typical: PcOdds | None = None
    party: LabelledChance | None = None  # where they face it together
    warnings: tuple[str, ...] = ()
    refused: str = ""
    number: int = 0  # its place among the scene's `sources`

    @property
    def chance(self) -> Fraction | None:
        """The chance of getting past it: together, or else by their best PC."""
        if self.party:
            return self.party.chance
        return self.best.chance if self.best else None


def as_live(campaign: Campaign, scene: int) -> Campaign:
    return replace(campaign, live=campaign.scene_or_live(scene).id)


def report(campaign: Campaign, scene: int) -> list[Obstacle]:
    """A row for each obstacle in a scene, the most worrying first."""
    there = as_live(campaign, scene)
    found = (rate(there, source)._replace(number=number) for number, source in enumerate(sources(there)))
    return sorted(found, key=_comfort)


def _comfort(obstacle: Obstacle) -> tuple[int, Fraction, Fraction]:
    if obstacle.chance is None:
        return (0 if obstacle.refused else 2), CERTAIN, CERTAIN
    return 1, obstacle.chance, obstacle.typical.clean if obstacle.typical else obstacle.chance


def rate(campaign: Campaign, source: Source) -> Obstacle:
    """The row for one thing in the live scene."""
    match source:
        case Prepared():
            obstacle = Obstacle("prepared", source.name, describe_ways(campaign, campaign.scene, source))
            return _rated(campaign, obstacle, _checks(source.skills, prepared=source.name), source.skills)
        case Written():
            return _written(campaign, source)
        case Challenge():
            return _challenge(campaign, source)
        case Concealed():
            return _concealed(campaign, source)
        case Disarming():
            return _disarming(campaign, source)
        case Topic():
            return _topic(campaign, source)
        case Route():
            return _route(campaign, source)
        case Talking():
            return _talk(campaign, source)
        case Sneaking():
            return _sneak(campaign, source)


def _checks(skills: Sequence[str], target: Target | None = None, prepared: str = "") -> Ways:
    approach = Approach(target=target)
    return lambda pc: ((skill, RollCheck((pc.id,), skill, prepared, approach=approach)) for skill in skills)


def _rated(
    campaign: Campaign,
    obstacle: Obstacle,
    ways: Ways,
    skills: Sequence[str] = (),
    together: Callable[[list[PcOdds]], LabelledChance] | None = None,
    times: int = 1,
) -> Obstacle:
    """The obstacle with its figures, and what is worrying about it."""
    if not campaign.party:
        return obstacle._replace(warnings=("no party yet",))
    try:
        each = [standings.standing(campaign, pc.name, ways(pc), times) for pc in campaign.party]
        party = together(each) if together else None
    except Refusal as refusal:
        return obstacle._replace(refused=str(refusal))
    best = standings.best(each)
    typical = standings.typical(each)
    chance = party.chance if party else best.chance
    warnings = []
    if chance == CERTAIN and (party or typical.clean == CERTAIN):
        warnings.append("certain")
    if chance < HOPELESS:
        warnings.append("hopeless")
    if skills and _is_nobody_trained(campaign, skills):
        warnings.append("nobody trained")
    return obstacle._replace(best=best, typical=typical, party=party, warnings=tuple(warnings))


def _is_nobody_trained(campaign: Campaign, skills: Sequence[str]) -> bool:
    rules = campaign.rules
    able = (skill in rules.abilities or rules.trained(pc.sheet, skill) for pc in campaign.party for skill in skills)
    return not any(able)


def _anyone_finds(each: list[PcOdds]) -> LabelledChance:
    return LabelledChance("anyone finds it", standings.anyone(each))


def _written(campaign: Campaign, written: Written) -> Obstacle:
    check = written.check.written
    target = written.target or campaign.scene.target
    about = f"DC {check.dc}" if written.has_dc else campaign.rules.describe(target)
    origin = "in the text" if written.target else "as the scene"
    obstacle = Obstacle("written", either(check.skills), f"{about}, {origin}")
    skills = list(dict.fromkeys(filter(None, (campaign.skill_for(skill, check.words) for skill in check.skills))))
    if not skills:
        return obstacle._replace(refused=f"These rules have no {either(check.skills)}. Click it in Room to choose.")
    ways = _checks(skills, target)
    roles = campaign.rules.roles
    is_clue = any(skill in (*roles.passives, *roles.find_traps) for skill in skills)
    rated = _rated(campaign, obstacle, ways, together=_anyone_finds if is_clue else None)
    if rated.chance == 0 and _is_nobody_trained(campaign, skills):
        return rated._replace(warnings=(*rated.warnings, f"nobody trained in {either(skills)}"))
    return rated


def _challenge(campaign: Campaign, challenge: Challenge) -> Obstacle:
    skills = usual_skills(campaign, challenge)
    about = f"{challenge.needs} × {either(skills)}, {campaign.rules.describe(challenge.target)}"
    if challenge.successes >= challenge.needs:
        return Obstacle("challenges", challenge.name, f"{about}, overcome")
    if challenge.shared:
        about += ", shared"

    def alone(pc: Character) -> Iterable[tuple[str, Rolling]]:
        return ((skill, TryChallenge((pc.id,), challenge.name, skill)) for skill in skills)

    def team(each: list[PcOdds]) -> LabelledChance:
        # With shared failures nobody does better than the best alone. With separate ones, each PC can only add.
        chances = [standings.best(each).chance]
        for skill in () if challenge.shared else skills:
            attempt = TryChallenge(tuple(pc.id for pc in campaign.party), challenge.name, skill)
            if able := attempt.best_order(campaign):
                chances.append(ask(campaign, replace(attempt, who=able)).headline)
        return LabelledChance("the best team wins", max(chances))

    return _rated(campaign, Obstacle("challenges", challenge.name, about), alone, skills, team)


def _concealed(campaign: Campaign, thing: Concealed) -> Obstacle:
    obstacle = Obstacle("concealed", thing.name, f"{'Trap' if thing.trap else 'Hidden'}, DC {thing.dc}")
    looks = _checks(finding_skills(campaign, thing), campaign.rules.flat_target(thing.dc))
    if aware := [pc.name for pc in noticers(campaign, thing)]:
        return _rated(
            campaign, obstacle, looks, together=lambda _: LabelledChance(f"noticed by {listed(aware)}", CERTAIN)
        )
    return _rated(campaign, obstacle, looks, together=_anyone_finds)


def _disarming(campaign: Campaign, disarming: Disarming) -> Obstacle:
    """The row for disarming a trap, as it will be once the trap is found."""
    skill = campaign.rules.roles.disarm
    found = replace(disarming.thing, found_by=tuple(pc.id for pc in campaign.party))
    seen = campaign.with_scene(replace(campaign.scene, concealed=(found,)))
    obstacle = Obstacle("disarm", f"Disarm {found.name}", f"DC {disarming.dc}, each check")
    return _rated(seen, obstacle, lambda pc: [(skill, Disarm(pc.id, found.name))], (skill,))


def _topic(campaign: Campaign, topic: Topic) -> Obstacle:
    rules = campaign.rules
    true_left = sum(fact.true and not fact.dealt for fact in topic.facts)
    false_left = sum(not fact.true and not fact.dealt for fact in topic.facts)
    # Which Knowledge suits a topic is the GM's call, so the report counts on none of them.
    skills = [skill for skill in investigating(campaign) if not rules.skill(family(skill)).specialties]
    obstacle = Obstacle("topics", topic.name, f"{true_left} true, {false_left} false facts")
    rated = _rated(campaign, obstacle, _checks(skills, campaign.scene.target), skills, _anyone_finds)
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
    if not fresh.party or not pace(fresh) or not rules.free_hours:
        return obstacle
    hours = ceil(route.miles / pace(fresh))
    try:
        safe = 1 - ask(fresh, March(max(1, min(hours, rules.free_hours)))).headline
    except Refusal as refusal:
        return obstacle._replace(refused=str(refusal))
    aside = "; encounters are not counted" if route.encounters else ""
    rests = max(0, hours - 1) // rules.free_hours
    hungry = rests * len(fresh.party) * rules.meal > fresh.road.supplies
    return obstacle._replace(
        about=f"{obstacle.about}; {count(hours, 'hour')} in all{aside}",
        party=LabelledChance("nobody fails on day one", safe),
        warnings=("too few supplies",) if hungry else (),
    )


def _sneak(campaign: Campaign, sneaking: Sneaking) -> Obstacle:
    if not sneaking.watchers:
        return Obstacle("sneak", "Sneak past", "nobody is watching")
    ready = facing_the_watchers(campaign)
    skill = campaign.rules.roles.stealth

    def everyone(each: list[PcOdds]) -> LabelledChance:
        with suppress(Forbidden):
            return LabelledChance("all get by", ask(ready, Hide(tuple(pc.id for pc in ready.party))).headline)
        return LabelledChance("not all may hide", Fraction(0))

    obstacle = Obstacle("sneak", "Sneak past", sneaking.text)
    return _rated(ready, obstacle, lambda pc: [(skill, Hide((pc.id,)))], (skill,), everyone)


def _talk(campaign: Campaign, talking: Talking) -> Obstacle:
    rules = campaign.rules
    skills = rules.talk.skills
    npc = talking.npcs[0]
    may_go_on = rules.talk.second_try != "forbidden" and all(rules.skill(skill).retry for skill in skills)
    checks = TALK_CHECKS if may_go_on and rules.talk.moves_attitude else 1

    def ways(pc: Character) -> Iterable[tuple[str, Rolling]]:
        """Objectives that give the very same check are one way, so that it is worked out once."""
        seen = []
        for text, skill, objective in ways_to_talk(campaign):
            talk = Talk(pc.id, npc.id, skill, objective)
            plan = talk.plan(campaign, planning(force=True))
            if plan not in seen:
                seen.append(plan)
                yield text, talk

    obstacle = Obstacle("talk", f"Win over {talking.name}", f"{campaign.attitude(npc)}, {count(checks, 'check')}")
    return _rated(campaign, obstacle, ways, skills, times=checks)
