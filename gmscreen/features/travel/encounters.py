"""A journey's table of encounters: choosing it, and rolling for it on the march. The players are told none of it."""

import re
from collections.abc import Mapping

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.plan import Loose
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.tables.finding import as_written_now
from gmscreen.features.tables.rolling import land_on_row
from gmscreen.features.tables.rows import flaws
from gmscreen.features.tables.words import row_text
from gmscreen.features.travel.ledger import link_last_hour_to_log, use_supplies
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Warned
from gmscreen.model.changes.tables import EncounterChecked
from gmscreen.model.random_tables import Encounters
from gmscreen.model.road import Hour
from gmscreen.rules.dice import expression

# The `at` of a march's two loose dice.
CHANCE_DIE = 0
ROW_DIE = -1
_CHANCE = re.compile(r"([0-9]{1,3}) ?(?:%|(?:in|/) ?([0-9]{1,3}))")


def read_chance(text: str) -> tuple[int, int]:
    """The chance and the die's sides, from “1 in 6” or “15%”."""
    found = _CHANCE.fullmatch(text.strip().lower())
    if found is None:
        raise Refusal(f"“{text}” is not a chance. Write it like 1in6 or 15%.")
    return int(found[1]), int(found[2] or 100)


class SetEncounters(Request, frozen=True):
    """Gives the journey under way a table, or with None takes it away."""

    encounters: Encounters | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        chosen = self.encounters
        campaign = campaign.with_road(encounters=chosen)
        if chosen is None:
            return done(campaign, Action.SET_ROAD, subject="No encounters")
        limits.within("The die for an encounter", chosen.sides, 2, 100)
        limits.within("The chance of an encounter", chosen.chance, 1, chosen.sides)
        warnings = [Warned(flaw.removesuffix(".")) for flaw in flaws(chosen.table)]
        return done(campaign, Action.SET_ROAD, subject=f"Encounters: {chosen.summary}", changes=warnings)


def next_check(campaign: Campaign, within: int) -> int | None:
    """The hour of the day's march that ends with the next throw, if that is within so many more."""
    road = campaign.road
    hours = range(road.hours + 1, road.hours + 1 + min(within, limits.REPEATS))
    return next((hour for hour in hours if road.encounters and road.encounters.is_due(hour)), None)


def encounter_dice(campaign: Campaign, hours: int) -> tuple[Loose, ...]:
    """The dice that the GM may throw for a march of so many hours."""
    chosen = campaign.road.encounters
    if chosen is None or next_check(campaign, hours) is None:
        return ()
    table = as_written_now(campaign, chosen)
    return (
        Loose("Encounter", expression(f"d{chosen.sides}"), CHANCE_DIE, f"An encounter on {chosen.chance} or less"),
        Loose("Row", expression(table.dice), ROW_DIE, f"{table.name}, if there is an encounter"),
    )


def check_for_encounter(campaign: Campaign, context: Context, given: Mapping[int, tuple[Given, ...]]) -> Changed:
    """Rolls for the hour just marched, if a throw is due, and writes what is met in the ledger."""
    road = campaign.road
    chosen = road.encounters
    if chosen is None or not chosen.is_due(road.hours):
        return Changed(campaign, [])
    thrown = throw_loose(context.dice, expression(f"d{chosen.sides}"), given.get(CHANCE_DIE, ()), CHANCE_DIE)
    checked = EncounterChecked(road.hours, thrown.total, chosen.chance, chosen.sides)
    if thrown.total > chosen.chance:
        return Changed(campaign, [checked])
    table = as_written_now(campaign, chosen)
    total = throw_loose(context.dice, expression(table.dice), given.get(ROW_DIE, ()), ROW_DIE).total
    campaign, rolled = land_on_row(campaign, chosen.scene, table, total)
    row = Hour(campaign.day.number, road.hours, road.weather, task="encounter", met=row_text(rolled))
    return Changed(link_last_hour_to_log(use_supplies(campaign, 0, row).campaign, context), [checked, rolled])
