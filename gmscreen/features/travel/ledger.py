"""Writing an hour, or a rest, in the ledger of the road."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.engine.clock import HOUR, Changed, pass_time
from gmscreen.engine.request import Context
from gmscreen.engine.throwing import Result
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.travel import FellIll, Worn
from gmscreen.model.road import Hour, Mark, Road
from gmscreen.rules.travel import FAIR

LEDGER_ROWS = 120  # the log keeps the rest


def use_supplies(campaign: Campaign, cost: float, row: Hour) -> Changed:
    """Writes the row in the ledger, and tells of any shortfall."""
    road = campaign.road
    if not road.counts_supplies:
        cost = min(cost, road.supplies)  # What was foraged is eaten, and the rest is taken for granted.
    left = round(max(0.0, road.supplies - cost), 6)
    short = round(max(0.0, cost - road.supplies), 6)
    ledger = (*road.ledger, replace(row, cost=cost, supplies=left, short=short))[-LEDGER_ROWS:]
    if len(road.ledger) >= LEDGER_ROWS:
        campaign = campaign.with_road(first_day=road.first_day or road.ledger[0].day)
    campaign = campaign.with_road(supplies=left, shortfall=round(road.shortfall + short, 6), ledger=ledger)
    return Changed(campaign, [Notice("ran short")] if short else [])


def add_supplies(campaign: Campaign, found: float, forager: Mark) -> Campaign:
    road = campaign.road
    if found:
        campaign = campaign.with_road(supplies=round(road.supplies + found, 6), shortfall=0)
    row = Hour(campaign.day.number, road.hours, road.weather, marks=(forager,), found=found)
    return use_supplies(campaign, 0, row).campaign


def add_task(
    campaign: Campaign,
    task: Literal["navigate", "shelter"],
    result: Result,
    context: Context,
    helped: tuple[int, ...] = (),
) -> Campaign:
    """Writes a Survival roll that uses no supplies in the ledger."""
    road = campaign.road
    is_lost = task == "navigate" and road.lost
    row = Hour(
        campaign.day.number, road.hours, road.weather, marks=(mark(result),), task=task, helped=helped, lost=is_lost
    )
    return link_last_hour_to_log(use_supplies(campaign, 0, row).campaign, context)


def mark(result: Result) -> Mark:
    check = result.check
    return Mark(result.who.id, check.skill, result.total, result.outcome.key, check.bands[0].lowest, check.lift)


def note_harm(campaign: Campaign, place: int, harm: Change) -> Campaign:
    """Notes on a check of the ledger's newest row what came of failing it."""
    *older, row = campaign.road.ledger
    marks = list(row.marks)
    if isinstance(harm, FellIll):
        marks[place] = replace(marks[place], ailment=harm.ailment or "a new ailment")
    elif isinstance(harm, Worn):
        marks[place] = replace(marks[place], damage=harm.damage, weariness=harm.weariness if harm.worse else "")
    return campaign.with_road(ledger=(*older, replace(row, marks=tuple(marks))))


def _set_out(campaign: Campaign, before: Road) -> Campaign:
    """Puts the travellers on their feet and out of hiding. The pace counts on their checks until they arrive."""
    for pc in campaign.party:
        if not campaign.hindrance(pc) and (upright := pc.standing_up()) is not pc:
            campaign = campaign.with_characters(upright)
        if campaign.position(pc).hiding:
            campaign = campaign.with_position(pc, replace(campaign.position(pc), hiding=None))
    has_arrived = campaign.road.arrived and not before.arrived
    return campaign.with_road(under_way=bool(campaign.rules.travel.paces) and not has_arrived)


def _further(campaign: Campaign, miles: float) -> Campaign:
    road = campaign.road
    gained = 0.0 if road.lost else miles
    return campaign.with_road(
        hours=road.hours + 1,
        harsh_hours=0 if road.weather == FAIR else road.harsh_hours + 1,
        miles=round(road.miles + gained, 6),
        walked=round(road.walked + miles, 6),
        helpers=(),
        lifts={},
        hindered={},
    )


def an_hour_on(campaign: Campaign, miles: float) -> Campaign:
    """An hour's walk for the odds. It leaves the ledger unread, or a plan's odds would tell every total in it apart."""
    return pass_time(_set_out(_further(campaign, miles), campaign.road), HOUR).campaign


def walk(campaign: Campaign, miles: float, marks: tuple[Mark, ...], cost: float) -> Changed:
    """All of an hour that no die decides."""
    road = campaign.road
    row = Hour(
        campaign.day.number, road.hours + 1, road.weather, 0.0 if road.lost else miles, marks=marks, lost=road.lost
    )
    campaign, short = use_supplies(_further(campaign, miles), cost, row)
    campaign, ended = pass_time(_set_out(campaign, road), HOUR)
    return Changed(campaign, [*short, *ended])


def link_last_hour_to_log(campaign: Campaign, context: Context) -> Campaign:
    """Notes in the ledger's newest row where its dice are in the log, so that it can be corrected from there."""
    *older, row = campaign.road.ledger
    return campaign.with_road(ledger=(*older, replace(row, entry=context.entry, round=context.dice.round)))
