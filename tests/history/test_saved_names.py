"""Saved logs hold these names. A new one is added here; one that is here is never changed or taken out."""

from typing import get_args

import pytest

from gmscreen.catalogue import AnyRequest
from gmscreen.features.cast.fields import Setting
from gmscreen.model.actions import Action
from gmscreen.model.changes import Change
from gmscreen.model.draws import Role
from gmscreen.model.rolls import Remark

REQUESTS = """
Split Gather SetApart
KeepRehearsed ClearPerils Suspect
SetPeril AddPerilSymptom AddSymptom WordOutcome SetCell
ImportAdventure AddCreatures EditKind SetBlock TakeOut GiveKind
Camp ThrowDice
RollTable AddRolledCreatures SetEncounters
AddMap RenameMap RemoveMap PlacePin RemovePin SetRoomArea SetGrid BrushFog RectangleFog RoomFog
AddPictures RemovePicture CaptionPicture SetPortrait
CastSpell Recharge SetUses SpendUse KeepConcentration EndConcentration SaveToEnd
GiveXp SetXp AddLoot RestWithHitDice
DeathSavesToTheEnd MassiveDamageSave
AddCharacter AddFact AddScene Afflict Ask AttackFromHiding BringBack CastRitual Compare Conceal Cover Detect Diagnose
Discard Duplicate DuplicateScene Edit EditFact EditScene EndAction FillBlank Forage GiveShelter Hide ImportCharacters
Investigate LoadScene March Mend Move MoveScene NameTopic Navigate NewConversation Noise Note PlanRoute Prepare
PlanWayPast
Recover Remove RemoveScene Rename RenameCampaign Reseat Rest Restore Reveal RollCheck RollDice Search SetChallenge
SetClock SetEffect SetPips SetPresence SetRoad SetRules Stabilize StartJourney StartScene StepBack LeaveOutOfRecap
Sway Talk
UsePower GivePower RemovePower
StartFight JoinFight Attack DeathSave EndTurn Delay Reorder SetInitiative LeaveFight EndFight
Hurt RollDamage SaveForHalf Heal SpendSurge ShortRest SetCondition
SetChoices AddChoice EditChoice Look Disarm Spring SubstituteSkill
TalkContest Together Treat TryChallenge Wait
"""
SETTINGS = """
Conditional Flag Number Score Stage Train Word Withstand Immunity Talent LastingAdvantage Deals
"""
CHANGES = """
Struck TurnBegins Surprised Wounds DeathSaves
EffectBegan SaveDue ConcentrationEnded
RowRolled EncounterChecked
XpEarned XpGiven LootChanged
Refreshed Urged Halted Found TrapNow Harmed
AttitudeSet Cowed FearEnded Warned GroupJudged LieNeeded
AdvantageWaits Arrived AttackEdge AttitudeMoved Barred ChecksDue ClockReads Course EffectEnded FactsDealt FellIll
Foraged HidingNow Lifted Notice NoticedBy Overcome Progress Replayed Said SecondWind Sheltered Staged Stopped
StoppedEarly Succeeded SuppliesUsed Tally TookDowntime TookTime Walked Worn
"""
REMARKS = """
Resisted BeforeHelp FailsOutright MissChance Tie TotalAgainst WrittenRemark
"""
ACTIONS = """
cast.kind scene.cut scene.split scene.gather scene.apart
fight.power
dice.table
prep.map map.fog
cast.portrait
fight.recharge fight.set-uses fight.spend-use fight.save-to-end fight.concentrate fight.end-concentration
fight.start fight.join fight.leave fight.end fight.turn fight.delay fight.reorder fight.attack fight.hurt fight.save
fight.heal fight.death-save fight.second-wind fight.surge fight.short-rest fight.condition
fight.xp fight.loot cast.xp
travel.camp task.look task.disarm task.spring prep.trap prep.stand-in
care.afflict care.diagnose care.mend care.recover care.stabilize care.treat cast.back cast.duplicate cast.edit
cast.enter cast.import cast.join cast.leave cast.remove cast.rename cast.seat check.compare check.prepared check.roll
dice.roll history.correct history.redo history.remark history.retract history.strike history.undo history.unstrike
note.note note.titled prep.challenge prep.check prep.conceal prep.copy prep.discard prep.edit prep.fact prep.load
prep.move prep.name prep.remove prep.restore prep.scene prep.topic rules.house scene.clock scene.effect scene.start
scene.wait stealth.attack stealth.cover stealth.end stealth.hide stealth.keyword stealth.move stealth.noise
stealth.reroll stealth.reveal stealth.search talk.bargain talk.conversation talk.deceive talk.intimidate talk.setback
talk.sway talk.talk task.ask task.attempt task.detect task.fill task.investigate task.pips task.ritual travel.forage
travel.journey travel.march travel.navigate travel.rest travel.set travel.shelter
"""
ROLES = """
coin damage edge extra free helper loose opponent order roller time
"""


@pytest.mark.parametrize(
    ("union", "field", "tags"),
    [(AnyRequest, "do", REQUESTS), (Setting, "set", SETTINGS), (Change, "is", CHANGES), (Remark, "is", REMARKS)],
    ids=["requests", "settings", "changes", "remarks"],
)
def test_the_tags(union, field, tags):
    configs = [kind.__struct_config__ for kind in get_args(union)]
    assert sorted(config.tag for config in configs) == sorted(tags.split())
    assert {config.tag_field for config in configs} == {field}


@pytest.mark.parametrize(("enum", "values"), [(Action, ACTIONS), (Role, ROLES)], ids=["actions", "roles"])
def test_the_values(enum, values):
    assert sorted(enum) == sorted(values.split())
