"""Loading a scene from a file."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import RESERVED, enlist
from gmscreen.features.maps.editing import AddMap, check_on, check_rectangles
from gmscreen.features.scenes.carried_choices import NewIds, carried
from gmscreen.features.scenes.editing import add_scene, unplayed
from gmscreen.formatting import count
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.changes.common import Said, Warned
from gmscreen.model.character import Character, Effect
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import GameMap
from gmscreen.model.scene import Scene, WayPast


def _with_map(campaign: Campaign, source: GameMap, scene: int, context: Context) -> Campaign:
    """Add a map under fog, with the scene's pin. One that the campaign has keeps its own fog, grid and name."""
    is_new = campaign.map_made_of(source.picture.file) is None
    campaign, _ = AddMap(source.picture, source.name).play(campaign, context)
    game_map = campaign.map_made_of(source.picture.file)
    assert game_map is not None
    if is_new:
        game_map = replace(game_map, square=source.square, one_inch=source.one_inch)
    for pin in source.pins[:1]:
        check_on(game_map, pin.x, pin.y)
        check_rectangles(game_map, pin.area)
        game_map = replace(game_map, pins=(*game_map.pins, replace(pin, scene=scene)))
    return campaign.with_map(game_map)


def _with_new_ids(way: WayPast | None, ids: NewIds) -> WayPast | None:
    return way and replace(way, who=tuple(ids.npcs[who] for who in way.who if who in ids.npcs))


class LoadScene(Request, frozen=True):
    """Add an exported scene and its NPCs to the campaign. A name that is taken gets a number.

    `clock` is the game time in the campaign that exported it, for working out how long its effects have left.
    """

    scene: Scene
    npcs: tuple[Character, ...]
    clock: int = 0
    kinds: Mapping[int, Kind] = {}  # those of the NPCs, by their ids in that campaign
    maps: tuple[GameMap, ...] = ()  # each with no pin but this scene's
    party: Mapping[int, str] | None = None  # the PCs' names by their ids there. With None it brings no choices.

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.at_most("NPCs in a scene file", len(self.npcs), limits.COPIES)
        source = unplayed(self.scene)
        name = names.unused(names.tidy(source.name, "A scene"), (each.name for each in campaign.scenes.values()))
        scene = replace(
            source, name=name, cast=(), positions={}, choices=(), effects=self._retimed(campaign, source.effects)
        )
        scene_id = campaign.next_id
        kind_ids = {}
        for key, kind in self.kinds.items():
            campaign, kind_ids[key] = campaign.with_kind(kind)
        campaign, added = enlist(add_scene(campaign, scene), self._newcomers(campaign, kind_ids), scene_id)
        pairs = list(zip(self.npcs, added, strict=True))
        positions = {new.id: source.positions[old.id] for old, new in pairs if old.id in source.positions}
        campaign = campaign.with_scene(placed(campaign.scenes[scene_id], positions))
        ids = NewIds(campaign, scene_id, {old.id: new.id for old, new in pairs}, self.party or {})
        choices, dropped = carried(() if self.party is None else source.choices, ids)
        ways = {"sneak": _with_new_ids(source.sneak, ids), "talk": _with_new_ids(source.talk, ids)}
        campaign = campaign.with_scene(replace(campaign.scenes[scene_id], choices=choices, **ways))
        for game_map in self.maps:
            campaign = _with_map(campaign, game_map, scene_id, context)
        soundness.check(campaign)
        renamed = [Said(f"{old.name} is {new.name} here") for old, new in pairs if old.name != new.name]
        brought = [Said(count(len(added), "NPC")), Said(count(len(choices), "choice") if choices else "")]
        return done(campaign, Action.LOAD_SCENE, subject=name, changes=[*brought, *renamed, *map(Warned, dropped)])

    def _newcomers(self, campaign: Campaign, kind_ids: Mapping[int, int]) -> list[Character]:
        taken = [*RESERVED, *(who.name for who in campaign.cast.values())]
        newcomers = []
        for npc in self.npcs:
            name = names.unused(names.tidy(npc.name, "A character"), taken)
            taken.append(name)
            standing = replace(npc.standing, history=())
            effects = self._retimed(campaign, npc.effects)
            if npc.kind is not None and npc.kind not in kind_ids:
                raise Refusal(f"{name} is of a kind that the file does not hold.")
            kind = None if npc.kind is None else kind_ids[npc.kind]
            newcomers.append(replace(npc, name=name, pc=False, standing=standing, effects=effects, kind=kind))
        return newcomers

    def _retimed(self, campaign: Campaign, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        """Shift the effects' end times to this campaign's clock, so that each keeps its remaining duration."""
        shift = campaign.clock - self.clock
        for effect in effects:
            if effect.ends is not None:
                limits.within("The end of an effect, in seconds,", effect.ends + shift, -limits.CLOCK, limits.CLOCK)
        return tuple(each if each.ends is None else replace(each, ends=each.ends + shift) for each in effects)
