"""Choosing dice to go beside the d20, such as the 1d4 of a blessing."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.rules.check import ExtraDice

from ..session import Session
from ..widgets.form import Form

_DICE = re.compile(r"(?P<sign>[+-]?)(?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9})")


def _read(dice: str, label: str) -> ExtraDice:
    found = _DICE.fullmatch(names.plain_minus(dice).lower().replace(" ", ""))
    if not found:
        raise Refusal("Write the dice as +1d6, or as −2d4 to take them off.")
    count = int(found["count"] or 1)
    sides = int(found["sides"])
    limits.within("The number of extra dice", count, 1, limits.EXTRA_DICE)
    limits.within("An extra die's sides", sides, 1, limits.EXTRA_SIDES)
    sign = -1 if found["sign"] == "-" else 1
    return ExtraDice(count, sides, sign, names.tidy(label, "An extra die") if label.strip() else "")


def ask_for_dice(over: QWidget, session: Session, take: Callable[[ExtraDice], None]) -> None:
    form = Form(session, "Extra dice", "They are thrown with the d20, and added to the total or taken off it.")
    dice = form.line("Dice", "+1d6")
    label = form.line("Label", hint="inspiration")
    form.runs(over, "Add", lambda: take(_read(dice.text(), label.text())))
