"""What follows in a fight: the damage of a hit, the roll of the dying, and the next turn."""

from collections.abc import Iterator

from gmscreen.engine.request import Request
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.events import Event
from gmscreen.model.turns import acting, caught_unawares
from gmscreen.next_steps.offers import Offer
from gmscreen.operations.attacks import Attack, open_to_criticals
from gmscreen.operations.care import Stabilize, healers, healing_skill
from gmscreen.operations.dying import DeathSave
from gmscreen.operations.exposure import out_of_hiding
from gmscreen.operations.initiative import StartFight
from gmscreen.operations.stealth import Hide
from gmscreen.operations.turns import EndFight, EndTurn
from gmscreen.operations.wounds import Heal, RollDamage
from gmscreen.prose.actions import printed_multiplier
from gmscreen.rules.check import D20
from gmscreen.rules.dice import with_dice_times, with_first_times


def proposed_fight(campaign: Campaign) -> StartFight:
    return StartFight(surprised=tuple(who.id for who in caught_unawares(campaign)), hiding_counts=True)


def for_the_fallen(campaign: Campaign) -> Iterator[Offer]:
    """Outside a fight no turn comes round to remind the GM of them."""
    wakes_after = campaign.rules.life.wakes_after
    for who in campaign.present:
        if who.with_party and who.health.dying:
            yield Offer(f"{who.name} rolls for life", DeathSave(who.id))
            for healer in healers(campaign, healing_skill(campaign, who))[:1]:
                yield Offer(f"{healer.name} tends {who.name}", Stabilize(healer.id, who.id))
        elif who.with_party and who.health.life == "stable" and wakes_after:
            yield Offer(f"{who.name} wakes", Heal((who.id,), "1"), f"With 1 hit point, after {wakes_after}")


def damage_offers(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    """After an attack that has not missed. The first is the one that the rules call for."""
    if not isinstance(request, Attack) or request.at is None or not request.damage or not event.rollers[0].succeeded:
        return
    victim = campaign.character(request.at)
    plain = Offer(f"{request.damage} to {victim.name}", RollDamage((victim.id,), request.damage))
    is_natural = event.rollers[0].kept == D20
    dice = request.damage
    if campaign.rules.critical_dice > 1 and (is_natural or open_to_criticals(campaign, victim)):
        dice = with_dice_times(dice, campaign.rules.critical_dice)
    critical = RollDamage((victim.id,), dice)
    if dice == request.damage:
        yield plain
    elif is_natural:
        yield Offer(f"Critical: {dice}", critical)
        yield plain
    else:
        yield plain
        yield Offer(f"Within 5 ft: {dice}", critical, "A critical hit")
    if is_natural and campaign.rules.critical_multiplier > 1:
        block = campaign.character(request.who).block
        times = printed_multiplier(block, request.name) or campaign.rules.critical_multiplier
        dice = with_first_times(request.damage, times)
        tip = "A critical, if a second attack roll hits too"
        yield Offer(f"If confirmed, ×{times}: {dice}", RollDamage((victim.id,), dice), tip)


def offers(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    yield from damage_offers(campaign, event, request)
    sniping = campaign.rules.stealth.sniping
    if isinstance(request, Attack) and sniping and out_of_hiding(campaign.character(request.who)) in event.changes:
        yield Offer("Snipe", Hide((request.who,), (sniping,)), "She hides again, in the same action")
    if campaign.scene.fight is None:
        return
    who = acting(campaign)
    if who and who.health.dying and event.first_of(TurnBegins):
        yield Offer(f"{who.name} rolls for life", DeathSave(who.id))
    yield Offer("Next turn", EndTurn())
    if len({each.with_party for each in campaign.present if not each.fallen and not each.vehicle}) < 2:
        yield Offer("End the fight", EndFight())
