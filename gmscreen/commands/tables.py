"""Verbs for rolling on a table, adding a row's creatures, and giving a journey a table."""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.approach import Approach, Given
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.scenes.prep import PlanRoute
from gmscreen.features.tables.finding import all_tables, tables_of
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.travel.encounters import SetEncounters, read_chance
from gmscreen.grammar.verb import Parsed, Verb
from gmscreen.grammar.words import Words
from gmscreen.library.row_creatures import CreatureFinder
from gmscreen.model.random_tables import Encounters, RandomTable

_FACE = r"(?P<called>=)?(?P<number>[0-9]{1,4})"


def _named_table(words: Words) -> tuple[int, RandomTable]:
    """A table and its scene. One that shares its name with an earlier one is called “Scene: Name”."""
    known: dict[str, tuple[int, RandomTable]] = {}
    for scene, table in all_tables(words.campaign):
        known[f"{scene.name}: {table.name}" if table.name in known else table.name] = (scene.id, table)
    if not known:
        words.refuse("No scene or note has a table with a die.")
    words.offer(map(names.typed, known))
    name = words.name("a table")
    with words.marking():
        return known[names.pick(name, ((each, each) for each in known), "table")]


def _table(words: Words) -> Parsed:
    here = tables_of(words.campaign.scene)
    is_unnamed = words.next in ("", "open", "secret") or words.ahead().match(_FACE)
    if is_unnamed and len(here) == 1:
        words.offer(names.typed(table.name) for _, table in all_tables(words.campaign))
        scene, table = words.campaign.live, here[0]
    else:
        scene, table = _named_table(words)
    given = []
    secret = None
    while True:
        if found := words.match(_FACE):
            given.append(Given(int(found["number"]), called=bool(found["called"])))
        elif word := words.accept("open", "secret"):
            secret = word == "secret"
        else:
            return RollTable(table, scene, approach=Approach(secret=secret, loose={0: tuple(given)} if given else {}))


def _meet(words: Words) -> Parsed:
    text, _, typed = words.rest("the creatures, like 1d4+1 wolves").partition("=")
    found = CreatureFinder(words.campaign, words.library).find(text.strip())
    if not found:
        words.refuse(f"Neither the campaign nor the library has a creature in “{text.strip()}”.")
    if len(found) > 1:
        words.refuse("Add one kind of creature at a time.")
    if not typed:
        return found[0].request
    if not typed.strip().isdecimal() or len(typed) > 4:
        words.refuse(f"“{typed}” is not a number of creatures.")
    return AddCreatures(found[0].kind, int(typed), takes_waiting=True)


def _chosen(words: Words) -> Encounters | None:
    if words.accept("none"):
        return None
    scene, table = _named_table(words)
    chance, sides = words.read("a chance, like 1in6 or 15%", read_chance)
    every = words.one_of(("watch", "day"), "period")
    return Encounters(table, scene, chance, sides, "watch" if every == "watch" else "day")


def _encounters(words: Words) -> Parsed:
    return SetEncounters(_chosen(words))


def _route_encounters(words: Words) -> Parsed:
    chosen = _chosen(words)
    scene = words.campaign.scene
    if words.peek():
        scenes = words.campaign.scenes
        scene = scenes[words.choose(((each.name, each.id) for each in scenes.values()), "scene")]
    if scene.route is None:
        words.refuse(f"{scene.name} has no journey. Prepare one with “route”.")
    return PlanRoute(replace(scene.route, encounters=chosen), scene.id)


VERBS = (
    Verb("table [NAME] [FACE...] [open]", "Roll on a table in a scene's or a note's text.", _table),
    Verb("meet 1d4+1 KIND [=3]", "Add a row's creatures to this scene, with their count rolled or typed.", _meet),
    Verb("encounters TABLE 1in6|15% watch|day", "Give this journey a table, or “none”.", _encounters),
    Verb("route-encounters TABLE 1in6 watch|day [SCENE]", "The same for a prepared journey.", _route_encounters),
)
