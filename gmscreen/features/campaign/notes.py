"""Log notes, leaving entries out of recaps, and renaming the campaign."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event

_STILL_DONE = Said("It is left out of recaps, but what it did stays done. Retract takes that back too.")


class Note(Request, frozen=True):
    """Write a note in the log, either on its own or attached to the entry numbered `about`."""

    text: str
    about: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        text = names.prose(self.text)
        if not text:
            raise Refusal("A note needs some text.")
        if self.about is None:
            return done(campaign, Action.NOTE, changes=[Said(text)])
        return Done(campaign, Event(Action.REMARK, subject=text, about=self.about))


class LeaveOutOfRecap(Request, frozen=True):
    """Leave log entry `about` out of recaps, or put it back if `struck` is False. Its effects are not undone."""

    about: int
    struck: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.struck:
            return Done(campaign, Event(Action.STRIKE, about=self.about, changes=(_STILL_DONE,)))
        return Done(campaign, Event(Action.UNSTRIKE, about=self.about))


class RenameCampaign(Request, frozen=True):
    """Rename the campaign."""

    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "A campaign")
        return done(replace(campaign, name=name), Action.RENAME_CAMPAIGN, subject=name)
