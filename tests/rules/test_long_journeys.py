"""Marches of no set length, camps and named ailments. Level 1 is 8/12/19, and a speed of 30 is 3 miles an hour."""

import pytest

from gmscreen.model.changes.travel import SuppliesUsed
from gmscreen.model.status import chips
from gmscreen.narration.verdicts import verdict

TWO = ("pc Ash", "pc Bo", "supplies 20", "journey Far 60mi")


def answer(table):
    return verdict(table.campaign, table.game.last_step().event)


def ailments(table, name):
    return [(ailment.name, ailment.stage) for ailment in table.who(name).health.ailments]


def test_both_marches_stop_before_the_ninth_hour_and_the_goal_then_pushes_on(classic):
    classic(*TWO, "journey Near 33mi", "march goal")
    assert (classic.campaign.road.hours, classic.campaign.road.miles) == (8, 24)
    assert answer(classic).headline == "The day’s march is done"
    classic("march day +30")
    assert classic.campaign.road.hours == 9
    classic("march goal +30")
    assert (classic.campaign.road.hours, answer(classic).headline) == (11, "The party reaches Near")
    assert [hour.marks[0].dc for hour in classic.campaign.road.ledger[8:]] == [12, 14, 16]
    classic.refuses("march goal", "no goal ahead")
    assert "Warning: The party had already reached Near" in classic("march +30")["text"]


def test_one_real_die_serves_all_day_and_an_hour_can_be_corrected(graded):
    graded(*TWO, "weather bad")
    graded.refuses("march day 12 9", "travel.one-die")
    graded("rule travel.one-die on", "march day 12 9")
    ledger = graded.campaign.road.ledger
    assert [[mark.total for mark in hour.marks] for hour in ledger] == [[12, 9]] * 8
    assert graded.campaign.road.supplies == 20 - 8 / 4
    assert [(tile.who, tile.word) for tile in answer(graded).tiles] == [("Ash", "Fine"), ("Bo", "Strained")]
    graded(f"correct {ledger[2].entry} hour:{ledger[2].round} bo:15")
    assert [hour.marks[1].total for hour in graded.campaign.road.ledger] == [9, 9, 15, 9, 9, 9, 9, 9]


def test_one_die_serves_both_of_an_hours_checks(classic):
    classic(*TWO, "weather cold", "hours 8", "rule travel.one-die on", "march day 19 18")
    assert [mark.total for mark in classic.campaign.road.ledger[-1].marks] == [19, 19, 18, 18]


def test_a_march_stops_as_the_supplies_run_out(graded):
    graded(*TWO, "weather bad", "supplies 1", "rule travel.one-die on", "march day 9 9")
    assert (graded.campaign.road.hours, answer(graded).headline) == (2, "The supplies are gone")


def test_camp_is_one_step(graded):
    graded(
        *TWO, "set ash survival trained", "effect party luck +30", "afflict bo disease Ague", "afflict bo injury Cut"
    )
    before = graded.campaign
    graded("camp")
    assert graded.campaign.road.supplies == 20 + 2 - 2
    assert (graded.campaign.day.number, ailments(graded, "Bo")) == (2, [])
    assert [tile.word for tile in answer(graded).tiles] == ["Food +2", "Cured: Ague", "Cured: Cut"]
    graded(f"correct {graded.game.last_step().number} =20 =20 =-25")
    assert ailments(graded, "Bo") == [("Cut", 2)]
    graded("undo", "undo")
    assert graded.campaign == before


def test_a_listed_ailment_brings_its_stages(graded):
    graded(*TWO, "weather bad", "peril injury Sprain", 'symptom road sprain 2 "A bad limp" -3 athletics', "march 1 20")
    assert ailments(graded, "Ash") == [("Sprain", 1)]
    assert graded.roll("ash athletics 10")[0] == 10
    told = graded("recover ash sprain 1")["text"]
    assert "A bad limp (−3 on Athletics)" in told
    assert "not due" in told
    assert (graded.roll("ash athletics 10")[0], graded.roll("ash stealth 10")[0]) == (7, 10)
    assert "not due" not in graded("rest", "recover ash sprain 10")["text"]
    graded.refuses("symptom ash sprain 4 Worse", "stage")


def test_the_switches(graded):
    graded(*TWO, "weather bad", "march 1 20", "march 1 20")
    assert len(ailments(graded, "Ash")) == 1
    graded("rule travel.one-ailment off", "march 1 20")
    assert list(chips(graded.campaign, graded.who("Ash"))) == ["Road ailment, stage 1", "Road ailment 2, stage 1"]
    graded("afflict bo disease Ague", "recover bo ague 1", "recover bo ague 1")
    graded.forbids("recover bo ague 20", "only Medicine")
    graded("rule ailment.only-medicine off", "recover bo ague 20")
    assert ailments(graded, "Bo") == [("Ague", 2)]


def test_failed_shelter_hinders_for_that_hour_only(graded):
    graded(*TWO, "set ash survival trained", "weather bad", "shelter ash bo 1")
    assert graded.roll("march 18 9 15")[0] == 9
    for end in (["rest"], ["weather fair", "weather bad"]):
        graded("shelter ash bo 1", *end)
        assert graded.roll("march 18 15")[0] == 18


def test_the_dying_tend_nobody(graded):
    graded(*TWO, "set ash medicine trained", "set party dying", "afflict bo disease Ague")
    graded.forbids("stabilize ash bo", "Ash is dying")
    graded.forbids("treat ash bo ague", "Ash is dying")


def test_camp_is_broken_in_the_morning(classic):
    classic(*TWO, "march day", "camp")
    assert (classic.campaign.clock, classic.campaign.day.number) == ((24 + 8) * 3600, 2)
    classic("camp")
    assert classic.campaign.clock == (24 + 16) * 3600


def test_a_retracted_peril_or_symptom_leaves_the_later_ones(graded):
    graded("peril injury Sprain", "peril disease Ague", "symptom road ague 1 Chills", "symptom road ague 2 Fever")
    last = graded.game.entries
    graded(f"retract {last - 3}", f"retract {last - 1}")
    (ague,) = graded.campaign.road.ailments
    assert (ague.name, [symptom.text for symptom in ague.symptoms]) == ("Ague", ["Fever"])
    graded.forbids(f"retract {last - 2}", "This road has no Ague")


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
@pytest.mark.parametrize("march", ["day", "goal"])
def test_pushing_on_for_one_hour_takes_real_dice(quick, rules, march):
    play = quick(rules)
    play(*TWO, "journey Near 1mi", "hours 8", f"march {march} 19 2")
    assert [mark.total for mark in play.campaign.road.ledger[-1].marks] == [19, 2]


def test_camp_takes_the_foragers_die_and_the_ledger_adds_up(classic):
    classic(*TWO, "set ash survival +0", "supplies 1", "camp 2")
    forage, night = classic.campaign.road.ledger
    assert (forage.found, forage.marks[0].total, night.used, night.short) == (0, 2, 1, 1)
    assert classic.game.last_step().event.first_of(SuppliesUsed).days == 1
    classic("supplies 5", "camp 2")
    assert (answer(classic).headline, answer(classic).tiles[0].word) == (
        "Fed from the packs, and rested",
        "Finds nothing",
    )


def test_a_night_heals_a_point_for_each_level(classic):
    classic("pc Ash hp 10 level 3", "hurt ash 4", "rest")
    assert classic.status("ash")["hp"] == 9


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_the_last_hour_stops_at_the_goal(quick, rules):
    table = quick(rules)
    table("pc Ash", "journey Far 5mi", "march x2")
    road = table.campaign.road
    assert ([hour.miles for hour in road.ledger], road.miles, road.arrived) == ([3, 2], 5, True)


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
@pytest.mark.parametrize(("lasts", "total"), [("1m", 19), ("59m", 19), ("1h", 20)])
def test_an_effect_counts_on_an_hour_of_marching_only_if_it_lasts_the_hour(quick, rules, lasts, total):
    table = quick(rules)
    table("pc Ash", "hours 8", f"effect ash Luck +1 until:{lasts}", "march 19")
    assert table.campaign.road.ledger[-1].marks[0].total == total
    assert not table.who("Ash").effects
