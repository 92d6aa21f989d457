"""Under Graded a missed attack never damages a minion. Expected values are by hand."""

from fractions import Fraction

import pytest

from gmscreen.advice.risk.forecast import forecast_one_way
from gmscreen.engine.request import planning
from gmscreen.features.fight.power_odds import of_power
from gmscreen.features.fight.powers import UsePower


@pytest.mark.parametrize(
    ("rules", "most", "is_spared"),
    [("graded", 1, True), ("graded", 2, False), ("classic", 1, False), ("fifth", 1, False)],
)
def test_half_damage_on_a_miss_spares_only_a_graded_minion(quick, rules, most, is_spared):
    table = quick(rules)
    table("pc Ash hp 30 armor 10 deals weapons", "power ash Fire +0 8 half area")
    table(f"npc Mook hp {most} armor 11", "power mook Jab +0 1", "fight ash:20 mook:1")
    if most > 1:
        table(f"hurt mook {most - 1}", "turn", "turn")
    campaign, ash = table.campaign, table.who("Ash")
    drops = Fraction(1, 2) if is_spared else 1  # +0 meets 11 on half the faces.
    use = UsePower(ash.id, ash.own.powers[0], victims=(table.who("Mook").id,))
    assert of_power(campaign, use, use.plan(campaign, planning()))[0].drops == drops
    assert forecast_one_way(campaign, campaign.live).won_by_round[0] == pytest.approx(drops, abs=0.02)
    table("use ash fire on mook 10")
    assert (table.who("Mook").body.hit_points == 1) == is_spared
