"""Dice that are nobody’s check."""

from typing import ClassVar

from gmscreen.engine.approach import Approach
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Measure, Total
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.request import Context, Done, Request
from gmscreen.engine.rolling import Rolling
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.rules.dice import expression

_THE_GM = Named(0, "GM")


class RollDice(Request, frozen=True):
    """Free dice that the app rolls at once."""

    text: str
    secret: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        dice = expression(self.text)
        total, faces = context.dice.total(Role.FREE, 0, dice)
        roll = Roll(_THE_GM, dice.text, total, faces=faces, secret=self.secret)
        return Done(campaign, Event(Action.ROLL_DICE, subject=dice.text, rolls=(roll,), secret=self.secret))

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.text), times, self.secret)

    def as_loaded(self) -> "ThrowDice":
        return ThrowDice(self.text, approach=Approach(secret=self.secret or None))


class ThrowDice(Rolling, frozen=True):
    """Free dice that wait in the roller, so that their faces or their total can be real."""

    text: str

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        dice = expression(self.text)
        return Plan(secret=bool(self.approach.secret), loose=(Loose(dice.text, dice),) if dice.terms else ())

    def play(self, campaign: Campaign, context: Context) -> Done:
        dice = expression(self.text)
        given = self.approach.loose.get(0, ())
        total, faces = throw_loose(context.dice, dice, given)
        secret = bool(self.approach.secret)
        roll = Roll(_THE_GM, dice.text, total, faces=faces, called=None if faces else total, secret=secret)
        return Done(campaign, Event(Action.ROLL_DICE, subject=dice.text, rolls=(roll,), secret=secret))

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Roll {self.text}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.text), times, bool(self.approach.secret))
