"""An attack on a defence that is not known: the GM says that it hits, and the dice already thrown still count."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.engine.request import Offer, Request
from gmscreen.features.fight.power_dice import key
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.spells import CastSpell
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.fight import Struck
from gmscreen.model.draws import Draw, Role
from gmscreen.model.events import Event


def hit_offers(campaign: Campaign, request: Request, event: Event, draws: Sequence[Draw]) -> Iterator[Offer]:
    """A hit for each attack of a power that nothing could judge. `draws` are the dice of that use."""
    struck = event.all_of(Struck)
    if not any(each.landing == "unjudged" for each in struck):
        return
    use = request.power_roll(campaign) if isinstance(request, CastSpell) else request
    if not isinstance(use, UsePower) or not (use.power.damage or use.power.inflicts):
        return
    blows = use.blows(campaign)
    for blow, each in zip(blows, struck, strict=False):
        if each.landing != "unjudged" or each.whom is None:
            continue
        victim = each.whom.id
        is_shared = sum(other.throw == blow.throw for other in blows) > 1  # One throw of damage is for them all.
        kept = [draw for draw in draws if draw.role is Role.LOOSE and (draw.real or is_shared)]
        loose = {
            key(0, place): given
            for place, slot in enumerate(use.slots(campaign, blow))
            if (given := _given([draw for draw in kept if draw.who == slot.at]))
        }
        saves = [draw for draw in draws if draw.role is Role.ROLLER and draw.who == victim]
        save = _given(saves) if use.power.save and len(saves) == 1 and saves[0].real else ()
        extras = [draw for draw in draws if draw.role is Role.EXTRA and draw.who == victim and draw.real]
        faces = tuple(face for draw in extras for face in draw.faces) if len(saves) == 1 else ()
        approach = Approach(given=save, loose=loose, extra_faces={victim: faces} if faces else {})
        hit = UsePower(each.who.id, use.power, (victim,), use.switches, use.exceptions, has_hit=True)
        is_critical = use.critical or blow.is_sure_critical(campaign)
        hit = replace(hit, critical=is_critical, is_spell=use.is_spell, approach=approach)
        yield Offer(f"It hits {each.whom.name}", hit, at_once=approach.has_dice)


def without_hit(offers: Sequence[Offer], hit: UsePower, draws: Sequence[Draw]) -> list[Offer]:
    """The offers but the one that `hit` took up. Of several rays on one victim, that is the one with its dice."""
    thrown = _given([draw for draw in draws if draw.role is Role.LOOSE])
    alike = {
        place: tuple(chain.from_iterable(use.approach.loose.values())) == thrown
        for place, use in enumerate(offer.request for offer in offers)
        if isinstance(use, UsePower) and (use.who, use.victims) == (hit.who, hit.victims)
    }
    taken = max(alike, key=alike.__getitem__, default=None)
    return [offer for place, offer in enumerate(offers) if place != taken]


def _given(draws: Sequence[Draw]) -> tuple[Given, ...]:
    """The draws of one roll, as the table would give them again."""
    if draws and draws[0].called is not None:
        return (Given(draws[0].called, called=True),)
    return tuple(Given(face) for draw in draws for face in draw.faces)
