"""A forecast in the middle of a turn starts from what has been spent. Expected values are by hand."""

from fractions import Fraction

import pytest

from gmscreen.advice.risk.forecast import forecast_one_way
from gmscreen.advice.risk.worst import worst_case
from gmscreen.rules.sets import RULE_SETS
from tests.conftest import Evening


def loses_this_round(table):
    return pytest.approx(forecast_one_way(table.campaign, table.campaign.live).lost_by_round[0], abs=0.01)


def on_the_brink(table, *lines):
    """Any hit fells Ash, who otherwise fells the boss next, since even a miss deals half."""
    table("pc Ash hp 1 armor 10 deals weapons", "power ash Zap +30 4 half", "npc Boss hp 2 armor 10", *lines)
    return table


@pytest.mark.parametrize("rules", RULE_SETS)
def test_only_the_rest_of_a_multiattack_is_to_come_through_undo_and_restart(tmp_path, rules):
    table = on_the_brink(Evening(tmp_path, rules), "power boss Claw -30 9 x3", "fight boss:20 ash:1")

    def is_left_with(attacks):
        return loses_this_round(table) == 1 - 0.95**attacks  # At -30 only a natural 20 hits.

    assert is_left_with(3)
    table("use boss claw on ash 2")
    assert is_left_with(2)
    table("use boss claw on ash 2")
    table.restart()
    assert is_left_with(1)
    table("use boss claw on ash 2")
    assert is_left_with(0)
    table("turn")
    assert is_left_with(0)
    table("undo", "undo")
    assert is_left_with(1)
    table("turn", "turn")
    assert is_left_with(3)
    table.game.store.close()


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    "lines",
    [
        ("use boss claw on ash 15", "use boss claw on ash 15"),
        ("use boss blast on ash 15",),
        ("hurt ash 4",),
        ("turn", "use ash sword on boss 15"),
        ("turn", "hurt boss 5"),
    ],
)
def test_ending_a_spent_turn_changes_nothing(quick, rules, lines):
    table = quick(rules)
    table("pc Ash hp 40 armor 12 level 5", "power ash Sword +5 1d8+3", "npc Boss hp 45 armor 12 legendary 1")
    table("power boss Claw +5 1d6 x2", "power boss Blast +5 3d6 1/day", "power boss Tail +5 1d4 legendary")
    table("fight boss:20 ash:1", *lines)
    before = forecast_one_way(table.campaign, table.campaign.live)
    table("turn")
    assert 0.05 < before.won < 0.95
    assert forecast_one_way(table.campaign, table.campaign.live).won == pytest.approx(before.won, abs=2 * before.error)


def test_a_legendary_action_comes_once_a_turn(quick):
    table = quick("fifth")
    table("pc Ash hp 1 armor 10 deals 0", "npc Boss hp 9 armor 10 legendary 3", "power boss Claw +0 0")
    table("power boss Tail +0 1 legendary", "fight ash:20 boss:1")
    assert loses_this_round(table) == 0.55
    table("use boss tail on ash 2")
    assert loses_this_round(table) == 0


def test_an_attack_on_the_other_sides_turn_spends_no_action(quick):
    table = on_the_brink(quick("classic"), "power boss Claw +0 9", "fight boss:20 ash:1", "set boss hp 9")
    table("set ash hp 2", "use boss claw on ash 2", "turn", "use boss claw on ash 2", "turn")
    assert loses_this_round(table) == 0.55


def test_copies_that_attack_together_have_all_acted(quick):
    table = quick("graded")
    table("pc Ash hp 1 armor 10 deals 0", "npc Imp x2 hp 9 armor 10", "power imp Sting +0 1", "fight imp:20 ash:1")
    assert loses_this_round(table) == 1 - 0.45**2
    table("use imp sting on ash 2 2")
    assert loses_this_round(table) == 0
    table("turn")
    assert loses_this_round(table) == 0


def test_a_recharge_is_not_rolled_again_in_a_turn_that_has_begun(quick):
    table = on_the_brink(quick("fifth"), "power boss Breath con-save dc99 9 recharge5", "fight boss:20 ash:1")
    table("uses boss breath 0")
    assert loses_this_round(table) == 0
    assert worst_case(table.campaign, table.campaign.live)[0].drops == (0, Fraction(1, 3), Fraction(5, 9))
