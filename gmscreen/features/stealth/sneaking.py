"""The rolls of a sneak: hiding, moving while hidden, and searching."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import asdict, replace

from gmscreen import limits, names
from gmscreen.engine.approach import Approach
from gmscreen.engine.measure import Anyone, Grade, Measure, Settled, Successes
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner, bare_check
from gmscreen.engine.request import Context, Done, characters
from gmscreen.engine.rolling import Group, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.stealth.noticing import (
    be_noticed,
    end_others_exposure,
    give_self_away,
    record_senses,
    report_hiding,
    stop_keeping_still,
    with_hiding,
)
from gmscreen.features.stealth.watchers import (
    can_watch,
    distance_modifiers,
    gains_from_distance,
    watcher_rolls,
    watching_senses,
)
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said, Warned
from gmscreen.model.changes.stealth import NoticedBy
from gmscreen.model.character import Character
from gmscreen.model.hiding import free_move, hidden_from, hiding_state, only_hears
from gmscreen.model.named import all_named, named
from gmscreen.model.secrecy import is_secret
from gmscreen.rules.check import Band, Check, Modifier, Side
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.rules.stealth import Hiding, Sensed, SneakCheck, StealthRules

VISIBLE = Outcome("visible", "Noticed", success=False, tone="failure")
EXPOSED = Outcome("exposed", "Exposed", success=False, tone="failure")
HIDDEN = Outcome("hidden", "Hidden", success=True, tone="strong")
MISSED = Outcome("missed", "Missed", success=False, tone="failure")
FOUND = Outcome("found", "Found", success=True, tone="strong")


def _known_stances(rules: StealthRules, stances: Iterable[str]) -> list[str]:
    """The stances by their full names. One that these rules lack is refused."""
    known = [(stance, stance) for stance in rules.stances]
    return list(dict.fromkeys(names.pick(stance, known, "way to hide") for stance in stances))


def _plan_stealth_roll(
    planner: Planner, hiders: Sequence[Character], enemies: list[Character], stances: Iterable[str], advantage: int = 0
) -> Plan:
    """Plans one Stealth roll for each hider, against every sense of every enemy.

    Hiding and the reroll of a move both come here. A watcher's `front` is the sense that it rolls.
    """
    campaign = planner.campaign
    rules = planner.rules.stealth
    planner.no_target("the observers set the number to beat")
    if len({who.with_party for who in hiders}) > 1:
        raise Refusal("Friends and enemies hide from different eyes. Roll for one side at a time.")
    if len({campaign.elsewhere.get(who.id) for who in hiders}) > 1:
        raise Refusal("Those in different scenes hide from different eyes. Roll for one scene at a time.")
    chosen = _known_stances(rules, stances)
    watchers = watcher_rolls(planner, hiders[0], enemies, rules.still in chosen)
    modifiers = [Modifier(stance, rules.stances[stance]) for stance in chosen]
    # The penalty for sniping does not count against hearing.
    sniping_refund = {rules.hearing: -rules.stances[rules.sniping]} if rules.sniping in chosen else {}
    # An unseen watcher's senses must not shape the total that the players are shown.
    senses_faced = list(dict.fromkeys(attempt.front for attempt in watchers if not is_secret(campaign, attempt.who)))
    skill = planner.rules.roles.stealth
    rollers = []
    for who in hiders:
        attempt = planner.attempt(who, skill, None, modifiers, advantage, senses_faced or ["", *rules.all_senses])
        if rules.hide_dc is not None:
            check = replace(attempt.check, bands=(Band(WIN, rules.hide_dc),), target=f"DC {rules.hide_dc}")
            attempt = replace(attempt, check=check)
        gains = gains_from_distance(campaign, who, hiders[0], watchers)
        rollers.append(
            replace(attempt, check=SneakCheck(**asdict(attempt.check), spared=sniping_refund, further=gains))
        )
    return planner.plan(rollers, watchers, contest=True)


def _hiding_from_roll(campaign: Campaign, result: Result, approach: Approach, stances: Iterable[str]) -> Hiding:
    """The hiding that a Stealth roll gives, before anyone has noticed."""
    rules = campaign.rules.stealth
    sides = {sense: result.check.side(result.total, sense) for sense in rules.all_senses}
    secret = approach.is_secret(by_pcs=result.who.pc)
    return Hiding(result.total, sides, secret=secret, still=rules.still in _known_stances(rules, stances))


def _sniping_notes(campaign: Campaign, results: Sequence[Result], stances: Iterable[str]) -> Iterator[Change]:
    """Tells of the attack that sniping includes, and warns if the sniper is too close."""
    rules = campaign.rules.stealth
    if rules.sniping not in _known_stances(rules, stances):
        return
    for result in results:
        who = result.who
        yield Said(f"{who.name} attacks and hides again, in one action")
        close = [enemy.name for enemy in campaign.enemies(who) if campaign.distance(enemy, who) < rules.sniping_feet]
        if close:
            yield Warned(f"Sniping needs {rules.sniping_feet} ft, and {who.name} is closer to {names.listed(close)}")


def _kept_roll_against(campaign: Campaign, hider: Character, hiding: Hiding, sense: str) -> Side:
    """The Stealth roll that a hider keeps, as it counts against that sense."""
    if sense in hiding.sides:
        return hiding.sides[sense]
    return bare_check(campaign, hider, campaign.rules.roles.stealth, sense).side(hiding.total, sense)


def _who_noticed(campaign: Campaign, results: Sequence[Result]) -> list[NoticedBy]:
    """For each hider who was noticed, the change that tells by whom."""
    changes = []
    for result in results:
        watchers = all_named(campaign.cast[who] for who in result.lost_to)
        hearers = tuple(who for who in watchers if only_hears(campaign, who.id, result.sensed))
        if watchers:
            changes.append(NoticedBy(watchers, hearers, named(result.who) if len(results) > 1 else None))
    return changes


class Hide(Group, frozen=True):
    """Rolls to become hidden. `stances` are ways of doing so that change the roll, such as running or keeping still."""

    stances: tuple[str, ...] = ()

    area: ClassVar[Area] = Area.STEALTH

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        hiders = characters(campaign, self.who)
        for who in hiders:
            position = campaign.position(who)
            for reason in campaign.rules.stealth.objections(position.hiding, position.cover):
                context.forbid(f"{who.name} {reason}")
        planner = Planner(campaign, context, self.approach)
        return _plan_stealth_roll(planner, hiders, campaign.enemies(hiders[0]), self.stances)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        for result in results:
            campaign = with_hiding(
                campaign, result.who, _hiding_from_roll(campaign, result, self.approach, self.stances)
            )
            fell_short = bool(result.check.bands) and result.margin < 0
            campaign = be_noticed(campaign, result.who, None if fell_short else result.lost_to)
            campaign = record_senses(campaign, result.who, result.sensed)
        told = [*_who_noticed(campaign, results), *_sniping_notes(campaign, results, self.stances)]
        return report_hiding(campaign, Action.HIDE, [result.who for result in results], told)

    def contest_outcomes(self, campaign: Campaign) -> dict[Outcome, Outcome]:
        return {LOSE: VISIBLE, WIN: HIDDEN}

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if times == 1 and len(self.rollers(campaign)) == 1:
            return Grade(HIDDEN, VISIBLE, "hides")
        return Successes(times)

    def failure_label(self, campaign: Campaign) -> str:
        return "Noticed"

    def is_repeatable(self, campaign: Campaign) -> bool:
        return any(hiding_state(campaign, who) != "hidden" for who in characters(campaign, self.who))

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        if len(selected) == 1 and campaign.position(selected[0]).hiding:
            return None
        return super().for_selection(campaign, selected)


class Move(Solo, frozen=True):
    """Moves while hidden. A long move, or one with a stance such as sniping, needs a new Stealth roll."""

    feet: int
    stances: tuple[str, ...] = ()

    area: ClassVar[Area] = Area.STEALTH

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
        if self.feet and campaign.rules.stealth.still in self.stances:
            raise Refusal(f"{who.name} cannot both move and keep still.")
        if not self.needs_roll(campaign):
            return planner.plan([], contest=True)
        reroll = campaign.rules.stealth.reroll()
        stances = self.stances or filter(None, [reroll.stance])
        return _plan_stealth_roll(planner, [who], hidden_from(campaign, who), stances, reroll.advantage)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        campaign, ended = end_others_exposure(campaign, [who.id])
        if self.feet:
            campaign = stop_keeping_still(campaign, who)
        hiding = campaign.position(who).hiding
        if results and hiding:
            new = _hiding_from_roll(campaign, results[0], self.approach, self.stances)
            hiding = replace(hiding, total=new.total, sides=new.sides, secret=new.secret, still=new.still)
            campaign = with_hiding(campaign, who, hiding)
            campaign = give_self_away(campaign, who, results[0].lost_to)
            campaign = record_senses(campaign, who, results[0].sensed)
        told = [*_who_noticed(campaign, results), *_sniping_notes(campaign, results, self.stances), *ended]
        if self.stances:
            skill = campaign.rules.roles.stealth
            return report_hiding(campaign, Action.REROLL, [who], told, skill, names.listed(self.stances))
        return report_hiding(campaign, Action.MOVE, [who], told, str(self.feet))

    def contest_outcomes(self, campaign: Campaign) -> dict[Outcome, Outcome]:
        return {LOSE: EXPOSED, WIN: HIDDEN}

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

    def failure_label(self, campaign: Campaign) -> str:
        return "Noticed"

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        return None

    def is_finished(self, campaign: Campaign) -> bool:
        return campaign.position(campaign.character(self.who)).hiding is None


class Search(Group, frozen=True):
    """Rolls to find a hider. Each searcher rolls every sense that they have, or just `sense`."""

    hider: int
    sense: str = ""

    area: ClassVar[Area] = Area.STEALTH

    def is_repeatable(self, campaign: Campaign) -> bool:
        return False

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
        for who in self._searchers(campaign):
            if who.with_party == hider.with_party and who.id != hider.id:
                context.forbid(f"{who.name} is on {hider.name}’s side.")
            for sense in watching_senses(campaign, who, hiding.still):
                if self.sense not in ("", sense):
                    continue
                sides[sense] = _kept_roll_against(campaign, hider, hiding, sense)
                attempt = planner.attempt(who, sense, None, distance_modifiers(campaign, who, hider))
                check = replace(attempt.check, target=f"against {campaign.rules.roles.stealth} {sides[sense].total}")
                rollers.append(replace(attempt, check=check, front=sense))
        if not rollers and hiding.still:
            raise Refusal(f"{hider.name} keeps still, so only eyes can find anything.")
        if not rollers:
            raise Refusal("The searcher has no sense to search with.")
        kept_rolls = [_kept_roll_as_opponent(campaign, hider, sense, side) for sense, side in sides.items()]
        return replace(planner.plan(rollers, kept_rolls, contest=True), secret_target=hiding.secret)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        hider = campaign.cast[self.hider]
        searchers = self._searchers(campaign)
        finds = [Sensed(result.who.id, result.check.skill) for result in results if result.outcome.success]
        campaign = be_noticed(campaign, hider, [find.watcher for find in finds])
        campaign = record_senses(campaign, hider, finds)
        if fight := campaign.scene.fight:
            searched = tuple(dict.fromkeys((*fight.searched, *(who.id for who in searchers))))
            campaign = campaign.with_scene(replace(campaign.scene, fight=replace(fight, searched=searched)))
        campaign, event = report_hiding(campaign, Action.SEARCH, [hider])
        return Done(
            campaign, replace(event, who=all_named(searchers), whom=event.who, party=campaign.is_the_party(searchers))
        )

    def _searchers(self, campaign: Campaign) -> list[Character]:
        """Those of the group who can search. The rest are left out."""
        chosen = characters(campaign, self.who)
        able = [who for who in chosen if can_watch(campaign, who)]
        if not able:
            state = campaign.hindrance(chosen[0]) or "unconscious"
            raise Refusal(f"{chosen[0].name} is {state}, and cannot search.")
        return able

    def aimed_at(self) -> tuple[int, ...]:
        return (self.hider,)

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Searching for {campaign.character(self.hider).name}"

    def contest_outcomes(self, campaign: Campaign) -> dict[Outcome, Outcome]:
        return {LOSE: MISSED, WIN: FOUND}

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Anyone(times, MISSED, FOUND, "finds")

    def subjects(self, campaign: Campaign) -> tuple[int, ...]:
        return (self.hider,)

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """Selecting the hider's enemies makes them the searchers."""
        hider = campaign.character(self.hider)
        if any(who.with_party == hider.with_party for who in selected):
            return None
        return super().for_selection(campaign, selected)


def _kept_roll_as_opponent(campaign: Campaign, hider: Character, sense: str, side: Side) -> Attempt:
    """The hider's kept roll, as an opponent that needs no die."""
    total = side.total - 1 if campaign.rules.stealth.search_wins_ties else side.total
    kept = (Modifier("kept", side.modifier),)
    check = Check(campaign.rules.roles.stealth, kept, take=total - side.modifier, score=side.score)
    return Attempt(hider, check, front=sense, listed=False)
