"""How things stand in each tracker, in the one line that it shows while it is folded."""

from typing import NamedTuple

from gmscreen.features.fight.words import whose_turn
from gmscreen.formatting import amount, count
from gmscreen.model.hiding import hidden_from, hiding_state
from gmscreen.model.turns import acting, fights_the_party
from gmscreen.table.table import Table


class Summary(NamedTuple):
    """A line for the GM, with the tone in which to show it."""

    text: str
    tone: str = "muted"


def of_stealth(table: Table) -> Summary:
    campaign = table.campaign
    positions = campaign.scene.positions
    hiders = [who for who in campaign.present if who.id in positions and positions[who.id].hiding]
    if not hiders:
        return Summary("Nobody is hidden")
    is_safe = all(hiding_state(campaign, who) == "hidden" for who in hiders)
    tone = "strong" if is_safe else "weak"
    if len(hiders) > 1:
        return Summary(f"{len(hiders)} are hiding", tone)
    (who,) = hiders
    if hiding_state(campaign, who) == "exposed":
        return Summary(f"{who.name} is exposed", tone)
    fooled = len(hidden_from(campaign, who))
    watchers = len(campaign.enemies(who))
    if not is_safe:
        return Summary(f"{who.name} is hidden from {fooled} of {watchers}", tone)
    whom = {0: "", 1: "", 2: " from both"}.get(watchers, f" from all {watchers}")
    return Summary(f"{who.name} is hidden{whom}", tone)


def of_talk(table: Table) -> Summary:
    npc = table.npc
    if npc is None:
        return Summary("Nobody to talk to")
    if npc.fallen:
        return Summary(f"{npc.name} is {'dead' if npc.health.life == 'dead' else 'unconscious'}")
    if fights_the_party(table.campaign, npc):
        return Summary(f"{npc.name} is fighting the party")
    return Summary(f"{npc.name} is {table.campaign.attitude(npc).lower()}")


def of_travel(table: Table) -> Summary:
    road = table.campaign.road
    if road.arrived:
        place = f"At {road.journey}"
    elif road.goal:
        place = f"{amount(road.miles)} of {count(road.goal, 'mile')}"
    elif road.miles:
        place = count(road.miles, "mile")
    else:
        return Summary("No journey")
    if road.lost:
        return Summary(f"Lost · {place}", "failure")
    if road.shortfall:
        return Summary(f"{place} · out of supplies", "failure")
    return Summary(f"{place} · {count(road.supplies, 'supply', 'supplies')}" if road.supplies else place)


def of_fight(table: Table) -> Summary:
    campaign = table.campaign
    if dying := [who.name for who in campaign.present if who.with_party and who.health.dying]:
        return Summary(f"{dying[0]} is dying" if len(dying) == 1 else f"{len(dying)} are dying", "failure")
    fight = campaign.scene.fight
    if fight is None:
        return Summary("No fight")
    who = acting(campaign)
    when = f"Round {fight.round}" if fight.round else "Surprise round"
    return Summary(f"{when} · {whose_turn(who.name, campaign.hindrance(who))}" if who else when, "text")
