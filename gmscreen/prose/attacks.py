"""The attacks, damage dice and bonuses that a stat block prints, in the wording of any edition.

Every pattern reads a bounded stretch of text, so the time taken grows only with its length.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.prose.dice import WrittenDice, find_dice
from gmscreen.prose.masking import masked
from gmscreen.prose.skill_words import canonical, find_skill_mentions

_BONUS = re.compile(r"[+−–-](?:\s(?=[0-9]{1,3}\sto\shit))?[0-9]{1,3}")
_BONUSES = re.compile(rf"(?<![\w/+-]){_BONUS.pattern}(?:\s?/\s?{_BONUS.pattern}){{0,9}}(?![\w%])\*?")
_EACH_BONUS = re.compile(r"[+−–-]\s?[0-9]{1,3}")
_AGAINST = re.compile(r"\s{1,3}vs\.?\s{1,3}(AC|Fort(?:itude)?|Ref(?:lex)?|Will)\b(?!\s(?:sav|half|negates))")
_TO_HIT = re.compile(r"\s{1,3}to\shit\b")
_ATTACK_LABEL = re.compile(
    r"(?:Attack\sRoll|(?:Melee|Ranged|Weapon|Spell)\sAttack)[*_]{0,3}:[*_\s]{0,6}$", re.IGNORECASE
)
# “(+4 to hit with shillelagh)”, between an attack and its hit.
_ASIDE = re.compile(r"\([+−–-][0-9]{1,3}\sto\shit[^()]{0,60}\)")
_NEXT_ATTACK = re.compile(rf"{_AGAINST.pattern}|{_TO_HIT.pattern}|Attack\sRoll[*_]{{0,3}}:")
_WITH_SPELLS = re.compile(r"\swith\sspell")
_MANNER = re.compile(
    r"(?:\s{1,3}(?:melee|ranged|incorporeal|touch)\b){1,3}+(?!\s(?:attacks|attack roll|damage|weapon|bonus|AC|[0-9]))"
)
_REACH_LABEL = re.compile(
    r"\b(?:Melee(?: or Ranged)?|Close|Near|(?P<ranged>Ranged|Area(?=\s(?:burst|wall))|Far(?=\sb)))\b"
)
_REACH_OR_RANGE = re.compile(r"\b(?:reach|(?P<ranged>ranged?))\s[0-9]", re.IGNORECASE)
_TOUCH = re.compile(r"\btouch(?:es)?\b", re.IGNORECASE)
# A run-in block gives the range and the kind of damage first, as in 110'/P.
_BRACKET = re.compile(r"(?:\s[0-9]{1,4}'/[\w/ ]{0,12})?\s{0,3}\(")
_ATTACK_LINE = re.compile(r"^(?:Melee|Ranged)\b", re.MULTILINE)
_NAME_AFTER_DAMAGE = re.compile(r"[^(),]{1,50},\s([a-zA-Z+][^(),]{1,40})\)")
_LAST_NAME = re.compile(r"(?:[^\n\t,;:.()]|\([^()\n]{1,24}\)(?=\s?$)){1,60}$")
_BEFORE_A_NAME = re.compile(r"^.*\b(?:or|and|Melee|Ranged|Atk|Attack)(?:\s|$)")
_COUNT = re.compile(r"^[\s*]*(?:[0-9]{1,3}\s)?")
_TITLE = re.compile(r"[\W_]{0,8}(?:[mrMR]\s)?([^\W_](?:[^\W_]|['’ +-]){0,39})")
_UNTITLED = re.compile(
    r"[\s*_]{0,8}(?:Attack(?!\.)|Melee|Ranged|Reach|Close|(?:Near|Far)\s(?:burst|blast)|Area|Requirements?|Trigger|[+−–-][0-9])\b"
)
_HIT = re.compile(r"(?<![a-zA-Z])Hit[*_]{0,3}(?::[*_]{0,3}|(?=\s[0-9]))|\bft\.(?=\s[0-9]{1,3}\s\()")
_HIT_DICE = re.compile(r"\b(?:Hit Dice|HD|hp|Hit Points)\b[\s:0-9(]{0,16}(?:[0-9d+ -]{3,16}(?:plus|\+)\s?){0,4}$", re.I)
_NOT_DAMAGE = re.compile(
    r"\)?\s{0,3}(?:rounds?|minutes?|hours?|days?|weeks?|f(?:ee)?t|squares?|times|negative\slevels?"
    r"|temp(?:orary)?\s(?:hit\spoints?|hp|HP)"
    r"|(?:points\sof\s)?(?:temporary\s|permanent\s)?"
    r"(?:Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?))\b"
)
# A word of healing, then a few words of the same clause, and perhaps the average: “regains up to 12 (”.
_HEALING = re.compile(
    r"\b(?:(?:regain|heal|recover)(?:s|ed|ing)?|(?:cur|restor)(?:es?|ed|ing))\b"
    r"(?:\s(?!(?:tak|deal|los|suffer|inflict|drain|caus)(?:e?s?|ing)\b)[a-z'’]{1,15}){0,6}"
    r":?\s{0,3}(?:[0-9]{1,3}\s?)?\(?$",
    re.IGNORECASE,
)
_HEALING_AFTER = re.compile(r"\)?\s{1,3}(?:(?:hit\s)?points\sof\s)?healing\b")
_HARM_AFTER = re.compile(r"\)?\s{1,3}(?!of\b)[a-zA-Z]{3,12}\sdamage\b")
_FLAT_DAMAGE = re.compile(r"\s{0,3}([0-9]{1,3})(?=\)|\s(?:plus|\w{3,12}\sdamage|damage))")
_KINDS = (
    "acid|bludgeoning|cold|electric(?:ity|al)?|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|sonic|thunder"
)
# “plus 9 (2d8) Necrotic damage” or “plus 1d6 fire”, where no more words follow to limit it.
_MORE_DAMAGE = re.compile(
    r"\b(?:plus|and)\s{1,3}(?P<average>[0-9]{1,3}\s?\()?"
    r"(?P<amount>[0-9]{1,3}(?:d[1-9][0-9]?(?:\s?[+−–-]\s?[0-9]{1,3})?)?)(?(average)\))"
    rf"(?:\s{{1,3}}(?:points?\sof\s)?(?i:{_KINDS}))?(?:\s{{1,3}}damage)?"
    r"(?=\s{0,3}(?:[.;)/]|$)|\s{0,3}\n[A-Z\n]|\s{1,3}(?:plus|and)\b|,(?!\s{1,3}(?:if|when|while|unless|but)\b))"
)
# The end of what every hit deals.
_END_OF_HIT = re.compile(r"[.;]|\n\s{0,3}\n|\b(?:DC|must|takes?|Miss|Effect|Secondary|if(?!\s(?:used|wielded)))\b")
_SKILL_BONUS = re.compile(rf"\*?:?\s{{1,3}}({_BONUS.pattern})(?![\w%])")
_NOT_AN_ATTACK = re.compile(r"\b(?:Init(?:iative)?|CMB|Grp)[*_: \t]{0,8}$", re.IGNORECASE)
_DEFENCES = {"AC": "AC", "For": "Fortitude", "Ref": "Reflex", "Wil": "Will"}
_LOOK_BACK = 200  # characters
_LOOK_AHEAD = 160
_LOOK_FOR_HIT = 300  # past the reach, the range and whom it may be aimed at
_AVERAGE = len(" 100 (")  # what may stand before the dice of a hit


class WrittenAttack(NamedTuple):
    """One attack roll. Each of “+9/+4” is one."""

    start: int
    end: int
    name: str
    bonus: int
    defence: str = "AC"
    damage: str = ""
    touch: bool = False
    listed: bool = False  # as in “bite +7 (1d8+3)”, and not in a paragraph of its own
    ranged: bool = False  # one that may be made either way, such as a javelin's, counts as melee


class WrittenBonus(NamedTuple):
    """A skill or a save with its total, such as “Spot +4”."""

    start: int
    end: int
    skill: str
    bonus: int


class BlockDice(NamedTuple):
    dice: WrittenDice
    is_damage: bool  # and not healing, a duration, a distance or a loss of an ability


def find_attacks(text: str) -> list[WrittenAttack]:
    """The attacks in a stat block, in order."""
    found = []
    for run in _BONUSES.finditer(text):
        first = _titled_attack(text, run) or _listed_attack(text, run)
        if first is None:
            continue
        for place, bonus in enumerate(_EACH_BONUS.finditer(text, run.start(), run.end())):
            if place == 0:
                found.append(first._replace(end=max(first.end, bonus.end()), bonus=_number(bonus[0])))
            else:
                found.append(first._replace(start=bonus.start(), end=bonus.end(), bonus=_number(bonus[0])))
    return found


def find_block_dice(text: str) -> Iterator[BlockDice]:
    """All the dice but the hit dice."""
    for dice in find_dice(text):
        before = text[max(0, dice.start - _LOOK_BACK) : dice.start]
        after = text[dice.end : dice.end + _LOOK_AHEAD]
        if _is_healing(before, after):
            yield BlockDice(dice, is_damage=False)
        elif not _HIT_DICE.search(before):
            yield BlockDice(dice, is_damage=not _NOT_DAMAGE.match(after))


def _is_healing(before: str, after: str) -> bool:
    """Whether the words around some dice make them healing. Typed damage, such as “1d6 fire damage”, never is."""
    if _HEALING_AFTER.match(after):
        return True
    return bool(_HEALING.search(before)) and not _HARM_AFTER.match(after)


def find_bonuses(text: str) -> Iterator[WrittenBonus]:
    for mention in find_skill_mentions(masked(text)):
        bonus = _SKILL_BONUS.match(text, mention.end)
        if bonus and mention.capital:
            yield WrittenBonus(mention.start, bonus.end(), mention.skills[0], _number(bonus[1]))


def _number(bonus: str) -> int:
    return int(re.sub("[−–]", "-", "".join(bonus.split())))


def _titled_attack(text: str, run: re.Match[str]) -> WrittenAttack | None:
    """Read “+7 vs. Reflex”, “+4 to hit” or “Attack Roll: +4”, in a paragraph that begins with the attack's name."""
    against = _AGAINST.match(text, run.end())
    wording = against or _TO_HIT.match(text, run.end())
    if wording is None and not _ATTACK_LABEL.search(text, max(0, run.start() - _LOOK_BACK), run.start()):
        return None
    wording_end = wording.end() if wording else run.end()
    end = wording_end if _EACH_BONUS.fullmatch(run[0]) else run.start()
    if _WITH_SPELLS.match(text, wording_end):
        return WrittenAttack(run.start(), end, "spell attack", 0)
    after = _ASIDE.sub("", text[wording_end : wording_end + _LOOK_FOR_HIT])
    after = _NEXT_ATTACK.split(after, maxsplit=1)[0]
    hit = _HIT.search(after)
    damage = _damage(after[hit.end() :] if hit else after.partition(";")[2])
    defence = _DEFENCES[against[1][:3]] if against else "AC"
    title = _title(text, run.start())
    before = text[max(0, run.start() - _LOOK_BACK) : run.start()]
    labels = list(_REACH_LABEL.finditer(before, max(0, before.rfind(title))))
    reach = labels[-1] if labels else _REACH_OR_RANGE.search(after[: hit.start()] if hit else after.partition("\n")[0])
    return WrittenAttack(run.start(), end, title, 0, defence, damage, ranged=bool(reach and reach["ranged"]))


def _title(text: str, position: int) -> str:
    lines = text[max(0, position - _LOOK_BACK) : position].split("\n")
    for line in reversed(lines):
        title = _TITLE.match(line)
        if title and not _UNTITLED.match(line):
            return title[1].strip()
    return "attack"


def _listed_attack(text: str, run: re.Match[str]) -> WrittenAttack | None:
    """Read an attack such as “bite +7 melee (1d8+3)”, which may lack “melee” or its bracket."""
    manner = _MANNER.match(text, run.end())
    bracket = _BRACKET.match(text, manner.end() if manner else run.end())
    inside = text[bracket.end() : bracket.end() + _LOOK_AHEAD] if bracket else ""
    damage = _damage("".join(inside.partition(")")[:2]))
    line_start = text.rfind("\n", max(0, run.start() - _LOOK_BACK), run.start()) + 1
    has_dice = any(dice.start == 0 for dice in find_dice(inside))
    if not (manner or damage or has_dice or (bracket and _ATTACK_LINE.match(text, line_start))):
        return None
    name = _name_before(text, run.start())
    if canonical(name) or _NOT_AN_ATTACK.search(text, max(0, run.start() - _LOOK_BACK), run.start()):
        return None
    start = text.rfind(name, 0, run.start()) if name else run.start()
    if not name and (named_later := _NAME_AFTER_DAMAGE.match(inside)):
        name = " ".join(named_later[1].split())
    touch = bool(_TOUCH.search(name) or (manner and _TOUCH.search(manner[0])))
    ranged = _is_listed_as_ranged(text, run.start(), manner[0] if manner else "")
    return WrittenAttack(start, run.start(), name or "attack", 0, "AC", damage, touch, listed=True, ranged=ranged)


def _is_listed_as_ranged(text: str, position: int, manner: str) -> bool:
    """Whether it says so itself, as in “+3 ranged”, or else stands nearer after “Ranged” than after “Melee”."""
    if "melee" in manner or "ranged" in manner:
        return "ranged" in manner
    labels = list(_REACH_LABEL.finditer(text, max(0, position - _LOOK_BACK), position))
    return bool(labels and labels[-1]["ranged"])


def _name_before(text: str, position: int) -> str:
    words = _LAST_NAME.search(text[max(0, position - _LOOK_BACK) : position].rstrip(" \t("))
    if words is None:
        return ""
    name = _COUNT.sub("", _BEFORE_A_NAME.sub("", words[0])).strip()
    return "" if name.startswith("(") else name


def _damage(words: str) -> str:
    """All that every hit deals: the damage with which these words begin, and whatever is always added to it."""
    first = _first_damage(words)
    if not first:
        return ""
    end = _END_OF_HIT.search(words)
    added = (more["amount"] for more in _MORE_DAMAGE.finditer(words) if end is None or more.start() < end.start())
    return "+".join((first, *(re.sub("[−–]", "-", "".join(amount.split())) for amount in added)))


def _first_damage(words: str) -> str:
    """The dice or the plain number with which these words begin."""
    dice = find_dice(words)
    if dice and dice[0].start <= _AVERAGE and not re.search("[a-zA-Z)]", words[: dice[0].start]):
        return "" if _NOT_DAMAGE.match(words, dice[0].end) else dice[0].expression
    flat = _FLAT_DAMAGE.match(words)
    return flat[1] if flat else ""
