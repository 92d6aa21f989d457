from random import Random

import pytest
from msgspec.structs import replace

from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Score, Train, Word
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.features.cast.roster import Edit
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import new_campaign
from gmscreen.model.character import Standing
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.scene import Position, Scene
from gmscreen.narration.events import consequences
from gmscreen.narration.titles import title
from gmscreen.rules.sheet import Sheet, Training
from gmscreen.rules.stealth import Hiding

GUARD = "Guard\nStr 14, Dex 10, Con 12, Int 9, Wis 11, Cha 8\nSkills: Perception +3, Athletics +5"


def bring(campaign, *characters, scene=None):
    return ImportCharacters(characters, scene).play(campaign, Context(Dice(Random(0))))


def paste(campaign, text, scene=None):
    return bring(campaign, *read_text(text, campaign.rules).characters, scene=scene).campaign


@pytest.fixture
def campaign():
    new = new_campaign("Test", "graded")
    return replace(new.with_scene(Scene(2, "Docks", new.scene.target)), next_id=3)


def test_npcs_join_the_live_scene_and_pcs_the_party(campaign):
    campaign = paste(paste(campaign, GUARD), "Name,Dex\nAda,16")
    assert [who.name for who in campaign.npcs_here] == ["Guard"]
    assert [who.name for who in campaign.pcs] == ["Ada"]


def test_npcs_can_join_a_scene_in_preparation(campaign):
    campaign = paste(paste(campaign, GUARD, scene=2), GUARD, scene=2)
    assert (campaign.scenes[1].cast, campaign.scenes[2].cast) == ((), (3,))


def test_importing_again_changes_the_sheet_and_nothing_else(campaign):
    campaign = paste(campaign, GUARD)
    played = replace(campaign.cast[3], notes="Owes Ada", standing=Standing("Friendly"), pc=True)
    again = GUARD.replace("Guard", "GUARD").replace("+3, Athletics +5", "+6")
    after = paste(campaign.with_characters(played).with_position(played, Position(Hiding(14))), again)
    assert after.position(played) == Position(Hiding(14))
    sheet = replace(played.sheet, skills={"Perception": Training(printed=6)})
    assert after.cast == {3: replace(played, sheet=sheet, block=again, origin=after.cast[3].origin)}


def test_a_party_sheet_changes_only_what_it_has_headings_for(campaign):
    campaign = paste(campaign, "Name,Str,Dex,Quest,Stealth,Arcana,Appeal\nAda,8,16,2,Adept,Expert,Trained")
    campaign = paste(campaign, "Name,Dex,Stealth,Appeal\nAda,18,Master,")
    skills = {"Stealth": Training(rank="Master"), "Arcana": Training(rank="Expert")}
    assert campaign.cast[3].sheet == Sheet({"str": 8, "dex": 18}, skills, traits={"quest": 2})


def test_an_npc_who_becomes_a_pc_leaves_every_scene(campaign):
    orla = GUARD.replace("Guard", "Orla")
    campaign = paste(paste(campaign, orla), orla, scene=2)
    assert [scene.cast for scene in campaign.scenes.values()] == [(3,), (3,)]
    campaign = paste(campaign, "Name,Str\nOrla,15")
    assert campaign.cast[3].pc and [scene.cast for scene in campaign.scenes.values()] == [(), ()]


def test_the_log_says_who_was_added_and_who_updated(campaign):
    event = bring(paste(campaign, GUARD), ImportedCharacter("Guard", Sheet()), ImportedCharacter("Cook", Sheet())).event
    assert (title(event), consequences(event)) == ("Imported 2 characters", ["Added Cook", "Updated Guard"])


@pytest.mark.parametrize(
    ("called", "cause"),
    [((), "Nobody"), (("Zoë", "zoe"), "Two of these"), (("Party",), "command bar"), (("?",), "needs a name")],
)
def test_names_that_cannot_stand_are_refused(campaign, called, cause):
    with pytest.raises(Refusal, match=cause):
        bring(campaign, *(ImportedCharacter(name, Sheet()) for name in called))


@pytest.mark.parametrize(("first", "second"), [("राम", "रीमा"), ("カイ", "ガイ"), ("มินา", "มีนา")])
def test_a_name_that_differs_by_a_mark_does_not_overwrite_the_other(campaign, first, second):
    campaign = paste(paste(campaign, f"Name,Str\n{first},8"), f"Name,Str\n{second},18")
    assert [(who.name, who.sheet.score("str")) for who in campaign.pcs] == [(first, 8), (second, 18)]


def edited(campaign, *settings):
    return Edit((3,), settings).play(campaign, Context(Dice(Random(0)))).campaign


def test_importing_again_keeps_the_gms_edits_and_updates_the_rest(campaign):
    campaign = edited(paste(campaign, GUARD), Word("block", "Mine"), Score("str", 18), Train("Athletics", "all"))
    revised = GUARD.replace("Str 14, Dex 10", "Str 15, Dex 13").replace("+3", "+6")
    for _ in range(2):
        campaign = paste(campaign, revised)
        guard = campaign.cast[3]
        assert (guard.block, guard.sheet.score("str"), guard.sheet.score("dex")) == ("Mine", 18, 13)
        assert guard.sheet.skills == {"Perception": Training(printed=6)}
    read = read_text(revised, campaign.rules).characters
    assert "Your edits are kept for Guard" in consequences(bring(campaign, *read).event)
    guard = ImportCharacters(read, overwritten=(0,)).play(campaign, Context(Dice(Random(0)))).campaign.cast[3]
    assert (guard.block, guard.sheet) == (revised, read[0].sheet)


def test_a_correction_in_the_preview_is_an_edit_too(campaign):
    (ada,) = read_text("Name,Str,Dex\nAda Lark,8,16", campaign.rules).characters
    corrected = ada.corrected(name="Ada", sheet=replace(ada.sheet, abilities={"str": 9, "dex": 16}))
    campaign = paste(bring(campaign, corrected).campaign, "Name,Str,Dex\nAda Lark,8,18")
    assert [(who.name, who.sheet.abilities) for who in campaign.cast.values()] == [("Ada", {"str": 9, "dex": 18})]


def test_no_stat_block_is_lost_where_the_last_import_left_no_record(campaign):
    campaign = edited(paste(campaign, GUARD), Word("block", "Mine"))
    campaign = campaign.with_characters(replace(campaign.cast[3], origin=None))
    assert paste(campaign, GUARD).cast[3].block == "Mine"
    guard = paste(campaign, GUARD.replace("+3", "+6")).cast[3]
    assert "+6" in guard.block and guard.notes.endswith("Mine")


def test_a_likely_pc_is_one_only_if_new(campaign):
    likely = [ImportedCharacter(name, Sheet(), likely_pc=True) for name in ("Guard", "Ada")]
    assert [who.name for who in bring(paste(campaign, GUARD), *likely).campaign.pcs] == ["Ada"]
