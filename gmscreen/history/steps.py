"""Playing a request so that it can be taken back, and taking it back."""

import msgspec
from msgspec.structs import replace

from gmscreen.engine.clock import end_broken_holds
from gmscreen.engine.request import Context, Request
from gmscreen.errors import Refusal
from gmscreen.importers.unread_blocks import with_blocks_read
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Step
from gmscreen.model.patch import difference, patched
from gmscreen.model.secrecy import with_secrets_marked


def play(campaign: Campaign, request: Request, context: Context, line: str) -> tuple[Campaign, Event, Step]:
    """Play a request. Return the new campaign, the event, and the `Step` needed to undo or replay it."""
    from gmscreen import catalogue
    from gmscreen.features.care.dying import settle_dying_enemies
    from gmscreen.features.fight.resisting import pay_for_resisting
    from gmscreen.features.fight.turns import with_hindrance_told
    from gmscreen.history.turn_actions import with_action_noted

    after, event = request.play(campaign, context)
    after, paid = pay_for_resisting(after, event, context)
    event = replace(event, changes=(*event.changes, *paid))
    if event.action is not Action.RESTORE:
        after, settled = settle_dying_enemies(campaign, after, context)
        event = replace(event, changes=(*event.changes, *settled))
    after = with_blocks_read(with_action_noted(after, request, event), campaign)
    if after.cast is not campaign.cast:
        after, freed = end_broken_holds(after)
        event = replace(event, changes=(*event.changes, *freed))
    event = with_secrets_marked(with_hindrance_told(after, event), campaign, after)
    logged = catalogue.written(request.as_logged(campaign))
    step = Step(difference(after, campaign), logged, tuple(context.dice.draws), context.dice.round, context.force, line)
    return after, replace(event, overruled=tuple(context.overruled)), step


def before(campaign: Campaign, entry: Entry) -> Campaign:
    """Return the campaign as it was before `entry`, which must be the last entry that changed it."""
    try:
        earlier = patched(campaign, entry.step.back if entry.step else None)
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError):
        raise Refusal(f"Entry {entry.number} no longer fits the campaign, whose file has been edited since.") from None
    return with_blocks_read(earlier, campaign)
