"""The one immutable value that holds a whole campaign but its log."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.character import Character, Effect
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.origins import fingerprint
from gmscreen.model.powers import Repertoire
from gmscreen.model.road import Day, Downtime, Road
from gmscreen.model.scene import Position, Scene
from gmscreen.model.spoils import Spoils
from gmscreen.names import fold, listed
from gmscreen.rules import kin
from gmscreen.rules.book import HouseRule
from gmscreen.rules.check import ExtraDice, Modifier, add_up
from gmscreen.rules.conditions import (
    PRONE,
    TOP_SPEED,
    UNCONSCIOUS,
    Condition,
    Trait,
    defence_bonus,
    has_trait,
    with_included,
)
from gmscreen.rules.health import Health
from gmscreen.rules.record import Clock, Count, Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import covers

THE_PARTY = "The party"
_USUAL_POSITION = Position()
_KIND_IDS = 10**9
_MODIFIER_AT_ZERO = -5
_ZEROED_BY = {"str": Trait.ZERO_STRENGTH, "dex": Trait.ZERO_AGILITY}


class Campaign(Record, frozen=True):
    """The order of `cast` is the seating order, and that of `scenes` the order of play."""

    name: str
    rule_set: str
    live: int
    next_id: Count
    scenes: Mapping[int, Scene] = {}
    cast: Mapping[int, Character] = {}
    house: tuple[HouseRule, ...] = ()
    clock: Clock = 8 * 3600
    day: Day = Day()
    road: Road = Road()
    downtime: Downtime = Downtime()
    removed: Mapping[int, Character] = {}  # oldest first, kept so that they can be brought back
    elsewhere: Mapping[int, int] = {}  # the scene of each PC who is not in the live one
    skill_substitutes: Mapping[
        str, str
    ] = {}  # the GM’s choice for a skill that a text names and the rules lack, folded
    kinds: Mapping[int, Kind] = {}  # its own copy of each kind that it uses
    spoils: Spoils = Spoils()
    maps: Mapping[int, GameMap] = {}

    def kind_of(self, who: Character) -> Kind | None:
        return None if who.kind is None else self.kinds.get(who.kind)

    def repertoire(self, who: Character) -> Repertoire:
        """All that a character can do and withstand: its kind's, and its own."""
        kind = self.kind_of(who)
        return kind.repertoire.with_own(who.own) if kind else who.own

    def block_of(self, who: Character) -> str:
        """The text of a character's stat block, or of its kind's."""
        kind = self.kind_of(who)
        return who.block or (kind.text if kind else "")

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.rule_set, self.house)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.live]

    @property
    def pcs(self) -> list[Character]:
        return [character for character in self.cast.values() if character.pc]

    @property
    def pcs_here(self) -> list[Character]:
        return [pc for pc in self.pcs if pc.id not in self.elsewhere]

    @property
    def party_with_fallen(self) -> list[Character]:
        """The PCs at the table in the live scene, on their feet or not."""
        return [who for who in self.cast.values() if who.pc and not who.away and who.id not in self.elsewhere]

    @property
    def party(self) -> list[Character]:
        """The PCs here who take part in party rolls: not away, dying, stable or dead."""
        return [pc for pc in self.party_with_fallen if not pc.fallen]

    @property
    def threatening(self) -> bool:
        return self.scene.threat or self.scene.fight is not None

    @property
    def npcs_here(self) -> list[Character]:
        # The odds of a march play on a campaign with only the travellers in its cast.
        return [self.cast[who] for who in self.scene.cast if who in self.cast]

    @property
    def present(self) -> list[Character]:
        return [*self.party_with_fallen, *(npc for npc in self.npcs_here if not npc.away)]

    def is_the_party(self, characters: Iterable[Character]) -> bool:
        """Whether they are the whole party, and enough to be called so."""
        ids = list(dict.fromkeys(who.id for who in characters))
        return len(ids) > 2 and ids == [pc.id for pc in self.party]

    def called(self, characters: Iterable[Character]) -> str:
        those = {who.id: who for who in characters}.values()
        if self.is_the_party(those):
            return THE_PARTY
        return listed(who.name for who in those)

    def character(self, who: int) -> Character:
        if who not in self.cast:
            raise Refusal("That character is no longer in the campaign.")
        return self.cast[who]

    def scene_or_live(self, scene: int | None) -> Scene:
        if scene is None:
            return self.scene
        if scene not in self.scenes:
            raise Refusal("That scene is no longer in the campaign.")
        return self.scenes[scene]

    def scene_of(self, who: Character) -> Scene:
        """The scene that a character is in, preferring the live one."""
        if who.id in self.elsewhere:
            return self.scenes[self.elsewhere[who.id]]
        if who.pc or who.id in self.scene.cast:
            return self.scene
        return next((scene for scene in self.scenes.values() if who.id in scene.cast), self.scene)

    def pcs_in(self, scene: int) -> list[Character]:
        return [pc for pc in self.pcs if self.elsewhere.get(pc.id, self.live) == scene]

    def shared_scene(self, one: Character, other: Character) -> Scene | None:
        """The scene that both are in, if there is one."""
        for scene in (self.scene_of(one), self.scene_of(other)):
            if all(who.id in scene.cast or self.scene_of(who).id == scene.id for who in (one, other)):
                return scene
        return None

    def distance(self, observer: Character, other: Character) -> int:
        """The feet between them: the pair's, or else the observer's own."""
        scene = self.shared_scene(observer, other) or self.scene_of(observer)
        for pair in scene.apart:
            if pair.is_of(observer.id, other.id):
                return pair.feet
        return scene.positions.get(observer.id, _USUAL_POSITION).distance

    def position(self, who: Character) -> Position:
        return self.scene_of(who).positions.get(who.id, _USUAL_POSITION)

    def enemies(self, of: Character) -> list[Character]:
        """The characters on the other side who are present and able to watch."""
        around = self.present
        if of.id in self.elsewhere:
            around = [npc for npc in map(self.cast.get, self.scene_of(of).cast) if npc and not npc.away]
        others = (other for other in around if other.with_party != of.with_party)
        return [other for other in others if not other.vehicle and not other.fallen]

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

    def left_prone(self, before: Character) -> "Campaign":
        """Leaves a character prone who has just come round, under rules that say so. `before` is the earlier self."""
        now = self.cast[before.id]
        was_out = has_trait(self.all_conditions(before), Trait.STAYS_PRONE)
        if not was_out or self.rules.conditions[PRONE] in self.all_conditions(now):
            return self
        prone = Effect(self.rules.conditions[PRONE].name, 0, until="rest", condition=True)
        return self.with_characters(replace(now, effects=(*now.effects, prone)))

    def skill_for(self, named: str, words: tuple[str, ...] = ()) -> str | None:
        """What is rolled where a text names this skill. With None, the GM has still to choose."""
        return self.skill_substitutes.get(fold(named)) or kin.nearest(self.rules, named, words)

    def attitude(self, npc: Character) -> str:
        return npc.standing.attitude or self.rules.talk.middle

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

    def with_characters(self, *characters: Character) -> "Campaign":
        return replace(self, cast={**self.cast, **{character.id: character for character in characters}})

    def with_kind(self, kind: Kind) -> tuple["Campaign", int]:
        """The campaign with a copy of this kind, unless it has one, and the copy's id."""
        campaign, (key,) = self.with_kinds([kind])
        return campaign, key

    def with_kinds(self, kinds: Iterable[Kind]) -> tuple["Campaign", list[int]]:
        """As `with_kind`, for several.

        An id comes from the kind's name and text, and not from `next_id`. So a kind keeps its id when an earlier step
        is retracted, and a step that was logged before there were kinds gives its characters the same ids again.
        """
        held = dict(self.kinds)
        by_name: dict[str, list[int]] = {}
        for key, kind in held.items():
            by_name.setdefault(kind.name, []).append(key)
        keys = []
        for kind in kinds:
            namesakes = by_name.setdefault(kind.name, [])
            key = next((each for each in namesakes if held[each] == kind), 0)
            if not key:
                key = 1 + fingerprint(kind.name, kind.text) % _KIND_IDS
                while key in held:
                    key += 1
                held[key] = kind
                namesakes.append(key)
            keys.append(key)
        return (self if len(held) == len(self.kinds) else replace(self, kinds=held)), keys

    def with_scene(self, scene: Scene) -> "Campaign":
        return replace(self, scenes={**self.scenes, scene.id: scene})

    def game_map(self, key: int) -> GameMap:
        if key not in self.maps:
            raise Refusal("That map is no longer in the campaign.")
        return self.maps[key]

    def map_of(self, scene: int, preferred: int | None = None) -> GameMap | None:
        """The map that has a scene's pin. Where several have, it is the preferred one, or else the first."""
        pinned = {key: each for key, each in self.maps.items() if each.pin_of(scene)}
        return pinned.get(preferred or 0) or next(iter(pinned.values()), None)

    def map_made_of(self, file: str) -> GameMap | None:
        """The map whose picture is this file. Such a picture must never reach the players without its fog."""
        return next((each for each in self.maps.values() if each.picture.file == file), None)

    def with_map(self, game_map: GameMap) -> "Campaign":
        return replace(self, maps={**self.maps, game_map.id: game_map})

    def without_scene(self, scene: int) -> "Campaign":
        """The campaign less a scene and its pins."""
        campaign = replace(self, scenes={key: other for key, other in self.scenes.items() if key != scene})
        for each in self.maps.values():
            if each.pin_of(scene):
                campaign = campaign.with_map(replace(each, pins=tuple(pin for pin in each.pins if pin.scene != scene)))
        return campaign

    def with_places(self, moved: Mapping[int, int], live: int) -> "Campaign":
        """Moves these PCs to these scenes, leaves the others where they are, and makes `live` the live scene."""
        places = {pc.id: moved.get(pc.id, self.scene_of(pc).id) for pc in self.pcs}
        return replace(self, live=live, elsewhere={who: scene for who, scene in places.items() if scene != live})

    def with_health(self, who: int, health: Health) -> "Campaign":
        return self.with_characters(replace(self.cast[who], health=health))

    def with_position(self, who: Character, position: Position) -> "Campaign":
        return self.with_scene(placed(self.scene_of(who), {who.id: position}))

    def with_road(self, **changes: Any) -> "Campaign":
        return replace(self, road=replace(self.road, **changes))

    def off_the_road(self) -> "Campaign":
        """The campaign once the party has stopped travelling, so that its pace no longer counts on checks."""
        return self.with_road(under_way=False) if self.road.under_way else self

    def with_day(self, **changes: Any) -> "Campaign":
        return replace(self, day=replace(self.day, **changes))


def placed(scene: Scene, positions: Mapping[int, Position]) -> Scene:
    """The scene with these characters' positions changed."""
    merged = {**scene.positions, **positions}
    kept = {who: position for who, position in sorted(merged.items()) if position != _USUAL_POSITION}
    if kept == scene.positions:
        return scene
    return replace(scene, positions=kept)


def new_campaign(name: str, rules: str) -> Campaign:
    first = Scene(1, "Opening scene", rule_set(rules).new_scene_target())
    return Campaign(name, rules, first.id, first.id + 1, {first.id: first}, road=Road(counts_supplies=False))
