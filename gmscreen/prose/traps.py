"""The traps that a room's text describes, in a line, in a block or in prose.

The text is cut into stretches, each of which begins where a trap is named. A stretch is a trap if it tells how the
trap is found.
"""

import re
from typing import NamedTuple

from gmscreen import limits
from gmscreen.model.scene import Concealed, Save, Trap
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.dice import find_dice
from gmscreen.prose.masking import masked
from gmscreen.prose.skill_words import is_save
from gmscreen.rules.damage import DAMAGE_TYPES

_FINDING = {"Search", "Perception", "Investigation", "Spot"}
_DISARMING = {"Disable Device", "Thievery", "Thieves' Tools"}
_LONGEST = 2_000  # characters of one trap's passage

_DAMAGE_TYPE = re.compile(rf"\)? {{0,2}}(?:points of )?({'|'.join(DAMAGE_TYPES)})\b", re.IGNORECASE)
_LINE = re.compile(r"[^\n]+")
_TRAP_WORD = re.compile(r"\b(?:trap|trapped|hazard|tripwire|pressure plate|pit)\b(?![ -]door)", re.IGNORECASE)
_NO_TRAP = re.compile(r"\b(?:no|not|n[’']t|never|(?:is|are|was|were) (?=trapped (?:in|here|under)))\W{0,3}(?:an? )?$")
_RATED = re.compile(r"[\s#>+-]{0,12}([A-Z][^:.;\n]{0,60}(?:\. Deep\)|\.\))?)[:.]?\s{0,8}\(?(?:CR|Level|Hazard) ?[0-9]")
_TITLE = re.compile(r"[\s#>+-]{0,12}(?:Trap {0,4}[:.—–-] {0,6})?([A-Z][^:.;(\n]{1,50})(?:[:.(]|$)")
_KIND_LINE = re.compile(
    r"\s{0,8}(?:(?:simple|complex|mechanical|magic(?:al)?) (?:trap|hazard)|Level [0-9]|(?:Trap|Hazard) +XP)", re.I
)
_TRAPPED_WITH = re.compile(
    r"\btrapped (?:with|by|to \w{2,12}) (?:an? |the )?([a-z' -]{3,40}?)(?= ?[(.,;:\n]| (?:that|which|when|if|and)\b|$)",
    re.IGNORECASE,
)
_NAMED_TRAP = re.compile(r"((?:[a-z'-]{2,20} {1,5}){0,3})(trap|pit|tripwire|pressure plate)\b", re.IGNORECASE)
_TRAPPED_THING = re.compile(r"(\w{2,20}) (?:is|are) (?:\w{2,12} (?:and )?)?trapped|trapped (\w{2,20})", re.IGNORECASE)
_SMALL_WORD = re.compile(r".*\b(?:an?|the|this|that|is|has|of|for|with|and|to|in|on|its|by)\b", re.IGNORECASE)
_DISARM_WORD = re.compile(r"\b(?:disarm|disabl|deactivat|jam|wedg|countermeasure)", re.IGNORECASE)
_FIND_WORD = re.compile(r"\b(?:detect|notic|spot|find|reveal|discover)", re.IGNORECASE)
_PLAIN_DISARM = re.compile(r"\bdisarm\w{0,3}[ :(]{1,6}DC ?([0-9]{1,2})|DC ?([0-9]{1,2}) to dis(?:arm|able)", re.I)
_PLAIN_FIND = re.compile(
    r"\b(?:find|detect|notice)[ :(]{1,6}DC ?([0-9]{1,2})|DC ?([0-9]{1,2}) to (?:find|detect|notice|spot)", re.I
)
_BYPASS = re.compile(r"\bbypass[ ,:(]{1,6}$", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.;]\s|\n\s{0,8}(?=[A-Z\n-])")
_ATTACK = re.compile(
    r"\b(?:Atk|attack(?: bonus| roll)?)(?: of)?[ :(]{1,6}([+-][0-9]{1,2})\b"
    r"|([+-][0-9]{1,2}) (?:to hit|vs|melee|ranged|attack|bonus to hit)",
    re.IGNORECASE,
)
_MELEE_OR_RANGED = re.compile(r"\b(?:melee|(?P<ranged>ranged))\b", re.IGNORECASE)
_MISSILE = re.compile(r"\b(?:arrow|dart|crossbow|javelin|ballista|shoot|launch|hurl)s?\b", re.IGNORECASE)
_NOT_DAMAGE = re.compile(
    r"\)? {0,3}(?:rounds?|minutes?|hours?|days?|darts|spikes|arrows|gp|sp|Str|Dex|Con|Int|Wis|Cha)\b", re.IGNORECASE
)
_HALF = re.compile(r"\bhal(?:f|ves)\b|\bbasic (?:Ref|Fort|Will)", re.IGNORECASE)


class _TrapText(NamedTuple):
    start: int
    end: int
    title: str  # empty for prose


def find_traps(text: str) -> list[Concealed]:
    """The traps in one room's text, each with a name of its own."""
    words = masked(text)
    traps = []
    taken: set[str] = set()
    copies: dict[str, int] = {}
    for passage in _trap_texts(words):
        hidden = _read(text[passage.start : passage.end], passage.title, taken, copies)
        if hidden:
            traps.append(hidden)
    return traps


def _names_a_trap(line: str) -> bool:
    return any(
        not _NO_TRAP.search(line[max(0, word.start() - 12) : word.start()]) for word in _TRAP_WORD.finditer(line)
    )


def _title(line: str, next_line: str) -> str:
    """The name at the head of a trap's block, or nothing if the line begins no block."""
    if _KIND_LINE.match(line):
        return ""
    if rated := _RATED.match(line):
        return rated[1].strip(" (")
    title = _TITLE.match(line)
    if title is None or len(title[1].split()) > 5 or re.search(r"\b(?:is|are|has|DC|The trap)\b", title[1]):
        return ""
    is_labelled = line.lstrip(" #-").startswith("Trap") and title[1].strip() != "Trap"
    if is_labelled or _KIND_LINE.match(next_line) or (_names_a_trap(title[1]) and title[1].strip() != "Trap"):
        return title[1].strip()
    return ""


def _trap_texts(words: str) -> list[_TrapText]:
    lines = [line for line in _LINE.finditer(words) if line[0].strip()]
    passages: list[_TrapText] = []
    is_open = False
    for index, line in enumerate(lines):
        next_line = lines[index + 1][0] if index + 1 < len(lines) else ""
        title = _title(line[0], next_line)
        if is_open and not title and _goes_on(words, passages[-1], line):
            passages[-1] = passages[-1]._replace(end=line.end())
            continue
        is_open = bool(title) or _names_a_trap(line[0]) or "Disable Device" in line[0]
        if is_open:
            passages.append(_TrapText(line.start(), min(line.end(), line.start() + limits.TEXT), title))
    return passages


def _goes_on(words: str, passage: _TrapText, line: re.Match[str]) -> bool:
    """Whether a line belongs to the passage above it."""
    if line.end() - passage.start > _LONGEST or line[0].lstrip().startswith("#"):
        return False
    so_far = words[passage.start : passage.end]
    is_item = line[0].lstrip().startswith("- ")
    if words.count("\n", passage.end, line.start()) == 1 and not is_item:
        is_another = so_far.rstrip().endswith(".") and line[0].lstrip()[0].isupper() and "DC" in so_far
        return not (is_another and not passage.title and _TRAPPED_THING.search(line[0]))
    is_field = re.match(
        r"[\s-]{0,8}(?:XP|Type|Trigger|Effects?|Reset|Bypass|Countermeasures?|Detect|Disa[rb]|Attack|Hit|Miss|Target"
        r"|Stealth|Description|Simple|Complex|Mechanical|Magic|Level|Perception|---)",
        line[0],
        re.IGNORECASE,
    )
    if is_field or (passage.title and "DC" not in so_far):
        return True
    if _TRAPPED_THING.search(line[0]) or (not passage.title and _names_a_trap(line[0]) and "DC" not in so_far):
        return False
    speaks_of_it = re.search(r"\bthe (?:trap|plate|wire|tripwire|pit)\b", line[0], re.IGNORECASE)
    return bool(speaks_of_it or _DISARM_WORD.search(line[0]) or (is_item and re.search(r"\bsav(?:e|ing)\b", line[0])))


def _clause(words: str, check: WrittenCheck) -> str:
    """The sentence, or the part between semicolons, in which a check stands."""
    before = _CLAUSE_END.split(words[max(0, check.start - 150) : check.start])[-1]
    after = _CLAUSE_END.split(words[check.end : check.end + 200])[0]
    return before + words[check.start : check.end] + after


def _plain_dc(pattern: re.Pattern[str], words: str) -> int | None:
    found = pattern.search(words)
    return int(found[1] or found[2]) if found else None


def _read(text: str, title: str, taken: set[str], copies: dict[str, int]) -> Concealed | None:
    words = masked(text)
    checks = [check for check in find_checks(text) if not _BYPASS.search(words[max(0, check.start - 14) : check.start])]
    saves = [check for check in checks if is_save(check.skills[0])]
    others = [check for check in checks if not is_save(check.skills[0])]
    finding = [check for check in others if _FINDING.intersection(check.skills)]
    disarming = [check for check in others if _DISARMING.intersection(check.skills)]
    disarming += [check for check in others if check not in finding and _DISARM_WORD.search(_clause(words, check))]
    finding += [
        check
        for check in others
        if check not in disarming
        and (_FIND_WORD.search(_clause(words, check)) or (title and "Stealth" in check.skills))
    ]
    disarm = disarming[0].dc if disarming else _plain_dc(_PLAIN_DISARM, words)
    find = _plain_dc(_PLAIN_FIND, words) if not finding else finding[0].dc
    attack = _ATTACK.search(words)
    damage = next((dice for dice in find_dice(words) if not _NOT_DAMAGE.match(words, dice.end)), None)
    damage_type = _DAMAGE_TYPE.match(words, damage.end) if damage else None
    is_called_one = re.search(r"\btrap(?:ped)?\b(?![ -]door)", words, re.IGNORECASE) is not None
    if find is None or (disarm is None and not is_called_one and not (saves or damage)):
        return None
    if disarm is None and title and not _names_a_trap(words):
        return None  # a creature's stat block
    trap = Trap(
        disarm=disarm,
        save=Save(saves[0].skills[0], saves[0].dc) if saves else None,
        half=bool(saves and _HALF.search(words)),
        attack=int(attack[1] or attack[2]) if attack else None,
        ranged=attack is not None and _is_ranged(words, attack.start()),
        damage=damage.expression if damage else "",
        damage_type=damage_type[1].lower() if damage_type else "",
        text=text.strip(),
    )
    # Where a hazard has a Stealth DC, that is the hazard's own skill and not the finder's.
    skills = tuple(skill for skill in finding[0].skills if skill != "Stealth") if finding else ()
    name = _unique(" ".join((title or _name_in(words)).split()), taken, copies)
    return Concealed(name, find, skills=skills, trap=trap)


def _is_ranged(words: str, attack_start: int) -> bool:
    """Whether “ranged” is nearer the attack than “melee”. With neither, whether the trap shoots something."""
    nearest = min(_MELEE_OR_RANGED.finditer(words), key=lambda word: abs(word.start() - attack_start), default=None)
    return bool(nearest["ranged"] if nearest else _MISSILE.search(words))


def _name_in(words: str) -> str:
    """A name for a trap that is told in prose."""
    words = " ".join(words.split())
    if trapped_with := _TRAPPED_WITH.search(words):
        return trapped_with[1].capitalize()
    for named in _NAMED_TRAP.finditer(words):
        describing = _SMALL_WORD.sub("", named[1]).strip()
        if describing or named[2].lower() != "trap":
            return f"{describing} {named[2]}".strip().capitalize()
    if thing := _TRAPPED_THING.search(words):
        return f"Trapped {(thing[1] or thing[2]).lower()}"
    return "Trap"


def _unique(wanted: str, taken: set[str], copies: dict[str, int]) -> str:
    name = wanted
    while name.casefold() in taken:
        copies[wanted] = copies.get(wanted, 1) + 1
        name = f"{wanted} {copies[wanted]}"
    taken.add(name.casefold())
    return name
