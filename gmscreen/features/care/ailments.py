"""Ailments and their treatment, and mending vehicles."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import Changed
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.care import AdvantageWaits, Staged
from gmscreen.model.changes.common import Notice, Said, Warned
from gmscreen.model.character import Character
from gmscreen.model.named import named
from gmscreen.model.named_parts import by_name
from gmscreen.model.status import describe_symptom
from gmscreen.rules.care import DAMAGE, CareRules
from gmscreen.rules.check import Target
from gmscreen.rules.health import Ailment, AilmentKind, Symptom


def care_rules(campaign: Campaign) -> CareRules:
    if campaign.rules.care is None:
        raise campaign.rules.lacks("care")
    return campaign.rules.care


def checked_symptoms(campaign: Campaign, symptoms: tuple[Symptom, ...]) -> tuple[Symptom, ...]:
    """Validates symptoms and sorts them by stage, keeping the last for each stage and dropping empty ones."""
    by_stage = {}
    for symptom in symptoms:
        limits.within("The stage", symptom.stage, 1, care_rules(campaign).worst)
        limits.within("An effect", symptom.value, -limits.NUMBER, limits.NUMBER)
        limits.at_most("characters in a stage’s text", len(symptom.text), limits.LINE)
        by_stage[symptom.stage] = symptom
    return tuple(symptom for _, symptom in sorted(by_stage.items()) if symptom.text or symptom.value)


def _staged(who: Character, before: Ailment, after: Ailment) -> Staged:
    symptom = describe_symptom(after.symptom) if after.symptom else ""
    return Staged(named(who), before.name, before.stage, after.stage, symptom, who.vehicle)


def _ailment(who: Character, name: str) -> Ailment:
    return by_name(who.health.ailments, name, f"ailment of {who.name}")


def _with_ailment(campaign: Campaign, who: int, old: Ailment, new: Ailment) -> Campaign:
    """Replaces one of a character's ailments. An ailment at stage 0 is cured, and is removed."""
    health = campaign.cast[who].health
    ailments = (new if ailment == old else ailment for ailment in health.ailments)
    return campaign.with_health(who, replace(health, ailments=tuple(each for each in ailments if each.stage)))


def _free_name(who: Character, name: str, but: Ailment | None = None) -> str:
    name = names.tidy(name, "An ailment")
    if any(names.fold(other.name) == names.fold(name) and other != but for other in who.health.ailments):
        raise Refusal(f"{who.name} already has {name}.")
    return name


def _tended(campaign: Campaign, patient: Character, ailment: Ailment | None, result: Result) -> Changed:
    """Medicine on an ailment and Repair on a vehicle work alike."""
    rules = care_rules(campaign)
    treatment = rules.treatment(result.check.skill, result.outcome)
    changes: list[Change] = []
    if ailment:
        stage = rules.staged(ailment.stage, treatment.stages)
        campaign = _with_ailment(campaign, patient.id, ailment, replace(ailment, stage=stage, treated=True))
        if treatment.stages:
            changes.append(_staged(patient, ailment, replace(ailment, stage=stage)))
    if treatment.advantage:
        health = campaign.rules.health.with_advantage(campaign.cast[patient.id].health, treatment.advantage)
        campaign = campaign.with_health(patient.id, health)
        changes.append(AdvantageWaits(named(patient), campaign.rules.roles.endurance, treatment.advantage))
    if not changes and ailment is None and result.outcome.success and treatment.stages:
        changes.append(Said(f"{patient.name} has no damage to mend"))
    return Changed(campaign, changes or [Notice("no change")])


class Afflict(Request, frozen=True):
    who: tuple[int, ...]
    kind: AilmentKind
    name: str
    target: Target | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        stage = care_rules(campaign).first
        target = self.target or campaign.scene.target
        about = f"{self.kind.title()} at stage {stage}, {campaign.rules.describe(target)}"
        patients = characters(campaign, self.who)
        for who in patients:
            name = _free_name(who, self.name)
            known = (each.symptoms for each in campaign.road.ailments if names.fold(each.name) == names.fold(name))
            ailment = Ailment(name, self.kind, stage, target, symptoms=next(known, ()))
            campaign = campaign.with_health(who.id, replace(who.health, ailments=(*who.health.ailments, ailment)))
        return done(campaign, Action.AFFLICT, whom=patients, subject=ailment.name, changes=[Said(about)])


class Diagnose(Request, frozen=True):
    """Names an ailment, such as one caught on the road. With `symptoms` it also says what each stage is like."""

    who: int
    ailment: str
    kind: AilmentKind
    name: str
    symptoms: tuple[Symptom, ...] | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        old = _ailment(who, self.ailment)
        new = replace(old, name=_free_name(who, self.name, but=old), kind=self.kind)
        if self.symptoms is not None:
            new = replace(new, symptoms=checked_symptoms(campaign, self.symptoms))
        campaign = _with_ailment(campaign, who.id, old, new)
        return done(campaign, Action.DIAGNOSE, whom=[who], subject=old.name, detail=f"{new.name} ({new.kind})")


class AddSymptom(Request, frozen=True):
    """Adds one symptom to an ailment. It holds no list, or a replay would bring back retracted symptoms."""

    who: int
    ailment: str
    symptom: Symptom

    def play(self, campaign: Campaign, context: Context) -> Done:
        old = _ailment(campaign.character(self.who), self.ailment)
        return Diagnose(self.who, old.name, old.kind, old.name, (*old.symptoms, self.symptom)).play(campaign, context)


class Recover(Solo, frozen=True):
    ailment: str

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules = care_rules(campaign)
        roles = campaign.rules.roles
        who = campaign.character(self.who)
        ailment = _ailment(who, self.ailment)
        if not rules.may_recover(ailment):
            cure = roles.repair if who.vehicle else roles.medicine
            context.forbid(f"{ailment.name} is at stage {ailment.stage}, where only {cure} helps.")
        planner = Planner(campaign, context, self.approach, involuntary=True)
        return planner.single(self.who, roles.endurance, ailment.target)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        before = _ailment(who, self.ailment)
        after = care_rules(campaign).recovered(before, results[0].outcome)
        campaign = _with_ailment(campaign, who.id, before, after)
        changes: list[Change] = [_staged(who, before, after)]
        if not before.due and not who.vehicle:
            changes.append(Warned("A recovery check is not due"))
        return done(campaign, Action.RECOVER, [who], subject=before.name, changes=changes)


class Treat(Solo, frozen=True):
    patient: int
    ailment: str

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules = care_rules(campaign)
        roles = campaign.rules.roles
        healer = campaign.character(self.who)
        patient = campaign.character(self.patient)
        ailment = _ailment(patient, self.ailment)
        if patient.vehicle:
            context.forbid(f"{patient.name} is a vehicle: mend it with {roles.repair}.")
        if not campaign.rules.trained(healer.sheet, roles.medicine):
            context.forbid(f"{healer.name} must be trained in {roles.medicine} to treat an ailment.")
        if ailment.treated:
            context.forbid(f"{patient.name}’s {ailment.name} has already been treated {rules.treated_since(ailment)}.")
        return Planner(campaign, context, self.approach).single(self.who, roles.medicine, ailment.target)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        patient = campaign.cast[self.patient]
        ailment = _ailment(patient, self.ailment)
        campaign, changes = _tended(campaign, patient, ailment, result)
        return done(campaign, Action.TREAT, [result.who], [patient], subject=ailment.name, changes=changes)


def _worst_damage(vehicle: Character) -> Ailment | None:
    """A vehicle's worst damage track, which the GM may have entered as an injury."""
    return max(vehicle.health.ailments, key=lambda ailment: (ailment.kind == DAMAGE, ailment.stage), default=None)


class Mend(Solo, frozen=True):
    vehicle: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        care_rules(campaign)
        vehicle = campaign.character(self.vehicle)
        if not vehicle.vehicle:
            context.forbid(f"{vehicle.name} is not a vehicle.")
        damage = _worst_damage(vehicle)
        planner = Planner(campaign, context, self.approach)
        return planner.single(self.who, campaign.rules.roles.repair, damage.target if damage else None)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,) = results
        vehicle = campaign.cast[self.vehicle]
        campaign, changes = _tended(campaign, vehicle, _worst_damage(vehicle), result)
        return done(campaign, Action.MEND, [result.who], [vehicle], changes=changes)
