"""An event as the players saw it. A kind of action or change that is not named here is secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change, common, fight, stealth, talk, tasks, travel
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.traps import Found, Harmed, TrapNow
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.players.secrets import public_rolls, unseen_ids
from gmscreen.rules.health import ON_HER_FEET

# Those who are not known are left out of these, where any other action of theirs is secret as a whole.
_OF_A_CROWD = (Action.START_FIGHT, Action.JOIN_FIGHT, Action.HURT, Action.SAVE_FOR_HALF, Action.HEAL, Action.SPRING)
_PLAIN = (Action.START_SCENE, Action.END_FIGHT, Action.SPLIT, Action.GATHER, Action.MARCH, Action.REST, Action.CAMP)
_ROLLED = (Action.CHECK, Action.PREPARED_CHECK, Action.STABILIZE)
_SNEAKING = (Action.HIDE, Action.MOVE, Action.REROLL)
_SOMEONE = Named(0, "")


class Witness:
    def __init__(self, campaign: Campaign) -> None:
        self._unseen = unseen_ids(campaign)
        self._pcs = {who.id for who in (*campaign.cast.values(), *campaign.removed.values()) if who.pc}

    def _knows(self, who: Named) -> bool:
        return not who.unseen and who.id not in self._unseen

    def saw(self, event: Event) -> Event | None:
        """It is built afresh, with no name of a scene or a check, no target, and no die."""
        if event.action in (Action.END_TURN, Action.DELAY, Action.LEAVE_FIGHT):
            return self._turn(event)
        who = tuple(filter(self._knows, event.who))
        whom = tuple(filter(self._knows, event.whom))
        if event.action in _OF_A_CROWD:
            # That a fight begins is no secret, though its dice may be.
            if not who or (event.secret and event.action is not Action.START_FIGHT):
                return None
        elif (
            event.secret or any(roll.secret for roll in event.rollers) or who != event.who or (event.whom and not whom)
        ):
            return None
        rolls = tuple(
            Roll(roll.who, roll.skill, roll.total, roll.outcome)
            for roll in public_rolls(event, self._unseen)
            if roll.role is Role.ROLLER
        )
        changes = tuple(self._changes(event, rolls))
        is_told = event.action in (*_OF_A_CROWD, *_PLAIN, *_ROLLED) or (event.area is Area.TALK and rolls)
        if not is_told and not changes:
            return None
        action = Action.CHECK if event.action is Action.PREPARED_CHECK else event.action
        return Event(action, who, whom, _subject(changes), changes=changes, rolls=rolls, filed_under=event.filed_under)

    def _turn(self, event: Event) -> Event | None:
        """It names no NPC, since one who is in hiding has her turns too."""
        turn = event.first_of(fight.TurnBegins)
        if turn is None or not self._knows(turn.who):
            return None
        pcs = (turn.who,) if turn.who.id in self._pcs else ()
        return Event(Action.END_TURN, pcs, changes=(fight.TurnBegins(_SOMEONE, turn.round),))

    def _changes(self, event: Event, rolls: tuple[Roll, ...]) -> Iterator[Change]:
        if event.action in _SNEAKING:
            # What the event itself says of her hiding counts the watchers whom they do not know of.
            for roll in rolls:
                if roll.outcome:
                    yield stealth.HidingNow(roll.who, "hidden" if roll.succeeded else "visible")
        for change in event.changes:
            if seen := self._seen(change):
                yield seen

    def _seen(self, change: Change) -> Change | None:
        match change:
            case talk.AttitudeMoved(who) | talk.Urged(who) if self._knows(who):
                return change
            case Wounds(who) | DeathSaves(who) if who.id in self._pcs:
                return change
            case Harmed(who) | travel.Worn(who) if who.id in self._pcs:
                return change
            case Wounds(who, _, life, was) if self._knows(who) and (life in ON_HER_FEET) != (was in ON_HER_FEET):
                # They see an NPC go down or get up, but not its hit points, nor whether it still breathes.
                if life in ON_HER_FEET:
                    return Wounds(who, 0, "up", "dying")
                return Wounds(who, 0, "dying", "up")
            case travel.FellIll(who) if who.id in self._pcs:
                return replace(change, ailment="")
            case Found(_, by) if any(who.id in self._pcs for who in by):
                return change
            case tasks.Overcome() | TrapNow(_, "disarmed" | "sprung") | common.GroupJudged():
                return change
            case travel.SuppliesUsed() | travel.Foraged() | travel.Arrived() | common.Notice("resolved" | "ran short"):
                return change
        return None


def _subject(changes: tuple[Change, ...]) -> str:
    """A hidden thing has a name once it is out in the open."""
    for change in changes:
        match change:
            case Found(name) | TrapNow(name):
                return name
    return ""
