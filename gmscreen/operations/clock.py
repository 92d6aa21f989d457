"""The campaign clock, and what ends as it moves."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.formatting import day_and_time, duration
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Effect
from gmscreen.model.road import Day
from gmscreen.operations.approach import Approach
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.rules.cells import ACTIONS, TIME_UNITS, TIMED
from gmscreen.rules.dice import expression

DAY = 86_400
Passed = tuple[Campaign, list[str]]


def end_effects(campaign: Campaign, over: Callable[[Effect], bool]) -> Passed:
    ended = []
    for scene in campaign.scenes.values():
        if scene.effects and (gone := [effect for effect in scene.effects if over(effect)]):
            campaign = campaign.with_scene(replace(scene, effects=tuple(e for e in scene.effects if e not in gone)))
            ended += [f"{effect.name} ends" for effect in gone]
    for who in campaign.cast.values():
        if who.effects and (gone := [effect for effect in who.effects if over(effect)]):
            campaign = campaign.with_characters(replace(who, effects=tuple(e for e in who.effects if e not in gone)))
            ended += [f"{effect.name} ends for {who.name}" for effect in gone]
    return campaign, ended


def new_day(campaign: Campaign, days: int, began: int) -> Campaign:
    worst = campaign.rules.care.worst if campaign.rules.care else 0
    for who in campaign.cast.values():
        if who.health.ailments:
            # Poison waits for an Endurance check, but the worst stage allows none, and Medicine must still help.
            fresh = (
                a if a.kind == "poison" and a.stage < worst else replace(a, treated=False) for a in who.health.ailments
            )
            campaign = campaign.with_health(who.id, ailments=tuple(fresh))
    return replace(campaign, day=Day(campaign.day.number + days, began))


def pass_time(campaign: Campaign, seconds: int, *, resting: bool = False) -> Passed:
    now = campaign.clock + seconds
    campaign = replace(campaign, clock=now)
    if not resting and (days := (now - campaign.day.began) // DAY) > 0:
        campaign = new_day(campaign, days, campaign.day.began + days * DAY)
    return end_effects(campaign, lambda effect: effect.ends is not None and effect.ends <= now)


def take_time(campaign: Campaign, usual: str, approach: Approach, dice: Random) -> Passed:
    """C6 and C10. Rounds are told but do not move the clock."""
    if approach.seconds is not None:
        limits.within("The time", approach.seconds, 0, limits.WAIT_SECONDS)
        seconds = approach.seconds
    elif timed := TIMED.fullmatch(usual):
        many = int(timed[1]) if timed[1].isdigit() else expression(timed[1]).throw(dice)[0]
        seconds = many * TIME_UNITS[timed[2]]
    elif approach.take == 20 and usual != "varies":
        seconds = ACTIONS.get(usual, ACTIONS["standard action"])
    else:
        return campaign, [f"Time: {'as the GM says' if usual == 'varies' else usual}"] if usual else []
    if approach.take == 20:
        seconds *= campaign.rules.book.number("check", "take-20-time")
    told = f"Time: {duration(seconds) if seconds else 'no action'}"
    if seconds < 60:
        return campaign, [told]
    campaign, ended = pass_time(campaign, seconds)
    return campaign, [told, *ended]


class Wait(Request, frozen=True):
    seconds: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A wait, in minutes,", self.seconds // 60, 0, limits.WAIT_SECONDS // 60)
        campaign, ended = pass_time(campaign, self.seconds)
        return done(campaign, "scene", f"Wait {duration(self.seconds)}", [day_and_time(campaign.clock), *ended])


class SetClock(Request, frozen=True):
    clock: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("The day", self.clock // DAY + 1, 1, limits.AMOUNT)
        if self.clock < campaign.day.began:
            campaign = campaign.with_day(began=self.clock)
        campaign, ended = pass_time(campaign, self.clock - campaign.clock)
        return done(campaign, "scene", f"It is {day_and_time(self.clock)}", ended)
