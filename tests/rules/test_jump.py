"""Speed changes a Classic Jump."""

import pytest

from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Sheet, Training


@pytest.mark.parametrize(("speed", "total"), [(10, -12), (15, -6), (20, -6), (25, 0), (30, 0), (40, 4), (55, 8)])
def test_each_full_ten_feet_counts(speed, total):
    assert rule_set("classic").total(Sheet(speed=speed), "Jump") == total


def test_a_printed_total_and_other_skills_are_left_alone():
    sheet = Sheet(speed=20, skills={"Jump": Training(printed=3)})
    assert rule_set("classic").total(sheet, "Jump") == 3
    assert rule_set("classic").total(sheet, "Climb") == 0
