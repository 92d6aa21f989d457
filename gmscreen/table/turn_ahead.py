"""The next turn of a fight as it will probably begin, so that the window can get ready for it."""

from random import Random
from typing import NamedTuple

from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.fight.turns import EndTurn
from gmscreen.model.campaign import Campaign
from gmscreen.table import usual_rolls
from gmscreen.table.roles import PartyRoles


class TurnAhead(NamedTuple):
    """The campaign once this turn has ended, and the roll that is then loaded."""

    campaign: Campaign
    roll: Rolling


def turn_ahead(campaign: Campaign, roles: PartyRoles) -> TurnAhead | None:
    """It is found with throwaway dice, so what is made from it must be used only if the real turn begins the same."""
    try:
        after = EndTurn().play(campaign, Context(Dice(Random(0)))).campaign
    except Refusal:
        return None
    roll = usual_rolls.of_fight(after, roles)
    return TurnAhead(after, roll) if roll else None
