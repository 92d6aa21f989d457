"""The one immutable value that holds a whole campaign but its log."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from gmscreen.model.campaign_record import USUAL_POSITION
from gmscreen.model.character import Character, Effect
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.modifiers import CampaignModifiers
from gmscreen.model.origins import fingerprint
from gmscreen.model.road import Road
from gmscreen.model.scene import Position, Scene
from gmscreen.rules.conditions import (
    PRONE,
    Trait,
    has_trait,
)
from gmscreen.rules.health import Health
from gmscreen.rules.sets import rule_set

_KIND_IDS = 10**9


class Campaign(CampaignModifiers, frozen=True):
    """A whole campaign. Its fields are in `CampaignRecord`, and the methods here make changed copies of it."""

    def left_prone(self, before: Character) -> "Campaign":
        """Leaves a character prone who has just come round, under rules that say so. `before` is the earlier self."""
        now = self.cast[before.id]
        was_out = has_trait(self.all_conditions(before), Trait.STAYS_PRONE)
        if not was_out or self.rules.conditions[PRONE] in self.all_conditions(now):
            return self
        prone = Effect(self.rules.conditions[PRONE].name, 0, until="rest", condition=True)
        return self.with_characters(replace(now, effects=(*now.effects, prone)))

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
    kept = {who: position for who, position in sorted(merged.items()) if position != USUAL_POSITION}
    if kept == scene.positions:
        return scene
    return replace(scene, positions=kept)


def new_campaign(name: str, rules: str) -> Campaign:
    first = Scene(1, "Opening scene", rule_set(rules).new_scene_target())
    return Campaign(name, rules, first.id, first.id + 1, {first.id: first}, road=Road(counts_supplies=False))
