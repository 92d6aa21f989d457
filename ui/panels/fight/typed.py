"""Reading what is typed in a fighter's boxes."""

import re

from gmscreen.engine.request import Request
from gmscreen.features.care.wounds import Heal, Hurt
from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.names import plain_minus
from gmscreen.rules.health import TEMPORARY

from ...widgets.fields import whole

ABOUT_WOUNDS = (
    "Type 7 or 2d6 for damage, and +5 to heal. “7 fire crit” gives its type, and makes it a critical.\n"
    "On a selected row it goes to all who are selected.\n"
    "“hp 24” sets the maximum and keeps the wounds, “ac 15” sets the AC, and “t5” gives temporary hit points."
)
_SETTING = re.compile(r"(hp|ac)\s*(.*)", re.IGNORECASE)
_TEMPORARY = re.compile(r"(?:t|thp|temp|temporary)\s*\+?(\d+)|\+?(\d+)\s*(?:t|thp|temp|temporary)")
_WORD = re.compile(r"\s+([a-z]{3,}(?:-[a-z]+)*)")
_CRITICAL = ("crit", "critical")


def maximum(who: int, text: str) -> Request:
    return Edit((who,), (Number("hp", whole(text, "A maximum of hit points")),))


def wounds(who: int, selected: tuple[int, ...], text: str) -> Request:
    """Damage, healing or a setting, as `ABOUT_WOUNDS` describes."""
    text = plain_minus(text).strip().lower()
    if setting := _SETTING.fullmatch(text):
        word, number = setting.groups()
        return Edit((who,), (Number("armor", whole(number, "An AC")),)) if word == "ac" else maximum(who, number)
    ids = selected if who in selected else (who,)
    if temporary := _TEMPORARY.fullmatch(text):
        return Edit(ids, (Number(TEMPORARY, whole(temporary[1] or temporary[2], "Temporary hit points")),))
    if text.startswith("+"):
        return Heal(ids, text.removeprefix("+").strip())
    words = _WORD.findall(text)
    return Hurt(
        ids,
        _WORD.sub("", text).removeprefix("-").strip(),
        half="half" in words,
        damage_type=" ".join(word for word in words if word not in (*_CRITICAL, "half")),
        critical=any(word in _CRITICAL for word in words),
    )
