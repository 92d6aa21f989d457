"""The one immutable value that holds a whole campaign but its log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.character import Character
from gmscreen.model.road import Day, Downtime, Road
from gmscreen.model.scene import Scene
from gmscreen.names import listed
from gmscreen.rules.book import HouseRule
from gmscreen.rules.check import Modifier, add_up
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.sets import rule_set

RuleSetName = Literal["classic", "graded"]

_THE_PARTY = "The party"


class Asked(Record, frozen=True):
    who: int
    skill: str
    question: str


class Campaign(Record, frozen=True):
    """The order of `cast` is the seating order, and that of `scenes` the order of play."""

    name: str
    rule_set: RuleSetName
    live: int
    next_id: int
    scenes: Mapping[int, Scene] = {}
    cast: Mapping[int, Character] = {}
    house: tuple[HouseRule, ...] = ()
    clock: int = 8 * 3600
    day: Day = Day()
    road: Road = Road()
    downtime: Downtime = Downtime()
    asked: tuple[Asked, ...] = ()
    removed: Mapping[int, Character] = {}  # oldest first, kept so that they can be brought back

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
    def party(self) -> list[Character]:
        return [pc for pc in self.pcs if not pc.away]

    @property
    def npcs_here(self) -> list[Character]:
        return [self.cast[who] for who in self.scene.cast]

    @property
    def present(self) -> list[Character]:
        return [*self.party, *(npc for npc in self.npcs_here if not npc.away)]

    def called(self, characters: Iterable[Character]) -> str:
        those = {who.id: who.name for who in characters}
        return _THE_PARTY if len(those) > 2 and [*those] == [pc.id for pc in self.party] else listed(those.values())

    def doing(self, characters: Sequence[Character], one: str, many: str) -> str:
        """Who they are, with the verb that agrees."""
        called = self.called(characters)
        return f"{called} {one if len(characters) == 1 or called == _THE_PARTY else many}"

    def character(self, who: int) -> Character:
        if who not in self.cast:
            raise Refusal("That character is no longer in the campaign.")
        return self.cast[who]

    def scene_or_live(self, scene: int | None) -> Scene:
        if scene is not None and scene not in self.scenes:
            raise Refusal("That scene is no longer in the campaign.")
        return self.scenes[self.live if scene is None else scene]

    def enemies(self, of: Character) -> list[Character]:
        return [other for other in self.present if other.with_party != of.with_party and not other.vehicle]

    def attitude(self, npc: Character) -> str:
        return npc.standing.attitude or self.rules.attitude.middle

    def in_force(self, character: Character, skill: str) -> Iterator[Modifier]:
        """What lasts beyond one roll and is not on the sheet."""
        for effect in (*self.scene.effects, *character.effects):
            if effect.covers(skill):
                yield Modifier(effect.name, effect.value)
        if character.health.fatigue:
            yield from self.rules.travel.weariness(character.health.fatigue, self.rules.skill(skill).ability)

    def modifier(self, character: Character, skill: str) -> int:
        return self.rules.total(character.sheet, skill) + add_up(self.in_force(character, skill))

    def passive(self, character: Character, skill: str) -> int:
        base = self.rules.book.number("check", "passive")
        return base + self.modifier(character, skill) + character.sheet.training(skill).passive

    def with_characters(self, *characters: Character) -> "Campaign":
        return replace(self, cast={**self.cast, **{character.id: character for character in characters}})

    def with_scene(self, scene: Scene) -> "Campaign":
        return replace(self, scenes={**self.scenes, scene.id: scene})

    def with_health(self, who: int, **changes: Any) -> "Campaign":
        character = self.cast[who]
        return self.with_characters(replace(character, health=replace(character.health, **changes)))

    def with_road(self, **changes: Any) -> "Campaign":
        return replace(self, road=replace(self.road, **changes))

    def with_day(self, **changes: Any) -> "Campaign":
        return replace(self, day=replace(self.day, **changes))


def new_campaign(name: str, rules: RuleSetName) -> Campaign:
    chosen = rule_set(rules)
    first = Scene(1, "Opening scene", chosen.target_at(chosen.book.number("check", "scene-target")))
    return Campaign(name, rules, first.id, first.id + 1, {first.id: first})
