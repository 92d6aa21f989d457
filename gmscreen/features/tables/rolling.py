"""Rolling on a table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from textwrap import shorten
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Known, Measure
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.request import Context, Done
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.tables.rows import flaws, rows_by_total, total_chances
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tables import RowRolled
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.model.rolls import Roll
from gmscreen.rules.dice import expression
from gmscreen.rules.outcome import Outcome

_THE_GM = Named(0, "GM")
_NO_ROW = "No row"
_LONGEST_LABEL = 40  # letters
_MOST_WORDED_ROWS = 4  # A chart of more has room for their numbers alone.


def land_on_row(campaign: Campaign, scene: int, table: RandomTable, total: int) -> tuple[Campaign, RowRolled]:
    """Looks a total up, and marks its row in the text of the scene that has the table."""
    if home := campaign.scenes.get(scene):
        campaign = campaign.with_scene(replace(home, rolled={**home.rolled, table.name: total}))
    return campaign, RowRolled(table.name, table.dice, total, tuple(row.text for row in table.rows_for(total)))


def _brief(rows: Sequence[TableRow]) -> str:
    return shorten(" / ".join(row.text for row in rows), _LONGEST_LABEL, placeholder="…")


class RollTable(Rolling, frozen=True):
    """It carries the table, so that a later edit of the text changes nothing that was rolled."""

    table: RandomTable
    scene: int

    once: ClassVar[bool] = True

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        dice = expression(self.table.dice)
        return Plan(secret=self.approach.secret is not False, loose=(Loose(self.table.name, dice),))

    def play(self, campaign: Campaign, context: Context) -> Done:
        dice = expression(self.table.dice)
        total, faces = throw_loose(context.dice, dice, self.approach.loose.get(0, ()))
        campaign, rolled = land_on_row(campaign, self.scene, self.table, total)
        secret = self.approach.secret is not False
        roll = Roll(_THE_GM, dice.text, total, faces=faces, called=None if faces else total, secret=secret)
        event = Event(Action.ROLL_TABLE, subject=self.table.name, changes=(rolled,), rolls=(roll,), secret=secret)
        return Done(campaign, event)

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def title(self, campaign: Campaign, times: int) -> str:
        return f"{self.table.name} ({self.table.dice})"

    def reminders(self, campaign: Campaign) -> Iterator[str]:
        return flaws(self.table)

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return False

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if times > 1:
            raise Refusal("The odds of a table are those of one roll.")
        is_short = len(self.table.rows) <= _MOST_WORDED_ROWS
        shares: dict[tuple[str, str], Fraction] = {}
        for total, rows in reversed(rows_by_total(self.table).items()):  # A chart draws the last on top.
            likely = total_chances(self.table.dice)[total]
            key = (" and ".join(row.label for row in rows) or _NO_ROW, _brief(rows) if is_short else "")
            shares[key] = shares.get(key, Fraction(0)) + likely
        if all(label.isdecimal() for label, _ in shares):  # These are charted along an axis, from the left.
            shares = dict(reversed(shares.items()))
        likeliest = max(shares, key=shares.__getitem__)
        outcomes = {
            Outcome(key[0], ": ".join(filter(None, key)), success=key == likeliest): likely
            for key, likely in shares.items()
        }
        is_even = len(set(shares.values())) == 1
        return Known(self.title(campaign, 1), outcomes, "for each row" if is_even else "for the likeliest row")
