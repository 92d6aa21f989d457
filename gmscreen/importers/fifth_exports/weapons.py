"""A weapon whose numbers have been worked out, as a line of the short stat block."""

import re
from collections.abc import Sequence

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.plain_block import BlockAttack
from gmscreen.importers.reading import quoted

DICE = re.compile(r"[1-9][0-9]?d[1-9][0-9]{0,2}")
_MAGIC = re.compile(r"\+[0-9]+")
_HIGHEST_BONUS = 99


class Unsure(Exception):
    """An attack cannot be worked out for certain. Its text is the reason."""


def attack(name: str, to_hit: int, dice: Sequence[str], damage_bonus: int, ranged: bool) -> BlockAttack:
    if max(abs(to_hit), abs(damage_bonus)) > _HIGHEST_BONUS:
        raise Unsure("its bonus is out of all measure")
    damage = "+".join(dice)
    if not dice:
        damage = str(max(0, damage_bonus))
    elif damage_bonus:
        damage += f"{damage_bonus:+}"
    return BlockAttack(_as_printed(name), f"{to_hit:+}", damage, ranged)


def _as_printed(name: str) -> str:
    """A weapon's name as a block prints it: “+1 Longsword” for “Longsword, +1”, as a comma would end the name."""
    words = re.sub(r"[,;:.]|\(\s*\)", " ", _MAGIC.sub(" ", name)).split()
    return " ".join((*_MAGIC.findall(name)[:1], *words))


def leave_out(draft: CharacterDraft, name: str, reason: Unsure) -> None:
    draft.warn(f"the attack with {quoted(name)} is left out: {reason}. Write it in the stat block.")


def warn_of_extra_damage(draft: CharacterDraft, name: str) -> None:
    draft.warn(f"the damage of {quoted(name)} is the weapon's alone. What else adds to it is left out.")
