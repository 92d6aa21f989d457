"""Forms for wounds, ailments and lasting effects."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox

from gmscreen import names
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.care.ailments import Afflict, Diagnose, care_rules
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.care.perils import SetPeril
from gmscreen.features.care.wounds import Heal, Hurt
from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.formatting import signed
from gmscreen.grammar.nouns import extra_dice
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.status import hit_points
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.cells import read_amount
from gmscreen.rules.health import TEMPORARY, Ailment, RoadAilment, Symptom

from ..screens import screen_of
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Button
from ..widgets.fields import Field, same, whole
from ..widgets.form import Form, Several
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from ..widgets.text import Text, short

_KINDS = [*same(KINDS), ("Damage to a vehicle", DAMAGE)]
_ROLL_KINDS = (("Skill checks", "checks"), ("Saves", "saves"), ("Attacks", "attacks"))


def change_hit_points(page: Page, who: tuple[int, ...]) -> None:
    """Deals damage, heals, or gives temporary hit points."""
    group = [page.campaign.cast[each] for each in who]
    standing = (f"{each.name}: {hit_points(each) or 'no hit points set'}" for each in group)
    form = Form(page.session, "Hurt or heal", short(" · ".join(standing), 160))
    form.extent = (30, 0)
    amount = form.line("Amount", hint="7, or dice such as 2d6+1")

    def typed() -> str:
        if not amount.text().strip():
            raise Refusal("Type an amount, such as 7 or 2d6+1.")
        return names.plain_minus(amount.text()).strip().lstrip("+-").strip()

    def heal() -> Request:
        return Heal(who, typed())

    def hurt() -> Request:
        return heal() if amount.text().strip().startswith("+") else Hurt(who, typed())

    def shield() -> Request:
        return Edit(who, (Number(TEMPORARY, whole(typed(), "Temporary hit points")),))

    others = (
        Button("Heal", lambda: form.play(heal, form.close), "Or type a plus, as in +5, and press Enter"),
        Button("Set temporary hit points", lambda: form.play(shield, form.close)),
    )
    form.add("", boxed(row(*others, 1)))
    form.plays(page, "Hurt", hurt)


def afflict(page: Page, who: tuple[int, ...] = ()) -> None:
    """Gives an ailment to these characters or, with none, to the selected ones."""
    form = Form(page.session, "A new ailment", "It has stages. Click its badge to recover from it or treat it.")
    campaign = page.campaign
    who = who or page.session.ids
    is_vehicle = bool(who) and all(campaign.cast[each].vehicle for each in who)
    name = form.name("", "Damage" if is_vehicle else "Fever")
    kind = form.pick("Kind", _KINDS, DAMAGE if is_vehicle else None)
    choices = dict.fromkeys((*(each.id for each in campaign.present), *who))
    patients = form.several("Who", ((campaign.cast[each].name, each) for each in choices), who)
    target = form.add("Target", TargetBox(page.session))
    target.show_target(campaign.scene.target)
    form.plays(page, "Add", lambda: Afflict(tuple(patients.chosen), kind.value, name.text(), target.target))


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
    """Puts a lasting bonus, penalty or die on characters or, with none, on a scene."""
    form = Form(page.session, "A lasting effect", "It counts on every roll that it covers, until it ends.")
    name = form.name("", "Darkness")
    worth = form.line("Bonus or die", "−2", "+2, −2 or +1d4")
    form.add("", Text("A number such as +2, or a die such as +1d4", "muted", scale=0.92))
    on = form.pick("On", _bearers(page.campaign, who) if scene is None else [("The scene", ())], who)
    kinds = form.several("Covers", _ROLL_KINDS, (kind for _, kind in _ROLL_KINDS))
    is_narrow = QCheckBox("Choose single skills")
    is_narrow.setAccessibleName(is_narrow.text())
    skills = Several(same(skill for skill in page.rules.skills if "(" not in skill))
    form.add("", boxed(column(row(is_narrow, 1), skills)))
    skills.hide()
    ends = form.pick("Ends", (("When you end it", ""), ("With the scene", "scene"), ("At a rest", "rest")))
    hours = form.line("Or after", hint="hours, such as 2 or 0.5")

    def show_skills(is_shown: bool) -> None:
        skills.setVisible(is_shown)
        for box in kinds.findChildren(QCheckBox):
            box.setChecked(not is_shown)
        form.fit(form.width(), screen_of(form).availableGeometry().height() - 50)

    def covered() -> tuple[str, ...]:
        chosen = (*kinds.chosen, *(skills.chosen if is_narrow.isChecked() else ()))
        if not chosen:
            raise Refusal("Tick what the effect covers.")
        return () if len(kinds.chosen) == len(_ROLL_KINDS) else chosen

    def make() -> SetEffect:
        seconds = round(read_amount(hours.text()) * 3600) if hours.text().strip() else None
        dice = extra_dice(worth.text())
        value = 0 if dice else whole(worth.text(), "The bonus")
        return SetEffect(on.value, name.text(), value, covered(), ends.value, seconds, scene, dice)

    is_narrow.toggled.connect(show_skills)
    form.plays(page, "Add", make)


def _bearers(campaign: Campaign, who: tuple[int, ...]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Whom an effect can be put on. `who` is always among the choices."""
    party = tuple(pc.id for pc in campaign.party)
    yield "The scene", ()
    if len(party) > 1:
        yield "The party", party
    if len(who) > 1 and who != party:
        yield f"The {len(who)} who are selected", who
    for each in dict.fromkeys((*who, *(present.id for present in campaign.present))):
        yield campaign.cast[each].name, (each,)
