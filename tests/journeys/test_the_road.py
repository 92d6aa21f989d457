"""A long journey, and the care that follows it, by mouse and keyboard."""

import pytest
from PySide6.QtCore import Qt

from gmscreen.features.care.ailments import Treat
from gmscreen.features.care.first_aid import Stabilize
from gmscreen.features.travel.camp import Camp
from gmscreen.features.travel.march import March
from gmscreen.features.travel.survival import Navigate
from gmscreen.model.changes.travel import FellIll, Worn
from ui.widgets.buttons import Button
from ui.windows.correction import CorrectionWindow

PARTY = ("pc Ash", "pc Bo", "pc Cy", "pc Di")
ONWARD = ("Navigate", "March on", "March the day", "Camp")


def stopped_for_harm(event):
    return bool(event.all_of(FellIll)) or any(worn.worse for worn in event.all_of(Worn))


def take_next_step(gm):
    """Clicks the panel’s filled button, or Roll if the roller waits for the navigator’s die."""
    if isinstance(gm.window.session.roll, Navigate):
        return gm.click("Roll", "roller")
    return gm.press(next(button for button in gm.visible(Button, "travel") if button.text() in ONWARD))


def log_of(gm):
    return gm.named("Endurance log", "travel")


def click_line(gm, label):
    log = log_of(gm)
    place = [line.label for line in log.rows].index(label)
    log.go_to(place)
    gm.press(log.viewport(), log._columns(log.box_of(place)).label.center())


@pytest.mark.parametrize(("rules", "has_map"), [("Graded", "off"), ("Classic", "on")])
def test_three_days_of_bad_weather_take_under_15_gestures(gm, rules, has_map):
    gm.begin(rules, *PARTY, "journey Far 200mi", "supplies 60", "weather bad", f"map {has_map}")
    gm.unfold("travel")
    gm.keys("F5", "Return")
    gestures = 2
    while gm.campaign.day.number < 4 and gestures < 15:
        if not stopped_for_harm(gm.last) or gm.campaign.road.hours == 8:
            gestures += 1
        take_next_step(gm)
        if isinstance(gm.window.session.roll, Camp):
            gm.keys("Return")
            gestures += 1
    assert [hour.hour for hour in gm.campaign.road.ledger if hour.is_marched or hour.is_night] == [
        1,
        2,
        3,
        4,
        5,
        6,
        7,
        8,
        0,
    ] * 3
    assert gestures < 15


def test_one_real_die_each_and_an_hour_corrected_from_its_row(gm):
    gm.begin("Graded", *PARTY, "journey Far 60mi", "supplies 20", "weather bad", "rule travel.one-die on")
    gm.keys("F5")
    gm.type("14 13 17 12\n")
    assert gm.campaign.road.miles == 24
    click_line(gm, "Hour 3")
    gm.type("19\n")
    assert [hour.marks[0].total for hour in gm.campaign.road.ledger] == [14, 14, 19, 14, 14, 14, 14, 14]


def test_a_journeys_ailment_is_listed_with_its_stages(gm):
    gm.begin("Graded", "pc Ash", "weather bad")
    gm.panel_menu("travel", "Ailments of this road", "Add an ailment")
    gm.fill(Name="Ague", Stage_1_text="Shivers", Stage_1_effect="-2", Stage_1_skills="stealth")
    gm.panel_menu("travel", "March an hour")
    gm.type("1\n")
    assert "Ash now has Ague" in gm.text()
    assert gm.campaign.modifier(gm.who("Ash"), "Stealth") == -2
    assert "Halted: Ash has Ague." in gm.text("travel")


def test_the_healer_is_able_and_is_not_the_navigator(gm):
    training = ("set ash medicine master", "set bo medicine trained", "set cy wis 30", "set di survival master")
    gm.begin("Graded", *PARTY, *training, "set di wis 14", "map off", "set ash dying", "afflict di disease Ague")
    session = gm.window.session
    gm.keys("F5")
    gm.click("Di: Ague 1", "travel")
    gm.menu("Treat")
    assert session.roll == Treat(gm.who("Bo").id, gm.who("Di").id, "Ague")
    gm.unfold("fight")
    gm.panel_menu("fight", "Stabilise Ash")
    assert session.roll == Stabilize(gm.who("Cy").id, gm.who("Ash").id)
    gm.keys("F5")
    assert session.roll == Navigate(gm.who("Di").id)
    gm.type("15\n")
    assert session.roll == March(until="day")


def test_a_correction_keeps_the_hour_in_which_one_more_must_roll(gm):
    gm.begin("Classic", "pc Ash", "pc Bo", "set bo hp 10", "hurt bo 14", "stabilize ash bo 1", "hours 8", "march 15")
    gm.window.docks["travel"].panel.open(CorrectionWindow, gm.game.entries - 3)
    gm.settle()
    gm.click("Overrule")
    assert "(Ash tries to stabilise Bo) is dropped: Bo is not dying" in gm.text()
    assert "the app rolls a die for Bo’s Stamina" in gm.text()
    gm.click("Retract, and drop 1 later step")
    assert len(gm.campaign.road.ledger[0].marks) == 2


def test_the_roller_names_whoever_is_carried(gm):
    gm.begin("Classic", "pc Pim", "pc Bo", "set bo hp 8", "hurt bo 10", "journey Town 30mi")
    gm.keys("F5")
    assert "Bo is dying, so is carried and does not roll." in gm.text("roller")
    gm.click("Camp", "travel")
    gm.click("Roll the saves to the end", "travel")
    assert not gm.who("Bo").health.dying


def test_a_first_journey_by_mouse_comes_with_supplies_and_folds_its_past_day(gm):
    gm.begin("Fifth", *PARTY)
    gm.unfold("travel")
    gm.click("Begin a journey", "travel")
    assert "a column headed d6" in gm.text()
    gm.click("Set out")
    assert gm.campaign.road.supplies == 4 * 4  # 60 miles at 24 a day, and a day to spare
    gm.click("March the day", "travel")
    assert "The day’s march is done" in gm.text("travel")
    gm.panel_menu("travel", "Long rest")
    gm.click("Fair", "travel")
    gm.menu("Extreme cold")
    gm.click("One hour", "travel")
    gm.click("One hour", "travel")
    assert gm.campaign.road.hours == 0 and "Type the real dice" in gm.text("travel")
    gm.type("15 16 17 8\n")
    log = log_of(gm)
    gm.press(log.viewport(), log._columns(log.box_of(0)).travellers[3].center())
    gm.type("18\n")
    gm.given("set bo dying")
    assert log_of(gm).names == ["Ash", "Bo", "Cy", "Di"]
    assert [grade.total for grade in log_of(gm).rows[0].grades] == [15, 16, 17, 18]
    assert log_of(gm).rows[-1].words == "24 miles, camped"
    click_line(gm, "1st day on the road")
    assert log_of(gm).rows[-1].label == "Hours 1–8"


def test_a_lost_course_is_corrected_from_its_line_and_is_kept_from_the_players(gm):
    gm.begin("Classic", "pc Ash", "journey Far 60mi", "map off", "navigate ash 2", "march x2")
    assert "Lost · 0 of 60 miles" in gm.text("travel")
    gm.click("Show the journey", "travel")
    assert gm.game.card.miles == 6
    click_line(gm, "Course")
    gm.type("18\n")
    assert "6 of 60 miles" in gm.text("travel") and "Ash holds the course (18)" in gm.text("travel")


def test_no_march_is_loaded_before_a_journey_and_a_ban_on_foraging_is_told_first(gm):
    gm.begin("Graded", "pc Ash survival trained", "pc Bo")
    gm.unfold("travel")
    assert not isinstance(gm.window.session.roll, March)
    forage = gm.named("Forage", "travel")
    forage.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    gm.press(forage)
    assert [action.text() for action in gm.app.activePopupWidget().actions()] == ["Ash +4", "Bo +0 · not allowed"]
    assert not forage.underMouse(), "it would stay lit after its menu"
    gm.keys("Esc")


def test_going_to_a_scene_opens_travel_while_its_journey_lasts(gm):
    gm.begin("Fifth", "pc Ash", "scene Moor", "route Crypt 3mi", "scene Gate")
    travel = gm.window.docks["travel"]
    assert travel.is_folded
    gm.click("Previous scene")
    assert (gm.campaign.road.journey, travel.is_folded) == ("Crypt", False)
    gm.given("march")
    gm.unfold("attitude")
    gm.click("Next scene")
    gm.click("Previous scene")
    assert gm.campaign.road.arrived and travel.is_folded
