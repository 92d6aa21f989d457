"""The GM's own marks: notes, strike-outs and the campaign's name."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import REMARK, STRIKE, UNSTRIKE, Event
from gmscreen.operations.request import Context, Done, Request, done


class Note(Request, frozen=True):
    """On its own, or on the log entry numbered `about`."""

    text: str
    about: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not (text := names.prose(self.text)):
            raise Refusal("A note needs some text.")
        if self.about is None:
            return done(campaign, "note", "Note", [text])
        return Done(campaign, Event(REMARK, f"Note on entry {self.about}", (text,), about=self.about))


class Strike(Request, frozen=True):
    """Takes an entry out of the record and the recaps. What it did stays done."""

    about: int
    struck: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        title = f"Entry {self.about} {'struck out' if self.struck else 'restored'}"
        return Done(campaign, Event(STRIKE if self.struck else UNSTRIKE, title, about=self.about))


class RenameCampaign(Request, frozen=True):
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "A campaign")
        return done(replace(campaign, name=name), "prep", f"The campaign is now {name}")
