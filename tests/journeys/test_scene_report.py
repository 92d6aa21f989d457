import time

from gmscreen.rules.check import Target


def until(gm, is_ready):
    deadline = time.monotonic() + 20
    while not is_ready():
        assert time.monotonic() < deadline, gm.text()
        time.sleep(0.01)
        gm.settle()


def test_a_wall_is_found_in_the_chart_and_made_fair(gm):
    gm.begin("Classic", "pc Ash climb +4", "scene Cliff", "prepare Face climb dc24", "scene Lawn")
    gm.given("prepare Stile climb dc5")
    gm.keys("F6")
    chart = gm.named("Risk by room")
    until(gm, lambda: len(chart.rooms) == 3)
    assert [chart.rooms[key].verdict for key in gm.campaign.scenes] == ["nothing to roll", "a wall", "a walkover"]
    gm.press(chart, chart.column(1).center().toPoint())
    until(gm, lambda: "5% Ash, Climb" in gm.text())
    gm.cell("Face", 6)
    gm.type("60")
    gm.keys("Return")
    until(gm, lambda: "DC 13: 60% for the typical PC" in gm.text())
    gm.click("DC 13: 60% for the typical PC")
    assert list(gm.campaign.scenes.values())[1].prepared[0].target == Target(dcs=(13,))
    until(gm, lambda: "60% Ash, Climb" in gm.text())
