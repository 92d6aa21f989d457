"""The types of damage and the conditions that the older games name, and their small numbers."""

import re

from gmscreen.rules.damage import DamagePart

DICE = r"[1-9]\d?d[1-9]\d{0,2}(?:\s?[+-]\s?\d{1,3}(?![\dd]|/level|\sper\b))?"
DAMAGE_TYPES = (
    "acid|bludgeoning|cold|electricity|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|sonic|thunder|nonlethal"
)
ABILITY = r"(?:Str(?:ength)?|Dex(?:terity)?|Con(?:stitution)?|Int(?:elligence)?|Wis(?:dom)?|Cha(?:risma)?)\b"
_ABILITIES = {
    name[:3]: name for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
_ABILITY_DAMAGE = re.compile(
    rf"(?<![\w+/-])(?<!DC )({DICE}|\d{{1,2}}) (?:points? of )?(?:temporary |(permanent) )?({ABILITY})"
    r"(?! (?:check|score|bonus|modifier))( drain)?"
)
CONDITIONS = (
    "blinded|confused|cowering|dazed|dazzled|deafened|dominated|entangled|exhausted|fascinated|fatigued|frightened"
    "|grabbed|grappled|helpless|immobilized|marked|nauseated|panicked|paralyzed|petrified|prone|rattled|restrained"
    "|shaken|sickened|slowed|stunned|unconscious|weakened"
)
# The conditions that a list of immunities names by their cause.
CONDITIONS_BY_CAUSE = {
    "paralysis": ("paralyzed",),
    "petrification": ("petrified",),
    "stunning": ("stunned",),
    "stun": ("stunned",),
    "fear": ("frightened", "shaken", "panicked"),
    "charm": ("charmed",),
    "poison": ("poisoned",),
    "sleep": ("asleep",),
    "disease": ("diseased",),
    "blindness": ("blinded",),
}
_COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: place + 1 for place, word in enumerate(_COUNT_WORDS)} | {"once": 1, "twice": 2, "a": 1, "an": 1}
COUNT = rf"(?:\d{{1,2}}|{'|'.join(_COUNTS)})"


def count_of(word: str) -> int:
    return _COUNTS.get(word.lower()) or int(word)


def tight(dice: str) -> str:
    return "".join(dice.split())


def capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]


def save_named(word: str) -> str:
    """“fortitude”, for “Fort”."""
    return {"f": "fortitude", "r": "reflex", "w": "will"}[word[0].lower()]


def damage_type(words: str) -> str:
    """The first type of damage that these words name, if any."""
    found = re.search(rf"\b(?:{DAMAGE_TYPES})\b", re.sub(r"electric(?:al)?\b", "electricity", words.lower()))
    return found[0] if found else ""


def ability_damage(words: str) -> tuple[DamagePart, ...]:
    """Each loss of an ability in these words, as 1d4 of "Wisdom drain"."""
    return tuple(
        DamagePart(tight(amount), f"{_ABILITIES[ability[:3]]} {'drain' if drain or permanent else 'damage'}")
        for amount, permanent, ability, drain in _ABILITY_DAMAGE.findall(words)
    )


def unused_name(name: str, taken: set[str]) -> str:
    """The name, numbered if it is among those taken, which are in lower case."""
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each.lower() not in taken)
