"""What can be done in a fight, as items for the Fight panel's buttons and menus."""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.first_aid import Stabilize, healing_skill
from gmscreen.features.care.wounds import SpendSurge
from gmscreen.features.fight.initiative import JoinFight
from gmscreen.features.fight.turns import Delay, LeaveFight, Reorder
from gmscreen.model.character import Character
from gmscreen.model.turns import acting, could_come, fighters, would_fight
from gmscreen.rules.health import DAMAGE_TAKEN, WINDED

from ...forms import fight as forms
from ...widgets.buttons import Chip
from ...widgets.page import Page


def add_npc(page: Page) -> None:
    from ...forms import cast

    cast.add_npc(page)


def newcomers(page: Page) -> Iterator[Chip]:
    """Those who could join the fight, from this scene or another."""
    campaign = page.campaign
    fight = campaign.scene.fight
    outside = [who for who in would_fight(campaign) if fight and not fight.fighter(who.id)]
    for who in outside:
        yield Chip(who.name, page.load_on_click(JoinFight((who.id,))))
    if len(outside) > 1:
        yield Chip("All of them", page.load_on_click(JoinFight(tuple(who.id for who in outside))))
    far_off = could_come(campaign)
    for who in far_off:
        yield Chip(f"{who.name}, from {campaign.scene_of(who).name}", page.load_on_click(JoinFight((who.id,))))
    if len(far_off) > 1:
        yield Chip("The rest of the party", page.load_on_click(JoinFight(tuple(who.id for who in far_off))))
    yield Chip("A new NPC…", partial(add_npc, page))


def acting_now(page: Page) -> Iterator[Chip]:
    """A way back into the order for each who is waiting."""
    campaign = page.campaign
    fight = campaign.scene.fight
    for fighter in fighters(campaign):
        if fight and fighter.delaying and fighter.who != fight.turn:
            yield Chip(
                f"{campaign.cast[fighter.who].name} acts now", page.play_on_click(Reorder(fighter.who, fight.turn))
            )


def for_fighter(page: Page, who: Character) -> Iterator[Chip]:
    """The ways to change one fighter's place in the order."""
    fight = page.campaign.scene.fight
    fighter = fight.fighter(who.id) if fight else None
    ids = [each.who for each in fighters(page.campaign)]
    if fight is None or fighter is None or who.id not in ids:
        return
    place = ids.index(who.id)
    if fight.turn == who.id:
        yield Chip("Delay the turn", page.play_on_click(Delay()), tip=f"{who.name} waits until you say")
    elif fighter.delaying:
        yield Chip("Act now", page.play_on_click(Reorder(who.id, fight.turn)))
    yield Chip("Change the initiative…", partial(forms.set_initiative, page, who, fighter.initiative))
    if place > 0:
        yield Chip("Earlier in the order", page.play_on_click(Reorder(who.id, ids[place - 1])))
    if place + 1 < len(ids):
        yield Chip(
            "Later in the order", page.play_on_click(Reorder(who.id, ids[place + 2] if place + 2 < len(ids) else None))
        )
    leaving = tuple(each for each in page.session.ids if each in ids) if who.id in page.session.ids else (who.id,)
    yield Chip("Take out of the fight", page.play_on_click(LeaveFight(leaving)))


def surges(page: Page, who: Character) -> Iterator[Chip]:
    if page.rules.life.has_surges:
        yield Chip(f"{who.name}’s Second Wind", page.play_on_click(SpendSurge(who.id, second_wind=True)))
        yield Chip(f"{who.name} spends a surge", page.play_on_click(SpendSurge(who.id)))


def second_wind(page: Page) -> Iterator[Chip]:
    """The Second Wind of the PC whose turn it is, while it is unused and would heal something."""
    who = acting(page.campaign)
    if who and who.pc and page.rules.life.has_surges and who.health.count(DAMAGE_TAKEN) and not who.fallen:
        wind = SpendSurge(who.id, second_wind=True)
        if not who.health.count(WINDED) and page.rules.life.surge(who.body) is not None:
            yield Chip("Second Wind", page.play_on_click(wind), tip=f"{who.name} spends a surge, once between rests")


def tending(page: Page, who: Character) -> Stabilize | None:
    """The healer's roll for one who is dying, if anyone can make it."""
    healer = page.session.roles.healer(page.campaign, healing_skill(page.campaign, who))
    return Stabilize(healer.id, who.id) if healer else None


def for_the_dying(page: Page) -> Iterator[Chip]:
    for who in page.campaign.present:
        if who.health.dying:
            yield Chip(f"{who.name}’s death save", page.load_on_click(DeathSave(who.id)))
            if roll := tending(page, who):
                yield Chip(f"Stabilise {who.name}", page.load_on_click(roll))
