"""XP, loot, Hit Dice and the sheet's resistances, by mouse and keys."""

from gmscreen.model.spoils import Loot
from gmscreen.rules.damage import DamageTrait
from gmscreen.table.summaries import of_talk
from ui.widgets.states import badges


def test_a_fights_xp_is_accepted_and_loot_is_kept(gm):
    gm.begin("Fifth", "pc Ash", "pc Bo", "npc Orc hp 5 level 1", "fight", "condition orc prone", "hurt orc 9")
    gm.given("set orc attitude hostile", "fight end", "pc Cy away")
    assert [badge.text for badge in badges(gm.campaign, gm.who("Orc"))] == ["Dead"]
    assert of_talk(gm.window.session).text == "Orc is dead"
    gm.click("Give 100 XP each for the fight", "log")
    gm.panel_menu("cast", "XP and loot")
    gm.fill(New_loot="50 gp")
    assert gm.campaign.spoils.loot == (Loot("gp", 50),)
    gm.click("Give XP…")
    gm.fill(XP_in_all="31")
    assert list(gm.campaign.spoils.xp.values()) == [115, 115]


def test_a_short_rest_takes_real_hit_dice(gm):
    gm.begin("Fifth", "pc Ash level 3 con 14 hp 30", "hurt ash 25")
    gm.unfold("fight")
    gm.panel_menu("fight", "Short rest")
    gm.enter("Ash’s faces", "7 3")
    gm.click("Rest")
    assert gm.who("Ash").body.hit_points == 5 + 10 + 4


def test_the_sheet_sets_resistances_and_evasion(gm):
    gm.begin("Classic", "pc Ash")
    gm.row_menu("Ash", "heet")
    gm.click("Resistances")
    gm.click("Evasion")
    gm.fill(Touch_AC="13")
    gm.click("Add for damage…")
    gm.fill(Damage_type="Fire", Amount="5")
    own = gm.who("Ash").own
    assert (own.evasion, own.touch_ac, own.damage_traits) == (True, 13, (DamageTrait("resist", "fire", 5),))
    gm.cell("Resistant to fire 5", "✕")
    assert gm.who("Ash").own.damage_traits == ()
