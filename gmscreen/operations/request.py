"""What every operation has in common."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from gmscreen.errors import Forbidden
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Event
from gmscreen.rules.record import Record


@dataclass
class Context:
    """All that an operation may use beside the campaign: the dice, and the GM's word."""

    dice: Random
    force: bool = False
    overruled: list[str] = field(default_factory=list)

    def forbid(self, reason: str) -> None:
        """Returns only if the GM has overruled the rules."""
        if not self.force:
            raise Forbidden(reason)
        if reason not in self.overruled:
            self.overruled.append(reason)


class Done(NamedTuple):
    campaign: Campaign
    event: Event


def done(campaign: Campaign, kind: str, title: str, changes: Iterable[str] = ()) -> Done:
    return Done(campaign, Event(kind, title, tuple(filter(None, changes))))


class Request(Record, frozen=True):
    """A panel and a typed line build the same request. One request is one log entry, one save and one undo."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        raise NotImplementedError


class Together(Request, frozen=True):
    """Several edits as one step."""

    title: str
    requests: tuple[Request, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        events = []
        for request in self.requests:
            campaign, event = request.play(campaign, context)
            events.append(event)
        changes = (change for event in events for change in event.changes or (event.title,))
        return done(campaign, events[0].kind if events else "scene", self.title, changes)
