"""The next steps to suggest after a log entry: those of its request, and then those of the features it touches."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile

import msgspec

from gmscreen import catalogue
from gmscreen.engine.request import Offer
from gmscreen.errors import Refusal
from gmscreen.features.care import offers as care
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.fight import offers as fight
from gmscreen.features.fight.due_saves import DueSave
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.unjudged import hit_offers, without_hit
from gmscreen.features.scenes.places import Gather
from gmscreen.features.spoils import experience
from gmscreen.features.stealth import offers as stealth
from gmscreen.features.traps import offers as traps
from gmscreen.features.travel import offers as travel
from gmscreen.library.row_creatures import creature_offers
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.model.library import Library
from gmscreen.model.log import Entry, Line, State, Step
from gmscreen.model.rolls import Resisted

_XP_REMINDERS = 50  # log entries
_WOUNDS_AND_TIME = (Area.FIGHT, Area.CARE, Area.TRAVEL)
_MORE_WOUNDS_AND_TIME = (Action.SPRING, Action.DISARM, Action.WAIT, Action.SET_CLOCK)


def after(campaign: Campaign, entry: Entry, library: Library | None = None) -> list[Offer]:
    """What the GM is likely to do next, the likeliest first."""
    if entry.revised and any(Resisted() in roll.remarks for roll in entry.revised[-1].event.rolls):
        entry = entry.revised[-1]  # Play goes on from the save that Legendary Resistance has turned.
    event = entry.event
    if event.action is Action.CUT and campaign.elsewhere:
        return [Offer("Bring the others here", Gather(), "A cut moves nobody. This gathers every PC here.")]
    offers = list(creature_offers(campaign, library, event))
    is_time_to_remind = event.area in _WOUNDS_AND_TIME or event.action in _MORE_WOUNDS_AND_TIME
    if is_time_to_remind and not campaign.scene.fight:
        offers += care.for_the_fallen(campaign)
    if entry.step and entry.step.request:
        # There is nothing to offer once whoever or whatever the entry was about has gone.
        with suppress(Refusal, msgspec.ValidationError):
            request = catalogue.read(entry.step.request)
            offers += fight.of_saves(campaign, request, event)
            offers += hit_offers(campaign, request, event, entry.step.draws)
            offers += [*request.offers(campaign, event), *_of_features(campaign, event)]
    if event.action is Action.END_FIGHT:  # A save that was skipped must not push the XP out of sight.
        offers.sort(key=lambda offer: isinstance(offer.request, DueSave))
    return offers


def waiting_hits(campaign: Campaign, log: Iterable[Line]) -> list[Offer]:
    """Go on offering the hits of an attack on several unknown defences, until play moves on to something else."""
    taken: list[tuple[UsePower, Step]] = []
    with suppress(Refusal, msgspec.ValidationError):
        for line in log:
            event, step = line.entry.event, line.entry.step
            if line.state is not State.STANDS or event.area in (Area.MAP, Area.HISTORY):
                continue
            if not (step and step.request):
                break
            request = catalogue.read(step.request)
            if isinstance(request, UsePower) and request.has_hit:
                taken.append((request, step))
            elif not isinstance(request, DueSave | MassiveDamageSave):
                offers = list(hit_offers(campaign, request, event, step.draws))
                for hit, its_step in taken:
                    offers = without_hit(offers, hit, its_step.draws)
                return offers
    return []


def waiting_xp(campaign: Campaign, newest_first: Iterable[Entry]) -> Iterator[Offer]:
    """Go on offering a fight's XP while play stays in its scene. A table that counts no XP is then left in peace."""
    if not campaign.spoils.offered or campaign.scene.fight:
        return
    here = takewhile(lambda entry: entry.scene == campaign.scene.name, islice(newest_first, _XP_REMINDERS))
    if any(entry.event.action is Action.END_FIGHT for entry in here):
        yield from experience.offers(campaign, " for the fight")


def _of_features(campaign: Campaign, event: Event) -> Iterator[Offer]:
    match event.area:
        case Area.CHECK:
            yield from stealth.after_a_check(campaign, event)
        case Area.TASK:
            yield from traps.after(campaign, event)
        case Area.STEALTH:
            yield from stealth.after(campaign, event)
            yield from fight.after_a_sneak(campaign, event)
        case Area.FIGHT:
            if event.action in (Action.END_FIGHT, Action.LOOT):
                yield from experience.offers(campaign)
            yield from fight.after(campaign, event)
        case Area.TRAVEL:
            yield from travel.after(campaign, event)
        case Area.CARE:
            yield from care.after(campaign, event)
            yield from (fight if campaign.scene.fight else travel).after(campaign, event)
