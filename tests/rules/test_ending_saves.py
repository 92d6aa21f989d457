"""What counts on the plain d20 that ends an effect."""

from fractions import Fraction

import pytest

from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Inflicted, Power, Repertoire

IMP = Kind("Imp", repertoire=Repertoire(powers=(Power("Flash", inflicts=(Inflicted("blinded", save_ends=True),)),)))


@pytest.mark.parametrize(
    ("rules", "bonus", "needs"),
    [
        ("graded", "set ogre save +2", 8),
        ("graded", "effect ogre Warded +3 save", 7),
        ("classic", "set ogre fortitude +2", 10),
        ("fifth", "set ogre str 18", 10),
    ],
)
def test_only_a_bonus_on_every_save_counts(quick, rules, bonus, needs):
    table = quick(rules)
    table.game.apply(AddCreatures(IMP))
    table("pc Ash", "npc Ogre", bonus, "fight imp=20 ogre=10 ash=1", "use imp flash on ogre", "turn", "turn")
    assert table.odds("shake-off ogre blinded")["success"] == Fraction(21 - needs, 20)
    table(f"shake-off ogre blinded {needs - 1}")
    assert any(effect.save for effect in table.who("Ogre").effects)
    table("undo", f"shake-off ogre blinded {needs}")
    assert not any(effect.save for effect in table.who("Ogre").effects)
