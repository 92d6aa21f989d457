"""Preparing a scene’s journey, sneak and talk, and taking prepared things out of a scene."""

from typing import Literal

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.scenes.editing import begin_route
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.named_parts import HasName, by_name
from gmscreen.model.scene import Route, WayPast

# The fields of a scene that hold named things, and what one of each is called.
Part = Literal["concealed", "challenges", "topics", "prepared"]
PARTS: dict[Part, str] = {
    "concealed": "hidden thing",
    "challenges": "challenge",
    "topics": "topic",
    "prepared": "prepared check",
}


class PlanRoute(Request, frozen=True):
    """Prepare the journey that begins when a scene starts, or clear it if `route` is None."""

    route: Route | None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        route = self.route
        told = "no journey"
        if route:
            route = replace(route, name=names.tidy(route.name, "A journey"))
            # Tried now and thrown away, so that a slip is refused in prep and not at the table.
            begin_route(campaign, route, context)
            told = f"a journey to {route.name}"
            if route.encounters:
                told += f", with encounters: {route.encounters.summary}"
        campaign = campaign.with_scene(replace(scene, route=route))
        return done(campaign, Action.EDIT_SCENE, subject=scene.name, detail=told)


class PlanWayPast(Request, frozen=True):
    """Give a scene a sneak or a talk, or rule it out. `who` is the watchers, or those talked to, if not the usual."""

    way: Literal["sneak", "talk"]
    is_offered: bool = True
    who: tuple[int, ...] = ()
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        npcs = characters(campaign, self.who) if self.who and self.is_offered else []
        for npc in npcs:
            if npc.with_party:
                raise Refusal(f"{npc.name} is with the party.")
            if npc.id not in scene.cast:
                raise Refusal(f"{npc.name} is not in {scene.name}.")
        told = f"a {self.way}" if self.is_offered else f"no {self.way}"
        if npcs:
            told += f" {'past' if self.way == 'sneak' else 'with'} {names.listed(npc.name for npc in npcs)}"
        scene = replace(scene, **{self.way: WayPast(self.is_offered, tuple(npc.id for npc in npcs))})
        return done(campaign.with_scene(scene), Action.EDIT_SCENE, subject=scene.name, detail=told)


class Discard(Request, frozen=True):
    """Remove a hidden thing, a challenge, a topic or a prepared check from a scene, by name."""

    part: Part
    name: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        things: tuple[HasName, ...] = getattr(scene, self.part)
        gone = by_name(things, self.name, PARTS[self.part])
        scene = replace(scene, **{self.part: tuple(thing for thing in things if thing is not gone)})
        return done(campaign.with_scene(scene), Action.DISCARD, subject=gone.name, detail=PARTS[self.part])
