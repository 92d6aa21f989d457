"""What happened in one step, kept as it was: a later house rule or a new name does not rewrite it."""

from typing import TypeVar

from gmscreen.model.actions import Action, Area
from gmscreen.model.changes import Change
from gmscreen.model.draws import Role
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.rules.record import Record

C = TypeVar("C", bound=Change)


class Event(Record, frozen=True):
    """Who did what to whom, and what came of it."""

    action: Action
    who: tuple[Named, ...] = ()
    whom: tuple[Named, ...] = ()
    subject: str = ""  # the skill, or the name of the thing
    detail: str = ""
    changes: tuple[Change, ...] = ()
    rolls: tuple[Roll, ...] = ()
    party: bool = False  # `who` is the whole party
    secret: bool = False
    overruled: tuple[str, ...] = ()
    about: int | None = None  # the entry that an undo, a note or a correction refers to
    filed_under: Area | None = None  # if not its action's area
    offstage: bool = False  # no PC was in the live scene

    @property
    def area(self) -> Area:
        return self.filed_under or self.action.area

    @property
    def rollers(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.role is Role.ROLLER]

    def all_of(self, kind: type[C]) -> list[C]:
        return [change for change in self.changes if isinstance(change, kind)]

    def first_of(self, kind: type[C]) -> C | None:
        return next(iter(self.all_of(kind)), None)

    @property
    def prepares(self) -> bool:
        """Whether it wrote something for later play. Sending a character away may as well be play, so it does not."""
        if self.action in (Action.REMOVE, Action.LEAVE, Action.RESTORE):
            return False
        return self.area in (Area.PREP, Area.RULES, Area.CAST, Area.NOTE) or self.action in (Action.SWAY, Action.APART)
