"""The Map panel's menus."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from gmscreen.features.maps.editing import RemoveMap, RemovePin, SetGrid, SetRoomArea
from gmscreen.features.maps.uncovering import RectangleFog, RoomFog
from gmscreen.model.campaign import Campaign
from gmscreen.model.maps import GameMap, Pin
from gmscreen.model.scene import Scene

from ...widgets.buttons import Chip, MenuItem, Submenu
from ...widgets.text import short
from . import tools
from .panning import ZOOM_STEP

if TYPE_CHECKING:
    from .panel import MapPanel

_NAME = 48
_MOST_UNGROUPED = 8


def of_rooms(campaign: Campaign, game_map: GameMap, choose: Callable[[int], object]) -> Iterator[MenuItem]:
    """The live room, and then the others, by chapter if they are many. Those with a pin here have its icon."""

    def chip(key: int) -> Chip:
        icon = "map-pin" if game_map.pin_of(key) else ""
        return Chip(short(campaign.scenes[key].name, _NAME), partial(choose, key), icon=icon)

    yield chip(campaign.live)
    yield None
    others = [scene for scene in campaign.scenes.values() if scene.id != campaign.live and not scene.is_note]
    yield from _by_chapter(others, lambda scene: chip(scene.id))


def _by_chapter(scenes: Sequence[Scene], item: Callable[[Scene], MenuItem]) -> Iterator[MenuItem]:
    """An item for each scene. Where they are many and of several chapters, each chapter is a submenu."""
    is_grouped = len(scenes) > _MOST_UNGROUPED and len({scene.chapter for scene in scenes}) > 1
    for chapter, run in groupby(scenes, key=lambda scene: scene.chapter if is_grouped else ""):
        items = [item(scene) for scene in run]
        yield from [Submenu(short(chapter, _NAME), items)] if chapter else items


def of_pin(panel: "MapPanel", game_map: GameMap, pin: Pin) -> Iterator[Chip]:
    if pin.area:
        yield Chip("Uncover its area", panel.play_on_click(RoomFog(game_map.id, pin.scene)))
        yield Chip("Cover its area", panel.play_on_click(RoomFog(game_map.id, pin.scene, covers=True)))
    yield Chip("Add to its area" if pin.area else "Mark its area", partial(panel.mark_area, pin.scene))
    if pin.area:
        yield Chip("Clear its area", panel.play_on_click(SetRoomArea(game_map.id, pin.scene, ())))
    yield Chip("Remove its pin", panel.play_on_click(RemovePin(game_map.id, pin.scene)))


def of_maps(panel: "MapPanel") -> Iterator[MenuItem]:
    current = panel.game_map
    for each in panel.campaign.maps.values():
        yield Chip(short(each.name, _NAME), partial(panel.turn_to, each.id), each is current)
    yield None
    yield Chip("Add a map…", panel.add_map, icon="plus")


def _of_the_grid(panel: "MapPanel", game_map: GameMap) -> Iterator[Chip]:
    measure = partial(panel.take_up, tools.MEASURE)
    if not game_map.square:
        yield Chip("Set the grid to one inch…", measure, tip="For miniatures on a TV that lies flat")
        return
    flip = panel.play_on_click(SetGrid(game_map.id, game_map.square, not game_map.one_inch))
    yield Chip("One inch a square on the TV", flip, game_map.one_inch)
    yield Chip("Measure the grid again…", measure)
    if game_map.one_inch:
        yield Chip("Choose which part the TV shows", partial(panel.take_up, tools.AIM))


def _rename(panel: "MapPanel", game_map: GameMap) -> None:
    from . import forms

    forms.rename(panel, game_map)


def of_panel(panel: "MapPanel") -> Iterator[MenuItem]:
    game_map = panel.game_map
    if game_map is None:
        yield Chip("Add a map…", panel.add_map, icon="plus")
        yield Chip("Paste a picture as a map", panel.paste)
        return
    yield Chip("Show the players the map", panel.show_map, icon="monitor")
    yield Chip("Uncover the whole map", panel.play_on_click(RectangleFog(game_map.id, None)))
    yield Chip("Cover the whole map with fog", panel.play_on_click(RectangleFog(game_map.id, None, covers=True)))
    yield Submenu("Tools", [Chip(each.name, partial(panel.take_up, each), icon=each.icon) for each in tools.IN_THE_BAR])
    scenes = panel.campaign.scenes
    pins = {pin.scene: [*of_pin(panel, game_map, pin)] for pin in game_map.pins}
    pinned = [scene for scene in scenes.values() if scene.id in pins]
    yield Submenu("Pins", [*_by_chapter(pinned, lambda scene: Submenu(short(scene.name, _NAME), pins[scene.id]))])
    yield None
    yield Chip("Zoom in", partial(panel.view.zoom_by, ZOOM_STEP**2), icon="zoom-in")
    yield Chip("Zoom out", partial(panel.view.zoom_by, ZOOM_STEP**-2), icon="zoom-out")
    yield Chip("Fit the map in the panel", panel.view.fit, icon="scan")
    yield Chip("Expand the map, or put it back", panel.flip_expanded, icon="maximize-2")
    yield None
    yield from _of_the_grid(panel, game_map)
    yield None
    yield Submenu("Maps", [*of_maps(panel)])
    yield Chip("Paste a picture as a map", panel.paste)
    yield Chip("Rename this map…", partial(_rename, panel, game_map))
    yield Chip("Remove this map", panel.play_on_click(RemoveMap(game_map.id)), tip="With its pins and its fog")
