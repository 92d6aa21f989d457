"""The kinds of value in a rule table: how each is typed, checked and shown."""

import re
from fractions import Fraction
from typing import Literal

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus

Cell = bool | int | float | str

ACTIONS = {"no action": 0, "part of a move": 3, "move action": 3, "standard action": 6, "full round": 6, "varies": 0}
TIME_UNITS = {"round": 6, "minute": 60, "hour": 3600}
TIMED = re.compile(r"([1-9]\d?(?:d[1-9]\d?(?:\+\d\d?)?)?) (round|minute|hour)s?")
_BONUS = re.compile(r"(.+?) ([+-]\d{1,3})(?: if (.+))?")
_SWITCH = (("on", True), ("yes", True), ("true", True), ("off", False), ("no", False), ("false", False))


class Column(Record, frozen=True):
    name: str = "value"
    kind: Literal["number", "amount", "switch", "choice", "text", "time", "bonuses"] = "number"
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    choices: tuple[str, ...] = ()

    def read(self, text: str) -> Cell:
        text = text.strip()
        if self.kind == "switch":
            return names.pick(text, _SWITCH, "setting")
        if self.kind == "choice":
            return names.pick(text, ((choice, choice) for choice in self.choices), self.name)
        if self.kind in ("number", "amount"):
            value = read_amount(text)
            if self.kind == "number" and value % 1:
                raise Refusal(f"“{text}” is not a whole number.")
            limits.within(f"The {self.name}", value, self.low, self.high)
            return value
        if self.kind == "time" and (text := text.lower()) not in ACTIONS and not TIMED.fullmatch(text):
            raise Refusal(f"“{text}” is not a time. Write 1 minute, 1d4+1 hours, 2 rounds, {names.either(ACTIONS)}.")
        if self.kind == "bonuses":
            read_bonuses(text)
        return names.prose(text)


def shown(cell: Cell) -> str:
    """As `Column.read` takes it back."""
    if isinstance(cell, bool):
        return "on" if cell else "off"
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)


def read_amount(text: str) -> float:
    """2, 2.5, 2,5, 1/4 or 2½. A whole amount comes back as an int."""
    plain = names.plain_minus(text).strip()
    for glyph, decimals in (("¼", ".25"), ("½", ".5"), ("¾", ".75")):
        plain = plain.replace(glyph, decimals)
    # A comma before three digits could be a thousands separator, so it is not taken as a decimal point.
    if not re.fullmatch(r"[+-]?(\d{1,9}(/[1-9]\d{0,3})?|\d{0,9}(\.\d{1,12}|,\d\d?))", plain, re.ASCII):
        raise Refusal(f"“{text}” is not a number.")
    value = Fraction(plain.replace(",", "."))
    return int(value) if value.denominator == 1 else round(float(value), 6)


def read_bonuses(text: str) -> tuple[Bonus, ...]:
    bonuses = []
    for part in filter(None, (part.strip() for part in names.plain_minus(text).split(";"))):
        if not (found := _BONUS.fullmatch(part)):
            raise Refusal(f"“{part}” is not a bonus. Write them like: Jump +2; Climb +2 if using ropes")
        bonuses.append(Bonus(found[1], int(found[2]), found[3] or ""))
    return tuple(bonuses)
