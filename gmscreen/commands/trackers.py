"""Verbs for stealth, attitude and travel."""

from collections.abc import Callable
from typing import Literal, cast

from gmscreen.commands import nouns
from gmscreen.commands.approach import Reader
from gmscreen.commands.cast import miles
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.operations.attitude import StepBack, Sway, Talk
from gmscreen.operations.rolling import Rolling
from gmscreen.operations.stealth import STEALTH, Attack, Cover, EndAction, Hide, Move, Noise, Reveal, Search
from gmscreen.operations.survival import SURVIVAL, Forage, GiveShelter, Navigate
from gmscreen.operations.travel import March, Rest, SetRoad, StartJourney
from gmscreen.rules.stealth import COVERS


def _hide(words: Words) -> Meaning:
    who = nouns.who(words)
    reader = Reader(words, who, STEALTH, words.rules.stealth.stances)
    return rolled(Hide(who, tuple(reader.chosen), approach=reader.approach), reader)


def _move(words: Words) -> Meaning:
    who, feet = nouns.one(words), words.need(r"(\d{1,9})(?:ft|feet|')", "a distance, like 15ft")
    reader = Reader(words, [who], STEALTH, words.rules.stealth.stances)
    return rolled(Move(who, int(feet[1]), tuple(reader.chosen), approach=reader.approach), reader)


def _search(words: Words) -> Meaning:
    who, hider = nouns.who(words), nouns.one(words)
    reader = Reader(words, own=words.rules.stealth.all_senses)
    sense = reader.chosen[0] if len(set(reader.chosen)) == 1 else ""
    return rolled(Search(who, hider, sense, approach=reader.approach), reader)


def _cover(words: Words) -> Meaning:
    who, cover = nouns.who(words), cast(Literal["none", "basic", "superior"], words.one_of(COVERS, "cover"))
    return Cover(who, cover, own_action=not words.accept("now"))


def _talk(words: Words) -> Meaning:
    who, npc, ladder = nouns.one(words), nouns.one(words), words.rules.attitude
    # “app” is Appeal here, whatever else starts so.
    skill = words.try_one_of(ladder.skills, "social skill") or nouns.skill(words, [who])
    reader = Reader(words, [who], skill, (*ladder.objectives, *["rushed"] * (ladder.rushed is not None)))
    if len(objectives := set(reader.chosen) - {"rushed"}) > 1:
        words.refuse("A check has one objective.")
    return rolled(
        Talk(who, npc, skill, "".join(objectives), "rushed" in reader.chosen, approach=reader.approach), reader
    )


def _sway(words: Words) -> Meaning:
    npc, ladder = nouns.who(words), words.rules.attitude
    what = words.one_of((*ladder.skills, *ladder.objectives), "skill or objective")
    return Sway(npc, what, words.choose((("advantage", 1), ("disadvantage", -1), ("none", 0)), "setting"))


def _march(words: Words) -> Meaning:
    reader = Reader(words)
    hours, reader.times = reader.times or 1, None
    return rolled(March(hours, approach=reader.approach), reader)


def _supplies(words: Words) -> Meaning:
    return SetRoad(supplies=words.amount("a number of days"))


def _weather(words: Words) -> Meaning:
    words.offer(words.rules.travel.weathers)
    return SetRoad(weather=words.name("the weather"))


def by(request: Callable[..., Rolling], skill: str, *more: Callable[[Words], object]) -> Callable[[Words], Meaning]:
    """Reads a verb of the shape WHO [MORE...] [WORD...]."""

    def read(words: Words) -> Meaning:
        who = nouns.one(words)
        others = [each(words) for each in more]
        reader = Reader(words, [who], skill)
        return rolled(request(who, *others, approach=reader.approach), reader)

    return read


STEALTH_VERBS = (
    Verb("hide WHO", "Roll to become hidden from every enemy in the scene.", _hide),
    Verb("cover WHO none|basic|superior [now]", "Set her cover. With now, it is lost outside her own action.", _cover),
    Verb("move WHO 15ft", "Move while hidden, rerolling if it is far.", _move),
    Verb("noise WHO", "Make more than a whisper.", lambda words: Noise(nouns.who(words))),
    Verb("attack WHO [keyword]", "Attack from hiding.", lambda w: Attack(nouns.one(w), bool(w.accept("keyword")))),
    Verb("done WHO", "End her action.", lambda words: EndAction(nouns.who(words))),
    Verb("reveal WHO", "End her hiding at once.", lambda words: Reveal(nouns.who(words))),
    Verb("search WHO HIDER", "Roll to find someone hidden.", _search),
)
ATTITUDE = (
    Verb("talk WHO NPC SKILL [OBJECTIVE|rushed]", "Roll to change an NPC's attitude.", _talk),
    Verb("sway NPC SKILL|OBJECTIVE adv|dis|none", "Say what works on an NPC.", _sway),
    Verb("setback NPC", "Take a step of progress back.", lambda words: StepBack(nouns.one(words))),
)
TRAVEL = (
    Verb("journey NAME 60mi", "Begin a journey.", lambda words: StartJourney(words.name("a journey"), miles(words))),
    Verb(
        "terrain open|rough|difficult|jungle",
        "Set the ground.",
        lambda w: SetRoad(w.one_of(w.rules.travel.terrains, "terrain")),
    ),
    Verb("march [x6]", "March an hour, or several.", _march),
    Verb("weather fair|bad", "Set the weather. Classic also has cold and heat.", _weather),
    Verb("map on|off", "Without a map, someone navigates each day.", lambda words: SetRoad(map=words.switch())),
    Verb("lost on|off", "Set by hand whether the party is lost.", lambda words: SetRoad(lost=words.switch())),
    Verb("supplies N", "Set the supplies, in person-days.", _supplies),
    Verb("miles N", "Set the miles done.", lambda words: SetRoad(miles=miles(words))),
    Verb("hours N", "Set the hours marched since the rest.", lambda words: SetRoad(hours=words.whole("the hours"))),
    Verb("navigate WHO", "Roll to stay on course today.", by(Navigate, SURVIVAL)),
    Verb("shelter WHO ALLY", "Give Survival help in bad weather.", by(GiveShelter, SURVIVAL, nouns.one)),
    Verb("forage WHO", "Roll to gather supplies.", by(Forage, SURVIVAL)),
    Verb("rest", "Take a long rest, and begin a new day.", lambda words: Rest()),
)
