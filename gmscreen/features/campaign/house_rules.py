"""House rules."""

from msgspec.structs import replace

from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.rules.book import HouseRule
from gmscreen.rules.sets import rule_set


class SetRules(Request, frozen=True):
    """Set house rules, and restore the printed values of the (table, row) pairs in `reset`. Cells may be raw text."""

    rules: tuple[HouseRule, ...] = ()
    reset: tuple[tuple[str, str], ...] = ()

    def play(self, campaign: Campaign, context: Context) -> Done:
        book = campaign.rules.book
        house = {(rule.table, rule.row): rule for rule in campaign.house}
        touched = []
        for table, name in self.reset:
            row = book.row(table, name)
            house.pop((row.table, row.name), None)
            touched.append(row)
        for rule in self.rules:
            row = book.row(rule.table, rule.row)
            house[row.table, row.name] = replace(rule, row=row.name)
            touched.append(row)

        # They are read all at once, since two changes may each make sense only with the other.
        book = rule_set(campaign.rule_set, tuple(house.values())).book
        rows = (book.row(table, name) for table, name in house)
        kept = tuple(HouseRule(row.table, row.name, row.cells) for row in rows if row.cells != row.default)
        told = []
        for row in touched:
            now = book.row(row.table, row.name).text if row.name in book.names(row.table) else "removed"
            told.append(Said(f"{row.key}: {now}"))
        return done(replace(campaign, house=kept), Action.HOUSE_RULES, changes=dict.fromkeys(told))


class SetCell(Request, frozen=True):
    """Set one column of a rule's row. The other columns are read at play time, so a replay does not revert them."""

    table: str
    row: str
    column: int
    value: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        row = campaign.rules.book.row(self.table, self.row)
        cells = tuple(self.value if place == self.column else cell for place, cell in enumerate(row.cells))
        return SetRules((HouseRule(row.table, row.name, cells),)).play(campaign, context)
