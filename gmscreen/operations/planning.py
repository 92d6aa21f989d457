"""From a campaign and an approach to a plan, refusing what the rules forbid."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.names import fold
from gmscreen.operations.approach import Approach
from gmscreen.operations.plan import Attempt, Plan, deal
from gmscreen.operations.request import Context
from gmscreen.rules.care import ENDURANCE
from gmscreen.rules.check import Band, Check, Modifier, Target, add_up
from gmscreen.rules.ruleset import OPTIONS


def characters(campaign: Campaign, who: Sequence[int]) -> list[Character]:
    if not who:
        raise Refusal("Nobody is chosen.")
    limits.at_most("characters at once", len(who), limits.ROLLERS)
    return [campaign.character(one) for one in dict.fromkeys(who)]


def bare_check(campaign: Campaign, who: Character, skill: str, against: str = "") -> Check:
    """The sheet and whatever is in force, before anything about this one roll."""
    rules = campaign.rules
    ability = rules.key_ability(who.sheet, skill)
    return Check(
        skill,
        rules.breakdown(who.sheet, skill, against),
        tuple(campaign.in_force(who, skill)),
        advantage=who.health.next_endurance if skill == ENDURANCE else 0,
        score=(who.sheet.score(ability) or 0) if ability else 10,
    )


def opposing(campaign: Campaign, who: Character, skill: str, passive: bool, against: str = "") -> Attempt:
    check = bare_check(campaign, who, skill, against)
    if passive:
        own = who.sheet.training(skill).passive
        sheet = check.sheet + (Modifier("passive", own),) * bool(own)
        check = replace(check, sheet=sheet, advantage=0, take=campaign.rules.book.number("check", "passive"))
    return Attempt(who, check, front=skill)


@dataclass
class Planner:
    campaign: Campaign
    context: Context
    approach: Approach
    risky: bool = True  # failing costs something, whatever the skill, so she cannot take 20

    def __post_init__(self) -> None:
        self.rules = self.campaign.rules
        approach = self.approach
        limits.within("Advantage", approach.advantage, -limits.ADVANTAGE, limits.ADVANTAGE)
        for modifier in (*approach.circumstances, *approach.shifts):
            limits.within("A circumstance", modifier.value, -limits.NUMBER, limits.NUMBER)
        used = {
            "advantage": approach.advantage,
            "edge": approach.edge,
            "take-10": approach.take == 10,
            "take-20": approach.take == 20,
            "aid": approach.helpers,
        }
        for option in (option for option, wanted in used.items() if wanted and option not in self.rules.options):
            self.context.forbid(f"{OPTIONS[option]} is not in the {self.rules.title} rules. A house rule can allow it.")
        if approach.impossible and "impossible" not in self.rules.options:
            raise Refusal(f"{OPTIONS['impossible']} is not in this campaign's rules.")
        if approach.take and self.campaign.scene.threat:
            self.context.forbid(f"Nobody can take {approach.take} while the scene is threatening.")

    def target(self, usual: Target | None = None) -> Target:
        target = self.approach.target or usual or self.campaign.scene.target
        shifts = self.approach.shifts
        if self.approach.impossible:
            shifts += (Modifier("impossible", self.rules.book.number("check", "impossible-penalty")),)
        return replace(target, shifts=target.shifts + shifts) if shifts else target

    def no_target(self, reason: str) -> None:
        if self.approach.target or self.approach.shifts:
            raise Refusal(f"This roll takes no DC or level: {reason}.")

    def attempt(
        self,
        who: Character,
        skill: str,
        target: Target | None,
        extra: Iterable[Modifier] = (),
        advantage: int = 0,
        facing: Sequence[str] = (),
    ) -> Attempt:
        """With no target it is one side of a contest. `facing` is the opposing skills."""
        approach, rules = self.approach, self.rules
        self._object(who, skill, target)
        check = bare_check(self.campaign, who, skill, facing[0] if len(facing) == 1 else "")
        base = add_up(check.sheet)
        senses = dict.fromkeys((*facing, *rules.stealth.all_senses)) if facing else ()
        shifts = {other: add_up(rules.breakdown(who.sheet, skill, other)) - base for other in senses}
        moment = [*check.moment, *extra, *approach.circumstances]
        if approach.impossible and target is None:
            moment.append(Modifier("impossible", -rules.book.number("check", "impossible-penalty")))
        check = replace(
            check,
            sheet=(*check.sheet, *self._conditionals(who, skill)),
            moment=tuple(moment),
            bands=rules.bands(who.sheet, skill, target) if target else (),
            target=rules.describe(target) if target else "",
            advantage=check.advantage + approach.advantage + advantage,
            edge=rules.book.number("check", "edge-die") if approach.edge else 0,
            take=approach.take,
            facing={other: shift for other, shift in shifts.items() if shift},
        )
        if approach.edge_face is not None:
            limits.within("The Edge die", approach.edge_face, 1, check.edge)
        return Attempt(who, check, edge_face=approach.edge_face)

    def _conditionals(self, who: Character, skill: str) -> Iterator[Modifier]:
        for bonus in self.rules.conditionals(who.sheet, skill) if self.approach.when else ():
            if bonus.when in self.approach.when:
                yield Modifier(bonus.when, bonus.value)

    def _object(self, who: Character, skill: str, target: Target | None) -> None:
        approach, about = self.approach, self.rules.skill(skill)
        for reason in self.rules.objections(who.sheet, skill, target, approach.impossible):
            self.context.forbid(f"{who.name} {reason}")
        if approach.take == 10 and not about.take_10:
            self.context.forbid(f"Nobody can take 10 on {skill}.")
        if approach.take == 20 and (self.risky or not about.take_20):
            self.context.forbid(f"Failing at {skill} has a cost here, so {who.name} cannot take 20.")
        if approach.task and not about.retry and (skill, fold(approach.task)) in who.failed:
            self.context.forbid(f"{who.name} has failed at “{approach.task}”, and {skill} allows no retry.")

    def opponents(self, skill: str) -> tuple[Attempt, ...]:
        found: list[Attempt] = []
        for side in self.approach.opponents:
            group = characters(self.campaign, side.who)
            found += deal([opposing(self.campaign, who, side.skill, side.passive, skill) for who in group], side.given)
        if len({(attempt.who.id, attempt.front) for attempt in found}) < len(found):
            raise Refusal("An opponent is named twice with the same skill.")
        limits.at_most("opponents", len(found), limits.ROLLERS)
        return tuple(found)

    def _helpers(self, rollers: Sequence[Attempt]) -> tuple[Attempt, ...]:
        if not self.approach.helpers:
            return ()
        if len({attempt.who.id for attempt in rollers}) != 1:
            raise Refusal("Aid needs exactly one character to lead the roll.")
        leader, book = rollers[0], self.rules.book
        skill, dc = leader.check.skill, book.number("check", "aid-dc")
        found: list[Attempt] = []
        for helper in self.approach.helpers:
            group = []
            for who in characters(self.campaign, helper.who):
                if any(who.id == other.who.id for other in (leader, *found)):
                    raise Refusal(f"{who.name} is already in this roll.")
                for reason in self.rules.objections(
                    who.sheet, skill, self.target() if leader.check.bands else None, False
                ):
                    self.context.forbid(f"{who.name} {reason}")
                check = replace(bare_check(self.campaign, who, skill), bands=(Band("success", dc),), target=f"DC {dc}")
                group.append(Attempt(who, check))
            found += deal(group, helper.given)
        if 0 < (most := book.number("check", "most-helpers")) < len(found):
            self.context.forbid(f"At most {most} may help, and {len(found)} are named.")
        return tuple(found)

    def plan(
        self,
        rollers: Sequence[Attempt],
        opponents: Sequence[Attempt] | None = None,
        *,
        contest: bool = False,
        secret: bool = False,
    ) -> Plan:
        approach = self.approach
        if approach.edge_face is not None and len(rollers) > 1:
            raise Refusal("One Edge die cannot serve several rolls. Leave its face out, and the app rolls them.")
        if opponents is None:
            opponents = self.opponents(rollers[0].check.skill) if rollers else ()
        if both := {attempt.who.id for attempt in rollers} & {attempt.who.id for attempt in opponents}:
            raise Refusal(f"{self.campaign.cast[min(both)].name} cannot be on both sides of a contest.")
        for when in approach.when:
            if rollers and not any(part.label == when for attempt in rollers for part in attempt.check.sheet):
                raise Refusal(f"Nobody in this roll has a bonus for “{when}”.")
        secret = secret or any(not attempt.who.pc for attempt in rollers)
        return Plan(
            # A player who calls her total has settled what her sheet adds.
            tuple(
                attempt if attempt.called is None else replace(attempt, check=replace(attempt.check, facing={}))
                for attempt in deal(rollers, approach.given, approach.named)
            ),
            self._helpers(rollers),
            tuple(opponents),
            self.rules.book.number("check", "aid-bonus"),
            contest,
            secret if approach.secret is None else approach.secret,
        )

    def single(self, who: int, skill: str, usual: Target | None = None, *, secret: bool = False) -> Plan:
        """The commonest plan: one character against a target."""
        return self.plan([self.attempt(self.campaign.character(who), skill, self.target(usual))], secret=secret)
