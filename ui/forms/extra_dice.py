"""Choosing dice to go beside the d20, such as the 1d4 of a blessing."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.grammar.nouns import extra_dice
from gmscreen.rules.check import ExtraDice

from ..session import Session
from ..widgets.form import Form


def _read(dice: str, label: str) -> ExtraDice:
    found = extra_dice(dice)
    if found is None:
        raise Refusal("Write the dice as +1d6, or as −2d4 to take them off.")
    limits.within("The number of extra dice", found.count, 1, limits.EXTRA_DICE)
    limits.within("An extra die's sides", found.sides, 1, limits.EXTRA_SIDES)
    return replace(found, label=names.tidy(label, "An extra die") if label.strip() else "")


def ask_for_dice(over: QWidget, session: Session, take: Callable[[ExtraDice], None]) -> None:
    form = Form(session, "Extra dice", "They are thrown with the d20, and added to the total or taken off it.")
    dice = form.line("Dice", "+1d6")
    label = form.line("Label", hint="inspiration")
    form.runs(over, "Add", lambda: take(_read(dice.text(), label.text())))
