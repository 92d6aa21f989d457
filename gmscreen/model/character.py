"""A PC or an NPC: the sheet, and everything that goes along from scene to scene."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from gmscreen.model.origins import CharacterOrigin
from gmscreen.model.pictures import Picture
from gmscreen.model.powers import Repertoire
from gmscreen.rules.check import ExtraDice, RollKind
from gmscreen.rules.conditions import PRONE
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.health import Health
from gmscreen.rules.life import FALLEN, Body
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Clock, Count, Prose, Record, Small, Sum
from gmscreen.rules.sheet import Sheet, covers

Until = Literal["", "scene", "rest"]


class Countdown(Record, frozen=True):
    """An effect's timer in a fight: it ends when this character's turn has begun, or ended, so many times."""

    turn_of: int
    times: Count
    at_its_end: bool = False


class EndingSave(Record, frozen=True):
    """The save that ends an effect, made as each of its bearer's turns ends. With no skill it is a plain d20."""

    skill: str = ""
    dc: Small = 10
    is_due: bool = False
    cause: str = ""  # the power. All that it left ends with one save.
    is_magical: bool = False


class Concentration(Record, frozen=True):
    spell: str
    saves_due: tuple[Small, ...] = ()  # the DC of each save that damage has called for, oldest first
    ends: Clock | None = None
    slot: Small = 0  # the level that it was cast at
    victims: tuple[int, ...] = ()  # those whom it caught, if it does nothing once they are all free of it
    is_in_effects: bool = False  # A victim is free of it once the effects that it left there have ended.


class Effect(Record, frozen=True):
    """A lasting bonus or penalty. It ends with `until`, at the clock time `ends`, or by hand."""

    name: str
    value: Small
    skills: tuple[str, ...] = ()  # with none, it covers all
    until: Until = ""
    ends: Clock | None = None
    countdown: Countdown | None = None
    condition: bool = False  # it is the rule set's condition of this name, and has no value of its own
    dice: ExtraDice | None = None  # thrown with each roll that it covers, such as a blessing's 1d4
    source: int | None = None  # who caused a condition, such as the grappler
    ongoing: DamagePart | None = None  # taken as each of its bearer's turns starts
    save: EndingSave | None = None
    held_by: int | None = None  # the caster with whose concentration it ends

    def covers(self, skill: str, kind: RollKind = "checks") -> bool:
        """Whether it applies to a roll. Among its `skills` may be a whole kind of roll, such as "saves"."""
        if self.condition or self.ongoing:
            return False
        return not self.skills or kind in self.skills or any(covers(named, skill) for named in self.skills)


class Exchange(Record, frozen=True):
    """A line of what an NPC remembers of the party: a check and who made it, or else a `note`."""

    clock: Clock
    attitude: str  # afterwards
    speaker: str = ""
    skill: str = ""
    objective: str = ""
    total: Sum = 0
    outcome: Outcome | None = None
    setback: bool = False
    note: str = ""
    secret: bool = False  # the players did not see the roll


class Fear(Record, frozen=True):
    """Who has intimidated an NPC, and the attitude that it will have once that character has gone."""

    of: int
    afterwards: str
    secret: bool = False  # the players did not see the roll


class Rebuff(Record, frozen=True):
    """An NPC will not listen to this speaker and skill again until then."""

    who: int
    skill: str
    until: Clock
    secret: bool = False  # the players did not see the roll


class Standing(Record, frozen=True):
    """How an NPC stands towards the party."""

    attitude: str | None = None  # None is the middle of the ladder
    progress: Count = 0
    sways: Mapping[str, Annotated[int, msgspec.Meta(ge=-1, le=1)]] = {}  # by skill or objective
    history: tuple[Exchange, ...] = ()
    tried: bool = False  # in this conversation, under rules that frown on a second try
    fear: Fear | None = None
    rebuffs: tuple[Rebuff, ...] = ()
    # What the players believe, once there has been a secret roll. None means that they know the truth.
    known_attitude: str | None = None
    known_progress: Count | None = None
    only_rolled: bool = False  # the attitude is what rolls left, and the GM has never set one

    def as_known(self) -> "Standing":
        """The standing as the players believe it to be: as if no secret roll had been made."""
        return msgspec.structs.replace(
            self,
            attitude=self.known_attitude or self.attitude,
            progress=self.progress if self.known_progress is None else self.known_progress,
            fear=None if self.fear and self.fear.secret else self.fear,
            rebuffs=tuple(rebuff for rebuff in self.rebuffs if not rebuff.secret),
            known_attitude=None,
            known_progress=None,
        )


class FailedTask(Record, frozen=True):
    """A named task that a character may not try again with that skill."""

    skill: str
    task: str  # folded


class Character(Record, frozen=True):
    id: int
    name: str
    pc: bool = False
    sheet: Sheet = Sheet()
    notes: Prose = ""
    away: bool = False
    ally: bool = False
    deaf: bool = False
    blind: bool = False
    construct: bool = False
    vehicle: bool = False
    unseen: bool = False  # the players do not know that this NPC exists
    distracted: bool = False
    standing: Standing = Standing()
    health: Health = Health()
    effects: tuple[Effect, ...] = ()
    failed: tuple[FailedTask, ...] = ()
    block: Prose = ""  # the whole stat block that it was imported from
    kind: int | None = None  # one of the campaign's kinds
    own: Repertoire = Repertoire()  # what it has beside its kind's
    spent: Mapping[str, Count] = {}  # how many uses are gone, by what they are counted under
    concentration: Concentration | None = None
    origin: CharacterOrigin | None = None  # what an import gave, to tell the GM's edits from it
    portrait: Picture | None = None
    deals: Small | Literal["weapons"] | None = None  # a PC's damage in a round if all hits, for a fight's forecast

    @property
    def body(self) -> Body:
        return Body(self.sheet, self.health, self.with_party)

    @property
    def fallen(self) -> bool:
        return self.health.life in FALLEN

    @property
    def with_party(self) -> bool:
        return self.pc or self.ally

    def sources_of(self, condition: str) -> set[int]:
        """The ids of those who are known to have caused one of this character's conditions."""
        held = (each for each in self.effects if each.condition and each.name.lower() == condition.lower())
        return {each.source for each in held if each.source is not None}

    def standing_up(self) -> "Character":
        """The same character, no longer prone."""
        effects = tuple(each for each in self.effects if not (each.condition and each.name.lower() == PRONE))
        return self if effects == self.effects else replace(self, effects=effects)
