"""The damage that a sentence deals, in its parts."""

import re

from gmscreen.importers.fifth_powers.wording import DAMAGE_TYPE, DICE, compact
from gmscreen.rules.damage import DamagePart

TERM = re.compile(
    rf"(?=[\d(])(?<![\w(+])(?:\d{{1,4}} ?\( ?(?P<rolled>{DICE}|\d{{1,3}}) ?\)|\(?(?P<bare>{DICE}|\d{{1,3}})\)?)"
    r" ?(?:points? of )?"
    rf"(?:(?:magical |nonmagical )?(?P<type>{DAMAGE_TYPE})(?P<others>(?:,? (?:or )?(?:{DAMAGE_TYPE}))*)"
    rf"(?: damage|(?=[.,]| plus| if|$))|damage)",
    re.IGNORECASE,
)
_JOIN = re.compile(
    r"(?P<when>.{0,300}?)[-,—( ]*(?P<word>\bplus|\band|\bor|\+)(?: takes?)?(?: an (?:extra|additional))? ?", re.I
)
_WHEN = re.compile(r"[ ,]*((?:if|when|while|with|against|in|at range|to an?)\b[^.;—]*)", re.IGNORECASE)
_CLAUSE_END = re.compile(r",? and (?:the target|it)\b|\)$")
_LATER = re.compile(r"[^.,]{0,12}\b(?:at the (?:start|end)|every|for (?:each|every))\b", re.IGNORECASE)
_EXTRA = re.compile(
    r"(?P<when>if .{1,200}?),? (?:the target|it|the attack) (?:takes|deals) an (?:extra|additional) ", re.I
)
_LONGEST_CONDITION = 160


def part_of(term: re.Match[str], when: str = "", replaces: bool = False) -> DamagePart:
    """Where the user chooses among several types, the part has none."""
    damage_type = "" if term["others"] else (term["type"] or "").lower()
    return DamagePart(compact(term["rolled"] or term["bare"]), damage_type, when[:_LONGEST_CONDITION], replaces)


def read_damage(sentence: str) -> tuple[DamagePart, ...]:
    """The sentence's first damage and all that is joined to it by “plus” or “or”. Damage that comes later is not."""
    terms = list(TERM.finditer(sentence))
    parts: list[DamagePart] = []
    word = ""
    for place, term in enumerate(terms):
        is_last = place == len(terms) - 1
        after = sentence[term.end() : None if is_last else terms[place + 1].start()]
        if _LATER.match(after):
            break
        join = None if is_last else _JOIN.fullmatch(after)
        when = _condition(join["when"] if join else after) if parts else ""
        replaces = word == "or"
        parts.append(part_of(term, when or ("instead" if replaces else ""), replaces))
        if not join or "saving throw" in after.lower():
            break
        word = join["word"].lower()
    return tuple(parts)


def read_extra_damage(sentence: str) -> tuple[DamagePart, ...]:
    """The part in “If it moved 20 feet, the target takes an extra 1d6 damage”."""
    extra = _EXTRA.match(sentence)
    term = TERM.match(sentence, extra.end()) if extra else None
    if not extra or not term:
        return ()
    return (part_of(term, "if" + extra["when"][2:]),)


def _condition(words: str) -> str:
    found = _WHEN.match(words)
    return _CLAUSE_END.split(found[1])[0].strip(" ,") if found else ""
