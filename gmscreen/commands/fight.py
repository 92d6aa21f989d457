"""Verbs for fights, wounds and conditions."""

from gmscreen import names
from gmscreen.commands import nouns
from gmscreen.commands.approach import NAMED_DICE, NUMBERS, Reader
from gmscreen.commands.verb import Meaning, Verb, rolled
from gmscreen.commands.words import Words
from gmscreen.engine.approach import Approach, Given
from gmscreen.operations.attacks import Attack
from gmscreen.operations.dying import DeathSave
from gmscreen.operations.effects import SetCondition
from gmscreen.operations.initiative import JoinFight, StartFight
from gmscreen.operations.turns import Delay, EndFight, EndTurn, LeaveFight, Reorder
from gmscreen.operations.wounds import Heal, Hurt, SaveForHalf, ShortRest, SpendSurge

_AMOUNT = r"\d{1,9}|\d*d[\d%]\S*"
_UNTIL = rf"until:(?P<end>scene|rest|next|{nouns.SPAN})"


def _given(text: str) -> tuple[Given, ...]:
    if text.startswith("="):
        return (Given(int(text.removeprefix("=")), called=True),)
    return tuple(Given(int(face)) for face in text.split(","))


def _fight(words: Words) -> Meaning:
    if words.accept("end"):
        return EndFight()
    if words.accept("leave"):
        return LeaveFight(nouns.who(words))
    joining = nouns.who(words) if words.accept("join") else ()
    named: dict[int, tuple[Given, ...]] = {}
    given: tuple[Given, ...] = ()
    surprised: nouns.Who = ()
    while words.peek() and words.next != "force":
        if words.accept("surprised"):
            surprised += nouns.who(words)
            continue
        if numbers := words.match(NUMBERS):
            given += _given(numbers[0])
            continue
        found = words.need(NAMED_DICE, "an initiative, like ash:14 or ash=17")
        with words.marking():
            for who in nouns.named(words.campaign, found["name"]):
                named[who] = _given(found["faces"] or found["total"])
    approach = Approach(given=given, named=named)
    if joining:
        return JoinFight(joining, approach=approach)
    return StartFight(surprised=surprised, approach=approach)


def _turn(words: Words) -> Meaning:
    return EndTurn()


def _delay(words: Words) -> Meaning:
    return Delay()


def _order(words: Words) -> Meaning:
    who = nouns.one(words)
    if words.one_of(("before", "last"), "place") == "last":
        return Reorder(who, None)
    return Reorder(who, nouns.one(words))


def _bodies(words: Words) -> nouns.Who:
    """Here the party includes its fallen, but not its dead."""
    living = tuple(pc.id for pc in words.campaign.company if pc.health.life != "dead")
    return living if living and words.accept("party") else nouns.who(words)


def _amount(words: Words) -> str:
    return words.need(_AMOUNT, "a number or dice, like 7 or 2d6+1")[0]


def _hurt(words: Words) -> Meaning:
    who = _bodies(words)
    amount = _amount(words)
    if not words.accept("save"):
        return Hurt(who, amount, half=bool(words.accept("half")))
    saves = words.rules.saves
    skill = saves[0] if len(saves) == 1 else nouns.skill(words, who)
    reader = Reader(words, who, skill)
    return rolled(SaveForHalf(who, skill, amount, approach=reader.approach), reader)


def _heal(words: Words) -> Meaning:
    who = _bodies(words)
    return Heal(who, _amount(words))


def _strike(words: Words) -> Meaning:
    who = nouns.one(words)
    at = nouns.one(words)
    bonus = int(words.need(r"[+-]\d{1,9}", "an attack bonus, like +5")[0])
    touch = bool(words.accept("touch"))
    defence = "AC" if touch else words.try_one_of(words.rules.defences, "defence") or "AC"
    reader = Reader(words, [who])
    return rolled(Attack(who, "attack", bonus, at, defence, touch=touch, approach=reader.approach), reader)


def _death_save(words: Words) -> Meaning:
    who = nouns.one(words)
    die = words.match(NUMBERS)
    return DeathSave(who, approach=Approach(given=_given(die[0]) if die else ()))


def _second_wind(words: Words) -> Meaning:
    return SpendSurge(nouns.one(words), second_wind=True)


def _surge(words: Words) -> Meaning:
    return SpendSurge(nouns.one(words))


def _short_rest(words: Words) -> Meaning:
    return ShortRest()


def _condition(words: Words) -> Meaning:
    who = _bodies(words)
    name = words.one_of(words.rules.conditions, "condition")
    if words.accept("off"):
        return SetCondition(who, name, on=False)
    words.offer(("until:1round", "until:next", "until:scene", "until:rest"))
    if not words.next.startswith("until:"):
        return SetCondition(who, name)
    end = words.need(_UNTIL, "until:3rounds, until:next, until:scene or until:rest")["end"].lower()
    if end == "next":
        has_name = words.peek() and names.fold(words.next) != "force"
        return SetCondition(who, name, to_next_turn_of=nouns.one(words) if has_name else who[0])
    if end in ("scene", "rest"):
        return SetCondition(who, name, until="scene" if end == "scene" else "rest")
    return SetCondition(who, name, seconds=nouns.seconds(end))


VERBS = (
    Verb(
        "fight [join WHO] [WHO:FACE|WHO=TOTAL...] [surprised WHO]|leave WHO|end",
        "Start, join, leave or end a fight. The app rolls the initiatives that are not given.",
        _fight,
    ),
    Verb("turn", "End the present turn.", _turn),
    Verb("delay", "Have whoever is acting wait.", _delay),
    Verb("order WHO before WHO|last", "Move someone in the order. One who was waiting acts at once.", _order),
    Verb("strike WHO WHO +5 [DEFENCE|touch]", "Roll an attack.", _strike),
    Verb("hurt WHO N|DICE [half|save SAVE]", "Deal damage, or roll saves for half of it.", _hurt),
    Verb("heal WHO N|DICE", "Heal hit points.", _heal),
    Verb("death-save WHO [FACE]", "Roll for one who is dying. In Classic the face is a d%.", _death_save),
    Verb("second-wind WHO", "Spend a surge, once between rests.", _second_wind),
    Verb("surge WHO", "Spend a healing surge.", _surge),
    Verb("short-rest", "Take a short rest.", _short_rest),
    Verb(
        "condition WHO NAME [until:3rounds|until:next [WHO]|off]",
        "Give or end a condition. With until:next it lasts to the end of her next turn.",
        _condition,
    ),
)
