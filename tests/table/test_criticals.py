"""The dice that the roller asks for once an attack is known to be a critical."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.fight.power_dice import CONFIRMATION, key
from gmscreen.table.criticals import critical_parts


@pytest.mark.parametrize(
    ("rules", "d20", "confirmation", "expected"),
    [
        ("fifth", 19, None, []),
        ("fifth", 20, None, ["2d8+2", "2d4"]),
        ("classic", 20, None, []),
        ("classic", 20, 2, []),
        ("classic", 20, 15, ["2d8+4"]),
        ("graded", 20, None, [10, 4]),
    ],
)
def test_the_damage_follows_the_typed_d20(quick, rules, d20, confirmation, expected):
    play = quick(rules)
    play("pc Ash hp 50 armor 15", "npc Orc hp 9", "power orc Axe +5 1d8+2 slashing 1d4 fire", "fight orc=20 ash=1")
    loose = {key(0, CONFIRMATION): (Given(confirmation),)} if confirmation else {}
    attack = replace(play.table.roll, approach=Approach(named={play.who("Orc").id: (Given(d20),)}, loose=loose))
    assert [part.most or part.dice.text for part in critical_parts(play.campaign, attack).values()] == expected
