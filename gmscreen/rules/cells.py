"""The kinds of value in a rule table: how each is typed, checked and shown."""

import re
from fractions import Fraction
from typing import Literal

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.rules.record import Record
from gmscreen.rules.sheet import Bonus

Cell = bool | int | float | str

# How many seconds each action and each unit of time takes.
ACTIONS = {
    "no action": 0,
    "part of a move": 3,
    "move action": 3,
    "standard action": 6,
    "an action": 6,
    "full round": 6,
    "varies": 0,
}
TIME_UNITS = {"round": 6, "minute": 60, "hour": 3600}

# A time that is not an action, in two groups: 2 rounds, or 1d4+1 hours.
TIMED = re.compile(
    r"([1-9]\d?(?:d[1-9]\d?(?:\+\d\d?)?)?)"  # how many: 2, 1d4 or 1d4+1
    r" (round|minute|hour)s?"
)
_BONUS = re.compile(r"(?P<skill>.+?) (?P<value>[+-]\d{1,3})(?: if (?P<when>.+))?")  # Climb +2 if using ropes
_AMOUNT = re.compile(
    r"""
    [+-]?
    (   \d{1,9} (/[1-9]\d{0,3})?   # 2, or 1/4
    |   \d{0,9} \.\d{1,12}         # 2.5, or .5
    |   \d{0,9} ,\d\d?             # 2,5 but not 2,500, whose comma could be a thousands separator
    )
    """,
    re.ASCII | re.VERBOSE,
)
_FRACTION_SIGNS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_SWITCH = (("on", True), ("yes", True), ("true", True), ("off", False), ("no", False), ("false", False))


class Column(Record, frozen=True):
    """What one cell of a row may hold. `low` and `high` bound a number, which is whole, or an amount."""

    name: str = "value"
    kind: Literal["number", "amount", "switch", "choice", "text", "time", "bonuses"] = "number"
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    choices: tuple[str, ...] = ()
    optional: bool = False  # a text column at the end of a row, which a house rule may leave out to mean empty

    def read(self, text: str) -> Cell:
        """The value that the GM typed. One that does not fit this column is refused."""
        text = text.strip()
        match self.kind:
            case "switch":
                return names.pick(text, _SWITCH, "setting")
            case "choice":
                return names.pick(text, ((choice, choice) for choice in self.choices), self.name)
            case "number" | "amount":
                return self._read_number(text)
            case "time":
                return _read_time(text)
            case "bonuses":
                read_bonuses(text)  # only to refuse bad ones: the cell keeps the text
                return names.prose(text)
            case "text":
                return names.prose(text)

    def _read_number(self, text: str) -> float:
        value = read_amount(text)
        if self.kind == "number" and value % 1 != 0:
            raise Refusal(f"“{text}” is not a whole number.")
        limits.within(f"The {self.name}", value, self.low, self.high)
        return value


def _read_time(text: str) -> str:
    text = text.lower()
    if text not in ACTIONS and not TIMED.fullmatch(text):
        raise Refusal(f"“{text}” is not a time. Write 1 minute, 1d4+1 hours, 2 rounds, {names.either(ACTIONS)}.")
    return text


def shown(cell: Cell) -> str:
    """A cell as text, in a form that `Column.read` reads back."""
    if isinstance(cell, bool):
        return "on" if cell else "off"
    if isinstance(cell, float):
        return f"{cell:.12g}"
    return str(cell)


def read_amount(text: str) -> float:
    """Reads a number written as 2, 2.5, 2,5, 1/4 or 2½. A whole amount comes back as an int."""
    plain = names.plain_minus(text).strip().translate(_FRACTION_SIGNS)
    if not _AMOUNT.fullmatch(plain):
        raise Refusal(f"“{text}” is not a number.")
    value = Fraction(plain.replace(",", "."))
    if value.denominator == 1:
        return int(value)
    return round(float(value), 6)


def read_bonuses(text: str) -> tuple[Bonus, ...]:
    """Reads a list such as “Jump +2; Climb +2 if using ropes”."""
    bonuses = []
    for part in names.plain_minus(text).split(";"):
        part = part.strip()
        if not part:
            continue
        found = _BONUS.fullmatch(part)
        if not found:
            raise Refusal(f"“{part}” is not a bonus. Write them like: Jump +2; Climb +2 if using ropes")
        bonuses.append(Bonus(found["skill"], int(found["value"]), found["when"] or ""))
    return tuple(bonuses)
