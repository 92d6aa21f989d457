"""What everything that a GM can do has in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

from gmscreen import limits
from gmscreen.engine.dice import NO_CHANCE, Dice
from gmscreen.engine.measure import Measure
from gmscreen.errors import Forbidden, Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.named import all_named
from gmscreen.rules.record import Record


@dataclass
class Context:
    """What a request may use beside the campaign: the dice, and whether the GM overrules the rules."""

    dice: Dice
    force: bool = False
    entry: int = 0  # the number of the log entry that this will be
    overruled: list[str] = field(default_factory=list)

    def forbid(self, reason: str) -> None:
        """Refuses the request for this reason, unless the GM has overruled the rules."""
        if not self.force:
            raise Forbidden(reason)
        if reason not in self.overruled:
            self.overruled.append(reason)


def planning(force: bool = False) -> Context:
    """A context for making a plan, which throws no dice."""
    return Context(Dice(NO_CHANCE), force)


class Done(NamedTuple):
    """What playing a request gives: the new campaign, and the event for the log."""

    campaign: Campaign
    event: Event


def done(
    campaign: Campaign,
    action: Action,
    who: Iterable[Character] = (),
    whom: Iterable[Character] = (),
    *,
    subject: str = "",
    detail: str = "",
    changes: Iterable[Change] = (),
    party: bool = False,
) -> Done:
    told = tuple(change for change in changes if change != Said(""))
    return Done(campaign, Event(action, all_named(who), all_named(whom), subject, detail, told, party=party))


class Request(Record, frozen=True, tag=True, tag_field="do"):
    """One thing that the GM does, by a click or a typed line. It is one log entry, one save and one undo.

    The log keeps it under its class's name, so a subclass is never renamed, and is listed in `gmscreen.catalogue`.
    """

    # Whether the players may be told its title as a step of a plan. Rolls decide that for themselves.
    is_public: ClassVar[bool] = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        raise NotImplementedError

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """What a question about so many of it in a row asks."""
        raise Refusal("That rolls no dice, so it has no odds.")

    def as_logged(self, campaign: Campaign) -> Self:
        """The request as the log keeps it for replay: without its dice, and with its defaults filled in."""
        return self

    def offers(self, campaign: Campaign, event: Event) -> "Iterable[Offer]":
        """Next steps to suggest once it has been played. `campaign` is the one that followed `event`."""
        return ()

    def as_preparation(self, campaign: Campaign, event: Event) -> "Request | None":
        """What to keep of it when the rehearsal in which it was played ends. None if it was only play."""
        return self if event.prepares else None


def characters(campaign: Campaign, who: Sequence[int]) -> list[Character]:
    """The characters with these ids, each once. Choosing nobody is refused."""
    if not who:
        raise Refusal("Nobody is chosen.")
    limits.at_most("characters at once", len(who), limits.ROLLERS)
    return [campaign.character(one) for one in dict.fromkeys(who)]


class Offer(NamedTuple):
    """A suggested next step. A roll is set up for its dice unless it is `at_once`, and anything else is played."""

    text: str
    request: Request
    tip: str = ""
    at_once: bool = False
    resisting: int | None = None  # who uses Legendary Resistance on `request`, which has just been played
