"""A creature's figures in a few words."""

from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Repertoire
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sheet import Sheet

from ....widgets.power_words import of_multiattack

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "1/4": "¼", "1/6": "⅙", "1/8": "⅛"}


def figures(rules: RuleSet, sheet: Sheet) -> str:
    """Such as “AC 15 · 58 hp”."""
    armor = sheet.number(rules.defences["AC"])
    hit_points = sheet.number("hp")
    parts = ("" if armor is None else f"AC {armor}", "" if hit_points is None else f"{hit_points} hp")
    return " · ".join(filter(None, parts))


def challenge(kind: Kind) -> str:
    """Empty if the name gives it already, as that of a plain foe does."""
    if kind.particulars.challenge in kind.name.split():
        return ""
    return _FRACTIONS.get(kind.particulars.challenge, kind.particulars.challenge)


def summary(rules: RuleSet, kind: Kind) -> str:
    """Such as “AC 15 · 58 hp · Bite ×2, Fire Breath”."""
    return " · ".join(filter(None, (figures(rules, kind.sheet), _attacks(kind.repertoire))))


def _attacks(repertoire: Repertoire) -> str:
    routines = repertoire.multiattacks[:1]
    in_routine = {name for routine in routines for name in routine.powers}
    others = (power.name for power in repertoire.powers if power.damage and power.name not in in_routine)
    return ", ".join((*map(of_multiattack, routines), *others))
