"""A roll in words."""

import re

from gmscreen.formatting import signed
from gmscreen.model.rolls import (
    BeforeHelp,
    FailsOutright,
    MissChance,
    Remark,
    Resisted,
    Roll,
    Tie,
    TotalAgainst,
    WrittenRemark,
)
from gmscreen.rules.check import D20, Modifier
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.rules.ruleset import PRINTED_TOTAL

_PLAIN_DC = re.compile(r"DC (\d+)")


def outcome_word(outcome: Outcome) -> str:
    """An outcome as it follows a total: “15 success”, or “17 wins”."""
    return f"{outcome.key}s" if outcome.key in (WIN.key, LOSE.key) else outcome.key


def summary(roll: Roll) -> str:
    """Such as “Ash, Climb: 15 success (d20 10 + Str 2 + ranks 3 · DC 15)”."""
    text = f"{roll.who.name}, {roll.skill}: {roll.total}"
    if roll.outcome:
        text += f" {outcome_word(roll.outcome)}"
    if details := breakdown(roll):
        text += f" ({details})"
    return text


def breakdown(roll: Roll) -> str:
    """A roll's sum, its target, and what else decided it."""
    modifiers = [
        Modifier(roll.skill, part.value) if part.label == PRINTED_TOTAL else part
        for part in roll.modifiers
        if part.value or part.label != PRINTED_TOTAL
    ]
    if roll.edge:
        modifiers.insert(0, Modifier("Edge", roll.edge))
    terms = [_dice(roll), *(f"{signed(part.value)[0]} {part.label} {abs(part.value)}" for part in modifiers)]
    return " · ".join(filter(None, (" ".join(filter(None, terms)), roll.target, remarks(roll))))


def remarks(roll: Roll) -> str:
    """What decided a roll, besides its total."""
    return "; ".join(dict.fromkeys(map(_remark, roll.remarks))) or _natural(roll)


def _natural(roll: Roll) -> str:
    """Why a roll went against what its total and its DC would say."""
    dc = _PLAIN_DC.fullmatch(roll.target)
    if dc is None or roll.outcome is None or roll.lost_to or roll.die != D20:
        return ""
    is_enough = roll.total >= int(dc[1])
    if roll.natural == 1 and is_enough and not roll.succeeded:
        return "a natural 1 always fails"
    if roll.natural == D20 and not is_enough and roll.succeeded:
        return "a natural 20 always succeeds"
    return ""


def _dice(roll: Roll) -> str:
    thrown = ", ".join(map(str, roll.faces))
    if roll.called is not None:
        return f"called {roll.called}"
    if roll.kept is None:
        return f"dice {thrown}" if thrown else ""
    if not roll.faces:
        return f"takes {roll.kept}"
    if len(roll.faces) == 1:
        return f"d{roll.die} {roll.kept}"
    return f"d20 {roll.kept} (of {thrown})"


def _remark(remark: Remark) -> str:
    match remark:
        case TotalAgainst(total, skill):
            return f"{total} against {skill}"
        case Tie(opponent, ""):
            return f"tied with {opponent.name}: a tie is not enough"
        case Tie(opponent, decided_by):
            return f"tied with {opponent.name}: {decided_by} decided"
        case BeforeHelp(outcome):
            return f"{outcome.key} before help"
        case Resisted():
            return "Legendary Resistance"
        case FailsOutright(because):
            return f"{because}, so it fails whatever the die shows"
        case MissChance(face, percent):
            return f"d% {face} against a {percent}% miss chance"
        case WrittenRemark(text):
            return text
