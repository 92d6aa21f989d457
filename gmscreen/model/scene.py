"""A scene: all that can be prepared in it, and all that is true of it in play."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from gmscreen.model.character import Effect
from gmscreen.model.fight import Fight
from gmscreen.model.pictures import Picture, PrintedPage
from gmscreen.model.random_tables import Encounters
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.record import Amount, Clock, Count, Prose, Record, Small, Sum
from gmscreen.rules.stealth import CoverLevel, Hiding

ChallengeState = Literal["open", "won", "lost"]


class Position(Record, frozen=True):
    """One character's hiding, cover and distance in a scene."""

    hiding: Hiding | None = None
    cover: CoverLevel = "superior"
    place: Prose = ""  # where the character was last known to be
    distance: Count = 0  # in feet from whoever is hiding, unless the pair has its own
    suspected: bool = False


class Apart(Record, frozen=True):
    """The distance between two characters, which is the same both ways."""

    one: int
    other: int
    feet: Count

    def is_of(self, one: int, other: int) -> bool:
        return {self.one, self.other} == {one, other}


class Asked(Record, frozen=True):
    """A set question that a PC has asked, and cannot ask again in this scene."""

    who: int
    skill: str
    question: str


class Save(Record, frozen=True):
    kind: str  # as its text names it, which may be a save that the rule set lacks
    dc: Small


class Pips(Record, frozen=True):
    """The successes and failures so far at a challenge or a trap."""

    successes: Count = 0
    failures: Mapping[int, Count] = {}  # by character

    def after(self, who: int, success: bool) -> "Pips":
        if success:
            return Pips(self.successes + 1, self.failures)
        failures = {**self.failures, who: self.failures.get(who, 0) + 1}
        return Pips(self.successes, dict(sorted(failures.items())))


def known_pips_after(task: "Challenge | Trap", who: int, success: bool, *, secret: bool) -> Pips | None:
    """What the players have counted after one more roll. None while they have seen every roll."""
    if secret:
        return task.known or Pips(task.successes, task.failures)
    return task.known and task.known.after(who, success)


class Trap(Record, frozen=True):
    """A hidden thing's trap: how it is disarmed, what it does, and its state."""

    disarm: Small | None = None  # the DC; None if the text gives no way
    save: Save | None = None
    half: bool = False  # a save halves the damage, and does not avoid it
    attack: Small | None = None  # its bonus
    ranged: bool = False  # its attack is not made in melee
    damage: str = ""  # dice
    text: Prose = ""
    needs: Count = 0  # the successes that disarm it; 0 is the rule set's usual
    state: Literal["armed", "disarmed", "sprung"] = "armed"
    successes: Count = 0
    failures: Mapping[int, Count] = {}  # by character
    known: Pips | None = None  # what the players have counted, once there has been a secret roll
    damage_type: str = ""


class Concealed(Record, frozen=True):
    """Something hidden in a scene, such as a secret door or a trap."""

    name: str
    dc: Small
    skills: tuple[str, ...] = ()  # those that find it, if not the usual ones
    found_by: tuple[int, ...] = ()  # with a roll
    trap: Trap | None = None
    noticed_by: tuple[int, ...] = ()  # with a passive, by those who have since left

    def unplayed(self) -> "Concealed":
        """The thing as it was prepared: found by nobody, and with its trap armed."""
        trap = self.trap and replace(self.trap, state="armed", successes=0, failures={}, known=None)
        return replace(self, found_by=(), noticed_by=(), trap=trap)


class Tried(Record, frozen=True):
    """The last result of a check in the scene's text. For a group, it is the best roll."""

    who: str
    total: Sum
    outcome: Outcome


class Challenge(Record, frozen=True):
    """A lock or a contraption, which needs so many successes before too many failures."""

    name: str
    needs: int
    target: Target
    shared: bool = False
    skills: tuple[str, ...] = ()  # those that the GM expects; any may be tried
    successes: Count = 0
    failures: Mapping[int, Count] = {}
    known: Pips | None = None  # what the players have counted, once there has been a secret roll

    def failures_of(self, who: int) -> int:
        if self.shared:
            return sum(self.failures.values())
        return self.failures.get(who, 0)

    def state(self, who: int, most_failures: int) -> ChallengeState:
        if self.successes >= self.needs:
            return "won"
        if self.failures_of(who) >= most_failures:
            return "lost"
        return "open"


class Fact(Record, frozen=True):
    text: Prose  # empty for a blank that the GM has still to fill
    true: bool
    dealt: bool = False


class Finding(Record, frozen=True):
    """What one investigation told the party, in the order they heard it."""

    who: str
    source: str
    clock: Clock
    facts: tuple[Fact, ...]
    told: bool = True  # False if even the texts are kept from the players


class Topic(Record, frozen=True):
    name: str
    facts: tuple[Fact, ...] = ()
    findings: tuple[Finding, ...] = ()

    def is_unfinished(self, finding: Finding) -> bool:
        """Whether it still has blanks that would stand out from the prepared facts, and so give their truth away."""
        return bool(self.facts) and not all(fact.text for fact in finding.facts)


class Prepared(Record, frozen=True):
    """A check that the GM has set up in advance."""

    name: str
    skills: tuple[str, ...]
    target: Target | None = None
    texts: Mapping[str, Prose] = {}  # by outcome
    secret: bool = False
    targets: Mapping[str, Target] = {}  # for the skills that have their own

    def target_of(self, skill: str) -> Target | None:
        return self.targets.get(skill, self.target)


class Route(Record, frozen=True):
    """A journey that begins when its scene first goes live."""

    name: str
    miles: Amount
    terrain: str = "open"
    weather: str = "fair"
    map: bool = True
    begun: bool = False
    encounters: Encounters | None = None


class Choice(Record, frozen=True):
    """A plan that the party may choose. Each step is a request, in JSON as the log keeps it."""

    name: Prose
    steps: tuple[str, ...]


class WayPast(Record, frozen=True):
    """The GM's word on whether a scene has a sneak, or a talk."""

    is_offered: bool = True
    who: tuple[int, ...] = ()  # the watchers, or those talked to. With none, they are worked out from the cast.


class RoomOrigin(Record, frozen=True):
    """What the last import gave a scene, by which the next one knows the adventure and the GM's edits."""

    adventure: int  # an id that all the scenes of one adventure share
    title: str = ""  # as `Adventure.title`
    file: int | None = None  # as `Adventure.file`
    words: tuple[int, ...] = ()  # a sample of the text's words, as checksums
    traps: tuple[Concealed, ...] = ()
    occupants: Mapping[str, Count] = {}  # how many of each kind have been made, by folded name
    # Fingerprints of the names of the adventure's rooms and stat blocks, so that one which is removed stays removed.
    # A long list is dealt out among the scenes.
    contents: tuple[int, ...] = ()
    chapter: str = ""
    is_note: bool = False
    pictures: tuple[Picture, ...] = ()


class Scene(Record, frozen=True):
    id: int
    name: str
    target: Target
    threat: bool = False
    cast: tuple[int, ...] = ()  # its NPCs
    notes: Prose = ""
    read_aloud: Prose = ""
    concealed: tuple[Concealed, ...] = ()
    effects: tuple[Effect, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    topics: tuple[Topic, ...] = ()
    prepared: tuple[Prepared, ...] = ()
    route: Route | None = None
    positions: Mapping[int, Position] = {}  # by character; a default position is left out
    asked: tuple[Asked, ...] = ()
    tried: Mapping[str, Tried] = {}  # by `RollCheck.written`
    fight: Fight | None = None
    apart: tuple[Apart, ...] = ()
    choices: tuple[Choice, ...] = ()
    dilemma: Prose = ""  # the question that the choices answer
    imported_as: str = ""  # its name in the adventure that it came from, by which a later import finds it
    imported_texts: tuple[int, ...] = ()  # the fingerprints of the texts that the last import gave
    origin: RoomOrigin | None = None  # None if it was made by hand, or imported into a campaign of format 2
    chapter: str = ""
    is_note: bool = False  # the GM's background, which is listed apart and is not a place to play
    page: PrintedPage | None = None
    sneak: WayPast | None = None  # None leaves it to the text and the choices
    talk: WayPast | None = None
    rolled: Mapping[str, Sum] = {}  # the last total on each table of its text, by name
    pictures: tuple[Picture, ...] = ()
