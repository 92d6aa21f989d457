"""The sheet's forms for a conditional bonus, and for a skill that it does not list."""

from gmscreen.features.cast.fields import Conditional, Train
from gmscreen.features.cast.roster import Edit
from gmscreen.rules.cells import read_amount
from gmscreen.rules.sheet import Bonus

from ..widgets.fields import same, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.sheet_boxes import TOTALS, ListedField


def add_conditional_bonus(page: Page, who: int) -> None:
    form = Form(page.session, "A conditional bonus", "It becomes a switch on each roll of the skill.")
    skill = form.pick("Skill", same(page.rules.skills_of(page.campaign.cast[who].sheet)))
    value = form.add("Bonus", ListedField("Bonus", usual=TOTALS))
    value.setText("+2")
    when = form.line("Only if", hint="in forests")

    def make() -> Edit:
        return Edit((who,), (Conditional(Bonus(skill.value, whole(value.text(), "The bonus"), when.text())),))

    form.plays(page, "Add", make)


def add_skill(page: Page, who: int) -> None:
    """Adds a specialty, such as Craft (pottery), or a skill that the rules lack."""
    form = Form(page.session, "Another skill")
    counts_ranks = not page.rules.rank_names
    families = [skill.name for skill in page.rules.skills.values() if skill.specialties]
    family = form.pick("Specialty of", [*same(families), ("Nothing: a skill of its own", "")]) if families else None
    name = form.line("Name", hint="pottery" if families else "Cooking")
    value = form.line("Ranks" if counts_ranks else "Total", "1")

    def make() -> Edit:
        skill = name.text()
        if family and family.value and skill.strip():
            skill = f"{family.value} ({skill.strip().lower()})"
        return Edit((who,), (Train(skill, "ranks" if counts_ranks else "printed", read_amount(value.text())),))

    form.plays(page, "Add", make)
