from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "importers" / "samples"
TEXT = "The room’s text"


def from_scene_menu(gm, item):
    gm.click("Scene menu", "scenes")
    gm.menu(item)


def write_aloud(gm, text):
    gm.enter(TEXT, text, "scenes")
    gm.click("Read aloud", "scenes")


def test_a_scene_is_prepared_rehearsed_and_played(gm):
    gm.begin("Graded", "pc Ash athletics +5")
    gm.keys("F6")
    gm.click("Add a scene", "scenes")
    gm.fill(Name="The wall")
    from_scene_menu(gm, "Set the scene’s level")
    gm.fill(Target="5")
    write_aloud(gm, "Spray.")
    gm.click("Add a check", "scenes")
    gm.menu("Add a check")
    gm.pick("Add a skill", "Athletics")
    gm.fill(Name="Climb", Weak="A torn cloak")
    gm.keys("Ctrl+Shift+A")
    gm.fill(Name="Guard x4")
    from_scene_menu(gm, "Add a journey")
    gm.fill(To="Far", Miles="6")
    assert gm.campaign.scene.name == "Opening scene"

    saved = gm.game.store.saved
    from_scene_menu(gm, "Rehearse")
    gm.command("remove guard", "try ash climb 1")
    gm.click("End the rehearsal")
    assert (gm.game.store.saved, gm.campaign.scene.name, len(gm.campaign.cast)) == (saved, "Opening scene", 5)

    gm.keys("F2", "F7", "Shift+F7")
    gm.panel_menu("roller", "Set up", "Prepared", "Prepared: Climb")
    gm.type("5\n")
    assert all(words in gm.text("log") for words in ("10", "Weak success", "A torn cloak"))
    assert gm.game.card.text == "Spray."
    gm.keys("Ctrl+J")
    for scene in ("Opening scene", "The wall"):
        gm.press(gm.window.top.scene)
        gm.menu(scene)
    assert (len(gm.campaign.npcs_here), gm.campaign.road.miles) == (4, 3)


def test_prose_that_is_half_typed_at_quitting_is_kept(gm):
    gm.given("scene Blank")
    gm.keys("F6")
    gm.enter(TEXT, "Unfinished", "scenes")
    gm.restart()
    assert gm.campaign.scene.notes == "Unfinished"


def test_a_click_acts_on_prose_that_is_still_being_typed(gm):
    gm.given("scene Blank")
    gm.keys("F6")
    write_aloud(gm, "Just")
    gm.type(" written")
    from_scene_menu(gm, "Show the players")
    assert gm.game.card.text == "Just written"


def test_a_pause_in_the_typing_saves_it(idle_gm, qtbot, monkeypatch):
    monkeypatch.setattr("ui.widgets.room_editor.editor.PAUSE_SECONDS", 0)
    gm = idle_gm.launch()
    gm.given("scene Blank")
    gm.keys("F6")
    gm.enter(TEXT, "Half ", "scenes")
    qtbot.waitUntil(lambda: b"Half" in gm.game.store.saved)
    gm.type("done")
    assert gm.named(TEXT, "scenes").toPlainText() == "Half done"


def test_a_paste_is_previewed_corrected_and_undone_in_one_step(gm, qtbot):
    before = gm.campaign
    gm.app.clipboard().setText("Name\tStr\tStealth\nAsh\t18\t+3\nZed\t9\t+1\nYan\t9\t+1")
    gm.keys("Ctrl+I", "Ctrl+V")
    qtbot.waitUntil(lambda: "Found 3" in gm.text())
    gm.cell("Yan", "✓")
    gm.cell("Zed", "Zed")
    gm.type("Zoe\n")
    gm.cell("Stealth", "+1")
    gm.type("7\n")
    assert "Import 2" in gm.text()
    gm.keys("Ctrl+Return")
    assert (gm.who("Ash").sheet.score("str"), gm.campaign.modifier(gm.who("Zoe"), "Stealth")) == (18, 7)
    assert len(gm.campaign.cast) == len(before.cast) + 1
    gm.keys("Ctrl+Z")
    assert gm.campaign == before


def test_a_dropped_file_is_read_and_another_kind_is_named(gm, qtbot, tmp_path):
    def drop(path):
        gm.drop_files(gm.window, gm.window.rect().center(), path)

    drop(SAMPLES / "srd.txt")
    qtbot.waitUntil(lambda: "Found 1" in gm.text())
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.4")
    drop(tmp_path / "book.pdf")
    qtbot.waitUntil(lambda: "book.pdf is damaged" in gm.text())


def test_paper_and_exports(gm, tmp_path):
    gm.command("ash athletics 12", "mara insight 3")
    gm.keys("Ctrl+P")
    for sheet, size in (("A4", b"595"), ("Letter", b"612")):
        gm.pick("Paper", sheet)
        gm.when_asked(tmp_path / sheet)
        gm.click("Save as PDF")
        assert b"/MediaBox [0 0 " + size in (tmp_path / f"{sheet}.pdf").read_bytes()
    gm.keys("Esc")
    for keys, name, secret in (("G", "own.md", True), ("Y", "public.md", False), ("C", "log.csv", True)):
        gm.when_asked(tmp_path / name)
        gm.keys(f"Ctrl+Shift+{keys}")
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert ("Athletics" in text, "Mara" in text) == (True, secret)
    before = gm.campaign
    gm.when_asked(tmp_path / "all")
    gm.keys("Ctrl+Shift+X", "Ctrl+O")
    gm.when_asked(tmp_path / "all.gmscreen")
    gm.click("An exported file")
    assert (gm.campaign, gm.game.store.folder.name, gm.game.entries) == (before, "imported", 2)
