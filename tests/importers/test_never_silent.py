"""Layouts that are easily misread, skills of another game, and what a reader says of the rest."""

import pytest

from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.importers.doubts import doubts
from gmscreen.importers.party.export import party_csv
from gmscreen.importers.source import read_file, read_text
from gmscreen.model.campaign import new_campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Bonus, Sheet, Training

CLASSIC = rule_set("classic")
GRADED = rule_set("graded")
FIFTH = rule_set("fifth")
SCORES = "Str 12, Dex 14, Con 10, Int 8, Wis 10, Cha 6"


def block(skills, more=""):
    return f"Kiln Cat\nSmall Animal\nHit Dice: 2d8\n{more}Abilities: {SCORES}\nSkills: {skills}"


def fourth(name, level="Level 3 Skirmisher"):
    return (
        f"{name}\nTiny fey beast (bird)\n{level}\nHP 28; Bloodied 14\tInitiative +4\n"
        f"AC 15, Fortitude 12, Reflex 14, Will 13\tPerception+5\nSpeed 7\nSkills Stealth +8\n{SCORES}\n"
    )


def totals(reading, rules, *skills):
    return [rules.total(reading.characters[0].sheet, skill) for skill in skills]


@pytest.mark.parametrize("rules", [GRADED, FIFTH])
def test_split_skills_are_joined_and_the_one_taken_is_named(rules):
    reading = read_text(block("Hide +7, Move Silently +9, Listen +3, Spot +6, Sense Motive +2, Swim +5"), rules)
    assert totals(reading, rules, "Stealth", "Perception", "Insight", "Athletics") == [9, 6, 2, 5]
    assert "Perception from Spot +6 (not Listen +3)" in reading.notes[0]


def test_searching_well_does_not_sharpen_the_senses():
    assert totals(read_text(block("Search +15, Spot +2"), GRADED), GRADED, "Perception") == [2]


def test_a_skill_that_the_block_has_is_not_overwritten():
    assert totals(read_text(block("Hide +15, Stealth +2"), GRADED), GRADED, "Stealth") == [2]


def test_a_conditional_goes_with_its_skill():
    sheet = read_text(block("Hide +4 (+9 in ash)"), GRADED).characters[0].sheet
    assert Bonus("Stealth", 5, "in ash") in sheet.conditionals


def test_later_names_reach_classic_and_what_has_no_kin_is_named():
    reading = read_text(block("Acrobatics +6, Fly +12, Knowledge (planes) +4, Perception +8, Hide +1"), CLASSIC)
    assert totals(reading, CLASSIC, "Balance", "Tumble", "Knowledge (the planes)", "Spot", "Listen") == [6, 6, 4, 8, 8]
    assert {"Spot", "Stealth"}.isdisjoint(reading.characters[0].sheet.skills)
    assert "Classic has nothing like Fly" in reading.notes[1]


def test_a_skill_may_become_a_specialty():
    assert totals(read_text(block("History +7"), CLASSIC), CLASSIC, "Knowledge (history)") == [7]


def test_three_saves_become_ability_saves():
    reading = read_text(block("Hide +1", "Saves: Fort +5, Ref +7, Will -2\n"), FIFTH)
    assert totals(reading, FIFTH, "Constitution save", "Dexterity save", "Wisdom save") == [5, 7, -2]
    assert reading.warnings == ()


@pytest.mark.parametrize("level", ["Level 3 Skirmisher XP 150", "Level 3 Defender", "Level 3 Companion"])
def test_a_type_line_under_the_name_is_not_the_name(level):
    reading = read_text(fourth("Thorn Wren", level) + "\n" + fourth("Ash Wren", level), GRADED)
    found = [(who.name, who.sheet.size, who.sheet.speed) for who in reading.characters]
    assert found == [("Thorn Wren", "Tiny", 35), ("Ash Wren", "Tiny", 35)]
    assert totals(reading, GRADED, "Perception") == [5]


def test_a_minus_sign_in_a_short_file(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Dex,Climb\nRené,9,−2\n", encoding="utf-8")
    reading = read_file(tmp_path / "a.csv", CLASSIC)
    assert (reading.characters[0].name, totals(reading, CLASSIC, "Climb")) == ("René", [-2])


def test_modifiers_are_no_skill_and_a_raised_score_counts():
    sheet = read_text(block("Hide +4 Modifiers +4 Hide in ash").replace("12", "12/16"), CLASSIC).characters[0].sheet
    assert (list(sheet.skills), sheet.score("str")) == (["Hide"], 16)


def test_a_label_in_the_first_creatures_cell():
    text = f"\tAnt\tBee\nHit Dice:\t1d8\t2d8\nAbilities: {SCORES}\t{SCORES.replace('12', '17')}"
    assert [(who.name, who.sheet.score("str")) for who in read_text(text, CLASSIC).characters] == [
        ("Ant", 12),
        ("Bee", 17),
    ]


def test_a_few_scores_are_kept_with_a_warning():
    reading = read_text(block("Hide +1").replace(SCORES, "Str 15, Dex 7"), CLASSIC)
    assert reading.characters[0].sheet.abilities == {"str": 15, "dex": 7}
    assert "no score was found" in reading.warnings[0]


def test_scores_parted_by_a_remark_are_one_set():
    sheet = read_text(block("Hide +1").replace("Dex 14,", "Dex 14 in boots,"), CLASSIC).characters[0].sheet
    assert list(sheet.abilities.values()) == [12, 14, 10, 8, 10, 6]


def test_the_head_of_a_page_is_no_part_of_a_name():
    reading = read_text("O L D K I L N S 12 " + block("Hide +1").replace("\n", " "), CLASSIC)
    assert reading.characters[0].name == "Kiln Cat"
    assert "head of a page" in reading.warnings[0]


def test_what_was_not_used_is_listed():
    reading = read_text(block("Hide +1") + "\n\nWhen angry: Str 16, Climb +7, passive Insight 13, scent", CLASSIC)
    assert reading.warnings[0].endswith("“Str 16”, “Climb +7” and “passive Insight 13”.")
    assert "scent" in reading.notes[0]


def test_unsigned_modifiers_are_not_scores():
    reading = read_text("Name,Str,Dex,Con\nIda,2,0,4", CLASSIC)
    assert reading.characters[0].sheet.abilities == {}
    assert "look like modifiers" in reading.warnings[0]


def test_passive_scores_and_squares():
    reading = read_text("Name,Passive Insight,Perception,Passive Perception,Speed\nIda,13,+2,17,7", GRADED)
    sheet = reading.characters[0].sheet
    assert sheet.skills == {"Insight": Training(printed=3), "Perception": Training(printed=2, passive=5)}
    assert sheet.speed == 35
    assert "squares" in reading.warnings[0]


def test_a_markdown_table_with_loose_headings():
    text = "| Member Name | Race | Know (nature) |\n|:-|-|-:|\n| [[pc/a|Ida]] | Troll | +3 |\n| *Bo* | Elf | +1 |"
    reading = read_text(text, CLASSIC)
    assert [(who.name, who.sheet.word("race")) for who in reading.characters] == [("Ida", "Jungle troll"), ("Bo", "")]
    assert totals(reading, CLASSIC, "Knowledge (nature)") == [3]
    assert "High elf or Night elf" in reading.warnings[0]


FIFTH_PARTY = (
    "Name,Level,Dex,Wis,Stealth,Acrobatics,Insight,Perception,Dex save\nIda,5,16,12,expertise,Prof,half,7,proficient"
)


def test_a_party_under_fifth():
    reading = read_text(FIFTH_PARTY, FIFTH)
    # The proficiency bonus at level 5 is 3.
    skills = ("Stealth", "Acrobatics", "Insight", "Perception", "Dexterity save", "Wisdom save")
    assert totals(reading, FIFTH, *skills) == [9, 6, 2, 7, 6, 1]
    assert reading.warnings == ()


def test_a_party_under_fifth_comes_back_from_its_export():
    sheet = read_text(FIFTH_PARTY, FIFTH).characters[0].sheet
    exported = party_csv([Character(1, "Ida", True, sheet)], FIFTH).decode()
    back = read_text(exported, FIFTH).characters[0].sheet
    assert (back.skills, back.traits, back.score("dex")) == (sheet.skills, sheet.traits, 16)


def test_proficiency_without_a_level_is_warned_of():
    assert "no level is given" in read_text("Name,Dex,Stealth\nIda,12,Proficient", FIFTH).warnings[0]


def test_a_number_is_no_rank_where_the_bonus_grows_with_the_level():
    reading = read_text("Name,Dex,Stealth ranks\nIda,12,2", FIFTH)
    assert reading.characters[0].sheet.skills == {}
    assert "no rank" in reading.warnings[0]


@pytest.mark.parametrize(
    ("name", "is_doubted"),
    [
        ("Small natural beast (bird)", True),
        ("Medium Humanoid (Orc)", True),
        ("Large monstrosity, unaligned", True),
        ("Speed 30", True),
        ("Large Fire Elemental", False),
        ("Huge Animated Object", False),
    ],
)
def test_a_name_like_a_line_of_a_block_is_doubted(name, is_doubted):
    assert (
        any(doubts(new_campaign("Test", "classic"), ImportCharacters((ImportedCharacter(name, Sheet()),))))
        == is_doubted
    )


def test_an_update_says_what_it_removes():
    old = Character(1, "Kiln Cat", sheet=Sheet(skills={"Hide": Training(printed=2), "Swim": Training(ranks=3)}))
    new = read_text(block("Hide +1"), CLASSIC).characters[0]
    campaign = new_campaign("Test", "classic").with_characters(old)
    assert doubts(campaign, ImportCharacters((new,))) == [["the update removes Swim from the sheet."]]
