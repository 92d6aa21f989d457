"""The public types. The player window receives one of these and nothing else, so this module imports no model."""

import msgspec

from gmscreen.formatting import amount, count


def _tag(class_name: str) -> str:
    """The value of a card's "card" key in JSON, which scripts rely on."""
    return class_name.removesuffix("Card").lower()


class _Public(msgspec.Struct, frozen=True, tag_field="card", tag=_tag):
    pass


class Share(msgspec.Struct, frozen=True):
    outcome: str
    chance: str  # an exact fraction
    label: str
    tone: str


class Bar(msgspec.Struct, frozen=True):
    who: str
    modifier: str
    shares: tuple[Share, ...]
    headline: str  # an exact fraction


class Curve(msgspec.Struct, frozen=True):
    who: str
    chances: tuple[str, ...]


class Shown(msgspec.Struct, frozen=True):
    who: str
    skill: str
    total: int
    outcome: str  # empty for free dice, and where the verdict would give a secret away
    label: str
    tone: str


class BlankCard(_Public, frozen=True):
    pass


class OddsCard(_Public, frozen=True):
    title: str
    subtitle: str
    bars: tuple[Bar, ...]
    by_roller: bool = False  # each bar is one roller's outcomes, and not a column for each outcome of the whole


class CurvesCard(_Public, frozen=True):
    """Odds with a secret target: the whole scale, and no marker on it."""

    title: str
    subtitle: str
    axis: str
    places: tuple[int, ...]
    curves: tuple[Curve, ...]


class ResultCard(_Public, frozen=True):
    rolls: tuple[Shown, ...]


class LadderCard(_Public, frozen=True):
    who: str
    steps: tuple[str, ...]
    attitude: str
    cost: str
    progress: int
    resolves_at: int
    tone: str


class Risk(msgspec.Struct, frozen=True):
    when: str
    chance: str  # an exact fraction: that someone fails a check


class JourneyCard(_Public, frozen=True, omit_defaults=True):
    name: str
    miles: float  # as the party believes
    goal: float
    day: int
    hours: int
    weather: str
    supplies: float
    risks: tuple[Risk, ...] = ()
    days_out: int = 1  # which day of this journey it is

    @property
    def text(self) -> str:
        return (
            f"{self.name[:1].upper()}{self.name[1:]}: {amount(self.miles)} of {count(self.goal, 'mile')}, "
            f"{count(self.supplies, 'person-day')} of supplies."
        )


class FactsCard(_Public, frozen=True):
    texts: tuple[str, ...]


class Stretch(msgspec.Struct, frozen=True):
    start: int
    end: int
    styles: tuple[str, ...]  # HTML's tags: strong, em or s


class ReadingCard(_Public, frozen=True, omit_defaults=True):
    text: str
    styled: tuple[Stretch, ...] = ()


class PictureCard(_Public, frozen=True):
    file: str  # in the campaign's attachments. It is a hash, and so tells nothing.
    width: int
    height: int


class CombatantRow(msgspec.Struct, frozen=True, omit_defaults=True):
    who: str
    state: str  # in a word, such as “hurt”
    with_party: bool
    conditions: tuple[str, ...] = ()


class OrderCard(_Public, frozen=True, omit_defaults=True):
    round: int
    combatants: tuple[CombatantRow, ...]
    acts: str
    next: str
    hindrance: str = ""  # why the turn brings no action, such as “paralyzed”


class SampledBand(msgspec.Struct, frozen=True):
    """A chance that was sampled, and is only said to lie between two percentages."""

    low: int
    high: int

    @property
    def text(self) -> str:
        if self.low == 0:
            return f"<{self.high}%"
        return f">{self.low}%" if self.high == 100 else f"{self.low}–{self.high}%"


class ChoiceOption(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    about: str  # who does it, and at what cost
    chance: str  # an exact fraction, or empty where the odds rest on a secret or are refused
    shares: tuple[Share, ...]  # first the plan working, and then each way in which it goes wrong
    sampled: SampledBand | None = None  # for a fight, in place of the chance and the shares


class ChoicesCard(_Public, frozen=True, omit_defaults=True):
    title: str
    options: tuple[ChoiceOption, ...]
    follows: bool = False  # they are the live scene's, and change as the GM edits those


class MapTile(msgspec.Struct, frozen=True):
    """A square of a map, which is black wherever there is fog."""

    x: int
    y: int
    side: int
    pixels: bytes  # red, green, blue and a byte of padding each


class Frame(msgspec.Struct, frozen=True):
    """The part of a map that fills the screen, in the map's pixels."""

    x: float
    y: float
    width: float
    height: float


class Marker(msgspec.Struct, frozen=True):
    x: int
    y: int
    number: int  # so that pointing twice at one spot gives two cards


class MapCard(_Public, frozen=True, omit_defaults=True):
    frame: Frame
    tiles: tuple[MapTile, ...] = ()
    marker: Marker | None = None


Card = (
    ChoicesCard
    | OrderCard
    | BlankCard
    | OddsCard
    | CurvesCard
    | ResultCard
    | LadderCard
    | JourneyCard
    | FactsCard
    | ReadingCard
    | PictureCard
    | MapCard
)
