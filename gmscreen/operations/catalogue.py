"""Every request, as one union, so that a request in the log can be read back.

It loads every operation, so whatever the window's first paint needs imports it on use.
"""

from typing import Any

import msgspec

from gmscreen.engine.request import Context, Done, Request
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.events import Event
from gmscreen.model.patch import plain
from gmscreen.operations import (
    adventure,
    attacks,
    camp,
    care,
    cast,
    challenges,
    checks,
    choices,
    clock,
    dying,
    effects,
    exposure,
    hidden,
    house,
    importing,
    initiative,
    investigation,
    loading,
    notes,
    places,
    prep,
    road,
    scenes,
    senses,
    stealth,
    survival,
    talk,
    talk_contests,
    travel,
    turns,
    wounds,
)
from gmscreen.wording.titles import title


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
    | adventure.ImportAdventure
    | (care.Afflict | care.Diagnose | care.AddSymptom | care.Recover | care.Treat | care.Stabilize | care.Mend)
    | (cast.AddCharacter | cast.Edit | cast.Rename | cast.Duplicate | cast.Reseat | cast.Remove | cast.BringBack)
    | (challenges.SetChallenge | challenges.SetPips | challenges.TryChallenge)
    | (checks.RollCheck | checks.Compare | checks.RollDice)
    | (clock.Wait | clock.SetClock | effects.SetEffect | effects.SetCondition)
    | (initiative.StartFight | initiative.JoinFight | attacks.Attack | dying.DeathSave)
    | (turns.EndTurn | turns.Delay | turns.Reorder | turns.SetInitiative | turns.LeaveFight | turns.EndFight)
    | (wounds.Hurt | wounds.RollDamage | wounds.SaveForHalf | wounds.Heal | wounds.SpendSurge | wounds.ShortRest)
    | (exposure.Cover | exposure.Noise | exposure.AttackFromHiding | exposure.EndAction | exposure.Reveal)
    | (house.SetRules | house.SetCell | importing.ImportCharacters | loading.LoadScene | loading.Restore)
    | (investigation.NameTopic | investigation.AddFact | investigation.EditFact)
    | (investigation.FillBlank | investigation.Investigate)
    | (notes.Note | notes.Strike | notes.RenameCampaign)
    | (places.Split | places.Gather | places.SetApart)
    | (choices.SetChoices | choices.AddChoice | choices.EditChoice)
    | (prep.Prepare | prep.WordOutcome | prep.StandIn | prep.PlanRoute | prep.Discard)
    | (road.StartJourney | road.SetRoad | road.SetPeril | road.AddPerilSymptom)
    | (travel.March | travel.Rest | camp.Camp)
    | (scenes.AddScene | scenes.StartScene | scenes.EditScene | scenes.SetPresence)
    | (scenes.DuplicateScene | scenes.MoveScene | scenes.RemoveScene)
    | (hidden.Conceal | hidden.Look | hidden.Disarm | hidden.Spring)
    | (senses.Ask | senses.NewConversation | senses.Detect | senses.CastRitual)
    | (stealth.Hide | stealth.Move | stealth.Search)
    | (survival.Navigate | survival.GiveShelter | survival.Forage)
    | (talk.Talk | talk.StepBack | talk.Sway | talk_contests.TalkContest)
)


class _Wrapped(msgspec.Struct):
    """msgspec works a bare union out again on every call, and keeps what it knows of a class."""

    request: AnyRequest


def written(request: Request) -> dict[str, Any]:
    data: dict[str, Any] = plain(request)
    return data


def read(data: dict[str, Any]) -> Request:
    return msgspec.convert({"request": data}, _Wrapped, str_keys=True).request
