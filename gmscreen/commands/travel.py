"""Verbs for the road, and for surviving on it."""

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.camp import Camp
from gmscreen.operations.road import SetRoad, StartJourney
from gmscreen.operations.survival import Forage, GiveShelter, Navigate
from gmscreen.operations.travel import March, Rest


def _journey(words: Words) -> Meaning:
    name = words.name("a journey")
    return StartJourney(name, nouns.miles(words))


def _terrain(words: Words) -> Meaning:
    return SetRoad(terrain=words.one_of(words.rules.travel.terrains, "terrain"))


def _pace(words: Words) -> Meaning:
    words.offer(words.rules.travel.paces)
    return SetRoad(pace=words.take("a pace"))


def _march(words: Words) -> Meaning:
    until = words.accept("day", "goal")
    reader = Reader(words)
    if until:
        return rolled(March(until="day" if until == "day" else "goal", approach=reader.approach), reader)
    hours = reader.times or 1
    reader.times = None  # here x6 is six hours of one march, and not a roll repeated
    return rolled(March(hours, approach=reader.approach), reader)


def _weather(words: Words) -> Meaning:
    words.offer(words.rules.travel.weathers)
    return SetRoad(weather=words.name("the weather"))


def _map(words: Words) -> Meaning:
    return SetRoad(map=words.switch())


def _lost(words: Words) -> Meaning:
    return SetRoad(lost=words.switch())


def _supplies(words: Words) -> Meaning:
    return SetRoad(supplies=words.amount("a number of days"))


def _miles(words: Words) -> Meaning:
    return SetRoad(miles=nouns.miles(words))


def _hours(words: Words) -> Meaning:
    return SetRoad(hours=words.whole("the hours"))


def _navigate(words: Words) -> Meaning:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(Navigate(who, approach=reader.approach), reader)


def _shelter(words: Words) -> Meaning:
    who = nouns.one(words)
    ally = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(GiveShelter(who, ally, approach=reader.approach), reader)


def _forage(words: Words) -> Meaning:
    who = nouns.one(words)
    reader = Reader(words, [who], words.rules.roles.survival)
    return rolled(Forage(who, approach=reader.approach), reader)


def _rest(words: Words) -> Meaning:
    return Rest()


def _camp(words: Words) -> Meaning:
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
