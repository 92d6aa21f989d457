"""The parts of damage, and the traits that lessen or increase them."""

from typing import Literal

from gmscreen.rules.record import Record, Small

ALL_DAMAGE = "all"
WEAPON_DAMAGE = "weapons"  # what Classic's damage reduction keeps off
DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "electricity", "fire", "force", "lightning"),
    *("necrotic", "poison", "psychic", "radiant", "sonic", "thunder"),
)

Adjustment = Literal["resist", "vulnerable", "immune"]


class DamagePart(Record, frozen=True):
    """Dice, or a plain number, of one type. The first part of a power is its own, and the others are extra dice."""

    dice: str
    type: str = ""  # in lower case
    when: str = ""  # what it depends on. Such a part is a switch, and off.
    replaces: bool = False  # When it is switched on it stands instead of the first part, as with two hands.


class DamageTrait(Record, frozen=True):
    """A resistance, a vulnerability or an immunity."""

    adjustment: Adjustment
    type: str  # in lower case, or ALL_DAMAGE or WEAPON_DAMAGE
    amount: Small = 0  # under rules that take off or add a number
    exception: str = ""  # what gets past it, such as "magical" or "silver"
