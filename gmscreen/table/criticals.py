"""What a critical does to the damage of the loaded attack, as soon as the table's dice make it one."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, planning
from gmscreen.features.fight.blows import Blow
from gmscreen.features.fight.power_dice import CONFIRMATION, Critical, critical_of, key, parsed
from gmscreen.features.fight.power_results import is_confirmed_by_the_app
from gmscreen.features.fight.powers import UsePower
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.fight import Struck
from gmscreen.rules.dice import Expression


class CriticalPart(NamedTuple):
    """A part of the damage on a critical: all the `dice` that it then has, unless it counts for its `most`."""

    dice: Expression
    most: int | None = None


def critical_parts(campaign: Campaign, use: UsePower) -> dict[int, CriticalPart]:
    """The parts that a critical changes, by `Loose.at`. One that several blows share needs them all to be criticals."""
    blows = use.blows(campaign)
    criticals = list(_are_critical(campaign, use, blows))
    plain = {blow.throw for blow, is_critical in zip(blows, criticals, strict=True) if not is_critical}
    parts = {}
    for blow in blows:
        for slot in () if blow.throw in plain else use.slots(campaign, blow):
            critical = critical_of(campaign.rules, slot, use.power.multiplier)
            if critical != Critical():
                parts[slot.at] = CriticalPart(_whole(slot.dice, critical), critical.most)
    return parts


def threats(campaign: Campaign, use: UsePower) -> list[int]:
    """The second rolls that the table's d20s call for, by `Loose.at`. The damage depends on them."""
    attacks = _thrown_attacks(campaign, use)
    return [key(place, CONFIRMATION) for place, struck in attacks if struck.confirmation is not None]


def _thrown_attacks(campaign: Campaign, use: UsePower) -> Iterator[tuple[int, Struck]]:
    """The place of each attack whose d20 the table has thrown, and how it lands."""
    if use.rolls_attack and use.approach.has_dice:
        attempts = use.plan(campaign, planning(force=True)).rollers
        trial = use.play(campaign, Context(Dice(Random(0)), force=True)).event
        for place, (attempt, struck) in enumerate(zip(attempts, trial.all_of(Struck), strict=False)):
            if attempt.faces or attempt.called is not None:
                yield place, struck


def _are_critical(campaign: Campaign, use: UsePower, blows: list[Blow]) -> Iterator[bool]:
    """Whether each blow, if it hits, is known to be a critical. No die that the app has yet to roll counts."""
    typed = [False] * len(blows)
    for place, struck in _thrown_attacks(campaign, use):
        typed[place] = struck.landing == "critical" and not is_confirmed_by_the_app(use, place, struck)
    for blow, is_typed in zip(blows, typed, strict=True):
        yield is_typed or (use.power.attack is not None and (use.critical or blow.is_sure_critical(campaign)))


def _whole(own: Expression, critical: Critical) -> Expression:
    """A part's own dice and a critical's further ones, in the order in which their faces are taken."""
    extra = critical.extra
    if extra is None:
        return own
    constant = own.constant + critical.added
    bonus = f"{constant:+}" if constant else ""
    if len(own.terms) == 1 and not own.terms[0].rerolled and own.terms[0].keep == own.terms[0].count:
        (term,) = own.terms
        if (term.sign, term.least, term.multiplier) == (1, 1, 1):
            return parsed(f"{term.count + extra.terms[0].count}d{term.sides}{bonus}")
    return parsed(f"{own.text}+{extra.text}" + (f"{critical.added:+}" if critical.added else ""))
