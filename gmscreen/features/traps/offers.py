"""What to offer after a trap has gone off."""

from collections.abc import Iterator

from gmscreen.engine.request import Offer
from gmscreen.features.care.massive_damage import massive_damage_offers
from gmscreen.features.care.wounds import Hurt
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.traps import Harmed
from gmscreen.model.events import Event


def after(campaign: Campaign, event: Event) -> Iterator[Offer]:
    """A save against massive damage, and the damage of an attack on one whose AC is not known."""
    yield from massive_damage_offers(campaign, event)
    waiting = [harm for harm in event.all_of(Harmed) if harm.is_unjudged and harm.damage]
    for harm in waiting:
        yield Offer(
            f"It hits: {harm.damage} to {harm.who.name}",
            Hurt((harm.who.id,), str(harm.damage), damage_type=harm.damage_type),
        )
    if len(waiting) > 1 and len({harm.damage for harm in waiting}) == 1:
        everyone = tuple(harm.who.id for harm in waiting)
        yield Offer("It hits them all", Hurt(everyone, str(waiting[0].damage), damage_type=waiting[0].damage_type))
