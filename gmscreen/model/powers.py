"""What a creature can do in a fight, as data. It is read from text once, at import."""

from collections.abc import Iterable, Mapping
from typing import Literal

from gmscreen.names import fold
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.record import Count, Prose, Record, Small

PowerSection = Literal["trait", "action", "bonus", "reaction", "legendary", "lair"]
Refill = Literal["day", "rest", "encounter", "recharge"]  # "rest" is a short or a long one


class Uses(Record, frozen=True):
    """How often a power may be used."""

    per: Refill
    count: Count = 1
    recharge: Small = 0  # the lowest face of a d6 that brings it back
    wait: str = ""  # instead, dice for the rounds until it comes back, such as "1d4"
    shared: str = ""  # the name under which several powers, such as two breaths, share these uses


class PowerSave(Record, frozen=True):
    kind: str  # as the source's game names it: "dex" and the other abilities, or "fortitude", "reflex" or "will"
    dc: Small | None = None  # None in a spell, which takes its caster's
    half: bool = False  # A success takes half the damage. Otherwise it takes none.


class Inflicted(Record, frozen=True):
    """What a hit or a failed save leaves on its victim: a condition, ongoing damage, or a bonus or penalty."""

    condition: str = ""  # in lower case
    ongoing: DamagePart | None = None  # taken as each of the victim's turns starts
    bonus: str = ""  # a signed number or dice, such as "+1d4"
    covers: tuple[str, ...] = ()  # what the bonus applies to: skills, "checks", "saves", "attacks" or "AC"
    rounds: Count = 0  # 0 is no set time
    until: Literal["", "victim-start", "victim-end", "user-start", "user-end"] = ""  # of that one's next turn
    save_ends: bool = False  # The victim saves again as each of its turns ends.


class Power(Record, frozen=True):
    """An action or a trait. One with no attack, save, damage or effect is only text, though its uses are counted.

    With both an attack and a save, a hit deals `damage`, and the save then decides `save_damage` and `inflicts`.
    """

    name: str
    text: Prose = ""
    section: PowerSection = "action"
    attack: Small | None = None  # the bonus
    iteratives: tuple[Small, ...] = ()  # the bonuses of a full attack's further blows
    defence: str = "AC"  # or, as the source's game names it, "touch", "Fortitude", "Reflex" or "Will"
    ranged: bool = False
    threat: Small = 20  # the lowest face that threatens a critical
    multiplier: Small = 0  # of a critical, if it is not the rules' usual one
    save: PowerSave | None = None
    damage: tuple[DamagePart, ...] = ()
    save_damage: tuple[DamagePart, ...] = ()
    half_on_miss: bool = False
    heals: str = ""  # dice
    inflicts: tuple[Inflicted, ...] = ()
    is_area: bool = False  # It may have several victims.
    uses: Uses | None = None
    cost: Count = 1  # in legendary actions, in that section
    makes: str = ""  # the power or spell that it consists of, as "makes one Tail attack"
    is_unread: bool = False  # Its text has a roll that could not be read with certainty.
    makes_at: Small = 0  # the level at which it casts the spell that it `makes`, if its text gives one
    or_casts: tuple[str, ...] = ()  # the spells of one that casts a choice of them, as “Counterspell or Shield”
    ability_damage: tuple[DamagePart, ...] = ()  # as 1d4 of "Wisdom drain". It is told with `inflicts`, not applied.

    def defence_among(self, defences: Iterable[str]) -> str:
        """What its attack meets under rules with these defences: "touch", one of them, or else AC."""
        return next((name for name in (*defences, "touch") if fold(name) == fold(self.defence)), "AC")


class Multiattack(Record, frozen=True):
    """The powers of a multiattack or a full attack, by name and in order. A name is repeated for each blow."""

    powers: tuple[str, ...]
    name: str = "Multiattack"
    text: Prose = ""
    choices: tuple[str, ...] = ()  # other powers that may stand for any of them


class Spell(Record, frozen=True):
    """A power that takes its DC and attack bonus from its caster. Without a `power` it is only text."""

    name: str
    level: Small = 0
    text: Prose = ""
    school: str = ""
    levels: Mapping[str, Small] = {}  # by class, where they differ
    concentration: bool = False
    save: str = ""  # the saving throw as printed, for reading
    power: Power | None = None  # Its `attack` is 0 for a spell attack, and the caster's bonus is added.
    rays: Count = 1  # how many attacks or darts it makes
    adds_ability: bool = False  # The caster's ability modifier is added to the damage or the healing.
    per_slot: str = ""  # the dice added for each slot level above its own
    rays_per_slot: Count = 0
    grows_at: tuple[Small, ...] = ()  # the caster's levels at which a cantrip's dice are added once more
    more_rays_at: tuple[Small, ...] = ()  # those at which it makes one more attack instead
    per_caster_levels: Count = 0  # The dice are thrown once for each so many levels of the caster,
    most_times: Count = 0  # up to this many times.
    plus_per_levels: Count = 0  # 1 is added for each so many levels of the caster,
    most_plus: Count = 0  # up to this much.
    source: str = ""
    other_damage: tuple[DamagePart, ...] = ()  # dice in its text that the casting does not deal, as a later hit's
    rounds: Count = 0  # how long it lasts at most, if that is known
    repeats: bool = False  # It strikes again while its caster concentrates, as Moonbeam does.
    on_undead: Power | None = None  # what it does to them instead, as a cure spell harms them
    ends_with_victims: bool = False  # It leaves no area or weapon behind, so with no victim it needs no concentration.
    one_victim: bool = False  # It takes several only from a higher slot, as Hold Person does.


class KnownSpell(Record, frozen=True):
    name: str
    uses: Uses | None = None  # With none, it is cast at will or from a slot.
    level: Small | None = None  # the slot's level, if it takes one or is always cast higher
    takes_slot: bool = False
    dc: Small | None = None  # its own, where a block prints one for each spell


class Casting(Record, frozen=True):
    dc: Small | None = None
    attack: Small | None = None
    ability: str = ""
    caster_level: Small = 0
    slots: tuple[Count, ...] = ()  # from the first level up
    spells: tuple[KnownSpell, ...] = ()
    dc_level: Small | None = None  # the level of spell that `dc` is for. With none, it is for every spell.


class Repertoire(Record, frozen=True):
    """All that a kind of creature, or one character, can do and withstand beyond the figures of its sheet."""

    powers: tuple[Power, ...] = ()
    multiattacks: tuple[Multiattack, ...] = ()
    damage_traits: tuple[DamageTrait, ...] = ()
    immune_to: tuple[str, ...] = ()  # conditions, in lower case
    evasion: bool = False
    magic_resistance: bool = False  # advantage on saves against spells
    advantages: Mapping[str, Small] = {}  # lasting advantage (1) or disadvantage (-1), or both (0), by roll
    legendary_actions: Count = 0  # a round
    legendary_resistances: Count = 0  # a day
    regeneration: Count = 0
    regeneration_stopped_by: tuple[str, ...] = ()  # damage types, or kinds of weapon such as "silver"
    touch_ac: Small | None = None
    casting: Casting | None = None
    hit_die: Small = 0  # its sides, for a short rest
    regenerates_when_down: bool = False  # It dies only if it starts a turn at 0 hit points and does not regenerate.
    regenerates_nonlethal: bool = False  # As in 3.5: damage that does not stop it is nonlethal, and only that heals.

    def with_own(self, own: "Repertoire") -> "Repertoire":
        """A kind's repertoire with what one creature has of its own, which wins where both speak."""
        if own == _NOTHING:
            return self
        powers = {power.name.casefold(): power for power in (*self.powers, *own.powers)}
        traits = {(trait.adjustment, trait.type): trait for trait in (*self.damage_traits, *own.damage_traits)}
        return Repertoire(
            powers=tuple(powers.values()),
            multiattacks=own.multiattacks or self.multiattacks,
            damage_traits=tuple(traits.values()),
            immune_to=tuple(dict.fromkeys((*self.immune_to, *own.immune_to))),
            evasion=self.evasion or own.evasion,
            magic_resistance=self.magic_resistance or own.magic_resistance,
            advantages={**self.advantages, **own.advantages},
            legendary_actions=own.legendary_actions or self.legendary_actions,
            legendary_resistances=own.legendary_resistances or self.legendary_resistances,
            regeneration=own.regeneration or self.regeneration,
            regeneration_stopped_by=own.regeneration_stopped_by or self.regeneration_stopped_by,
            touch_ac=self.touch_ac if own.touch_ac is None else own.touch_ac,
            casting=own.casting or self.casting,
            hit_die=own.hit_die or self.hit_die,
            regenerates_when_down=self.regenerates_when_down or own.regenerates_when_down,
            regenerates_nonlethal=self.regenerates_nonlethal or own.regenerates_nonlethal,
        )


_NOTHING = Repertoire()
