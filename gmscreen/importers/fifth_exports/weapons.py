"""A weapon whose numbers have been worked out, as a line of the short stat block."""

import re
from collections.abc import Sequence

from gmscreen.importers.draft import Draft
from gmscreen.importers.plain_block import Attack
from gmscreen.importers.reading import quoted

DICE = re.compile(r"[1-9][0-9]?d[1-9][0-9]{0,2}")
_MAGIC = re.compile(r"\+[0-9]+")
_HIGHEST_BONUS = 99


class Unsure(Exception):
    """An attack cannot be worked out for certain. Its text is the reason."""


def attack(name: str, to_hit: int, dice: Sequence[str], damage_bonus: int, ranged: bool) -> Attack:
    if max(abs(to_hit), abs(damage_bonus)) > _HIGHEST_BONUS:
        raise Unsure("its bonus is out of all measure")
    damage = "+".join(dice)
    if not dice:
        damage = str(max(0, damage_bonus))
    elif damage_bonus:
        damage += f"{damage_bonus:+}"
    return Attack(_as_printed(name), f"{to_hit:+}", damage, ranged)


def _as_printed(name: str) -> str:
    """“Longsword, +1” is “+1 Longsword”. In a block a comma ends a name, and a bonus after one is its attack's."""
    words = re.sub(r"[,;:.]|\(\s*\)", " ", _MAGIC.sub(" ", name)).split()
    return " ".join((*_MAGIC.findall(name)[:1], *words))


def leave_out(draft: Draft, name: str, reason: Unsure) -> None:
    draft.warn(f"the attack with {quoted(name)} is left out: {reason}. Write it in the stat block.")


def warn_of_extra_damage(draft: Draft, name: str) -> None:
    draft.warn(f"the damage of {quoted(name)} is the weapon's alone. What else adds to it is left out.")
