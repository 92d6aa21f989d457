"""Challenges, investigations, hidden things and traps in words."""

from msgspec.structs import replace

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import THE_PARTY, Campaign
from gmscreen.model.changes import tasks as changes
from gmscreen.model.events import Event
from gmscreen.model.scene import Fact
from gmscreen.names import listed
from gmscreen.wording.verdicts import Verdict, figure


def sentences(change: changes.TasksChange) -> list[str]:
    match change:
        case changes.Overcome(challenge):
            return [f"{challenge} is overcome"]
        case changes.Stopped(who):
            return [f"{who.name if who else THE_PARTY} is stopped, and risks the alarm or the trap"]
        case changes.Tally(successes, failures, _, needs, most):
            return [f"{successes} of {needs} successes, {failures} of {most} failures"] if needs else []
        case changes.TookDowntime(who, hours):
            return [f"Time: {count(hours, 'hour')} of {who.name}’s downtime"]
        case changes.FactsDealt():
            return _facts(change)
        case changes.Found(thing, by):
            return [f"{thing} is found by {listed(who.name for who in by)}" if by else "Nothing is found"]
        case changes.TrapNow(trap, state):
            return [f"{trap} is {state}"] if state in ("disarmed", "sprung") else []
        case changes.Harmed():
            return [_harm(change)]


def _harm(change: changes.Harmed) -> str:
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


def _suffered(change: changes.Harmed) -> str:
    name = change.who.name
    if change.saved:
        return f"{name} saves, and takes {change.damage} damage" if change.damage else f"{name} escapes it"
    return f"{name} takes {change.damage} damage" if change.damage else f"{name} is caught"


def fact(dealt: Fact) -> str:
    return f"{'True' if dealt.true else 'False'}: {dealt.text or '(a blank for you to fill)'}"


def _facts(change: changes.FactsDealt) -> list[str]:
    if not change.listed:
        return []
    if not change.facts:
        return ["Nothing is learned"]
    true = sum(each.true for each in change.facts)
    return [f"{true} of {count(len(change.facts), 'fact')} true", *map(fact, change.facts)]


def _attacked(attacks: list[changes.TrapAttack], plain: Verdict) -> Verdict:
    if len(attacks) == 1:
        plain = replace(plain, figure=figure(attacks[0].total))
    plain = replace(plain, sum=plain.headline)
    if any(attack.hits is None for attack in attacks):
        return replace(plain, headline="Ask if it hits", tone="weak")
    if any(attack.hits for attack in attacks):
        return replace(plain, headline="It hits", tone="failure")
    return replace(plain, headline="It misses", tone="strong")


def _trap(event: Event, trap: changes.TrapNow, plain: Verdict) -> Verdict:
    harms = event.all_of(changes.Harmed)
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


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    if found := event.first_of(changes.Found):
        return replace(
            plain, headline="Found" if found.by else "Finds nothing", tone="strong" if found.by else "failure"
        )
    if trap := event.first_of(changes.TrapNow):
        return _trap(event, trap, plain)
    if event.first_of(changes.Overcome):
        return replace(plain, headline="Overcome", tone="strong")
    if event.first_of(changes.Stopped):
        return replace(plain, headline="Stopped", tone="failure")
    return plain
