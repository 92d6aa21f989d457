"""The one immutable value that holds a whole campaign but its log."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.character import Character, Effect
from gmscreen.model.road import Day, Downtime, Road
from gmscreen.model.scene import Position, Scene
from gmscreen.names import fold, listed
from gmscreen.rules import kin
from gmscreen.rules.book import HouseRule
from gmscreen.rules.check import ExtraDice, Modifier, add_up
from gmscreen.rules.conditions import DEFENCE, Condition
from gmscreen.rules.health import Health
from gmscreen.rules.record import Clock, Count, Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set

THE_PARTY = "The party"
_USUAL_POSITION = Position()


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
    stand_ins: Mapping[str, str] = {}  # the GM’s choice for a skill that a text names and the rules lack, folded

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
    def company(self) -> list[Character]:
        """The PCs at the table in the live scene, on their feet or not."""
        return [pc for pc in self.pcs_here if not pc.away]

    @property
    def party(self) -> list[Character]:
        """Those of them who take part in its rolls."""
        return [pc for pc in self.company if not pc.fallen]

    @property
    def threatening(self) -> bool:
        return self.scene.threat or self.scene.fight is not None

    @property
    def npcs_here(self) -> list[Character]:
        # The odds of a march play on a campaign with only the travellers in its cast.
        return [self.cast[who] for who in self.scene.cast if who in self.cast]

    @property
    def present(self) -> list[Character]:
        return [*self.company, *(npc for npc in self.npcs_here if not npc.away)]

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
        """The live scene, unless she is a PC who is elsewhere or an NPC who is only in others."""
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
        """Those who watch for her."""
        around = self.present
        if of.id in self.elsewhere:
            around = [npc for npc in map(self.cast.get, self.scene_of(of).cast) if npc and not npc.away]
        others = (other for other in around if other.with_party != of.with_party)
        return [other for other in others if not other.vehicle and not other.fallen]

    def conditions(self, who: Character) -> list[Condition]:
        """Those of the rule set that she has. One that a house rule has since taken out does nothing."""
        if not who.effects and not who.health.counters:
            return []
        rules = self.rules
        names = [effect.name.lower() for effect in who.effects if effect.condition]
        if rules.life.knocked_out(who.body) and not who.fallen:
            names.append("unconscious")
        return [rules.conditions[name] for name in dict.fromkeys(names) if name in rules.conditions]

    def hindrance(self, who: Character) -> str:
        """Why she cannot act, in a word, or nothing if she can."""
        if who.fallen:
            return who.health.life
        return next((condition.name.lower() for condition in self.conditions(who) if not condition.acts), "")

    def is_blind(self, who: Character) -> bool:
        return who.blind or not all(condition.sees for condition in self.conditions(who))

    def is_deaf(self, who: Character) -> bool:
        return who.deaf or not all(condition.hears for condition in self.conditions(who))

    def senses(self, who: Character) -> tuple[str, ...]:
        """The skills with which she watches for a hider."""
        return self.rules.stealth.senses(self.is_deaf(who), self.is_blind(who))

    def defence(self, who: Character, name: str = "AC") -> int | None:
        """What an attack must meet, if her sheet says."""
        printed = who.sheet.number(self.rules.defences[name])
        if printed is None:
            return None
        return printed + self.defence_shift(who)

    def defence_shift(self, who: Character) -> int:
        """What her conditions add to every defence."""
        return sum(each.bonus(DEFENCE, "", is_save=False) for each in self.conditions_as_target(who))

    def conditions_as_target(self, who: Character) -> list[Condition]:
        """Those that an attack on her meets. One who has fallen is unconscious."""
        conditions = self.conditions(who)
        unconscious = self.rules.conditions.get("unconscious")
        if who.fallen and unconscious and unconscious not in conditions:
            conditions.append(unconscious)
        return conditions

    def skill_for(self, named: str, words: tuple[str, ...] = ()) -> str | None:
        """What is rolled where a text names this skill. With None, the GM has still to choose."""
        return self.stand_ins.get(fold(named)) or kin.nearest(self.rules, named, words)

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

    def in_force(self, character: Character, skill: str) -> Iterator[Modifier]:
        """What lasts beyond one roll and is not on the sheet."""
        for effect in self._effects_on(character, skill):
            if not effect.dice:
                yield Modifier(effect.name, effect.value)
        for ailment in character.health.ailments:
            symptom = ailment.symptom
            if symptom and symptom.value and Effect(ailment.name, symptom.value, symptom.skills).covers(skill):
                yield Modifier(ailment.name, symptom.value)
        for condition in self.conditions(character):
            about = self.rules.skill(skill)
            ability = self.rules.ability_names.get(about.ability or "", "")
            if value := condition.bonus(skill, ability, is_save=about.group == "Save"):
                yield Modifier(condition.name.lower(), value)
        if character.distracted:
            yield from self.rules.stealth.distraction(skill)
        if character.health.counters:
            yield from self.rules.health.modifiers(character.health, self.rules.skill(skill).ability)

    def next_ending(self, characters: Iterable[Character]) -> int | None:
        """When the first effect that ends by the clock will, of those on the live scene or on any of them."""
        effects = [*self.scene.effects, *(effect for who in characters for effect in who.effects)]
        return min((effect.ends for effect in effects if effect.ends is not None), default=None)

    def modifier(self, character: Character, skill: str) -> int:
        return self.rules.total(character.sheet, skill) + add_up(self.in_force(character, skill))

    def passive(self, character: Character, skill: str) -> int:
        return self.rules.numbers.passive + self.modifier(character, skill) + self.passive_bonus(character, skill)

    def passive_bonus(self, character: Character, skill: str) -> int:
        """What counts for a passive score alone."""
        lasting = self.rules.advantage(self.leanings(character, skill)) * self.rules.passive_advantage
        return character.sheet.training(skill).passive + lasting

    def leanings(self, character: Character, skill: str) -> list[int]:
        """The advantage and disadvantage that her conditions give."""
        return [
            level
            for condition in self.conditions(character)
            for level in condition.advantage(skill, is_save=self.rules.skill(skill).group == "Save")
        ]

    def speed(self, character: Character) -> float:
        share = min((condition.speed for condition in self.conditions(character)), default=1)
        return share * self.rules.health.speed(character.sheet, character.health)

    def with_characters(self, *characters: Character) -> "Campaign":
        return replace(self, cast={**self.cast, **{character.id: character for character in characters}})

    def with_scene(self, scene: Scene) -> "Campaign":
        return replace(self, scenes={**self.scenes, scene.id: scene})

    def with_places(self, moved: Mapping[int, int], live: int) -> "Campaign":
        """With these PCs in these scenes, the others where they are, and that scene live."""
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
    return Campaign(name, rules, first.id, first.id + 1, {first.id: first})
