"""What conditions and lasting effects do to a character's senses, defences, rolls and speed."""

from collections.abc import Iterator

from gmscreen.model.campaign_record import CampaignRecord
from gmscreen.model.character import Character, Effect
from gmscreen.names import fold
from gmscreen.rules import kin
from gmscreen.rules.check import ExtraDice, Modifier, add_up
from gmscreen.rules.conditions import (
    TOP_SPEED,
    UNCONSCIOUS,
    Condition,
    Trait,
    defence_bonus,
    has_trait,
    with_included,
)
from gmscreen.rules.sheet import covers

_MODIFIER_AT_ZERO = -5
_ZEROED_BY = {"str": Trait.ZERO_STRENGTH, "dex": Trait.ZERO_AGILITY}


class CampaignModifiers(CampaignRecord, frozen=True):
    """The part of `Campaign` that works out a character's figures as they stand now. It adds no field."""

    def conditions(self, who: Character) -> list[Condition]:
        """The conditions to show on a character. One that a house rule has since removed is left out."""
        if not who.effects and not who.health.counters:
            return []
        rules = self.rules
        names = [effect.name.lower() for effect in who.effects if effect.condition]
        if rules.life.knocked_out(who.body) and not who.fallen:
            names.append(UNCONSCIOUS)
        held = [rules.conditions[name] for name in dict.fromkeys(names) if name in rules.conditions]
        if has_trait(held, Trait.POISON_PROOF):
            return [condition for condition in held if condition.name != "Poisoned"]
        return held

    def all_conditions(self, who: Character) -> list[Condition]:
        """Every condition that counts: those shown, those that they include, and unconscious for the fallen."""
        held = self.conditions(who)
        if not held and not who.fallen:
            return held
        table = self.rules.conditions
        if who.fallen and table[UNCONSCIOUS] not in held:
            held.append(table[UNCONSCIOUS])
        return with_included(table, held)

    def hindrance(self, who: Character) -> str:
        """Why a character cannot act, in a word, or an empty string."""
        if who.fallen:
            return who.health.life
        return next((condition.name.lower() for condition in self.all_conditions(who) if not condition.acts), "")

    def is_blind(self, who: Character) -> bool:
        return who.blind or not all(condition.sees for condition in self.all_conditions(who))

    def is_deaf(self, who: Character) -> bool:
        return who.deaf or not all(condition.hears for condition in self.all_conditions(who))

    def _unaware_because(self, who: Character) -> str:
        return next((each.name.lower() for each in self.all_conditions(who) if not each.sees and not each.hears), "")

    def senses(self, who: Character) -> tuple[str, ...]:
        """The skills with which a character can notice a hider."""
        if self._unaware_because(who):
            return ()
        return self.rules.stealth.senses(self.is_deaf(who), self.is_blind(who))

    def fails_because(self, who: Character, skill: str) -> str:
        """The condition that makes a character fail this roll whatever the die shows, or an empty string."""
        for condition in self.all_conditions(who):
            if any(covers(fold(failed), fold(skill)) for failed in condition.fails):
                return condition.name.lower()
        if skill in self.rules.passives and (unaware := self._unaware_because(who)):
            return unaware
        if skill in self.rules.stealth.all_senses and skill not in self.senses(who):
            return "deaf" if skill == self.rules.stealth.hearing else "blind"
        return ""

    def defence(
        self, who: Character, name: str = "AC", *, ranged: bool = False, attacker: Character | None = None
    ) -> int | None:
        """What an attack must meet, or None if the sheet does not say."""
        printed = who.sheet.number(self.rules.defences[name])
        if printed is None:
            return None
        return printed + self.defence_shift(who, name, ranged=ranged, attacker=attacker)

    def defence_shift(
        self, who: Character, name: str = "AC", *, ranged: bool = False, attacker: Character | None = None
    ) -> int:
        """What conditions, fatigue and lasting effects add to a defence."""
        shift = defence_bonus(self.all_conditions(who), ranged)
        shift += sum({fold(effect.name): effect.value for effect in who.effects if name in effect.skills}.values())
        if self.rules.agility_in_armor:
            shift += self._agility_to_armor(who, attacker) - who.sheet.modifier("dex")
        return shift

    def _agility_to_armor(self, who: Character, attacker: Character | None) -> int:
        """The Agility modifier that counts on AC at the moment."""
        conditions = self.all_conditions(who)
        if has_trait(conditions, Trait.ZERO_AGILITY_TO_AC):
            return _MODIFIER_AT_ZERO
        agility = who.sheet.modifier("dex") + add_up(self._ability_changes(who, "dex"))
        attackers = self.all_conditions(attacker) if attacker else []
        is_off_guard = has_trait(conditions, Trait.NO_AGILITY_BONUS) or has_trait(attackers, Trait.UNSEEN)
        for condition in conditions:
            if Trait.NO_AGILITY_BONUS_OUTSIDE in condition.traits:
                is_off_guard |= not self._are_locked_together(who, attacker, condition)
        return min(agility, 0) if is_off_guard else agility

    def _are_locked_together(self, who: Character, other: Character | None, grapple: Condition) -> bool:
        """Whether they grapple each other. With no source named, any two who are grappling do."""
        if other is None:
            return False
        if sources := who.sources_of(grapple.name):
            return other.id in sources
        return grapple in self.all_conditions(other)

    def _ability_changes(self, who: Character, ability: str | None) -> Iterator[Modifier]:
        """What conditions and weariness add to a roll by changing the ability behind it."""
        conditions = self.all_conditions(who) if ability else []
        for condition in conditions:
            if ability and _ZEROED_BY.get(ability) in condition.traits:
                yield Modifier(condition.name.lower(), _MODIFIER_AT_ZERO - who.sheet.modifier(ability))
                return
        for condition in conditions:
            if value := condition.amount(f"{self.rules.ability_names[ability or '']} modifier"):
                yield Modifier(condition.name.lower(), value)
        if who.health.counters:
            yield from self.rules.health.modifiers(who.health, ability)

    def _condition_modifiers(self, who: Character, skill: str, ranged: bool) -> Iterator[Modifier]:
        fears = []
        for condition in self.all_conditions(who):
            ability = self.rules.ability_names.get(self.rules.skill(skill).ability or "", "")
            value = condition.bonus(skill, ability, self.rules.roll_kind(skill), ranged=ranged)
            if value and Trait.FEAR in condition.traits:
                fears.append(Modifier(condition.name.lower(), value))
            elif value:
                yield Modifier(condition.name.lower(), value)
        if fears:
            yield min(fears, key=lambda fear: fear.value)

    def _effects_on(self, character: Character, skill: str) -> Iterator[Effect]:
        """The lasting effects that cover a roll. Of those on one bearer that share a name, the newest counts."""
        scene = self.scenes[self.elsewhere.get(character.id, self.live)]
        for effects in filter(None, (scene.effects, character.effects)):
            kind = self.rules.roll_kind(skill)
            yield from {fold(effect.name): effect for effect in effects if effect.covers(skill, kind)}.values()

    def effect_dice(self, character: Character, skill: str) -> tuple[ExtraDice, ...]:
        """The dice that lasting effects add to a roll."""
        return tuple(effect.dice for effect in self._effects_on(character, skill) if effect.dice)

    def in_force(self, character: Character, skill: str, *, ranged: bool = False) -> Iterator[Modifier]:
        """What lasts beyond one roll and is not on the sheet."""
        for effect in self._effects_on(character, skill):
            if not effect.dice:
                yield Modifier(effect.name, effect.value)
        for ailment in character.health.ailments:
            symptom = ailment.symptom
            if symptom and symptom.value and Effect(ailment.name, symptom.value, symptom.skills).covers(skill):
                yield Modifier(ailment.name, symptom.value)
        yield from self._condition_modifiers(character, skill, ranged)
        if character.distracted:
            yield from self.rules.stealth.distraction(skill)
        if character.effects or character.health.counters or character.fallen:
            yield from self._ability_changes(character, self.rules.roll_ability(skill, ranged))

    def modifier(self, character: Character, skill: str) -> int:
        return self.rules.total(character.sheet, skill) + add_up(self.in_force(character, skill))

    def passive(self, character: Character, skill: str) -> int:
        return self.rules.numbers.passive + self.modifier(character, skill) + self.passive_bonus(character, skill)

    def passive_bonus(self, character: Character, skill: str) -> int:
        """What counts for a passive score alone."""
        lasting = self.rules.advantage(self.advantage_sources(character, skill)) * self.rules.passive_advantage
        return character.sheet.training(skill).passive + lasting

    def advantage_sources(self, character: Character, skill: str, *, ranged: bool = False) -> list[int]:
        """The lasting sources of advantage (1) and disadvantage (-1) on a roll: conditions, traits and the pace."""
        sources = [
            level
            for condition in self.all_conditions(character)
            for level in condition.advantage(skill, is_save=self.rules.roll_kind(skill) == "saves", ranged=ranged)
        ]
        if self.road.under_way and character.with_party and character.id not in self.elsewhere:
            sources += self.rules.travel.pace_advantage(self.kept_pace, skill)
        return sources + self._trait_advantage(character, skill)

    def _trait_advantage(self, character: Character, skill: str) -> list[int]:
        """What a creature's nature or gear always gives a roll. It may be named in another game's words."""
        kind = self.kind_of(character)
        levels = {**kind.repertoire.advantages, **character.own.advantages} if kind else character.own.advantages
        if not levels or "advantage" not in self.rules.options:
            return []
        akin = (level for named, level in levels.items() if kin.nearest(self.rules, named) == skill)
        level = levels.get(skill, next(akin, None))
        if level is None:
            return []
        return [level] if level else [1, -1]

    def speed(self, character: Character) -> float:
        conditions = self.all_conditions(character)
        share = min((condition.speed for condition in conditions), default=1)
        tops = [top for condition in conditions if (top := condition.amount(TOP_SPEED)) > 0]
        return min([share * self.rules.health.speed(character.sheet, character.health), *tops])

    def walking_speeds(self) -> dict[int, float]:
        """The speed of each PC who walks on a march, by id. The prone stand up, and who cannot act is carried."""
        return {pc.id: self.speed(pc.standing_up()) for pc in self.party if not self.hindrance(pc)}

    @property
    def kept_pace(self) -> str:
        """The pace that the terrain and the slowest traveller leave of the one that was chosen."""
        hobbled = any(speed <= self.cast[who].sheet.speed / 2 for who, speed in self.walking_speeds().items())
        return self.rules.travel.kept_pace(self.road.terrain, self.road.pace, hobbled=hobbled)
