"""The game as the panels share it: the one selection, who has which role, and the one roll that is in the tray."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import Request, planning
from gmscreen.engine.rolling import Group, Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.checks.check import RollCheck
from gmscreen.game import Game
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.turns import acting
from gmscreen.odds.question import Question
from gmscreen.rules.check import Target

Roll = TypeVar("Roll", bound=Rolling)


class Session(QObject):
    changed = Signal()  # The campaign, the selection or the roll in the tray has changed.
    loaded = Signal()  # The GM has set a roll up, so the tray takes the keyboard.
    asked = Signal()  # The question that the odds follow may have changed. It also follows every `changed`.
    roll_wanted = Signal()  # A panel's button stands in for the tray's own.
    fight_began = Signal()
    turn_began = Signal()
    line_aimed = Signal(object)  # A target for the line in the command bar.

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.roll: Rolling | None = None  # what is in the tray, with its options and without its dice
        self.check = RollCheck((), game.campaign.rules.passives[0])  # the roller's, which the tray falls back on
        self.typed: Question | None = None  # the line in the command bar, while it is a roll
        self.subject = ""  # what the reference is to show: a skill, or an article's key
        # Views compare this and not campaigns, two of which are equal if they differ only in their order.
        self.version = 0
        self._versioned_campaign = game.campaign
        self.follows_selection = True
        self._picked: tuple[int, ...] = ()
        self._attack_to_resume: Rolling | None = None  # while its damage is in the tray
        self._picked_after = 0  # how many entries the log had by then
        self._last_pc = 0
        self._last_npc = 0
        self._roles: dict[str, int] = {}
        self._written: RollCheck | None = None  # the check of this room's text that was last loaded
        self._mend_roll()
        game.subscribe(self.tell)

    def tell(self) -> None:
        """Has every view catch up."""
        if self.campaign is not self._versioned_campaign:
            if self.campaign.live != self._versioned_campaign.live:
                self._use_check(RollCheck((), self.check.skill))
                self._written = None
            self._drop_if_finished(self._versioned_campaign)
            self._follow_the_turn(self._versioned_campaign)
            self._versioned_campaign = self.campaign
            self.version += 1
        self._mend_roll()
        self.changed.emit()
        self.asked.emit()

    def _drop_if_finished(self, before: Campaign) -> None:
        with suppress(Refusal):  # What it was about has gone, which `_mend_roll` sees to.
            if self.roll and self.roll.is_finished(self.campaign) and not self.roll.is_finished(before):
                self.roll = None

    def _follow_the_turn(self, before: Campaign) -> None:
        """Whoever comes to act is selected, and the tray has her roll if she is dying, or else her first attack."""
        fight = self.campaign.scene.fight
        earlier = before.scene.fight
        who = acting(self.campaign)
        if fight is None or who is None or (earlier and (earlier.round, earlier.turn) == (fight.round, fight.turn)):
            return
        self.mark([who.id])
        self._use_check(RollCheck((), self.campaign.rules.passives[0]))
        if who.health.dying:
            self.roll = DeathSave(who.id)
            self.follows_selection = False
        elif who.block and not who.fallen:
            self._hold_first_attack(who)
        self.turn_began.emit()
        if earlier is None and before.live == self.campaign.live:
            self.fight_began.emit()

    def _hold_first_attack(self, who: Character) -> None:
        from .aiming import opening_attack, target_role

        attack = opening_attack(self.campaign, who, self._roles.get(target_role(who)))
        if attack and attack.at:
            self._roles[target_role(who)] = attack.at
            self.roll = attack
            self.follows_selection = False

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    # The selection

    @property
    def picked(self) -> list[Character]:
        """Those selected who are still here, or else the first who is."""
        campaign = self.campaign
        existing = (campaign.cast[who] for who in self._picked if who in campaign.cast)
        here = [
            who for who in existing if (who.pc and who.id not in campaign.elsewhere) or who.id in campaign.scene.cast
        ]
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
        """The NPC who was last picked alone. Until one is, one with an attitude is the likeliest to be talked to.

        One who has fallen gives way to the others, unless she is selected.
        """
        here = self.campaign.npcs_here
        likely = [npc for npc in here if not npc.fallen or npc.id in self._picked] or here
        npcs = sorted(likely, key=lambda npc: (npc.fallen, npc.standing.attitude is None))
        return _this_or_first(npcs, self._last_npc)

    def pick(self, ids: Iterable[int]) -> None:
        self.mark(ids)
        self.tell()

    def mark(self, ids: Iterable[int]) -> None:
        """Picks without refreshing the views, for when a change is about to refresh them anyway."""
        wanted = set(ids)
        self._picked_after = self.game.entries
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

    # Roles

    def role(self, name: str, best_first: Sequence[Character]) -> Character | None:
        """Who is the navigator, the healer or the speaker. It stays hers while she is among those who may."""
        return _this_or_first(best_first, self._roles.get(name, 0))

    def assign(self, name: str, who: int) -> None:
        self._roles[name] = who
        self.version += 1
        self.tell()

    # The tray

    def load(self, roll: Rolling, subject: str = "", *, follows_selection: bool = False) -> None:
        """Puts a roll in the tray, in place of the last. A plain check's rollers are always the selection."""
        self.roll = roll.unthrown()
        self.typed = None
        self.follows_selection = follows_selection
        if isinstance(self.roll, RollCheck):
            self._use_check(self._written_only_if_still(self.roll))
            subject = subject or self.check.skill
        if self.follows_selection and roll.rollers(self.campaign):
            self.mark(roll.rollers(self.campaign))
        self.subject = subject or self.subject
        self.tell()
        self.loaded.emit()

    def load_written(self, check: RollCheck) -> None:
        """Loads a check of the room's text. Several PCs who were picked since the last action all roll it."""
        if len(self.ids) > 1 and self._picked_after == self.game.entries and all(who.pc for who in self.picked):
            check = replace(check, who=self.ids)
        self._written = check
        self.load(check)

    def _written_only_if_still(self, check: RollCheck) -> RollCheck:
        """With another skill it is another check, and must not mark the one in the text as tried."""
        source = self._written
        if source and source.written == check.written and source.skill == check.skill:
            return check
        return replace(check, written="")

    @property
    def for_trackers(self) -> object:
        """What a tracker depends on. It shows nothing of a plain check, so it need not follow one's dragged target."""
        roll = None if isinstance(self.roll, RollCheck) else self.roll
        return self.version, self.ids, self.pc, self.npc, roll

    def holds(self, roll: Rolling) -> bool:
        """Whether that roll is in the tray, with whatever options."""
        return self.roll is not None and replace(self.roll, approach=roll.approach) == roll

    def adjust(self, approach: Approach) -> None:
        """Changes the options of the roll in the tray."""
        if self.roll:
            self.roll = replace(self.roll, approach=approach)
            self.tell()

    def choose_options(self, **changes: Any) -> None:
        """Changes some of them, and gives the tray the keyboard for the die."""
        if self.roll:
            self.adjust(replace(self.roll.approach, **changes))
            self.loaded.emit()

    def play_tray(self, request: Request, *, force: bool) -> None:
        """Afterwards the tray keeps what describes the task, for the next roller. What was one roller's luck goes."""
        before = self.roll
        if before and isinstance(request, Rolling):
            old = before.approach
            kept = Approach(old.target, old.shifts, task=old.task, opponents=old.opponents, secret=old.secret)
            self.roll = self._after_once(before) if before.once else replace(before, approach=kept)
        try:
            entry = self.game.apply(request, force=force)
        except Refusal:
            self.roll = before
            raise
        was_her_turns_roll = isinstance(request, DeathSave) and self.campaign.scene.fight is not None
        if was_her_turns_roll or (isinstance(request, Rolling) and self._is_now_forbidden()):
            self.roll = None
            self.tell()
        if isinstance(request, Rolling) and (following := request.next_roll(self.campaign, entry.event)):
            self._attack_to_resume = self.roll
            self.load(following)

    def _is_now_forbidden(self) -> bool:
        """One that follows the selection stays while any PC may make it."""
        roll = self.roll
        if roll is None or isinstance(roll, RollCheck):
            return False
        others = [roll.rolled_by(pc.id) for pc in self.campaign.party] if self.follows_selection else []
        for each in filter(None, (roll, *others)):
            with suppress(Refusal):
                each.plan(self.campaign, planning())
                return False
        return True

    def _after_once(self, roll: Rolling) -> Rolling | None:
        """Damage gives way to the attack that dealt it, for an attacker who has another."""
        attack = self._attack_to_resume
        self._attack_to_resume = None
        if attack and attack.aimed_at() == roll.aimed_at() and attack.rollers(self.campaign) == self.ids:
            return attack
        return None

    def _use_check(self, check: RollCheck) -> None:
        self.check = check
        self.roll = check
        self.follows_selection = True

    def _mend_roll(self) -> None:
        """Keeps the tray's roll one that can be made. If it no longer is, the roller's check takes its place."""
        prepared = [check.name for check in self.campaign.scene.prepared]
        if isinstance(self.roll, RollCheck):
            self.check = self.roll
        if self.check.prepared and self.check.prepared not in prepared:
            self.check = RollCheck((), self.check.skill)
        if self.roll is not None and not isinstance(self.roll, RollCheck):
            self.roll = self._if_possible(self.roll)
            if self.roll:
                self.check = replace(self.check, who=self.ids)
                return
        self.follows_selection = True
        self.check = self._for_those_here(self.check)
        self.roll = self.check if self.ids else None

    def _for_those_here(self, roll: Roll) -> Roll:
        """With the selection as its rollers, if it follows that, and without helpers or opponents who have gone."""
        if self.follows_selection and isinstance(roll, Group):
            roll = replace(roll, who=self.ids)
        elif self.follows_selection and self.pc:
            roll = roll.rolled_by(self.pc.id) or roll
        rollers = roll.rollers(self.campaign)
        able = {who.id for who in self.campaign.present}.difference(rollers)
        helpers = tuple(helper for helper in roll.approach.helpers if able.issuperset(helper.who) and len(rollers) == 1)
        opponents = tuple(side for side in roll.approach.opponents if able.issuperset(side.who))
        return replace(roll, approach=replace(roll.approach, helpers=helpers, opponents=opponents))

    def _if_possible(self, roll: Rolling) -> Rolling | None:
        """The roll for those who are here, if it can be made with the GM's word and whatever its options."""
        try:
            roll = self._for_those_here(roll)
            replace(roll, approach=Approach()).plan(self.campaign, planning(force=True))
        except Refusal:
            return None
        return roll

    # The odds

    @property
    def question(self) -> Question | None:
        """What the odds follow: a roll that is being typed, or else the tray's."""
        if self.typed:
            return self.typed
        return Question(self.roll, force=True) if self.roll else None

    def aim(self, target: Target) -> None:
        """Gives a new target to whatever the odds follow."""
        if self.typed:
            self.line_aimed.emit(target)
        elif self.roll:
            self.adjust(replace(self.roll.approach, target=target))

    def follow_line(self, question: Question | None, subject: str = "") -> None:
        self.typed = question
        self.subject = subject or self.subject
        self.asked.emit()


def _this_or_first(cast: Sequence[Character], wanted: int) -> Character | None:
    first = cast[0] if cast else None
    return next((who for who in cast if who.id == wanted), first)
