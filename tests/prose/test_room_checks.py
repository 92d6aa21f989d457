"""The checks of a room that have no DC, the passive ones, and numbers that are no room's key."""

import pytest
from msgspec.structs import replace

from gmscreen.advice.room import roll_for
from gmscreen.model.campaign import new_campaign
from gmscreen.prose.formatted import formatted
from gmscreen.prose.mentions import find_mentions
from gmscreen.prose.room_checks import find_rolled_checks, find_room_checks
from gmscreen.rules.check import Target


def found(text):
    return [(text[each.written.start : each.written.end], each.level) for each in find_room_checks(text)]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("An Athletics check gets over.", [("Athletics check", None)]),
        ("The lock is Sleight of Hand (level 3).", [("Sleight of Hand (level 3)", 3)]),
        ("It takes a level 4 Arcana check.", [("level 4 Arcana check", 4)]),
        ("Make an Endurance check at level 12.", [("Endurance check at level 12", 12)]),
        ("Ask for an Athletics or Acrobatics check.", [("Athletics or Acrobatics check", None)]),
        ("Each makes a Dexterity saving throw.", [("Dexterity saving throw", None)]),
        ("A Climb check, then a Swim check (DC 12).", [("Climb check", None), ("Swim check (DC 12)", None)]),
        ("A Socialize check brings out:\n- DC 10: a rumour.", [("DC 10", None)]),
        ("Fog gives disadvantage on Perception checks, and on any Survival check.", []),
        ("They climb to level 3, and search it.", []),
    ],
)
def test_checks_without_a_dc(text, links):
    assert found(text) == links


@pytest.mark.parametrize(
    "text",
    [
        "DC 12 passive Perception notices it.",
        "Passive Perception (DC 12) notices it.",
        "Anyone with a passive Wisdom (Perception) score of 12 or higher notices it.",
    ],
)
def test_a_passive_check_is_not_rolled(text):
    assert [(check.is_passive, check.written.dc) for check in find_room_checks(text)] == [(True, 12)]
    assert find_rolled_checks(text) == []


@pytest.mark.parametrize(("rules", "target"), [("graded", Target(level=3)), ("fifth", None)])
def test_a_level_is_the_target_only_where_the_rules_have_levels(rules, target):
    (check,) = find_room_checks("Sleight of Hand (level 3)")
    assert roll_for(new_campaign("Test", rules), check).approach.target == target


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("In the room 2-4 guards sleep.", []),
        ("In this room 2 guards sleep.", []),
        ("There are 2–4 guards, and an area 2 feet wide.", []),
        ("They come from room 2.", ["room 2"]),
        ("They patrol rooms 2-4.", ["rooms 2"]),
    ],
)
def test_a_count_is_no_rooms_key(text, links):
    campaign = new_campaign("Test", "fifth")
    for number, name in enumerate(("2. Cellar", "1-2"), 10):
        campaign = campaign.with_scene(replace(campaign.scene, id=number, name=name))
    assert [text[each.start : each.end] for each in find_mentions(campaign, formatted("", text))] == links
