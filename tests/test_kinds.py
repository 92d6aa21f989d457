"""A campaign's kinds: adding, editing and importing them, and carrying them from file to file."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.features.cast.kinds import AddCreatures, EditKind
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.game import Game
from gmscreen.importers.block_texts import block_edit
from gmscreen.importers.source import read_text
from gmscreen.library.matching import kinds_to_bring, match_creatures
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.campaign import new_campaign
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Power, Repertoire
from gmscreen.rules.sheet import Sheet
from gmscreen.storage import exchange
from gmscreen.storage.store import Store

EEL = Kind("Eel", Sheet(traits={"hp": 8, "armor": 12}), Repertoire((Power("Bite", attack=3),)), text="It bites.")


def block(title="Watchman", armor=15, hit_points=13, bonus=3):
    return (
        f"{title}\nMedium humanoid, neutral\nArmor Class {armor}\nHit Points {hit_points} (2d8 + 4)\nSpeed 30 ft.\n"
        "STR DEX CON INT WIS CHA\n13 (+1) 12 (+1) 14 (+2) 10 (+0) 11 (+0) 10 (+0)\nSaving Throws Con +5\n"
        f"Challenge 1/8 (25 XP)\nActions\nPike. Melee Weapon Attack: +{bonus} to hit, reach 10 ft., one target. "
        "Hit: 6 (1d10 + 1) piercing damage."
    )


@pytest.fixture
def table(quick):
    return quick("fifth")


def paste(table, text):
    table.game.apply(ImportCharacters(read_text(text, table.campaign.rules).characters))


def figures(table, name):
    who = table.who(name)
    attacks = [power.attack for power in table.campaign.repertoire(who).powers]
    return who.sheet.number("armor"), who.sheet.number("hp"), attacks


def casts(table):
    return [[table.campaign.cast[who].name for who in scene.cast] for scene in table.campaign.scenes.values()]


def test_creatures_share_one_kind_and_are_numbered_on(table):
    table.game.apply(AddCreatures(EEL))
    table("add eel x2", "scene Cellar", "add eel")
    assert casts(table) == [["Eel", "Eel 2", "Eel 3"], ["Eel 4"]]
    assert list(table.campaign.kinds.values()) == [EEL]
    table.refuses("add eel x501", "from 1 to 500")
    table.refuses("add snark", "no creature called “snark”")


def test_editing_a_kind_keeps_wounds_and_the_gms_figures(table):
    table.game.apply(AddCreatures(EEL, 3))
    table("set eel-1 hp 20", "hurt eel-2 5", "hurt eel-3 1")
    weaker = replace(EEL, sheet=Sheet(traits={"hp": 5, "armor": 14}), repertoire=Repertoire((Power("Bite", attack=1),)))
    table.game.apply(EditKind(table.who("Eel 1").kind, weaker))
    assert [figures(table, f"Eel {number}") for number in (1, 3)] == [(14, 20, [1]), (14, 5, [1])]
    assert (table.who("Eel 2").health.life, table.status("eel-3")["hp"]) == ("dead", 4)


def test_a_kind_keeps_its_id_when_an_earlier_one_is_retracted(table):
    first = table.game.apply(AddCreatures(replace(EEL, name="Pike")))
    table.game.apply(AddCreatures(EEL))
    table.game.apply(EditKind(table.who("Eel").kind, replace(EEL, sheet=Sheet(traits={"hp": 9}))))
    table.game.revise(table.game.work_out(first.number, None))
    assert figures(table, "Eel") == (None, 9, [3])


def test_counted_copies_are_numbered_in_order_and_never_shared(table):
    paste(table, block("Quipper (2)"))
    table("hurt quipper-1 30", "scene Pool")
    paste(table, block("Quipper (4)"))
    paste(table, block("Quipper (4)"))
    assert casts(table) == [["Quipper 1", "Quipper 2"], ["Quipper 3", "Quipper 4", "Quipper 5", "Quipper 6"]]
    assert [kind.name for kind in table.campaign.kinds.values()] == ["Quipper"]
    paste(table, block("Guard (4)"))
    assert casts(table)[1][4:] == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


def test_only_a_named_person_is_pasted_into_a_second_scene(table):
    for scene in ("Wall", "Yard"):
        paste(table, block("Guard"))
        paste(table, block("Orla"))
        table(f"scene {scene}")
    table("scene Wall")
    paste(table, block("Guard", armor=17))
    assert casts(table) == [["Guard", "Orla"], ["Guard 2", "Orla"], []]
    assert [figures(table, name)[0] for name in ("Guard", "Guard 2")] == [17, 17]


def test_a_paste_fills_the_blank_creatures_of_its_name_where_they_are(table):
    rooms = tuple(Room(name, cast=(Occupants("Watchman", 2),)) for name in ("1. Gate", "2. Wall"))
    entry = table.game.apply(ImportAdventure(Adventure(rooms)))
    assert entry.event.changes[-1].text == "No numbers for Watchman"
    table("set watchman-4 hp 30")
    paste(table, block())
    assert casts(table) == [["Watchman 1", "Watchman 2"], ["Watchman 3", "Watchman 4"]]
    assert [figures(table, f"Watchman {number}") for number in (1, 4)] == [(15, 13, [3]), (15, 30, [3])]
    paste(table, block(armor=17, bonus=5))
    assert figures(table, "Watchman 4") == (17, 30, [5])
    assert len(table.campaign.kinds) == 1


def test_the_text_of_a_block_gives_figures_and_powers(table):
    table("npc Watchman x2")
    first = table.who("Watchman 1").id
    table.game.apply(block_edit(table.campaign, first, block()))
    assert figures(table, "Watchman 1") == (15, 13, [3])
    assert table.campaign.modifier(table.who("Watchman 1"), "Constitution save") == 5
    table("set watchman-1 hp 30")
    table.game.apply(block_edit(table.campaign, first, block(armor=11, bonus=7)))
    assert [figures(table, f"Watchman {number}") for number in (1, 2)] == [(11, 30, [7]), (None, None, [])]
    table.game.apply(block_edit(table.campaign, first, ""))
    assert figures(table, "Watchman 1") == (11, 30, [])


def test_mere_notes_give_powers_and_only_the_figures_that_they_name(classic):
    classic("npc Rook hp 9 armor 13")
    classic.game.apply(block_edit(classic.campaign, classic.who("Rook").id, "rapier +7 (1d6+1)"))
    assert figures(classic, "Rook") == (13, 9, [7])
    classic.game.apply(block_edit(classic.campaign, classic.who("Rook").id, "AC 16, hp 20, Fort +3\nrapier +7 (1d6+1)"))
    assert (figures(classic, "Rook"), classic.who("Rook").sheet.number("fortitude")) == ((16, 20, [7]), 3)


def test_one_creatures_block_leaves_its_kind_alone_and_is_undone_exactly(table):
    table.game.apply(AddCreatures(EEL, 2))
    for text in (block("Eel"), EEL.text, ""):
        before = table.campaign
        table.game.apply(block_edit(before, table.who("Eel 2").id, text))
        assert figures(table, "Eel 1") == (12, 8, [3])
        table.game.undo()
        assert table.campaign == before


def test_a_pc_owns_what_an_import_gives_and_keeps_what_the_gm_adds(table):
    def bring(*immune_to):
        ash = ImportedCharacter("Ash", Sheet(), pc=True, repertoire=Repertoire(immune_to=immune_to))
        table.game.apply(ImportCharacters((ash,)))

    bring("charmed")
    table("set ash evasion")
    bring("poisoned")
    bring()
    assert (table.who("Ash").own, table.campaign.kinds) == (Repertoire(immune_to=("poisoned",), evasion=True), {})


def test_a_modules_creatures_look_in_its_blocks_then_the_campaign_then_the_library(table):
    table.game.apply(AddCreatures(replace(EEL, name="Wolf")))
    table.game.apply(AddCreatures(replace(EEL, name="Guard")))
    cast = tuple(Occupants(name, 2) for name in ("Guard", "Wolf", "Goblin", "Snark"))
    adventure = Adventure((Room("1. Den", cast=cast),), read_text(block("Guard"), table.campaign.rules).characters)
    matches = match_creatures(adventure, table.campaign, table.game.library).values()
    assert [each.source for each in matches] == ["adventure", "campaign", "library", "none"]
    table.game.apply(ImportAdventure(adventure, kinds=kinds_to_bring(matches)))
    found = [figures(table, name)[:2] for name in ("Guard 1", "Wolf 1", "Goblin 1", "Snark 1")]
    assert found == [(15, 13), (12, 8), (15, 10), (None, None)]
    assert table.who("Wolf 1").kind == table.who("Wolf").kind
    table.game.apply(ImportAdventure(adventure, kinds={"snark": EEL}))
    assert figures(table, "Snark 2") == (12, 8, [3])


def test_kinds_are_saved_and_go_with_an_exported_scene(classic, tmp_path):
    classic.game.apply(AddCreatures(EEL, 2))
    classic("duplicate eel-1")
    saved = classic.campaign
    classic.restart()
    assert classic.campaign == saved
    exchange.export_scene(saved, saved.live, tmp_path / "scene.json")
    with closing(Store.create(tmp_path / "other", new_campaign("Other", "classic"))) as store:
        game = Game(store)
        request = exchange.read_scene(game.campaign, tmp_path / "scene.json")
        with pytest.raises(Refusal, match="a kind that the file does not hold"):
            game.apply(replace(request, kinds={}))
        game.apply(request)
        assert [game.campaign.kind_of(who) for who in game.campaign.cast.values()] == [EEL] * 3


def test_a_plain_foe_follows_the_house_rules(table):
    table("add plain foe 3 x2")
    table("rule plain-foe.hp base 10", "rule plain-foe.hp per-level 2", "add plain-foe-3")
    assert table.who("Level 3 Foe 3").sheet.number("hp") == 16
    assert [kind.name for kind in table.game.library.search("plain foe")[:2]] == ["Level 1 Foe", "Level 2 Foe"]
    table.refuses("add plain foe 31", "from 1 to 30")


def test_notes_give_saves_and_defences_in_each_games_way(table, graded):
    for each, text in ((table, "Saving Throws Dex +4"), (graded, "AC 17; Fortitude 14, Reflex 16, Will 13")):
        each("npc Rook")
        each.game.apply(block_edit(each.campaign, each.who("Rook").id, text))
    assert table.campaign.modifier(table.who("Rook"), "Dexterity save") == 4
    assert graded.campaign.defence(graded.who("Rook"), "Reflex") == 16


def test_a_kind_that_could_not_be_loaded_again_is_refused(table):
    huge = replace(EEL, repertoire=Repertoire((Power("Bite", attack=5_000),)))
    for request in (AddCreatures(huge), ImportCharacters((ImportedCharacter.of_kind("Eel", huge),))):
        with pytest.raises(Refusal, match="Eel cannot be kept"):
            table.game.apply(request)


def test_the_players_learn_nothing_from_a_kind(quick):
    def shown(kind):
        table = quick("fifth")
        table("pc Ash hp 9")
        table.game.apply(AddCreatures(kind))
        table.game.apply(EditKind(table.who("Eel").kind, replace(kind, text=f"{kind.text} Twice.")))
        table.game.apply(block_edit(table.campaign, table.who("Eel").id, f"AC {kind.sheet.number('armor')}"))
        return table("fight", "share order")["text"], table.game.card

    assert shown(EEL) == shown(Kind("Eel", Sheet(traits={"hp": 80, "armor": 19}), text="It is a prince."))


def test_a_spell_dc_is_logged_in_words(quick):
    assert quick("fifth")("pc Ash", "set ash spell-dc 15")["text"] == "Ash: spell DC 15"
