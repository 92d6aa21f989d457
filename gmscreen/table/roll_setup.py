"""What is selected and loaded, and how that follows the campaign."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import ThrowDice
from gmscreen.game import Game
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.turns import acting
from gmscreen.odds.question import Question
from gmscreen.table import usual_rolls
from gmscreen.table.roles import PartyRoles, RoleName
from gmscreen.table.selection import Selection

AnyRoll = TypeVar("AnyRoll", bound=Rolling)


class RollSetup:
    """A game, with the selection, the roles and the one roll that is loaded and waits for its dice.

    It keeps them in step with each other and with the campaign. `Table` adds playing.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.roles = PartyRoles(game.newest_first)
        self.roll: Rolling | None = None  # with its options, and without its dice
        self.check = RollCheck((), game.campaign.rules.passives[0])  # the plain check that `roll` falls back on
        # Counts changes to the campaign and the roles. Two campaigns are equal if they differ only in their order.
        self.version = 0
        self._selection = Selection()
        self._selected_at = 0  # how many entries the log had
        self._seen = game.campaign
        self._waiting: Rolling | None = None  # the rest of a multiattack, for after any save that it calls for
        self._written: RollCheck | None = None  # the check of the room's text that was last loaded
        self._plan: Sequence[Question] = ()  # the steps left of a choice that is being played
        if who := acting(game.campaign):
            self._load_turn_of(who)
        self._keep_roll_possible()
        game.subscribe(self.refresh)

    def on_changed(self) -> None:
        """Called when the campaign, the selection or the loaded roll has changed."""

    def on_loaded(self) -> None:
        """Called when a roll has been loaded and is ready for its dice."""

    def on_turn(self) -> None:
        """Called when a turn begins."""

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    # The selection

    @property
    def selected(self) -> list[Character]:
        return self._selection.characters(self.campaign)

    @property
    def ids(self) -> tuple[int, ...]:
        """The ids of the selected characters."""
        return tuple(who.id for who in self.selected)

    @property
    def pc(self) -> Character | None:
        return self._selection.pc(self.campaign)

    @property
    def npc(self) -> Character | None:
        return self._selection.npc(self.campaign)

    def select(self, ids: Iterable[int]) -> None:
        """Select characters. The loaded roll becomes theirs if it can, so that the two never disagree."""
        self._select(ids)
        self._selected_at = self.game.entries
        if self.roll and self.selected and not self._is_about_selection(self.roll):
            self._plan = ()
            self._hold(self._for_selection(self.roll))
        self.refresh()

    def toggle(self, who: int) -> None:
        """Add a character to the selection, or take that one out of it."""
        self.select(set(self.ids).symmetric_difference({who}))

    def _select(self, ids: Iterable[int]) -> None:
        self._selection.select(self.campaign, ids)

    def _is_about_selection(self, roll: Rolling) -> bool:
        if isinstance(roll, ThrowDice):
            return False
        return not roll.has_choice_of_roller or set(self.ids) == set(roll.subjects(self.campaign))

    def _for_selection(self, roll: Rolling) -> Rolling | None:
        theirs = roll.for_selection(self.campaign, self.selected)
        if theirs is None and roll.area is Area.STEALTH:
            return usual_rolls.of_stealth(self.campaign, self.selected)
        if isinstance(theirs, RollCheck):  # A task that was made harder or easier for one is not so for the next.
            return replace(theirs, approach=replace(theirs.approach, shifts=(), impossible=False))
        return theirs

    def assign(self, role: RoleName, who: int) -> None:
        self.roles.assign(role, who)
        self.version += 1
        self.refresh()

    def aim(self, attacker: int, target: int) -> None:
        """Give an attacker a target, for the attack that is loaded too."""
        self.roles.aim(attacker, target)
        self.version += 1
        roll = self.roll
        if roll and roll.area is Area.FIGHT and attacker in roll.subjects(self.campaign) and roll.aimed_at():
            self.load(roll.for_selection(self.campaign, [self.campaign.character(target)]) or roll)
        else:
            self.refresh()

    # The loaded roll

    def load(self, roll: Rolling) -> None:
        """Load a roll in place of the last, and select whom it is about."""
        self._plan = ()
        self._load(roll)
        self._selected_at = self.game.entries
        self.refresh()
        self.on_loaded()

    def load_written(self, check: RollCheck) -> None:
        """Load a check of the room's text. If several PCs were selected since the last action, they all roll it."""
        if len(self.ids) > 1 and self._selected_at == self.game.entries and all(who.pc for who in self.selected):
            check = replace(check, who=self.ids)
        self._written = check
        self.load(check)

    def load_usual(self, area: Area) -> None:
        """Load the roll that the GM most likely wants on turning to stealth, talk, travel or a fight."""
        if roll := self._usual_roll(area):
            self.load(roll)

    def _usual_roll(self, area: Area) -> Rolling | None:
        match area:
            case Area.STEALTH:
                return usual_rolls.of_stealth(self.campaign, self.selected)
            case Area.TALK:
                return usual_rolls.of_talk(self.campaign, self.roles.speaker(self.campaign), self.npc, self.roll)
            case Area.TRAVEL:
                return usual_rolls.of_travel(self.campaign, self.roles)
            case Area.FIGHT:
                return usual_rolls.of_fight(self.campaign, self.roles)
        return None

    def _load(self, roll: Rolling) -> None:
        self._hold(roll.unthrown())
        subjects = roll.subjects(self.campaign)
        is_turned_to_target = bool(roll.aimed_at()) and self.ids == roll.aimed_at() and roll.area is Area.TALK
        if subjects and not is_turned_to_target:
            self._select(subjects)

    def _hold(self, roll: Rolling | None) -> None:
        """Make it the loaded roll, and remember who takes which part in it."""
        self.roll = roll
        if roll is None:
            return
        if isinstance(roll, RollCheck):
            self.check = self._unlinked_if_changed(roll)
            self.roll = self.check
            return
        self.check = RollCheck((), self.campaign.rules.passives[0])
        for target in roll.aimed_at():
            self._selection.turn_to(self.campaign, target)
            for who in roll.subjects(self.campaign):
                if roll.area is Area.TALK:
                    self.roles.assign("speaker", who)
                elif roll.area is Area.FIGHT:
                    self.roles.aim(who, target)

    def _unlinked_if_changed(self, check: RollCheck) -> RollCheck:
        """Unlink the check from the room's text if its skill was changed."""
        source = self._written
        if source and source.written == check.written and source.skill == check.skill:
            return check
        return replace(check, written="")

    def holds(self, roll: Rolling) -> bool:
        """Whether that roll is the loaded one, with whatever options."""
        return self.roll is not None and replace(self.roll, approach=roll.approach) == roll

    def amend(self, roll: Rolling) -> None:
        """Replace the loaded roll by an edit of it, and leave the selection as it is."""
        self._hold(roll)
        self.refresh()

    def adjust(self, approach: Approach) -> None:
        """Give the loaded roll other options."""
        if self.roll:
            self.amend(replace(self.roll, approach=approach))

    def choose_options(self, **changes: Any) -> None:
        """Change some fields of the loaded roll's `Approach`, and make it ready for its dice."""
        if self.roll:
            self.adjust(replace(self.roll.approach, **changes))
            self.on_loaded()

    # Following the campaign

    def refresh(self) -> None:
        """Catch up with the campaign, which may have changed by an undo or a correction too, and tell the views."""
        if self.campaign is not self._seen:
            before = self._seen
            self._seen = self.campaign
            self.version += 1
            self._follow(before)
        self._keep_roll_possible()
        self.on_changed()

    def _follow(self, before: Campaign) -> None:
        self._plan = ()
        if self.campaign.live != before.live:
            self._written = None
            self._hold(RollCheck((), self.check.skill))
        elif before.scene.fight and not self.campaign.scene.fight:
            self._leave_the_fight()
        with suppress(Refusal):  # What it was about has gone, which `_keep_roll_possible` sees to.
            if self.roll and self.roll.is_finished(self.campaign) and not self.roll.is_finished(before):
                self.roll = None
            if self.roll and self.roll.area is Area.FIGHT and self.roll.aimed_at():
                from gmscreen.table.targeting import without_the_dropped

                self.roll = without_the_dropped(before, self.campaign, self.roll)
        self._follow_the_turn(before)

    def _leave_the_fight(self) -> None:
        """Fall back on a plain check, by someone who can make it."""
        if self.roll and self.roll.area is Area.FIGHT:
            self.roll = None  # A stray Enter must strike nobody once the fight is over.
        if isinstance(self.roll, RollCheck | None):
            able = [who for who in self.campaign.present if not self.campaign.hindrance(who)]
            still = [who for who in self.selected if who in able]
            if chosen := still or sorted(able, key=lambda who: not who.pc)[:1]:
                self._select(who.id for who in chosen)

    def _follow_the_turn(self, before: Campaign) -> None:
        """Select whoever comes to act, and load the roll that the turn starts with."""
        fight = self.campaign.scene.fight
        earlier = before.scene.fight
        who = acting(self.campaign)
        if fight is None or who is None:
            return
        if not earlier or (earlier.round, earlier.turn) != (fight.round, fight.turn):
            self._load_turn_of(who)
            self.on_turn()
        elif who.id in fight.owe_death_saves and who.id not in earlier.owe_death_saves:  # Her save was undone.
            self._load_turn_of(who)

    def _load_turn_of(self, who: Character) -> None:
        self._waiting = None
        self._select([who.id])
        self.check = RollCheck((), self.campaign.rules.passives[0])
        self._hold(self._usual_roll(Area.FIGHT))

    @property
    def why_idle(self) -> str:
        """Why nothing is loaded for whoever acts, so that a die meant for an attack rolls no check. It may be empty."""
        who = acting(self.campaign)
        return usual_rolls.why_idle(self.campaign, who) if who and not self.roll and self.ids == (who.id,) else ""

    def _keep_roll_possible(self) -> None:
        """Replace a roll that can no longer be made, even by overruling, with a plain check of the selection."""
        prepared = [check.name for check in self.campaign.scene.prepared]
        if self.check.prepared and self.check.prepared not in prepared:
            self.check = RollCheck((), self.check.skill)
        self.check = _without_absent(self.campaign, replace(self.check, who=self.ids))
        if self.roll and not isinstance(self.roll, RollCheck):
            with suppress(Refusal):
                roll = _without_absent(self.campaign, self.roll)
                replace(roll, approach=Approach()).plan(self.campaign, planning(force=True))
                self.roll = roll
                return
        self.roll = self.check if self.check.who and not self.why_idle else None


def _without_absent(campaign: Campaign, roll: AnyRoll) -> AnyRoll:
    """The roll without any helper or opponent who has gone, or who now rolls it."""
    approach = roll.approach
    if not approach.helpers and not approach.opponents:
        return roll
    rollers = roll.rollers(campaign)
    able = {who.id for who in campaign.present}.difference(rollers)
    helpers = tuple(helper for helper in approach.helpers if able.issuperset(helper.who) and len(rollers) == 1)
    opponents = tuple(side for side in approach.opponents if able.issuperset(side.who))
    return replace(roll, approach=replace(approach, helpers=helpers, opponents=opponents))
