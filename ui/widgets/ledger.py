"""The ledger of the road: a row an hour, the newest first, and a column a traveller."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.formatting import amount
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.road import Hour
from gmscreen.rules.travel import FAIR
from gmscreen.wording.verdicts import figure

from .. import theme
from .buttons import Act
from .cells import PADDING, Cell, pill
from .grid import Grid
from .nicknames import nicknames_of

# Widths, in heights of the text.
_HOUR_COLUMN = 6.5
_TOTALS_COLUMNS = 8

_FEWEST_LETTERS = 2


class Ledger(Grid):
    """A click on an hour in which anyone rolled calls `correct`."""

    def __init__(self, correct: Callable[[Hour], object]) -> None:
        super().__init__("Ledger", 1)
        self._correct = correct

    def put(self, campaign: Campaign, width: int) -> None:
        """As `width` runs out it drops the miles and supplies, then the DCs, and only then shortens the names."""
        names = list(nicknames_of(campaign.party).values())
        spare = width - theme.em(_HOUR_COLUMN) - self._width_of(names)
        totals = ("Miles", "Supplies") if spare > theme.em(_TOTALS_COLUMNS) else ()
        with_dcs = spare >= 0
        if not with_dcs:
            names = self._fitted(names, width - self._width_of([f"Night {campaign.day.number}", ""]))
        rows = []
        for hour in reversed(campaign.road.ledger):
            act = partial(self._correct, hour) if hour.entry and hour.marks else None
            cells = [_hour(campaign, hour, act, with_dcs), *(_mark(campaign, hour, pc, act) for pc in campaign.party)]
            rows.append([*cells, *_totals(hour)] if totals else cells)
        self.fill(("Hour", *names, *totals), rows, grow=range(1, len(names) + 1))

    def _fitted(self, names: list[str], width: int) -> list[str]:
        """The longest lose letters first, and a full stop shows that they have."""
        fitted = names
        letters = max(map(len, names), default=0)
        while letters > _FEWEST_LETTERS and self._width_of(fitted) > width:
            letters -= 1
            fitted = [name if len(name) <= letters + 1 else f"{name[:letters]}." for name in names]
        return fitted

    def _width_of(self, names: list[str]) -> int:
        return sum(self.fontMetrics().horizontalAdvance(name) + 2 * PADDING for name in names)


def _hour(campaign: Campaign, hour: Hour, correct: Act | None, with_dcs: bool) -> Cell:
    if hour.found is not None:
        return Cell("Forage", act=correct, tip=f"Foraging on day {hour.day}. Click to correct it.")
    if not hour.hour:
        return Cell(f"Night {hour.day}", look="bold", tip=f"The rest after day {hour.day}")
    travel = campaign.rules.travel
    about = [f"Day {hour.day}, hour {hour.hour}"]
    if hour.weather != FAIR:
        about.append(travel.weathers[hour.weather].lower())
    if hour.hour > travel.free_hours:
        about.append("forced")
    dcs = "/".join(dict.fromkeys(str(mark.dc) for mark in hour.marks if mark.dc is not None))
    if dcs:
        about.append(f"DC {dcs}")
    tip = ", ".join(about) + (". Click to correct it." if correct else "")
    return Cell(f"{hour.hour} · DC {dcs}" if dcs and with_dcs else str(hour.hour), act=correct, tip=tip)


def _mark(campaign: Campaign, hour: Hour, who: Character, correct: Act | None) -> Cell:
    """Her worst check of the hour."""
    outcomes = campaign.rules.outcomes
    marks = [mark for mark in hour.marks if mark.who == who.id]
    if not marks:
        return Cell("·", "muted", tip="No check was needed") if hour.is_marched else Cell()
    worst = min(marks, key=lambda mark: (outcomes.index(mark.graded(outcomes)), mark.total))
    about = "\n".join(f"{who.name}, {mark.skill} {mark.total}: {mark.outcome}" for mark in marks)
    return pill(figure(worst.total), worst.graded(outcomes).tone, correct, tip=about)


def _totals(hour: Hour) -> Iterator[Cell]:
    yield Cell(amount(hour.miles) if hour.is_marched else "", "muted")
    parts = []
    if hour.found is not None:
        parts.append(f"+{amount(hour.found)}")
    if hour.used:
        parts.append(amount(-hour.used))
    if hour.short:
        parts.append(f"{amount(hour.short)} short")
    yield Cell(", ".join(parts), tip=f"{amount(hour.supplies)} left")
