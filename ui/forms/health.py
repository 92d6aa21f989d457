"""Forms for ailments and lasting effects."""

from gmscreen.model.character import Character
from gmscreen.operations.care import Afflict, Diagnose
from gmscreen.operations.effects import SetEffect
from gmscreen.rules.care import DAMAGE, KINDS
from gmscreen.rules.cells import read_amount
from gmscreen.rules.health import Ailment

from ..widgets.fields import same, whole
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


def diagnose(page: Page, who: Character, ailment: Ailment) -> None:
    form = Form(page.session, "Name the ailment")
    name = form.line("Name", ailment.name)
    kind = form.pick("Kind", _KINDS, ailment.kind)
    form.plays(page, "Set", lambda: Diagnose(who.id, ailment.name, kind.value, name.text()))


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
