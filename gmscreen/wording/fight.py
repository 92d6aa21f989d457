"""Fights and wounds in words."""

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import fight as changes
from gmscreen.model.events import Event
from gmscreen.model.status import death_saves
from gmscreen.names import listed
from gmscreen.rules.check import D20
from gmscreen.rules.outcome import Tone
from gmscreen.wording.verdicts import Tile, Verdict, figure, gladness


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise round"


def sentence(change: changes.FightChange) -> str:
    match change:
        case changes.TurnBegins(who, number):
            return f"{round_name(number)}: {who.name} acts"
        case changes.Surprised(who):
            return f"Surprised: {listed(each.name for each in who)}"
        case changes.DeathSaves(who, failures, successes) if successes:
            return f"Death saves of {who.name}: {death_saves(successes, failures)}"
        case changes.DeathSaves(who, failures):
            return f"{who.name} has failed {count(failures, 'death save')}"
        case changes.Wounds():
            return f"{change.who.name}: {_standing(change)}"


def _standing(wounds: changes.Wounds) -> str:
    parts = [f"{figure(wounds.left)} of {wounds.most}" if wounds.left is not None else f"{wounds.taken} damage in all"]
    if wounds.left is None and not wounds.taken:
        parts = []
    if wounds.life != "up" or wounds.was != "up" or not parts:
        parts.append(wounds.life)
    return ", ".join(parts)


def _tone(campaign: Campaign, wounds: changes.Wounds) -> Tone:
    is_better = wounds.change > 0 or (wounds.was == "dying" and wounds.life in ("up", "stable"))
    if is_better:
        return gladness(campaign, wounds.who, "strong")
    return gladness(campaign, wounds.who, "failure") if wounds.change or wounds.life != "up" else "neutral"


def _signed(wounds: changes.Wounds) -> str:
    return f"+{wounds.change}" if wounds.change > 0 else figure(wounds.change)


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    turn = event.first_of(changes.TurnBegins)
    wounds = event.all_of(changes.Wounds)
    if turn:
        told = tuple(text for text in plain.told if text != sentence(turn))
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return Verdict(f"{turn.who.name} acts", told=told, sum=round_name(turn.round), tiles=tiles)
    if event.action is Action.JOIN_FIGHT:
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return replace(plain, headline="Into the fight", tone="neutral", tiles=tiles)
    if event.action is Action.STRIKE_AT:
        return _attack(campaign, event, plain)
    if len(wounds) > 1:
        tiles = tuple(Tile(each.who.name, _signed(each), _standing(each), _tone(campaign, each)) for each in wounds)
        return replace(plain, tone=_tone(campaign, wounds[0]), told=(), tiles=tiles)
    if wounds:
        return _one_wounded(campaign, event, wounds[0], plain)
    return plain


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
    natural = naturals.get(roll.kept or 0) if roll.faces else None
    return replace(plain, headline=headline, told=(*plain.told, natural) if natural else plain.told)


def _one_wounded(campaign: Campaign, event: Event, wounds: changes.Wounds, plain: Verdict) -> Verdict:
    found = plain
    if not event.rollers:
        found = replace(found, figure=_signed(wounds), tone=_tone(campaign, wounds))
    if wounds.life != wounds.was:
        return replace(found, headline=f"{wounds.who.name} is {wounds.life}", tone=_tone(campaign, wounds))
    if event.rollers and event.rollers[0].outcome:
        return replace(found, headline=event.rollers[0].outcome.label)
    return found
