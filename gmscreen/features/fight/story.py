"""A fight, and a brush with death."""

from collections import Counter
from collections.abc import Set

from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.changes.care import DeathSaves, Wounds
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.names import listed
from gmscreen.rules.health import ON_HER_FEET, Life
from gmscreen.wording.threads import Thread, Weight, names, times
from gmscreen.wording.verdicts import figure


class Fight(Thread):
    weight = Weight.VITAL

    def __init__(self, party: Set[int]) -> None:
        self._party = party
        self._fighters: list[Named] = []
        self._rounds = 1
        self._damage: Counter[str] = Counter()
        self._foes: dict[int, Wounds] = {}  # the latest of each
        self.is_over = False

    def add(self, event: Event) -> None:
        if event.action in (Action.START_FIGHT, Action.JOIN_FIGHT, Action.END_TURN):
            self._fighters += event.who
        for turn in event.all_of(TurnBegins):
            self._rounds = max(self._rounds, turn.round)
        for wounds in event.all_of(Wounds):
            self._fighters.append(wounds.who)
            if wounds.who.id not in self._party:
                self._foes[wounds.who.id] = wounds
            elif wounds.change < 0:
                self._damage[wounds.who.name] -= wounds.change
        self.is_over = event.action is Action.END_FIGHT

    def sentences(self) -> list[str]:
        friends = names(who for who in self._fighters if who.id in self._party)
        foes = names(who for who in self._fighters if who.id not in self._party)
        opening = f"{friends} fought {foes}" if friends and foes else f"{friends or foes or 'They'} fought"
        length = count(self._rounds, "round")
        told = [f"{opening} for {length}" if self.is_over else f"{opening} for {length}, and it is not over"]
        if killed := [wounds.who for wounds in self._foes.values() if wounds.life == "dead"]:
            told.append(f"{names(killed)} {'was' if len(killed) == 1 else 'were'} killed")
        if fallen := [wounds.who for wounds in self._foes.values() if wounds.life in ("dying", "stable")]:
            told.append(f"{names(fallen)} fell")
        if self._damage:
            told.append(listed(f"{name} took {damage} damage" for name, damage in self._damage.items()))
        return told


class Fall(Thread):
    """One character's going down, and what became of her."""

    weight = Weight.VITAL

    def __init__(self, who: Named) -> None:
        self._who = who
        self._falls = 0
        self._lowest: int | None = None
        self._failed_saves = 0
        self._savers: list[Named] = []
        self._life: Life = "dying"
        self._rose_by = ""

    def wounded(self, wounds: Wounds, action: Action) -> None:
        was_down = wounds.was not in ON_HER_FEET
        self._life = wounds.life
        if wounds.life not in ON_HER_FEET:
            self._falls += not was_down
            if wounds.left is not None and (self._lowest is None or wounds.left < self._lowest):
                self._lowest = wounds.left
        elif was_down:
            self._rose_by = " with Second Wind" if action is Action.SECOND_WIND else ""

    def failed(self, saves: DeathSaves) -> None:
        self._failed_saves = max(self._failed_saves, saves.failures)

    def saved_by(self, healers: tuple[Named, ...]) -> None:
        self._savers += healers
        if self._life == "dying":
            self._life = "stable"

    def sentences(self) -> list[str]:
        steps = []
        if self._falls:
            depth = "" if self._lowest is None else f" to {figure(self._lowest)} hit points"
            steps.append(f"fell{times(self._falls)}{depth}")
        if self._failed_saves:
            steps.append(f"failed {count(self._failed_saves, 'death save')}")
        if self._savers:
            steps.append(f"was saved by {names(self._savers)}")
        if self._life in ON_HER_FEET:
            steps.append(f"got up again{self._rose_by}")
        elif self._life == "dead":
            steps.append("died")
        elif self._life == "stable" and not self._savers:
            steps.append("pulled through")
        return [f"{self._who.name} {listed(steps)}"] if steps else []
