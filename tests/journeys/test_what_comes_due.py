"""What comes up by itself in a fight, by mouse and keys."""


def test_resistance_concentration_and_the_save_that_ends_a_spell(gm):
    gm.begin("Fifth", "pc Ash hp 90 spell-dc 25", "add adult-red-dragon", "fight ash=20 adult=1")
    gm.command("cast ash hold-monster on adult 2")
    gm.click("Legendary Resistance: Adult Red Dragon", "log")
    assert gm.who("Adult Red Dragon").effects == ()
    gm.keys("Ctrl+Z")
    gm.keys("F10", "F10")
    gm.type("2\n")
    assert gm.last.subject == "Paralyzed"
    assert gm.who("Adult Red Dragon").effects
    gm.fighter("Ash", "wounds")
    gm.type("-8\n")
    gm.type("9\n")
    assert gm.who("Ash").concentration is None
    assert gm.who("Adult Red Dragon").effects == ()
