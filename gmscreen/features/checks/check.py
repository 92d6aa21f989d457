"""Plain checks and contests."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Opponent
from gmscreen.engine.clock import Changed, take_time
from gmscreen.engine.measure import Measure, Successes
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done
from gmscreen.engine.rolling import Alternative, Dilemma, Group
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks import advice, retries
from gmscreen.features.checks.offers import others_who_may
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import GroupJudged, GroupRule, Said, Succeeded
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.named import all_named
from gmscreen.model.named_parts import by_name
from gmscreen.model.scene import Prepared, Tried
from gmscreen.model.secrecy import is_secret
from gmscreen.names import either
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet


class Way(Record, frozen=True):
    """One skill that would serve for a check. Without a target of its own it has the default one."""

    skill: str
    target: Target | None = None


class RollCheck(Group, frozen=True):
    """A skill check or a contest. Where several skills would serve, each roller uses their best one."""

    skill: str
    prepared: str = ""  # the name of a prepared check of the live scene
    best: bool = False  # any of the prepared check's skills will do
    others: tuple[Way, ...] = ()
    judged: GroupRule | None = None  # None leaves it to the rules
    written: str = ""  # the key of a check in the scene's text, which then shows how it went

    shown_by_roller: ClassVar[bool] = True

    def preparation(self, campaign: Campaign) -> Prepared | None:
        if not self.prepared:
            return None
        return by_name(campaign.scene.prepared, self.prepared, "prepared check")

    @property
    def task(self) -> str:
        """A prepared check is a named task."""
        return self.approach.task or self.prepared

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        prepared = self.preparation(campaign)
        planner = Planner(campaign, context, replace(self.approach, task=self.task), risky=False)
        contest = bool(self.approach.opponents)
        if contest:
            planner.no_target("the opponents set the number to beat")
        ways = [Way(self.skill)] if contest else self._ways(planner, prepared)
        facing = self._facing(campaign)
        rollers = []
        for who in characters(campaign, self.who):
            way = best_way(campaign, who, ways)
            rollers.append(planner.attempt(who, way.skill, way.target, facing=facing))
        if self.written:
            retries.forbid_written_retries(campaign, rollers, self.written, context)
        return planner.plan(rollers, contest=contest, secret=prepared is not None and prepared.secret)

    def _ways(self, planner: Planner, prepared: Prepared | None) -> list[Way]:
        usual = prepared.target if prepared else None
        skills = prepared.skills if prepared and self.best else (self.skill,)
        ways = [Way(skill, planner.target(usual_target(planner.rules, prepared, skill))) for skill in skills]
        for other in self.others:
            ways.append(Way(other.skill, planner.shifted(other.target or usual or planner.campaign.scene.target)))
        return ways

    def _facing(self, campaign: Campaign) -> list[str]:
        """The opposing skills. One that only the unseen use must not shape the total that the players are shown."""
        sides = self.approach.opponents
        seen = [side for side in sides if not all(is_secret(campaign, campaign.character(who)) for who in side.who)]
        return list(dict.fromkeys(side.skill for side in seen or sides))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        changes = list(self._describe_results(campaign, results))
        campaign, barred = self._note_failures(campaign, results)
        skills = list(dict.fromkeys(result.check.skill for result in results))
        campaign, time = take_time(campaign, campaign.rules.skill(skills[0]).time, self.approach, context.dice)
        if self.written:
            best = max(results, key=lambda result: (result.outcome.success, result.total))
            tried = {**campaign.scene.tried, self.written: Tried(best.who.name, best.total, best.outcome)}
            campaign = campaign.with_scene(replace(campaign.scene, tried=tried))
        rollers = [result.who for result in results]
        opponents = [campaign.cast[who] for side in self.approach.opponents for who in side.who]
        return done(
            campaign,
            Action.PREPARED_CHECK if self.prepared else Action.CHECK,
            rollers,
            opponents,
            subject=self.prepared or either(skills),
            changes=[*changes, *barred, *time],
            party=campaign.is_the_party(rollers),
        )

    def _note_failures(self, campaign: Campaign, results: tuple[Result, ...]) -> Changed:
        if self.task:
            return retries.note_failures(campaign, results, self.task)
        if self.written:
            return retries.note_written_failures(campaign, results, self.written)
        return retries.warn_of_second_tries(campaign, results)

    def group_rule(self, campaign: Campaign) -> GroupRule | None:
        """How many of a group must succeed, or None if each stands alone, as with a save."""
        is_save = campaign.rules.skill(self.skill).group == "Save"
        return self.judged or (None if is_save else campaign.rules.group_rule)

    def _describe_results(self, campaign: Campaign, results: tuple[Result, ...]) -> Iterator[Change]:
        prepared = self.preparation(campaign)
        texts = prepared.texts if prepared else {}
        several = len(results) > 1
        successes = sum(result.outcome.success for result in results)
        if several:
            yield Succeeded(successes, len(results))
        if several and (rule := self.group_rule(campaign)):
            yield GroupJudged(successes >= _enough(rule, len(results)), rule)
        by_meaning: dict[tuple[Outcome, str], list[Character]] = {}
        for result in results:
            meaning = texts.get(result.outcome.key) or campaign.rules.consequence(result.check.skill, result.outcome)
            by_meaning.setdefault((result.outcome, meaning), []).append(result.who)
        for (_, meaning), those in by_meaning.items():
            if meaning:
                yield Said(meaning, all_named(those) if several else ())

    def measure(self, campaign: Campaign, times: int) -> Measure:
        rollers = len(self.rollers(campaign))
        if rollers > 1 and times == 1 and (rule := self.group_rule(campaign)):
            return Successes(1, enough=_enough(rule, rollers))
        return super().measure(campaign, times)

    def title(self, campaign: Campaign, times: int) -> str:
        prepared = self.preparation(campaign)
        return prepared.name if prepared and not prepared.secret else ""

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        all_failed = not any(roll.succeeded for roll in event.rollers)
        is_a_save = self.skill in campaign.rules.saves  # which nobody makes for another
        if all_failed and not is_a_save and all(roll.pc for roll in event.rollers):
            yield from others_who_may(campaign, self)

    def alternatives(self, campaign: Campaign, times: int) -> Iterable[Alternative]:
        prepared = self.preparation(campaign)
        for skill in prepared.skills if prepared else (self.skill,):
            yield from advice.alone_and_together(campaign, replace(self, skill=skill), skill)

    def dilemmas(self, campaign: Campaign) -> Iterable[Dilemma]:
        if len(self.who) == 1:
            yield Dilemma("Take your time, or roll?", advice.taking_or_rolling(campaign, self, self.skill))
            yield Dilemma("With help, or alone?", advice.helped_or_alone(campaign, self))


def usual_target(rules: RuleSet, prepared: Prepared | None, skill: str) -> Target | None:
    """The default target, or None to use the scene's."""
    if prepared:
        return prepared.target_of(skill)
    dc = rules.skill(skill).usual_dc
    return None if dc is None else rules.flat_target(dc)


def _enough(rule: GroupRule, rollers: int) -> int:
    return {"any": 1, "half": (rollers + 1) // 2, "all": rollers}[rule]


def best_way(campaign: Campaign, who: Character, ways: Sequence[Way]) -> Way:
    """The allowed skill that gives this character the best chance against its target."""
    if len(ways) == 1:
        return ways[0]
    rules = campaign.rules

    def merit(way: Way) -> tuple[bool, int]:
        allowed = not any(rules.objections(who.sheet, way.skill, way.target, False))
        needed = rules.thresholds(way.target)[0] if way.target else 0
        return allowed, campaign.modifier(who, way.skill) - needed

    return max(ways, key=merit)


class Compare(Request, frozen=True):
    """Compares ability scores, in a contest that rolls nothing."""

    who: tuple[int, ...]
    ability: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        rivals = characters(campaign, self.who)
        if self.ability not in campaign.rules.abilities:
            raise Refusal(f"A contest without luck compares an ability, and {self.ability} is not one.")
        if len(rivals) < 2:
            raise Refusal("A contest needs at least two characters.")
        key = campaign.rules.abilities[self.ability].ability or ""
        scores = {who.name: who.sheet.score(key) for who in rivals}
        best = max(score or 0 for score in scores.values())
        winners = [who for who in rivals if (scores[who.name] or 0) == best]
        each = ", ".join(f"{name} {'none' if score is None else score}" for name, score in scores.items())
        return done(campaign, Action.COMPARE, winners, subject=self.ability, changes=[Said(each)])


def pickpocketing(campaign: Campaign, thief: int, mark: int, *, is_aware: bool) -> RollCheck:
    """The check to pick a pocket. A mark who is aware rolls against it, and any other has only a passive score."""
    skill = campaign.rules.roles.pickpocket
    side = Opponent((mark,), campaign.rules.contest_skill(skill), passive=not is_aware)
    return RollCheck((thief,), skill, approach=Approach(opponents=(side,)))
