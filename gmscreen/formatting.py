"""Numbers as a GM reads them."""

from fractions import Fraction

_QUARTERS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_LONGEST_DENOMINATOR = 10**9

# The game's clock counts seconds.
_ROUND = 6
_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR


def signed(value: int) -> str:
    """Format a modifier: “+3” or “−1”, with a real minus sign."""
    return f"{value:+}".replace("-", "−")


def amount(value: float) -> str:
    """Format a quantity: “3”, “2½”, “¼” or “1.33”."""
    whole, part = divmod(abs(value), 1)
    if part not in _QUARTERS:
        text = f"{abs(value):.2f}".rstrip("0").rstrip(".")
    elif whole:
        text = f"{int(whole)}{_QUARTERS[part]}"
    else:
        text = _QUARTERS[part]
    return f"−{text}" if value < 0 else text


def count(number: float, one: str, many: str = "") -> str:
    """Format a count: “1 mile”, “½ mile” or “3 miles”. `many` is for a plural that does not just add an s."""
    plural = many or f"{one}s"
    noun = one if 0 < number <= 1 else plural
    return f"{amount(number)} {noun}"


def percent(chance: Fraction, places: int = 0) -> str:
    """A chance as a rounded percentage. Only the impossible reads 0%, and only the certain 100%."""
    steps_per_percent = 10**places
    steps = int(chance * 100 * steps_per_percent + Fraction(1, 2))
    if steps == 0 and chance > 0:
        return f"<{1 / steps_per_percent:g}%"
    if steps == 100 * steps_per_percent and chance < 1:
        return f">{100 - 1 / steps_per_percent:g}%"
    return f"{steps / steps_per_percent:g}%"


def exactly(chance: Fraction) -> str:
    """A percentage, with its fraction where that is short enough to read."""
    if 1 < chance.denominator < _LONGEST_DENOMINATOR:
        return f"{percent(chance, 2)} ({chance})"
    return percent(chance, 2)


def duration(seconds: int) -> str:
    """Format a length of time: “3 rounds” under a minute, and otherwise as in “1 day 2 hours”."""
    if seconds < _MINUTE:
        return count(max(1, seconds // _ROUND), "round")
    units = {"day": seconds // _DAY, "hour": seconds % _DAY // _HOUR, "minute": seconds % _HOUR // _MINUTE}
    return " ".join(count(number, unit) for unit, number in units.items() if number)


def time_of_day(clock: int) -> str:
    """Format the game clock as in “08:30”."""
    return f"{clock % _DAY // _HOUR:02}:{clock % _HOUR // _MINUTE:02}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def day_on_the_road(number: int) -> str:
    """A day of a journey, worded so that it cannot be taken for the clock's “Day 4”."""
    return f"{ordinal(number)} day on the road"


def day_and_time(clock: int) -> str:
    """Format the game clock as in “Day 2, 08:30”."""
    return f"Day {clock // _DAY + 1}, {time_of_day(clock)}"
