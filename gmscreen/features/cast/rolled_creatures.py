"""Adding creatures whose number is rolled, as a table's “1d4+1 wolves”."""

from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Measure, Total
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.request import Context, Done, Request
from gmscreen.engine.rolling import Rolling
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.kinds import Kind
from gmscreen.rules.dice import expression


class AddRolledCreatures(Rolling, frozen=True):
    kind: Kind
    dice: str
    takes_waiting: bool = False  # as for `AddCreatures`

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        return Plan(secret=True, loose=(Loose("How many", expression(self.dice)),))

    def play(self, campaign: Campaign, context: Context) -> Done:
        number = throw_loose(context.dice, expression(self.dice), self.approach.loose.get(0, ())).total
        if number < 1:
            nobody = (Said(f"No {self.kind.name} comes"),)
            return Done(campaign, Event(Action.ROLL_DICE, subject=self.dice, changes=nobody, secret=True))
        campaign, event = AddCreatures(self.kind, number, takes_waiting=self.takes_waiting).play(campaign, context)
        return Done(campaign, replace(event, changes=(*event.changes, Said(f"{self.dice} came to {number}"))))

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Add {self.dice} × {self.kind.name}"

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return False

    def measure(self, campaign: Campaign, times: int) -> Measure:
        return Total(expression(self.dice), times, secret=True)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return AddCreatures(self.kind, len(event.who), takes_waiting=self.takes_waiting) if event.who else None
