from fractions import Fraction

from gmscreen.advice.adventure import room_odds
from gmscreen.advice.obstacles import report
from gmscreen.advice.tuning import proposals
from gmscreen.advice.who_rolls import aim
from gmscreen.commands.line import understand
from gmscreen.engine.request import planning
from gmscreen.features.scenes.editing import EditScene

CLIMBERS = ("pc Ash climb +9", "pc Bo climb +4", "pc Cy")


def rows(table):
    return {row.name: row for row in report(table.campaign, 1)}


def test_the_best_the_median_and_anyone_most_worrying_first(quick):
    table = quick("classic")
    table(*CLIMBERS, "prepare Step climb dc5", "conceal Key dc19", "prepare Wall climb dc24")
    found = rows(table)
    assert list(found) == ["Key", "Wall", "Step"]
    assert (found["Wall"].best.text, found["Wall"].chance) == ("Ash, Climb", Fraction(6, 20))
    assert (found["Wall"].typical.text, found["Wall"].typical.chance) == ("Bo, Climb", Fraction(1, 20))
    assert found["Key"].party.chance == 1 - Fraction(18, 20) ** 3


def test_every_grade_and_the_warnings(quick):
    table = quick("graded")
    table("pc Ash athletics +7", "prepare Step athletics", "prepare Rune arcana lv30", "fact Salt true Cut")
    table("scene Other")
    found = rows(table)
    # Level 1 asks for 8, 12 and 19, which are faces 1, 5 and 12.
    assert list(found["Step"].best.shares.values()) == [0, Fraction(4, 20), Fraction(7, 20), Fraction(9, 20)]
    assert found["Step"].warnings == ()
    assert (found["Rune"].chance, found["Rune"].warnings) == (0, ("hopeless", "nobody trained"))
    assert (found["Salt"].chance, found["Salt"].warnings) == (Fraction(13, 20), ("nobody trained", "too few facts"))


def test_a_hopeless_check_in_the_text_names_the_skill_that_nobody_has(quick):
    table = quick("classic")
    table("pc Ash")
    table.game.apply(EditScene(1, notes="Acrobatics (DC 8) gets across. Climb (DC 12) gets up."))
    found = rows(table)
    assert found["Acrobatics"].warnings == ("hopeless", "nobody trained in Tumble")
    assert found["Climb"].warnings == ()


def test_advice_aims_at_a_moderate_success(quick):
    table = quick("graded")
    table("pc Ash athletics +7")
    plan = understand("ash athletics", table.campaign).meaning.plan(table.campaign, planning())
    (found,) = aim(table.campaign, plan, Fraction(16, 20))
    assert (found.target.level, found.chance) == (1, Fraction(16, 20))


def test_a_wanted_chance_rewrites_one_number_in_the_text(quick):
    table = quick("classic")
    table(*CLIMBERS)
    table.game.apply(EditScene(1, notes="Swim DC 15. The 15 ft wall takes a **DC 15** Climb check."))
    typical, best = proposals(table.campaign, 1, rows(table)["Climb"].number, Fraction(4, 5))
    assert (typical.target, best.target) == ("DC 9", "DC 14")
    table.game.apply(typical.request)
    assert table.campaign.scene.notes == "Swim DC 15. The 15 ft wall takes a **DC 9** Climb check."


def test_past_a_limit_is_refused_and_never_hopeless(quick):
    table = quick("classic")
    table("pc Ash hide +40", "npc Guard x51", "way-sneak")
    sneak = rows(table)["Sneak past"]
    assert (sneak.chance, sneak.warnings) == (None, ())
    assert "The limit is 100" in sneak.refused
    assert room_odds(table.campaign, 1).verdict == "no numbers"


def test_31_pcs_at_a_check_are_answered(quick):
    table = quick("classic")
    table(*(f"pc P{number} climb +4" for number in range(31)), "prepare Wall climb dc15")
    assert rows(table)["Wall"].chance == Fraction(1, 2)


def test_numbered_copies_share_a_talk(quick):
    table = quick("graded")
    table("pc Ash", "npc Guard x4", *(f'sway "Guard {number}" intimidate adv' for number in range(1, 5)))
    assert set(rows(table)) == {"Win over Guard ×4"}


def test_a_check_in_the_text_with_no_dc_has_its_level_or_the_scenes(quick):
    table = quick("graded")
    table("pc Ash")
    table.game.apply(EditScene(1, notes="An Athletics check gets over. The lock is Sleight of Hand (level 3)."))
    found = rows(table)
    # Level 1 asks for 8, which 13 faces reach. It asks for 12 for a moderate success, which 9 faces reach.
    assert (found["Athletics"].about, found["Athletics"].chance) == ("Level 1, as the scene", Fraction(13, 20))
    assert found["Sleight of Hand"].about == "Level 3, in the text"
    assert proposals(table.campaign, 1, found["Athletics"].number, Fraction(9, 20))[0].target.startswith("The whole")
    table.game.apply(proposals(table.campaign, 1, found["Sleight of Hand"].number, Fraction(9, 20))[0].request)
    assert table.campaign.scene.notes.endswith("Sleight of Hand (level 1).")
