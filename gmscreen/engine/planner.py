"""From a campaign and an approach to a plan, refusing what the rules forbid."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.engine.clock import after_taking_20
from gmscreen.engine.plan import Attempt, Plan, deal, with_extra_faces
from gmscreen.engine.request import Context, characters
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, FailedTask
from gmscreen.names import fold
from gmscreen.rules.check import Band, Check, Modifier, Target, add_up
from gmscreen.rules.conditions import Trait
from gmscreen.rules.outcome import SUCCESS
from gmscreen.rules.ruleset import OPTIONS


def _own_advantage(campaign: Campaign, who: Character, skill: str, ranged: bool) -> list[int]:
    return [campaign.rules.health.advantage(who.health, skill), *campaign.advantage_sources(who, skill, ranged=ranged)]


def charm_advantage(campaign: Campaign, speaker: Character, skill: str, listeners: Sequence[Character]) -> int:
    """1 for a social check by someone who has charmed all who listen, and otherwise 0."""

    def is_charmed(listener: Character) -> bool:
        return any(
            Trait.HEEDS_SOURCE in condition.traits and speaker.id in listener.sources_of(condition.name.lower())
            for condition in campaign.conditions(listener)
        )

    return int(bool(listeners) and skill in campaign.rules.talk.skills and all(map(is_charmed, listeners)))


def bare_check(campaign: Campaign, who: Character, skill: str, against: str = "", *, ranged: bool = False) -> Check:
    """The sheet and whatever is in force, before anything about this one roll."""
    rules = campaign.rules
    ability = rules.key_ability(who.sheet, skill)
    return Check(
        skill,
        rules.breakdown(who.sheet, skill, against),
        tuple(campaign.in_force(who, skill, ranged=ranged)),
        advantage=rules.advantage(_own_advantage(campaign, who, skill, ranged)),
        extras=campaign.effect_dice(who, skill),
        fails_because=campaign.fails_because(who, skill),
        least_die=rules.least_die(who.sheet, skill),
        score=(who.sheet.score(ability) or 0) if ability else 10,
        naturals_decide=rules.skill(skill).naturals_decide,
    )


def opposing(campaign: Campaign, who: Character, skill: str, passive: bool, against: str = "") -> Attempt:
    check = bare_check(campaign, who, skill, against)
    if passive:
        check = replace(check, advantage=0, extras=(), take=campaign.rules.numbers.passive)
        if bonus := campaign.passive_bonus(who, skill):
            check = replace(check, sheet=(*check.sheet, Modifier("passive", bonus)))
    return Attempt(who, check, front=skill)


class Planner:
    """Builds one plan. In a `risky` roll failing costs something, whatever the skill, so nobody can take 20.

    An `involuntary` roll is made by anyone who lives, able to act or not.
    """

    def __init__(
        self, campaign: Campaign, context: Context, approach: Approach, *, risky: bool = True, involuntary: bool = False
    ) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self._context = context
        self._approach = approach
        self._risky = risky
        self._involuntary = involuntary
        self._check_limits()
        self._check_options()

    def _check_limits(self) -> None:
        approach = self._approach
        limits.within("Advantage", approach.advantage, -limits.ADVANTAGE, limits.ADVANTAGE)
        for modifier in (*approach.circumstances, *approach.shifts):
            limits.within("A circumstance", modifier.value, -limits.NUMBER, limits.NUMBER)
        for extra in approach.extras:
            limits.within("The number of extra dice", extra.count, 1, limits.EXTRA_DICE)
            limits.within("An extra die's sides", extra.sides, 1, limits.EXTRA_SIDES)
        limits.at_most("extra dice on a check", sum(extra.count for extra in approach.extras), limits.EXTRA_DICE)

    def _check_options(self) -> None:
        approach = self._approach
        used = {
            "advantage": approach.advantage,
            "edge": approach.edge,
            "take-10": approach.take == 10,
            "take-20": approach.take == 20,
            "aid": approach.helpers,
        }
        for option, wanted in used.items():
            if wanted and option not in self.rules.options:
                reason = f"{OPTIONS[option]} is not in the {self.rules.title} rules. A house rule can allow it."
                self._context.forbid(reason)
        if approach.impossible and "impossible" not in self.rules.options:
            raise Refusal(f"{OPTIONS['impossible']} is not in this campaign's rules.")
        if approach.take and self.campaign.threatening:
            self._context.forbid(f"Nobody can take {approach.take} while the scene is threatening.")

    def target(self, usual: Target | None = None) -> Target:
        """The one that was named, or else the `usual` one, or else the scene's, with this roll's conditions."""
        return self.shifted(self._approach.target or usual or self.campaign.scene.target)

    def shifted(self, target: Target) -> Target:
        shifts = self._approach.shifts
        if self._approach.impossible:
            shifts += (Modifier("impossible", self.rules.impossible_penalty),)
        if not shifts:
            return target
        return replace(target, shifts=target.shifts + shifts)

    def no_target(self, reason: str) -> None:
        if self._approach.target or self._approach.shifts:
            raise Refusal(f"This roll takes no DC or level: {reason}.")

    def attempt(
        self,
        who: Character,
        skill: str,
        target: Target | None,
        extra: Iterable[Modifier] = (),
        advantage: int = 0,
        facing: Sequence[str] = (),
        advantage_sources: Iterable[int] = (),
        ranged: bool = False,
    ) -> Attempt:
        """Builds one character's attempt: a side of a contest if there is no target. `facing` names opposing skills.

        `advantage_sources` are further sources of advantage, for rules in which it matters that they are several.
        """
        approach = self._approach
        self._raise_objections(who, skill, target)
        campaign = self.campaign
        if approach.take == 20:
            campaign = after_taking_20(campaign, self.rules.skill(skill).time, approach)
            who = campaign.cast.get(who.id, who)
        check = bare_check(campaign, who, skill, facing[0] if len(facing) == 1 else "", ranged=ranged)
        situation = [*check.situation, *extra, *approach.circumstances]
        if approach.impossible and target is None:
            situation.append(Modifier("impossible", -self.rules.impossible_penalty))
        check = replace(
            check,
            sheet=(*check.sheet, *self._other_ability(who, skill), *self._conditionals(who, skill)),
            situation=tuple(situation),
            bands=self.rules.bands(who.sheet, skill, target) if target else (),
            target=self.rules.describe(target) if target else "",
            advantage=self._advantage(who, skill, (advantage, *advantage_sources), ranged),
            edge=self.rules.numbers.edge_die if approach.edge else 0,
            extras=(*approach.extras, *check.extras),
            take=approach.take,
            facing=self._differences(who, check, facing) if facing else {},
        )
        if approach.edge_face is not None:
            limits.within("The Edge die", approach.edge_face, 1, check.edge)
        return Attempt(who, check, edge_face=approach.edge_face)

    def _advantage(self, who: Character, skill: str, more: Iterable[int], ranged: bool) -> int:
        approach = self._approach
        sources = [*_own_advantage(self.campaign, who, skill, ranged), approach.advantage, *more]
        if opponents := [self.campaign.character(each) for side in approach.opponents for each in side.who]:
            sources.append(charm_advantage(self.campaign, who, skill, opponents))
        if approach.cancelled:
            sources += [1, -1]
        if approach.helpers and self.rules.help_is_advantage:
            sources.append(1)
        return self.rules.advantage(sources)

    def _other_ability(self, who: Character, skill: str) -> Iterator[Modifier]:
        """The change from rolling with another ability, given as a difference so that it suits a printed total too."""
        other = self._approach.ability
        usual = self.rules.key_ability(who.sheet, skill)
        if other and other != usual:
            difference = who.sheet.modifier(other) - (who.sheet.modifier(usual) if usual else 0)
            yield Modifier(f"with {self.rules.ability_shorts[other]}", difference)

    def _differences(self, who: Character, check: Check, facing: Sequence[str]) -> dict[str, int]:
        """How the sheet's total differs against each opposing skill, and each sense that may search later."""
        base = add_up(check.sheet)
        differences = {}
        for other in dict.fromkeys((*facing, *self.rules.stealth.all_senses)):
            if difference := add_up(self.rules.breakdown(who.sheet, check.skill, other)) - base:
                differences[other] = difference
        return differences

    def _conditionals(self, who: Character, skill: str) -> Iterator[Modifier]:
        if not self._approach.when:
            return
        for bonus in self.rules.conditionals(who.sheet, skill):
            if bonus.when in self._approach.when:
                yield Modifier(bonus.when, bonus.value)

    def _raise_objections(self, who: Character, skill: str, target: Target | None) -> None:
        approach = self._approach
        about = self.rules.skill(skill)
        forbid = self._context.forbid
        needs_no_action = about.group == "Save" or (self._involuntary and who.health.life != "dead")
        if not needs_no_action and (hindrance := self.campaign.hindrance(who)):
            forbid(f"{who.name} is {hindrance}, and cannot act.")
        for reason in self.rules.objections(who.sheet, skill, target, approach.impossible):
            forbid(f"{who.name} {reason}")
        if approach.take == 10 and not about.take_10:
            forbid(f"Nobody can take 10 on {skill}.")
        if approach.take == 20 and (self._risky or not about.take_20):
            forbid(f"Failing at {skill} has a cost here, so {who.name} cannot take 20.")
        if approach.task and not about.retry and FailedTask(skill, fold(approach.task)) in who.failed:
            forbid(f"{who.name} has failed at “{approach.task}”, and {skill} allows no retry.")

    def opponents(self, skill: str) -> tuple[Attempt, ...]:
        """The opposing attempts that the approach names, against a roller of this skill."""
        found: list[Attempt] = []
        for side in self._approach.opponents:
            group = characters(self.campaign, side.who)
            found += deal([opposing(self.campaign, who, side.skill, side.passive, skill) for who in group], side.given)
        if len({(attempt.who.id, attempt.front) for attempt in found}) < len(found):
            raise Refusal("An opponent is named twice with the same skill.")
        limits.at_most("opponents", len(found), limits.ROLLERS)
        return tuple(found)

    def _helpers(self, rollers: Sequence[Attempt]) -> tuple[Attempt, ...]:
        if not self._approach.helpers:
            return ()
        if len({attempt.who.id for attempt in rollers}) != 1:
            raise Refusal("Aid needs exactly one character to lead the roll.")
        leader = rollers[0]
        found: list[Attempt] = []
        for helper in self._approach.helpers:
            group = []
            for who in characters(self.campaign, helper.who):
                if any(who.id == other.who.id for other in (leader, *found)):
                    raise Refusal(f"{who.name} is already in this roll.")
                group.append(self._helping(who, leader.check))
            found += deal(group, helper.given)
        most = self.rules.numbers.most_helpers
        if 0 < most < len(found):
            self._context.forbid(f"At most {most} may help, and {len(found)} are named.")
        if not self.rules.help_is_advantage:
            return tuple(found)
        if any(helper.given for helper in self._approach.helpers):
            raise Refusal("A helper rolls no die under these rules: help gives advantage.")
        return ()

    def _helping(self, who: Character, leader: Check) -> Attempt:
        target = self.target() if leader.bands else None
        if hindrance := self.campaign.hindrance(who):
            self._context.forbid(f"{who.name} is {hindrance}, and cannot help.")
        for reason in self.rules.objections(who.sheet, leader.skill, target, False):
            self._context.forbid(f"{who.name} {reason}")
        needs_training = self.rules.help_is_advantage and leader.skill in self.rules.skills
        if needs_training and not self.rules.trained(who.sheet, leader.skill):
            self._context.forbid(f"{who.name} is not proficient in {leader.skill}, and cannot help with it.")
        dc = self.rules.numbers.aid_dc
        check = bare_check(self.campaign, who, leader.skill)
        return Attempt(who, replace(check, bands=(Band(SUCCESS, dc),), target=f"DC {dc}"))

    def plan(
        self,
        rollers: Sequence[Attempt],
        opponents: Sequence[Attempt] | None = None,
        *,
        contest: bool = False,
        secret: bool = False,
    ) -> Plan:
        """Finishes the plan. Opponents default to the approach's, and an NPC's roll is secret by default."""
        approach = self._approach
        if approach.edge_face is not None and len(rollers) > 1:
            raise Refusal("One Edge die cannot serve several rolls. Leave its face out, and the app rolls them.")
        if opponents is None:
            opponents = self.opponents(rollers[0].check.skill) if rollers else ()
        if both := {attempt.who.id for attempt in rollers} & {attempt.who.id for attempt in opponents}:
            raise Refusal(f"{self.campaign.cast[min(both)].name} cannot be on both sides of a contest.")
        for when in approach.when:
            if rollers and not any(part.label == when for attempt in rollers for part in attempt.check.sheet):
                raise Refusal(f"Nobody in this roll has a bonus for “{when}”.")
        if approach.secret is not None:
            secret = approach.secret
        elif any(not attempt.who.pc for attempt in rollers):
            secret = True
        dealt = with_extra_faces(deal(rollers, approach.given, approach.named), approach.extra_faces)
        return Plan(dealt, self._helpers(rollers), tuple(opponents), self.rules.numbers.aid_bonus, contest, secret)

    def saves(self, rollers: Sequence[Attempt]) -> Plan:
        """The plan of rolls that each makes alone, so that an NPC among them does not make a PC's roll secret."""
        is_open = self._approach.secret is None and any(attempt.who.pc for attempt in rollers)
        return replace(self.plan(rollers), open_for_pcs=is_open)

    def single(self, who: int, skill: str, usual: Target | None = None, *, secret: bool = False) -> Plan:
        """The commonest plan: one character against a target."""
        return self.plan([self.attempt(self.campaign.character(who), skill, self.target(usual))], secret=secret)
