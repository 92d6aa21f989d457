"""Forms for a character's own resistances, immunities and lasting advantage."""

from gmscreen.features.cast.roster import Edit
from gmscreen.features.cast.trait_fields import Immunity, LastingAdvantage, Withstand
from gmscreen.rules.conditions import INITIATIVE
from gmscreen.rules.damage import ALL_DAMAGE, WEAPON_DAMAGE, DamageTrait

from ..widgets.fields import maybe_whole, same
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.sheet_boxes import ListedField

ADJUSTMENTS = {"resist": "Resistant", "vulnerable": "Vulnerable", "immune": "Immune"}
ADVANTAGES = {1: "Advantage", -1: "Disadvantage", 0: "Both advantage and disadvantage"}
_USUAL_TYPES = (
    *("acid", "bludgeoning", "cold", "electricity", "fire", "force", "lightning", "necrotic", "piercing", "poison"),
    *("psychic", "radiant", "slashing", "sonic", "thunder", WEAPON_DAMAGE, ALL_DAMAGE),
)


def add_damage_trait(page: Page, who: int) -> None:
    form = Form(page.session, "A resistance, vulnerability or immunity")
    adjustment = form.pick("Is", ((text, key) for key, text in ADJUSTMENTS.items()))
    damage_type = form.add("To", ListedField("Damage type", "fire", _USUAL_TYPES))
    amount = form.line("Amount", hint="5, where the rules take off or add a number")
    exception = form.line("Unless", hint="magical, or silver")

    def make() -> Edit:
        number = 0 if adjustment.value == "immune" else maybe_whole(amount.text(), "The amount") or 0
        trait = DamageTrait(adjustment.value, damage_type.text(), number, exception.text().strip().lower())
        return Edit((who,), (Withstand(trait),))

    form.plays(page, "Add", make)


def add_immunity(page: Page, who: int) -> None:
    form = Form(page.session, "An immunity to a condition")
    condition = form.pick("Condition", same(page.rules.conditions))
    form.plays(page, "Add", lambda: Edit((who,), (Immunity(condition.value),)))


def add_advantage(page: Page, who: int) -> None:
    form = Form(page.session, "A lasting advantage", "It counts on every such roll, as heavy armor does on Stealth.")
    level = form.pick("Has", ((text, key) for key, text in ADVANTAGES.items()))
    rolls = (*page.rules.skills_of(page.campaign.cast[who].sheet), *page.rules.other_skills, INITIATIVE)
    roll = form.pick("On", same(dict.fromkeys(rolls)))
    form.plays(page, "Add", lambda: Edit((who,), (LastingAdvantage(roll.value, level.value),)))
