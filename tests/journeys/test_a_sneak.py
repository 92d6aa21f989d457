"""A sneak in the window, without the command bar."""


def rows(gm):
    return [[cell.text for cell in row] for row in gm.named("Watchers", "stealth").cells.rows]


def test_a_graded_sneak(gm):
    gm.begin("Graded", "pc Vex stealth +5", "npc Guard perception +2")
    assert rows(gm) == [["Guard", "0", "12", "35%"]]  # faces up to 7 do not beat 12
    gm.click("Hide", "stealth")
    gm.type("10\n")
    assert rows(gm) == [["Guard", "0", "12", "No", "35%"]]  # 14 or more beats 15
    gm.click("Move", "stealth")
    assert "Still hidden" in gm.text()
    gm.cell("Guard", "35%", "stealth")
    gm.type("13\n")
    assert "Misses Vex" in gm.text()
    gm.click("Noise", "stealth")
    assert rows(gm)[0][3] == "Soon"
    gm.click("Action ends", "stealth")
    assert gm.hiding("Vex") is None


def test_a_classic_sneak_tells_sight_from_hearing(gm):
    gm.begin("Classic", "pc Vex stealth +5", "npc Bat spot -40 listen +40", "npc Mole spot -40 listen -40")
    gm.click("Hide", "stealth")
    gm.type("10\n")
    assert rows(gm) == [["Bat", "0", "No", "Yes", "–"], ["Mole", "0", "No", "No", "0%"]]
    assert "Only heard" in gm.text()
    gm.cell("Mole", 1, "stealth")
    gm.type("30\n")
    assert gm.campaign.distance(gm.who("Mole"), gm.who("Vex")) == 30
    gm.click("All search", "stealth")
    gm.type("\n")
    assert [(roll.who.name, roll.skill) for roll in gm.last.rollers] == [("Mole", "Spot"), ("Mole", "Listen")]
    gm.click("In cover", "stealth")
    gm.menu("No cover")
    assert gm.hiding("Vex") is None


def test_a_party_hides_and_one_of_them_attacks(gm):
    gm.begin("Graded", "pc Vex stealth +5", "pc Bo stealth +0", "npc Guard perception +2")
    gm.click("Vex ▾", "stealth")
    gm.menu("The party")
    gm.click("Hide", "stealth")
    gm.type("10 18\n")
    assert rows(gm) == [["Guard", "35%", "20%"]]  # 14 or more beats 15, and 17 or more beats 18
    gm.click("Attack…", "stealth")
    gm.menu("Bo")
    assert "Bo attacks with Edge" in gm.text()
