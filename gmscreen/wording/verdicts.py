"""A verdict is the answer to an action, as the GM reads it in two seconds."""

from gmscreen.model.rolls import Roll
from gmscreen.rules.outcome import Tone
from gmscreen.rules.record import Record
from gmscreen.wording.rolls import breakdown

_LONGEST_TILE_WORD = 18


class Tile(Record, frozen=True):
    """One character's part in a group's verdict."""

    who: str
    figure: str
    word: str
    tone: Tone
    detail: str = ""  # for the tool tip


class Verdict(Record, frozen=True):
    """The result of an action, as shown to the GM. `tone` says how it went for whoever rolled or was affected."""

    headline: str
    tone: Tone = "neutral"
    figure: str = ""  # the total, or whatever number matters most
    told: tuple[str, ...] = ()  # the consequences, as sentences
    sum: str = ""  # the line of arithmetic
    tiles: tuple[Tile, ...] = ()
    title: str = ""  # the title of the log entry


def figure(total: int) -> str:
    """Format a total, with a real minus sign."""
    return str(total).replace("-", "−")


def word(roll: Roll) -> str:
    """Name a roll's outcome in a few words. A lost contest names the winner."""
    if roll.outcome is None:
        return "Total"
    if roll.lost_to:
        others = f" and {len(roll.lost_to) - 1} more" if len(roll.lost_to) > 1 else ""
        return f"Outdone by {roll.lost_to[0].name}{others}"
    if roll.target and tone(roll) == "extraordinary":
        return f"{roll.outcome.label} ★"  # Its green is near that of a plain success.
    return roll.outcome.label if roll.target else "Wins"


def tone(roll: Roll) -> Tone:
    """The colour of a roll's outcome. An older log saved an extraordinary success with a moderate one's."""
    if roll.outcome is None:
        return "neutral"
    return "extraordinary" if roll.outcome.key == "extraordinary" else roll.outcome.tone


def tile(roll: Roll) -> Tile:
    detail = f"{roll.who.name}, {roll.skill}: {breakdown(roll)}"
    brief = word(roll)
    if roll.lost_to and len(brief) > _LONGEST_TILE_WORD:
        detail = f"{detail} · {brief}"
        brief = "Outdone"
    return Tile(roll.who.name, figure(roll.total), brief, tone(roll), detail)


def share_tone(good: int, of: int) -> Tone:
    """Return the tone for a group in which `good` out of `of` members did well."""
    if good == of:
        return "strong"
    return "weak" if good else "failure"
