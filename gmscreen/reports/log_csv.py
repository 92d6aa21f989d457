"""The whole log for a spreadsheet: a row for each roll, and one for each entry that has none."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime

from gmscreen.formatting import day_and_time
from gmscreen.importers.party.cells import guarded
from gmscreen.model.log import Line
from gmscreen.model.rolls import Roll
from gmscreen.narration.events import consequences, overrulings
from gmscreen.narration.titles import title
from gmscreen.wording.rolls import breakdown

_HEADINGS = "Entry,Played,Game time,Scene,Kind,What,Who,Skill,Total,Outcome,Breakdown,Changes,Secret,Struck,Notes,State"
_NO_ROLL = ("", "", "", "", "")


def log_csv(oldest_first: Iterable[Line]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADINGS.split(","))
    for line in oldest_first:
        for row in _rows(line):
            writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    # Excel needs the byte-order mark to take the file for UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _rows(line: Line) -> Iterator[tuple[object, ...]]:
    entry = line.entry
    event = entry.event
    played = f"{datetime.fromtimestamp(entry.at):%Y-%m-%d %H:%M}" if entry.at else ""
    before = (entry.number, played, day_and_time(entry.clock), entry.scene, event.area.value, title(event))
    changes = "; ".join((*consequences(event), *overrulings(event)))
    after = (changes, _yes(event.secret), _yes(not line.counts), "; ".join(line.notes), line.remark)
    for roll in [_roll(roll) for roll in event.rolls] or [_NO_ROLL]:
        yield (*before, *roll, *after)


def _roll(roll: Roll) -> tuple[object, ...]:
    return roll.who.name, roll.skill, roll.total, roll.outcome.key if roll.outcome else "", breakdown(roll)


def _yes(holds: bool) -> str:
    return "yes" if holds else ""
