"""Lies and threats that an NPC rolls against."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen.engine.clock import take_time
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner, opposing
from gmscreen.engine.request import Context, Done, Offer, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks.offers import with_odds
from gmscreen.features.checks.retries import note_failures
from gmscreen.features.talk.listeners import after_roll, attitude_moved, listener, sway_on_check
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.talk import Cowed
from gmscreen.model.character import Character, Exchange, Fear
from gmscreen.model.contests import CONTEST_WORDS
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.rules.check import Modifier
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.rules.talk import Contest

_USUAL_LEVEL = 1  # of an NPC whose sheet gives none


class TalkContest(Solo, frozen=True):
    """A lie or a threat that an NPC rolls against. The approach names it only to give its die or make it passive."""

    npc: int
    skill: str

    area: ClassVar[Area] = Area.TALK

    def contest(self, campaign: Campaign) -> Contest:
        rules = campaign.rules
        if self.skill not in rules.talk.contests:
            raise Refusal(f"In {rules.title}, an NPC does not roll against {self.skill}.")
        return rules.talk.contests[self.skill]

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        npc = listener(campaign, who, self.npc, context)
        contest = self.contest(campaign)
        planner = Planner(campaign, context, self.approach)
        planner.no_target(f"{npc.name} rolls against it")
        swayed = sway_on_check(campaign, npc, self.skill)
        attempt = planner.attempt(who, self.skill, None, swayed.modifiers, swayed.advantage, [contest.resisted_by])
        opponents = list(planner.opponents(self.skill))
        if not any(side.who.id == npc.id and side.front == contest.resisted_by for side in opponents):
            opponents.insert(0, opposing(campaign, npc, contest.resisted_by, passive=False, against=self.skill))
        if contest.adds_level:
            opponents = [_with_level(side) if side.front == contest.resisted_by else side for side in opponents]
        return planner.plan([attempt], opponents, contest=True)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        npc = campaign.cast[self.npc]
        cows = self.contest(campaign).cows
        before = campaign.attitude(npc)
        secret = self.approach.is_secret(by_pcs=result.who.pc)
        is_cowed = bool(cows) and npc.id not in result.lost_to
        attitude = cows[before].meanwhile if is_cowed else before
        exchange = Exchange(
            campaign.clock,
            attitude,
            result.who.name,
            self.skill,
            total=result.total,
            outcome=result.outcome,
            secret=secret,
        )
        standing = after_roll(campaign, npc, exchange)
        changes: list[Change] = []
        if is_cowed:
            # One who is already cowed only acts as it does, so what it will be afterwards is settled.
            fear = Fear(self.who, standing.fear.afterwards if standing.fear else cows[before].afterwards, secret)
            standing = replace(standing, fear=fear)
            if standing.known_attitude and not secret:
                standing = replace(standing, known_attitude=cows[standing.known_attitude].meanwhile)
            changes = [attitude_moved(npc, before, standing), Cowed(named(result.who), fear.afterwards)]
        campaign = campaign.with_characters(replace(npc, standing=standing))
        campaign, barred = note_failures(campaign, results, self.approach.task)
        campaign, time = take_time(campaign, campaign.rules.skill(self.skill).time, self.approach, context.dice)
        action = Action.INTIMIDATE if cows else Action.DECEIVE
        return done(campaign, action, [result.who], [npc], subject=self.skill, changes=[*changes, *barred, *time])

    def contest_outcomes(self, campaign: Campaign) -> dict[Outcome, Outcome]:
        words = CONTEST_WORDS[Action.INTIMIDATE if self.contest(campaign).cows else Action.DECEIVE]
        return {LOSE: replace(LOSE, label=words.lost), WIN: replace(WIN, label=words.won)}

    def aimed_at(self) -> tuple[int, ...]:
        return (self.npc,)

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Talking to {campaign.character(self.npc).name}"

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        if not event.rollers[0].succeeded:
            yield from other_contests(campaign, self.who, self.npc, self.skill)

    def public_label(self, campaign: Campaign, times: int) -> str:
        return f"{self.skill} on {campaign.character(self.npc).name}"

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """Selecting an NPC makes it the listener, and a PC the speaker."""
        if len(selected) == 1 and not selected[0].pc:
            return replace(self, npc=selected[0].id)
        return super().for_selection(campaign, selected)


def level(npc: Character) -> int:
    written = npc.sheet.number("level")
    return _USUAL_LEVEL if written is None else written


def _with_level(side: Attempt) -> Attempt:
    sheet = (*side.check.sheet, Modifier("level", level(side.who)))
    return replace(side, check=replace(side.check, sheet=sheet))


def other_contests(campaign: Campaign, who: int, npc: int, failed_skill: str) -> Iterator[Offer]:
    """Offer the lies and threats that are left to try after a failure."""
    for skill in campaign.rules.talk.contests:
        if skill != failed_skill:
            yield from with_odds(campaign, skill, TalkContest(who, npc, skill))
