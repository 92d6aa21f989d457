"""A trap, from finding it to its save, by the answer's next steps."""


def test_a_found_trap_is_fumbled_and_strikes(gm):
    gm.begin("Classic", "pc Al", "pc Pim search +8 disable-device +7", "trap Needle dc20 dc18 fortitude dc14 1d4")
    gm.command("look pim needle 12")
    gm.click("Pim disarms it", "answer")
    # At +7 against DC 18, a 6 or less fails by 5, and an 11 succeeds.
    assert [chance * 20 for chance in gm.window.tray.bands.chances.values()] == [6, 4, 10]
    gm.type("6\n")
    assert "Sprung" in gm.text("answer")
    assert "disarm" not in gm.window.tray.title.text()
    assert "Pim saves" in gm.text("answer")
    gm.type("13 3\n")
    assert "Fails the save" in gm.text("answer")
    assert "Pim takes 3 damage" in gm.text("answer")
    assert "springs" not in gm.window.tray.title.text()


def test_first_aid_leaves_the_tray_once_the_patient_is_up(gm):
    gm.begin("Fifth", "pc Al hp 9", "pc Bo")
    gm.command("hurt al 9")
    gm.click("Bo tends Al", "answer")
    gm.type("2\n")
    assert "stabilise" in gm.window.tray.title.text()
    gm.command("heal al 3")
    assert "stabilise" not in gm.window.tray.title.text()
