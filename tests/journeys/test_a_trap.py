"""A trap, from finding it to its save, by the answer's next steps."""


def title(gm):
    return gm.window.docks["roller"].panel.title.text()


def test_a_found_trap_is_fumbled_and_strikes(gm):
    gm.begin("Classic", "pc Al", "pc Pim search +8 disable-device +7", "trap Needle dc20 dc18 fortitude dc14 1d4")
    gm.command("look pim needle 12")
    gm.click("Pim disarms it", "log")
    # At +7 against DC 18, an 11 succeeds, and a 6 or less fails by 5.
    assert "Disable Device DC 18 50%" in [link.words for link in gm.window.docks["room"].panel.view.links]
    gm.type("6\n")
    assert "Sprung" in gm.text("log")
    assert "disarm" not in title(gm)
    assert "Pim saves" in gm.text("log")
    gm.type("13 3\n")
    assert "Fails the save" in gm.text("log")
    assert "Pim takes 3 damage" in gm.text("log")
    assert "springs" not in title(gm)


def test_first_aid_leaves_the_roller_once_the_patient_is_up(gm):
    gm.begin("Fifth", "pc Al hp 9", "pc Bo")
    gm.command("hurt al 9")
    gm.click("Bo tends Al", "log")
    gm.type("2\n")
    assert "stabilise" in title(gm)
    gm.command("heal al 3")
    assert "stabilise" not in title(gm)
