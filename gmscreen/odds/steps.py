"""What the walker is asked to play: a row of rolls is one step, and a plan is several."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.engine.clock import end_broken_holds
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import Context, Request, planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds.cases import Counted, Results
from gmscreen.odds.other_dice import ScriptedDice
from gmscreen.rules.outcome import Outcome

SOMEONE = frozenset([0])  # in `Counted.failed`, where it does not matter who


class NextRoll(NamedTuple):
    """A request that is ready for its dice. One that is not a roll has an empty plan."""

    request: Request
    plan: Plan
    force: bool

    def settled(self, campaign: Campaign, results: Results, dice: ScriptedDice) -> Campaign:
        if isinstance(self.request, Rolling):
            after = self.request.settle(spend(campaign, self.plan), results, Context(dice, force=True)).campaign
        else:
            after = self.request.play(campaign, Context(dice, self.force)).campaign
        return after if after.cast is campaign.cast else end_broken_holds(after).campaign


@dataclass
class RollsInARow:
    """Up to `times` rolls in a row. It counts nothing, and each kind of question overrides what it needs.

    The dice on the table count for the first roll, and the row ends early if the rules forbid a later one.
    """

    request: Callable[[Campaign], Request | None]
    times: int
    force: bool

    def next_roll(self, campaign: Campaign, made: int) -> NextRoll | None:
        """The roll after so many have been `made`, or None if there is none. Only the first can be refused."""
        request = self.request(campaign) if made < self.times else None
        if request is None:
            return None
        if not isinstance(request, Rolling):
            return NextRoll(request, Plan(), self.force)
        if made:
            request = request.unthrown()
        try:
            return NextRoll(request, request.plan(campaign, planning(self.force)), self.force)
        except Refusal:
            if made:
                return None
            raise

    def score(self, attempt: Attempt, outcome: Outcome) -> Counted | None:
        """What one check adds to the score, or None if the falls in which it comes out so are of no interest."""
        return Counted()

    def follows(self, score: Counted, checks: int) -> bool:
        """Whether to follow a roll of so many checks that had this score."""
        return True

    def is_decided(self, score: Counted, made: int) -> bool:
        """Whether this score answers the question, so that the campaign afterwards is not needed."""
        return False

    def ending(self, campaign: Campaign) -> Outcome | None:
        """How the step has ended, for a question that reads it from the campaign."""
        return None

    def goes_on(self, ending: Outcome | None) -> bool:
        """Whether to keep the ways that end so."""
        return True


def count_successes(outcome: Outcome) -> Counted:
    return Counted(1) if outcome.success else Counted(0, SOMEONE)
