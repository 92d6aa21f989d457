"""Fights in words."""

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import fight as changes
from gmscreen.model.events import Event
from gmscreen.names import listed
from gmscreen.rules.check import D20
from gmscreen.wording.verdicts import Verdict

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
    Action.STRIKE_AT: "{who}: {subject}[ at {whom}]",
}


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise round"


def sentence(change: changes.FightChange) -> str:
    match change:
        case changes.TurnBegins(who, number):
            return f"{round_name(number)}: {who.name} acts"
        case changes.EffectBegan(bearer, _, description):
            return f"{bearer.name}: {description}"
        case changes.SaveDue(who, purpose):
            return f"{who.name} has a save to make, to {purpose}"
        case changes.ConcentrationEnded(who, spell):
            return f"{who.name} is no longer concentrating on {spell}"
        case changes.Surprised(who):
            return f"Surprised: {listed(each.name for each in who)}"


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    turn = event.first_of(changes.TurnBegins)
    if turn:
        told = tuple(text for text in plain.told if text != sentence(turn))
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return Verdict(f"{turn.who.name} acts", told=told, sum=round_name(turn.round), tiles=tiles)
    if event.action is Action.JOIN_FIGHT:
        tiles = tuple(replace(tile, word="", tone="neutral") for tile in plain.tiles)
        return replace(plain, headline="Into the fight", tone="neutral", tiles=tiles)
    if event.action is Action.STRIKE_AT:
        return _attack(campaign, event, plain)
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
    missed_after_all = roll.natural == D20 and not roll.succeeded
    natural = None if missed_after_all else naturals.get(roll.natural or 0)
    return replace(plain, headline=headline, told=(*plain.told, natural) if natural else plain.told)
