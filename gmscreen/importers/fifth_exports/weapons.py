"""A weapon whose numbers have been worked out, as a power and as a line of the short stat block."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen import limits
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.plain_block import BlockAttack
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Power
from gmscreen.rules.damage import DamagePart

DICE = re.compile(r"[1-9][0-9]?d[1-9][0-9]{0,2}")
_MAGIC = re.compile(r"\+[0-9]+")
_HIGHEST_BONUS = 99


class Unsure(Exception):
    """An attack cannot be worked out for certain. Its text is the reason."""


class Weapon(NamedTuple):
    line: BlockAttack
    power: Power


def attack(name: str, to_hit: int, damage: Sequence[DamagePart], ranged: bool) -> Weapon:
    """The weapon's own damage comes first."""
    _check_bonus(to_hit)
    printed = _as_printed(name[: limits.NAME]) or "Weapon"
    power = Power(printed, attack=to_hit, ranged=ranged, damage=tuple(damage))
    return Weapon(BlockAttack(printed, f"{to_hit:+}", damage[0].dice, ranged), power)


def damage_part(dice: Sequence[str], bonus: int, damage_type: str) -> DamagePart:
    _check_bonus(bonus)
    text = "+".join(dice)
    if not dice:
        text = str(max(0, bonus))
    elif bonus:
        text += f"{bonus:+}"
    return DamagePart(text, damage_type[: limits.NAME].lower())


def two_handed(own: DamagePart, dice: str) -> DamagePart:
    """A versatile weapon's switch for its larger die."""
    return DamagePart(DICE.sub(dice, own.dice, count=1), own.type, "two hands", replaces=True)


def _check_bonus(bonus: int) -> None:
    if abs(bonus) > _HIGHEST_BONUS:
        raise Unsure("its bonus is out of all measure")


def _as_printed(name: str) -> str:
    """A weapon's name as a block prints it: “+1 Longsword” for “Longsword, +1”, as a comma would end the name."""
    words = re.sub(r"[,;:.]|\(\s*\)", " ", _MAGIC.sub(" ", name)).split()
    return " ".join((*_MAGIC.findall(name)[:1], *words))


def leave_out(draft: CharacterDraft, name: str, reason: Unsure) -> None:
    draft.warn(f"the attack with {quoted(name)} is left out: {reason}. Write it in the stat block.")


def warn_of_extra_damage(draft: CharacterDraft, name: str) -> None:
    draft.warn(f"the damage of {quoted(name)} is the weapon's alone. What else adds to it is left out.")
