"""What follows a look, or a try at a trap."""

from collections.abc import Iterator

from gmscreen.engine.request import Request
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tasks import Harmed
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hidden import trap_state
from gmscreen.next_steps.offers import Offer
from gmscreen.operations.hidden import Disarm, Look, Spring
from gmscreen.operations.parts import by_name
from gmscreen.operations.wounds import Hurt


def offers(campaign: Campaign, request: Look | Disarm) -> Iterator[Offer]:
    thing = by_name(campaign.scene.concealed, request.thing, "hidden thing")
    if thing.trap is None or not campaign.party:
        return
    state = trap_state(campaign, thing)
    if isinstance(request, Look):
        if state == "found":
            best = max(campaign.party, key=lambda pc: _skill_at_disarming(campaign, pc))
            yield Offer(f"{best.name} disarms it", Disarm(best.id, thing.name))
    elif state == "found":
        yield Offer("Go on", request)
    elif save := save_owed(campaign, request):
        yield Offer(f"{campaign.character(request.who).name} saves", save)


def save_owed(campaign: Campaign, request: Request) -> Spring | None:
    """The save of one whose try at disarming has just sprung the trap."""
    if not isinstance(request, Disarm):
        return None
    thing = by_name(campaign.scene.concealed, request.thing, "hidden thing")
    if thing.trap and thing.trap.save and trap_state(campaign, thing) == "sprung":
        return Spring((request.who,), thing.name)
    return None


def unjudged(event: Event) -> Iterator[Offer]:
    """The damage of a trap's attack on one whose AC is not known."""
    waiting = [harm for harm in event.all_of(Harmed) if harm.is_unjudged and harm.damage]
    for harm in waiting:
        yield Offer(f"It hits: {harm.damage} to {harm.who.name}", Hurt((harm.who.id,), str(harm.damage)))
    if len(waiting) > 1 and len({harm.damage for harm in waiting}) == 1:
        yield Offer("It hits them all", Hurt(tuple(harm.who.id for harm in waiting), str(waiting[0].damage)))


def _skill_at_disarming(campaign: Campaign, pc: Character) -> tuple[bool, int]:
    skill = campaign.rules.roles.disarm
    return campaign.rules.trained(pc.sheet, skill), campaign.modifier(pc, skill)
