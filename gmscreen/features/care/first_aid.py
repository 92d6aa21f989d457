"""Tending the dying."""

from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done, planning
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import prognosis_of
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import SecondWind
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances
from gmscreen.rules.life import Body
from gmscreen.rules.outcome import Outcome


def healing_skill(campaign: Campaign, patient: Character) -> str:
    """The skill that stabilises this patient."""
    roles = campaign.rules.roles
    return roles.repair if patient.construct and roles.repair else roles.first_aid


def healers(campaign: Campaign, skill: str) -> list[Character]:
    """The PCs and allies who are able to give first aid, the best at the skill first."""
    able = [who for who in campaign.present if who.with_party and not campaign.hindrance(who) and not who.vehicle]
    return sorted(able, key=lambda who: -campaign.modifier(who, skill))


def _told(patient: Character, success: bool) -> str:
    if not patient.health.dying:
        return f"{patient.name} is not dying."
    return "Stable." if success else "Still dying."


class Stabilize(Solo, frozen=True):
    patient: int
    was_dying: bool = False  # logged, so that a correction that prevents the fall drops this step too

    def as_logged(self, campaign: Campaign) -> Self:
        return replace(self.unthrown(), was_dying=campaign.character(self.patient).health.dying)

    def is_finished(self, campaign: Campaign) -> bool:
        return not campaign.character(self.patient).health.dying

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        patient = campaign.character(self.patient)
        if self.was_dying and not patient.health.dying:
            raise Refusal(f"{patient.name} is not dying.")
        if patient.id == self.who:
            context.forbid(f"{patient.name} is dying, and needs someone else's help.")
        if patient.vehicle:
            context.forbid(f"{patient.name} is a vehicle: mend it instead.")
        if patient.health.life == "dead":
            context.forbid(f"{patient.name} is dead.")
        usual = campaign.rules.life.stabilizing_target(patient.body)
        return Planner(campaign, context, self.approach).single(self.who, healing_skill(campaign, patient), usual)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        patient = campaign.cast[self.patient]
        changes: list[Change] = []
        if care := campaign.rules.care:
            aid = care.first_aid(patient.health, result.outcome)
            changes.append(Said(aid.text))
            if aid.second_wind is not None:
                changes.append(SecondWind(named(patient), aid.second_wind))
        else:
            changes.append(Said(_told(patient, result.outcome.success)))
        if result.outcome.success:
            campaign = campaign.with_health(patient.id, campaign.rules.life.stabilized(patient.body).health)
        return done(campaign, Action.STABILIZE, [result.who], [patient], changes=changes)

    def aimed_at(self) -> tuple[int, ...]:
        return (self.patient,)


def chance_to_live_if_tended(campaign: Campaign, tending: Stabilize) -> Fraction:
    """The chance that the patient lives, if she is tended once, takes any healing that it allows, and is left alone."""
    (ways,) = rolls.outcomes(campaign.rules, tending.plan(campaign, planning(force=True)))
    patient = campaign.character(tending.patient)
    dies = prognosis_of(campaign, patient).chance_of_dying
    return 1 - sum(
        (likely * dies(_tended(campaign, patient, each)) for each, likely in chances(ways).items()), Fraction(0)
    )


def _tended(campaign: Campaign, patient: Character, outcome: Outcome) -> Body:
    life, care = campaign.rules.life, campaign.rules.care
    if not outcome.success:
        return patient.body
    body = life.stabilized(patient.body)
    aid = care.first_aid(patient.health, outcome) if care else None
    may_heal = aid is not None and (aid.second_wind or aid.allows_surges) and life.surge(body) is not None
    return life.after_surge(body) if may_heal else body
