"""A second import takes the file's changes, keeps the GM's, and touches no other adventure."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.request import planning
from gmscreen.features.cast.fields import Score
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.features.cast.roster import Edit, Remove, Rename
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.scenes.editing import EditScene, MoveScene, RemoveScene
from gmscreen.importers.adventure.draft import AdventureDraft
from gmscreen.importers.adventure.reading import read_adventure
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import rule_set

RULES = rule_set("classic")
GOBLIN = "Hit Dice: 1d8 (5 hp)\nStr 11, Dex 13, Con 12, Int 10, Wis 9, Cha 6\nSkills: Hide +5"
MINE = f"""# The Salt Mine

## Room 1

> Rails run down into darkness.

Three goblins lurk behind overturned carts.

### Goblin

{GOBLIN}

## Room 2

Brine drips from the ceiling.

**Pit Trap.** CR 1; DC 15 Reflex save avoids; 2d6; Search DC 20; Disable Device DC 18.

## Room 3

The foreman's ledger lies open beside a cold stove.

## Room 4

A crystal cavern glitters.

"""
TOWER = "## Room 1\n\nOwls roost under broken slates.\n\n## Room 2\n\nA brass telescope points north.\n"


def play(campaign, *requests):
    for request in requests:
        campaign = request.play(campaign, planning()).campaign
    return campaign


def request(text, **options):
    return ImportAdventure(read_adventure(text, RULES).adventure, **options)


def scene(campaign, name):
    return next(each for each in campaign.scenes.values() if each.name == name)


def without_origins(campaign):
    """As a campaign of format 2 has it."""
    scenes = {key: replace(each, origin=None) for key, each in campaign.scenes.items()}
    return replace(campaign, scenes=scenes, cast={key: replace(who, origin=None) for key, who in campaign.cast.items()})


@pytest.fixture
def mine():
    return play(new_campaign("Test", "classic"), request(MINE))


@pytest.fixture(params=["with origins", "without"])
def saved(request):
    return without_origins if request.param == "without" else lambda campaign: campaign


@pytest.mark.parametrize("title", ["", "# The Owl Tower\n\n"])
def test_adventures_with_the_same_room_names_stay_apart(mine, saved, title):
    both = saved(play(saved(mine), request(title + TOWER)))
    assert list(both.scenes.values())[:4] == list(saved(mine).scenes.values())
    after = play(both, request(title + TOWER.replace("north", "south")), request(MINE.replace("cold", "warm")))
    assert list(after.scenes) == list(both.scenes)
    assert "south" in scene(after, "Room 2 (2)").notes and "warm" in scene(after, "Room 3").notes


def test_an_edition_with_every_room_rewritten_is_known_by_its_title(mine):
    assert request(f"# The Salt Mine\n\n{TOWER}").fates(mine) == ["updated", "updated"]


def test_renumbered_rooms_follow_their_text(mine):
    text = MINE.replace("Room 4", "Room 5").replace("## Room 3", "## Room 3\n\nBats swarm overhead.\n\n## Room 4")
    after = play(mine, request(text))
    assert [each.name for each in after.scenes.values()] == [f"Room {number}" for number in range(1, 6)]
    assert scene(after, "Room 4").id == scene(mine, "Room 3").id


def test_rooms_stay_renamed_reordered_and_removed(mine, saved):
    first, second, third, fourth = mine.scenes
    edited = saved(play(mine, EditScene(second, name="Brine"), RemoveScene(third), MoveScene(fourth, first)))
    assert request(MINE).fates(edited)[2] == "removed"
    after = play(edited, request(MINE), request(MINE))
    assert [each.name for each in after.scenes.values()] == ["Room 4", "Room 1", "Brine"]
    assert "ledger" in scene(play(after, request(MINE, overwritten=(2,))), "Room 3").notes


def test_a_trap_keeps_its_edits_and_takes_the_other_changes(mine, saved):
    room = scene(mine, "Room 2")
    (pit,) = room.concealed
    revised = MINE.replace("Search DC 20", "Search DC 22").replace("2d6", "3d6")

    def traps_after(*traps, **options):
        edited = saved(mine.with_scene(replace(room, concealed=traps)))
        after = scene(play(edited, request(revised, **options), request(revised)), "Room 2")
        return [(each.name, each.dc, each.trap.damage) for each in after.concealed]

    assert traps_after(pit) == [("Pit Trap", 22, "3d6")]
    assert traps_after(replace(pit, dc=25)) == [("Pit Trap", 25, "3d6")]
    assert traps_after(replace(pit, name="Shaft")) == [("Shaft", 22, "3d6")]
    assert traps_after() == []
    assert traps_after(replace(pit, dc=25), overwritten=(1,)) == [("Pit Trap", 22, "3d6")]


def test_an_untouched_trap_goes_with_its_text(mine):
    assert (
        scene(play(mine, request(MINE.replace("Search DC 20", "").replace("**Pit Trap.**", ""))), "Room 2").concealed
        == ()
    )


def test_npcs_stay_renamed_moved_and_removed_though_the_notes_were_replaced(mine, saved):
    room = scene(mine, "Room 1")
    first, second, third = room.cast
    edited = play(mine, EditScene(room.id, notes="Done."), Rename(first, "Snik"), Remove((second,)))
    edited = edited.with_scene(replace(scene(edited, "Room 1"), cast=(first,)))
    edited = edited.with_scene(replace(scene(edited, "Room 4"), cast=(third,)))
    after = play(saved(edited), request(MINE), request(MINE))
    assert [who.name for who in after.cast.values()] == ["Snik", "Goblin 3"]
    assert (scene(after, "Room 1").cast, scene(after, "Room 4").cast) == ((first,), (third,))
    assert len(play(after, request(MINE.replace("Three", "Four"))).cast) == 3


def test_npcs_take_a_revised_block_but_for_what_was_set_by_hand(mine):
    first, second, third = mine.cast
    pasted = read_text(f"Goblin 3\n{GOBLIN}".replace("Dex 13", "Dex 3"), RULES).characters
    edited = play(mine, Rename(first, "Snik"), Edit((second,), (Score("str", 18),)), ImportCharacters(pasted))
    after = play(edited, request(MINE.replace("Str 11, Dex 13", "Str 12, Dex 15")))
    scores = [
        (after.cast[who].sheet.score("str"), after.cast[who].sheet.score("dex")) for who in (first, second, third)
    ]
    assert scores == [(12, 15), (18, 15), (11, 3)]


def test_what_was_changed_in_the_preview_is_not_undone():
    draft = AdventureDraft(read_adventure(MINE, RULES).adventure, RULES)
    draft.rooms[0].dropped = {"Goblin"}
    draft.join(3)
    draft.split(1, *draft.rooms[1].room.notes.split("\n\n"))
    before = play(new_campaign("Test", "classic"), draft.request())
    assert play(before, request(MINE)) == before


def test_a_room_that_was_once_cut_short_is_known_by_the_text_that_it_began_with():
    start = "## Room 1\n\nOwls roost under broken slates above.\n\n## Room 2\n\nBrass lenses point toward hills."
    more = " ".join(f"{word}{letter}" for word in ("star", "moon", "comet") for letter in "abcdefghij")
    earlier = without_origins(play(new_campaign("Test", "classic"), request(start)))
    after = play(earlier, request(start.replace("above.", f"above. {more}.") + f" {more}."))
    assert list(after.scenes) == list(earlier.scenes)


def test_a_block_pasted_again_revises_the_creatures_that_it_filled():
    campaign = play(new_campaign("Test", "classic"), request(TOWER + "\nTwo snarks guard the lens.\n"))
    for hit_points in (5, 7):
        block = "Snark\n" + GOBLIN.replace("5 hp", f"{hit_points} hp")
        campaign = play(campaign, ImportCharacters(tuple(read_text(block, RULES).characters)))
        found = {who.name: who.body.hit_points for who in campaign.cast.values()}
        assert found == {"Snark 1": hit_points, "Snark 2": hit_points}
