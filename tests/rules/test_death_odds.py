"""The chance that damage kills someone who is down already."""

from fractions import Fraction

import pytest

from gmscreen.features.care.damage_odds import of_damage
from gmscreen.features.care.wounds import RollDamage


@pytest.mark.parametrize(
    ("rules", "wounds_taken", "critical", "chance"),
    [
        ("classic", [28], False, Fraction(4, 6)),  # at -8, and dead below -10
        ("graded", [28], False, Fraction(5, 6)),  # at -8, and dead at -10
        ("fifth", [20, 1], False, 0),  # a second failure
        ("fifth", [20, 1], True, 1),  # a second and a third
    ],
)
def test_the_odds_give_the_chance_of_death_for_one_who_is_down(quick, rules, wounds_taken, critical, chance):
    table = quick(rules)
    table("pc Ash", "set ash hp 20", "set ash con 10", *(f"hurt ash {each}" for each in wounds_taken))
    (found,) = of_damage(table.campaign, RollDamage((table.who("Ash").id,), "1d6", critical))
    assert (found.drops, found.dies) == (0, chance)
