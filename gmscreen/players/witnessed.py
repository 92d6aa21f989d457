"""An event as the players saw it. A kind of action or change that is not named here is secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change, common, fight, stealth, talk, tasks, travel
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.spoils import LootChanged, XpGiven
from gmscreen.model.changes.traps import Found, Harmed, TrapNow
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.model.secrecy import unseen_ids
from gmscreen.players.secrets import public_rolls, was_known
from gmscreen.players.texts import comments_removed, public_place
from gmscreen.rules.health import CONSCIOUS

# These happen in plain sight, even if their dice are secret. Secret NPCs are left out of them.
_OF_A_CROWD = (Action.START_FIGHT, Action.JOIN_FIGHT, Action.HURT, Action.SAVE_FOR_HALF, Action.HEAL, Action.SPRING)
_OF_THE_PARTY = (
    Action.JOURNEY,
    Action.START_SCENE,
    Action.END_FIGHT,
    Action.SPLIT,
    Action.GATHER,
    Action.MARCH,
    Action.REST,
    Action.CAMP,
)
_ROLLED = (Action.CHECK, Action.PREPARED_CHECK, Action.STABILIZE, Action.ASK)
_SNEAKING = (Action.HIDE, Action.MOVE, Action.REROLL)
_TURNS = (Action.END_TURN, Action.DELAY, Action.LEAVE_FIGHT)
_SOMEONE = Named(0, "")


class Witness:
    """Makes the players' copy of each event of a campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._unseen = unseen_ids(campaign)
        self._pcs = {who.id for who in (*campaign.cast.values(), *campaign.removed.values()) if who.pc}

    def _knows(self, who: Named) -> bool:
        return was_known(who, self._unseen)

    @comments_removed
    def saw(self, event: Event) -> list[Event]:
        """What the players saw of an event, built afresh with no name of a check, no target and no die."""
        if event.action in _TURNS:
            return [*self._turn(event), *self._harm(event)]
        who = tuple(filter(self._knows, event.who))
        whom = tuple(filter(self._knows, event.whom))
        dealt = event.first_of(tasks.FactsDealt)
        if event.action is Action.INVESTIGATE and dealt and dealt.told and who:
            return [Event(Action.INVESTIGATE, who, subject=dealt.topic), *self._harm(event)]
        if event.action in (Action.STRIKE_AT, Action.USE_POWER) and who:
            # An attack is seen, though its die may be secret. It names a foe who lay hidden as the fight began.
            return [Event(Action.STRIKE_AT, who, whom), *self._harm(event)]
        if not self._is_open(event, who, whom):
            return self._harm(event)
        rolls = tuple(
            Roll(roll.who, roll.skill, roll.total, roll.outcome)
            for roll in public_rolls(event, self._unseen)
            if roll.role is Role.ROLLER
        )
        changes = tuple(self._changes(event, rolls))
        is_told = event.action in (*_OF_A_CROWD, *_OF_THE_PARTY, *_ROLLED) or (event.area is Area.TALK and rolls)
        if not is_told and not changes:
            return []
        action = Action.CHECK if event.action is Action.PREPARED_CHECK else event.action
        subject = _subject(event, changes)
        return [Event(action, who, whom, subject, changes=changes, rolls=rolls, filed_under=event.filed_under)]

    def _is_open(self, event: Event, who: tuple[Named, ...], whom: tuple[Named, ...]) -> bool:
        """Whether the players know that the action was taken. `who` and `whom` are those in it whom they know of."""
        if event.action in _OF_A_CROWD:
            return bool(who)
        if event.action in _OF_THE_PARTY:
            return not event.offstage or bool(who)
        if event.secret or any(roll.secret for roll in event.rollers):
            return False
        return who == event.who and (bool(whom) or not event.whom)

    def _harm(self, event: Event) -> list[Event]:
        """The wounds and falls that a secret action caused, which show even where their cause does not."""
        obvious = (each for each in event.all_of(Wounds) if each.change or each.life == "dead" or _fell_or_rose(each))
        changes = tuple(filter(None, map(self._seen, obvious)))
        return [Event(Action.HURT, changes=changes)] if changes else []

    def _turn(self, event: Event) -> list[Event]:
        """The start of a known character's turn. It names no NPC: an older log does not say who was hiding."""
        turn = event.first_of(fight.TurnBegins)
        if turn is None or not self._knows(turn.who) or event.offstage:
            return []
        pcs = (turn.who,) if turn.who.id in self._pcs else ()
        return [Event(Action.END_TURN, pcs, changes=(fight.TurnBegins(_SOMEONE, turn.round),))]

    def _changes(self, event: Event, rolls: tuple[Roll, ...]) -> Iterator[Change]:
        if event.action in _SNEAKING:
            # The event's own word on the hiding counts the secret watchers, so it is made again from the rolls.
            for roll in rolls:
                if roll.outcome:
                    yield stealth.HidingNow(roll.who, "hidden" if roll.succeeded else "visible")
        for change in event.changes:
            if seen := self._seen(change):
                yield seen
        if judged := event.first_of(common.GroupJudged):
            yield replace(judged, success=_group_succeeds(judged, event, rolls))

    def _seen(self, change: Change) -> Change | None:
        match change:
            case talk.AttitudeMoved(who, known=(before, after)) if self._knows(who):
                return talk.AttitudeMoved(who, before, after)
            case talk.AttitudeMoved(who) | talk.Urged(who) if self._knows(who):
                return change
            case Wounds(who) | DeathSaves(who) if who.id in self._pcs:
                return change
            case Harmed(who) | travel.Worn(who) if who.id in self._pcs:
                return change
            case Wounds(who, _, life) if self._knows(who) and _fell_or_rose(change):
                # They see an NPC go down or get up, but not its hit points, nor whether it still breathes.
                if life in CONSCIOUS:
                    return Wounds(who, 0, "up", "dying")
                return Wounds(who, 0, "dying", "up")
            case travel.FellIll(who) if who.id in self._pcs:
                return replace(change, ailment="")
            case Found(_, by) if any(who.id in self._pcs for who in by):
                return change
            case XpGiven() | LootChanged():
                return change
            case tasks.Overcome() | TrapNow(_, "disarmed" | "sprung"):
                return change
            case travel.SuppliesUsed() | travel.Foraged() | travel.Arrived() | common.Notice("resolved" | "ran short"):
                return change
        return None


def _fell_or_rose(wounds: Wounds) -> bool:
    return (wounds.life in CONSCIOUS) != (wounds.was in CONSCIOUS)


def _group_succeeds(judged: common.GroupJudged, event: Event, rolls: tuple[Roll, ...]) -> bool:
    """The verdict on a group check by its public rolls, some of which only a secret opponent may have beaten."""
    successes = sum(roll.succeeded for roll in rolls)
    if successes == sum(roll.succeeded for roll in event.rollers):
        return judged.success
    needed = {"any": 1, "half": len(rolls) / 2, "all": len(rolls)}
    return successes >= needed[judged.rule]


def _subject(event: Event, changes: tuple[Change, ...]) -> str:
    """The question asked, the place gone to, or the name of a hidden thing once it is out in the open."""
    if event.action is Action.SPLIT:
        return public_place(event.subject)
    if event.action is Action.ASK:
        return event.subject
    for change in changes:
        match change:
            case Found(name) | TrapNow(name):
                return name
    return ""
