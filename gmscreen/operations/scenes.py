"""Making, ordering, editing and starting scenes."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Prepared, Route, Scene
from gmscreen.operations.cast import moved
from gmscreen.operations.clock import end_effects
from gmscreen.operations.planning import characters
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.travel import SetRoad, StartJourney
from gmscreen.rules.check import Target


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def by_name(things: Sequence[N], name: str, what: str) -> N:
    return things[names.pick(name, ((thing.name, place) for place, thing in enumerate(things)), what)]


def put(things: tuple[N, ...], new: N, instead_of: str = "") -> tuple[N, ...]:
    """In the place of the one called `instead_of`, or of its own name; else at the end."""
    called = [names.fold(thing.name) for thing in things]
    old = names.fold(instead_of or new.name)
    if names.fold(new.name) != old and names.fold(new.name) in called:
        raise Refusal(f"This scene already has one called {new.name}.")
    place = called.index(old) if old in called else len(things)
    return (*things[:place], new, *things[place + 1 :])


def add_scene(campaign: Campaign, scene: Scene) -> Campaign:
    """Gives it the id `campaign.next_id`."""
    limits.at_most("scenes", len(campaign.scenes) + 1, limits.SCENES)
    scene = replace(scene, id=campaign.next_id, name=_free_name(campaign, scene.name))
    return replace(campaign.with_scene(scene), next_id=scene.id + 1)


def unplayed(scene: Scene) -> Scene:
    """As it was prepared."""
    return replace(
        scene,
        challenges=tuple(replace(challenge, successes=0, failures={}) for challenge in scene.challenges),
        topics=tuple(
            replace(t, findings=(), facts=tuple(replace(f, dealt=False) for f in t.facts)) for t in scene.topics
        ),
        route=scene.route and replace(scene.route, begun=False),
    )


def _free_name(campaign: Campaign, name: str, but: int | None = None) -> str:
    name = names.tidy(name, "A scene")
    if any(names.fold(scene.name) == names.fold(name) and scene.id != but for scene in campaign.scenes.values()):
        raise Refusal(f"There is already a scene called {name}.")
    return name


class AddScene(Request, frozen=True):
    name: str
    start: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules, new = campaign.rules, campaign.next_id
        campaign = add_scene(campaign, Scene(0, self.name, rules.target_at(rules.book.number("check", "scene-target"))))
        if self.start:
            return StartScene(new).play(campaign, context)
        return done(campaign, "prep", f"New scene: {campaign.scenes[new].name}")


class StartScene(Request, frozen=True):
    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, changes = campaign.scene_or_live(self.scene), list[str]()
        if scene.id != campaign.live:
            # What waits on a scene that has not been played yet is not over.
            waiting = {key: other for key, other in campaign.scenes.items() if key != campaign.live}
            campaign, changes = end_effects(campaign, lambda effect: effect.until == "scene")
            lurking = (who for who in campaign.present if (who.hiding or who.suspected) and who.id not in scene.cast)
            campaign = campaign.with_characters(
                *(replace(pc, cover="superior", place="") for pc in campaign.pcs),
                *(replace(who, hiding=None, suspected=False, cover="superior", place="") for who in lurking),
            )
            campaign = replace(campaign, live=scene.id, asked=(), scenes={**campaign.scenes, **waiting})
        if (route := scene.route) and not route.begun:
            campaign = campaign.with_scene(replace(scene, route=replace(route, begun=True)))
            campaign, event = StartJourney(route.name, route.miles).play(campaign, context)
            campaign, _ = SetRoad(terrain=route.terrain, weather=route.weather, map=route.map).play(campaign, context)
            changes.append(event.title)
        return done(campaign, "scene", f"Scene: {scene.name}", [campaign.rules.describe(scene.target), *changes])


class EditScene(Request, frozen=True):
    """None leaves a field as it is."""

    scene: int | None = None
    name: str | None = None
    target: Target | None = None
    threat: bool | None = None
    notes: str | None = None
    read_aloud: str | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, said = campaign.scene_or_live(self.scene), []
        if self.name is not None:
            said.append(f"renamed from {scene.name}")
            scene = replace(scene, name=_free_name(campaign, self.name, but=scene.id))
        if self.target is not None:
            said.append(campaign.rules.describe(self.target))
            scene = replace(scene, target=self.target)
        if self.threat is not None:
            said.append("threatening" if self.threat else "calm")
            scene = replace(scene, threat=self.threat)
        if self.notes is not None:
            said.append("notes")
            scene = replace(scene, notes=names.prose(self.notes))
        if self.read_aloud is not None:
            said.append("read-aloud text")
            scene = replace(scene, read_aloud=names.prose(self.read_aloud))
        return done(campaign.with_scene(scene), "prep", f"{scene.name}: {', '.join(said)}")


class SetPresence(Request, frozen=True):
    """Brings NPCs into a scene, or takes them out of it and leaves them in the campaign."""

    who: tuple[int, ...]
    there: bool
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, npcs = campaign.scene_or_live(self.scene), characters(campaign, self.who)
        if pcs := [who.name for who in npcs if who.pc]:
            raise Refusal(f"PCs are in every scene. Mark {names.listed(pcs)} as away or present.")
        cast = dict.fromkeys((*scene.cast, *self.who)) if self.there else (w for w in scene.cast if w not in self.who)
        title = f"{names.listed(npc.name for npc in npcs)}: {'in' if self.there else 'out of'} {scene.name}"
        return done(campaign.with_scene(replace(scene, cast=tuple(cast))), "cast", title)


class DuplicateScene(Request, frozen=True):
    """The copy shares its NPCs with the original."""

    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, new, order = campaign.scene_or_live(self.scene), campaign.next_id, [*campaign.scenes, None]
        name = names.unused(scene.name, (other.name for other in campaign.scenes.values()))
        campaign = add_scene(campaign, replace(unplayed(scene), name=name))
        campaign = replace(campaign, scenes=moved(campaign.scenes, new, order[order.index(scene.id) + 1]))
        return done(campaign, "prep", f"{name} is a copy of {scene.name}")


class MoveScene(Request, frozen=True):
    scene: int
    before: int | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if self.before == self.scene:
            raise Refusal(f"{scene.name} is already there.")
        place = "last" if self.before is None else f"before {campaign.scene_or_live(self.before).name}"
        campaign = replace(campaign, scenes=moved(campaign.scenes, scene.id, self.before))
        return done(campaign, "prep", f"{scene.name} comes {place}")


class RemoveScene(Request, frozen=True):
    """Its NPCs stay in the campaign."""

    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if len(campaign.scenes) == 1:
            raise Refusal("A campaign needs at least one scene.")
        if scene.id == campaign.live:
            raise Refusal(f"{scene.name} is being played. Start another scene first.")
        campaign = replace(campaign, scenes={key: other for key, other in campaign.scenes.items() if key != scene.id})
        return done(campaign, "prep", f"Scene removed: {scene.name}")


class Prepare(Request, frozen=True):
    """Adds a prepared check, or replaces the one of its name or the one called `instead_of`."""

    check: Prepared
    instead_of: str = ""
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if not self.check.skills:
            raise Refusal("A prepared check needs at least one skill.")
        texts = {outcome: names.prose(text) for outcome, text in self.check.texts.items() if text.strip()}
        check = replace(self.check, name=names.tidy(self.check.name, "A prepared check"), texts=texts)
        about = f"{names.either(check.skills)}, {campaign.rules.describe(check.target or scene.target)}"
        scene = replace(scene, prepared=put(scene.prepared, check, self.instead_of))
        return done(campaign.with_scene(scene), "prep", f"Prepared: {check.name}", [about])


class PlanRoute(Request, frozen=True):
    route: Route | None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene, route = campaign.scene_or_live(self.scene), self.route
        if route:
            route = replace(route, name=names.tidy(route.name, "A journey"))
            # Tried now and thrown away, so that a slip is refused in prep and not at the table.
            StartJourney(route.name, route.miles).play(campaign, context)
            SetRoad(terrain=route.terrain, weather=route.weather).play(campaign, context)
        title = f"{scene.name}: {f'a journey to {route.name}' if route else 'no journey'}"
        return done(campaign.with_scene(replace(scene, route=route)), "prep", title)


PARTS = {"concealed": "hidden thing", "challenges": "challenge", "topics": "topic", "prepared": "prepared check"}


class Discard(Request, frozen=True):
    """Takes one thing out of a scene. `part` is a key of PARTS."""

    part: str
    name: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        things: tuple[Named, ...] = getattr(scene, self.part)
        gone = by_name(things, self.name, PARTS[self.part])
        scene = replace(scene, **{self.part: tuple(thing for thing in things if thing is not gone)})
        return done(campaign.with_scene(scene), "prep", f"Removed the {PARTS[self.part]} {gone.name}")
