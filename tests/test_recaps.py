"""The last evening, its recaps, the card that opens the next, and paper."""

import pytest
from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Line
from gmscreen.players import record
from gmscreen.reports import last_time, markup, paper, recap
from gmscreen.reports.evenings import last_evening

YEAR = 9000  # in hours


@pytest.mark.parametrize(
    ("hours", "length"),
    [
        ([171, 168, 2], 2),
        ([171, YEAR, 170, 169, 2], 4),
        ([YEAR + 2, 1, 1, YEAR + 1, YEAR, 2], 5),
        ([YEAR * 200, 170, 169, 2], 3),
        ([171, YEAR * 200, 2], 2),
    ],
)
def test_a_clock_set_wrong_once_does_not_cut_the_evening(hours, length):
    assert len(last_evening(Line(Entry(1, 0, hour * 3600, "", Event(Action.NOTE))) for hour in hours)) == length


def test_the_card_reads_little_of_a_long_log(graded):
    log = iter([Line(Entry(1, 0, 0, "", Event(Action.NOTE)))] * 100_000)
    assert last_time.card(graded.campaign, log)
    assert len(list(log)) == 99_400


def test_a_recap_tells_each_change_once_and_keeps_secrets_from_the_players(classic):
    classic("pc Ash", "npc Odo", "npc Mara", "npc Spy unseen", "journey Far 30mi", "march x2", "note Owes a favour")
    classic("talk ash odo diplomacy 15", "talk ash mara diplomacy 5", "talk ash spy diplomacy 15")
    lines = last_evening(classic.game.log())
    own = recap.for_gm(classic.campaign, lines, rolls=False)
    for text in ("Odo: Indifferent → Friendly", "Mara: still Indifferent", "Spy:", "Walked: 6 miles", "Owes a favour"):
        assert text in own
    assert "The rolls" not in own
    public = recap.for_players(record.evening(classic.campaign, lines))
    assert "Odo: Indifferent → Friendly" in public
    assert "Spy" not in public
    assert "favour" not in public


def test_a_roll_can_be_graded_from_paper(graded):
    graded("pc Ash", "prepare Wall athletics lv4")
    sheet = paper.gm_sheet(graded.campaign)
    assert "Level 1: 8/12/19" in sheet
    assert "Athletics, Level 4: 10/14/21" in sheet
    handout = paper.handout(record.handout(graded.campaign))
    assert "Roll a d20" in handout
    assert "Insight: each of us may ask one" in handout


def test_markdown_is_formatted_with_nothing_to_load():
    assert markup.html("**a** ![b](x.png) [c](y.md) <i>") == "<p><strong>a</strong> b c &lt;i&gt;</p>\n"
    assert markup.html("> [!read] Dust") == f"{markup.BOX_OPEN}<p> Dust</p>\n{markup.BOX_CLOSE}"


def test_an_attitude_set_by_hand_is_told_to_the_gm_alone(classic):
    classic("pc Ash", "npc Odo", "npc Mara", "talk ash mara diplomacy 15", "set mara attitude helpful")
    assert classic("set odo attitude hostile")["text"].count("Hostile") == 1
    lines = last_evening(classic.game.log())
    own = recap.for_gm(classic.campaign, lines, rolls=False)
    assert "Odo: Indifferent → Hostile" in own
    assert "Mara: Indifferent → Helpful" in own
    assert "Odo Indifferent → Hostile" in " ".join(last_time.card(classic.campaign, classic.game.log()).told)
    assert "Odo" not in recap.for_players(record.evening(classic.campaign, lines))
    *evening, last = lines
    next_week = replace(last, entry=replace(last.entry, at=last.entry.at + 7 * 24 * 3600))
    assert "Odo: " not in recap.for_gm(classic.campaign, [*evening, next_week], rolls=False)
