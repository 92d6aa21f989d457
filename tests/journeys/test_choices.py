"""Choices, built, shown and played by mouse."""

from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.features.travel.march import March


def test_a_plan_is_built_from_the_roller_and_played_a_step_at_a_time(gm):
    gm.begin("Classic", "pc Pim spot +4 stealth +5", "npc Clerk deaf", "npc Imp unseen deaf")
    gm.click("Which odds", "odds")
    gm.menu("What if")
    gm.menu("Choices")
    gm.click("Add as a choice", "odds")
    gm.window.session.load(Hide((gm.who("Pim").id,)))
    gm.settle()
    gm.click("Add as a step", "odds")
    assert "A secret is left out: the players see 37%" in gm.text("odds")  # 1/2 × 59/80
    gm.click("Show these odds", "odds")
    assert [option.chance for option in gm.game.card.options] == ["59/160"]
    gm.cell("Pim rolls Spot", "Play", "odds")
    gm.type("11\n")
    assert isinstance(gm.window.session.roll, Hide)
    assert "Add as a choice" not in gm.text("odds")
    gm.keys("Shift+F4")
    gm.cell("Pim rolls Spot", "Play", "odds")
    gm.type("10\n")
    assert gm.window.session.roll.skill == "Spot"
    gm.restart()
    assert len(gm.campaign.scene.choices[0].steps) == 2


def test_the_ways_through_a_door_are_proposed(gm):
    gm.begin("Classic", "pc Pim open-lock +9", "pc Korga str 18", "scene-notes Locked (Break DC 23; Open Lock DC 22).")
    gm.click("Which odds", "odds")
    gm.menu("What if")
    gm.menu("Choices")
    gm.click("Propose…", "odds")
    gm.menu("Break or Open Lock? · Locked")
    for line, rolls in (("korga climb t20", False), ("korga climb t20 force", True)):
        gm.window.bar.put(line)
        gm.settle()
        assert ("Enter rolls" in gm.window.bar.reply.text()) == rolls
    gm.window.bar.put("")
    assert "Break | 10%" in gm.text("odds") and "Pim rolls Open Lock | 40%" in gm.text("odds")
    gm.cell("Pim rolls Open Lock", "Play", "odds")
    gm.type("13\n")
    assert [tried.total for tried in gm.campaign.scene.tried.values()] == [22]


def test_choices_have_keys_and_stay_with_their_scene(gm):
    gm.begin("Classic", "pc Pim")
    gm.keys("Shift+F4")
    gm.click("Add as a choice", "odds")
    gm.keys("F8")
    assert [option.chance for option in gm.game.card.options] == ["3/10"]  # DC 15 at +0
    gm.keys("Shift+F4", "Space")
    assert len(gm.campaign.scene.choices) == 2
    gm.window.session.load(Hide((gm.who("Pim").id,)))
    gm.settle()
    assert "Add as a choice" not in gm.text("odds")
    gm.keys("Shift+F4", "Ctrl+K")
    assert "Add as a choice" in gm.text("odds")
    gm.type("pim spot 10\n")
    assert "Add as a choice" not in gm.text("odds")
    gm.keys("Shift+F4")
    gm.given("scene Cellar")
    assert "30%" in gm.text("odds") and "This check" in gm.text("odds")


def test_on_arriving_the_march_leaves_the_roller_and_the_journey_is_what_is_shown(gm):
    gm.begin("Classic", "pc Pim", "pim spot 10", "journey Town 3mi")
    gm.window.session.load(March(until="day"))
    gm.settle()
    gm.type("\n")
    assert gm.window.session.roll.skill == "Spot"
    gm.keys("Shift+F8")
    assert gm.game.card.name == "Town"


def test_fight_sneak_or_talk_is_shown_from_the_odds_menu(gm):
    gm.begin("Fifth", "pc Ash hp 90 armor 30 level 9", "npc Rat hp 1 armor 5", "power rat Bite +0 1")
    gm.panel_menu("odds", "Show the players: fight, sneak or talk")
    gm.settle()
    fight, sneak, talk = gm.game.card.options
    assert (fight.sampled.text, sneak.name, talk.name) == (">80%", "Sneak", "Talk")


def test_typed_plans_stand_side_by_side_in_odds(gm):
    gm.begin("Classic", "pc Pim", "journey Town 9mi")
    gm.game.apply(EditScene(notes="## Wilds\n\n| d4 | Met |\n|-|-|\n| 1-2 | Eels |\n| 3-4 | Rain |"))
    gm.given("encounters wilds 1in6 watch")
    gm.keys("Ctrl+K")
    gm.type("? pim climb dc15 or march\n")
    assert "Pim rolls Climb | 30%" in gm.text("odds") and "If no encounter stops the march" in gm.text("odds")
    assert gm.campaign.scene.choices == ()
    gm.click("Show these odds", "odds")
    assert gm.game.card.options[0].chance == "3/10"
    gm.cell("Pim rolls Climb", "Play", "odds")
    assert gm.window.session.roll.skill == "Climb"
