"""Adding and removing maps, pinning scenes to them, and measuring their grids."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.maps import GameMap, Pin, Rectangle
from gmscreen.model.pictures import Picture

_ID_DIGITS = 7
_LEAST_SQUARE = 2


def map_id(picture: Picture) -> int:
    """The id of a picture's map. It comes from the file's hash, so retracting one map renumbers no other."""
    return 1 + int(picture.file[:_ID_DIGITS], 16)


def check_on(game_map: GameMap, x: int, y: int) -> None:
    if not (0 <= x <= game_map.picture.width and 0 <= y <= game_map.picture.height):
        raise Refusal(f"That place is off the edge of {game_map.name}.")


def check_rectangles(game_map: GameMap, rectangles: tuple[Rectangle, ...]) -> None:
    limits.at_most("rectangles in an area", len(rectangles), limits.AREA_RECTANGLES)
    for each in rectangles:
        if each.width < 1 or each.height < 1:
            raise Refusal("A rectangle needs a width and a height.")
        check_on(game_map, each.x, each.y)
        check_on(game_map, each.x + each.width, each.y + each.height)


def _with_pin(game_map: GameMap, pin: Pin) -> GameMap:
    if game_map.pin_of(pin.scene):
        return replace(game_map, pins=tuple(pin if each.scene == pin.scene else each for each in game_map.pins))
    return replace(game_map, pins=(*game_map.pins, pin))


def _edited(campaign: Campaign, game_map: GameMap, what: str) -> Done:
    return done(campaign.with_map(game_map), Action.EDIT_MAP, subject=game_map.name, detail=what)


def _pin_of(campaign: Campaign, game_map: GameMap, scene: int) -> Pin:
    pin = game_map.pin_of(scene)
    if pin is None:
        raise Refusal(f"{campaign.scene_or_live(scene).name} has no pin on {game_map.name}.")
    return pin


class AddMap(Request, frozen=True):
    """Make a picture a map, all under fog, with a pin for `scene` in its middle. One that is a map already stays so."""

    picture: Picture
    name: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        picture = self.picture
        if picture.width < 1 or picture.height < 1:
            raise Refusal("A map’s picture needs a width and a height.")
        key = map_id(picture)
        while key in campaign.maps and campaign.maps[key].picture.file != picture.file:
            key += 1
        limits.at_most("maps", len({*campaign.maps, key}), limits.MAPS)
        game_map = campaign.maps.get(key) or GameMap(key, names.tidy(self.name, "A map"), picture)
        if self.scene is not None and not game_map.pin_of(self.scene):
            scene = campaign.scene_or_live(self.scene)
            game_map = _with_pin(game_map, Pin(scene.id, picture.width // 2, picture.height // 2))
        return _edited(campaign, game_map, "New map")


class RenameMap(Request, frozen=True):
    map: int
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        renamed = replace(campaign.game_map(self.map), name=names.tidy(self.name, "A map"))
        return _edited(campaign, renamed, "Map renamed")


class RemoveMap(Request, frozen=True):
    map: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        removed = campaign.game_map(self.map)
        campaign = replace(campaign, maps={key: each for key, each in campaign.maps.items() if key != removed.id})
        return done(campaign, Action.EDIT_MAP, subject=removed.name, detail="Map removed")


class PlacePin(Request, frozen=True):
    """Drop a scene's pin on a map, or move it. Its area stays where it is."""

    map: int
    scene: int
    x: int
    y: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        scene = campaign.scene_or_live(self.scene)
        check_on(game_map, self.x, self.y)
        old = game_map.pin_of(scene.id)
        pin = Pin(scene.id, self.x, self.y, old.area if old else ())
        return _edited(campaign, _with_pin(game_map, pin), f"{scene.name} pinned")


class RemovePin(Request, frozen=True):
    map: int
    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        pin = _pin_of(campaign, game_map, self.scene)
        game_map = replace(game_map, pins=tuple(each for each in game_map.pins if each is not pin))
        return _edited(campaign, game_map, f"{campaign.scene_or_live(self.scene).name} unpinned")


class SetRoomArea(Request, frozen=True):
    """Say what part of a map a scene takes up. A scene with no pin there gets one in the middle of that part."""

    map: int
    scene: int
    area: tuple[Rectangle, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        scene = campaign.scene_or_live(self.scene)
        check_rectangles(game_map, self.area)
        if self.area and not game_map.pin_of(scene.id):
            first = self.area[0]
            pin = Pin(scene.id, first.x + first.width // 2, first.y + first.height // 2)
        else:
            pin = _pin_of(campaign, game_map, scene.id)
        what = f"Area of {scene.name} {'marked' if self.area else 'cleared'}"
        return _edited(campaign, _with_pin(game_map, replace(pin, area=self.area)), what)


class SetGrid(Request, frozen=True):
    """Say how many pixels wide a map's squares are, and whether the players' screen shows each as an inch."""

    map: int
    square: float
    one_inch: bool = True

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        longest = max(game_map.picture.width, game_map.picture.height)
        limits.within("A square’s width in pixels", self.square, _LEAST_SQUARE, longest)
        game_map = replace(game_map, square=float(self.square), one_inch=self.one_inch)
        return _edited(campaign, game_map, "One inch a square" if self.one_inch else "Fitted to the TV")
