"""An adventure's rooms become scenes with their own NPCs, and a second import keeps what was played."""

import pytest
from msgspec.structs import replace

from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Word
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.cast.roster import AddCharacter, Edit, Remove, Rename
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.words import in_order
from gmscreen.library.row_creatures import RowCreatures
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.campaign import new_campaign
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Power, Repertoire
from gmscreen.model.scene import Concealed, Prepared, Trap
from gmscreen.players.texts import public_place
from gmscreen.rules.sheet import Sheet

STRONG = Sheet(abilities={"str": 17})
PIT = Concealed("Pit", 20, trap=Trap(disarm=18))
GATE = Room("1. Gate", "Rust.", "3 Orcs obey Varn. An Ogre naps.", (PIT,), (Occupants("Orc", 3), Occupants("Varn")))
HALL = Room("2. Hall", "", "Varn has 2 Orcs here.", (), (Occupants("Orc", 2), Occupants("Varn")))
KEEP = Adventure(
    (Room("Introduction", notes="Long ago."), GATE, HALL),
    (ImportedCharacter("Orc", STRONG), ImportedCharacter("Bat", Sheet(speed=5))),
)


def played(*requests, campaign=None):
    campaign = campaign or new_campaign("Test", "classic")
    for request in requests:
        campaign = request.play(campaign, planning()).campaign
    return campaign


def casts(campaign):
    return {scene.name: [campaign.cast[who].name for who in scene.cast] for scene in campaign.scenes.values()}


def test_rooms_replace_the_empty_opening_and_get_their_own_npcs():
    campaign = played(ImportAdventure(KEEP, hostile=True, start=True))
    assert casts(campaign) == {
        "Introduction": [],
        "1. Gate": ["Orc 1", "Orc 2", "Orc 3", "Varn"],
        "2. Hall": ["Orc 4", "Orc 5", "Varn"],
    }
    assert campaign.scene.name == "1. Gate"
    assert campaign.npcs_here[0].sheet == STRONG
    assert [who.name for who in campaign.cast.values()][-1] == "Bat"
    assert {campaign.attitude(who) for who in campaign.cast.values()} == {"Hostile"}


@pytest.mark.parametrize(("count", "wanted"), [(1, ["Bat"]), (3, ["Bat", "Bat 2", "Bat 3"])])
def test_a_creature_that_no_room_names_is_the_first_of_its_kind_to_be_added(count, wanted):
    bat = ImportedCharacter("Bat", Sheet(speed=5), repertoire=Repertoire(powers=(Power("Nip"),)))
    campaign = played(ImportAdventure(Adventure((Room("Loft"),), (bat,)), start=True))
    (kind,) = campaign.kinds.values()
    campaign = played(AddCreatures(kind, count, takes_waiting=True), campaign=campaign)
    assert casts(campaign) == {"Loft": wanted}
    campaign = played(AddCreatures(kind, takes_waiting=True), campaign=campaign)
    assert casts(campaign) == {"Loft": [*wanted, f"Bat {count + 1}"]}


def test_numbers_go_on_from_the_campaign_and_a_used_opening_stays():
    campaign = played(AddCharacter("Orc", False, copies=2), ImportAdventure(Adventure((HALL, HALL))))
    assert casts(campaign) == {
        "Opening scene": ["Orc 1", "Orc 2"],
        "2. Hall": ["Orc 3", "Orc 4", "Varn"],
        "2. Hall 2": ["Orc 5", "Orc 6", "Varn"],
    }


def test_one_of_a_kind_in_each_room_is_not_one_person():
    rooms = tuple(Room(name, notes="An Ogre naps.", cast=(Occupants("Ogre"),)) for name in ("Cave", "Den"))
    assert casts(played(ImportAdventure(Adventure(rooms)))) == {"Cave": ["Ogre 1"], "Den": ["Ogre 2"]}


@pytest.mark.parametrize(
    ("name", "are_two"),
    [("Cave bear", True), ("Ogre", True), ("Varn", False), ("Old Tom", False), ("Hilda the witch", False)],
)
def test_a_capital_that_opens_a_line_makes_no_person(name, are_two):
    rooms = tuple(Room(room, notes=f"- {name} (Level 2)", cast=(Occupants(name),)) for room in ("Cave", "Den"))
    campaign = played(ImportAdventure(Adventure(rooms), kinds={"ogre": Kind("Ogre"), "varn": Kind("Ogre")}))
    assert casts(campaign)["Den"] == [f"{name} 2" if are_two else name]


def test_importing_again_updates_the_text_and_keeps_the_play():
    campaign = played(ImportAdventure(KEEP, start=True))
    first, second, *_ = campaign.scene.cast
    sprung = replace(PIT, found_by=(9,), trap=Trap(disarm=18, state="sprung"))
    own = (Prepared("Wall", ("Climb",)),)
    campaign = campaign.with_scene(replace(campaign.scene, concealed=(sprung, Concealed("Key", 5)), prepared=own))
    campaign = played(EditScene(name="Porch"), Rename(first, "Grunk"), Remove((second,)), campaign=campaign)
    gate = replace(GATE, notes=f"{GATE.notes} It rains.", traps=(replace(PIT, dc=22),))
    hall = replace(HALL, notes="Varn has 3 Orcs here.", cast=(Occupants("Orc", 3), Occupants("Varn")))
    again = replace(KEEP, rooms=(KEEP.rooms[0], gate, Room("1a. Stair"), hall))
    campaign = played(ImportAdventure(again), campaign=campaign)
    assert list(casts(campaign).items()) == [
        ("Introduction", []),
        ("Porch", ["Grunk", "Orc 3", "Varn"]),
        ("1a. Stair", []),
        ("2. Hall", ["Orc 4", "Orc 5", "Varn", "Orc 6"]),
    ]
    assert campaign.scene.notes.endswith("It rains.")
    assert campaign.scene.concealed == (replace(sprung, dc=22), Concealed("Key", 5))
    assert campaign.scene.prepared == own
    assert played(ImportAdventure(again), campaign=campaign) == campaign


def test_importing_again_keeps_what_the_gm_has_edited_unless_she_says_otherwise():
    def keep(word):
        orc = ImportedCharacter("Orc", STRONG, gives=frozenset({"skills"}), block=f"{word} axe")
        return Adventure((replace(GATE, read_aloud=f"{word} rust.", notes=f"{GATE.notes} {word}."),), (orc,))

    campaign = played(ImportAdventure(keep("Old"), start=True))
    edits = (EditScene(notes="Mine."), Edit(campaign.scene.cast[:1], (Word("block", "My axe"),)))
    campaign = played(*edits, ImportAdventure(keep("New")), ImportAdventure(keep("Newer")), campaign=campaign)
    assert (campaign.scene.read_aloud, campaign.scene.notes) == ("Newer rust.", "Mine.")
    assert [who.block for who in campaign.npcs_here[:2]] == ["My axe", "Newer axe"]
    assert played(ImportAdventure(keep("Last"), overwritten=(0,)), campaign=campaign).scene.notes.endswith("Last.")


def test_a_room_renamed_on_its_way_in_is_found_again():
    campaign = played(ImportAdventure(KEEP, renamed={1: "Porch"}), ImportAdventure(KEEP))
    assert list(casts(campaign)) == ["Introduction", "Porch", "2. Hall"]


def test_another_adventure_does_not_overwrite_a_room_of_the_same_name():
    other = Adventure((Room("Introduction", notes="At sea."), Room("1. Deck"), Room("2. Hold")))
    campaign = played(ImportAdventure(KEEP), ImportAdventure(other))
    notes = {scene.name: scene.notes for scene in campaign.scenes.values()}
    assert (notes["Introduction"], notes["Introduction 2"]) == ("Long ago.", "At sea.")


def test_play_begins_past_the_general_notes_where_rooms_have_no_keys():
    rooms = (Room("Dungeon Features"), Room("Entrance"), Room("Stair"), Room("Vault", "Gold."))
    assert played(ImportAdventure(Adventure(rooms), start=True)).scene.name == "Entrance"


def test_a_room_that_is_too_long_is_named():
    with pytest.raises(Refusal, match=r"Maze: The limit is 20,000 characters.*Split the room"):
        played(ImportAdventure(Adventure((Room("Maze", notes="x" * 20_001),))))


@pytest.mark.parametrize("name", ["12. Stone Forest", "A3: Well", "B-2 Crypt", "Area 4", "C. Kennel", "7a Ledge"])
def test_a_room_with_its_own_key_gets_no_second_number(name):
    assert in_order(7, name) == name
    assert in_order(7, "A ford") == "7 · A ford"


def test_only_a_rooms_opponents_start_hostile():
    rooms = (
        Room("1. Pit (400 XP)", notes="The elf is a prisoner.", cast=(Occupants("Orc"), Occupants("Elf"))),
        Room(
            "2. Den", notes="A wolf attacks on sight.\n\nA smith works.", cast=(Occupants("Wolf"), Occupants("Smith"))
        ),
    )
    armed = Repertoire(powers=(Power("Blow", attack=2),))
    blocks = tuple(ImportedCharacter(name, STRONG, repertoire=armed) for name in ("Orc", "Elf", "Wolf", "Smith"))
    campaign = played(ImportAdventure(Adventure(rooms, blocks), finds_opponents=True))
    assert [who.name for who in campaign.cast.values() if campaign.attitude(who) == "Hostile"] == ["Orc", "Wolf"]
    for words, hostile in (("flanked by a wolf", ["Orc", "Wolf"]), ("guarding a caged wolf", ["Orc"])):
        notes = f"The orc stands here, {words}.\n\nThe orc attacks on sight."
        room = Room("3. Hall", notes=notes, cast=(Occupants("Orc"), Occupants("Wolf")))
        campaign = played(ImportAdventure(Adventure((room,), blocks), finds_opponents=True))
        assert [who.name for who in campaign.cast.values() if campaign.attitude(who) == "Hostile"] == hostile


def test_the_players_know_a_room_without_its_rating():
    printed = ("Pit (1,400 XP)", "Pit (EL 3)", "Pit [CR 1/2, 200 XP]", "Pit – 400 XP")
    assert set(map(public_place, printed)) == {"Pit"}
    assert public_place("Pit (north)") == "Pit (north)"


@pytest.mark.parametrize("how_many", ["1", "1d2"])
def test_a_table_adds_the_creature_that_no_room_names_before_any_copy(quick, how_many):
    table = quick("classic")
    bat = ImportedCharacter("Bat", Sheet(speed=5), repertoire=Repertoire(powers=(Power("Nip"),)))
    table.game.apply(ImportAdventure(Adventure((Room("Loft"),), (bat,)), start=True))
    (kind,) = table.campaign.kinds.values()
    table.game.apply(RowCreatures(0, 0, kind, how_many).request)
    assert casts(table.campaign)["Loft"][0] == "Bat"
