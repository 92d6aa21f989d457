"""Dice that are nobody’s check."""

from gmscreen.engine.measure import Measure, Total
from gmscreen.engine.request import Context, Done, Request
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.rules.dice import expression

_THE_GM = Named(0, "GM")


class RollDice(Request, frozen=True):
    text: str
    secret: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        dice = expression(self.text)
        total, faces = context.dice.total(Role.FREE, 0, dice)
        roll = Roll(_THE_GM, dice.text, total, faces=faces, secret=self.secret)
        return Done(campaign, Event(Action.ROLL_DICE, subject=dice.text, rolls=(roll,), secret=self.secret))

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.text), times, self.secret)
