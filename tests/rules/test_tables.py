"""Tables in a text: finding them, rolling on them, their creatures, and a journey's encounters."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.tables.rows import flaws, row_chance
from gmscreen.features.travel import journal
from gmscreen.library.row_creatures import CreatureFinder
from gmscreen.library.shelf import Shelf
from gmscreen.model.changes.tables import EncounterChecked, RowRolled
from gmscreen.players import record, sharing
from gmscreen.prose.formatted import formatted
from gmscreen.prose.tables import find_tables
from gmscreen.reports import recap
from gmscreen.reports.evenings import last_evening
from gmscreen.rules.sets import RULE_SETS
from gmscreen.table.next_steps import after

WILDS = "## Wilds\n\n| d6 | Met |\n|-|-|\n| 1-2 | 1d4+1 eels |\n| 3 | A canary |\n| 4+ | Rain |"


def grid(*rows):
    head, *body = rows
    return "\n".join(f"| {row} |" for row in (head, "|".join("-" * (head.count("|") + 1)), *body))


def tables(text):
    return [each.table for each in find_tables(formatted("", text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (grid("d6|A", "1–2|a", "3 — 4|b", "5+|c"), ["d6: 1–2 3–4 5+"]),
        (grid("dice: 1d8|A", "1 to 7|a", "**8**|b"), ["1d8: 1–7 8"]),
        (grid("d%|A", "01-50|a", "51−00|b"), ["d100: 1–50 51–100"]),
        (grid("D100|A", "01-99|a", "00|b"), ["d100: 1–99 100"]),
        (grid("Roll|A", "2-6|a", "7-12|b"), ["2d6: 2–6 7–12"]),
        (grid("Roll|A", "18-20|a", "1-17|b"), ["d20: 18–20 1–17"]),
        ("Roll a d8 for 1d4 hours.\n\n" + grid("Roll|A", "1-2|a", "3-6|b"), ["d8: 1–2 3–6"]),
        (grid("d4|A|d4|A", "1|a|3|c", "2|b|4|d"), ["d4: 1 2 3 4"]),
        (grid("d4|A|d6|B", "1-2|a|1-5|c", "3-4|b|6|d"), ["d4: 1–2 3–4", "d6: 1–5 6"]),
        (grid("d4|A|d4|B", "1-2|a|1|c", "3-4|b|2-4|d"), ["d4: 1–2 3–4", "d4: 1 2–4"]),
        (grid("A|2d4", "a|3 or less", "b|4-8"), ["2d4: 3 or less 4–8"]),
        (grid("d66|A", "11-36|a", "41-66|b"), ["1d6*10+1d6: 11–36 41–66"]),
        ("Roll 1d3:\n\n1. a\n2. b\n3. c", ["1d3: 1 2 3"]),
        ("d6 Weather\n1-3 Fog\n4-6 Sun", ["d6: 1–3 4–6"]),
        ("d3\n\nItem\n\n1\n\nCup\n\n2 - 3\n\n2 keys", ["d3: 1 2–3"]),
        (grid("Level|XP", "1|0", "2|300"), []),
        (grid("Roll|They know", "10+|a", "15+|b"), []),
        ("The trap deals 1d3 damage.\n\n1. Open\n2. Duck\n3. Run", []),
    ],
)
def test_a_table_is_found_with_its_die_and_rows(text, expected):
    assert [f"{table.dice}: {' '.join(row.label for row in table.rows)}" for table in tables(text)] == expected


def test_rows_have_their_chances_and_gaps_and_overlaps_are_told():
    (table,) = tables(grid("2d6|A", "2-4|a", "7|b", "7+|c"))
    assert [row_chance(table, row) * 36 for row in table.rows] == [6, 6, 21]
    assert list(flaws(table)) == ["The table has no row for 5–6.", "The table has more than one row for 7."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d4+1 wolves", ["1d4+1 × Wolf"]),
        ("Two hungry bandits and a dire wolf", ["2 × Bandit", "Dire Wolf"]),
        ("A raven on a dead horse", ["Raven"]),
        ("Wolves (2d4)", ["2d4 × Wolf"]),
        ("2-5 goblins", ["1d4+1 × Goblin Warrior"]),
        ("encounter: 1d3: Snow Golems", ["1d3 × Snow Golem"]),
        ("2d6 gp in a wolf's den, 30 feet from the guard post", []),
    ],
)
def test_a_rows_creatures_are_found(quick, text, expected):
    assert [each.label for each in CreatureFinder(quick("fifth").campaign, Shelf("fifth")).find(text)] == expected


@pytest.fixture(params=RULE_SETS)
def evening(request, quick):
    evening = quick(request.param)
    evening("pc Ash", "add plain foe 1", "journey Far 90mi")
    (kind,) = evening.campaign.kinds.values()
    evening.game.apply(EditScene(notes=WILDS))
    evening.game.apply(AddCreatures(replace(kind, name="Eel")))
    return evening


def last(evening):
    return evening.game.last_step()


def test_a_roll_is_secret_and_can_be_corrected_and_undone(evening):
    evening("table 3")
    assert last(evening).event.first_of(RowRolled).texts == ("A canary",)
    with pytest.raises(Refusal):
        evening("share")
    evening("share row")
    assert evening.game.card.text == "A canary"
    evening(f"correct {last(evening).number} 6")
    assert evening.campaign.scene.rolled == {"Wilds": 6}
    evening("undo", "undo")
    assert evening.campaign.scene.rolled == {}


def test_a_percentile_roll_takes_00(evening):
    evening.game.apply(EditScene(notes=grid("d%|A", "01-99|a", "00|b")))
    evening("table 00")
    assert last(evening).event.first_of(RowRolled).texts == ("b",)


def test_a_rows_creatures_join_the_scene_with_their_numbers(evening):
    evening("table wilds 1")
    offer = after(evening.campaign, last(evening), evening.game.library)[0]
    assert offer.text == "Add 1d4+1 × Eel"
    evening.game.apply(offer.request)
    evening(f"correct {last(evening).number} 4", "meet 1d4+1 eels =2")
    eels = [npc for npc in evening.campaign.npcs_here if npc.name.startswith("Eel")]
    assert len(eels) == 1 + 5 + 2
    assert len({eel.sheet.number("hp") for eel in eels}) == 1


def test_several_kinds_in_a_row_are_added_in_one_step(quick):
    evening = quick("fifth")
    evening.game.apply(EditScene(notes=grid("d2|A", "1|Two bandits and 1d2+2 wolves. A bandit limps.", "2|b")))
    evening("table 1")
    evening.game.apply(after(evening.campaign, last(evening), Shelf("fifth"))[0].request)
    evening(f"correct {last(evening).number} 1")
    assert [npc.name for npc in evening.campaign.npcs_here] == ["Bandit 1", "Bandit 2", "Wolf 1", "Wolf 2", "Wolf 3"]


@pytest.mark.parametrize(("every", "hours"), [("watch", [4, 8]), ("day", [4])])
def test_the_march_stops_for_each_encounter_and_logs_it(evening, every, hours):
    evening(f"encounters wilds 100% {every}", "march day")
    assert journal.why_stopped(evening.campaign)[0] == "Halted for an encounter."
    evening("march day")
    assert [row.hour for row in evening.campaign.road.ledger if row.met] == hours


def test_real_dice_decide_an_encounter_and_a_correction_takes_it_back(evening):
    evening("encounters wilds 1in6 watch", "march day encounter:1 row:3")
    assert any(line.words == "A canary" for line in journal.lines(evening.campaign))
    evening(f"correct {last(evening).number} 2")
    assert not any(row.met for row in evening.campaign.road.ledger)
    evening("march day encounter:5")
    assert last(evening).event.all_of(EncounterChecked) == [EncounterChecked(8, 5, 1, 6)]


def test_a_marchs_odds_say_that_they_leave_encounters_out(evening):
    evening("weather bad")
    question = understand("? march x6", evening.campaign).question
    plain = evening.game.ask(question)
    evening("encounters wilds 5in6 watch")
    assert evening.game.ask(question).chances == plain.chances
    assert evening.game.ask(question).subject == "Marching 6 hours, if no encounter stops it"
    assert evening.game.ask(understand("? table", evening.campaign).question).chances["4+"] == Fraction(1, 2)


def test_the_players_cannot_tell_a_journey_with_a_table_from_one_without(evening):
    def seen(*lines):
        evening(*lines)
        campaign = evening.campaign
        told = recap.for_players(record.evening(campaign, last_evening(evening.game.log())), rolls=True)
        odds = sharing.odds(campaign, understand("? march x6", campaign).question)
        views = told, odds, sharing.road_ahead(campaign), record.handout(campaign)
        evening(*["undo"] * len(lines))
        return views

    plain = seen("march x4")
    assert seen("table 3", "encounters wilds 1in6 watch", "march day encounter:1 row:3") == plain
    assert seen("encounters wilds 1in6 watch", "march day encounter:6") == plain


def test_a_table_that_is_chosen_before_setting_out_is_kept(quick):
    evening = quick("graded")
    evening.game.apply(EditScene(notes=WILDS))
    evening("encounters wilds 15% day", "journey Far 9mi")
    assert evening.campaign.road.encounters.summary == "Wilds, 15% each day"


def test_a_prepared_journey_brings_its_table_and_follows_edits_to_it(evening):
    home = evening.campaign.scene
    evening("scene Road", "route Town 30mi", "route-encounters wilds 6in6 day", f'scene "{home.name}"', "scene Road")
    evening.game.apply(EditScene(home.id, notes=WILDS.replace("A canary", "A crow")))
    evening("march day row:3")
    assert evening.campaign.road.ledger[-1].met == "A crow"
    evening("journey Home 9mi")
    assert evening.campaign.road.encounters is None
