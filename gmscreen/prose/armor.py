"""The touch AC that a stat block prints beside the full one."""

import re
from functools import lru_cache

_TOUCH_AC = re.compile(
    r"\b(?:AC|Armou?r\sClass)\b[^.]{0,160}?\btouch(?:\sAC)?:?\s{1,3}([−–-]?[0-9]{1,2})(?![\w+/]|\s(?:melee|ranged|ft))"
    r"|\btouch\sAC:?\s{1,3}([−–-]?[0-9]{1,2})(?![\w+/])",
    re.IGNORECASE,
)


@lru_cache(maxsize=64)
def touch_ac(block: str) -> int | None:
    found = _TOUCH_AC.search(block)
    if found is None:
        return None
    return int(re.sub("[−–]", "-", found[1] or found[2]))
