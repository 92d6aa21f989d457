"""Every request, as one union, so that a request in the log can be read back.

It loads every feature, so whatever the window's first paint needs imports it on use.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from gmscreen.engine.request import Context, Done, Request
from gmscreen.errors import Refusal
from gmscreen.features.campaign import house_rules, notes, restoring
from gmscreen.features.care import ailments, dying, effects, first_aid, perils, wounds
from gmscreen.features.care.hit_dice import RestWithHitDice
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.cast import blocks, importing, kinds, roster
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.features.checks import check, free_dice, prepared
from gmscreen.features.fight import attacks, due_saves, initiative, recharging, spells, turns
from gmscreen.features.fight.own_powers import GivePower, RemovePower
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.maps import editing as maps
from gmscreen.features.maps import uncovering
from gmscreen.features.scenes import adventure, choices, editing, groups, loading, pictures, places, prep, time
from gmscreen.features.spoils import experience, loot
from gmscreen.features.stealth import exposure, sneaking
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.talk import attitude, contests, conversations
from gmscreen.features.tasks import challenges, investigation, senses
from gmscreen.features.traps import disarming, finding, springing, things
from gmscreen.features.travel import camp, march, rest, road, survival
from gmscreen.features.travel.encounters import SetEncounters
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said, Warned
from gmscreen.model.events import Event
from gmscreen.model.patch import plain
from gmscreen.narration.events import in_brief
from gmscreen.narration.titles import title
from gmscreen.rules.record import Record


class Together(Request, frozen=True):
    """Several edits as one step."""

    title: str
    requests: "tuple[AnyRequest, ...]"

    def play(self, campaign: Campaign, context: Context) -> Done:
        area = None
        changes: list[Change] = []
        for request in self.requests:
            campaign, event = request.play(campaign, context)
            area = area or event.area
            changes += event.changes or [Said(title(event))]
        return Done(campaign, Event(Action.TITLED, subject=self.title, changes=tuple(changes), filed_under=area))


class RehearsedStep(Record, frozen=True):
    """A request that was played in a rehearsal, with what it took for granted."""

    request: "AnyRequest"
    live: int  # the scene that it was played in
    next_id: int  # Later steps know what it made by id.

    def play(self, campaign: Campaign, context: Context) -> Done:
        """Play it in its scene, and leave the party where it is."""
        scene = self.live if self.live in campaign.scenes else campaign.live
        there = replace(campaign.with_places({}, scene), next_id=max(campaign.next_id, self.next_id))
        after, event = self.request.play(there, context)
        if campaign.live not in after.scenes:
            raise Refusal(f"{campaign.scene.name} is being played.")
        newcomers = {pc.id: campaign.live for pc in after.pcs if pc.id not in campaign.cast}
        return Done(after.with_places(newcomers, campaign.live), event)


class KeepRehearsed(Request, frozen=True):
    """Do for real, as one step, the preparing that was done in a rehearsal."""

    steps: tuple[RehearsedStep, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        changes: list[Change] = []
        for step in self.steps:
            try:
                campaign, event = step.play(campaign, context)
            except Refusal as refusal:
                changes.append(Warned(f"one change could not be kept. {refusal}"))
            else:
                changes.append(Said(in_brief(event)))
        subject = "Kept from the rehearsal"
        return Done(campaign, Event(Action.TITLED, subject=subject, changes=tuple(changes), filed_under=Area.PREP))


AnyRequest = (
    Together
    | KeepRehearsed
    | (house_rules.SetRules | house_rules.SetCell)
    | (notes.Note | notes.LeaveOutOfRecap | notes.RenameCampaign)
    | (restoring.Restore)
    | (ailments.Afflict | ailments.Diagnose | ailments.AddSymptom | ailments.Recover | ailments.Treat)
    | (ailments.Mend)
    | (dying.DeathSave | dying.DeathSavesToTheEnd | MassiveDamageSave)
    | (effects.SetEffect | effects.SetCondition)
    | (first_aid.Stabilize)
    | (perils.SetPeril | perils.AddPerilSymptom | perils.ClearPerils)
    | (wounds.Hurt | wounds.RollDamage | wounds.SaveForHalf | wounds.Heal | wounds.SpendSurge | wounds.ShortRest)
    | (importing.ImportCharacters)
    | (roster.AddCharacter | roster.Edit | roster.Rename | roster.Duplicate | roster.Reseat | roster.Remove)
    | (roster.BringBack)
    | (kinds.AddCreatures | kinds.EditKind | blocks.SetBlock | groups.TakeOut | groups.GiveKind)
    | (check.RollCheck | check.Compare)
    | (free_dice.RollDice | free_dice.ThrowDice)
    | (prepared.Prepare | prepared.WordOutcome | prepared.SubstituteSkill)
    | (attacks.Attack | UsePower | GivePower | RemovePower)
    | (initiative.StartFight | initiative.JoinFight)
    | (turns.EndTurn | turns.Delay | turns.Reorder | turns.SetInitiative | turns.LeaveFight | turns.EndFight)
    | (spells.CastSpell)
    | (recharging.Recharge | recharging.SetUses | recharging.SpendUse)
    | (due_saves.KeepConcentration | due_saves.EndConcentration | due_saves.SaveToEnd)
    | (adventure.ImportAdventure)
    | (choices.SetChoices | choices.AddChoice | choices.EditChoice)
    | (editing.AddScene | editing.StartScene | editing.EditScene | editing.SetPresence | editing.DuplicateScene)
    | (editing.MoveScene | editing.RemoveScene)
    | (loading.LoadScene)
    | (pictures.AddPictures | pictures.RemovePicture | pictures.CaptionPicture | pictures.SetPortrait)
    | (places.Split | places.Gather | places.SetApart)
    | (prep.PlanRoute | prep.PlanWayPast | prep.Discard)
    | (time.Wait | time.SetClock)
    | (exposure.Cover | exposure.Noise | exposure.AttackFromHiding | exposure.EndAction | exposure.Reveal)
    | (exposure.Suspect)
    | (sneaking.Hide | sneaking.Move | sneaking.Search)
    | (attitude.Talk | attitude.StepBack | attitude.Sway)
    | (contests.TalkContest)
    | (conversations.NewConversation)
    | (challenges.SetChallenge | challenges.SetPips | challenges.TryChallenge)
    | (investigation.NameTopic | investigation.AddFact | investigation.EditFact | investigation.FillBlank)
    | (investigation.Investigate)
    | (senses.Ask | senses.Detect | senses.CastRitual)
    | (experience.GiveXp | experience.SetXp | loot.AddLoot | RestWithHitDice)
    | (disarming.Disarm)
    | (finding.Look)
    | (springing.Spring)
    | (things.Conceal)
    | (maps.AddMap | maps.RenameMap | maps.RemoveMap | maps.PlacePin | maps.RemovePin | maps.SetRoomArea | maps.SetGrid)
    | (uncovering.BrushFog | uncovering.RectangleFog | uncovering.RoomFog)
    | (RollTable | AddRolledCreatures | SetEncounters)
    | (camp.Camp)
    | (march.March)
    | (rest.Rest)
    | (road.StartJourney | road.SetRoad)
    | (survival.Navigate | survival.GiveShelter | survival.Forage)
)


class _Wrapped(msgspec.Struct):
    """msgspec works a bare union out again on every call, and keeps what it knows of a class."""

    request: AnyRequest


def written(request: Request) -> dict[str, Any]:
    data: dict[str, Any] = plain(request)
    return data


def read(data: dict[str, Any]) -> Request:
    return msgspec.convert({"request": data}, _Wrapped, str_keys=True).request
