"""A roll with everything settled but the dice. Playing throws them; the odds count them."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.character import Character
from gmscreen.names import listed
from gmscreen.operations.approach import Given
from gmscreen.rules.check import D20, FAILURE, LOSE, WIN, Check, Modifier, add_up
from gmscreen.rules.record import Record


class Attempt(Record, frozen=True):
    """One character's part in a roll."""

    who: Character
    check: Check
    faces: tuple[int, ...] = ()
    called: int | None = None
    edge_face: int | None = None
    front: str = ""  # an opponent stands on one; a roller that names none meets them all
    listed: bool = True  # False for a number to beat that nobody rolled or named

    def total(self, check: Check, kept: int, edge: int) -> int:
        if self.called is not None:
            return self.called + add_up(check.moment)
        return kept + edge + check.modifier

    def meets(self, opponent: "Attempt") -> bool:
        return self.front in ("", opponent.front)


class Plan(Record, frozen=True):
    rollers: tuple[Attempt, ...] = ()
    helpers: tuple[Attempt, ...] = ()
    opponents: tuple[Attempt, ...] = ()
    aid: int = 0  # what one helper adds
    contest: bool = False  # the outcome is win or lose, and not a grade
    secret: bool = False

    def aided(self, check: Check, helpers: int) -> Check:
        return replace(check, moment=(*check.moment, Modifier("aid", self.aid * helpers))) if helpers else check

    def outcome(self, check: Check, total: int, won: bool) -> str:
        if self.contest:
            return WIN if won else LOSE
        return check.outcome(total) if won else FAILURE

    def with_checks(self, checks: Iterable[Check]) -> "Plan":
        return replace(self, rollers=tuple(replace(a, check=c) for a, c in zip(self.rollers, checks, strict=True)))


def deal(
    attempts: Sequence[Attempt], given: Sequence[Given], named: Mapping[int, Sequence[Given]] | None = None
) -> tuple[Attempt, ...]:
    """Hands the numbers from the table to those who rolled them. The app rolls for whoever is left without."""
    dealt, named = list(attempts), named or {}
    if not given and not named:
        return tuple(dealt)
    for who, own in named.items():
        places = [place for place, attempt in enumerate(dealt) if attempt.who.id == who]
        if not places:
            raise Refusal("A die was given for someone who does not roll here.")
        _deal(dealt, places, own)
    if given:
        _deal(dealt, [place for place, attempt in enumerate(dealt) if attempt.who.id not in named], given)
    return tuple(dealt)


def _deal(attempts: list[Attempt], places: list[int], given: Sequence[Given]) -> None:
    for number in given:
        if number.called:
            limits.within("A called total", number.value, -limits.NUMBER, limits.NUMBER)
        elif not 1 <= number.value <= D20:
            raise Refusal(f"A d20 has no face {number.value}. For a total that was called out, write ={number.value}.")
    places = [place for place in places if attempts[place].check.dice]
    rest = list(given)
    for place in places:
        dice = attempts[place].check.dice
        if rest and rest[0].called:
            attempts[place] = replace(attempts[place], called=rest.pop(0).value)
        elif len(rest) >= dice and not any(number.called for number in rest[:dice]):
            attempts[place] = replace(attempts[place], faces=tuple(rest.pop(0).value for _ in range(dice)))
        else:
            break
    else:
        if not rest:
            return
    if not places:
        raise Refusal("No die is rolled here, so leave the faces out.")
    raise Refusal(f"This needs {dice_needed([attempts[place] for place in places])}; {len(given)} given.")


def dice_needed(attempts: Sequence[Attempt]) -> str:
    """Such as “3 dice (Ash ×2 and Eli)”."""
    people = [attempt.who.id for attempt in attempts]
    each = [
        attempt.who.name
        + (f"’s {attempt.check.skill}" if people.count(attempt.who.id) > 1 else "")
        + (f" ×{attempt.check.dice}" if attempt.check.dice > 1 else "")
        for attempt in attempts
    ]
    total = count(sum(attempt.check.dice for attempt in attempts), "die", "dice")
    return f"{total} ({listed(each)})" if len(attempts) > 1 else total
