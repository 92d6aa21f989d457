"""The fifth edition's words for damage, conditions and rolls, as both kinds of export use them."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.importers.fifth_exports.totals import ABILITY_NAMES, SKILLS
from gmscreen.model.powers import Casting, KnownSpell
from gmscreen.rules.life import DEATH_SAVE as DEATH_SAVE

BASE_DC = 8
_HIGHEST_SPELL_LEVEL = 9
INITIATIVE = "Initiative"
PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)


def save_of(ability: str) -> str:
    return f"{ABILITY_NAMES[ability]} save"


def checks_of(ability: str) -> list[str]:
    """Every roll that is a check of this ability."""
    rolls = [ABILITY_NAMES[ability], *(skill.name for skill in SKILLS if skill.ability == ability)]
    return [*rolls, INITIATIVE] if ability == "dex" else rolls


def net_advantages(sources: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Each roll's advantage (1) or disadvantage (-1). A roll that has both gets 0."""
    levels: dict[str, set[int]] = {}
    for roll, level in sources:
        levels.setdefault(roll, set()).add(level)
    return {roll: sum(found) for roll, found in levels.items()}


def casting(dc: int, attack: int, ability: str, level: int) -> Casting | None:
    """None if a number is more than a campaign can hold."""
    if max(abs(dc), abs(attack), abs(level)) > limits.NUMBER:
        return None
    return Casting(dc, attack, ability, level)


def with_spells(casting: Casting | None, listed: Iterable[tuple[str, int | None]]) -> Casting | None:
    """The casting with each spell, given as its name and level. A PC's slots and uses are the player's to count."""
    spells: dict[str, KnownSpell] = {}
    for written, level in listed:
        name = names.one_line(written[: limits.NAME])
        if names.fold(name) and level is not None and 0 <= level <= _HIGHEST_SPELL_LEVEL:
            spells.setdefault(names.fold(name), KnownSpell(name, level=level or None, takes_slot=level > 0))
    if not spells:
        return casting
    return replace(casting or Casting(), spells=tuple(spells[name] for name in sorted(spells)))


def hit_die(classes: Iterable[tuple[int | None, int | None]]) -> int:
    """The sides of the die of the highest class, from each class's level and die. 0 is not known."""
    known = [(level or 0, sides) for level, sides in classes if sides and 0 < sides <= limits.NUMBER]
    return max(known, default=(0, 0))[1]
