"""Fifth-edition stat blocks. One creature of our own is written in every layout."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.adventure.reading import looks_like_adventure, read_adventure
from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")
SCORES = {"str": 8, "dex": 16, "con": 12, "int": 10, "wis": 13, "cha": 7}
ROW = "STR DEX CON INT WIS CHA\n8 (−1) 16 (+3) 12 (+1) 10 (+0) 13 (+1) 7 (−2)"
PDF = f"""Cave Lurker
Small fey, neutral evil
Armor Class 14 (hide), 12 while prone
Hit Points 22 (5d6 + 5)
Speed 25 ft., swim 40 ft.
{ROW}
Saving Throws Dex +5, Cha −2
Skills Perception +3, Sleight of
Hand +5, Stealth
+7
Senses passive
Perception 13
Challenge 1 (200 XP)
Actions
Net. DC 11 Dexterity saving throw. The net has AC 10; HP 5.
Hook. It drags its prey under."""
MARKDOWN = """## Cave Lurker
*Small fey, neutral evil*
___
- **Armor Class** 14 (hide)
- **Hit Points** 22 (5d6 + 5)
- **Speed** 25 ft.

|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|8 (-1)|16 (+3)|12 (+1)|10 (+0)|13 (+1)|7 (-2)|

- **Saving Throws** Dexterity +5, Charisma -2
- **Skills** [Perception](#p) +3, [[Sleight of Hand]] +5, Stealth +7
- **Senses** passive Perception 13
### Actions
***Hook.*** It drags its prey under."""
OBSIDIAN = """```statblock
name: Cave Lurker
size: Small
type: fey
ac: 14
hp: 22
speed: 25 ft.
stats: [8, 16, 12, 10, 13, 7]
saves:
  - dexterity: 5
  - CHA: -2
skillsaves:
  - perception: +3
  - sleight_of_hand: 5
  - name: Stealth
    desc: "+7"
senses: passive Perception 13
traits:
  - name: Faulty: YAML: here
actions:
  - name: Hook
    desc: It drags its prey under.
```"""
GM_BINDER = "___\n" + "\n".join(f"> {line}" for line in MARKDOWN.split("\n"))
LAYOUTS = {
    "pdf": PDF,
    "one line": " ".join(PDF.split()),
    "page break": PDF.replace("Lurker\n", "Lurker\n\nPage 3 of 9\n\f"),
    "score to a line": PDF.replace(ROW, "STR\n8 (-1)\nDEX\n16 (+3)\nCON\n12\n(+1)\nINT\n10 (0)\nWIS\n13\nCHA\n7 (-2)"),
    "two rows": PDF.replace(ROW, "STR DEX CON\n8 (-1) 16 (+3) 12 (+1)\nINT WIS CHA\n10 (+0) 13 (+1) 7 (-2)"),
    "bare scores": PDF.replace(ROW, "STR DEX CON INT WIS CHA\n8 16 12 10 13 7"),
    "wrong modifier": PDF.replace("16 (+3)", "16 (+9)"),
    "markdown": MARKDOWN,
    "gm binder": GM_BINDER,
    "homebrewery": "{{monster,frame\n" + MARKDOWN.replace("- **", "**").replace("** ", "** :: ") + "\n}}",
    "html": "<div><p>" + PDF.replace("\n", "<br>").replace("Skills", "<b>Skills</b>") + "</p></div>",
    "obsidian": OBSIDIAN,
}
TABLES_OF_2024 = [
    "MOD SAVE MOD SAVE MOD SAVE\nS tr 8 −1 −1 Dex 16 +3 +5 Con 12 +1 +1\nInt 10 +0 +0 W IS 13 +1 +1 Cha 7 −2 −2",
    "Mod\tSave\nSTR\t8\t-1\t-1\nDEX\t16\t+3\t+5\nCON\t12\t+1\t+1\nMod\tSave\nINT\t10\t0\t0\nWIS\t13\t+1\t+1\nCHA\t7\t-2\t-2",
    "{{tables\n|||MOD|SAVE|\n|:-|:-:|:-:|:-:|\n|Str|8|-1|-1|\n|Int|10|+0|+0|\n\n|||MOD|SAVE|\n|Dex|16|+3|+5|\n"
    "|Wis|13|+1|+1|\n\n|||MOD|SAVE|\n|Con|12|+1|+1|\n|Cha|7|-2|-2|\n}}",
    "||STR|DEX|CON|INT|WIS|CHA|\n|Score|8|16|12|10|13|7|\n|Mod|-1|+3|+1|+0|+1|-2|\n|Save|-1|+5|+1|+0|+1|-2|",
]


def printed(who):
    return {skill: training.printed for skill, training in who.sheet.skills.items()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    reading = read_text(LAYOUTS[layout], FIFTH)
    (who,) = reading.characters
    assert (who.name, who.sheet.size, who.sheet.speed) == ("Cave Lurker", "Small", 25)
    assert (who.hit_points, who.sheet.number("armor")) == (22, 14)
    assert who.sheet.abilities == SCORES
    assert who.saves == {"dex": 5, "cha": -2}
    assert printed(who) == {
        "Perception": 3,
        "Sleight of Hand": 5,
        "Stealth": 7,
        "Dexterity save": 5,
        "Charisma save": -2,
    }
    assert who.block.startswith("Cave Lurker")
    assert who.block.endswith("Hook. It drags its prey under.")
    assert reading.warnings == ()
    assert not looks_like_adventure(LAYOUTS[layout])


@pytest.mark.parametrize("table", TABLES_OF_2024)
def test_a_block_of_2024_gives_all_six_saves_and_the_initiative(table):
    text = (
        f"Lurker\nMedium or Small Fey, Neutral\nAC 14 Initiative +5 (15)\nHP 22 (5d6 + 5)\nSpeed 25 ft.\n{table}\nCR 1"
    )
    (who,) = read_text(text, FIFTH).characters
    assert (who.name, who.sheet.size, who.sheet.number("initiative")) == ("Lurker", "Medium", 5)
    assert who.sheet.abilities == SCORES
    assert who.saves == {"str": -1, "dex": 5, "con": 1, "int": 0, "wis": 1, "cha": -2}


def test_many_blocks_are_told_apart():
    texts = [
        text.replace("Cave Lurker", f"Lurker {letter}")
        for letter, text in zip("ABCD", [PDF, PDF, OBSIDIAN, GM_BINDER], strict=True)
    ]
    reading = read_text("\n".join(texts), FIFTH)
    assert [who.name for who in reading.characters] == ["Lurker A", "Lurker B", "Lurker C", "Lurker D"]
    assert all(who.block.endswith("prey under.") for who in reading.characters)


def test_a_passive_score_that_differs_is_kept():
    (who,) = read_text(PDF.replace("Perception 13", "Perception 18"), FIFTH).characters
    assert who.sheet.skills["Perception"].passive == 5


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Perception +3,", "Perception +3, Arcana +PB,", "Arcana +PB"),
        ("Perception +3,", "Perception +3, Juggling +4,", "Juggling +4"),
        ("Dex +5,", "Luck +5,", "Luck +5"),
        ("Senses", "Senses passive Insight 14,", "passive Insight 14"),
        ("Actions", "Skills Arcana +2\nActions", "a second list of skills"),
        (" 7 (−2)", "", "no score was found"),
        ("Speed 25 ft., swim 40 ft.", "Speed fly 40 ft.", "no walking speed"),
        ("Cave Lurker\n", "", "no name"),
        ("Actions", "Rat\nAC 12, touch 12, flat-footed 10\nStr 2, Dex 15, Con 10, Int 2, Wis 12, Cha 2", "edition"),
    ],
)
def test_what_is_not_used_gets_a_warning(old, new, warning):
    assert warning in " ".join(read_text(PDF.replace(old, new), FIFTH).warnings)


def test_a_sense_that_no_sheet_holds_is_named():
    assert "darkvision 60 ft" in " ".join(read_text(PDF.replace("Senses", "Senses darkvision 60 ft.,"), FIFTH).notes)


def test_a_fence_that_only_names_a_creature_is_refused():
    with pytest.raises(Refusal, match="bestiary"):
        read_text("```statblock\nmonster: Rat\n```", FIFTH)


def test_another_rule_set_takes_the_nearest_skills_and_names_the_rest():
    classic = rule_set("classic")
    reading = read_text(PDF.replace("Perception +3,", "Perception +3, Deception +4,"), classic)
    (who,) = reading.characters
    assert [classic.total(who.sheet, skill) for skill in ("Spot", "Hide", "Bluff")] == [3, 7, 4]
    assert "Bluff from Deception +4" in " ".join(reading.notes)
    assert who.sheet.number("reflex") == 5
    assert "no place for Charisma save" in " ".join(reading.warnings)


@pytest.mark.parametrize("layout", ["pdf", "gm binder", "homebrewery", "obsidian"])
def test_a_block_within_an_adventure_joins_its_room(layout):
    block = LAYOUTS[layout].replace("## Cave", "### Cave")
    text = f"## 1. Pool\n\nThe water is very still.\n\n{block}\n\n## 2. Cellar\n\nIt is dark and damp down here."
    assert looks_like_adventure(text)
    adventure = read_adventure(text, FIFTH).adventure
    assert [room.name for room in adventure.rooms] == ["1. Pool", "2. Cellar"]
    assert [group.name for group in adventure.rooms[0].cast] == ["Cave Lurker"]
    assert [who.sheet.abilities for who in adventure.creatures] == [SCORES]
