"""What a 4e block says beside its attacks: damage that lasts for a grab, and resistances that need the GM."""

from gmscreen.importers.older_powers.fourth_powers import read_fourth_powers
from gmscreen.importers.older_powers.fourth_traits import read_fourth_traits
from gmscreen.model.powers import Inflicted
from gmscreen.rules.damage import DamagePart


def test_damage_until_an_escape_belongs_to_the_grab():
    text = "Squeeze (standard; at-will)\n+8 vs. Fortitude; 1d8 damage, and ongoing 5 damage until it escapes."
    (power,), _ = read_fourth_powers(text)
    assert power.inflicts == (Inflicted("grabbed", DamagePart("5")),)


def test_a_resistance_that_is_not_applied_stays_in_view_as_a_trait():
    (trait,) = read_fourth_traits("Resist: fire 5, blows at AC 3", []).powers
    assert (trait.name, trait.section) == ("Resist blows at AC 3", "trait")
