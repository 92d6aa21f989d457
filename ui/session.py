"""The game as the panels share it, with the one selection and the roll that is being set up."""

from collections.abc import Iterable
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from gmscreen.game import Game
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.odds.question import Question
from gmscreen.rules.check import Target


class Asker(Protocol):
    """Whatever is setting up a roll. The odds panel follows the one that the GM touched last."""

    def question(self) -> Question | None: ...

    def aim(self, target: Target) -> None: ...


class Session(QObject):
    changed = Signal()
    asked = Signal()  # also follows every `changed`, once the panels have set their rolls up afresh
    loaded = Signal(object)  # a roll for the roller to take up

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.subject = ""  # what the reference is to show: a skill, or an article's key
        self._askers: list[Asker] = []
        self._picked: tuple[int, ...] = ()
        self._last = {True: 0, False: 0}  # the PC and the NPC that were picked last
        self._telling = False
        # Views compare this and not campaigns, two of which are equal if they differ only in their order.
        self.version, self._told = 0, game.campaign
        game.subscribe(self.tell)

    def tell(self) -> None:
        if self.campaign is not self._told:
            self._told, self.version = self.campaign, self.version + 1
        self._telling = True
        try:
            self.changed.emit()
        finally:
            self._telling = False
        self.asked.emit()

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    @property
    def picked(self) -> list[Character]:
        campaign = self.campaign
        there = (who for who in map(campaign.cast.get, self._picked) if who)
        return [who for who in there if who.pc or who.id in campaign.scene.cast] or campaign.present[:1]

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(who.id for who in self.picked)

    @property
    def pc(self) -> Character | None:
        return self._among(self.campaign.party, self._last[True])

    @property
    def npc(self) -> Character | None:
        # Until one is picked, an NPC who has been given an attitude is the likeliest to be talked to.
        npcs = sorted(self.campaign.npcs_here, key=lambda npc: npc.standing.attitude is None)
        return self._among(npcs, self._last[False])

    @staticmethod
    def _among(cast: list[Character], wanted: int) -> Character | None:
        return next((who for who in cast if who.id == wanted), cast[0] if cast else None)

    def pick(self, ids: Iterable[int]) -> None:
        self.mark(ids)
        self.tell()

    def mark(self, ids: Iterable[int]) -> None:
        """Picks without telling, for when a change is about to."""
        wanted, cast = set(ids), self.campaign.cast
        self._picked = tuple(who for who in cast if who in wanted)
        if len(self._picked) == 1:
            self._last[cast[self._picked[0]].pc] = self._picked[0]

    def toggle(self, who: int) -> None:
        self.pick({*self.ids} ^ {who})

    @property
    def question(self) -> Question | None:
        return self.asker.question() if self.asker else None

    @property
    def asker(self) -> Asker | None:
        return next((asker for asker in reversed(self._askers) if asker.question()), None)

    def follow(self, asker: Asker, subject: str = "") -> None:
        self._askers = [*(other for other in self._askers if other is not asker), asker]
        self.subject = subject or self.subject
        self.ask_again()

    def offer(self, asker: Asker) -> None:
        """To be followed only while nothing else has a question."""
        if asker not in self._askers:
            self._askers.insert(0, asker)
        self.ask_again()

    def drop(self, asker: Asker) -> None:
        self._askers = [other for other in self._askers if other is not asker]
        self.ask_again()

    def ask_again(self) -> None:
        if not self._telling:
            self.asked.emit()
