"""The recap of a fight."""

from collections import Counter
from collections.abc import Set

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.changes.care import Wounds
from gmscreen.model.changes.fight import ConcentrationEnded, TurnBegins
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.names import listed
from gmscreen.rules.life import FALLEN
from gmscreen.wording.chapter import Chapter
from gmscreen.wording.threads import Thread, Weight, names


class FightThread(Thread):
    weight = Weight.VITAL

    def __init__(self, party: Set[int]) -> None:
        self._party = party
        self._fighters: list[Named] = []
        self._in_blows: set[int] = set()  # who has attacked the party, been attacked by it, or been hurt by the GM
        self._rounds = 1
        self._damage: Counter[str] = Counter()
        self._foes: dict[int, Wounds] = {}  # the latest of each
        self._lost_spells: list[ConcentrationEnded] = []
        self.is_over = False

    def add(self, event: Event) -> None:
        if event.action in (Action.START_FIGHT, Action.JOIN_FIGHT, Action.END_TURN, Action.STRIKE_AT, Action.USE_POWER):
            self._fighters += event.who
        self._in_blows |= self._opponents(event)
        for turn in event.all_of(TurnBegins):
            self._rounds = max(self._rounds, turn.round)
        for wounds in event.all_of(Wounds):
            self._fighters.append(wounds.who)
            if wounds.who.id not in self._party:
                self._foes[wounds.who.id] = wounds
            elif wounds.change < 0:
                self._damage[wounds.who.name] -= wounds.change
        if event.action is Action.CONCENTRATE:
            self._lost_spells += event.all_of(ConcentrationEnded)
        self.is_over = event.action is Action.END_FIGHT

    def _opponents(self, event: Event) -> set[int]:
        hurt = {wounds.who.id for wounds in event.all_of(Wounds) if wounds.change < 0}
        if event.action not in (Action.STRIKE_AT, Action.USE_POWER):
            # A wound with no attacker, as a secret attack leaves in the players' record, could be anyone's work.
            return {who.id for who in self._fighters} if hurt & self._party else hurt
        involved = {who.id for who in (*event.who, *event.whom)} | hurt
        return involved if involved & self._party else set()

    def sentences(self) -> list[str]:
        friends = names(who for who in self._fighters if who.id in self._party)
        others = [who for who in self._fighters if who.id not in self._party]
        down = {who for who, wounds in self._foes.items() if wounds.life in FALLEN}
        # A place in the turn order makes nobody an enemy, unless no blow or fall was logged to tell by.
        opponents = [who for who in others if who.id in self._in_blows | down] or others
        foes = names(opponents)
        opening = f"{friends} fought {foes}" if friends and foes else f"{friends or foes or 'They'} fought"
        length = count(self._rounds, "round")
        told = [f"{opening} for {length}" if self.is_over else f"{opening} for {length}, and it is not over"]
        if rest := {who.id: who for who in others if who not in opponents}:
            told.append(f"{names(rest.values())} {'was' if len(rest) == 1 else 'were'} there too")
        if killed := [wounds.who for wounds in self._foes.values() if wounds.life == "dead"]:
            told.append(f"{names(killed)} {'was' if len(killed) == 1 else 'were'} killed")
        if fallen := [wounds.who for wounds in self._foes.values() if wounds.life in ("dying", "stable")]:
            told.append(f"{names(fallen)} fell")
        if lost := dict.fromkeys(f"{each.who.name} lost hold of {each.spell}" for each in self._lost_spells):
            told.append(listed(lost))
        if self._damage:
            told.append(listed(f"{name} took {damage} damage" for name, damage in self._damage.items()))
        return told


def tell(chapter: Chapter, event: Event) -> None:
    """Add an event to the fight in progress. A turn starts one too, since a fight may have begun last evening."""
    is_a_turn = event.action in (Action.JOIN_FIGHT, Action.END_TURN)
    if event.action is Action.START_FIGHT or (is_a_turn and not chapter.is_in_fight):
        chapter.turning_point("fight", FightThread(chapter.party))
    fight = chapter.latest("fight", FightThread)
    if fight and not fight.is_over:
        fight.add(event)
        chapter.is_in_fight = not fight.is_over
