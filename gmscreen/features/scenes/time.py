"""Waiting, and setting the clock by hand."""

from typing import ClassVar

from gmscreen import limits
from gmscreen.engine.clock import DAY, MINUTE, pass_time
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.formatting import day_and_time, duration
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import ClockReads


class Wait(Request, frozen=True):
    """Let game time pass."""

    seconds: int

    is_public: ClassVar[bool] = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A wait, in minutes,", self.seconds // MINUTE, 0, limits.WAIT_SECONDS // MINUTE)
        campaign, ended = pass_time(campaign, self.seconds)
        return done(campaign, Action.WAIT, subject=duration(self.seconds), changes=[ClockReads(campaign.clock), *ended])


class SetClock(Request, frozen=True):
    """Set the game clock, forwards or backwards, ending any effects that expire."""

    clock: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("The day", self.clock // DAY + 1, 1, limits.AMOUNT)
        if self.clock < campaign.day.began:
            campaign = campaign.with_day(began=self.clock)
        campaign, ended = pass_time(campaign, self.clock - campaign.clock)
        return done(campaign, Action.SET_CLOCK, subject=day_and_time(self.clock), changes=ended)
