"""Prep as a whole: its list of scenes, its top bar, and the chart of the adventure."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ui import layouts

LEFT = Qt.MouseButton.LeftButton
CAVES = (
    "pc Ash level 5 climb +5",
    "pc Bree level 5 climb +5",
    'rename-scene "Gate"',
    'prepare "Scale it" climb dc25',
    'scene "Hall"',
    'prepare "Step up" climb dc2',
    'scene "Vault"',
)


def prep(gm):
    return gm.window.docks["scenes"].panel


def open_prep(gm, *lines):
    gm.begin("Classic", *lines)
    gm.keys("F6")


def listed(gm):
    return [row.label for row in prep(gm).scenes.view.rows]


def point_at(view, label):
    return view.box_of(next(place for place, row in enumerate(view.rows) if row.label.endswith(label))).center()


def choose(gm, label):
    view = prep(gm).scenes.view
    gm.press(view.viewport(), point_at(view, label))


def drag(gm, label, onto, lower=0):
    view = prep(gm).scenes.view
    target = point_at(view, onto) + QPoint(0, lower)
    QTest.mousePress(view.viewport(), LEFT, pos=point_at(view, label))
    QTest.mouseMove(view.viewport(), target)
    QTest.mouseRelease(view.viewport(), LEFT, pos=target)
    gm.settle()


def scene(gm, name):
    return next(each for each in gm.campaign.scenes.values() if each.name == name)


def chosen(gm):
    return gm.campaign.scenes[gm.window.session.prepared].name


def from_menu(gm, item):
    gm.click("Scene menu", "scenes")
    gm.menu(item)


def test_each_room_has_its_word_which_is_never_stale_and_the_chart_leads_to_it(gm, qtbot):
    open_prep(gm, *CAVES)
    assert "2 PCs of level 5" in gm.text(gm.window.top)
    qtbot.waitUntil(lambda: "1 · Gate, A wall | 2 · Hall, Walkover | 3 · Vault, being played" in gm.text("scenes"))
    gm.given("set ash climb +30", "set bree climb +30")
    assert "A wall" not in gm.text("scenes")
    gm.keys("Shift+F2")
    qtbot.waitUntil(lambda: "3 rooms · Walkover 2" in gm.text("scenes"))
    chart = prep(gm).overview.chart
    gm.press(chart.viewport(), point_at(chart, "Hall"))
    assert (chosen(gm), gm.campaign.scene.name, chart.isVisible()) == ("Hall", "Vault", False)
    gm.keys("Up")
    gm.click("Play this scene", gm.window.top)
    assert gm.campaign.scene.name == "Gate"
    assert gm.window.docks["room"].is_open and "Play this scene" not in gm.text(gm.window.top)


def test_a_scene_is_dragged_into_a_chapter_or_among_the_notes_in_one_step(gm):
    open_prep(gm, *CAVES)
    from_menu(gm, "Set the chapter")
    gm.enter("Its name", "Below\n")
    before = gm.campaign
    drag(gm, "Gate", onto="Vault", lower=6)
    assert listed(gm) == ["1 · Hall", "Below", "2 · Vault", "3 · Gate"]
    gm.keys("Ctrl+Z")
    assert gm.campaign == before
    choose(gm, "Hall")
    from_menu(gm, "Make this room a note")
    drag(gm, "Gate", onto="Notes")
    assert listed(gm) == ["Below", "1 · Vault", "Notes", "Gate", "Hall"]
    drag(gm, "Hall", onto="Below")
    gm.click("Add a scene", "scenes")
    gm.fill(Name="Well")
    assert listed(gm) == ["Below", "1 · Hall", "2 · Vault", "3 · Well", "Notes", "Gate"]
    assert (chosen(gm), gm.campaign.scene.name) == ("Well", "Vault")


def test_the_menu_acts_on_the_chosen_scene(gm, tmp_path):
    open_prep(gm, *CAVES)
    choose(gm, "Gate")
    from_menu(gm, "Rename the scene")
    gm.fill(Name="Door")
    from_menu(gm, "Set the scene’s DC")
    gm.fill(Target="22")
    from_menu(gm, "Threatening")
    assert (scene(gm, "Door").target.dcs, scene(gm, "Door").threat, gm.campaign.scene.threat) == ((22,), True, False)
    gm.when_asked(tmp_path / "door.json")
    from_menu(gm, "Export the scene")
    from_menu(gm, "Remove the scene")
    assert (listed(gm), chosen(gm)) == (["1 · Hall", "2 · Vault"], "Hall")
    gm.when_asked(tmp_path / "door.json")
    from_menu(gm, "Load a scene")
    from_menu(gm, "Duplicate the scene")
    assert (listed(gm)[2:], chosen(gm)) == (["3 · Door", "4 · Door 2"], "Door 2")


def test_lines_and_undo_act_on_the_scene_in_sight_or_say_where_they_did(gm):
    open_prep(gm, *CAVES)
    told = gm.window.bar.notice.reason
    choose(gm, "Gate")
    gm.command("npc Warder x2", "outcome scale failure A long fall.", "difficulty dc18")
    gate = scene(gm, "Gate")
    assert (len(gate.cast), gate.prepared[0].texts, gate.target.dcs) == (2, {"failure": "A long fall."}, (18,))
    assert (gm.campaign.scene.name, gm.campaign.scene.cast) == ("Vault", ())
    gm.keys("Ctrl+Shift+A")
    gm.fill(Name="Porter")
    assert gm.who("Porter").id in scene(gm, "Gate").cast
    choose(gm, "Hall")
    gm.type("7")
    gm.click("Undo", gm.window.top)
    assert chosen(gm) == "Gate" and told.isVisible() and told.text().endswith(", in Gate.")
    gm.command("ash climb 12")
    assert told.isVisible() and told.text().startswith("In the live scene, Vault: ")
    assert gm.window.docks["scenes"].is_open


def test_an_empty_campaign_is_guided(gm):
    open_prep(gm)
    assert "No party yet" in gm.text(gm.window.top)
    gm.click("Add the party", prep(gm).scenes)
    assert gm.side
    gm.given("pc Ash")
    assert "Where are they?" in gm.text("scenes") and "Who is playing?" not in gm.text("scenes")


def test_a_saved_layout_that_leaves_prep_little_room_still_reaches_every_column(gm):
    workspace = gm.window.workspace
    narrow = layouts.DockSplit(Qt.Orientation.Horizontal, ((14, "cast"), (56, "scenes"), (30, "roller")))
    layouts.arrange(gm.window, workspace.docks, narrow)
    width = gm.window.width()
    workspace.restore(workspace.state(), "Prep")
    gm.settle()
    assert gm.window.width() == width and workspace.docks["scenes"].title_bar.strip.isVisible()
    assert all(column.width() >= column.minimumSizeHint().width() for column in prep(gm).columns)


def test_prep_that_was_made_ready_while_idle_opens_on_the_scene_as_it_is_now(gm, qtbot, monkeypatch):
    monkeypatch.setattr("ui.panels.prep.panel._WARMING_MILLISECONDS", 0)
    gm.window.workspace.warm_up_prep()
    qtbot.waitUntil(lambda: prep(gm).is_up_to_date)
    gm.settle()
    assert not prep(gm).isVisible() and not gm.window.session.is_preparing
    gm.given("scene Later", "npc Porter")
    gm.keys("F6")
    assert gm.named("The scene’s title", "scenes").text() == "Later" and "Porter" in gm.text("scenes")


def test_dragged_columns_keep_their_widths_over_a_restart(gm):
    open_prep(gm)
    usual = prep(gm).splitter.sizes()
    handle = prep(gm).splitter.handle(1)
    QTest.mousePress(handle, LEFT, pos=QPoint(0, 50))
    QTest.mouseMove(handle, QPoint(60, 50))
    QTest.mouseRelease(handle, LEFT)
    dragged = prep(gm).splitter.sizes()
    assert dragged[0] > usual[0] + 50
    gm.restart()
    gm.keys("F6")
    assert prep(gm).splitter.sizes() == dragged
    next(item for item in prep(gm).menu() if item and "widths" in item.text).act()
    assert prep(gm).splitter.sizes() == usual
