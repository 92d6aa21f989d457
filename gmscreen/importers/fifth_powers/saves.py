"""A saving throw that a power or a spell calls for, and what failing it brings."""

import re
from typing import NamedTuple

from gmscreen.importers.fifth_powers.damage import TERM, read_damage
from gmscreen.importers.fifth_powers.effects import read_effects
from gmscreen.importers.fifth_powers.wording import ABILITY, sentences
from gmscreen.model.powers import Inflicted, PowerSave
from gmscreen.rules.damage import DamagePart

SAVE = re.compile(
    r"\b(?=[sdciw])(?:"  # Most places fail here, and are spared the alternatives.
    rf"DC ?(?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})\.? sav(?:ing throw|e)\b"
    rf"|(?P<named>{ABILITY}) sav(?:ing throw|e)[:,]? \(?DC ?(?P<later_dc>\d{{1,2}})\b(?! plus| ?\+)\)?)",
    re.IGNORECASE,
)
_FAILURE_LABEL = re.compile(r"(?<!Second )(?<!Subsequent )\bFailure: ")
_NEXT_LABEL = re.compile(r"(?:(?:Second|Subsequent) Failures?|Failure or Success|Failure by \d+ or More|Success):")
_ON_FAILURE = re.compile(
    r"\bon (?:a )?fail(?:ed save|ed saving throw|ure)\b"
    r"|\bif (?:it|the target|the creature) fails(?: (?:the|its|this) sav(?:e|ing throw))?,"
    r"|\bthat fails (?:the|its|this) sav(?:e|ing throw)\b(?! by)",
    re.IGNORECASE,
)
_ON_SUCCESS = re.compile(r"\bon a success|\bif the sav(?:e|ing throw) (?:is succ|succ)|\bthat succeeds", re.IGNORECASE)
_HALF = re.compile(r"\bhalf (?:as much|(?:the |that |this )?(?:\w+ )?damage|on a succ)", re.IGNORECASE)
_SENTENCES_TO_FAILURE = 3


class SaveRead(NamedTuple):
    save: PowerSave
    damage: tuple[DamagePart, ...]
    inflicts: tuple[Inflicted, ...]


def read_save(text: str, found: re.Match[str]) -> SaveRead:
    """The save that `SAVE` found in the text."""
    ability = found["ability"] or found["named"]
    return read_outcome(text[found.end() :], ability, int(found["dc"] or found["later_dc"]))


def read_outcome(after: str, ability: str, dc: int | None = None, rounds: int = 0) -> SaveRead:
    """`after` is the text that follows the words “saving throw”."""
    failure = _failure(after)
    damage: tuple[DamagePart, ...] = ()
    if failure and (term := TERM.search(failure[0])):
        is_certain = not re.search(r"\b(?:if|while|until|whenever|subtracts?)\b", failure[0][: term.start()], re.I)
        damage = read_damage(failure[0]) if is_certain else ()
    half = bool(damage) and bool(_HALF.search(after))
    return SaveRead(PowerSave(ability[:3].lower(), dc, half), damage, read_effects(failure, after, rounds))


def _failure(after: str) -> list[str]:
    """The sentences that say what a failure brings."""
    if label := _FAILURE_LABEL.search(after):
        return sentences(_NEXT_LABEL.split(after[label.end() :])[0])
    clauses = sentences(after)
    for place, clause in enumerate(clauses[:_SENTENCES_TO_FAILURE]):
        otherwise = re.match(r"(?:against [^,.]{1,40}?|\([^)]*\))?,? ?or\b", clause) if place == 0 else None
        if otherwise or _ON_FAILURE.search(clause):
            failure = [_ON_FAILURE.sub("", clause)]
            for later in clauses[place + 1 : place + 3]:
                if _ON_SUCCESS.search(later) or _ON_FAILURE.search(later):
                    break
                failure.append(later)
            return failure
    return []
