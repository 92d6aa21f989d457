"""Damage with real dice, a new maximum, and the care of the dying (F5 to F8, E10)."""

import pytest

from gmscreen.engine.approach import Approach, Given
from gmscreen.errors import Refusal
from gmscreen.operations.wounds import RollDamage


def damage(table, dice, *given):
    return table.game.apply(RollDamage((table.who("Al").id,), dice, approach=Approach(loose={0: given})))


def test_damage_takes_faces_or_a_total_and_either_corrects_the_other(classic):
    classic("pc Al hp 30")
    entry = damage(classic, "1d8+2d4+2", Given(8), Given(1), Given(3))
    assert classic.status("al")["hp"] == 30 - 14
    classic(f"correct {entry.number} =9")
    assert classic.status("al")["hp"] == 30 - 9
    classic.restart()
    classic(f"correct {entry.number} 1 1 1")
    assert classic.status("al")["hp"] == 30 - 5


@pytest.mark.parametrize(("faces", "reason"), [((9,), "needs 2 faces"), ((7, 1), "no face 7"), ((1, 1, 1), "2 faces")])
def test_faces_that_the_dice_cannot_show_are_refused(classic, faces, reason):
    classic("pc Al hp 30")
    with pytest.raises(Refusal, match=reason):
        damage(classic, "2d6", *map(Given, faces))


def test_the_apps_damage_can_be_corrected(classic):
    entry = classic("pc Al hp 30", "hurt al 2d6+1")["entry"]
    classic(f"correct {entry} 6 5")
    assert classic.status("al")["hp"] == 30 - 12
