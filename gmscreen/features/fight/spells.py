"""Casting a spell: its slot, its concentration, and then the power that it makes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.clock import Changed, stop_concentrating
from gmscreen.engine.measure import Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Context, Done, Offer, planning
from gmscreen.engine.rolling import Alternative, Rolling, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.fight import uses
from gmscreen.features.fight.power_results import caught, with_rolls_as_landed
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.spell_powers import Caster, power_of, rays_of
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character, Concentration
from gmscreen.model.events import Event
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.powers import Casting, KnownSpell, Power, Spell
from gmscreen.names import fold
from gmscreen.rules.conditions import PRONE

HIGHEST_SLOT = 9


def paying_for(campaign: Campaign, who: Character, spell: Spell) -> Power | None:
    """The counted power, such as a reaction, through which alone a creature casts this spell."""
    repertoire = campaign.repertoire(who)
    name = fold(spell.name)
    if repertoire.casting and any(fold(each.name) == name for each in repertoire.casting.spells):
        return None
    counted = (power for power in repertoire.powers if power.uses or power.section == "legendary")
    return next((power for power in counted if name in map(fold, (power.makes, *power.or_casts))), None)


class CastSpell(Solo, frozen=True):
    """Casts a spell. Any of `slot`, `dc`, `attack` and `caster_level` that is None is the caster's own."""

    spell: Spell
    victims: tuple[int, ...] = ()
    slot: int | None = None
    dc: int | None = None
    attack: int | None = None
    caster_level: int | None = None
    switches: tuple[str, ...] = ()  # These four are as in `UsePower`.
    exceptions: tuple[str, ...] = ()
    critical: bool = False
    paid_with: Power | None = None

    area: ClassVar[Area] = Area.FIGHT
    once: ClassVar[bool] = True

    # What it consists of

    def power_roll(self, campaign: Campaign) -> UsePower:
        """What it does to its victims. A spell that only protects one, and names nobody, is for its caster."""
        slot = self.slot_level(campaign)
        caster = self._caster(campaign)
        power = power_of(self._as_it_works(campaign), caster, slot)
        is_for_self = self._is_a_boon and bool(power.inflicts) and not power.is_area
        return UsePower(
            self.who,
            power,
            self.victims or ((self.who,) if is_for_self else ()),
            switches=self.switches,
            exceptions=self.exceptions,
            critical=self.critical,
            rays=rays_of(self.spell, caster, slot),
            is_spell=True,
            paid_with=self.paid_with,
            approach=self.approach,
        )

    def _as_it_works(self, campaign: Campaign) -> Spell:
        """The spell with the power that it has on these victims, who may be undead."""
        if self.spell.on_undead is None:
            return self.spell
        kinds = (campaign.kind_of(campaign.character(who)) for who in self.victims)
        are_undead = {kind is not None and kind.particulars.type == "undead" for kind in kinds}
        if len(are_undead) > 1:
            raise Refusal(f"{self.spell.name} does the opposite to undead. Cast it on them and on the living apart.")
        return replace(self.spell, power=self.spell.on_undead) if True in are_undead else self.spell

    @property
    def _is_a_boon(self) -> bool:
        power = self.spell.power
        return power is None or (power.attack is None and power.save is None and not power.damage)

    def _caster(self, campaign: Campaign) -> Caster:
        who = campaign.character(self.who)
        casting = campaign.repertoire(who).casting or Casting()
        listed = (each.dc for each in casting.spells if each.dc and fold(each.name) == fold(self.spell.name))
        dc = next(listed, None) if self.dc is None else self.dc
        typed = {"dc": dc, "attack": self.attack, "caster_level": self.caster_level}
        for name, figure in typed.items():
            if figure is not None:
                limits.within(f"A spell’s {name.replace('_', ' ')}", figure, -limits.NUMBER, limits.NUMBER)
                casting = replace(casting, **{name: figure})
        return Caster(campaign.rules, who, casting if dc is None else replace(casting, dc_level=None))

    def save_dc(self, campaign: Campaign) -> int | None:
        """The DC of this spell from this caster, if it is known."""
        return self._caster(campaign).dc(self.spell)

    def _known(self, campaign: Campaign) -> KnownSpell | None:
        """The spell on the caster's list. Of several entries for it, one that has a use left comes first."""
        caster = self._caster(campaign)
        entries = [each for each in caster.casting.spells if fold(each.name) == fold(self.spell.name)]
        ready = (each for each in entries if not each.uses or uses.tally_of(caster.who, each.name, each.uses).left)
        return next(ready, entries[0] if entries else None)

    def _takes_slot(self, campaign: Campaign) -> bool:
        """A PC's slots are the player's business."""
        caster = self._caster(campaign)
        known = self._known(campaign)
        return not caster.who.pc and any(caster.casting.slots) and (known is None or known.takes_slot)

    def _repeated(self, campaign: Campaign) -> Concentration | None:
        """The lasting spell that this only uses again. With another slot it is cast afresh."""
        held = campaign.character(self.who).concentration
        if held is None or not self.spell.repeats or self.paid_with or fold(held.spell) != fold(self.spell.name):
            return None
        return held if self.slot in (None, held.slot) else None

    def slot_level(self, campaign: Campaign) -> int:
        """The level that it is cast at: the one given, or else the lowest at which the caster has slots for it."""
        if held := self._repeated(campaign):
            return max(held.slot, self.spell.level)
        if self.slot is None and self.paid_with and self.paid_with.makes_at:
            return self.paid_with.makes_at
        known = self._known(campaign)
        lowest = self.spell.level if known is None or known.level is None else known.level
        if self.slot is not None:
            if not lowest:
                raise Refusal(f"{self.spell.name} takes no slot.")
            limits.within(f"The slot of {self.spell.name}", self.slot, min(lowest, self.spell.level), HIGHEST_SLOT)
            return self.slot
        if not lowest or not self._takes_slot(campaign):
            return lowest
        slots = self._caster(campaign).casting.slots
        return next((level for level, many in enumerate(slots, 1) if many and level >= lowest), lowest)

    def tally(self, campaign: Campaign) -> uses.UseTally | None:
        """The counter that casting it takes one from, if any. A power with uses of its own pays for it alone."""
        if self._repeated(campaign) or (self.paid_with and self.paid_with.uses):
            return None
        who = campaign.character(self.who)
        known = self._known(campaign)
        if known and known.uses:
            return uses.tally_of(who, known.name, known.uses)
        level = self.slot_level(campaign)
        return uses.slot_tally(campaign, who, level) if level and self._takes_slot(campaign) else None

    # Playing

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        tally = self.tally(campaign)
        if tally and not tally.left:
            context.forbid(f"{campaign.character(self.who).name} has nothing left of {tally.name}.")
        return self.power_roll(campaign).plan(campaign, context)

    def play(self, campaign: Campaign, context: Context) -> Done:
        after, event = Rolling.play(self, campaign, context)
        return Done(after, with_rolls_as_landed(event))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        roll = self.power_roll(campaign)
        if self.spell.concentration and roll.power.damage and not roll.victims and not roll.rolls_attack:
            roll = replace(roll, power=Power(self.spell.name))  # It lasts, and has caught nobody yet.
        if roll.power.inflicts and not roll.victims and not roll.rolls_attack:
            raise Refusal(f"Choose whom {self.spell.name} is cast on.")
        told = list(self._notes(campaign))
        if tally := self.tally(campaign):
            campaign = uses.take(campaign, campaign.cast[self.who], tally)
        campaign, ended = self._concentrate(campaign)
        campaign, event = roll.settle(campaign, results, context)
        victims = caught(roll, campaign, results, event)
        campaign, holding = self._hold(campaign, victims)
        rest = self._left_to_the_gm(roll.power, has_landed=bool(victims) or not roll.victims)
        return Done(campaign, replace(event, changes=(*ended, *event.changes, *told, *holding, *rest)))

    def _notes(self, campaign: Campaign) -> Iterator[Change]:
        spell = self.spell
        if (level := self.slot_level(campaign)) > spell.level:
            yield Said(f"Cast at level {level}")
        if tally := self.tally(campaign):
            yield Said(f"{tally.name}: {max(0, tally.left - 1)} of {tally.most} left")
        if self._repeated(campaign):
            yield Said(f"{spell.name} goes on, and nothing is spent")

    def _left_to_the_gm(self, power: Power, *, has_landed: bool) -> list[Said]:
        return uses.left_to_the_gm(replace(power, text=self.spell.text), has_landed=has_landed)

    def _hold(self, campaign: Campaign, victims: Sequence[int]) -> Changed:
        """Notes whom the spell has caught. One that only acts on its victims ends if it is left with none."""
        who = campaign.cast[self.who]
        held = who.concentration
        if held is None or not self.spell.concentration:
            return Changed(campaign, [])
        if self.spell.ends_with_victims and self.victims:
            earlier = (each for each in held.victims if each not in self.victims)
            held = replace(held, victims=(*earlier, *victims), is_in_effects=self._lasts_as_effects)
            if not held.victims:
                return stop_concentrating(campaign, who.id)
            campaign = campaign.with_characters(replace(who, concentration=held))
        return Changed(campaign, [Said(f"{who.name} is concentrating on {self.spell.name}")])

    @property
    def _lasts_as_effects(self) -> bool:
        """Whether it leaves an effect for as long as it lasts. One of a single turn, as Sleep's, may lead to more."""
        inflicts = self.spell.power.inflicts if self.spell.power else ()
        return any(not each.until and each.condition != PRONE for each in inflicts)

    def _concentrate(self, campaign: Campaign) -> Changed:
        """Starts concentrating, if the spell needs it, in place of any other spell."""
        if not self.spell.concentration or self._repeated(campaign):
            return Changed(campaign, [])
        held = Concentration(self.spell.name, ends=self._ends(campaign), slot=self.slot_level(campaign))
        campaign, ended = stop_concentrating(campaign, self.who)
        return Changed(campaign.with_characters(replace(campaign.cast[self.who], concentration=held)), ended)

    def _ends(self, campaign: Campaign) -> int | None:
        """When its time is up, if that is known. In a fight that is a round late, since its effects count turns."""
        inflicts = self.spell.power.inflicts if self.spell.power else ()
        rounds = self.spell.rounds or max((each.rounds for each in inflicts), default=0)
        if not rounds:
            return None
        return min(limits.CLOCK, campaign.clock + (rounds + bool(campaign.scene.fight)) * ROUND_SECONDS)

    # What follows

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return self.power_roll(campaign).next_roll(campaign, event)

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        return self.power_roll(campaign).offers(campaign, event)

    # Who is in it

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        power = self._as_it_works(campaign).power
        attackers = (self.who,) if power and power.attack is not None else ()
        return tuple(dict.fromkeys((*attackers, *(self.victims if power and power.save else ()))))

    def subjects(self, campaign: Campaign) -> tuple[int, ...]:
        return (self.who,)

    def aimed_at(self) -> tuple[int, ...]:
        return self.victims

    def alternatives(self, campaign: Campaign, times: int) -> Iterable[Alternative]:
        return ()

    def without_rollers(self, who: Collection[int]) -> Self:
        if self.spell.power is None or self.spell.power.save is None:
            return self
        return replace(self, victims=tuple(each for each in self.victims if each not in who))

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """The selected become its victims. Only a spell that does no harm takes in its caster."""
        if self._is_a_boon:
            return replace(self, victims=tuple(who.id for who in selected))
        aimed = self.power_roll(campaign).for_selection(campaign, selected)
        return replace(self, victims=aimed.victims, approach=aimed.approach) if aimed else None

    def title(self, campaign: Campaign, times: int) -> str:
        return self.spell.name

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return self.power_roll(campaign).is_known_to_players(campaign)

    def reminders(self, campaign: Campaign) -> Iterable[str]:
        held = campaign.character(self.who).concentration
        if held and self.spell.concentration and not self._repeated(campaign):
            yield f"This ends {held.spell}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        self.plan(campaign, planning(force=True))
        return self.power_roll(campaign).measure(campaign, times)
