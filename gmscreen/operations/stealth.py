"""The rolls of a sneak: hiding, moving while hidden, and searching."""

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.measure import Anyone, Grade, Measure, Settled, Successes
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner, bare_check, opposing
from gmscreen.engine.request import Context, Done, characters
from gmscreen.engine.rolling import Group, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.stealth import NoticedBy
from gmscreen.model.character import Character
from gmscreen.model.named import all_named, named
from gmscreen.model.status import free_move, hidden_from
from gmscreen.model.watching import only_hears
from gmscreen.operations.exposure import given_away, hiding_told, noticed, with_hiding, with_sensed
from gmscreen.rules.check import Check, Modifier, Side
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.stealth import Hiding, Sensed

VISIBLE = Outcome("visible", "Visible", success=False, tone="failure")
EXPOSED = Outcome("exposed", "Exposed", success=False, tone="failure")
HIDDEN = Outcome("hidden", "Hidden", success=True, tone="strong")
MISSED = Outcome("missed", "Missed", success=False)
FOUND = Outcome("found", "Found", success=True)


def _watching(campaign: Campaign, who: Character) -> list[Modifier]:
    return list(campaign.rules.stealth.watching(campaign.position(who).distance, who.distracted))


def _watchers(planner: Planner, hider: Character, enemies: Iterable[Character]) -> list[Attempt]:
    """Every sense of every enemy. Those that the roll names come first, with any dice that it gives them."""
    campaign = planner.campaign
    rules = planner.rules.stealth
    given = {(attempt.who.id, attempt.front): attempt for attempt in planner.opponents(planner.rules.roles.stealth)}
    watchers = {}
    for enemy in enemies:
        for sense in campaign.senses(enemy):
            attempt = given.get((enemy.id, sense))
            if attempt is None:
                attempt = opposing(campaign, enemy, sense, passive=not rules.observers_roll)
                attempt = replace(attempt, listed=rules.observers_roll)
            if watching := _watching(campaign, enemy):
                check = replace(attempt.check, situation=(*attempt.check.situation, *watching))
                attempt = replace(attempt, check=check)
            watchers[enemy.id, sense] = attempt
    for key, attempt in given.items():
        if key not in watchers:
            raise Refusal(f"{attempt.who.name} is not watching for {hider.name} with {attempt.front}.")
    return [watchers[key] for key in dict.fromkeys((*given, *watchers))]


def _sneak(
    planner: Planner, hiders: Sequence[Character], enemies: list[Character], stances: Iterable[str], advantage: int = 0
) -> Plan:
    """One roll for each hider, against every sense of every enemy."""
    rules = planner.rules.stealth
    planner.no_target("the observers set the number to beat")
    if len({who.with_party for who in hiders}) > 1:
        raise Refusal("Friends and enemies hide from different eyes. Roll for one side at a time.")
    watchers = _watchers(planner, hiders[0], enemies)
    known = [(stance, stance) for stance in rules.stances]
    chosen = dict.fromkeys(names.pick(stance, known, "way to hide") for stance in stances)
    modifiers = [Modifier(stance, rules.stances[stance]) for stance in chosen]
    # An unseen watcher's senses must not shape the total that the players are shown.
    facing = list(dict.fromkeys(attempt.front for attempt in watchers if not attempt.who.unseen))
    skill = planner.rules.roles.stealth
    rollers = [
        planner.attempt(who, skill, None, modifiers, advantage, facing or ["", *rules.all_senses]) for who in hiders
    ]
    return planner.plan(rollers, watchers, contest=True)


def _kept(campaign: Campaign, result: Result, secret: bool | None) -> Hiding:
    sides = {sense: result.check.side(result.total, sense) for sense in campaign.rules.stealth.all_senses}
    return Hiding(result.total, sides, secret=not result.who.pc if secret is None else secret)


def kept_side(campaign: Campaign, hider: Character, hiding: Hiding, sense: str) -> Side:
    """Her kept roll, as that sense meets it."""
    if sense in hiding.sides:
        return hiding.sides[sense]
    return bare_check(campaign, hider, campaign.rules.roles.stealth, sense).side(hiding.total, sense)


def _noticers(campaign: Campaign, results: Sequence[Result]) -> list[NoticedBy]:
    """Who noticed whom."""
    changes = []
    for result in results:
        watchers = all_named(campaign.cast[who] for who in result.lost_to)
        hearers = tuple(who for who in watchers if only_hears(campaign, who.id, result.sensed))
        if watchers:
            changes.append(NoticedBy(watchers, hearers, named(result.who) if len(results) > 1 else None))
    return changes


class Hide(Group, frozen=True):
    stances: tuple[str, ...] = ()

    steady: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        hiders = characters(campaign, self.who)
        for who in hiders:
            position = campaign.position(who)
            for reason in campaign.rules.stealth.objections(position.hiding, position.cover):
                context.forbid(f"{who.name} {reason}")
        planner = Planner(campaign, context, self.approach)
        return _sneak(planner, hiders, campaign.enemies(hiders[0]), self.stances)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        for result in results:
            campaign = with_hiding(campaign, result.who, _kept(campaign, result, self.approach.secret))
            campaign = noticed(campaign, result.who, result.lost_to)
            campaign = with_sensed(campaign, result.who, result.sensed)
        return hiding_told(campaign, Action.HIDE, [result.who for result in results], _noticers(campaign, results))

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if times == 1 and len(self.rollers(campaign)) == 1:
            return Grade(HIDDEN, VISIBLE, "hides")
        return Successes(times)


class Move(Solo, frozen=True):
    feet: int
    stances: tuple[str, ...] = ()

    def needs_roll(self, campaign: Campaign) -> bool:
        who = campaign.character(self.who)
        hiding = campaign.position(who).hiding
        if hiding is None or hiding.exposed_to_all:
            return False
        return bool(self.stances) or self.feet > free_move(campaign, who)

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("A move, in feet,", self.feet, 0, limits.AMOUNT)
        who = campaign.character(self.who)
        planner = Planner(campaign, context, self.approach)
        if not self.needs_roll(campaign):
            return planner.plan([], contest=True)
        reroll = campaign.rules.stealth.reroll()
        stances = self.stances or filter(None, [reroll.stance])
        return _sneak(planner, [who], hidden_from(campaign, who), stances, reroll.advantage)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        hiding = campaign.position(who).hiding
        if results and hiding:
            new = _kept(campaign, results[0], self.approach.secret)
            campaign = with_hiding(campaign, who, replace(hiding, total=new.total, sides=new.sides, secret=new.secret))
            campaign = given_away(campaign, who, results[0].lost_to)
            campaign = with_sensed(campaign, who, results[0].sensed)
        noticers = _noticers(campaign, results)
        if self.stances:
            skill = campaign.rules.roles.stealth
            return hiding_told(campaign, Action.REROLL, [who], noticers, skill, names.listed(self.stances))
        return hiding_told(campaign, Action.MOVE, [who], noticers, str(self.feet))

    def measure(self, campaign: Campaign, times: int) -> Measure:
        who = campaign.character(self.who)
        hiding = campaign.position(who).hiding
        if hiding is None:
            raise Refusal(f"{who.name} is not hidden.")
        if not self.needs_roll(campaign):
            outcome = EXPOSED if hiding.exposed else HIDDEN
            return Settled(f"{who.name} needs no roll", (EXPOSED, HIDDEN), outcome, "stays hidden")
        if times == 1:
            return Grade(HIDDEN, EXPOSED, "stays hidden")
        return Successes(times, until_failure=True)


class Search(Group, frozen=True):
    """Each searcher rolls every sense she has, or just `sense`."""

    hider: int
    sense: str = ""

    steady: ClassVar[bool] = True  # until she is found, which ends the question

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        hider = campaign.character(self.hider)
        hiding = campaign.position(hider).hiding
        planner = Planner(campaign, context, self.approach)
        planner.no_target("the hider's total is the number to beat")
        if hiding is None:
            raise Refusal(f"{hider.name} is not hidden, so there is nothing to search for.")
        if self.approach.opponents:
            raise Refusal("A search is against the hider's kept total, and takes no other opponent.")
        rollers = []
        sides: dict[str, Side] = {}
        for who in characters(campaign, self.who):
            if who.with_party == hider.with_party and who.id != hider.id:
                context.forbid(f"{who.name} is on {hider.name}’s side.")
            for sense in campaign.senses(who):
                if self.sense not in ("", sense):
                    continue
                sides[sense] = kept_side(campaign, hider, hiding, sense)
                attempt = planner.attempt(who, sense, None, _watching(campaign, who))
                check = replace(attempt.check, target=f"against {campaign.rules.roles.stealth} {sides[sense].total}")
                rollers.append(replace(attempt, check=check, front=sense))
        if not rollers:
            raise Refusal("The searcher has no sense to search with.")
        marks = [_mark(campaign, hider, sense, side) for sense, side in sides.items()]
        return replace(planner.plan(rollers, marks, contest=True), secret_target=hiding.secret)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        hider = campaign.cast[self.hider]
        searchers = characters(campaign, self.who)
        finds = [Sensed(result.who.id, result.check.skill) for result in results if result.outcome.success]
        campaign = noticed(campaign, hider, [find.watcher for find in finds])
        campaign = with_sensed(campaign, hider, finds)
        campaign, event = hiding_told(campaign, Action.SEARCH, [hider])
        return Done(
            campaign, replace(event, who=all_named(searchers), whom=event.who, party=campaign.is_the_party(searchers))
        )

    def aimed_at(self) -> tuple[int, ...]:
        return (self.hider,)

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Searching for {campaign.character(self.hider).name}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Anyone(times, MISSED, FOUND, "finds")

    def digest(self, results: Sequence[Result]) -> Hashable:
        return any(result.outcome.success for result in results)


def _mark(campaign: Campaign, hider: Character, sense: str, side: Side) -> Attempt:
    """Her kept roll, as an opponent that needs no die."""
    kept = (Modifier("kept", side.modifier),)
    check = Check(campaign.rules.roles.stealth, kept, take=side.total - side.modifier, score=side.score)
    return Attempt(hider, check, front=sense, listed=False)
