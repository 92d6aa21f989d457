"""The next steps that are offered after a step of stealth, and the choice of who should sneak."""

from collections.abc import Iterator

from gmscreen.engine.request import Offer
from gmscreen.engine.rolling import Dilemma
from gmscreen.features.stealth.exposure import Cover, EndAction, Suspect
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.features.stealth.watchers import can_watch
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.stealth import HidingNow
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hiding import free_move, hidden_from, hiding_state

_FEET_IN_A_STEP = 5
_MOST_LONE_SNEAKS = 3


def after(campaign: Campaign, event: Event) -> Iterator[Offer]:
    """Offers for whoever the event tells of as hidden, exposed or noticed."""
    hiders = [campaign.character(now.who.id) for now in event.all_of(HidingNow)]
    exposed = [who for who in hiders if hiding_state(campaign, who) == "exposed"]
    if exposed:
        yield Offer("End the action", EndAction(_ids(exposed)), "The benefits of hiding last until then")
        return
    hidden = [who for who in hiders if campaign.position(who).hiding]
    if len(hiders) == 1 and hidden and campaign.rules.stealth.rerolls_to_move:
        yield fast_move(campaign, hidden[0])
    if hidden:
        easiest = min(hidden, key=lambda who: _stealth_total(campaign, who))
        search = all_search(campaign, easiest)
        if search and len(hiders) > 1:
            yield Offer(f"Search for {easiest.name}", search.request, search.tip)
        elif search:
            yield search
    noticed = [who for who in hiders if hiding_state(campaign, who) != "hidden"]
    if noticed:
        yield _hide_again(campaign, noticed)


def fast_move(campaign: Campaign, hider: Character) -> Offer:
    """Offers the shortest move that needs a new roll."""
    free = free_move(campaign, hider)
    text = "Move fast" if campaign.rules.stealth.reroll().stance else "Move far"
    return Offer(text, Move(hider.id, free + _FEET_IN_A_STEP), f"Over {free} ft, with a new roll")


def all_search(campaign: Campaign, hider: Character) -> Offer | None:
    """Offers a search by all who have not noticed the hider, if any of them can search."""
    searchers = [who for who in hidden_from(campaign, hider) if can_watch(campaign, who) and campaign.senses(who)]
    if not searchers:
        return None
    return Offer("All search", Search(_ids(searchers), hider.id), f"All who have not noticed {hider.name} search")


def _hide_again(campaign: Campaign, hiders: list[Character]) -> Offer:
    """Offers to hide again, or first to take cover if the rules ask for it."""
    rules = campaign.rules.stealth
    in_the_open = [who for who in hiders if any(rules.objections(None, campaign.position(who).cover))]
    if in_the_open:
        return Offer("Take cover", Cover(_ids(in_the_open), rules.covers[-1]), campaign.called(in_the_open))
    return Offer("Hide again", Hide(_ids(hiders)), campaign.called(hiders))


def _stealth_total(campaign: Campaign, hider: Character) -> int:
    hiding = campaign.position(hider).hiding
    return hiding.total if hiding else 0


def _ids(characters: list[Character]) -> tuple[int, ...]:
    return tuple(who.id for who in characters)


def after_a_check(campaign: Campaign, event: Event) -> Iterator[Offer]:
    """Offer to mark as suspected those whose plain Stealth check went badly."""
    wary = tuple(
        roll.who.id
        for roll in event.rollers
        if roll.outcome
        and campaign.rules.arouses_suspicion(roll.skill, roll.outcome)
        and not campaign.position(campaign.character(roll.who.id)).suspected
    )
    if wary:
        yield Offer("Mark as suspected", Suspect(wary), "Still hidden, but the guards are wary")


def who_should_sneak(campaign: Campaign) -> Dilemma:
    """The best few PCs, each alone, or all who may hide. It has no answers if there is nobody to hide from."""
    skill = campaign.rules.roles.stealth
    able = [pc for pc in campaign.party if campaign.enemies(pc) and Hide((pc.id,)).is_allowed(campaign)]
    best = sorted(able, key=lambda pc: -campaign.modifier(pc, skill))[:_MOST_LONE_SNEAKS]
    answers = [(f"{pc.name} goes alone", Hide((pc.id,))) for pc in best]
    if len(able) > 1:
        answers.append(("All go", Hide(_ids(able))))
    return Dilemma("Who should sneak?", answers)
