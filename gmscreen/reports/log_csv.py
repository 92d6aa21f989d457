"""The whole log for a spreadsheet: a row for each roll, and one for each entry that has none."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

from gmscreen.formatting import day_and_time
from gmscreen.importers.party.cells import guarded
from gmscreen.model.log import Line

_HEADINGS = "Entry,Played,Game time,Scene,Kind,What,Who,Skill,Total,Outcome,Breakdown,Changes,Secret,Struck,Notes"


def log_csv(oldest_first: Iterable[Line]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADINGS.split(","))
    for line in oldest_first:
        entry, event = line.entry, line.entry.event
        played = f"{datetime.fromtimestamp(entry.at):%Y-%m-%d %H:%M}" if entry.at else ""
        before = (entry.number, played, day_and_time(entry.clock), entry.scene, event.kind, event.title)
        changes = "; ".join((*event.changes, *(f"Overruled: {reason}" for reason in event.overruled)))
        after = (changes, "yes" * event.secret, "yes" * line.struck, "; ".join(line.notes))
        rolls: list[tuple[object, ...]] = [(r.who, r.skill, r.total, r.outcome, r.breakdown) for r in event.rolls]
        for roll in rolls or [("",) * 5]:
            writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in (*before, *roll, *after))
    # Excel needs the byte-order mark to take the file for UTF-8.
    return text.getvalue().encode("utf-8-sig")
