"""Ailments and their treatment, the dying, and vehicles."""

from typing import Literal

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Ailment, Character
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner, characters
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.operations.scenes import by_name
from gmscreen.rules.care import DAMAGE, ENDURANCE, CareRules
from gmscreen.rules.check import Target, succeeded

Kind = Literal["disease", "injury", "poison", "damage"]


def care_rules(campaign: Campaign) -> CareRules:
    if campaign.rules.care is None:
        raise Refusal(f"{campaign.rules.title} has no ailment tracks. Roll Heal, or a Fortitude save, against a DC.")
    return campaign.rules.care


def _ailment(who: Character, name: str) -> Ailment:
    return by_name(who.health.ailments, name, f"ailment of {who.name}")


def _with_ailment(campaign: Campaign, who: int, old: Ailment, new: Ailment) -> Campaign:
    ailments = (new if ailment == old else ailment for ailment in campaign.cast[who].health.ailments)
    return campaign.with_health(who, ailments=tuple(ailment for ailment in ailments if ailment.stage))


def _staged(ailment: Ailment, stage: int) -> str:
    if stage == ailment.stage:
        return f"{ailment.name} holds at stage {stage}"
    return f"{ailment.name}: stage {ailment.stage} → {stage}" if stage else f"{ailment.name} is cured"


def _free_name(who: Character, name: str, but: Ailment | None = None) -> str:
    name = names.tidy(name, "An ailment")
    if any(names.fold(other.name) == names.fold(name) and other != but for other in who.health.ailments):
        raise Refusal(f"{who.name} already has {name}.")
    return name


def _tended(campaign: Campaign, patient: int, ailment: Ailment | None, result: Result) -> tuple[Campaign, list[str]]:
    """Medicine on an ailment and Repair on a vehicle work alike."""
    rules, who, told = care_rules(campaign), campaign.cast[patient], []
    treatment = rules.treatment(result.check.skill, result.outcome)
    if ailment:
        stage = rules.staged(ailment.stage, treatment.stages)
        campaign = _with_ailment(campaign, patient, ailment, replace(ailment, stage=stage, treated=True))
        told += [_staged(ailment, stage)] * bool(treatment.stages)
    if treatment.advantage:
        pending = max(-limits.ADVANTAGE, min(limits.ADVANTAGE, who.health.next_endurance + treatment.advantage))
        campaign = campaign.with_health(patient, next_endurance=pending)
        told.append(
            f"{'Advantage' if treatment.advantage > 0 else 'Disadvantage'} on {who.name}’s next Endurance check"
        )
    return campaign, told or ["No change"]


class Afflict(Request, frozen=True):
    who: tuple[int, ...]
    kind: Kind
    name: str
    target: Target | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        stage, target = care_rules(campaign).first, self.target or campaign.scene.target
        about, patients = campaign.rules.describe(target), characters(campaign, self.who)
        for who in patients:
            ailment = Ailment(_free_name(who, self.name), self.kind, stage, target)
            campaign = campaign.with_health(who.id, ailments=(*who.health.ailments, ailment))
        title = f"{names.listed(who.name for who in patients)}: {ailment.name}"
        return done(campaign, "care", title, [f"{self.kind.title()} at stage {stage}, {about}"])


class Diagnose(Request, frozen=True):
    """Names an ailment, such as one caught on the road."""

    who: int
    ailment: str
    kind: Kind
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        old = _ailment(who, self.ailment)
        new = replace(old, name=_free_name(who, self.name, but=old), kind=self.kind)
        return done(
            _with_ailment(campaign, who.id, old, new), "care", f"{who.name}’s {old.name} is {new.name} ({new.kind})"
        )


class Recover(Rolling, frozen=True):
    who: int
    ailment: str

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        rules, who = care_rules(campaign), campaign.character(self.who)
        ailment = _ailment(who, self.ailment)
        if ailment.stage >= rules.worst:
            cure = "Repair" if who.vehicle else "Medicine"
            context.forbid(f"{ailment.name} is at stage {ailment.stage}, where only {cure} helps.")
        return Planner(campaign, context, self.approach).single(self.who, ENDURANCE, ailment.target)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        rules, who = care_rules(campaign), campaign.cast[self.who]
        ailment = _ailment(who, self.ailment)
        stage = rules.staged(ailment.stage, rules.recovery(results[0].outcome))
        after = replace(ailment, stage=stage, due=False, treated=ailment.treated and ailment.kind != "poison")
        campaign = _with_ailment(campaign, who.id, ailment, after)
        return done(campaign, "care", f"{who.name} fights {ailment.name}", [_staged(ailment, stage)])


class Treat(Rolling, frozen=True):
    who: int
    patient: int
    ailment: str

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        care_rules(campaign)
        healer, patient = campaign.character(self.who), campaign.character(self.patient)
        ailment = _ailment(patient, self.ailment)
        if patient.vehicle:
            context.forbid(f"{patient.name} is a vehicle: mend it with Repair.")
        if not campaign.rules.trained(healer.sheet, "Medicine"):
            context.forbid(f"{healer.name} must be trained in Medicine to treat an ailment.")
        if ailment.treated:
            since = "since the last Endurance check against it" if ailment.kind == "poison" else "today"
            context.forbid(f"{patient.name}’s {ailment.name} has already been treated {since}.")
        return Planner(campaign, context, self.approach).single(self.who, "Medicine", ailment.target)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        patient = campaign.cast[self.patient]
        ailment = _ailment(patient, self.ailment)
        campaign, told = _tended(campaign, patient.id, ailment, results[0])
        return done(campaign, "care", f"{results[0].who.name} treats {patient.name}’s {ailment.name}", told)


class Stabilize(Rolling, frozen=True):
    who: int
    patient: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        care_rules(campaign)
        patient = campaign.character(self.patient)
        if patient.id == self.who:
            context.forbid(f"{patient.name} is dying, and needs someone else's help.")
        if patient.vehicle:
            context.forbid(f"{patient.name} is a vehicle: mend it instead.")
        return Planner(campaign, context, self.approach).single(self.who, "Repair" if patient.construct else "Medicine")

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        (result,), patient = results, campaign.cast[self.patient]
        told = [campaign.rules.book.text("stabilize", result.outcome)]
        if result.outcome in ("moderate", "strong"):
            told.append(
                "Second Wind is already used" if patient.health.winded else f"{patient.name} may use Second Wind"
            )
        campaign = campaign.with_health(patient.id, dying=not succeeded(result.outcome))
        return done(campaign, "care", f"{result.who.name} tries to stabilise {patient.name}", told)


def _damage(vehicle: Character) -> Ailment | None:
    """Its worst track. A GM may have called it an injury."""
    return max(vehicle.health.ailments, key=lambda ailment: (ailment.kind == DAMAGE, ailment.stage), default=None)


class Mend(Rolling, frozen=True):
    who: int
    vehicle: int

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        care_rules(campaign)
        vehicle = campaign.character(self.vehicle)
        if not vehicle.vehicle:
            context.forbid(f"{vehicle.name} is not a vehicle.")
        damage = _damage(vehicle)
        return Planner(campaign, context, self.approach).single(self.who, "Repair", damage.target if damage else None)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        vehicle = campaign.cast[self.vehicle]
        campaign, told = _tended(campaign, vehicle.id, _damage(vehicle), results[0])
        return done(campaign, "care", f"{results[0].who.name} mends {vehicle.name}", told)
