"""Under Fifth, a charmer has advantage on social checks with the one who is charmed."""

from fractions import Fraction


def test_the_charmer_has_advantage_in_talk(quick):
    table = quick("fifth")
    table("pc Ash", "pc Bo", "npc Mara", "condition mara charmed by ash")
    assert table.odds("talk ash mara persuasion")["success"] == 1 - Fraction(14, 20) ** 2
    assert table.odds("talk bo mara persuasion")["success"] == Fraction(6, 20)
    table("set mara attitude hostile")
    assert table.odds("talk ash mara persuasion")["success"] == Fraction(6, 20)


def test_and_in_a_social_contest_but_no_other(quick):
    table = quick("fifth")
    table("pc Ash", "npc Mara", "condition mara charmed by ash")
    assert table.odds("ash deception vs mara insight passive")["win"] == Fraction(3, 4)
    assert table.odds("ash stealth vs mara perception passive")["win"] == Fraction(1, 2)
