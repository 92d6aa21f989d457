"""Taking the secrets out of a campaign, a roll and a question, before anything is worked out for the players."""

from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.model.scene import Challenge, Position, Scene, Trap
from gmscreen.model.secrecy import secret_ids
from gmscreen.rules.stealth import Hiding

_ABOUT_A_SECRET_NPC = "Those odds are about an NPC whom the players have not seen."
_Task = TypeVar("_Task", Challenge, Trap)


class PublicRoll(NamedTuple):
    campaign: Campaign
    request: Rolling
    plan: Plan


def was_known(who: Named, unseen: Set[int]) -> bool:
    """Whether the players knew of a character in an event. `unseen` is the NPCs who are marked so now."""
    return not who.unseen and who.id not in unseen


def public_rolls(event: Event, unseen: Set[int]) -> list[Roll]:
    """The rolls that the players may see, with the outcomes that they may know. Empty if they may see no roller's."""
    public = [roll for roll in event.rolls if not roll.secret and was_known(roll.who, unseen)]
    if event.secret or not any(roll in public for roll in event.rollers):
        return []
    # Against nobody whom they know of, even a verdict would tell them that someone is there.
    has_verdict = not event.whom or any(was_known(who, unseen) for who in event.whom)
    shown = []
    for roll in public:
        outcome = roll.outcome
        if roll.lost_to and not any(was_known(who, unseen) for who in roll.lost_to):
            outcome = roll.unopposed
        shown.append(replace(roll, outcome=outcome if has_verdict else None))
    return shown


def public_campaign(campaign: Campaign) -> Campaign:
    """The campaign as the players believe it to be: on course, with no secret NPC, and unmoved by secret rolls."""
    secret = secret_ids(campaign)
    cast = {key: as_known(who) for key, who in campaign.cast.items() if key not in secret}
    scenes = {key: _public_scene(campaign, scene, secret) for key, scene in campaign.scenes.items()}
    road = campaign.road
    ledger = tuple(row for row in road.ledger if not row.met)
    known = replace(campaign, cast=cast, scenes=scenes)
    return known.with_road(lost=False, miles=road.walked, encounters=None, ledger=ledger)


def as_known(who: Character) -> Character:
    """A character without what secret rolls did to its attitude."""
    standing = who.standing.as_known()
    return who if standing == who.standing else replace(who, standing=standing)


def _with_known_pips(task: _Task) -> _Task:
    if task.known is None:
        return task
    return replace(task, successes=task.known.successes, failures=task.known.failures, known=None)


def _as_last_seen(trap: Trap) -> Trap:
    """A trap that a secret roll has disarmed or sprung is still armed, for all that the players know."""
    return trap if trap.known is None else replace(_with_known_pips(trap), state="armed")


def _public_scene(campaign: Campaign, scene: Scene, secret: Set[int]) -> Scene:
    positions = {who: Position() for who in scene.positions if who in secret}
    for who, position in scene.positions.items():
        if position.hiding and who in campaign.cast and who not in secret:
            positions[who] = replace(position, hiding=_public_hiding(campaign.cast[who], position.hiding, secret))
    if positions:
        scene = placed(scene, positions)
    if secret:
        cast = tuple(who for who in scene.cast if who not in secret)
        apart = tuple(pair for pair in scene.apart if pair.one not in secret and pair.other not in secret)
        scene = replace(scene, cast=cast, apart=apart)
    if scene.rolled or scene.route:
        scene = replace(scene, rolled={}, route=scene.route and replace(scene.route, encounters=None))
    concealed = tuple(replace(each, trap=each.trap and _as_last_seen(each.trap)) for each in scene.concealed)
    return replace(scene, challenges=tuple(map(_with_known_pips, scene.challenges)), concealed=concealed)


def _public_hiding(hider: Character, hiding: Hiding, secret: Set[int]) -> Hiding:
    """A hider's state without what a secret roll, or a secret watcher, did to it."""
    if hider.with_party and hiding.secret:
        return replace(hiding.unexposed(), noticed=(), sensed=())
    if hiding.exposed_by and all(watcher in secret for watcher in hiding.exposed_by):
        return hiding.unexposed()
    return hiding


def public_roll(campaign: Campaign, request: Rolling, force: bool) -> PublicRoll:
    """The roll as it would be in the public campaign, if no secret die had been thrown."""
    secret = secret_ids(campaign)
    public = public_campaign(campaign)
    approach = public_approach(campaign, request.approach, secret)
    if not secret.isdisjoint(request.rollers(campaign)):
        approach = approach.unthrown()  # The faces were given in an order that counts the secret rollers.
    blind = replace(request.without_rollers(secret), approach=approach.unthrown())
    if targets := secret.intersection(request.aimed_at()):
        return _at_secret_targets(public, blind, targets, force)
    try:
        plan = blind.plan(public, planning(force))
    except Refusal:
        request.unthrown().plan(campaign, planning(force))  # If it is refused for the GM too, give that reason.
        if secret:
            raise Refusal(_ABOUT_A_SECRET_NPC) from None
        raise
    if request.approach.opponents and plan.rollers and not plan.opponents and not plan.contest:
        raise Refusal(_ABOUT_A_SECRET_NPC)
    if plan.secret or not approach.has_dice:
        return PublicRoll(public, blind, plan)
    request = replace(blind, approach=approach)
    return PublicRoll(public, request, request.plan(public, planning(force)))


def _at_secret_targets(public: Campaign, request: Rolling, targets: Set[int], force: bool) -> PublicRoll:
    """A search or an attack is aimed at blank NPCs in their place, since its curve names no target."""
    hidden = Position(Hiding(0, secret=True))
    scene = replace(public.scene, cast=(*public.scene.cast, *targets))
    public = public.with_scene(placed(scene, dict.fromkeys(targets, hidden)))
    public = public.with_characters(*(Character(who, "", unseen=True) for who in targets))
    with suppress(Refusal):
        plan = request.plan(public, planning(force))
        if plan.secret_target:
            return PublicRoll(public, request, plan)
    raise Refusal(_ABOUT_A_SECRET_NPC)


def public_approach(campaign: Campaign, approach: Approach, secret: Set[int]) -> Approach:
    """The approach without secret NPCs, and without NPCs' dice unless the roll is in the open."""

    def keeps_dice(group: tuple[int, ...]) -> bool:
        if not secret.isdisjoint(group):
            return False
        return approach.secret is False or all(campaign.character(who).pc for who in group)

    def seen(group: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(who for who in group if who not in secret)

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
