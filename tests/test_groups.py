"""A scene's NPCs in groups, the requests behind − and +, and what the library suggests."""

import pytest

from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.cast.roster import Rename
from gmscreen.features.scenes.editing import EditScene, SetPresence
from gmscreen.features.scenes.groups import GiveKind, TakeOut, groups_in, is_one_person
from gmscreen.library.shelf import Shelf
from gmscreen.library.suggestions import Challenges, counted, found_by, suggested
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.rules.sheet import Sheet
from tests.conftest import Evening

EEL = Kind("Eel", Sheet(traits={"hp": 9, "armor": 12}), particulars=Particulars(challenge="1/2"))


@pytest.fixture(params=["classic", "graded", "fifth"])
def table(request, tmp_path):
    evening = Evening(tmp_path / "campaign", request.param)
    yield evening
    evening.game.store.close()


def rows(table, scene=1):
    return [(group.name, [who.name for who in group.members]) for group in groups_in(table.campaign, scene)]


def test_a_kind_is_one_row_and_a_person_or_an_ally_has_its_own(table):
    table.game.apply(AddCreatures(EEL, 5))
    table.game.apply(Rename(table.who("Eel 1").id, "Old Slither"))
    table("set eel-2 ally", f"set eel-3 attitude {table.campaign.rules.talk.ladder[0]}")
    assert rows(table) == [("Old Slither", ["Old Slither"]), ("Eel", ["Eel 2"]), ("Eel", ["Eel 3", "Eel 4", "Eel 5"])]
    assert [is_one_person(table.campaign, each) for each in groups_in(table.campaign, 1)] == [True, False, False]


def test_one_fewer_takes_the_last_plain_copy_then_the_hurt_then_the_edited(table):
    table.game.apply(AddCreatures(EEL, 4))
    table("set eel-4 hp 20", "hurt eel-3 2")
    gone = []
    for _ in range(4):
        (group,) = groups_in(table.campaign, 1)
        gone.append(group.plainest.name)
        table.game.apply(group.one_fewer())
    assert gone == ["Eel 2", "Eel 1", "Eel 3", "Eel 4"]
    assert not table.campaign.cast


def test_one_more_joins_a_scene_that_is_not_live_on_the_same_side(table):
    table.game.apply(AddCreatures(EEL))
    table("set eel ally", "hurt eel 2", "scene Cellar")
    table.game.apply(groups_in(table.campaign, 1)[0].one_more())
    assert rows(table) == [("Eel", ["Eel", "Eel 2"])]
    assert (table.who("Eel 2").body.hit_points, table.campaign.scene.cast) == (9, ())


def test_one_who_is_in_another_scene_too_stays_in_the_campaign(table):
    table.game.apply(AddCreatures(EEL))
    table("scene Cellar")
    eel = (table.who("Eel").id,)
    table.game.apply(SetPresence(eel, True))
    table.game.apply(TakeOut(eel, 1))
    assert (rows(table), table.campaign.scene.cast) == ([], eel)
    with pytest.raises(Refusal, match="has no NPC called Eel"):
        table.game.apply(TakeOut(eel, 1))


def test_a_rehearsal_keeps_what_was_taken_out(table):
    table.game.apply(AddCreatures(EEL, 2))
    table("rehearse on")
    table.game.apply(groups_in(table.campaign, 1)[0].one_fewer())
    table("rehearse off")
    assert rows(table) == [("Eel", ["Eel 1"])]


def test_an_npc_takes_numbers_and_keeps_its_name_and_what_the_gm_set(table):
    table("npc Tam", "set tam armor 15", "pc Ash")
    table.game.apply(GiveKind((table.who("Tam").id,), EEL))
    tam = table.who("Tam")
    assert (tam.sheet.number("hp"), tam.sheet.number("armor"), table.campaign.kind_of(tam)) == (9, 15, EEL)
    with pytest.raises(Refusal, match="not Ash"):
        table.game.apply(GiveKind((table.who("Ash").id,), EEL))


def test_the_library_suggests_what_the_text_names_and_finds_the_campaigns_own(table):
    library = Shelf(table.campaign.rule_set)
    table("pc Ash", "set ash level 3")
    table.game.apply(AddCreatures(EEL))
    table.game.apply(EditScene(notes="Three giant rats gnaw at a ghoul."))
    first = [kind.name for kind in suggested(table.campaign, 1, library)[:4]]
    assert first == ["Giant Rat", "Ghoul", "Eel", "Level 3 Foe"]
    assert found_by(table.campaign, library, "ee") == [EEL]
    searches = ("2 guard", "12x guards", "guard x3", "guard 2", "1-3 undead", "Level 3 Foe")
    asked = [(2, "guard"), (12, "guards"), (3, "guard"), *((1, text) for text in searches[3:])]
    assert [counted(table.campaign, library, text) for text in searches] == asked
    assert [Challenges(*ends).holds(EEL) for ends in ((0, 1), (2, 4))] == [True, False]
