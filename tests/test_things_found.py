"""A hidden thing stays found, by whichever way it was (P4, P5)."""

import pytest

from gmscreen.model.traps import trap_state
from gmscreen.prose.checks import find_checks
from gmscreen.prose.things import things_meant


@pytest.mark.parametrize("leaving", ["split ash Attic", "set ash away"])
@pytest.mark.parametrize(("rules", "sense"), [("classic", "spot"), ("graded", "perception"), ("fifth", "perception")])
def test_what_a_passive_noticed_stays_found_when_she_leaves(quick, rules, sense, leaving):
    table = quick(rules)
    table(f"pc Ash {sense} +9", "pc Bo", "conceal Door dc16", "conceal Key dc30", leaving)
    assert [trap_state(table.campaign, thing) for thing in table.campaign.scene.concealed] == ["found", "hidden"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A book: Search DC 20.\nA poison needle: Search DC 20, Disable Device DC 18.", [None, "find", "disarm"]),
        ("A book takes Search DC 20. So does the poison needle (Search DC 20).", [None, "find"]),
        ("Poison Needle\nIt is in the lock.\nSearch DC 20", ["find"]),
        ("A book: Search DC 20.\nA poison needle: Search DC 15, Climb DC 20.", [None, None, None]),
    ],
)
def test_a_check_is_a_traps_only_beside_its_name(classic, text, expected):
    classic("pc Ash", 'trap "Poison needle" dc20 dc18')
    checks = list(find_checks(text))
    meant = things_meant(classic.campaign, text, checks)
    kinds = {start: "disarm" if each.disarms else "find" for start, each in meant.items()}
    assert [kinds.get(check.start) for check in checks] == expected
