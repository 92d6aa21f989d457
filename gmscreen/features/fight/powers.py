"""Using a power: its d20s, its damage and its conditions, as one step."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle, islice
from typing import ClassVar, Self

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Measure
from gmscreen.engine.plan import Attempt, Loose, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, Offer, characters, done
from gmscreen.engine.rolling import Alternative, Rolling, Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.body import with_body
from gmscreen.features.care.damage import Damage, deal, exceptions_of
from gmscreen.features.care.massive_damage import massive_damage_due, massive_damage_offers
from gmscreen.features.fight import power_dice, uses
from gmscreen.features.fight.attacks import HIT, MISS, PERCENTILE, Attack, revealed, sniping_offers
from gmscreen.features.fight.blows import Blow, Fate, confirmation_dice, confirms, save_skill
from gmscreen.features.fight.inflicting import inflict
from gmscreen.features.fight.power_dice import Slot, critical_of, key, parsed, throw_part
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.fight import Struck
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.named import named
from gmscreen.model.powers import Power
from gmscreen.model.rolls import MissChance
from gmscreen.names import fold
from gmscreen.rules.check import D20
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
    def _heals(self) -> str:
        """The dice that heal its victims. A power that also harms heals someone else, which is left to the GM."""
        return "" if self.power.damage or self.power.save_damage else self.power.heals

    def users(self, campaign: Campaign) -> list[Character]:
        return characters(campaign, (self.who, *self.others))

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

    # The plan

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        blows = self.blows(campaign)
        self._raise_objections(campaign, context)
        planner = Planner(campaign, context, self.approach)
        attacks = [self._attack(campaign, blow).attempt(campaign, context) for blow in blows if self.rolls_attack]
        saver = Planner(campaign, context, Approach()) if attacks else planner
        saves = [self._save(campaign, saver, blow.victim) for blow in blows if blow.victim and self.power.save]
        plan = _dealt(planner, attacks, saves)
        involved = [who for blow in blows for who in (blow.user, blow.victim) if who]
        loose = tuple(self._loose(campaign, blows, attacks))
        return replace(plan, loose=loose, secret_target=not all(who.pc for who in involved))

    def _payers(self, campaign: Campaign) -> list[Character]:
        return [] if self.has_hit else self.users(campaign)

    def _raise_objections(self, campaign: Campaign, context: Context) -> None:
        """Forbids a spent power, and a user who cannot act. A trait or a lair needs no action."""
        for user in self._payers(campaign):
            if self.power.section not in ("trait", "lair") and (hindrance := campaign.hindrance(user)):
                context.forbid(f"{user.name} is {hindrance}, and cannot act.")
            if reason := uses.why_not(campaign, user, self.paid_with or self.power):
                context.forbid(reason)

    def _attack(self, campaign: Campaign, blow: Blow) -> Attack:
        power = self.power
        known = (name for name in campaign.rules.defences if fold(name) == fold(power.defence))
        return Attack(
            blow.user.id,
            power.name,
            power.attack or 0,
            blow.victim.id if blow.victim else None,
            next(known, "AC"),
            touch=fold(power.defence) == "touch",
            ranged=power.ranged,
            approach=self.approach,
        )

    def _save(self, campaign: Campaign, planner: Planner, victim: Character) -> Attempt:
        save = self.power.save
        assert save is not None
        if save.dc is None and (self.rolls_attack or self.approach.target is None):
            raise Refusal(f"{self.power.name} needs a DC for its save.")
        target = planner.target(None if save.dc is None else campaign.rules.flat_target(save.dc))
        resists = self.is_spell and campaign.repertoire(victim).magic_resistance
        return planner.attempt(victim, save_skill(campaign.rules, save.kind), target, advantage=int(resists))

    def _loose(self, campaign: Campaign, blows: Sequence[Blow], attacks: Sequence[Attempt]) -> Iterator[Loose]:
        throws = {blow.throw: blow for blow in blows}
        for blow in throws.values():
            whose = f"{blow.user.name}: " if self.others else f"{blow.throw + 1}: " if self.rays > 1 else ""
            for slot in self.slots(campaign, blow):
                if slot.dice.terms:
                    name = f"{whose}{slot.dice.text} {slot.type}".strip()
                    yield Loose(f"{name} if critical" if slot.on_critical else name, slot.dice, slot.at)
            if self._heals and parsed(self._heals).terms:
                yield Loose(f"{whose}Heals {self._heals}", parsed(self._heals), key(blow.throw, 0))
        for place, attack in enumerate(attacks):
            which = f" {place + 1}" if len(attacks) > 1 else ""
            if campaign.rules.critical_multiplier > 1:
                dice = parsed(confirmation_dice(attack.check))
                yield Loose(f"To confirm{which}", dice, key(place, power_dice.CONFIRMATION))
            if percent := attack.check.miss_chance:
                note = f"A hit misses on {percent} or under"
                yield Loose(f"Miss chance{which}", parsed(PERCENTILE), key(place, power_dice.MISS_CHANCE), note)

    # Playing

    def play(self, campaign: Campaign, context: Context) -> Done:
        after, event = Rolling.play(self, campaign, context)
        return Done(after, with_rolls_as_landed(event))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        power = self.power
        if not self.victims and not self.rolls_attack and (power.save or power.damage or power.heals):
            raise Refusal(f"Choose whom {power.name} is used on.")
        blows = self.blows(campaign)
        attacks = results[: len(blows)] if self.rolls_attack else ()
        saves = results[len(attacks) :]
        struck = [self._struck(campaign, blows[place], place, each, context) for place, each in enumerate(attacks)]
        unrolled = Fate("critical" if self.has_hit and self.critical else "hit")
        fates = [Fate(each.landing) for each in struck] or [unrolled] * len(blows)
        if saves:
            fates = [fate._replace(saved=save.outcome.success) for fate, save in zip(fates, saves, strict=True)]
        damage = self._damage(campaign, blows, fates, context)
        healing = {blow.throw: self._healing(blow, context) for blow in {each.throw: each for each in blows}.values()}
        users = self.users(campaign)
        victims = characters(campaign, self.victims) if self.victims else []
        changes: list[Change] = [*struck]
        for user in self._payers(campaign):
            campaign = uses.spend(campaign, user, self.paid_with or self.power, context)
        for blow, fate, parts in zip(blows, fates, damage, strict=True):
            campaign, told = self._landed(campaign, blow, fate, parts, healing[blow.throw], context)
            changes += told
        if results or power.damage:
            for user in users:
                has_edge = not attacks or bool(attacks[0].check.edge)
                campaign, told = revealed(campaign, campaign.cast[user.id], victims, has_edge=has_edge)
                changes += told
        return done(campaign, Action.USE_POWER, users, victims, subject=power.name, changes=changes)

    def _struck(self, campaign: Campaign, blow: Blow, place: int, result: Result, context: Context) -> Struck:
        """How an attack landed, after its miss chance and the confirmation of a threat."""
        check = result.check
        natural = result.natural
        if natural is None and check.naturals_decide:
            natural = check.natural_of(result.total)
        struck = Struck(named(blow.user), named(blow.victim) if blow.victim else None, "miss")
        if not result.outcome.success or (natural == 1 and not check.bands):
            return struck
        if check.miss_chance:
            at = key(place, power_dice.MISS_CHANCE)
            face = throw_loose(context.dice, parsed(PERCENTILE), self.approach.loose.get(at, ()), at).total
            struck = replace(struck, miss_chance=(face, check.miss_chance))
            if face <= check.miss_chance:
                return struck
        if not check.bands and natural != D20:
            return replace(struck, landing="unjudged")
        is_critical = self.critical or blow.is_sure_critical(campaign)
        if not is_critical and blow.threatens(natural):
            is_critical = True
            if campaign.rules.critical_multiplier > 1:
                at = key(place, power_dice.CONFIRMATION)
                dice = parsed(confirmation_dice(check))
                total, faces = throw_loose(context.dice, dice, self.approach.loose.get(at, ()), at)
                struck = replace(struck, confirmation=total)
                is_critical = confirms(check, total, faces[0] if faces else None)
        return replace(struck, landing="critical" if is_critical else "hit")

    def _damage(
        self, campaign: Campaign, blows: Sequence[Blow], fates: Sequence[Fate], context: Context
    ) -> list[list[Damage]]:
        """Each blow's parts. They are thrown even on a miss, so that real dice are still there after a correction."""
        dealt: list[list[Damage]] = [[] for _ in blows]
        for throw in dict.fromkeys(blow.throw for blow in blows):
            places = [place for place, blow in enumerate(blows) if blow.throw == throw]
            landings = {fates[place].landing for place in places}
            for slot in self.slots(campaign, blows[places[0]]):
                critical = critical_of(campaign.rules, slot, self.power.multiplier) if "critical" in landings else None
                given = self.approach.loose.get(slot.at, ())
                thrown = throw_part(context.dice, slot, given, critical, is_whole="hit" not in landings)
                for place in places:
                    total = thrown.plain
                    times = 1
                    if critical and fates[place].landing == "critical":
                        total = thrown.critical
                        times = critical.times
                    if part := blows[place].damage(campaign, slot, fates[place], total, times):
                        dealt[place].append(part)
        return dealt

    def _healing(self, blow: Blow, context: Context) -> int:
        if not self._heals:
            return 0
        at = key(blow.throw, 0)
        return max(0, throw_loose(context.dice, parsed(self._heals), self.approach.loose.get(at, ()), at).total)

    def _landed(
        self, campaign: Campaign, blow: Blow, fate: Fate, parts: Sequence[Damage], healing: int, context: Context
    ) -> Changed:
        """Applies one blow: its damage, its healing, and then what it inflicts."""
        changes: list[Change] = []
        if blow.victim is None:
            return Changed(campaign, changes)
        who = blow.victim.id
        if parts:
            is_critical = fate.landing == "critical"
            met = self.exceptions_met
            campaign, changes = deal(campaign, who, parts, critical=is_critical, exceptions=met, always_summed=True)
        elif fate.saved and self.power.save and self.power.save.half and self.power.damage and fate.hits:
            changes.append(Said(f"{blow.victim.name} takes none, with Evasion"))
        victim = campaign.cast[who]
        if self._heals:
            if victim.health.life == "dead":
                context.forbid(f"{victim.name} is dead.")
            campaign, changes = with_body(campaign, victim, campaign.rules.life.healed(victim.body, healing))
        if not fate.hits or fate.saved or victim.health.life == "dead":
            return Changed(campaign, changes)
        for each in self.power.inflicts:
            user = campaign.cast[blow.user.id]
            campaign, told = inflict(campaign, user, campaign.cast[who], each, self.power, context)
            changes += told
        return Changed(campaign, changes)

    def as_logged(self, campaign: Campaign) -> Self:
        return replace(self.unthrown(), then=(), power=replace(self.power, text=""))

    # What follows

    def next_roll(self, campaign: Campaign, event: Event) -> Rolling | None:
        return massive_damage_due(campaign, event)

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
        for each in event.all_of(Struck):
            if each.landing == "unjudged" and each.whom and (self.power.damage or self.power.inflicts):
                hit = UsePower(each.who.id, self.power, (each.whom.id,), self.switches, self.exceptions, has_hit=True)
                is_critical = self.critical or hit.blows(campaign)[0].is_sure_critical(campaign)
                yield Offer(f"It hits {each.whom.name}", replace(hit, critical=is_critical, is_spell=self.is_spell))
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


def _dealt(planner: Planner, attacks: Sequence[Attempt], saves: Sequence[Attempt]) -> Plan:
    """The plan with the table's dice. Those of an attack are enough, and the app then rolls the save that follows."""
    try:
        return planner.plan([*attacks, *saves])
    except Refusal:
        if not attacks or not saves:
            raise
    plan = planner.plan(attacks)
    secret = plan.secret or not all(save.who.pc for save in saves)
    return replace(plan, rollers=(*plan.rollers, *saves), secret=secret)


def with_rolls_as_landed(event: Event) -> Event:
    """A power's event with each attack's roll as it finally came out, and without the save after a miss."""
    struck = event.all_of(Struck)
    if not struck:
        return event
    attacks = []
    for roll, each in zip(event.rolls, struck, strict=False):
        outcome = {"miss": MISS, "unjudged": roll.outcome}.get(each.landing, HIT)
        remarks = (*roll.remarks, MissChance(*each.miss_chance)) if each.miss_chance else roll.remarks
        attacks.append(replace(roll, outcome=outcome, remarks=remarks))
    later = event.rolls[len(struck) :]
    saves = event.rollers[len(struck) :]
    due = [roll for roll, each in zip(saves, struck, strict=False) if Fate(each.landing).hits]
    return replace(event, rolls=(*attacks, *due, *later[len(saves) :]))
