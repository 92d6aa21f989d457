"""What can happen to a hider: the small changes from which every rule of stealth is built."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Done, done
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.stealth import HidingNow
from gmscreen.model.character import Character
from gmscreen.model.hiding import actions_ended, endings_told, hidden_from, hiding_state
from gmscreen.model.named import all_named, named
from gmscreen.rules.stealth import Hiding, Sensed


def with_hiding(campaign: Campaign, who: Character, hiding: Hiding | None) -> Campaign:
    """Sets a character's hiding. None makes them visible."""
    return campaign.with_position(who, replace(campaign.position(who), hiding=hiding))


def record_senses(campaign: Campaign, who: Character, sensed: Iterable[Sensed]) -> Campaign:
    """Records which senses noticed the hider, where the rules tell sight from hearing."""
    hiding = campaign.position(who).hiding
    if hiding is None or not campaign.rules.stealth.hearing:
        return campaign
    return with_hiding(campaign, who, replace(hiding, sensed=tuple(dict.fromkeys((*hiding.sensed, *sensed)))))


def _watcher_ids(campaign: Campaign, who: Character) -> list[int]:
    return [enemy.id for enemy in campaign.enemies(who)]


def be_noticed(campaign: Campaign, who: Character, noticers: Sequence[int] | None) -> Campaign:
    """The hider is noticed at once by these watchers or, with None, by everyone."""
    hiding = campaign.position(who).hiding
    if hiding is None or (noticers is not None and not noticers):
        return campaign
    return with_hiding(campaign, who, campaign.rules.stealth.noticed(hiding, noticers, _watcher_ids(campaign, who)))


def give_self_away(campaign: Campaign, who: Character, noticers: Sequence[int] | None) -> Campaign:
    """The hider's own action gives them away to these watchers or, with None, to everyone.

    Under some rules that leaves the hider "exposed": still hidden, but only until the action ends.
    """
    hiding = campaign.position(who).hiding
    if hiding is None or (noticers is not None and not noticers):
        return campaign
    return with_hiding(campaign, who, campaign.rules.stealth.broken(hiding, noticers, _watcher_ids(campaign, who)))


def end_others_exposure(campaign: Campaign, acting: Sequence[int]) -> Changed:
    """Ends the action of every exposed hider but those who are `acting` now."""
    after = actions_ended(campaign, but=acting)
    return Changed(after, endings_told(campaign, after))


def stop_keeping_still(campaign: Campaign, who: Character) -> Campaign:
    """Ends the stance in which a hider cannot be heard."""
    hiding = campaign.position(who).hiding
    if hiding is None or not hiding.still:
        return campaign
    return with_hiding(campaign, who, replace(hiding, still=False))


def report_hiding(
    campaign: Campaign,
    action: Action,
    hiders: Sequence[Character],
    other_changes: Iterable[Change] = (),
    subject: str = "",
    detail: str = "",
) -> Done:
    """Finishes a request, with an event that tells whether each of these characters is now hidden."""
    changes: list[Change] = []
    for who in hiders:
        hiding = campaign.position(who).hiding
        state = hiding_state(campaign, who)
        unaware = all_named(hidden_from(campaign, who)) if state == "partly hidden" else ()
        changes.append(HidingNow(named(who), state, hiding.total if hiding else None, unaware))
    party = campaign.is_the_party(hiders)
    return done(
        campaign, action, hiders, subject=subject, detail=detail, changes=[*changes, *other_changes], party=party
    )
