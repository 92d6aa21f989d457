"""How a sneak stands: what each watcher brings against a hider, and what the hider can do or suffer next."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.features.stealth.exposure import AttackFromHiding, EndAction, Noise
from gmscreen.features.stealth.odds import chances_to_notice
from gmscreen.features.stealth.offers import all_search, fast_move
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.features.stealth.watchers import can_hear, distance_modifiers, watching_senses
from gmscreen.formatting import signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.hiding import awareness, free_move, hidden_from, only_hears
from gmscreen.odds.question import ask
from gmscreen.rules.check import add_up
from gmscreen.rules.stealth import CoverLevel, StealthRules

Knowledge = Literal["", "Soon", "Notices", "Sees", "Hears"]  # Soon is when the hider's action ends.


class Lookout(NamedTuple):
    """One watcher, as it stands against one hider."""

    who: Character
    scores: dict[str, int]  # the passive score of each sense that can notice the hider, with distance counted
    knows: Knowledge
    remarks: tuple[str, ...]  # such as “30 ft” and “distracted”
    search: Search | None  # None if it has nothing to find, or nothing to search with


def lookouts(campaign: Campaign, hider: Character, *, keeps_still: bool = False) -> list[Lookout]:
    """The hider's watchers: first those who have noticed, then the keenest. `keeps_still` is for one yet to hide."""
    found = [_lookout(campaign, watcher, hider, keeps_still) for watcher in campaign.enemies(hider)]
    return sorted(found, key=lambda each: (not each.knows, not each.scores, -max(each.scores.values(), default=0)))


def _lookout(campaign: Campaign, watcher: Character, hider: Character, keeps_still: bool) -> Lookout:
    hiding = campaign.position(hider).hiding
    for_distance = add_up(distance_modifiers(campaign, watcher, hider))
    senses = watching_senses(campaign, watcher, hiding.still if hiding else keeps_still)
    scores = {sense: campaign.passive(watcher, sense) + for_distance for sense in senses}
    can_search = hiding is not None and bool(senses) and awareness(hiding, watcher) != "yes"
    search = Search((watcher.id,), hider.id) if can_search else None
    return Lookout(watcher, scores, _knowledge(campaign, watcher, hider), _remarks(campaign, watcher, hider), search)


def _knowledge(campaign: Campaign, watcher: Character, hider: Character) -> Knowledge:
    hiding = campaign.position(hider).hiding
    if hiding is None or awareness(hiding, watcher) == "no":
        return ""
    if awareness(hiding, watcher) == "soon":
        return "Soon"
    if not campaign.rules.stealth.hearing:
        return "Notices"
    return "Hears" if campaign.is_blind(watcher) or only_hears(campaign, watcher.id, hiding.sensed) else "Sees"


def _remarks(campaign: Campaign, watcher: Character, hider: Character) -> tuple[str, ...]:
    fight = campaign.scene.fight
    feet = campaign.distance(watcher, hider)
    facts = {
        "has searched": fight is not None and watcher.id in fight.searched,
        f"{feet} ft": feet > 0,
        "distracted": watcher.distracted,
        "deaf": campaign.is_deaf(watcher),
        "blind": campaign.is_blind(watcher),
    }
    return tuple(text for text, holds in facts.items() if holds)


def totals_to_beat(campaign: Campaign, hider: Character) -> dict[str, int]:
    """The hider's kept total as each sense meets it, which size and sniping can make differ. Empty if not hidden."""
    hiding = campaign.position(hider).hiding
    if hiding is None:
        return {}
    senses = campaign.rules.stealth.all_senses
    return {sense: hiding.sides[sense].total if sense in hiding.sides else hiding.total for sense in senses}


def followed(campaign: Campaign, selected: Sequence[Character]) -> list[Character]:
    """Those here who are hidden or suspected, and the selected, in seating order."""
    ids = {who.id for who in selected}
    for who in campaign.present:
        position = campaign.position(who)
        if position.hiding or position.suspected:
            ids.add(who.id)
    return [who for who in campaign.cast.values() if who.id in ids]


def most_at_risk(campaign: Campaign, hiders: Sequence[Character]) -> Character:
    """Of a group, one who is exposed, or else has the lowest total or, if none is hidden, the lowest modifier."""
    totals = {who.id: (not hiding.exposed, hiding.total) for who in hiders if (hiding := campaign.position(who).hiding)}
    if totals:
        return campaign.cast[min(totals, key=totals.__getitem__)]
    return min(hiders, key=lambda who: campaign.modifier(who, campaign.rules.roles.stealth))


def chance_of(campaign: Campaign, roll: Rolling) -> Fraction:
    """The chance that a roll does what it is for: that it hides, keeps hidden, or finds."""
    return ask(campaign, roll, force=True).headline


def notice_chances(campaign: Campaign, hide: Hide) -> dict[int, Fraction]:
    """By watcher, the chance that it notices one character's attempt to hide."""
    (chances,) = chances_to_notice(campaign, hide).values()
    return chances


def cover_in_full(rules: StealthRules, cover: CoverLevel) -> str:
    """A level of cover, with the concealment that is as good."""
    is_total = cover == "superior" and cover in rules.covers
    return f"{rules.cover_name(cover)} or {'total ' if is_total else ''}concealment"


class DiscoveryRisk(NamedTuple):
    """One of the ways in which a hider is found. If it `has_odds`, `consequence` leads up to the chance."""

    text: str
    consequence: str
    request: Request | None  # None if it cannot happen now
    has_odds: bool = False


def moving(campaign: Campaign, hider: Character) -> DiscoveryRisk:
    rules = campaign.rules.stealth
    if not rules.rerolls_to_move:
        return DiscoveryRisk("Moves", "needs no new roll", Move(hider.id, int(campaign.speed(hider))))
    stance = rules.reroll().stance
    consequence = f"at {signed(rules.stances[stance])} to keep it" if stance else "rerolls to keep it"
    text = f"Moves over {free_move(campaign, hider)} ft"
    return DiscoveryRisk(text, consequence, fast_move(campaign, hider).request, has_odds=True)


def making_noise(campaign: Campaign, hiders: Sequence[Character]) -> DiscoveryRisk:
    unaware = {enemy.id: enemy for who in hiders for enemy in hidden_from(campaign, who)}.values()
    hearers = sum(can_hear(campaign, enemy) for enemy in unaware)
    consequence = f"{_share(hearers, len(campaign.enemies(hiders[0])))} can hear"
    return DiscoveryRisk("Makes a noise", consequence, Noise(tuple(who.id for who in hiders)))


def attacking(campaign: Campaign, hider: Character) -> DiscoveryRisk:
    rules = campaign.rules
    consequence = "and is revealed"
    if "edge" in rules.options:
        consequence = "with Edge"
    elif rules.stealth.hidden_condition:
        consequence = "with advantage"
    return DiscoveryRisk("Attacks", consequence, AttackFromHiding(hider.id))


def sniping(campaign: Campaign, hider: Character) -> Move | None:
    """The attack and new roll in one, under rules that have it."""
    stance = campaign.rules.stealth.sniping
    return Move(hider.id, 0, (stance,)) if stance else None


def being_sought(campaign: Campaign, hider: Character) -> DiscoveryRisk:
    offer = all_search(campaign, hider)
    if offer is None:
        return DiscoveryRisk("Is searched for", "nobody can search", None)
    return DiscoveryRisk("Is searched for", "by all, and found", offer.request, has_odds=True)


def ending_action(campaign: Campaign, exposed: Sequence[Character]) -> DiscoveryRisk:
    """What follows for those whose own action has given them away."""
    watchers = campaign.enemies(exposed[0])
    noticers = sum(any(_knowledge(campaign, watcher, who) for who in exposed) for watcher in watchers)
    consequence = f"{_share(noticers, len(watchers))} will notice"
    return DiscoveryRisk("Ends the action", consequence, EndAction(tuple(who.id for who in exposed)))


def _share(some: int, of: int) -> str:
    if not some:
        return "nobody"
    if some < of:
        return f"{some} of {of}"
    return {1: "the watcher", 2: "both"}.get(of, f"all {of}")


def sneak_basis(campaign: Campaign) -> object:
    """All that a sneak depends on. It is cheap to compare, and most other rolls leave it alone."""
    scene = campaign.scene
    pace = campaign.kept_pace if campaign.road.under_way else ""
    searched = scene.fight.searched if scene.fight else None
    return campaign.rules, campaign.present, scene.positions, scene.apart, scene.effects, scene.threat, pace, searched
