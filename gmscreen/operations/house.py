"""House rules."""

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.rules.book import HouseRule
from gmscreen.rules.sets import rule_set


class SetRules(Request, frozen=True):
    """Changes some rows, and puts those in `reset` (table and row) back as printed. Cells may be typed text."""

    rules: tuple[HouseRule, ...] = ()
    reset: tuple[tuple[str, str], ...] = ()

    def play(self, campaign: Campaign, context: Context) -> Done:
        book = campaign.rules.book
        house = {(rule.table, rule.row): rule for rule in campaign.house}
        rows = [book.row(table, name) for table, name in (*self.reset, *((r.table, r.row) for r in self.rules))]
        for row in rows[: len(self.reset)]:
            house.pop((row.table, row.name), None)
        for row, rule in zip(rows[len(self.reset) :], self.rules, strict=True):
            house[row.table, row.name] = replace(rule, row=row.name)
        # All at once, since two changes may each make sense only with the other.
        book = rule_set(campaign.rule_set, tuple(house.values())).book
        changed = (book.row(*key) for key in house)
        kept = tuple(HouseRule(row.table, row.name, row.cells) for row in changed if row.cells != row.default)
        told = {
            f"{row.key}: {book.row(row.table, row.name).text if row.name in book.names(row.table) else 'removed'}": None
            for row in rows
        }
        return done(replace(campaign, house=kept), "rules", "House rules changed", told)
