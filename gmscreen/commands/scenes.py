"""Verbs for scenes: switching and preparing them, and their effects, clock and notes."""

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.verb import Meaning, Verb
from gmscreen.commands.words import Words, as_name
from gmscreen.model.character import Until
from gmscreen.model.scene import Prepared, Route
from gmscreen.operations.clock import DAY, SetClock, Wait
from gmscreen.operations.effects import SetEffect
from gmscreen.operations.notes import Note
from gmscreen.operations.prep import PlanRoute, Prepare, WordOutcome
from gmscreen.operations.scenes import AddScene, EditScene, SetPresence, StartScene
from gmscreen.rules.check import Target

_UNTIL = rf"until:(?P<end>scene|rest|{nouns.SPAN})"  # until:scene, until:rest or until:2h
_DAY_NUMBER = r"day(?P<number>\d{1,6})"  # day4
_TIME_OF_DAY = r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)"  # 0:00 to 23:59


def _scene(words: Words) -> Meaning:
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


def _rename_scene(words: Words) -> Meaning:
    return EditScene(name=words.name("a scene"))


def _next(words: Words) -> Meaning:
    order = list(words.campaign.scenes)
    live = words.campaign.live
    if live == order[-1]:
        words.refuse("This is the last scene.")
    return StartScene(order[order.index(live) + 1])


def _enter(words: Words) -> Meaning:
    return SetPresence(nouns.who(words), True)


def _leave(words: Words) -> Meaning:
    return SetPresence(nouns.who(words), False)


def _difficulty(words: Words) -> Meaning:
    target = nouns.fixed_target(words)
    if target is None:
        word = words.take("a DC or a level")
        words.refuse(f"“{word}” is not a DC or a level.")
    return EditScene(target=target)


def _threat(words: Words) -> Meaning:
    return EditScene(threat=words.switch())


def _effect(words: Words) -> Meaning:
    who = () if words.accept("scene") else nouns.who(words)
    name = words.name("an effect")
    if words.accept("off"):
        return SetEffect(who, name, None)
    value = words.whole("the effect")
    skills = []
    end = ""
    while words.peek() and words.next != "force":
        if words.next.startswith("until:"):
            found = words.need(_UNTIL, "until:scene, until:rest or a time like until:2h")
            end = found["end"].lower()
        else:
            skills.append(nouns.skill(words, who))
    words.offer(names.typed(skill) for skill in words.rules.skills)
    words.offer(("until:scene", "until:rest"))

    until: Until = ""
    seconds = None
    if end == "scene":
        until = "scene"
    elif end == "rest":
        until = "rest"
    elif end:
        seconds = nouns.seconds(end)
    return SetEffect(who, name, value, tuple(dict.fromkeys(skills)), until, seconds)


def _wait(words: Words) -> Meaning:
    span = words.need(nouns.SPAN, "a time, like 30min or 2h")
    return Wait(nouns.seconds(span[0]))


def _clock(words: Words) -> Meaning:
    day = words.match(_DAY_NUMBER)
    time = words.need(_TIME_OF_DAY, "a time of day, like 21:10")
    days_past = int(day["number"]) - 1 if day else words.campaign.clock // DAY
    return SetClock(days_past * DAY + int(time["hour"]) * 3600 + int(time["minute"]) * 60)


def _note(words: Words) -> Meaning:
    return Note(words.rest("the note"))


def _scene_notes(words: Words) -> Meaning:
    return EditScene(notes=words.rest("the notes"))


def _read_aloud(words: Words) -> Meaning:
    return EditScene(read_aloud=words.rest("the text"))


def _prepare(words: Words) -> Meaning:
    name = words.name("a check")
    skills = [nouns.skill(words)]
    targets: dict[str, Target] = {}
    while words.peek() and words.next not in ("secret", "force"):
        waiting = [skill for skill in skills if skill not in targets]
        if waiting and (target := nouns.fixed_target(words)):
            targets |= dict.fromkeys(waiting, target)
        else:
            skills.append(nouns.skill(words))
    secret = bool(words.accept("secret"))
    if len({targets.get(skill) for skill in skills}) == 1:
        return Prepare(Prepared(name, tuple(skills), targets.get(skills[0]), secret=secret))
    return Prepare(Prepared(name, tuple(skills), secret=secret, targets=targets))


def _outcome(words: Words) -> Meaning:
    check = nouns.prepared_check(words)
    outcome = words.one_of((each.key for each in words.rules.outcomes), "outcome")
    return WordOutcome(check.name, outcome, words.rest("the text"))


def _route(words: Words) -> Meaning:
    name = words.name("a journey")
    miles = nouns.miles(words)
    terrain = words.try_one_of(words.rules.travel.terrains, "terrain") or "open"
    weather = words.try_one_of(words.rules.travel.weathers, "weather") or "fair"
    has_map = not words.accept("mapless")
    return PlanRoute(Route(name, miles, terrain, weather, has_map))


VERBS = (
    Verb("scene NAME", "Switch to a scene, or create it.", _scene),
    Verb("rename-scene NAME", "Give this scene a new name.", _rename_scene),
    Verb("next", "Start the next scene.", _next),
    Verb("enter WHO", "Bring NPCs into this scene.", _enter),
    Verb("leave WHO", "Take NPCs out of this scene.", _leave),
    Verb("difficulty lv3|dc15", "Set the target of rolls that name none.", _difficulty),
    Verb("threat on|off", "Under threat nobody takes 10 or 20.", _threat),
    Verb("effect WHO|scene NAME -2|off [SKILL...] [until:scene|rest|2h]", "Start or end a lasting effect.", _effect),
    Verb("wait 30min", "Move the clock on.", _wait),
    Verb("clock [day4] 21:10", "Set the clock.", _clock),
    Verb("note TEXT", "Write in the log.", _note),
    Verb("scene-notes TEXT", "Set this scene's GM notes.", _scene_notes),
    Verb("read-aloud TEXT", "Set this scene's read-aloud text.", _read_aloud),
    Verb("prepare NAME SKILL... [TARGET] [SKILL... TARGET] [secret]", "Add a prepared check to this scene.", _prepare),
    Verb("outcome CHECK OUTCOME TEXT", "Say what an outcome of a prepared check means.", _outcome),
    Verb("route NAME 60mi [TERRAIN] [WEATHER] [mapless]", "Prepare the journey that this scene begins.", _route),
)
