"""Verbs for fights, wounds and conditions."""

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.fight import power_verbs
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.initiative import JoinFight, StartFight
from gmscreen.features.fight.turns import Delay, EndFight, EndTurn, LeaveFight, Reorder
from gmscreen.grammar import nouns
from gmscreen.grammar.roll_words import NAMED_DICE, NUMBERS, Reader, given_dice
from gmscreen.grammar.verb import Parsed, Verb, rolled
from gmscreen.grammar.words import Words


def _fight(words: Words) -> Parsed:
    if words.accept("end"):
        return EndFight()
    if words.accept("leave"):
        return LeaveFight(nouns.who(words))
    joining = nouns.who(words) if words.accept("join") else ()
    named: dict[int, tuple[Given, ...]] = {}
    given: tuple[Given, ...] = ()
    surprised: nouns.Who | None = None
    while words.peek() and words.next != "force":
        if words.accept("surprised"):
            surprised = () if words.accept("none") else (*(surprised or ()), *nouns.who(words))
            continue
        if numbers := words.match(NUMBERS):
            given += given_dice(numbers[0])
            continue
        found = words.need(NAMED_DICE, "an initiative, like ash:14 or ash=17")
        with words.marking():
            for who in nouns.named(words.campaign, found["name"]):
                named[who] = given_dice(found["faces"] or found["total"])
    approach = Approach(given=given, named=named)
    if joining:
        return JoinFight(joining, surprised, approach=approach)
    return StartFight(surprised=surprised, approach=approach)


def _turn(words: Words) -> Parsed:
    return EndTurn()


def _delay(words: Words) -> Parsed:
    return Delay()


def _order(words: Words) -> Parsed:
    who = nouns.one(words)
    if words.one_of(("before", "last"), "place") == "last":
        return Reorder(who, None)
    return Reorder(who, nouns.one(words))


def _strike(words: Words) -> Parsed:
    who = nouns.one(words)
    at = nouns.one(words)
    bonus = int(words.need(r"[+-]\d{1,9}", "an attack bonus, like +5")[0])
    ranged = bool(words.accept("ranged"))
    touch = bool(words.accept("touch"))
    defence = "AC" if touch else words.try_one_of(words.rules.defences, "defence") or "AC"
    reader = Reader(words, [who], own=["ranged"])
    ranged = ranged or bool(reader.chosen)
    return rolled(
        Attack(who, "attack", bonus, at, defence, touch=touch, ranged=ranged, approach=reader.approach), reader
    )


VERBS = (
    Verb(
        "fight [join WHO] [WHO:FACE|WHO=TOTAL...] [surprised WHO|none]|leave WHO|end",
        "Start, join, leave or end a fight. The app rolls the initiatives that are not given.",
        _fight,
    ),
    Verb("turn", "End the present turn.", _turn),
    Verb("delay", "Have whoever is acting wait.", _delay),
    Verb("order WHO before WHO|last", "Move someone in the order. One who was waiting acts at once.", _order),
    Verb("strike WHO WHO +5 [DEFENCE|touch] [ranged]", "Roll an attack.", _strike),
    *power_verbs.VERBS,
)
