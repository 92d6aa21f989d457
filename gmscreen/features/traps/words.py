"""Traps and other hidden things in words."""

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.traps import Found, Harmed, TrapAttack, TrapChange, TrapNow
from gmscreen.model.events import Event
from gmscreen.names import listed
from gmscreen.wording.verdicts import Verdict, figure

TITLES = {
    Action.LOOK: "{who} <looks|look> for {subject}",
    Action.DISARM: "{who} tries to disarm {subject}",
    Action.SPRING: "{subject} springs on {who}",
    Action.CONCEAL: "Hidden: {subject}, {detail}",
    Action.SET_TRAP: "Trap: {subject}",
}


def _harm(change: Harmed) -> str:
    name = change.who.name
    attack = change.attack
    if attack is None:
        return _suffered(change)
    rolled = figure(attack.total) if attack.face is None else f"{figure(attack.total)} (d20 {attack.face})"
    if attack.hits is None:
        return f"It attacks {name} with {rolled}, for {change.damage} damage if that hits"
    if attack.armor is not None:
        rolled += f" against AC {attack.armor}"
    if attack.hits:
        return f"It hits with {rolled}: {_suffered(change)}"
    return f"It misses {name} with {rolled}"


def _suffered(change: Harmed) -> str:
    name = change.who.name
    if change.saved:
        return f"{name} saves, and takes {change.damage} damage" if change.damage else f"{name} escapes it"
    return f"{name} takes {change.damage} damage" if change.damage else f"{name} is caught"


def _attacked(attacks: list[TrapAttack], plain: Verdict) -> Verdict:
    if len(attacks) == 1:
        plain = replace(plain, figure=figure(attacks[0].total))
    plain = replace(plain, sum=plain.headline)
    if any(attack.hits is None for attack in attacks):
        return replace(plain, headline="Ask if it hits", tone="weak")
    if any(attack.hits for attack in attacks):
        return replace(plain, headline="It hits", tone="failure")
    return replace(plain, headline="It misses", tone="strong")


def _trap(event: Event, trap: TrapNow, plain: Verdict) -> Verdict:
    harms = event.all_of(Harmed)
    if trap.state == "disarmed":
        return replace(plain, headline="Disarmed", tone="strong")
    if trap.state != "sprung":
        is_nearer = all(roll.succeeded for roll in event.rollers)
        return replace(plain, headline="A step nearer" if is_nearer else "Still armed")
    attacks = [harm.attack for harm in harms if harm.attack]
    if attacks and not event.rollers:
        return _attacked(attacks, plain)
    if attacks and all(attack.hits is False for attack in attacks):
        return replace(plain, headline="Sprung, and misses", tone="strong")
    if harms and all(harm.saved for harm in harms):
        return replace(plain, headline="Saved", tone="strong")
    failed = sum(not roll.succeeded for roll in event.rollers)
    if event.action is Action.SPRING and failed:
        headline = "Fails the save" if len(event.rollers) == 1 else f"{count(failed, 'save')} failed"
        return replace(plain, headline=headline, tone="failure")
    return replace(plain, headline="Sprung", tone="failure")


def sentence(change: TrapChange) -> str:
    match change:
        case Found(thing, by):
            return f"{thing} is found by {listed(who.name for who in by)}" if by else "Nothing is found"
        case TrapNow(trap, state):
            return f"{trap} is {state}" if state in ("disarmed", "sprung") else ""
        case Harmed():
            return _harm(change)


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if found := event.first_of(Found):
        if found.by:
            return replace(plain, headline="Found", tone="strong")
        return replace(plain, headline="Finds nothing", tone="failure")
    if trap := event.first_of(TrapNow):
        return _trap(event, trap, plain)
    return plain
