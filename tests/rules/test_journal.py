"""The journal of the road, and supplies that were never set. Level 1 is 8/12/19."""

from gmscreen.features.travel import journal
from gmscreen.features.travel.prospects import supplies_for

TWO = ("pc Ash", "pc Bo", "journey Far 60mi")


def read(table, open_days=frozenset()):
    """Each line's label, and then its words or its totals."""
    lines = journal.lines(table.campaign, open_days)
    return [(line.label, line.words or [grade and grade.total for grade in line.grades]) for line in lines]


def test_weather_help_and_harm_have_lines_and_quiet_hours_are_folded(graded):
    graded(*TWO, "supplies 9", "set ash survival trained", "march x6", "weather bad", "shelter ash bo =12")
    graded("march 12 8", "march 19 1", "weather fair")
    assert read(graded) == [
        ("", "The weather clears."),
        ("Hour 8", [19, 1]),
        ("", "Bo has a new ailment."),
        ("Hour 7", [12, 8]),
        ("", "Help lifts Bo 1 grade."),
        ("Help", "Ash shelters Bo (12)"),
        ("", "The weather turns: inclement."),
        ("Hours 1–6", "18 miles, no checks"),
    ]
    assert journal.why_stopped(graded.campaign)[0] == "Halted: Bo has a new ailment."


def test_one_who_is_dying_keeps_the_column_and_the_past_rolls(classic):
    classic(*TWO, "hours 8", "march 15 16", "set bo dying", "march 17")
    assert read(classic) == [("Hour 10", [17, None]), ("Hour 9", [15, 16])]


def test_those_who_came_to_the_same_harm_share_a_sentence(classic):
    classic(*TWO, "hours 8", "march 2 3")
    ash, bo = (classic.who(name).health.count("nonlethal") for name in ("Ash", "Bo"))
    assert read(classic)[1] == ("", f"Ash and Bo are fatigued. Nonlethal damage: {ash} to Ash, {bo} to Bo.")


def test_a_lost_day_is_folded_to_a_line_and_opens(classic):
    classic(*TWO, "supplies 9", "map off", "navigate ash 2", "march day", "rest", "navigate bo 15")
    assert read(classic) == [("Course", "Bo holds the course (15)"), ("1st day on the road", "0 miles, lost, camped")]
    assert read(classic, {1})[2:] == [
        ("Night", "rested"),
        ("Hours 1–8", "lost, and no nearer the goal"),
        ("Course", "Ash loses the way (2)"),
    ]


def test_nothing_runs_short_until_supplies_have_been_set(graded):
    graded(*TWO, "weather bad")
    assert "short" not in graded("march 8 1")["text"] + graded("rest")["text"]
    assert graded.campaign.road.shortfall == 0
    graded("supplies 0", "march 8 1")
    assert graded.campaign.road.shortfall == 0.75


def test_a_journey_is_proposed_supplies_for_its_days_and_one_more(graded):
    graded(*TWO)
    assert supplies_for(graded.campaign, 60) == (3 + 1) * 2  # 24 miles a day


def test_days_are_counted_from_the_start_of_the_journey(classic, monkeypatch):
    monkeypatch.setattr("gmscreen.features.travel.ledger.LEDGER_ROWS", 4)
    classic("pc Ash", "camp", "camp", "journey Far 60mi", "supplies 20", *("march", "camp") * 4)
    assert [label for label, _ in read(classic) if "day" in label] == ["3rd day on the road"]
