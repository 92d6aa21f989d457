"""An effect counts on a long check only if it lasts to the end. Expected values are by hand."""

import pytest


@pytest.mark.parametrize(
    ("rules", "line", "too_short", "enough"),
    [
        ("classic", "ash gather", "119m", "2h"),
        ("classic", "ash diplomacy", "9r", "1m"),
        ("graded", "investigate ash research Ruins", "239m", "4h"),
        *((rules, "navigate ash", "59m", "1h") for rules in ("classic", "graded", "fifth")),
        *((rules, "forage ash force", "59m", "1h") for rules in ("classic", "graded", "fifth")),
    ],
)
def test_an_effect_must_last_as_long_as_the_check(quick, rules, line, too_short, enough):
    for lasts, total in ((too_short, 10), (enough, 11)):
        table = quick(rules)
        table("pc Ash", f"effect ash Luck +1 until:{lasts}")
        assert table.roll(f"{line} 10")[0] == total


def test_investigations_side_by_side_need_the_same_four_hours(quick):
    table = quick("graded")
    table("pc Ash", "pc Bo", "effect bo Luck +1 until:5h", "investigate ash research Ruins 10")
    assert table.roll("investigate bo research Ruins 10")[0] == 11
    assert table.roll("investigate bo research Ruins 10")[0] == 10
