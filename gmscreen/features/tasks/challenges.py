"""Locks, traps and contraptions: so many successes before too many failures."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import take_time
from gmscreen.engine.measure import Ending, Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done, planning
from gmscreen.engine.rolling import Alternative, Group
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.checks.offers import others_who_may
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.campaign_record import THE_PARTY
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.tasks import Overcome, Stopped, Tally
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.model.named_parts import by_name, put
from gmscreen.model.scene import Challenge, Pips, Scene, known_pips_after
from gmscreen.odds.rolls import success_chances
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome

LOST = Outcome("lost", "Lost", success=False, tone="failure")
WON = Outcome("won", "Won", success=True, tone="strong")


def usual_skills(campaign: Campaign, challenge: Challenge) -> tuple[str, ...]:
    """The skills that the GM expects, or by default the one that opens locks."""
    return challenge.skills or (campaign.rules.roles.lock,)


def _with_challenge(campaign: Campaign, scene: Scene, challenge: Challenge, instead_of: str = "") -> Campaign:
    return campaign.with_scene(replace(scene, challenges=put(scene.challenges, challenge, instead_of)))


class SetChallenge(Request, frozen=True):
    """Sets up a new challenge. With `instead_of` it edits that one, and keeps its pips."""

    name: str
    needs: int
    shared: bool = False
    target: Target | None = None
    skills: tuple[str, ...] = ()
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        limits.within("The successes needed", self.needs, 1, limits.SUCCESSES)
        name = names.tidy(self.name, "A challenge")
        new = Challenge(name, self.needs, self.target or scene.target, self.shared, self.skills)
        if self.instead_of:
            old = by_name(scene.challenges, self.instead_of, "challenge")
            new = replace(new, successes=old.successes, failures=old.failures, known=old.known)
        about = f"{count(new.needs, 'success', 'successes')} at {campaign.rules.describe(new.target)}"
        if new.shared:
            about += ", failures shared"
        campaign = _with_challenge(campaign, scene, new, self.instead_of)
        return done(campaign, Action.SET_CHALLENGE, subject=name, changes=[Said(about)])


class SetPips(Request, frozen=True):
    """Sets a challenge's count by hand. `failures` are those of `who` or, in a shared challenge, the pool's."""

    challenge: str
    successes: int | None = None
    who: int = 0
    failures: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        challenge = by_name(campaign.scene.challenges, self.challenge, "challenge")
        if self.successes is not None:
            limits.within("Successes", self.successes, 0, challenge.needs)
            challenge = replace(challenge, successes=self.successes)
        if self.failures is not None:
            limits.within("Failures", self.failures, 0, campaign.rules.numbers.most_failures)
            others = {} if challenge.shared else challenge.failures
            challenge = replace(challenge, failures={**others, self.who: self.failures})
        challenge = replace(challenge, known=self._known(challenge))
        told = f"{challenge.successes} of {challenge.needs}, {count(challenge.failures_of(self.who), 'failure')}"
        campaign = _with_challenge(campaign, campaign.scene, challenge)
        return done(campaign, Action.SET_PIPS, subject=challenge.name, changes=[Said(told)])

    def _known(self, challenge: Challenge) -> Pips | None:
        """The players' count, which takes whatever the GM has set."""
        known = challenge.known
        if known and self.successes is not None:
            known = replace(known, successes=self.successes)
        if known and self.failures is not None:
            others = {} if challenge.shared else known.failures
            known = replace(known, failures={**others, self.who: self.failures})
        return known


class TryChallenge(Group, frozen=True):
    """One round of checks towards a challenge. Several characters roll once each, in turn."""

    challenge: str
    skill: str

    def faced(self, campaign: Campaign) -> Challenge:
        return by_name(campaign.scene.challenges, self.challenge, "challenge in this scene")

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        challenge = self.faced(campaign)
        team = characters(campaign, self.who)
        for who in team:
            state = challenge.state(who.id, campaign.rules.numbers.most_failures)
            if state == "won":
                context.forbid(f"{challenge.name} is already overcome.")
            if state == "lost":
                stopped = THE_PARTY if challenge.shared else who.name
                context.forbid(f"{stopped} has failed too often at {challenge.name}.")
        planner = Planner(campaign, context, self.approach)
        return planner.plan([planner.attempt(who, self.skill, planner.target(challenge.target)) for who in team])

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        challenge = self.faced(campaign)
        most = campaign.rules.numbers.most_failures
        changes: list[Change] = []
        secret = self.approach.is_secret(by_pcs=all(result.who.pc for result in results))
        for result in results:
            who = result.who
            challenge = _counted(challenge, result, secret)
            state = challenge.state(who.id, most)
            if state == "won":
                changes.append(Overcome(challenge.name))
            elif state == "lost":
                changes.append(Stopped(None if challenge.shared else named(who)))
            if state == "won" or (state == "lost" and challenge.shared):
                break
        changes.append(Tally(challenge.successes, challenge.failures_of(who.id), state, challenge.needs, most))
        campaign = _with_challenge(campaign, campaign.scene, challenge)
        campaign, time = take_time(campaign, campaign.rules.skill(self.skill).time, self.approach, context.dice)
        team = [result.who for result in results]
        return done(campaign, Action.ATTEMPT, team, subject=challenge.name, changes=[*changes, *time])

    def title(self, campaign: Campaign, times: int) -> str:
        return self.faced(campaign).name

    def next_round(self, campaign: Campaign) -> "TryChallenge | None":
        """The next round, by those of the team who may still try, or None if nobody may."""
        challenge = self.faced(campaign)
        most = campaign.rules.numbers.most_failures
        able = tuple(who for who in self.rollers(campaign) if challenge.state(who, most) == "open")
        return replace(self, who=able) if able else None

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """The whole rest of the challenge, however many are asked about."""
        challenge = self.faced(campaign)

        def read(after: Campaign) -> Outcome:
            return WON if self.faced(after).successes >= challenge.needs else LOST

        subject = f"{campaign.called(map(campaign.character, self.who))}, the rest of {challenge.name}"
        most_rolls = challenge.needs + campaign.rules.numbers.most_failures
        return Ending(subject, (LOST, WON), "wins through", most_rolls, self.next_round, read)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        if again := self.next_round(campaign):
            yield Offer("Go on", again)
        else:
            yield from others_who_may(campaign, self)

    def ending_in_closed_form(self, campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
        from gmscreen.features.tasks.odds import endings

        return endings(campaign, self, measure, force)

    def best_order(self, campaign: Campaign) -> tuple[int, ...]:
        """The team with the surest first, who then make the most of the checks. Whoever may not try is left out."""
        chances = {}
        for who in self.who:
            with suppress(Refusal):
                (chances[who],) = success_chances(campaign.rules, self.rolled_by(who).plan(campaign, planning()))
        return tuple(sorted(chances, key=lambda who: -chances[who]))

    def alternatives(self, campaign: Campaign, times: int) -> Iterator[Alternative]:
        """For each skill, the best PC alone, the best two, and so on."""
        for skill in dict.fromkeys((self.skill, *self.faced(campaign).skills)):
            order = replace(self, who=tuple(pc.id for pc in campaign.party), skill=skill).best_order(campaign)
            for size in range(1, len(order) + 1):
                team = ", then ".join(campaign.cast[who].name for who in order[:size])
                text = f"{team} alone, {skill}" if size == 1 else f"{team}, {skill}"
                yield Alternative(text, replace(self, who=order[:size], skill=skill))


def _counted(challenge: Challenge, result: Result, secret: bool) -> Challenge:
    who = result.who.id
    pips = Pips(challenge.successes, challenge.failures).after(who, result.outcome.success)
    known = known_pips_after(challenge, who, result.outcome.success, secret=secret)
    return replace(challenge, successes=pips.successes, failures=pips.failures, known=known)
