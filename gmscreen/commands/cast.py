"""Verbs for the cast and the scene."""

from typing import cast

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.fields import fields
from gmscreen.commands.verb import Meaning, Verb
from gmscreen.commands.words import Words, as_name
from gmscreen.model.character import Until
from gmscreen.model.scene import Prepared, Route
from gmscreen.operations.cast import AddCharacter, Duplicate, Edit, Remove, Rename, Reseat
from gmscreen.operations.clock import DAY, SetClock, Wait
from gmscreen.operations.effects import SetEffect
from gmscreen.operations.notes import Note
from gmscreen.operations.scenes import AddScene, EditScene, PlanRoute, Prepare, SetPresence, StartScene


def _add(words: Words, pc: bool) -> Meaning:
    name, copies = words.name("a character"), words.match(r"[x×](\d{1,9})")
    return AddCharacter(name, pc, fields(words), int(copies[1]) if copies else None)


def _set(words: Words) -> Meaning:
    who = nouns.who(words)
    return Edit(who, fields(words, who))


def _seat(words: Words) -> Meaning:
    who = nouns.one(words)
    return Reseat(who, nouns.one(words) if words.one_of(("before", "last"), "place") == "before" else None)


def _scene(words: Words) -> Meaning:
    scenes = [(scene.name, scene.id) for scene in words.campaign.scenes.values()]
    words.offer(names.typed(name) for name, _ in scenes)
    name = words.name("a scene")
    while words.peek():
        name += " " + as_name(words.take("a word"))
    # Only the whole name switches: a prefix may well be the name of a new scene.
    known = [scene for called, scene in scenes if names.fold(called) == names.fold(name)]
    return StartScene(known[0]) if known else AddScene(name, start=True)


def _next(words: Words) -> Meaning:
    order = list(words.campaign.scenes)
    if order[-1] == words.campaign.live:
        words.refuse("This is the last scene.")
    return StartScene(order[order.index(words.campaign.live) + 1])


def _difficulty(words: Words) -> Meaning:
    target = nouns.fixed_target(words)
    return EditScene(target=target or words.refuse(f"“{words.take('a DC or a level')}” is not a DC or a level."))


def _effect(words: Words) -> Meaning:
    who = () if words.accept("scene") else nouns.who(words)
    name = words.name("an effect")
    if words.accept("off"):
        return SetEffect(who, name, None)
    value, skills, until, seconds = words.whole("the effect"), [], "", None
    while words.peek() and words.next != "force":
        if words.next.startswith("until:"):
            end = words.need(rf"until:(scene|rest|{nouns.SPAN})", "until:scene, until:rest or a time like until:2h")[
                1
            ].lower()
            until, seconds = (end, None) if end in ("scene", "rest") else ("", nouns.seconds(end))
        else:
            skills.append(nouns.skill(words, who))
    words.offer((*(names.typed(skill) for skill in words.rules.skills), "until:scene", "until:rest"))
    return SetEffect(who, name, value, tuple(dict.fromkeys(skills)), cast(Until, until), seconds)


def _clock(words: Words) -> Meaning:
    day = words.match(r"day(\d{1,6})")
    time = words.need(r"([01]?\d|2[0-3]):([0-5]\d)", "a time of day, like 21:10")
    days = int(day[1]) - 1 if day else words.campaign.clock // DAY
    return SetClock(days * DAY + int(time[1]) * 3600 + int(time[2]) * 60)


def _prepare(words: Words) -> Meaning:
    name, skills, target = words.name("a check"), [nouns.skill(words)], None
    while words.peek() and words.next != "secret" and not (target := nouns.fixed_target(words)):
        skills.append(nouns.skill(words))
    return Prepare(Prepared(name, tuple(skills), target, secret=bool(words.accept("secret"))))


def _outcome(words: Words) -> Meaning:
    check = words.campaign.scene.prepared[
        words.choose(
            ((check.name, place) for place, check in enumerate(words.campaign.scene.prepared)), "prepared check"
        )
    ]
    texts = {**check.texts, words.one_of(words.rules.outcomes, "outcome"): words.rest("the text")}
    return Prepare(Prepared(check.name, check.skills, check.target, texts, check.secret))


def miles(words: Words) -> float:
    return float(words.need(r"(\d{1,9}(?:\.\d{1,3})?)(?:mi|miles?)?", "a distance, like 60mi")[1])


def _route(words: Words) -> Meaning:
    name, far, travel = words.name("a journey"), miles(words), words.rules.travel
    terrain = words.try_one_of(travel.terrains, "terrain") or "open"
    weather = words.try_one_of(travel.weathers, "weather") or "fair"
    return PlanRoute(Route(name, far, terrain, weather, not words.accept("mapless")))


CAST = (
    Verb("pc NAME [FIELD...]", "Add a player character.", lambda words: _add(words, True)),
    Verb("npc NAME [x3] [FIELD...]", "Add NPCs to this scene.", lambda words: _add(words, False)),
    Verb("set WHO FIELD...", "Change a sheet, or anything tracked on it.", _set),
    Verb("rename WHO NAME", "Give a new name.", lambda words: Rename(nouns.one(words), words.name("a character"))),
    Verb("duplicate WHO", "Copy a character.", lambda words: Duplicate(nouns.one(words))),
    Verb("seat WHO before WHO|last", "Change the seating order.", _seat),
    Verb("remove WHO", "Take characters out of the campaign.", lambda words: Remove(nouns.who(words))),
)
SCENE = (
    Verb("scene NAME", "Switch to a scene, or create it.", _scene),
    Verb("rename-scene NAME", "Give this scene a new name.", lambda words: EditScene(name=words.name("a scene"))),
    Verb("next", "Start the next scene.", _next),
    Verb("enter WHO", "Bring NPCs into this scene.", lambda words: SetPresence(nouns.who(words), True)),
    Verb("leave WHO", "Take NPCs out of this scene.", lambda words: SetPresence(nouns.who(words), False)),
    Verb("difficulty lv3|dc15", "Set the target of rolls that name none.", _difficulty),
    Verb("threat on|off", "Under threat nobody takes 10 or 20.", lambda words: EditScene(threat=words.switch())),
    Verb("effect WHO|scene NAME -2|off [SKILL...] [until:scene|rest|2h]", "Start or end a lasting effect.", _effect),
    Verb(
        "wait 30min",
        "Move the clock on.",
        lambda w: Wait(nouns.seconds(w.need(nouns.SPAN, "a time, like 30min or 2h")[0])),
    ),
    Verb("clock [day4] 21:10", "Set the clock.", _clock),
    Verb("note TEXT", "Write in the log.", lambda words: Note(words.rest("the note"))),
    Verb("scene-notes TEXT", "Set this scene's GM notes.", lambda words: EditScene(notes=words.rest("the notes"))),
    Verb(
        "read-aloud TEXT",
        "Set this scene's read-aloud text.",
        lambda words: EditScene(read_aloud=words.rest("the text")),
    ),
    Verb("prepare NAME SKILL... [TARGET] [secret]", "Add a prepared check to this scene.", _prepare),
    Verb("outcome CHECK OUTCOME TEXT", "Say what an outcome of a prepared check means.", _outcome),
    Verb("route NAME 60mi [TERRAIN] [WEATHER] [mapless]", "Prepare the journey that this scene begins.", _route),
)
