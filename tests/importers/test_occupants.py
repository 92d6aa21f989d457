"""Who a room's text says is there."""

import pytest

from gmscreen.importers.adventure.occupants import find_occupants
from gmscreen.importers.adventure.reading import read_adventure
from gmscreen.rules.sets import rule_set

ENCOUNTER = """```encounter
name: Weir
creatures:
  - 2: Newt Rider, 9, 13
  - "[[Heron]]"
  - [Heron, Old Grey]
  - 1d4+1: Eel
```"""
CAST_BY_TEXT = {
    "`encounter: 2: Skeleton, Marsh Light`": {"Skeleton": 2, "Marsh Light": 1},
    ENCOUNTER: {"Newt Rider": 2, "Heron": 2, "Eel": 3},
    "| Creature | No. |\n|---|---|\n| [[Grungs]] | three |\n| Ogre | x1 |": {"Grung": 3, "Ogre": 1},
    "| Name | Qty | HP |\n|---|---|---|\n| Grung | 2 | 11 |": {"Grung": 2},
    "| Name | Qty |\n|---|---|\n| Lantern | 2 |": {},
    "| d4 | Monster |\n|---|---|\n| 1 | `encounter: 2: Orc` |\n| 2 | Ogre |": {},
    "Forty-two rats and six bats nest here.": {"Rat": 42, "Bat": 6},
    "One hundred and twenty goblins cheer.": {"Goblin": 120},
    "Two dozen stirges hang above half a dozen zombies.": {"Stirge": 24, "Zombie": 6},
    "Five thousand orcs march below.": {},
    "A winged kobold perches on the beam.": {"Winged kobold": 1},
    "The stair is guarded by an ogre.": {"Ogre": 1},
    "A winged kobold and three kobolds wait here.": {"Winged kobold": 1, "Kobold": 3},
    "Two goblins and a worg.": {"Goblin": 2, "Worg": 1},
    "A kobold keeps watch. Six kobolds dice behind it.": {"Kobold": 6},
    "A statue of a dragon stands here. It smells like a troll.": {},
    "If they ring the bell, a guard waits at the gate.": {},
    "A goblin skull sits on the shelf. A dwarf built it.": {},
    "They meet an animated armor (MM p. 19) on a mat (rug of smothering, MM p. 20).": {
        "Animated armor": 1,
        "Rug of smothering": 1,
    },
    "Old Marn (a wight) rules here.": {"Wight": 1},
    "WOLF (Level 2). AC 16, Fort 13.": {},
    "Three grungs lurk in the reeds.": {"Grung": 3},
    "Four snarks guard the door.": {"Snark": 4},
    "Two statues guard the door. Four pillars stand by it. If it opens, six snarks swim in.": {},
    "The pool is deep. Quipper (2) swim here.": {"Quipper": 2},
    "In the reeds snarks (3) sleep, and the cage holds dire rats (2).": {"Snark": 3, "Dire rat": 2},
    "The altar (4) stands north of the goblin (2) and its shrine.": {},
    "These attack at once:\n\n- 3 grungs\n- a vegepygmy": {"Grung": 3, "Vegepygmy": 1},
    "> Two warty toads blink at you.\n\nTwo giant toads live here.": {"Giant toad": 2},
    "> Two brutes turn round.\n\nTwo ogres cook here.": {"Ogre": 2},
    "Two red dragons fight two blue dragons.": {"Red dragon": 2, "Blue dragon": 2},
}


def cast(*arguments, **options):
    return {group.name: group.count for group in find_occupants(*arguments, **options)}


@pytest.mark.parametrize("text", CAST_BY_TEXT)
def test_the_cast_of_a_text(text):
    assert cast(text) == CAST_BY_TEXT[text]


def test_a_known_kind_is_believed():
    text = "Four flumphs drift about. A nothic sits in the corner."
    assert cast(text) == cast("There is a nothic's, and more.", ["Nothic"]) == {}
    assert cast(text, ["Flumph", "Nothic"]) == {"Flumph": 4, "Nothic": 1}


def test_a_list_in_the_room_of_a_fight_is_its_cast_unless_it_is_treasure():
    text = "- 2 grungs\n- 1 bone chariot\n\nLoot:\n\n- 4 garnets"
    assert cast(text, room="Ford (500 XP)") == {"Grung": 2, "Bone chariot": 1}


def test_the_first_passage_adds_only_those_whom_the_notes_do_not_name():
    assert cast("Two giant toads.", read_aloud="Two warty toads eye three rats.") == {"Giant toad": 2, "Rat": 3}


def test_a_list_of_unknown_things_is_warned_of_unless_it_is_treasure():
    text = "## 1. Pool\n\nMud.\n\n- 3 Grungs\n- 2 Quaggoths\n\n## 2. Vault\n\nTreasure:\n\n- 4 Garnets"
    (warning,) = read_adventure(text, rule_set("fifth")).adventure.warnings
    assert "“1. Pool”, a list counts “Grung” and “Quaggoth”" in warning


def test_the_kinds_of_the_campaign_and_the_library_are_believed_in_an_adventure():
    read = read_adventure("## 1. Pool\n\nFour flumphs drift about.", rule_set("fifth"), kinds=["Flumph"])
    assert [(group.name, group.count) for group in read.adventure.rooms[0].cast] == [("Flumph", 4)]


def test_a_vague_description_among_creatures_in_bold_is_not_one_more():
    text = "The gate is guarded by a grim soldier. A **Wolf** sleeps here. An **Ogre** waits here."
    assert cast(text, ["Wolf", "Ogre"]) == {"Wolf": 1, "Ogre": 1}
    assert "Grim soldier" in cast(text.replace("*", ""), ["Wolf", "Ogre"])


def test_a_kinds_whole_name_is_counted_without_a_plural_ending():
    assert cast("It is guarded by two **Marsh Longtooth**.", ["Marsh Longtooth"]) == {"Marsh Longtooth": 2}
