import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.adventure.passages import marked_passages
from gmscreen.importers.adventure.reading import looks_like_adventure, read_adventure, read_adventure_path, reread
from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set

CLASSIC = rule_set("classic")
ADVENTURES = Path(__file__).parent / "adventures"
SAMPLES = Path(__file__).parent / "samples"
# What each text has that is layout, and not words.
LAYOUT = {
    "brewery.md": r"```metadata|<style>[^<]*</style>|<[^>]*>|\\\w+|\{\{\S+",
    "obsidian.md": r"\[!read-aloud\]|Read Aloud:|Bestiary/Wolf",
    "run-in.md": r"^$",
    "printed.txt": r"Lis-\n\n1\n\ften|\n[23]\n|Read aloud:",
}
GUARDS = "Mine Guards (4): CR 1; Medium humanoid; HD 1d8; Init +0; Str 13, Dex 11, Con 12, Int 9, Wis 10, Cha 8.\n"
GUARDS += "Skills: Listen +2, Spot +3."


def rooms_of(file):
    return read_adventure_path(ADVENTURES / file, CLASSIC).adventure.rooms


def cast_of(room):
    return [(group.name, group.count) for group in room.cast]


def words(text):
    return Counter(re.findall(r"[^\W_]+", text.lower()))


def all_words(rooms):
    return words(" ".join(f"{room.chapter} {room.name} {room.read_aloud} {room.notes}" for room in rooms))


@pytest.mark.parametrize("file", LAYOUT)
def test_every_word_of_the_source_is_in_some_room(file):
    source = (ADVENTURES / file).read_text(encoding="utf-8")
    assert words(re.sub(LAYOUT[file], " ", source)) - all_words(rooms_of(file)) == Counter()
    assert looks_like_adventure(source)


PIECES = [
    "# ",
    "### ",
    "> ",
    "- ",
    "  ",
    "**",
    "*",
    "\n",
    "\n\n",
    "1. ",
    "Room 2: ",
    "A. ",
    "|",
    ". ",
    ": ",
    "```",
    "\f",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "Cellar ", "moss ", "drips from the old roof here "]), max_size=40))
def test_no_mix_of_marks_loses_a_word(pieces):
    text = "moss\n\n" + "".join(pieces)
    kept = all_words(read_adventure(text, CLASSIC).adventure.rooms)
    for word in ("cellar", "moss", "drips"):
        assert kept[word] >= words(text)[word] or (kept[word] and text.count("\f") > 1)  # a running head is kept once


def test_homebrewery():
    adventure = read_adventure_path(ADVENTURES / "brewery.md", CLASSIC).adventure
    opening, yard, grinding = adventure.rooms
    assert [room.name for room in adventure.rooms] == ["The Salt Mill", "Loading Yard", "Grinding Room"]
    assert yard.read_aloud == "Sacks lie split across the cobbles.\n\nA gull watches you from the hoist."
    assert (cast_of(yard), marked_passages(yard.notes)) == ([("Smuggler", 3)], [])
    assert grinding.read_aloud == "The great stones turn with nobody to tend them."
    assert marked_passages(grinding.notes) == ["Something knocks twice beneath the floor."]
    assert "| Roll | Sound |  |\n| --- | --- | --- |\n| 1 | A creak | from above |" in grinding.notes
    assert not re.search(r"[<{}\\]|color", opening.notes + yard.notes + grinding.notes)
    (hound,) = adventure.creatures
    assert (hound.name, CLASSIC.total(hound.sheet, "Swim")) == ("Brine Hound", 10)
    assert cast_of(grinding) == [("Brine Hound", 1)]


def test_obsidian():
    _, ditch, door = rooms_of("obsidian.md")
    assert (ditch.name, ditch.read_aloud) == ("Scene 1.1: The Ditch", "Rain fills the ditch to your knees.")
    assert "DC 12 Climb check" in ditch.notes and not marked_passages(ditch.notes)
    assert cast_of(ditch) == [("Mudling", 2), ("Wolf", 3)]
    assert (door.read_aloud, door.cast) == ("A slab of slate leans in the opening.", ())
    assert [(trap.name, trap.dc, trap.trap.disarm) for trap in door.traps] == [("Falling Slab Trap", 21, 18)]


def test_run_in_headings_are_rooms_and_a_numbered_list_is_not():
    rooms = rooms_of("run-in.md")
    assert [room.name for room in rooms[1:]] == ["1. Sluice Room", "2. Vat Hall", "2a. Foreman's Office"]
    assert rooms[1].read_aloud == "Brown water slides past your boots and into the dark."
    assert [cast_of(room) for room in rooms] == [[], [("Giant rat", 4)], [("Guard", 4)], []]


def test_a_copy_from_a_pdf_is_unwrapped_across_its_pages():
    rooms = rooms_of("printed.txt")
    assert [room.name for room in rooms] == ["The Bell Tower", "1. PORCH", "2. Ringing Chamber", "Room #3"]
    assert "DC 14 Listen check hears two ghouls" in rooms[1].notes and "\n" not in rooms[1].notes
    assert rooms[2].notes.endswith("still swinging.\n\n- A ladder leads up.")
    assert rooms[3].read_aloud.startswith("The bell fills")


@pytest.mark.parametrize(
    "text",
    [
        "Kitchen\n=======\nA pot boils over.\n\nCellar\n======\nIt is very cold.",
        "**Kitchen**\nA pot boils over.\n\n**Cellar**\nIt is very cold.",
        "- **Kitchen:** A pot boils over.\n- **Cellar:** It is very cold.",
        "- Kitchen\n  - A pot boils over.\n- Cellar\n  - It is very cold.",
        "Kitchen\nA pot boils over.\n\nCellar\nIt is very cold.",
        "<h2>Kitchen</h2><p>A pot boils over.</p><h2>Cellar</h2><p>It is very cold.</p>",
        "## Kitchen\r\nA pot boils over.\r\n## Treasure\r\nA spoon.\r\n## Cellar\r\nIt is very cold.",
    ],
)
def test_rooms_without_keys(text):
    kitchen, cellar = read_adventure(text, CLASSIC).adventure.rooms
    assert (kitchen.name, cellar.name) == ("Kitchen", "Cellar")
    assert "A pot boils over." in kitchen.notes and "It is very cold." in cellar.notes


@pytest.mark.parametrize(
    ("notes", "cast"),
    [
        ("- 3 Orc Warriors, haggard", [("Orc Warrior", 3)]),
        ("Two dire rats sift the rubbish. If hurt, two rats flee.", [("Dire rat", 2)]),
        ("One goblin guards the door, and a pair of harpies sing.", [("Goblin", 1), ("Harpy", 2)]),
        ("Zombie x5", [("Zombie", 5)]),
        ("**Monsters:** 2 gloomwings, 1 marsh lurker", [("Gloomwing", 2), ("Marsh lurker", 1)]),
        ("Four pillars, 20 feet high, and two dead orcs. Statues of three knights. 1d4 rats.", []),
        ("There are about 15 guards and 10 servants in the Castle.", []),
        ("Two guards in the castle's livery wait.", [("Guard", 2)]),
        ("### Talking to Orla\n\nIt is here that they meet Bram and Wyn.", [("Orla", 1), ("Bram", 1), ("Wyn", 1)]),
        (
            "Orla waits here. Nothing is here. Later they may speak with Bram. Speak with Dead fails here.",
            [("Orla", 1)],
        ),
        ("1: Goblin\n2: Orc\n3: Wolf", []),
    ],
)
def test_who_is_there(notes, cast):
    assert cast_of(reread("Hall", "", notes, CLASSIC)) == cast


def test_a_counted_block_is_numbered_creatures_alone_and_one_kind_in_an_adventure():
    characters = read_text(GUARDS, CLASSIC).characters
    assert [who.name for who in characters] == ["Mine Guard 1", "Mine Guard 2", "Mine Guard 3", "Mine Guard 4"]
    assert {CLASSIC.total(who.sheet, "Spot") for who in characters} == {3}
    adventure = read_adventure(f"## 1. Adit\nLamps burn here.\n\n{GUARDS}", CLASSIC).adventure
    assert [who.name for who in adventure.creatures] == ["Mine Guard"]
    assert cast_of(adventure.rooms[0]) == [("Mine Guard", 4)]
    assert "Listen +2" in adventure.rooms[0].notes


def test_a_folder_is_read_in_natural_order_without_what_is_hidden_or_no_text(tmp_path):
    (tmp_path / ".obsidian").mkdir()
    (tmp_path / ".obsidian" / "notes.md").write_text("Settings")
    (tmp_path / "10 Roof.md").write_text("Wind.\n## Treasure\nA vane.\n## The nest\nEggs.")
    (tmp_path / "2 Stairs.md").write_text("> They creak.")
    (tmp_path / "map.png").write_bytes(b"\x89PNG")
    (tmp_path / "scan.txt").write_bytes(b"%PDF-1.7")
    adventure = read_adventure_path(tmp_path, CLASSIC).adventure
    assert [(room.name, room.read_aloud) for room in adventure.rooms] == [("2 Stairs", "They creak."), ("10 Roof", "")]
    assert "“scan.txt” is left out. This is a PDF" in adventure.warnings[0]


def test_a_long_room_is_continued_and_a_long_name_is_cut():
    text = f"# 1. {'Long ' * 40}\n" + "".join(f"Shelf{number} is bare.\n\n" for number in range(1500))
    first, second = read_adventure(text, CLASSIC).adventure.rooms
    assert second.name.endswith(" (continued)") and max(len(first.name), len(second.name)) <= limits.NAME
    assert len(first.notes) <= limits.TEXT
    assert f"{first.notes}\n\n{second.notes}" == text.partition("\n")[2].strip()


def test_progress_is_told_of_a_large_module():
    calls = []
    text = "".join(f"## {number}. Cell\nStraw.\n" for number in range(1, 301))
    assert len(read_adventure(text, CLASSIC, lambda done, total: calls.append(done / total)).adventure.rooms) == 300
    assert calls == sorted(calls) and calls[0] == 0 and 0.9 < calls[-1] <= 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("\0\1\2" * 50, "not a text file"),
        ("x" * 10_000_001, "10 MB"),
        ("## 1. Cell\nStraw.\n" * 1001, "1,000 rooms"),
    ],
    ids=["empty", "binary", "large", "many"],
)
def test_refusals_give_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_adventure(text, CLASSIC)


@pytest.mark.parametrize("file", sorted(path.name for path in SAMPLES.iterdir()))
def test_blocks_sheets_and_exports_are_no_adventure(file):
    assert not looks_like_adventure((SAMPLES / file).read_text(encoding="utf-8", errors="replace"))


def test_a_block_that_gives_its_senses_first_takes_its_heading_as_its_name():
    text = "# 1. Gate 🔥 № 2\n\x1b[32mRain.\x1b[0m\n#### Porter\n☐☐☐ / ☐☐☐\n\n**Senses:** Spot +4; **Initiative:** +1"
    adventure = read_adventure(text, CLASSIC).adventure
    assert [(who.name, CLASSIC.total(who.sheet, "Spot")) for who in adventure.creatures] == [("Porter", 4)]
    assert (adventure.rooms[0].name, adventure.rooms[0].notes[:6]) == ("1. Gate № 2", "Rain.\n")


def test_a_block_with_a_save_in_it_is_no_adventure():
    assert not looks_like_adventure("Bog Imp\nArmor Class 12\nHit Points 7 (2d6)\nSpit. DC 11 Dexterity saving throw.")


def test_a_fourth_edition_block_without_its_role_has_defences_squares_and_boxes_for_hit_points():
    boxes = "♞: ☐☐☐☐☐ ☐ / ☐☐☐☐☐ ☐☐"
    block = (
        "**Senses:** Perception +2; **Initiative:** +4; **Speed** 6\n**AC:** 19; **Fort:** 16, **Ref:** 13, **Will** 12"
    )
    text = f"# 1. Pit\n\nIt is dark.\n\n#### Newt\n\n{boxes}\n\n{boxes}\n\n{block}\n\n**Bite**\n+8 vs. AC; 1d6 damage."
    (newt,) = read_adventure(text, rule_set("graded")).adventure.creatures
    assert (newt.name, newt.hit_points, newt.sheet.speed) == ("Newt", 13, 30)
    assert newt.defences == {"fortitude": 16, "reflex": 13, "will": 12}


def test_italics_that_mark_speech_stay_in_the_first_passage():
    text = "# 1. Hall\n\n> She hisses: _Mind the **tray**!_\n\n# 2. Den\n\n*A fire burns low in the old grate.*"
    assert [room.read_aloud for room in read_adventure(text, CLASSIC).adventure.rooms] == [
        "She hisses: *Mind the tray!*",
        "A fire burns low in the old grate.",
    ]


def test_an_unknown_creature_is_believed_in_a_list_with_a_known_one():
    notes = "They lurk here:\n\n2 bloody bones\n3 dry husks\n2 healing potions\n\nOn the shelf:\n\n4 odd widgets"
    room = reread("Dock", "", notes, CLASSIC)
    assert [(group.name, group.count) for group in room.cast] == [("Bloody bones", 2), ("Dry husk", 3)]


BLOCK = "> **{}**\n>\n> **Armor Class** 12\n>\n> **Hit Points** 9\n>\n> Its bite calls for a DC 11 Strength check.\n\n"


@pytest.mark.parametrize(
    ("background", "key"),
    [
        ("".join(f"{number}. The river rises in month {number}.\n" for number in range(1, 7)), ""),
        (BLOCK.format("Mudling") + BLOCK.format("Reedling"), "A{}. "),
    ],
)
def test_lore_and_stat_blocks_before_the_first_room_are_notes(background, key):
    rooms = [
        f"## {key.format(number)}{name}\n\nMoss drips from the old roof here."
        for number, name in enumerate(("Gate", "Cellar"), 1)
    ]
    read = read_adventure("\n\n".join([f"## Local folk\n\n{background}", *rooms]), CLASSIC).adventure.rooms
    assert [room.is_note for room in read] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "cast"),
    [
        ("Creatures: WOLF (2)", [("Wolf", 2)]),
        ("Two greedy knights wait.", [("Knight", 2)]),
        ("There is an **additional thug** by the fire.", [("Thug", 1)]),
        ("I hope that this isn’t intercepted by a couple of bandits.", []),
    ],
)
def test_a_creature_is_named_by_its_kind_alone(text, cast):
    assert cast_of(reread("Hall", "", text, CLASSIC)) == cast


def test_a_pair_that_is_named_apart_takes_the_kinds_that_the_names_end():
    text = "## 1. Pen\n\nThe cage is guarded by two lizard guards, a **Spitter** and a **Biter**."
    (room,) = read_adventure(text, CLASSIC, kinds=("Marsh Spitter", "Marsh Biter")).adventure.rooms
    assert cast_of(room) == [("Marsh Spitter", 1), ("Marsh Biter", 1)]
