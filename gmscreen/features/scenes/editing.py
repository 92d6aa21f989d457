"""Making, ordering, editing and starting scenes."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import Changed, end_effects
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.talk.conversations import end_conversations, end_fears
from gmscreen.features.travel.encounters import SetEncounters
from gmscreen.features.travel.road import SetRoad, StartJourney
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign, placed
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character, Effect
from gmscreen.model.events import Event
from gmscreen.model.hiding import actions_ended, endings_told
from gmscreen.model.named_parts import moved
from gmscreen.model.scene import Position, Route, Scene, Topic
from gmscreen.model.traps import with_noticed_kept
from gmscreen.rules.check import Target


def add_scene(campaign: Campaign, scene: Scene) -> Campaign:
    """Add a scene under the id `campaign.next_id`, which a caller that needs the id should read first."""
    limits.at_most("scenes", len(campaign.scenes) + 1, limits.SCENES)
    scene = replace(scene, id=campaign.next_id, name=_free_name(campaign, scene.name))
    return replace(campaign.with_scene(scene), next_id=scene.id + 1)


def unplayed(scene: Scene) -> Scene:
    """Return the scene as it was prepared, with all progress from play reset."""
    positions = {who: _reset_hiding(position) for who, position in scene.positions.items() if who in scene.cast}
    return replace(
        scene,
        challenges=tuple(replace(challenge, successes=0, failures={}, known=None) for challenge in scene.challenges),
        topics=tuple(map(_reset_topic, scene.topics)),
        rolled={},
        route=scene.route and replace(scene.route, begun=False),
        positions=positions,
        asked=(),
        tried={},
        fight=None,
        apart=tuple(pair for pair in scene.apart if pair.one in scene.cast and pair.other in scene.cast),
        concealed=tuple(thing.unplayed() for thing in scene.concealed),
    )


def _reset_hiding(position: Position) -> Position:
    if position.hiding is None:
        return position
    return replace(position, hiding=replace(position.hiding.unexposed(), noticed=()))


def _reset_topic(topic: Topic) -> Topic:
    return replace(topic, findings=(), facts=tuple(replace(fact, dealt=False) for fact in topic.facts))


def _free_name(campaign: Campaign, name: str, but: int | None = None) -> str:
    name = names.tidy(name, "A scene")
    if any(names.fold(scene.name) == names.fold(name) and scene.id != but for scene in campaign.scenes.values()):
        raise Refusal(f"There is already a scene called {name}.")
    return name


def _chapter_called(campaign: Campaign, name: str, but: int) -> str:
    """A chapter's name, spelt as the other scenes in it have it."""
    if not name.strip():
        return ""
    name = names.tidy(name, "A chapter")
    chapters = (scene.chapter for scene in campaign.scenes.values() if scene.id != but)
    return next((chapter for chapter in chapters if names.fold(chapter) == names.fold(name)), name)


def _lasts_a_scene(effect: Effect) -> bool:
    return effect.until == "scene"


def leave_scenes(campaign: Campaign, pcs: Sequence[Character], scenes: Collection[int]) -> Changed:
    """End the effects, conversations and stealth actions that stop when these PCs leave those scenes.

    Effects prepared on an NPC, or on a scene still to come, are kept.
    """
    before = campaign
    campaign = with_noticed_kept(actions_ended(campaign), pcs)
    leaving = {pc.id for pc in pcs}
    occupied = {campaign.scene_of(pc).id for pc in campaign.pcs if pc.id not in leaving}
    emptied = [campaign.scenes[scene] for scene in sorted(scenes) if scene not in occupied]
    campaign, ended = end_effects(campaign, _lasts_a_scene, emptied, pcs)
    still_with_pcs = {who for scene in occupied for who in campaign.scenes[scene].cast}
    left_alone = [who for who in campaign.cast.values() if who.id not in still_with_pcs]
    return Changed(end_conversations(campaign, left_alone), [*ended, *endings_told(before, campaign)])


def begin_route(campaign: Campaign, route: Route, context: Context) -> Changed:
    """Start the journey that a scene has prepared, and set its terrain, weather and map."""
    campaign, _ = StartJourney(route.name, route.miles).play(campaign, context)
    campaign, _ = SetRoad(terrain=route.terrain, weather=route.weather, map=route.map).play(campaign, context)
    campaign, _ = SetEncounters(route.encounters).play(campaign, context)
    return Changed(campaign, [Said(f"Journey: {route.name}, {count(route.miles, 'mile')}")])


class AddScene(Request, frozen=True):
    """Create a scene, and make it live if `start` is set."""

    name: str
    start: bool = False
    target: Target | None = None  # the default target, or None to copy the live scene's
    chapter: str = ""

    def play(self, campaign: Campaign, context: Context) -> Done:
        new = campaign.next_id
        chapter = _chapter_called(campaign, self.chapter, but=new)
        campaign = add_scene(campaign, Scene(0, self.name, self.target or campaign.scene.target, chapter=chapter))
        if self.start:
            return StartScene(new).play(campaign, context)
        return done(campaign, Action.NEW_SCENE, subject=campaign.scenes[new].name)

    def as_preparation(self, campaign: Campaign, event: Event) -> Request | None:
        return replace(self, start=False)


class StartScene(Request, frozen=True):
    """Make a scene live, as it was left.

    If PCs are already there, this is a cut and nobody moves. Otherwise the PCs in the live scene go there.
    """

    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        changes: list[Change] = [Said(campaign.rules.describe(scene.target))]
        action = Action.START_SCENE
        if scene.id in campaign.elsewhere.values():
            action = Action.CUT
            campaign = campaign.with_places({}, scene.id)
        elif scene.id != campaign.live:
            going = campaign.pcs_here
            campaign, ended = leave_scenes(campaign.off_the_road(), going, [campaign.live])
            campaign, ended_fears = end_fears(campaign.with_places({pc.id: scene.id for pc in going}, scene.id))
            changes += [*ended, *ended_fears]
        if scene.route and not scene.route.begun:
            campaign = campaign.with_scene(replace(campaign.scene, route=replace(scene.route, begun=True)))
            campaign, begun = begin_route(campaign, scene.route, context)
            changes += begun
        return done(campaign, action, subject=scene.name, changes=changes)


class EditScene(Request, frozen=True):
    """Change a scene's name, default target, threat, texts, chapter or kind. What is None is left unchanged."""

    scene: int | None = None
    name: str | None = None
    target: Target | None = None
    threat: bool | None = None
    notes: str | None = None
    read_aloud: str | None = None
    chapter: str | None = None  # empty for none
    is_note: bool | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        said = []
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
        if self.chapter is not None:
            scene = replace(scene, chapter=_chapter_called(campaign, self.chapter, but=scene.id))
            said.append(f"in the chapter {scene.chapter}" if scene.chapter else "in no chapter")
        if self.is_note is not None:
            said.append("now a note" if self.is_note else "now a room")
            scene = replace(scene, is_note=self.is_note)
        return done(campaign.with_scene(scene), Action.EDIT_SCENE, subject=scene.name, detail=", ".join(said))


class SetPresence(Request, frozen=True):
    """Brings NPCs into a scene, or takes them out of it and leaves them in the campaign."""

    who: tuple[int, ...]
    there: bool
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        npcs = characters(campaign, self.who)
        if pcs := [who.name for who in npcs if who.pc]:
            raise Refusal(f"PCs move with “split” and “gather”. Or mark {names.listed(pcs)} as away or present.")
        if self.there:
            newcomers = [npc for npc in npcs if npc.id not in scene.cast and npc.id not in scene.positions]
            distances = {npc.id: Position(distance=campaign.position(npc).distance) for npc in newcomers}
            scene = placed(replace(scene, cast=tuple(dict.fromkeys((*scene.cast, *self.who)))), distances)
            return done(campaign.with_scene(scene), Action.ENTER, npcs, subject=scene.name)
        leaving = [npc for npc in npcs if npc.id in scene.cast]
        campaign, ended = end_effects(campaign, _lasts_a_scene, [], leaving)
        scene = replace(scene, cast=tuple(who for who in scene.cast if who not in self.who))
        campaign = campaign.with_scene(scene)
        if scene.id == campaign.live:
            campaign, ended_fears = end_fears(end_conversations(campaign, leaving))
            ended += ended_fears
        return done(campaign, Action.LEAVE, npcs, subject=scene.name, changes=ended)


class DuplicateScene(Request, frozen=True):
    """Copy a scene with its progress reset. The copy is placed after the original, and shares its NPCs."""

    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        new = campaign.next_id
        order = [*campaign.scenes, None]
        following = order[order.index(scene.id) + 1]
        name = names.unused(scene.name, (other.name for other in campaign.scenes.values()))
        campaign = add_scene(campaign, replace(unplayed(scene), name=name))
        campaign = replace(campaign, scenes=moved(campaign.scenes, new, following))
        return done(campaign, Action.COPY_SCENE, subject=name, detail=scene.name)


class MoveScene(Request, frozen=True):
    """Move a scene in the order of play: before another, or to the end if `before` is None."""

    scene: int
    before: int | None
    chapter: str | None = None  # the chapter that it joins there, empty for none
    is_note: bool | None = None  # whether it becomes a note or a room there

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if self.before == self.scene:
            raise Refusal(f"{scene.name} is already there.")
        place = "last" if self.before is None else f"before {campaign.scene_or_live(self.before).name}"
        campaign = replace(campaign, scenes=moved(campaign.scenes, scene.id, self.before))
        campaign, filed = EditScene(scene.id, chapter=self.chapter, is_note=self.is_note).play(campaign, context)
        return done(
            campaign, Action.MOVE_SCENE, subject=scene.name, detail=", ".join(filter(None, (place, filed.detail)))
        )


class RemoveScene(Request, frozen=True):
    """Delete a scene. Its NPCs stay in the campaign."""

    scene: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        if len(campaign.scenes) == 1:
            raise Refusal("A campaign needs at least one scene.")
        if scene.id == campaign.live:
            raise Refusal(f"{scene.name} is being played. Start another scene first.")
        if there := campaign.pcs_in(scene.id):
            raise Refusal(f"{scene.name} holds {names.listed(pc.name for pc in there)}. Gather the party first.")
        return done(campaign.without_scene(scene.id), Action.REMOVE_SCENE, subject=scene.name)
