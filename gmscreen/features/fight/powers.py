"""Using a power: its d20s, its damage and its conditions, as one step."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.engine.measure import Measure
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Context, Done, Offer, characters
from gmscreen.engine.rolling import Alternative, Rolling, Solo
from gmscreen.engine.throwing import Result
from gmscreen.features.care.damage import Damage, exceptions_of
from gmscreen.features.care.massive_damage import massive_damage_due, massive_damage_offers
from gmscreen.features.fight import power_dice, power_plan, power_results, uses
from gmscreen.features.fight.attacks import sniping_offers
from gmscreen.features.fight.blows import Blow
from gmscreen.features.fight.power_dice import Slot, key, parsed
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.powers import Power
from gmscreen.rules.damage import DamagePart

_MAGICAL = ("magic", "magical")


class UsePower(Solo, frozen=True):
    """Uses a power on its victims. The plan has each blow's attack, and then each blow's save.

    The real dice of the damage are in `Approach.loose`, under the `at` of each of `slots`.
    """

    power: Power
    victims: tuple[int, ...] = ()
    switches: tuple[str, ...] = ()  # the `when` of each conditional part that counts
    exceptions: tuple[str, ...] = ()  # what gets past the victims' traits, such as "silver"
    critical: bool = False  # The GM says that a hit is a critical, as after a called total.
    others: tuple[int, ...] = ()  # copies that make the same attack, each with its own damage
    rays: int = 1  # Above 1, so many blows go round the victims, each with its own damage.
    is_spell: bool = False
    paid_with: Power | None = None  # whose use is spent instead, as a legendary action that makes this attack
    has_hit: bool = False  # The GM says that an attack which nothing could judge has hit. Only the rest is rolled.
    then: tuple[Power, ...] = ()  # the rest of a multiattack
    made: int = 0  # how many of its attacks came before

    area: ClassVar[Area] = Area.FIGHT

    # What it consists of

    @property
    def rolls_attack(self) -> bool:
        return self.power.attack is not None and not self.has_hit

    @property
    def heals(self) -> str:
        """The dice that heal its victims. A power that also harms heals someone else, which is left to the GM."""
        return "" if self.power.damage or self.power.save_damage else self.power.heals

    def users(self, campaign: Campaign) -> list[Character]:
        return characters(campaign, (self.who, *self.others))

    def payers(self, campaign: Campaign) -> list[Character]:
        return [] if self.has_hit else self.users(campaign)

    def blows(self, campaign: Campaign) -> list[Blow]:
        limits.within("The number of rays", self.rays, 1, limits.REPEATS)
        victims: list[Character | None] = [*characters(campaign, self.victims)] if self.victims else [None]
        if self.rays > 1:
            victims = [*islice(cycle([*map(campaign.character, self.victims)] or [None]), self.rays)]
        users = self.users(campaign)
        limits.at_most("blows at once", len(users) * len(victims), limits.ROLLERS)
        return [
            Blow(self.power, user, victim, turn * self.rays + (place if self.rays > 1 else 0), self.is_spell)
            for turn, user in enumerate(users)
            for place, victim in enumerate(victims)
        ]

    def slots(self, campaign: Campaign, blow: Blow) -> list[Slot]:
        """The parts of a blow's damage that are switched on."""
        power = self.power
        own = self._switched_on(power.damage)
        parts = [*own, *self._switched_on(power.save_damage)]
        limits.at_most("parts of damage", len(parts), power_dice.MOST_PARTS)
        is_a_save = power.attack is None and power.save is not None
        slots = [
            Slot(key(blow.throw, place), parsed(part.dice), part.type, place == 0, is_a_save or place >= len(own))
            for place, part in enumerate(parts)
        ]
        if own and power.attack is not None and (dice := campaign.rules.critical_bonus_dice(blow.user.sheet)):
            slots.append(Slot(key(blow.throw, len(parts)), parsed(dice), own[0].type, on_critical=True))
        return slots

    def _switched_on(self, parts: Sequence[DamagePart]) -> list[DamagePart]:
        counted = [part for part in parts if not part.when or part.when in self.switches]
        instead = [part for part in counted if part.when and part.replaces]
        rest = [part for part in counted if part not in instead]
        return [instead[-1], *rest[1:]] if instead else rest

    def possible_switches(self) -> list[str]:
        """What some of the damage depends on. Each may be put in `switches`."""
        return list(dict.fromkeys(part.when for part in (*self.power.damage, *self.power.save_damage) if part.when))

    def possible_exceptions(self, campaign: Campaign) -> list[str]:
        """What would get past a victim's traits. Each may be put in `exceptions`."""
        blows = self.blows(campaign)
        parts = [Damage(0, slot.type, is_weapon=blows[0].is_weapon(slot)) for slot in self.slots(campaign, blows[0])]
        return exceptions_of(campaign, (blow.victim for blow in blows if blow.victim), parts)

    @property
    def exceptions_met(self) -> tuple[str, ...]:
        return (*self.exceptions, *_MAGICAL) if self.is_spell else self.exceptions

    # Playing

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        return power_plan.plan(self, campaign, context)

    def play(self, campaign: Campaign, context: Context) -> Done:
        after, event = Rolling.play(self, campaign, context)
        return Done(after, power_results.with_rolls_as_landed(event))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        return power_results.settle(self, campaign, results, context)

    def as_logged(self, campaign: Campaign) -> Self:
        text = self.power.text if uses.left_to_the_gm(self.power) else ""  # A replay must tell it again.
        return replace(self.unthrown(), then=(), power=replace(self.power, text=text))

    # What follows

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return massive_damage_due(campaign, event)

    @property
    def is_one_of_several(self) -> bool:
        return bool(self.then or self.made)

    def continuation(self, campaign: Campaign) -> Rolling | None:
        """The next attack of a multiattack: at the same victim, or at another enemy once that one is down."""
        from gmscreen.features.fight.aiming import seen_enemies

        user = campaign.character(self.who)
        if not self.then or campaign.hindrance(user):
            return None
        victims = tuple(who for who in self.victims if not campaign.character(who).fallen)[:1]
        if self.victims and not victims:
            victims = tuple(enemy.id for enemy in seen_enemies(campaign, user)[:1])
            if not victims:
                return None
        return replace(
            self,
            power=self.then[0],
            victims=victims,
            switches=(),
            critical=False,
            paid_with=None,
            has_hit=False,
            then=self.then[1:],
            made=self.made + 1,
            approach=Approach(secret=self.approach.secret),
        )

    def offers(self, campaign: Campaign, event: Event) -> Iterator[Offer]:
        yield from massive_damage_offers(campaign, event)
        yield from sniping_offers(campaign, self.who, event)

    def is_repeatable(self, campaign: Campaign) -> bool:
        return self.rolls_attack and not self.made and not self.is_finished(campaign)

    def is_finished(self, campaign: Campaign) -> bool:
        if campaign.character(self.who).health.life == "dead":
            return True
        return bool(self.victims) and all(campaign.character(who).health.life == "dead" for who in self.victims)

    # Who is in it

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        attackers = (self.who, *self.others) if self.rolls_attack else ()
        return tuple(dict.fromkeys((*attackers, *(self.victims if self.power.save else ()))))

    def subjects(self, campaign: Campaign) -> tuple[int, ...]:
        return (self.who, *self.others)

    def aimed_at(self) -> tuple[int, ...]:
        return self.victims

    def alternatives(self, campaign: Campaign, times: int) -> Iterable[Alternative]:
        return ()

    def without_rollers(self, who: Collection[int]) -> Self:
        victims = tuple(each for each in self.victims if each not in who) if self.power.save else self.victims
        return replace(self, victims=victims, others=tuple(each for each in self.others if each not in who))

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """The selected become its victims. A plain attack takes one enemy, and is never another's."""
        user = campaign.character(self.who)
        chosen = [who for who in selected if who.id not in self.subjects(campaign)]
        if self.power.attack is not None and not self.power.is_area and self.rays == 1:
            if len(chosen) != 1 or chosen[0].with_party == user.with_party:
                return None
        elif not chosen:
            return self
        approach = replace(self.approach, target=None) if self.rolls_attack else self.approach
        return replace(self, victims=tuple(who.id for who in chosen), approach=approach)

    def reminders(self, campaign: Campaign) -> Iterable[str]:
        if self.then:
            yield f"Attack {self.made + 1} of {self.made + 1 + len(self.then)}. Next: {self.then[0].name}"

    def measure(self, campaign: Campaign, times: int) -> Measure:
        from gmscreen.features.fight.power_odds import measure

        return measure(campaign, self, times)
