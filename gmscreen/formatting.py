"""Numbers as a GM reads them."""

from fractions import Fraction

_QUARTERS = {0.25: "¼", 0.5: "½", 0.75: "¾"}


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def amount(value: float) -> str:
    whole, part = divmod(abs(value), 1)
    text = f"{int(whole) or ''}{_QUARTERS[part]}" if part in _QUARTERS else f"{abs(value):.2f}".rstrip("0").rstrip(".")
    return f"−{text}" if value < 0 else text


def count(number: float, one: str, many: str = "") -> str:
    return f"{amount(number)} {one if 0 < number <= 1 else many or one + 's'}"


def percent(chance: Fraction, places: int = 0) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    scale = 10**places
    steps = int(chance * 100 * scale + Fraction(1, 2))
    if steps == 0 and chance > 0:
        return f"<{1 / scale:g}%"
    if steps == 100 * scale and chance < 1:
        return f">{100 - 1 / scale:g}%"
    return f"{steps / scale:g}%"


def exactly(chance: Fraction) -> str:
    """A percentage, with its fraction where that is short enough to read."""
    return f"{percent(chance, 2)} ({chance})" if 1 < chance.denominator < 10**9 else percent(chance, 2)


def duration(seconds: int) -> str:
    if seconds < 60:
        return count(max(1, seconds // 6), "round")
    hours, minutes = divmod(seconds // 60, 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "day"), (hours, "hour"), (minutes, "minute"))
    return " ".join(count(number, unit) for number, unit in parts if number)


def time_of_day(clock: int) -> str:
    return f"{clock // 3600 % 24:02}:{clock // 60 % 60:02}"


def day_and_time(clock: int) -> str:
    return f"Day {clock // 86_400 + 1}, {time_of_day(clock)}"
