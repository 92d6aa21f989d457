"""Telling undead and constructs by a block that prints no Constitution, so that they are not given the usual 10."""

import re

_TYPES = ("undead", "construct")
_KEYWORD = re.compile(r"\b(?:animate|beast|humanoid) \((?![^()]*living construct)[^()]{0,40}\b(?:undead|construct)\b")
_NAME = re.compile(
    r"\b(?:skelet(?:on|al)|zombie|ghoul|ghast|wight|wraith|spect(?:er|re)|ghost|mummy|lich|vampire|golem|animated)s?\b",
    re.IGNORECASE,
)
_IMMUNE_TO_POISON = re.compile(r"\bimmun\w+[^\n;]{0,80}\bpoison", re.IGNORECASE)


def is_unliving(name: str, creature_type: str, block: str) -> bool:
    """The type decides. With none printed, a name such as Skeleton does, if poison cannot harm its bearer."""
    if creature_type in _TYPES or _KEYWORD.search(block):
        return True
    return not creature_type and bool(_NAME.search(name) and _IMMUNE_TO_POISON.search(block))
