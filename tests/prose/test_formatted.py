"""A room's plain words, and the checks and names that are found in them."""

from random import Random

import pytest
from msgspec.structs import replace

from gmscreen.model.campaign import new_campaign
from gmscreen.prose.checks import find_checks
from gmscreen.prose.formatted import StyledRun, formatted
from gmscreen.prose.mentions import find_mentions


@pytest.mark.parametrize(
    "notes",
    [
        "A **DC 10** *Search* check, and a DC 15\nSearch check.",
        "With Search:\n\n- DC 10: a coin\n- DC 15: a key",
        "| Search DC | Result |\n|---|---|\n| 10 | a coin |\n| 15 | a key |",
    ],
)
def test_checks_are_found_across_formatting(notes):
    found = find_checks(formatted("", notes).text)
    assert [(check.dc, check.skills) for check in found] == [(10, ("Search",)), (15, ("Search",))]


def test_a_line_that_looks_like_a_definition_is_not_lost():
    assert formatted("", "[Key]: brass").text == "[Key]: brass"


def test_any_marks_can_be_read():
    chance = Random(1)
    marks = ("> ", "[!read]", "\n", "\n\n", "- ", "1. ", "**", "*", "[[", "]]", "|", "---", "`", "[a](b)", "x", "# ")
    for _ in range(300):
        room = formatted("", "".join(chance.choices(marks, k=14)))
        assert all(piece.start < piece.end <= len(room.text) for piece in room.pieces if isinstance(piece, StyledRun))


def test_rooms_are_named_by_key_title_or_link_and_the_same_level_comes_first():
    campaign = new_campaign("Test", "classic")
    names = ("1. Gate", "2. Treasure", "1. Stair", "2. The old well", "B3. Crypt")
    scenes = {number: replace(campaign.scene, id=number, name=name) for number, name in enumerate(names, 1)}
    campaign = replace(campaign, scenes=scenes, live=3)
    room = formatted("", "Treasure lies in area 2, B3 and [[Gate|the way in]], past the old well. Not area 9.")
    found = {room.text[each.start : each.end]: each.scene for each in find_mentions(campaign, room)}
    assert found == {"area 2": 4, "B3": 5, "the way in": 1, "old well": 4}
