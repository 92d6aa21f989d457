"""Verbs for the road, and for surviving on it."""

from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.features.travel.camp import Camp
from gmscreen.features.travel.encounters import CHANCE_DIE, ROW_DIE
from gmscreen.features.travel.march import March
from gmscreen.features.travel.rest import Rest
from gmscreen.features.travel.road import SetRoad, StartJourney
from gmscreen.features.travel.survival import Forage, GiveShelter, Navigate
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words


def _journey(words: Words) -> Parsed:
    name = words.name("a journey")
    return StartJourney(name, nouns.miles(words))


def _terrain(words: Words) -> Parsed:
    return SetRoad(terrain=words.one_of(words.rules.travel.terrains, "terrain"))


def _pace(words: Words) -> Parsed:
    words.offer(words.rules.travel.paces)
    return SetRoad(pace=words.take("a pace"))


def _march(words: Words) -> Parsed:
    until = words.accept("day", "goal")
    thrown = words.pull(r"(?P<die>encounter|row):(?P<number>[0-9]{1,4})")
    loose = {ROW_DIE if found["die"] == "row" else CHANCE_DIE: (Given(int(found["number"])),) for found in thrown}
    reader = Reader(words)
    approach = replace(reader.approach, loose=loose)
    if until:
        return rolled(March(until="day" if until == "day" else "goal", approach=approach), reader)
    hours = reader.times or 1
    reader.times = None  # here x6 is six hours of one march, and not a roll repeated
    return rolled(March(hours, approach=approach), reader)


def _weather(words: Words) -> Parsed:
    words.offer(words.rules.travel.weathers)
    return SetRoad(weather=words.name("the weather"))


def _map(words: Words) -> Parsed:
    return SetRoad(map=words.switch())


def _lost(words: Words) -> Parsed:
    return SetRoad(lost=words.switch())


def _supplies(words: Words) -> Parsed:
    return SetRoad(supplies=words.amount("a number of days"))


def _miles(words: Words) -> Parsed:
    return SetRoad(miles=nouns.miles(words))


def _hours(words: Words) -> Parsed:
    return SetRoad(hours=words.whole("the hours"))


def _navigate(words: Words) -> Parsed:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(Navigate(who, approach=reader.approach), reader)


def _shelter(words: Words) -> Parsed:
    who = nouns.one(words)
    ally = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(GiveShelter(who, ally, approach=reader.approach), reader)


def _forage(words: Words) -> Parsed:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(Forage(who, approach=reader.approach), reader)


def _rest(words: Words) -> Parsed:
    return Rest()


def _camp(words: Words) -> Parsed:
    reader = Reader(words)
    return rolled(Camp(approach=reader.approach), reader)


VERBS = (
    Verb("journey NAME 60mi", "Begin a journey.", _journey),
    Verb("terrain open|rough|difficult|jungle", "Set the ground.", _terrain),
    Verb("pace fast|normal|slow", "Choose the pace, in Fifth.", _pace),
    Verb("march [x6|day|goal]", "March an hour, several, or until there is something to decide.", _march),
    Verb("weather fair|bad", "Set the weather. Classic also has cold and heat.", _weather),
    Verb("map on|off", "Without a map, someone navigates each day.", _map),
    Verb("lost on|off", "Set by hand whether the party is lost.", _lost),
    Verb("supplies N", "Set the supplies, in person-days.", _supplies),
    Verb("miles N", "Set the miles done.", _miles),
    Verb("hours N", "Set the hours marched since the rest.", _hours),
    Verb("navigate WHO", "Roll to stay on course today.", _navigate),
    Verb("shelter WHO ALLY", "Give Survival help in bad weather.", _shelter),
    Verb("forage WHO", "Roll to gather supplies.", _forage),
    Verb("rest", "Take a long rest, and begin a new day.", _rest),
    Verb("camp", "Forage, rest, eat and roll the recovery checks that are due.", _camp),
)
