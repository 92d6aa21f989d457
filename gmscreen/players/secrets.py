"""Taking the secrets out of a roll, and out of a question before its odds are worked out for the players."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll

_UNSEEN = "Those odds are about an NPC whom the players have not seen."


class PublicRoll(NamedTuple):
    campaign: Campaign
    request: Rolling
    plan: Plan


def unseen_ids(campaign: Campaign) -> set[int]:
    """Whom the players do not know of, removed NPCs included."""
    return {who.id for who in (*campaign.cast.values(), *campaign.removed.values()) if who.unseen}


def public_rolls(event: Event, unseen: set[int]) -> list[Roll]:
    """Those that the players may see, each with the outcome that they may know. There are none if no roller's is."""

    def known(who: Named) -> bool:
        return not who.unseen and who.id not in unseen

    public = [roll for roll in event.rolls if not roll.secret and known(roll.who)]
    if event.secret or not any(roll in public for roll in event.rollers):
        return []
    # Against nobody whom they know of, even a verdict would tell them that someone is there.
    has_verdict = not event.whom or any(map(known, event.whom))
    shown = []
    for roll in public:
        outcome = roll.outcome
        if roll.lost_to and not any(map(known, roll.lost_to)):
            outcome = roll.unopposed
        shown.append(replace(roll, outcome=outcome if has_verdict else None))
    return shown


def public_roll(campaign: Campaign, request: Rolling, force: bool) -> PublicRoll:
    """The roll as it would be if no unseen NPC existed, and no secret die had been thrown."""
    unseen = unseen_ids(campaign)
    approach = public_approach(campaign, request.approach, unseen)
    public = without_unseen(campaign, unseen)
    blind = replace(request, approach=approach.unthrown())
    try:
        plan = blind.plan(public, planning(force))
    except Refusal:
        blind.plan(campaign, planning(force))  # If it is refused for the GM too, that is the reason to give.
        raise Refusal(_UNSEEN) from None
    if request.approach.opponents and plan.rollers and not plan.opponents and not plan.contest:
        raise Refusal(_UNSEEN)
    if plan.secret or not approach.has_dice:
        return PublicRoll(public, blind, plan)
    request = replace(request, approach=approach)
    return PublicRoll(public, request, request.plan(public, planning(force)))


def without_unseen(campaign: Campaign, unseen: set[int]) -> Campaign:
    if not unseen:
        return campaign
    scene = replace(campaign.scene, cast=tuple(who for who in campaign.scene.cast if who not in unseen))
    for who, position in scene.positions.items():
        hiding = position.hiding
        if hiding and hiding.exposed_by and unseen.issuperset(hiding.exposed_by):
            scene = placed(scene, {who: replace(position, hiding=hiding.unexposed())})
    cast = {key: who for key, who in campaign.cast.items() if key not in unseen}
    return replace(campaign.with_scene(scene), cast=cast)


def public_approach(campaign: Campaign, approach: Approach, unseen: set[int]) -> Approach:
    """An NPC's die is secret, unless the roll is in the open."""

    def keeps_dice(group: tuple[int, ...]) -> bool:
        if not unseen.isdisjoint(group):
            return False
        return approach.secret is False or all(campaign.character(who).pc for who in group)

    def seen(group: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(who for who in group if who not in unseen)

    helpers = [
        replace(helper, who=seen(helper.who), given=helper.given if keeps_dice(helper.who) else ())
        for helper in approach.helpers
        if seen(helper.who)
    ]
    opponents = [
        replace(side, who=seen(side.who), given=side.given if keeps_dice(side.who) else ())
        for side in approach.opponents
        if seen(side.who)
    ]
    return replace(approach, helpers=tuple(helpers), opponents=tuple(opponents))
