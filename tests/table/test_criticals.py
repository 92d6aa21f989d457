"""The dice that the roller asks for once an attack is known to be a critical."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.fight.power_dice import CONFIRMATION, key
from gmscreen.model.changes.fight import Struck
from gmscreen.table.criticals import critical_parts, threats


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
    assert threats(play.campaign, attack) == ([key(0, CONFIRMATION)] if rules == "classic" else [])


@pytest.mark.parametrize(
    ("confirmation", "total", "least", "most"),
    [(15, 14, 14, 14), (15, 7, 7 + 6, 7 + 16), (None, 14, 14 + 6, 14 + 16)],
    ids=["known to be a critical", "too small for 4d6+8", "confirmed by the app"],
)
def test_a_plain_hits_total_is_not_all_of_a_critical(classic, confirmation, total, least, most):
    classic("pc Ash hp 50 armor 1", "npc Orc hp 9", "power orc Bite +12 2d6+4", "fight orc=20 ash=1")
    bite = classic.table.roll
    (damage,) = bite.slots(classic.campaign, *bite.blows(classic.campaign))
    loose = {damage.at: (Given(total),)} | ({key(0, CONFIRMATION): (Given(confirmation),)} if confirmation else {})
    entry = classic.table.play(replace(bite, approach=Approach(given=(Given(20),), loose=loose)))
    is_critical = entry.event.first_of(Struck).landing == "critical"  # The app's own natural 1 confirms nothing.
    assert 50 - classic.who("Ash").body.hit_points in (range(least, most + 1) if is_critical else [total])


def test_a_threat_against_no_known_ac_is_not_called_unconfirmed(quick):
    table = quick("classic")
    table("pc Ash hp 50", "npc Ogre", "power ogre Club +5 1d6")
    assert "If 20 confirms it" in table("use ogre club on ash 20 15 damage 3")["text"]
    assert "is not confirmed, with 6" in table("use ogre club on ash 20 1 damage 3")["text"]
    assert table.status("ash")["hp"] == 44
