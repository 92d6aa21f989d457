"""One log entry, with its breakdown, notes and strike-out."""

from gmscreen.formatting import day_and_time
from gmscreen.model.log import Line
from gmscreen.operations.notes import Note, Strike
from gmscreen.players import sharing
from gmscreen.wording.events import consequences
from gmscreen.wording.titles import title

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.fields import Field
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Page, Window
from ..widgets.result import roll_rows
from ..widgets.text import Text


class EntryWindow(Window):
    extent = (58, 24)

    def __init__(self, session: Session, line: Line) -> None:
        entry = line.entry
        event = line.entry.event
        super().__init__(session, f"Entry {entry.number}")
        rolls = Grid("Rolls")
        note = Field("Note", "A note on this entry")
        rolls.fill(untitled(3), roll_rows(event.rolls), grow=(2,), left=range(3))
        details = consequences(event)
        details.extend(f"Overruled: {reason}" for reason in event.overruled)
        details.extend(f"Note: {text}" for text in line.notes)
        when = f"{day_and_time(entry.clock)} · {entry.scene}"
        if event.secret:
            when += " · secret"
        keep = Button("Add note", lambda: self.play(Note(note.text(), entry.number), self.close))
        note.returnPressed.connect(keep.click)
        about = "A struck entry is left out of recaps. What it did stays done."
        strike = Button(
            "Restore" if line.struck else "Strike out",
            lambda: self.play(Strike(entry.number, not line.struck), self.close),
            about,
        )
        share = Button(
            "Show players", self.shows(lambda: sharing.result(self.campaign, event)) if event.rolls else None
        )
        self.lay_out(
            Text(title(event), scale=1.25, bold=True, wrap=True),
            Text(when, "muted"),
            (rolls, 9),
            Text("\n".join(details), wrap=True),
            1,
        )
        self.frame.addLayout(row((note, 1), keep, strike, share))


def write_note(page: Page) -> None:
    form = Form(page.session, "A note in the log")
    text = form.line("Note")
    form.plays(page, "Add", lambda: Note(text.text()))
