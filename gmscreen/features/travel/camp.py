"""A night in camp as one step: foraging, the long rest with its meal, and the recovery checks that fall due."""

from typing import ClassVar

from msgspec.structs import replace

from gmscreen.engine.clock import DAY, HOUR, pass_time
from gmscreen.engine.measure import Measure, Settled, Successes
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done, planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.ailments import Recover
from gmscreen.features.care.dying import forbid_resting
from gmscreen.features.travel.march import travellers
from gmscreen.features.travel.rest import Rest
from gmscreen.features.travel.survival import Forage, best_at_survival
from gmscreen.formatting import count
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Notice
from gmscreen.model.changes.travel import ChecksDue
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.names import listed
from gmscreen.rules.outcome import Outcome

_MORNING = 8 * HOUR
_NIGHTFALL = 20 * HOUR
_RESTED = Outcome("rested", "Rested", success=True, tone="moderate")


def forager(campaign: Campaign) -> Character | None:
    """The best of those whom the rules allow to forage now."""
    rules = campaign.rules
    for who in best_at_survival(campaign):
        trained = rules.trained(who.sheet, rules.roles.survival)
        objections = list(rules.travel.forage_objections(who.name, trained, campaign.road.weather))
        if not objections and who.id not in campaign.day.foraged and not who.health.dying:
            return who
    return None


class Camp(Rolling, frozen=True):
    """The forager's die comes first, and then those of the morning's recovery checks."""

    area: ClassVar[Area] = Area.TRAVEL
    once: ClassVar[bool] = True

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(dict.fromkeys(check.who for check in _checks(campaign)))

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        forbid_resting(campaign, context)
        travellers(campaign)
        if self.approach.helpers or self.approach.opponents:
            raise Refusal("A camp has no helpers or opponents. To forage with help, do that first.")
        approach = self.approach.unthrown()
        attempts: list[Attempt] = []
        if who := forager(campaign):
            attempts += Forage(who.id, approach=approach).plan(campaign, context).rollers
        morning = _slept(campaign, planning(force=True)).campaign
        for check in _due(morning):
            plan = replace(check, approach=approach).plan(morning, context)
            attempts += plan.rollers
            morning = spend(morning, plan)
        attempts = [replace(attempt, edge_face=self.approach.edge_face) for attempt in attempts]
        return Planner(campaign, context, self.approach).plan(attempts)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        parts: list[Event] = []
        if results and results[0].check.skill == campaign.rules.roles.survival:
            campaign, foraged = Forage(results[0].who.id).settle(campaign, results[:1], context)
            parts.append(foraged)
            results = results[1:]
        campaign, rested = _slept(campaign, context)
        parts.append(rested)
        for check, result in zip(_due(campaign), results, strict=True):
            campaign, recovered = check.settle(campaign, (result,), context)
            parts.append(recovered)
        # The day whose pace foraging slows is over.
        changes = [change for part in parts for change in part.changes if change != Notice("slowed")]
        return done(campaign, Action.CAMP, changes=[each for each in changes if not isinstance(each, ChecksDue)])

    def title(self, campaign: Campaign, times: int) -> str:
        checks = _checks(campaign)
        parts = [f"{campaign.cast[check.who].name} forages" for check in checks if isinstance(check, Forage)]
        if ailing := [campaign.cast[check.who].name for check in checks if isinstance(check, Recover)]:
            parts.append(f"{count(len(ailing), 'recovery check')} for {listed(dict.fromkeys(ailing))}")
        return f"Camp: {', then '.join(parts)}" if parts else "Camp"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        checks = _checks(campaign)
        if times > 1:
            raise Refusal("The odds of a camp are of one night.")
        if not checks:
            return Settled("Camp needs no roll", (_RESTED,), _RESTED, "rested")
        return super().measure(campaign, times) if len(checks) == 1 else Successes(1)


def _checks(campaign: Campaign) -> list[Forage | Recover]:
    who = forager(campaign)
    foraging = [Forage(who.id)] if who else []
    return [*foraging, *_due(_slept(campaign, planning(force=True)).campaign)]


def _slept(campaign: Campaign, context: Context) -> Done:
    campaign, ended = pass_time(campaign, _evening(campaign), resting=True)
    campaign, rested = Rest().play(campaign, context)
    not_yet_told = [change for change in ended if change not in rested.changes]
    return Done(campaign, replace(rested, changes=(*rested.changes, *not_yet_told)))


def _evening(campaign: Campaign) -> int:
    """The seconds by the fire before the rest, so that the party does not wake to march in the night."""
    waking = (campaign.clock + campaign.rules.travel.rest_hours * HOUR) % DAY
    if _MORNING <= waking < _NIGHTFALL:
        return 0
    return (_MORNING - waking) % DAY


def _due(campaign: Campaign) -> list[Recover]:
    return [Recover(who.id, each.name) for who in campaign.party for each in who.health.ailments if each.due]
