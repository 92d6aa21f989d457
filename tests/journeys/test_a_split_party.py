"""Splitting the party, cutting between its groups and gathering it, with the mouse."""


def here(gm):
    return gm.campaign.scene.name, [pc.name for pc in gm.campaign.pcs_here]


def test_split_cut_and_gather(gm):
    gm.begin("Classic", "pc Ash", "pc Bo", "scene Gate")
    gm.row_menu("Bo", "Split off")
    gm.enter("New scene", "The Stables\n")
    assert here(gm) == ("Gate", ["Ash"])
    gm.select("At The Stables")
    assert here(gm) == ("The Stables", ["Bo"])
    gm.select("Ash")
    assert here(gm) == ("Gate", ["Ash"])
    gm.click("Gather here", "cast")
    assert here(gm) == ("Gate", ["Ash", "Bo"])


def test_feet_belong_to_the_pair_and_a_hider_can_keep_still(gm):
    gm.begin("Classic", "pc Ash", "pc Bo", "npc Bat blind listen +40")
    gm.select("Ash")
    gm.unfold("stealth")
    gm.tile("Watchers", "Bat")
    gm.menu("Set the distance")
    gm.fill(Feet="40")
    assert [gm.campaign.distance(gm.who("Bat"), gm.who(name)) for name in ("Ash", "Bo")] == [40, 0]
    gm.click("Way of hiding", "stealth")
    gm.menu("Keep still")
    gm.throw("Ash", "2")
    assert gm.hiding("Ash").still


def test_a_watcher_who_has_searched_this_turn_is_marked(gm):
    gm.begin("Graded", "pc Ash", "npc Guard", "set ash hidden 30", "fight")
    gm.given("search guard ash 1")
    gm.unfold("stealth")
    gm.select("Ash")
    assert "Guard, has searched" in gm.text("stealth")
