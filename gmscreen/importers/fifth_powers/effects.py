"""What a hit or a failed save leaves behind: conditions, ongoing damage and penalties, and how long they last."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.importers.fifth_powers.damage import TERM, part_of
from gmscreen.importers.fifth_powers.wording import CONDITION, condition_name, rounds_in
from gmscreen.model.powers import Inflicted

_LIST = rf"(?:{CONDITION})(?:(?:,? and|,) (?:{CONDITION}))*"
_GIVEN = re.compile(
    rf"\b(?:(?:has|have|gains?) the|(?:is|are|be|becomes?|becoming|falls?)(?: also| magically| knocked)*|and knocked)"
    rf" (?P<names>{_LIST})\b(?! or (?:{CONDITION}))",
    re.IGNORECASE,
)
# Most victims meet these provisos, and the GM can end a condition on one that does not.
_USUAL_PROVISO = re.compile(
    r"if (?:the target|it) is (?:an? )?(?:(?:medium|large|huge|gargantuan) or smaller ?)?(?:creature)?"
    r"(?: (?:other than|that isn't|and isn't) [^,]{1,40})?, ",
    re.IGNORECASE,
)
_WHILE_BANISHED = re.compile(r"^while there, ", re.IGNORECASE)
_WHILE_POISONED = re.compile(r"until (?:this|the) poison ends", re.IGNORECASE)
_WHILE_GRAPPLED = re.compile(r"until (?:this|the) grapple ends, |while grappled, ", re.IGNORECASE)
_PROVISO = re.compile(r"\b(?:if|unless|when|whenever|while|until|can't|that is|instead)\b", re.IGNORECASE)
_UNTIL = re.compile(r"until the (?P<edge>start|end) of (?P<whose>its|their|your|[\w' -]{1,40}'s?) next turn", re.I)
_VICTIM = re.compile(r"its|their|(?:the|that) (?:target|creature)'s", re.IGNORECASE)
_FOR = re.compile(r"\bfor (?:up to )?(\w+ (?:round|minute|hour|day))", re.IGNORECASE)
_EACH_END = r"at the end of (?:each of (?:its|their|the target's) turns|its next turn)"
_AGAIN = r"(?:repeats? (?:the|this|that)|makes? (?:another|an?) \w+) sav(?:e|ing throw)"
_SAVE_ENDS = re.compile(rf"{_AGAIN}[^.]{{0,30}} {_EACH_END}|{_EACH_END}[^.]{{0,70}} {_AGAIN}", re.IGNORECASE)
_LIMIT = re.compile(r"After (\d+ \w+), it succeeds automatically")
_EACH_START = re.compile(r"at the start of each of (?:its|the target's) turns", re.IGNORECASE)
_PENALTY = re.compile(r"takes a (-\d) penalty to AC\b")
_WHILE = re.compile(
    rf"(?:while|the) (?:it is )?(?P<name>{CONDITION})(?: in this way| this way| by [\w' ]{{1,30}})?"
    r"(?:,| target| creature)",
    re.I,
)


def read_effects(clauses: Sequence[str], whole: str = "", rounds: int = 0) -> tuple[Inflicted, ...]:
    """The effects that these sentences give outright. One that hangs on an “if” is left to the GM.

    `whole` is searched for a repeated save, and `rounds` is for an effect that names no time of its own.
    """
    effects: dict[str, Inflicted] = {}
    # A save that takes three successes does not simply end it.
    save_ends = "the end of" in whole.lower() and "three" not in whole and bool(_SAVE_ENDS.search(whole))
    if limit := _LIMIT.search(whole):
        rounds = rounds_in(limit[1])
    for clause in clauses:
        clause = _WHILE_BANISHED.sub("", _USUAL_PROVISO.sub("", clause))
        if "grappled" in effects:
            clause = _WHILE_GRAPPLED.sub("", clause)
        lasting = _lasting(clause, rounds, save_ends)
        if (during := _WHILE.match(clause)) and during["name"].lower() in effects:
            lasting = effects[during["name"].lower()]
            clause = clause[during.end() :]
        elif "poisoned" in effects and _WHILE_POISONED.search(clause):
            lasting = effects["poisoned"]
            clause = _WHILE_POISONED.sub("", clause)
        for given in _GIVEN.finditer(clause):
            if _PROVISO.search(_UNTIL.sub("", clause[: given.start()])):
                break
            for name in map(condition_name, re.findall(CONDITION, given["names"], re.IGNORECASE)):
                is_timed = name != "prone"  # It lasts until the victim stands up.
                effects.setdefault(name, replace(lasting if is_timed else Inflicted(), condition=name, ongoing=None))
        if penalty := _PENALTY.search(clause):
            effects["AC"] = replace(lasting, condition="", bonus=penalty[1], covers=("AC",))
        term = TERM.search(clause)
        if (
            term
            and effects
            and _EACH_START.search(clause)
            and not re.search(r"\bif\b|sav(?:e|ing)", clause[: term.end()], re.I)
        ):
            first = next(iter(effects))
            effects[first] = replace(effects[first], ongoing=part_of(term))
    return tuple(effects.values())


def _lasting(clause: str, rounds: int, save_ends: bool) -> Inflicted:
    if until := _UNTIL.search(clause):
        is_start = until["edge"].lower() == "start"
        if _VICTIM.fullmatch(until["whose"]):
            return Inflicted(until="victim-start" if is_start else "victim-end")
        return Inflicted(until="user-start" if is_start else "user-end")
    if "until the end of the current turn" in clause:
        return Inflicted(until="victim-end")
    time = _FOR.search(clause)
    return Inflicted(rounds=rounds_in(time[1]) if time else rounds, save_ends=save_ends)
