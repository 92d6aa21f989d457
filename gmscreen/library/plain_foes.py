"""An enemy of any level with nothing but a plain attack, made from the rules' `plain-foe` table."""

import math

from gmscreen import limits
from gmscreen.importers.draft import CharacterDraft, has_defences
from gmscreen.model.imported import SAVES
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import Multiattack, Power, Repertoire
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.ruleset import RuleSet

HIGHEST_LEVEL = 30
_MOST_BLOWS = 10
_AVERAGE_OF_A_D8 = 4.5
_SHARE_IN_DICE = 2 / 3


def plain_foe(rules: RuleSet, level: int) -> Kind:
    """The level is also its challenge, from which its XP follow."""
    limits.within("A plain foe’s level", level, 1, HIGHEST_LEVEL)
    figures = {row: _figure(rules, row, level) for row in rules.book.names("plain-foe")}
    draft = CharacterDraft(f"Level {level} Foe", rules)
    draft.set_number("level", level)
    draft.set_number("hp", max(1, figures["hp"]))
    draft.set_number("armor", figures["armor"])
    draft.set_number("initiative", figures["initiative"])
    for save in SAVES:
        draft.set_save(save, figures[save], is_defence=has_defences(rules))
    draft.add_total(rules.passives[0], figures["notice"])
    draft.repertoire = _repertoire(figures)
    draft.particulars = Particulars(challenge=str(level), source="Plain foe", is_stand_in=True)
    draft.keep_block(f"{draft.name}\nA stand-in, made from the table of plain foes in House rules.")
    return draft.to_character().as_kind()


def _figure(rules: RuleSet, row: str, level: int) -> int:
    base, per_level = map(float, rules.book.cells("plain-foe", row))
    return math.floor(round(base + per_level * level, 6))


def _repertoire(figures: dict[str, int]) -> Repertoire:
    blows = min(max(1, figures["blows"]), _MOST_BLOWS)
    damage = (DamagePart(_dice_averaging(figures["damage"] / blows)),)
    attack = min(figures["attack"], limits.NUMBER)
    return Repertoire(
        powers=(
            Power("Strike", attack=attack, damage=damage),
            Power("Shot", attack=attack, damage=damage, ranged=True),
        ),
        multiattacks=(Multiattack(("Strike",) * blows, choices=("Shot",)),) if blows > 1 else (),
    )


def _dice_averaging(average: float) -> str:
    """Some d8s and a number, whose average is within a half of this."""
    if average < _AVERAGE_OF_A_D8:
        return str(max(1, round(average)))
    dice = min(20, max(1, int(average * _SHARE_IN_DICE / _AVERAGE_OF_A_D8)))
    rest = min(limits.NUMBER, math.floor(average - dice * _AVERAGE_OF_A_D8 + 0.5))
    return f"{dice}d8+{rest}" if rest else f"{dice}d8"
