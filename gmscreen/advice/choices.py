"""Plans side by side: reading those that a scene keeps, naming their steps, and following one in play."""

import json
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import msgspec

from gmscreen.engine.dice import Dice
from gmscreen.engine.measure import Ending, Failing, Known, Settled
from gmscreen.engine.request import Context, Request
from gmscreen.engine.rolling import Group, Rolling
from gmscreen.errors import Refusal
from gmscreen.features.travel.march import March
from gmscreen.model.campaign import Campaign
from gmscreen.model.draws import Draw, Role
from gmscreen.model.events import Event
from gmscreen.model.scene import Choice
from gmscreen.narration.titles import title
from gmscreen.odds.plans import is_rolled_by_enemies, wanted_successes
from gmscreen.odds.question import Question


class NamedPlan(NamedTuple):
    """One choice, as the odds take it. With no name it is called after its steps."""

    steps: tuple[Question, ...]
    name: str = ""


def kept_step(request: Request) -> str:
    from gmscreen import catalogue

    return json.dumps(catalogue.written(request))


def kept(name: str, requests: Iterable[Request]) -> Choice:
    return Choice(name, tuple(map(kept_step, requests)))


def course(campaign: Campaign, choice: Choice) -> NamedPlan:
    from gmscreen import catalogue

    try:
        requests = [catalogue.read(json.loads(step)) for step in choice.steps]
    except (ValueError, msgspec.ValidationError):
        raise Refusal("A step of this choice cannot be read. Remove it, and add it again.") from None
    return NamedPlan(tuple(Question(_by_those_left(campaign, request)) for request in requests), choice.name)


def _by_those_left(campaign: Campaign, request: Request) -> Request:
    """A group's roll without those who have fallen or gone since it was kept, provided that someone is left."""
    if not isinstance(request, Group):
        return request
    lost = {who for who in request.who if who not in campaign.cast or campaign.hindrance(campaign.cast[who])}
    if not lost or lost == set(request.who) or request.is_allowed(campaign):
        return request
    return request.without_rollers(lost)


def step_titles(campaign: Campaign, steps: Sequence[Question]) -> list[str]:
    """Each step's title, for the GM. The steps are played on a copy, so that a search has someone to search for."""
    titles = []
    for step in steps:
        try:
            campaign, event = step.request.play(campaign, Context(_DiceThatFavourRollers(), force=True))
        except Refusal:
            titles.append("A step that cannot be played now")
            continue
        titles.append(title(event))
    return titles


def proviso(campaign: Campaign, steps: Sequence[Question]) -> str:
    """What a plan's odds suppose, for the GM alone, or an empty string."""
    marches = any(isinstance(step.request, March) for step in steps)
    return "if no encounter stops the march" if marches and campaign.road.encounters else ""


class _DiceThatFavourRollers(Dice):
    """Rollers throw 20, and all else 1."""

    def __init__(self) -> None:
        super().__init__(Random(0))

    def _faces(self, wanted: Draw) -> tuple[int, ...]:
        if wanted.role is Role.ORDER:
            return tuple(range(wanted.count))
        return (wanted.sides if wanted.role is Role.ROLLER else 1,) * wanted.count


def played_kindly(campaign: Campaign, request: Request) -> Campaign:
    return request.play(campaign, Context(_DiceThatFavourRollers(), force=True)).campaign


def went_well(before: Campaign, roll: Rolling, event: Event, after: Campaign) -> bool | None:
    """Whether a step that was just played went the party's way, or None if it has more rolls to come."""
    measure = roll.measure(before, 1)
    if isinstance(measure, Ending):
        if measure.most_rolls > 1 and measure.roll(after):
            return None
        return measure.read(after).success != is_rolled_by_enemies(before, roll)
    if isinstance(measure, Settled):
        return measure.outcome.success
    if isinstance(measure, Failing | Known):
        return all(each.succeeded for each in event.rollers)
    successes = sum(each.succeeded for each in event.rollers)
    return successes in wanted_successes(before, roll, measure, len(event.rollers))
