"""What to offer in a fight: the saves that are due, legendary actions, and the next turn."""

from collections.abc import Iterator

from gmscreen.engine.request import Offer, Request
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.due_saves import due_saves
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.resisting import could_resist
from gmscreen.features.fight.turns import EndFight, EndTurn
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Warned
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.changes.stealth import HidingNow
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.regeneration import may_rise
from gmscreen.model.turns import acting, caught_unawares, fighters, owing_death_saves


def of_saves(campaign: Campaign, request: Request, event: Event) -> Iterator[Offer]:
    """Legendary Resistance for the saves that `request` has just seen fail, and the saves that are due."""
    for who in could_resist(campaign, event):
        tally = uses.resistance_tally(campaign, who)
        tip = f"It succeeds instead. {tally.left} of {tally.most} left."
        yield Offer(f"{tally.name}: {who.name}", request, tip, resisting=who.id)
    for save in due_saves(campaign, event):
        name = campaign.cast[save.who].name
        yield Offer(f"{name}: {save.short_title(campaign)}", save, f"{name}: {save.title(campaign, 1)}")


def after(campaign: Campaign, event: Event) -> Iterator[Offer]:
    if campaign.scene.fight is None:
        return
    who = acting(campaign)
    if who and who in owing_death_saves(campaign) and event.first_of(TurnBegins):
        yield Offer(f"{who.name} rolls for life", DeathSave(who.id))
    if event.first_of(TurnBegins) and event.first_of(Warned):
        skipped = (each for each in owing_death_saves(campaign) if each is not who)
        yield from (Offer(f"{each.name} rolls for life", DeathSave(each.id)) for each in skipped)
    yield Offer("Next turn", EndTurn())
    if who:
        yield from legendary_actions(campaign, who)
    fighting = (each for each in campaign.present if not each.fallen or may_rise(campaign, each))
    if len({each.with_party for each in fighting if not each.vehicle}) < 2:
        yield Offer("End the fight", EndFight())


def legendary_actions(campaign: Campaign, actor: Character) -> Iterator[Offer]:
    """What each legendary creature could do as another's turn ends. It is aimed at that one, if an enemy."""
    for fighter in fighters(campaign):
        who = campaign.cast[fighter.who]
        repertoire = campaign.repertoire(who)
        if who.id == actor.id or not repertoire.legendary_actions or campaign.hindrance(who):
            continue
        enemies = aiming.seen_enemies(campaign, who)
        victims = [each.id for each in ([actor] if actor in enemies else enemies[:1])]
        tip = f"A legendary action. {uses.legendary_left(campaign, who)} of {repertoire.legendary_actions} left."
        for power in repertoire.powers:
            if power.section == "legendary" and not uses.why_not(campaign, who, power):
                roll = aiming.power_roll(campaign, who, power, victims)
                request = roll if aiming.is_rolled(roll.power) else SpendUse(who.id, power)
                yield Offer(f"{who.name}: {power.name}", request, tip)


def after_a_sneak(campaign: Campaign, event: Event) -> Iterator[Offer]:
    """Offer an ambush while the hiders are unnoticed, and a plain fight once they are given away."""
    if campaign.scene.fight:
        return
    has_both_sides = len({who.with_party for who in campaign.present}) > 1
    if caught_unawares(campaign):
        yield Offer("Ambush", StartFight(), "Start a fight, with them surprised")
    elif has_both_sides and any(now.state != "hidden" for now in event.all_of(HidingNow)):
        yield Offer("Start a fight", StartFight())
