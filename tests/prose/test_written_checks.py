from itertools import pairwise
from random import Random

import pytest

from gmscreen.prose.checks import find_checks
from gmscreen.prose.dice import find_dice
from gmscreen.prose.traps import find_traps

CHECKS = {
    "Make a Perception check, DC 15.": "15 Perception",
    "Spot DC: 15 will reveal it.": "15 Spot",
    "She must succeed on a DC 12 Wisdom saving throw.": "12 Wisdom save",
    "a DC 12 Strength or Dexterity saving throw": "12 Strength save/Dexterity save",
    "Those with a passive Wisdom (Perception) score of 14 or higher hear it.": "14 Perception",
    "2d6 fire, Reflex DC 14 half": "14 Reflex",
    "Will save (DC 13) negates": "13 Will",
    "Knowledge (arcana, religion) DC 18": "18 Knowledge (arcana)/Knowledge (religion)",
    "Break DC 23; Open Lock DC 22": "23 Break; 22 Open Lock",
    "Search DC 20 Disable Device DC 25": "20 Search; 25 Disable Device",
    "DC 15 Search, Spot DC 20": "15 Search; 20 Spot",
    "DC 15 Climb or DC 20 Jump": "15 Climb; 20 Jump",
    "hard to spot (DC 15 Investigation)": "15 Investigation",
    "a **DC\n12** [[Skills|Move\nSilently]] check": "12 Move Silently",
    "DC 12 Strength (Athletics) or Dexterity (Acrobatics) check": "12 Athletics/Acrobatics",
    "DC 14 Arcana, History, or Religion": "14 Arcana/History/Religion",
    "a DC 15 Dexterity check using thieves' tools": "15 Dexterity",
    "[[/check ability=wis skill=prc dc=15]] or @Check[reflex|dc:20|basic]": "15 Perception; 20 Reflex",
    "[[/save dex 13]]": "13 Dexterity save",
    "Gather Information:\n\n- DC 10: a name\n- DC 15: a street": "10 Gather Information; 15 Gather Information",
    "Roll History.\n\n| DC | Result |\n|---|---|\n| 10 | Old |\n| 20 | Older |": "10 History; 20 History",
    "| Task | Skill | DC |\n|---|---|---|\n| Wall | Climb | 15 |": "15 Climb",
    "Anyone under it makes a Dex DC 13 saving throw.": "13 Dexterity save",
    "a Strength or Wisdom (DC 12) save": "12 Strength save/Wisdom save",
    "a saving throw against Dexterity (DC 14)": "14 Dexterity save",
    "a DC 14 saving throw using Wisdom, or a DC 12 save (Dex)": "14 Wisdom save; 12 Dexterity save",
    "A Strength check DC 15 saves the child.": "15 Strength",
    "It grabs (Reflex save 13).": "13 Reflex",
    "a {@dc 13} Wisdom ({@skill Perception}) check": "13 Perception",
    "a {@dc 15} Intelligence ({@skill Arcana|XPHB} or {@skill History|XPHB}) check": "15 Arcana/History",
    "a DC 13 Wisdom Perception check, or a DC 9 Strength/Athletics check": "13 Perception; 9 Athletics",
    "a 15 DC Perception check": "15 Perception",
    "Search 25: a ring": "25 Search",
    "dc12 con save": "12 Constitution save",
    "Spot +4, Listen +4\nSpells (save DC 13): sleep (DC 14)": "",
    "Its spellcasting ability is Wisdom (spell save DC 13).": "",
    "Add +2 to the DC of all checks.": "",
    "The riddle is DC 15.": "",
}


@pytest.mark.parametrize("text", CHECKS)
def test_checks(text):
    assert "; ".join(f"{check.dc} {'/'.join(check.skills)}" for check in find_checks(text)) == CHECKS[text]


def test_the_words_of_a_link():
    text = "Try Spot (DC 19), or dig (DC 15 Search). Use Climb on the wall, which is DC 12."
    assert [text[check.start : check.end] for check in find_checks(text)] == ["Spot (DC 19)", "DC 15 Search", "DC 12"]


def test_dice():
    text = "Room D4: 2d6 + 3 fire, 1d8/x3, d%, 1d4−1, 2d6×10 gp, 0d6, 999d6, add6."
    assert [dice.expression for dice in find_dice(text)] == ["2d6+3", "1d8", "d%", "1d4-1", "2d6*10"]


# The name, the DCs to find and to disarm, the save's DC, whether it halves, the attack and the damage.
TRAPS = {
    "Hot Step: CR 2; bypass (Search DC 30); 2d4 fire, DC 12 Reflex save half; Search DC 24; Disable Device DC 22.": (
        ("Hot Step", 24, 22, 12, True, None, "2d4")
    ),
    "The door is trapped with a scything blade (Search DC 21, Disable Device DC 20).": (
        ("Scything blade", 21, 20, None, False, None, "")
    ),
    "**Bell Dart CR 1**\n\nXP 400\n\nType mechanical; Perception DC 19; Disable Device DC 17\n\nEffect Atk +9 (1d3)": (
        ("Bell Dart", 19, 17, None, False, 9, "1d3")
    ),
    "### Salt Jet\n*Mechanical trap*\n\nA nozzle deals 7 (2d6) damage, or half with a DC 13 Dexterity saving throw.\n\n"
    "A DC 14 Wisdom (Perception) check spots it. A DC 12 Dexterity check disables it.": (
        ("Salt Jet", 14, 12, 13, True, None, "2d6")
    ),
    "Swinging Anvil Level 2 Blaster\nTrap XP 125\nPerception\nDC 18: a chain.\nAttack: +7 vs. AC\nHit: 1d10+3 damage\n"
    "Countermeasures\nA DC 22 Thievery check stops it.": ("Swinging Anvil", 18, 22, None, False, 7, "1d10+3"),
}


@pytest.mark.parametrize("text", TRAPS)
def test_traps(text):
    (thing,) = find_traps(text)
    trap = thing.trap
    save = trap.save and trap.save.dc
    assert (thing.name, thing.dc, trap.disarm, save, trap.half, trap.attack, trap.damage) == TRAPS[text]


@pytest.mark.parametrize(
    "text",
    ["The chest is not trapped. Search DC 15 finds a ring.", "A trap door (Search DC 20).", "Ogre CR 3\nSpot DC 12"],
)
def test_what_is_no_trap(text):
    assert find_traps(text) == []


def test_like_traps_have_their_own_names():
    traps = find_traps("Pit Trap: CR 1; Search DC 20; Disable Device DC 20.\n" * 2)
    assert [trap.name for trap in traps] == ["Pit Trap", "Pit Trap 2"]


def test_spans_never_overlap_in_a_jumble():
    random = Random(0)
    pieces = " ".join([*CHECKS, *TRAPS, "İnsight ſpot \n \n\n"]).split(" ")
    for _ in range(200):
        text = " ".join(random.choices(pieces, k=60))
        checks = find_checks(text)
        assert all(first.end <= second.start for first, second in pairwise(checks))
        assert all(check.skills and check.start < check.end <= len(text) for check in checks)
        assert all(trap.name for trap in find_traps(text))
