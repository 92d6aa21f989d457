"""Verbs for hidden things and traps."""

from msgspec.structs import replace

from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.traps.finding import Look
from gmscreen.features.traps.springing import Spring
from gmscreen.features.traps.things import Conceal
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import Reader
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words
from gmscreen.model.scene import Concealed, Save, Trap
from gmscreen.model.traps import finding_skills
from gmscreen.rules.damage import DAMAGE_TYPES

_DC = r"dc(?P<dc>\d{1,9})"
_DAMAGE = r"\d*d\d+\S*|\d{1,6}"
# Understood under every rule set. One that lacks them rolls their nearest kin.
_USUAL_SAVES = ("Fortitude", "Reflex", "Will")


def _dc(words: Words, what: str = "one DC, like dc15") -> int:
    if words.accept("dc"):
        return words.whole("the DC")
    return int(words.need(_DC, what)["dc"])


def _conceal(words: Words) -> Parsed:
    name = words.name("a hidden thing")
    dc = _dc(words)
    skills = []
    while words.peek() and words.next != "force":
        skills.append(nouns.skill(words))
    return Conceal(name, dc, skills=tuple(dict.fromkeys(skills)))


def _trap(words: Words) -> Parsed:
    name = words.name("a trap")
    find = _dc(words, "the DC to find it, like dc20")
    trap = Trap(_dc(words, "the DC to disarm it, like dc20"))
    while words.peek() and words.next != "force":
        if damage := words.match(_DAMAGE):
            trap = replace(trap, damage=damage[0], damage_type=words.accept(*DAMAGE_TYPES))
        elif words.accept("half"):
            trap = replace(trap, half=True)
        elif words.accept("ranged"):
            trap = replace(trap, ranged=True)
        elif words.accept("attack"):
            trap = replace(trap, attack=words.whole("the attack bonus"))
        elif found := words.match(nouns.TIMES):
            trap = replace(trap, needs=int(found["times"]))
        else:
            kind = words.accept(*map(str.lower, _USUAL_SAVES)).title() or nouns.skill(words)
            trap = replace(trap, save=Save(kind, _dc(words, "the DC of the save, like dc14")))
    return Conceal(name, find, trap=trap)


def _thing(words: Words, *, trap: bool) -> Concealed:
    things = [thing for thing in words.campaign.scene.concealed if thing.trap or not trap]
    places = [(thing.name, place) for place, thing in enumerate(things)]
    return things[words.choose(places, "trap in this scene" if trap else "hidden thing in this scene")]


def _look(words: Words) -> Parsed:
    who = nouns.who(words)
    thing = _thing(words, trap=False)
    usual = finding_skills(words.campaign, thing)
    skill = words.try_one_of(dict.fromkeys((*usual, *words.rules.roles.find_traps)), "skill")
    reader = Reader(words, who, skill or usual[0])
    return rolled(Look(who, thing.name, skill, approach=reader.approach), reader)


def _disarm(words: Words) -> Parsed:
    who = nouns.one(words)
    thing = _thing(words, trap=True)
    reader = Reader(words, [who], words.rules.roles.disarm)
    return rolled(Disarm(who, thing.name, approach=reader.approach), reader)


def _spring(words: Words) -> Parsed:
    thing = _thing(words, trap=True)
    who = nouns.who(words)
    reader = Reader(words, who)
    return rolled(Spring(who, thing.name, approach=reader.approach), reader)


VERBS = (
    Verb("conceal NAME dc15 [SKILL...]", "Hide a thing in this scene, and say which skills find it.", _conceal),
    Verb("look WHO NAME [SKILL]", "Roll to find a hidden thing or a trap.", _look),
    Verb(
        "trap NAME FIND-DC DISARM-DC [SAVE DC [half]] [attack +5 [ranged]] [DICE [TYPE]] [x4]",
        "Set a trap. With x4 it takes four successes to disarm.",
        _trap,
    ),
    Verb("disarm WHO NAME", "Roll to disarm a trap that has been found.", _disarm),
    Verb("spring NAME WHO", "Set a trap off. The faces are those of the saves, or else of its attacks.", _spring),
)
