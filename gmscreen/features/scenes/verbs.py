"""Verbs for switching and preparing scenes, for who is where, and for the clock."""

from functools import partial
from typing import Literal

from gmscreen import names
from gmscreen.engine.clock import DAY
from gmscreen.features.scenes.contents import neighbour
from gmscreen.features.scenes.editing import AddScene, EditScene, SetPresence, StartScene
from gmscreen.features.scenes.places import Gather, SetApart, Split
from gmscreen.features.scenes.prep import PlanRoute, PlanWayPast
from gmscreen.features.scenes.time import SetClock, Wait
from gmscreen.features.stealth.verbs import FEET
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words, as_name
from gmscreen.model.scene import Route

_DAY_NUMBER = r"day(?P<number>\d{1,6})"  # day4
_TIME_OF_DAY = r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"  # 0:00 to 23:59


def _scene(words: Words) -> Parsed:
    scenes = words.campaign.scenes.values()
    words.offer(names.typed(scene.name) for scene in scenes)
    name = words.name("a scene")
    while words.peek():
        name += " " + as_name(words.take("a word"))
    # Only the whole name switches: a prefix may well be the name of a new scene.
    for scene in scenes:
        if names.fold(scene.name) == names.fold(name):
            return StartScene(scene.id)
    return AddScene(name, start=True)


def _rename_scene(words: Words) -> Parsed:
    return EditScene(name=words.name("a scene"))


def _next(words: Words) -> Parsed:
    following = neighbour(words.campaign, 1)
    if following is None:
        words.refuse("This is the last scene.")
    return StartScene(following.id)


def _scene_or_live(words: Words) -> int | None:
    """The scene that the rest of the line names, if it names any."""
    scenes = words.campaign.scenes.values()
    words.offer(names.typed(scene.name) for scene in scenes)
    if not words.peek():
        return None
    name = words.name("a scene")
    while words.peek():
        name += " " + as_name(words.take("a word"))
    named = [scene.id for scene in scenes if names.fold(scene.name) == names.fold(name)]
    if not named:
        words.refuse(f"There is no scene called {name}.")
    return named[0]


def _chapter(words: Words) -> Parsed:
    words.offer(names.typed(scene.chapter) for scene in words.campaign.scenes.values() if scene.chapter)
    chapter = "" if words.accept("none") else words.name("a chapter")
    return EditScene(_scene_or_live(words), chapter=chapter)


def _make_note(words: Words) -> Parsed:
    return EditScene(_scene_or_live(words), is_note=True)


def _make_room(words: Words) -> Parsed:
    return EditScene(_scene_or_live(words), is_note=False)


def _enter(words: Words) -> Parsed:
    return SetPresence(nouns.who(words), True)


def _leave(words: Words) -> Parsed:
    return SetPresence(nouns.who(words), False)


def _difficulty(words: Words) -> Parsed:
    target = nouns.fixed_target(words)
    if target is None:
        word = words.take("a DC or a level")
        words.refuse(f"“{word}” is not a DC or a level.")
    return EditScene(target=target)


def _threat(words: Words) -> Parsed:
    return EditScene(threat=words.switch())


def _wait(words: Words) -> Parsed:
    span = words.need(nouns.SPAN, "a time, like 30min or 2h")
    return Wait(nouns.seconds(span[0]))


def _clock(words: Words) -> Parsed:
    day = words.match(_DAY_NUMBER)
    time = words.need(_TIME_OF_DAY, "a time of day, like 21:10")
    days_past = int(day["number"]) - 1 if day else words.campaign.clock // DAY
    return SetClock(days_past * DAY + int(time["hour"]) * 3600 + int(time["minute"]) * 60)


def _scene_notes(words: Words) -> Parsed:
    return EditScene(notes=words.rest("the notes"))


def _read_aloud(words: Words) -> Parsed:
    return EditScene(read_aloud=words.rest("the text"))


def _route(words: Words) -> Parsed:
    name = words.name("a journey")
    miles = nouns.miles(words)
    terrain = words.try_one_of(words.rules.travel.terrains, "terrain") or "open"
    weather = words.try_one_of(words.rules.travel.weathers, "weather") or "fair"
    has_map = not words.accept("mapless")
    return PlanRoute(Route(name, miles, terrain, weather, has_map))


def _way_past(way: Literal["sneak", "talk"], words: Words) -> Parsed:
    if words.accept("none"):
        return PlanWayPast(way, is_offered=False)
    nouns.offer_cast(words)
    return PlanWayPast(way, who=nouns.who(words) if words.peek() else ())


def _split(words: Words) -> Parsed:
    who = nouns.who(words)
    words.offer(names.typed(scene.name) for scene in words.campaign.scenes.values())
    name = words.name("a scene")
    while words.peek():
        name += " " + as_name(words.take("a word"))
    return Split(who, name)


def _gather(words: Words) -> Parsed:
    return Gather()


def _apart(words: Words) -> Parsed:
    who = nouns.who(words)
    whom = nouns.who(words)
    return SetApart(who, whom, int(words.need(FEET, "a distance, like 40ft")["feet"]))


VERBS = (
    Verb("scene NAME", "Switch to a scene, or create it.", _scene),
    Verb("rename-scene NAME", "Give this scene a new name.", _rename_scene),
    Verb("next", "Start the next scene.", _next),
    Verb("chapter NAME|none [SCENE]", "Put this scene, or the named one, in a chapter.", _chapter),
    Verb("make-note [SCENE]", "Make a scene a note, which is listed apart and skipped by “next”.", _make_note),
    Verb("make-room [SCENE]", "Make a note a room to play in.", _make_room),
    Verb("enter WHO", "Bring NPCs into this scene.", _enter),
    Verb("leave WHO", "Take NPCs out of this scene.", _leave),
    Verb("difficulty lv3|dc15", "Set the target of rolls that name none.", _difficulty),
    Verb("threat on|off", "Under threat nobody takes 10 or 20.", _threat),
    Verb("wait 30min", "Move the clock on.", _wait),
    Verb("clock [day4] 21:10", "Set the clock.", _clock),
    Verb("scene-notes TEXT", "Set this scene's GM notes.", _scene_notes),
    Verb("read-aloud TEXT", "Set this scene's read-aloud text.", _read_aloud),
    Verb("route NAME 60mi [TERRAIN] [WEATHER] [mapless]", "Prepare the journey that this scene begins.", _route),
    Verb("way-sneak [WHO|none]", "Give this scene a sneak past those watchers, or none.", partial(_way_past, "sneak")),
    Verb("way-talk [WHO|none]", "Give this scene a talk with those NPCs, or none.", partial(_way_past, "talk")),
    Verb("split WHO SCENE", "Send PCs to another scene, new or not, while you stay in this one.", _split),
    Verb("gather", "Bring every PC to this scene.", _gather),
    Verb("apart WHO WHO 40ft", "Set the distance between two characters.", _apart),
)
