"""Every request, as one union, so that a request in the log can be read back.

It loads every feature, so whatever the window's first paint needs imports it on use.
"""

from typing import Any

import msgspec

from gmscreen.engine.request import Context, Done, Request
from gmscreen.features.campaign import house_rules, notes, restoring
from gmscreen.features.care import ailments, dying, effects, first_aid, perils, wounds
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.cast import importing, roster
from gmscreen.features.checks import check, free_dice, prepared
from gmscreen.features.fight import attacks, initiative, turns
from gmscreen.features.scenes import adventure, choices, editing, loading, places, prep, time
from gmscreen.features.stealth import exposure, sneaking
from gmscreen.features.talk import attitude, contests, conversations
from gmscreen.features.tasks import challenges, investigation, senses
from gmscreen.features.traps import disarming, finding, springing, things
from gmscreen.features.travel import camp, march, rest, road, survival
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.patch import plain
from gmscreen.narration.titles import title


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


AnyRequest = (
    Together
    | (house_rules.SetRules | house_rules.SetCell)
    | (notes.Note | notes.Strike | notes.RenameCampaign)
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
    | (check.RollCheck | check.Compare)
    | (free_dice.RollDice)
    | (prepared.Prepare | prepared.WordOutcome | prepared.StandIn)
    | (attacks.Attack)
    | (initiative.StartFight | initiative.JoinFight)
    | (turns.EndTurn | turns.Delay | turns.Reorder | turns.SetInitiative | turns.LeaveFight | turns.EndFight)
    | (adventure.ImportAdventure)
    | (choices.SetChoices | choices.AddChoice | choices.EditChoice)
    | (editing.AddScene | editing.StartScene | editing.EditScene | editing.SetPresence | editing.DuplicateScene)
    | (editing.MoveScene | editing.RemoveScene)
    | (loading.LoadScene)
    | (places.Split | places.Gather | places.SetApart)
    | (prep.PlanRoute | prep.Discard)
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
    | (disarming.Disarm)
    | (finding.Look)
    | (springing.Spring)
    | (things.Conceal)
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
