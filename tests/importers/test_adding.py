from random import Random

import pytest
from msgspec.structs import replace

from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.errors import Refusal
from gmscreen.features.cast.importing import ImportCharacters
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
    assert after.cast == {3: replace(played, sheet=sheet, block=again)}


def test_a_party_sheet_changes_only_what_it_has_headings_for(campaign):
    campaign = paste(campaign, "Name,Str,Dex,Quest,Stealth,Arcana,Appeal\nAda,8,16,2,Adept,Expert,Trained")
    campaign = paste(campaign, "Name,Dex,Stealth,Appeal\nAda,18,Master,")
    skills = {"Stealth": Training(rank="Master"), "Arcana": Training(rank="Expert")}
    assert campaign.cast[3].sheet == Sheet({"str": 8, "dex": 18}, skills, traits={"quest": 2})


def test_an_npc_who_becomes_a_pc_leaves_every_scene(campaign):
    campaign = paste(paste(paste(campaign, GUARD), GUARD, scene=2), "Name,Str\nGuard,15")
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
