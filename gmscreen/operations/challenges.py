"""Locks, traps and contraptions: successes before three failures (G12)."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Event, Tally
from gmscreen.model.scene import Challenge, Scene
from gmscreen.operations.clock import take_time
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner, characters
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.operations.scenes import by_name, put
from gmscreen.rules.check import Target, succeeded


def most_failures(campaign: Campaign) -> int:
    return campaign.rules.book.number("challenge", "failures")


def _with_challenge(campaign: Campaign, scene: Scene, challenge: Challenge, instead_of: str = "") -> Campaign:
    return campaign.with_scene(replace(scene, challenges=put(scene.challenges, challenge, instead_of)))


class SetChallenge(Request, frozen=True):
    """Sets one up afresh. With `instead_of` it edits that one, and keeps its pips."""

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
        new = Challenge(
            names.tidy(self.name, "A challenge"), self.needs, self.target or scene.target, self.shared, self.skills
        )
        if self.instead_of:
            old = by_name(scene.challenges, self.instead_of, "challenge")
            new = replace(new, successes=old.successes, failures=old.failures)
        about = f"{count(new.needs, 'success', 'successes')} at {campaign.rules.describe(new.target)}"
        campaign = _with_challenge(campaign, scene, new, self.instead_of)
        return done(campaign, "prep", f"Challenge: {new.name}", [about + ", failures shared" * new.shared])


class SetPips(Request, frozen=True):
    """By hand. `failures` are those of `who`; in a shared challenge, the pool's."""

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
            limits.within("Failures", self.failures, 0, most_failures(campaign))
            others = {} if challenge.shared else challenge.failures
            challenge = replace(challenge, failures={**others, self.who: self.failures})
        told = f"{challenge.successes} of {challenge.needs}, {count(challenge.failures_of(self.who), 'failure')}"
        return done(
            _with_challenge(campaign, campaign.scene, challenge), "task", f"{challenge.name} set by hand", [told]
        )


class TryChallenge(Rolling, frozen=True):
    """Several characters roll once each, in turn."""

    who: tuple[int, ...]
    challenge: str
    skill: str

    def faced(self, campaign: Campaign) -> Challenge:
        return by_name(campaign.scene.challenges, self.challenge, "challenge in this scene")

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        challenge, team = self.faced(campaign), characters(campaign, self.who)
        for who in team:
            state = challenge.state(who.id, most_failures(campaign))
            if state == "won":
                context.forbid(f"{challenge.name} is already overcome.")
            if state == "lost":
                context.forbid(
                    f"{'The party' if challenge.shared else who.name} has failed too often at {challenge.name}."
                )
        planner = Planner(campaign, context, self.approach)
        return planner.plan([planner.attempt(who, self.skill, planner.target(challenge.target)) for who in team])

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        challenge, most, told = self.faced(campaign), most_failures(campaign), []
        for result in results:
            who = result.who
            if succeeded(result.outcome):
                challenge = replace(challenge, successes=challenge.successes + 1)
            else:
                challenge = replace(
                    challenge, failures={**challenge.failures, who.id: challenge.failures.get(who.id, 0) + 1}
                )
            tally = Tally(challenge.successes, challenge.failures_of(who.id), challenge.state(who.id, most))
            if tally.state == "won":
                told.append(f"{challenge.name} is overcome")
            elif tally.state == "lost":
                told.append(
                    f"{'The party' if challenge.shared else who.name} is stopped, and risks the alarm or the trap"
                )
            if tally.state == "won" or (tally.state == "lost" and challenge.shared):
                break
        campaign = _with_challenge(campaign, campaign.scene, challenge)
        campaign, time = take_time(campaign, campaign.rules.skill(self.skill).time, self.approach, context.dice)
        pips = f"{tally.successes} of {challenge.needs} successes, {tally.failures} of {most} failures"
        title = f"{names.listed(result.who.name for result in results)}: {challenge.name}"
        return Done(campaign, Event("task", title, (*told, pips, *time), tally=tally))
