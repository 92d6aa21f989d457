"""Taking the fog off a map, and putting it back. It is play, so a rehearsal keeps none of it."""

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import check_on, check_rectangles
from gmscreen.model import fog
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.maps import GameMap, Rectangle


def _painted(campaign: Campaign, game_map: GameMap, shape: list[int], what: str, *, covers: bool) -> Done:
    before = fog.uncovered_rows(game_map)
    rows = [row & ~part if covers else row | part for row, part in zip(before, shape, strict=True)]
    if rows != before:
        campaign = campaign.with_map(replace(game_map, uncovered=fog.packed(rows)))
    detail = f"{'Covered' if covers else 'Uncovered'} {what}"
    return done(campaign, Action.FOG, subject=game_map.name, detail=detail)


class BrushFog(Request, frozen=True):
    """One stroke of a round brush."""

    map: int
    points: tuple[tuple[int, int], ...]
    radius: int
    covers: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        limits.within("The number of points in a stroke", len(self.points), 1, limits.STROKE_POINTS)
        limits.within("The brush’s radius", self.radius, 1, limits.AMOUNT)
        for point in self.points:
            check_on(game_map, *point)
        shape = fog.FogGrid.over(game_map.picture).stroke(self.points, self.radius)
        return _painted(campaign, game_map, shape, "by brush", covers=self.covers)


class RectangleFog(Request, frozen=True):
    """Uncover or cover a rectangle or, with None, the whole map."""

    map: int
    rectangle: Rectangle | None
    covers: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        grid = fog.FogGrid.over(game_map.picture)
        if self.rectangle is None:
            return _painted(campaign, game_map, grid.everything(), "everything", covers=self.covers)
        check_rectangles(game_map, (self.rectangle,))
        return _painted(campaign, game_map, grid.rectangles([self.rectangle]), "a rectangle", covers=self.covers)


class RoomFog(Request, frozen=True):
    """Uncover or cover the area of a scene's pin."""

    map: int
    scene: int
    covers: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        game_map = campaign.game_map(self.map)
        scene = campaign.scene_or_live(self.scene)
        pin = game_map.pin_of(scene.id)
        if not (pin and pin.area):
            raise Refusal(f"{scene.name} has no area on {game_map.name}. Mark one first.")
        shape = fog.FogGrid.over(game_map.picture).rectangles(pin.area)
        return _painted(campaign, game_map, shape, scene.name, covers=self.covers)


def is_uncovered(game_map: GameMap, scene: int) -> bool:
    """Whether a scene has an area on this map, and all of it is uncovered."""
    pin = game_map.pin_of(scene)
    if not (pin and pin.area):
        return False
    shape = fog.FogGrid.over(game_map.picture).rectangles(pin.area)
    return not any(part & ~row for row, part in zip(fog.uncovered_rows(game_map), shape, strict=True))
