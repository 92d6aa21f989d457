"""The uses of a skill that have rules of their own, found from the roller and the trackers."""

from fractions import Fraction

import pytest

from gmscreen.features.stealth.sneaking import Hide
from gmscreen.model.actions import Action
from gmscreen.odds.question import Question
from ui.charts.roll_charts import RollCharts
from ui.widgets.buttons import Button
from ui.widgets.dice import DiceBox

PARTY = ("pc Ash hp 40 reflex 14", "pc Bree hp 40 reflex 14", "pc Eli hp 40 reflex 14 arcana trained")


@pytest.fixture
def gm(gm):
    gm.begin("Graded", *PARTY)
    gm.select("Eli")
    return gm


def test_the_skill_list_has_magic_lies_contraptions_and_investigations(gm):
    for text, action in (("detect magic", Action.DETECT), ("cast a ritual", Action.RITUAL)):
        gm.pick("Skill", text, "roller")
        gm.throw("Eli", 12)
        assert gm.last.action is action
    gm.pick("Skill", "sense a lie", "roller")
    assert gm.window.session.roll.skill == "Insight" and gm.window.session.roll.approach.secret

    gm.pick("Skill", "contraption", "roller")
    gm.fill(Name="Orrery")
    gm.throw("Eli", 12)
    (orrery,) = gm.campaign.scene.challenges
    assert (orrery.name, orrery.skills, orrery.successes) == ("Orrery", ("Repair",), 1)

    gm.pick("Skill", "Socialize: investigate", "roller")
    gm.fill(Topic="The Duke", Source="taverns")
    assert gm.window.session.roll.skill == "Socialize"
    gm.throw("Eli", 12)
    (topic,) = gm.campaign.scene.topics
    assert (topic.name, topic.findings[0].source) == ("The Duke", "taverns")


def test_nobody_talks_to_a_cart(gm):
    gm.given("npc Cart vehicle")
    gm.select("Cart")
    assert "Nobody is here to talk to" in gm.text("attitude")


def test_a_march_with_no_dice_asks_for_no_skill_and_names_its_journey_once(gm):
    gm.unfold("travel")
    gm.click("Begin a journey…", "travel")
    gm.fill(To="Brill")
    assert gm.named("Skill", "roller").currentText() == "No check is due"
    assert gm.text("log").count("Brill") == 1


def test_an_area_attack_has_a_box_for_each_target(gm):
    gm.given("npc Wight hp 50", "power wight Lime +6 reflex area 2d6", "fight wight=20 eli=15 ash=10 bree=5")
    gm.follow(gm.window.docks["statblock"].panel.view, "Lime")
    gm.fighter("Bree", "name")
    gm.fighter("Ash", "name")
    gm.enter("Dice of the attack on Bree", "7", "roller")
    gm.fighter("Eli", "name")
    boxes = [(box.wanted.label, box.text()) for box in gm.visible(DiceBox, "roller")]
    assert boxes == [("vs Eli", ""), ("vs Ash", ""), ("vs Bree", "7"), ("Damage", "")]
    gm.enter("Dice of 2d6", "9", "roller")
    gm.throw("the attack on Ash", 8)  # The app rolls against Eli.
    assert [gm.who(name).body.hit_points for name in ("Ash", "Bree")] == [40 - 9, 40]
    assert "Ash 14 Hit, takes 9" in gm.text("log")


def test_a_wounded_pcs_second_wind_is_one_click_on_that_turn(gm):
    gm.given("set ash surges 6", "npc Imp", "hurt ash 20", "fight eli=20 ash=15 bree=10 imp=5")
    assert "Second Wind" not in gm.text("fight")
    gm.click("Next turn", "fight")
    gm.click("Second Wind", "fight")
    assert gm.who("Ash").body.hit_points == 20 + 40 // 4
    assert not [each for each in gm.visible(Button, "fight") if each.text() == "Second Wind"]


def test_a_graded_block_calls_its_minor_actions_so(gm):
    gm.given("add bandit", "fight bandit=20 ash=15 bree=10 eli=5")
    assert "minor actions" in gm.window.docks["statblock"].panel.view.toPlainText().lower()


def test_hiding_has_a_heat_map_by_passive_perception(gm):
    gm.given("npc Guard perception +4", "set bree stealth +5")
    heat = RollCharts(gm.campaign, Question(Hide((gm.who("Eli").id,)))).heat()
    chances = {each.name: dict(zip(heat.ticks, each.values, strict=True)) for each in heat.series}
    assert heat.marker == 14
    assert (chances["Eli"][14], chances["Eli"][10], chances["Bree"][18]) == tuple(Fraction(n, 20) for n in (6, 10, 7))


def test_everyone_in_the_samples_first_scene_can_fight(idle_gm):
    idle_gm.launch()
    campaign = idle_gm.campaign
    assert len(campaign.npcs_here) == 4
    assert all(who.body.hit_points and campaign.repertoire(who).powers for who in campaign.npcs_here)


def test_a_short_rest_after_a_fight_ends_what_a_save_ends(gm):
    gm.given("add mage", "fight mage=20 ash=15 bree=10 eli=5", "use mage ball on ash 15 damage 9", "wait 5min")
    assert [effect.name for effect in gm.who("Ash").effects] == ["Ongoing 5 fire"]
    gm.click("End the fight", "fight")
    gm.click("Short rest", "fight")
    assert not gm.who("Ash").effects
