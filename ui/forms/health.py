"""Forms for ailments and lasting effects."""

from typing import NamedTuple

from gmscreen import names
from gmscreen.features.care.ailments import Afflict, Diagnose, care_rules
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.care.perils import SetPeril
from gmscreen.formatting import signed
from gmscreen.model.character import Character
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.cells import read_amount
from gmscreen.rules.health import Ailment, RoadAilment, Symptom

from ..widgets.arranging import boxed, row
from ..widgets.fields import Field, same, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.targets import TargetBox

_KINDS = same((*KINDS, DAMAGE))


def afflict(page: Page) -> None:
    form = Form(page.session, "A new ailment", "Damage is a vehicle’s track.")
    campaign = page.campaign
    name = form.name("", "Fever")
    kind = form.pick("Kind", _KINDS)
    who = form.several("Who", ((each.name, each.id) for each in campaign.present), page.session.ids)
    target = form.add("Target", TargetBox(page.session))
    target.show_target(campaign.scene.target)
    form.plays(page, "Afflict", lambda: Afflict(tuple(who.chosen), kind.value, name.text(), target.target))


class _StageFields(NamedTuple):
    text: Field
    value: Field
    skills: Field


class _Stages:
    """A form's row for each stage of an ailment: what it is like, and what it does to which skills."""

    def __init__(self, form: Form, symptoms: tuple[Symptom, ...]) -> None:
        self._rules = form.rules
        self._fields: dict[int, _StageFields] = {}
        known = {symptom.stage: symptom for symptom in symptoms}
        for stage in range(1, care_rules(form.campaign).worst + 1):
            symptom = known.get(stage, Symptom(stage))
            fields = _StageFields(
                Field(f"Stage {stage} text", "What it is like"),
                Field(f"Stage {stage} effect", "−2"),
                Field(f"Stage {stage} skills", "on all skills"),
            )
            fields.text.setText(symptom.text)
            fields.value.setText(signed(symptom.value) if symptom.value else "")
            fields.skills.setText(", ".join(symptom.skills))
            form.add(f"Stage {stage}", boxed(row((fields.text, 5), (fields.value, 1), (fields.skills, 3))))
            self._fields[stage] = fields

    def read(self) -> tuple[Symptom, ...]:
        symptoms = []
        for stage, fields in self._fields.items():
            value = whole(fields.value.text(), "An effect") if fields.value.text().strip() else 0
            typed = [word.strip() for word in fields.skills.text().split(",") if word.strip()]
            skills = tuple(names.pick(word, same(self._rules.skills), "skill") for word in typed)
            symptoms.append(Symptom(stage, fields.text.text().strip(), value, skills))
        return tuple(symptoms)


def diagnose(page: Page, who: Character, ailment: Ailment) -> None:
    form = Form(page.session, "Name the ailment")
    name = form.line("Name", ailment.name)
    kind = form.pick("Kind", _KINDS, ailment.kind)
    stages = _Stages(form, ailment.symptoms)
    form.plays(page, "Set", lambda: Diagnose(who.id, ailment.name, kind.value, name.text(), stages.read()))


def road_ailment(page: Page, old: RoadAilment | None) -> None:
    """Adds to the journey's list of ailments, or changes one that is on it."""
    form = Form(page.session, "An ailment of this road", "A failed hour draws one from the list.")
    name = form.name(old.name if old else "", "Marsh fever", (each.name for each in page.campaign.road.ailments))
    kind = form.pick("Kind", same(KINDS), old.kind if old else None)
    stages = _Stages(form, old.symptoms if old else ())

    def make() -> SetPeril:
        return SetPeril(RoadAilment(name.text(), kind.value, stages.read()), old.name if old else "")

    form.plays(page, "Set", make)


def add_effect(page: Page, who: tuple[int, ...] = (), scene: int | None = None) -> None:
    form = Form(page.session, "A lasting effect")
    campaign = page.campaign
    name = form.name("", "Darkness")
    value = form.line("Worth", "−2")
    bearers: list[tuple[str, tuple[int, ...]]] = [("The scene", ())]
    if scene is None:
        if len(campaign.party) > 1:
            bearers.append(("The party", tuple(pc.id for pc in campaign.party)))
        for each in dict.fromkeys((*who, *(present.id for present in campaign.present))):
            bearers.append((campaign.cast[each].name, (each,)))
    on = form.pick("On", bearers, who)
    ends = form.pick("Ends", (("By hand", ""), ("With the scene", "scene"), ("At a rest", "rest")))
    hours = form.line("Or after", hint="hours, such as 2 or 0.5")
    skills = form.several("Only on", same(skill for skill in campaign.rules.skills if "(" not in skill))

    def make() -> SetEffect:
        seconds = round(read_amount(hours.text()) * 3600) if hours.text().strip() else None
        worth = whole(value.text(), "Worth")
        return SetEffect(on.value, name.text(), worth, tuple(skills.chosen), ends.value, seconds, scene)

    form.plays(page, "Add", make)
