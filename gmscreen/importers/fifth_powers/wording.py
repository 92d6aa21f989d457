"""The words and small phrases that powers and spells have in common."""

import re
from functools import lru_cache

DAMAGE_TYPE = r"acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
CONDITION = (
    r"blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paraly[sz]ed|petrified|poisoned|prone"
    r"|restrained|stunned|unconscious"
)
ABILITY = r"strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha"
_DIE = r"[1-9]\d?d(?:100|20|12|10|[123468])(?!\d)"
DICE = rf"{_DIE}(?: ?[-+] ?(?:{_DIE}|\d{{1,3}}(?![\dd]))){{0,3}}"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: number for number, word in enumerate(_NUMBERS, 1)} | {"a": 1, "an": 1, "twice": 2}
COUNT = "|".join((*_NUMBERS, "[1-9]"))
_PLAIN_SIGNS = {"−": "-", "–": "-", "‑": "-", "’": "'", "*": "", "_": "", "`": ""}
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bft\.)\s+|(?<=ft\.)\s+(?=[A-Z])|\n+")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_TIME = re.compile(rf"\b(\d{{1,2}}|{COUNT}) (round|minute|hour|day)", re.IGNORECASE)


@lru_cache(maxsize=128)  # Several readers ask for the same paragraphs of a block.
def plain(text: str) -> str:
    """The text without emphasis, and with the signs and spaces that the patterns expect."""
    for sign, plain_sign in _PLAIN_SIGNS.items():
        text = text.replace(sign, plain_sign)
    if "—" in text:
        text = re.sub(r"(?<=\d) ?— ?(?=\d)", "-", text)
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))


def sentences(text: str) -> list[str]:
    return [sentence for sentence in map(str.strip, _SENTENCE_END.split(text)) if sentence]


def count_of(word: str) -> int:
    return _COUNTS.get(word.lower()) or int(word)


def compact(dice: str) -> str:
    return dice.replace(" ", "").lower()


def condition_name(word: str) -> str:
    return word.lower().replace("paralysed", "paralyzed")


def rounds_in(time: str) -> int:
    """The rounds in “1 minute” or “up to 8 hours”. 0 if it names no time."""
    found = _TIME.search(time)
    return count_of(found[1]) * _ROUNDS[found[2].lower()] if found else 0
