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
    changed = Signal()  # The campaign or the selection has changed.
    asked = Signal()  # The roll being set up may have changed. It also follows every `changed`.
    loaded = Signal(object)  # a roll for the roller to take up

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.subject = ""  # what the reference is to show: a skill, or an article's key
        # Views compare this and not campaigns, two of which are equal if they differ only in their order.
        self.version = 0
        self._versioned_campaign = game.campaign
        self._askers: list[Asker] = []  # the one touched last is last
        self._picked: tuple[int, ...] = ()
        self._last_pc = 0
        self._last_npc = 0
        self._telling = False
        game.subscribe(self.tell)

    def tell(self) -> None:
        """Has every view catch up."""
        if self.campaign is not self._versioned_campaign:
            self._versioned_campaign = self.campaign
            self.version += 1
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
        """Those selected who are still here, or else the first who is."""
        campaign = self.campaign
        existing = (campaign.cast[who] for who in self._picked if who in campaign.cast)
        here = [who for who in existing if who.pc or who.id in campaign.scene.cast]
        return here or campaign.present[:1]

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(who.id for who in self.picked)

    @property
    def pc(self) -> Character | None:
        """The PC who was last picked alone."""
        return _this_or_first(self.campaign.party, self._last_pc)

    @property
    def npc(self) -> Character | None:
        """The NPC who was last picked alone. Until one is, one with an attitude is the likeliest to be talked to."""
        npcs = sorted(self.campaign.npcs_here, key=lambda npc: npc.standing.attitude is None)
        return _this_or_first(npcs, self._last_npc)

    def pick(self, ids: Iterable[int]) -> None:
        self.mark(ids)
        self.tell()

    def mark(self, ids: Iterable[int]) -> None:
        """Picks without refreshing the views, for when a change is about to refresh them anyway."""
        wanted = set(ids)
        self._picked = tuple(who for who in self.campaign.cast if who in wanted)
        if len(self._picked) != 1:
            return
        who = self.campaign.cast[self._picked[0]]
        if who.pc:
            self._last_pc = who.id
        else:
            self._last_npc = who.id

    def toggle(self, who: int) -> None:
        self.pick(set(self.ids).symmetric_difference({who}))

    @property
    def question(self) -> Question | None:
        asker = self.asker
        return asker.question() if asker else None

    @property
    def asker(self) -> Asker | None:
        """Of those that have a roll set up, the one touched last."""
        return next((asker for asker in reversed(self._askers) if asker.question()), None)

    def follow(self, asker: Asker, subject: str = "") -> None:
        """Turns the odds to this asker's roll, and the reference to its subject."""
        self._askers = [other for other in self._askers if other is not asker]
        self._askers.append(asker)
        if subject:
            self.subject = subject
        self.ask_again()

    def offer(self, asker: Asker) -> None:
        """Adds an asker that is followed only while no other has a question."""
        if asker not in self._askers:
            self._askers.insert(0, asker)
        self.ask_again()

    def drop(self, asker: Asker) -> None:
        self._askers = [other for other in self._askers if other is not asker]
        self.ask_again()

    def ask_again(self) -> None:
        if not self._telling:  # `tell` asks once, when every panel has set its roll up afresh.
            self.asked.emit()


def _this_or_first(cast: list[Character], wanted: int) -> Character | None:
    first = cast[0] if cast else None
    return next((who for who in cast if who.id == wanted), first)
