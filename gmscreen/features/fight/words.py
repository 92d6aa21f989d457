"""Fights in words."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import fight as changes
from gmscreen.model.changes.care import Wounds
from gmscreen.model.events import Event
from gmscreen.names import listed
from gmscreen.rules.check import D20
from gmscreen.wording.verdicts import Tile, Verdict

TITLES = {
    Action.START_FIGHT: "Initiative",
    Action.JOIN_FIGHT: "{who} <joins|join> the fight",
    Action.LEAVE_FIGHT: "{who} <leaves|leave> the fight",
    Action.END_FIGHT: "The fight is over",
    Action.END_TURN: "{round}: {who} acts",
    Action.DELAY: "{who} delays",
    Action.RECHARGE: "{who} rolls to recharge {subject}",
    Action.SET_USES: "{who}: {subject}, {detail} left",
    Action.SPEND_USE: "{who} uses {subject}",
    Action.SAVE_TO_END: "{who} saves to end {subject}",
    Action.CONCENTRATE: "{who}: concentration on {subject}",
    Action.END_CONCENTRATION: "{who} lets {subject} end",
    Action.REORDER: "{who} acts {detail}[ {whom}]",
    Action.USE_POWER: "{who}: {subject}[ at {whom}]",
    Action.STRIKE_AT: "{who}: {subject}[ at {whom}]",
}


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise round"


def whose_turn(name: str, hindrance: str) -> str:
    return f"{name} is {hindrance}" if hindrance else f"{name} acts"


def sentence(change: changes.FightChange) -> str:
    match change:
        case changes.TurnBegins(who, number, hindrance):
            return f"{round_name(number)}: {whose_turn(who.name, hindrance)}"
        case changes.EffectBegan(bearer, _, description):
            return f"{bearer.name}: {description}"
        case changes.SaveDue(who, purpose):
            return f"{who.name} has a save to make, to {purpose}"
        case changes.ConcentrationEnded(who, spell):
            return f"{who.name} is no longer concentrating on {spell}"
        case changes.Struck():
            return _struck(change)
        case changes.Surprised(who):
            return f"Surprised: {listed(each.name for each in who)}"


def _struck(struck: changes.Struck) -> str:
    """What an attack's roll does not say by itself."""
    on = f" on {struck.whom.name}" if struck.whom else ""
    if struck.landing == "critical":
        return f"A critical{on}" + ("" if struck.confirmation is None else f", confirmed with {struck.confirmation}")
    if struck.is_open_threat:
        remedy = f"If {struck.confirmation} confirms it, undo and give the AC"
        return f"With no AC known, the threat{on} deals a plain hit. {remedy}"
    return "" if struck.confirmation is None else f"The threat{on} is not confirmed, with {struck.confirmation}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    turn = event.first_of(changes.TurnBegins)
    if turn:
        told = tuple(text for text in plain.told if text != sentence(turn))
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return Verdict(whose_turn(turn.who.name, turn.hindrance), told=told, sum=round_name(turn.round), tiles=tiles)
    if event.action is Action.JOIN_FIGHT:
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return replace(plain, headline="Into the fight", tone="neutral", tiles=tiles)
    if event.action is Action.STRIKE_AT:
        return _attack(campaign, event, plain)
    if event.action is Action.USE_POWER:
        return _power(event, plain)
    return plain


_LANDINGS = {"miss": "Misses", "hit": "Hits", "critical": "Critical hit on", "unjudged": "Ask if it hits"}
_VICTIMS_LOT = {"miss": "Is missed", "hit": "Is hit", "critical": "Takes a critical"}
_BEFORE_DAMAGE = {"miss": "Missed", "hit": "Hit", "critical": "Critical"}


def _power(event: Event, plain: Verdict) -> Verdict:
    struck = event.all_of(changes.Struck)
    rollers = event.rollers
    if len(struck) > 1:
        hits = sum(each.landing in ("hit", "critical") for each in struck)
        tiles = _by_victim(plain.tiles, struck, event.all_of(Wounds))
        has_one_target = len({roll.target for roll in rollers}) == 1
        details = plain.sum if has_one_target else plain.title
        headline = f"{hits} of {len(struck)} hit"
        if unjudged := sum(each.landing == "unjudged" for each in struck):
            headline = "Ask if they hit" if unjudged == len(struck) else f"{headline}, {unjudged} to ask about"
        return replace(plain, headline=headline, sum=details, tiles=tiles)
    if struck and struck[0].whom:
        headline = f"{_LANDINGS[struck[0].landing]} {struck[0].whom.name}"
        if struck[0].landing == "unjudged":
            return replace(plain, headline=_LANDINGS["unjudged"])
        return replace(plain, headline=headline + _damage_and_fall(event))
    if struck or not rollers:
        return plain
    if len(rollers) > 1:
        return replace(plain, headline=f"{sum(roll.succeeded for roll in rollers)} of {len(rollers)} save")
    headline = f"{rollers[0].who.name} {'saves' if rollers[0].succeeded else 'fails'}"
    return replace(plain, headline=headline + _damage_and_fall(event))


def _by_victim(tiles: tuple[Tile, ...], struck: Sequence[changes.Struck], wounds: Sequence[Wounds]) -> tuple[Tile, ...]:
    """One attacker's tiles are told apart by whom each attack was at, and say what it cost them."""
    if len(tiles) != len(struck):
        return tiles
    tiles = tuple(
        replace(tile, word="Ask") if each.landing == "unjudged" else tile
        for tile, each in zip(tiles, struck, strict=True)
    )
    if len({each.who for each in struck}) > 1:
        return tiles
    is_one_each = len({each.whom for each in struck}) == len(struck)
    taken = {each.who: -each.change for each in wounds if each.change < 0 and is_one_each}
    found = []
    for tile, each in zip(tiles, struck, strict=True):
        word = _VICTIMS_LOT.get(each.landing, tile.word)
        if each.whom in taken and each.landing in _BEFORE_DAMAGE:
            word = f"{_BEFORE_DAMAGE[each.landing]}, takes {taken[each.whom]}"
        found.append(replace(tile, who=each.whom.name, word=word) if each.whom else tile)
    return tuple(found)


def _damage_and_fall(event: Event) -> str:
    """Such as “: 9 damage, dying”, for a power with one victim."""
    wounds = event.first_of(Wounds)
    if wounds is None or wounds.change > 0:
        return ""
    return f": {-wounds.change} damage" + (f", {wounds.life}" if wounds.life != wounds.was else "")


def _attack(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    (roll,) = event.rollers
    headline = roll.outcome.label if roll.outcome else plain.headline
    if event.whom and roll.target:
        headline += f" {event.whom[0].name}"
    naturals = {1: "A natural 1 always misses.", D20: "A natural 20 always hits. What a critical does is yours to say."}
    if campaign.rules.critical_dice > 1:
        naturals[D20] = "A natural 20 is a critical hit, which has extra damage dice."
    elif campaign.rules.critical_multiplier > 1:
        naturals[D20] = "A natural 20 always hits. It is a critical if you confirm it."
    missed_after_all = roll.natural == D20 and not roll.succeeded
    natural = None if missed_after_all else naturals.get(roll.natural or 0)
    return replace(plain, headline=headline, told=(*plain.told, natural) if natural else plain.told)
