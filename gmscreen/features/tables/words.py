"""Tables in words."""

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tables import EncounterChecked, RowRolled, TableChange
from gmscreen.model.events import Event
from gmscreen.wording.verdicts import Verdict, figure

TITLES = {Action.ROLL_TABLE: "Table: {subject}"}
_LONGEST_HEADLINE = 32  # letters


def row_text(rolled: RowRolled) -> str:
    if not rolled.texts:
        return f"The table has no row for {rolled.total}"
    if len(rolled.texts) > 1:
        return f"{len(rolled.texts)} rows have {rolled.total}, so choose: {' / '.join(rolled.texts)}"
    return rolled.texts[0] or "The row is empty"


def sentence(change: TableChange) -> str:
    match change:
        case RowRolled(table, _, total):
            return f"{table}, {total}: {row_text(change)}"
        case EncounterChecked(hour, total, chance, sides):
            return f"{'An' if total <= chance else 'No'} encounter in hour {hour} ({total} on d{sides})"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    """A short row is the headline, and a long one stands under the table's name."""
    (rolled,) = event.all_of(RowRolled)
    text = row_text(rolled)
    is_short = len(text) <= _LONGEST_HEADLINE
    return replace(
        plain,
        headline=text if is_short else rolled.table,
        tone="neutral" if len(rolled.texts) == 1 else "weak",
        figure=figure(rolled.total),
        told=() if is_short else (text,),
    )
