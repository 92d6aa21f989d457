"""Playing requests, and loading what comes next. The window and the terminal both play through a `Table`."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.engine.request import Offer, Request, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.massive_damage import MassiveDamageSave
from gmscreen.features.care.wounds import SaveForHalf
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.due_saves import DueSave, due_saves
from gmscreen.game import Game
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.fight import SaveDue
from gmscreen.model.events import Event
from gmscreen.model.log import Entry
from gmscreen.model.turns import acting
from gmscreen.odds.question import Question
from gmscreen.table.roll_setup import RollSetup


class Table(RollSetup):
    """A game with its selection and loaded roll. It plays requests, and decides what is loaded next.

    A view shows it and sends it requests, and overrides the `on_…` methods to be told.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._is_playing = False
        self._interrupted: Rolling | None = None  # such as an attack, while its damage is loaded
        self._blows: dict[int, Rolling] = {}  # the attacks made as part of a multiattack, by their entries
        last = game.last_step() if self.campaign.scene.fight else None
        if last and (save := next(due_saves(self.campaign, last.event), None)):
            self._waiting = None if isinstance(self.roll, RollCheck) else self.roll
            self._load(save)

    def on_played(self, event: Event) -> None:
        """Called when a request has been played, just before `on_changed`."""

    def refresh(self) -> None:
        """While a request is played this waits, so that the views are told once, with the next roll loaded."""
        if not self._is_playing:
            super().refresh()

    def _follow(self, before: Campaign) -> None:
        """An undo or a redo also moves a multiattack back or on, so that no attack is lost or made twice."""
        super()._follow(before)
        last = self.game.entry(self.game.entries) if self._blows else None
        if last and last.event.action in (Action.UNDO, Action.REDO) and last.event.about in self._blows:
            blow = self._blows[last.event.about]
            self._waiting = None
            if roll := blow if last.event.action is Action.UNDO else blow.continuation(self.campaign):
                self._load(roll)
            else:
                self._hold(None)

    # Playing

    def play(self, request: Request, *, force: bool = False, line: str = "") -> Entry:
        """Play a request, and load what comes next. `line` is how it was typed, if it was."""
        before = self.campaign
        plan = self._plan
        self._is_playing = True
        try:
            entry = self.game.apply(request, force=force, line=line)
        finally:
            self._is_playing = False
        self._blows.pop(entry.number, None)  # A rehearsal that has ended may have used its number.
        if entry.event.area is not Area.MAP:
            self._plan = ()
        if entry.event.action is Action.USE_POWER:
            self.roles.note_plain_attack(entry)
        if isinstance(request, Rolling):
            if request.is_one_of_several:
                self._blows[entry.number] = request
            self._after_roll(request, entry.event)
        self.on_played(entry.event)
        self.refresh()
        self._load_due_save(request, entry.event)
        if plan and isinstance(request, Rolling):
            self._go_on_with(plan, before, request, entry.event)
        return entry

    def _load_due_save(self, played: Request, event: Event) -> None:
        """Load a save that has come due, once no other roll is called for. After the last, go back to the turn."""
        if not event.first_of(SaveDue) and not isinstance(played, DueSave):
            return
        if isinstance(played, Rolling) and played.next_roll(self.campaign, event):
            return
        if save := next(due_saves(self.campaign, event), None):
            waiting = None if isinstance(self.roll, RollCheck | DueSave) else self.roll
            self.load(save)
            self._waiting = waiting
        elif isinstance(played, DueSave) and isinstance(self.roll, RollCheck | None) and (who := acting(self.campaign)):
            self._select([who.id])
            self._hold(self._usual_roll(Area.FIGHT))
            self.refresh()

    def start(self, request: Request) -> None:
        """Load a request that has dice to take, and play any other at once."""
        if isinstance(request, RollDice):
            request = request.as_loaded()
        if isinstance(request, Rolling) and request.takes_any_dice(self.campaign):
            self.load(request)
        else:
            self.play(request)

    def take(self, offer: Offer) -> None:
        """Take up a suggested next step."""
        if offer.resisting is not None:
            self.game.resist(offer.resisting)
        elif isinstance(offer.request, Rolling) and not offer.at_once:
            self.load(offer.request)
        else:
            self.play(offer.request)

    def _after_roll(self, played: Rolling, event: Event) -> None:
        """Load the roll that the rules call for, or the same task again without the last roller's luck."""
        task = replace(played, approach=played.approach.of_the_task())
        interrupted = self._interrupted
        self._interrupted = None
        rest = played.continuation(self.campaign) or (self._waiting if _interrupts(played) else None)
        self._waiting = rest
        if following := played.next_roll(self.campaign, event):
            self._interrupted = interrupted if played.once else task
            self._load(following)
        elif rest and self._is_allowed(rest):
            self._load(rest)
        elif played.once and interrupted and interrupted.aimed_at() == played.aimed_at():
            self._load_if_repeatable(interrupted, event)
        else:
            self._load_if_repeatable(task, event)

    def _load_if_repeatable(self, roll: Rolling, event: Event) -> None:
        """Load the roll again if it makes sense, or else go on with the journey, or else load a plain check."""
        self._load(roll)
        if isinstance(roll, RollCheck) or (roll.is_repeatable(self.campaign) and self._is_allowed(roll)):
            return
        road = self.campaign.road
        if roll.area is Area.TRAVEL and (road.goal or not road.map):
            self._hold(self._usual_roll(Area.TRAVEL))
            return
        self._hold(None)
        if isinstance(roll, SaveForHalf):
            self._leave_victims()
            return
        is_victims_save = roll.area is Area.FIGHT and bool(roll.aimed_at())
        if event.rollers and not is_victims_save and event.rollers[0].skill in self.campaign.rules.skills:
            self.check = RollCheck((), event.rollers[0].skill)

    def _leave_victims(self) -> None:
        """Go back to whoever acts, or else to one victim, so that the next entry is not taken to be for them all."""
        if who := acting(self.campaign):
            self._select([who.id])
            self._hold(self._usual_roll(Area.FIGHT))
        else:
            self._select(self.ids[:1])

    def _is_allowed(self, roll: Rolling) -> bool:
        try:
            roll.plan(self.campaign, planning())
        except Refusal:
            return False
        return True

    # Playing a choice

    def play_plan(self, steps: Sequence[Question]) -> None:
        """Play the steps that roll nothing, and load the next that does. It stops once a step goes wrong."""
        for place, step in enumerate(steps):
            request = step.request
            if not isinstance(request, Rolling):
                self.play(request)
                continue
            if isinstance(request, RollCheck):
                self._written = request
            self.load(request)
            self._plan = steps[place:]
            return

    def _go_on_with(self, plan: Sequence[Question], before: Campaign, played: Rolling, event: Event) -> None:
        from gmscreen.advice.choices import went_well

        if type(played) is not type(plan[0].request):
            return
        outcome = went_well(before, played, event, self.campaign)
        if outcome is not False:
            with suppress(Refusal):  # The roll has been played, whatever has become of the next step.
                self.play_plan(plan[1:] if outcome else plan)


def _interrupts(roll: Rolling) -> bool:
    """Whether it is a save that damage calls for, after which the attacker goes on."""
    return isinstance(roll, DueSave | MassiveDamageSave)
