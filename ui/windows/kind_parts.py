"""The small forms behind a kind's form: a skill, a spell and regeneration."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.features.fight.spells import HIGHEST_SLOT
from gmscreen.formatting import signed
from gmscreen.model.powers import KnownSpell, Repertoire, Uses
from gmscreen.rules.sheet import Sheet

from ..widgets import power_words
from ..widgets.fields import Field, maybe_whole, whole
from ..widgets.form import Form
from ..widgets.page import Page

_USES = (*(Uses("day", many) for many in (1, 2, 3)), Uses("rest"), Uses("encounter"))


def number_in(box: Field, low: int = 0, high: int = limits.NUMBER) -> int | None:
    """The box's whole number, or None if it is empty."""
    number = maybe_whole(box.text(), box.accessibleName())
    if number is not None:
        limits.within(box.accessibleName(), number, low, high)
    return number


def slots_in(box: Field) -> tuple[int, ...]:
    """How many slots there are of each level, from such as “4, 3, 2”."""
    slots = tuple(whole(each, box.accessibleName()) for each in re.findall(r"[^\s,/]+", box.text()))
    limits.at_most("levels of slots", len(slots), HIGHEST_SLOT)
    for many in slots:
        limits.within("A number of slots", many, 0, limits.REPEATS)
    return slots


def with_total(sheet: Sheet, skill: str, total: int | None) -> Sheet:
    """A sheet with a skill's or a save's printed total. With None it is worked out again."""
    training = sheet.training(skill)
    if total == training.printed:
        return sheet
    skills = {**sheet.skills, skill: replace(training, printed=total)}
    if skills[skill] == Sheet().training(skill):
        del skills[skill]
    return replace(sheet, skills=skills)


def ask_for_skill(page: Page, sheet: Sheet, old: str, keep: Callable[[str, int], None]) -> None:
    """Asks for a new skill's total, or for that of the skill `old`."""
    form = Form(page.session, "A skill")
    rules = page.rules
    listed = sorted({*rules.skills_of(sheet), *rules.other_skills}.difference(rules.saves), key=names.fold)
    skill = form.pick("Skill", ((name, name) for name in listed), old or listed[0])
    skill.setEnabled(not old)
    total = form.line("Total", signed(rules.total(sheet, old)) if old else "", "such as +5")

    def read() -> None:
        number = whole(total.text(), "The total")
        limits.within("The total", number, -limits.NUMBER, limits.NUMBER)
        keep(skill.value, number)

    form.runs(page, "Change the skill" if old else "Add the skill", read)


def of_known_spell(known: KnownSpell) -> str:
    """Such as “2 a day, level 3”."""
    paid = power_words.of_uses(known.uses) if known.uses else "From a slot" if known.takes_slot else "At will"
    level = f", level {known.level}" if known.level else ""
    return paid + level + ("" if known.dc is None else f", DC {known.dc}")


def ask_for_spell(page: Page, old: KnownSpell | None, has_slots: bool, keep: Callable[[KnownSpell], None]) -> None:
    was = old or KnownSpell("", takes_slot=has_slots)
    form = Form(page.session, "A spell", "What it does is taken from the library’s spell of that name.")
    name = form.line("Spell", was.name, "such as Fireball")
    counted = dict.fromkeys((*_USES, was.uses) if was.uses else _USES)
    ways = [("At will", "will"), ("From a slot", "slot"), *((power_words.of_uses(each), each) for each in counted)]
    way = form.pick("It is cast", ways, was.uses or ("slot" if was.takes_slot else "will"))
    level = form.line("At level", "" if was.level is None else str(was.level), "its own")
    dc = form.line("DC", "" if was.dc is None else str(was.dc), "the caster’s")

    def read() -> None:
        typed = names.tidy(name.text(), "A spell")
        spell = page.session.game.library.spell(typed)
        at = number_in(level, 0, HIGHEST_SLOT)
        takes_slot = way.value == "slot"
        if takes_slot and at is None:
            if spell is None:
                raise Refusal(f"The library has no spell called {typed}, so give the level of its slot.")
            at = spell.level
        uses = way.value if isinstance(way.value, Uses) else None
        keep(KnownSpell(spell.name if spell else typed, uses, at, takes_slot, number_in(dc)))

    form.runs(page, "Change the spell" if old else "Add the spell", read)


def of_regeneration(repertoire: Repertoire) -> str:
    stoppers = repertoire.regeneration_stopped_by
    return f"{repertoire.regeneration} a turn" + (f", stopped by {names.either(stoppers)}" if stoppers else "")


def ask_for_regeneration(page: Page, was: Repertoire, change: Callable[..., None]) -> None:
    """`change` is given the repertoire's fields that the form sets, by name."""
    form = Form(page.session, "Regeneration")
    amount = form.line("Hit points a turn", str(was.regeneration or ""), "such as 10")
    stoppers = form.line("Stopped by", ", ".join(was.regeneration_stopped_by), "such as fire, acid")
    when_down = form.switch("It rises again from 0 hit points", was.regenerates_when_down)
    nonlethal = None
    if "nonlethal" in page.rules.fields:
        nonlethal = form.switch("All other damage is nonlethal, and only that heals", was.regenerates_nonlethal)

    def read() -> None:
        points = whole(amount.text(), "Regeneration")
        limits.within("Regeneration", points, 1, limits.NUMBER)
        words = re.split(r",|\b(?:and|or)\b", stoppers.text().lower())
        types = tuple(dict.fromkeys(names.tidy(each, "A damage type") for each in words if each.strip()))
        change(
            regeneration=points,
            regeneration_stopped_by=types,
            regenerates_when_down=when_down.isChecked(),
            regenerates_nonlethal=nonlethal is not None and nonlethal.isChecked(),
        )

    form.runs(page, "Set", read)
