"""A colour means one thing, whoever rolls and under every rule set."""

import pytest
from msgspec.structs import replace

from gmscreen.narration.verdicts import verdict
from gmscreen.wording import verdicts


def answer(table):
    return verdict(table.campaign, table.game.last_step().event)


@pytest.mark.parametrize("who", ["ash", "orc"])
@pytest.mark.parametrize(
    ("rules", "target", "tones"),
    [
        ("graded", "dc5/10/15", {4: "failure", 5: "weak", 10: "moderate", 15: "strong"}),
        ("fifth", "dc10", {9: "failure", 10: "strong"}),
        ("classic", "dc10", {9: "failure", 10: "strong", 30: "extraordinary"}),
    ],
)
def test_an_outcome_has_its_own_colour(quick, who, rules, target, tones):
    table = quick(rules)
    ranks = "stealth 10" if rules == "classic" else ""  # An extraordinary success needs them.
    table(f"pc Ash {ranks}", f"npc Orc {ranks}")
    for total, tone in tones.items():
        table(f"{who} stealth {target} ={total}")
        assert answer(table).tone == tone


def test_an_extraordinary_success_has_a_star_even_from_an_older_log(classic):
    classic("pc Ash climb 10", "ash climb dc10 =30")
    assert answer(classic).headline == "Extraordinary ★"
    (roll,) = classic.game.last_step().event.rolls
    assert verdicts.tone(replace(roll, outcome=replace(roll.outcome, tone="moderate"))) == "extraordinary"


def test_each_tile_of_a_save_for_half_has_the_colour_of_its_save(classic):
    classic("pc Ash hp 30", "pc Bo hp 30", "hurt ash,bo 10 save reflex dc12 15 3")
    tiles = [(tile.figure, tile.word, tile.tone) for tile in answer(classic).tiles]
    assert tiles == [("−5", "Saves: 25 of 30", "strong"), ("−10", "Fails: 20 of 30", "failure")]
