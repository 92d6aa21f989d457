"""A roll with everything settled but the dice. Playing throws them, and the odds count them."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.character import Character
from gmscreen.names import listed
from gmscreen.rules.check import D20, Check, Modifier, add_up
from gmscreen.rules.dice import Expression
from gmscreen.rules.outcome import FAILURE, LOSE, WIN, Outcome
from gmscreen.rules.record import Record


class Attempt(Record, frozen=True):
    """One character's part in a roll, with any real dice already given for it."""

    who: Character
    check: Check
    faces: tuple[int, ...] = ()
    called: int | None = None
    edge_face: int | None = None
    extra_faces: tuple[int, ...] = ()  # one for each extra die, or none
    front: str = ""  # the skill that an opponent uses; a roller who names none meets every front
    listed: bool = True  # False for a number to beat that nobody rolled or named
    at: str = ""  # whom it is aimed at, where one character makes several attacks at once

    @property
    def base(self) -> int:
        """The total before any die is added."""
        if self.called is not None:
            return self.called + add_up(self.check.situation)
        return self.check.modifier

    def meets(self, opponent: "Attempt") -> bool:
        return self.front in ("", opponent.front)

    def calling(self, total: int) -> "Attempt":
        """The attempt with a called total, which already counts the sheet against any opposing skill."""
        return replace(self, called=total, check=replace(self.check, facing={}, naturals_decide=False))


class Loose(Record, frozen=True):
    """Dice that `settle` throws, and for which the table may give real ones."""

    name: str
    dice: Expression
    at: int = 0  # the one character at whom they are thrown; 0 or less if they are for everyone
    note: str = ""  # what the GM should know before they fall


class Plan(Record, frozen=True):
    rollers: tuple[Attempt, ...] = ()
    helpers: tuple[Attempt, ...] = ()
    opponents: tuple[Attempt, ...] = ()
    aid: int = 0  # what one helper adds
    contest: bool = False  # the outcome is win or lose, and not a grade
    secret: bool = False
    secret_target: bool = False  # the roll is in the open, but what it must beat is not
    loose: tuple[Loose, ...] = ()
    open_for_pcs: bool = False  # it is secret only for the NPCs in it, and the PCs' own rolls are public

    @property
    def is_all_secret(self) -> bool:
        return self.secret and not self.open_for_pcs

    def aided(self, attempt: Attempt, helpers: int) -> Attempt:
        if not helpers:
            return attempt
        situation = (*attempt.check.situation, Modifier("aid", self.aid * helpers))
        return replace(attempt, check=replace(attempt.check, situation=situation))

    def outcome(self, check: Check, total: int, natural: int | None, *, beaten: bool) -> Outcome:
        if self.contest:
            falls_short = bool(check.bands) and total < check.bands[0].lowest and check.decides(natural) == 0
            return LOSE if beaten or falls_short or check.decides(natural) < 0 else WIN
        return FAILURE if beaten else check.grade(total, natural)

    def with_checks(self, checks: Iterable[Check]) -> "Plan":
        rollers = (replace(attempt, check=check) for attempt, check in zip(self.rollers, checks, strict=True))
        return replace(self, rollers=tuple(rollers))


def deal(
    attempts: Sequence[Attempt], given: Sequence[Given], named: Mapping[int, Sequence[Given]] | None = None
) -> tuple[Attempt, ...]:
    """Hands the numbers from the table to those who rolled them. The app rolls for whoever is left without."""
    dealt = list(attempts)
    named = named or {}
    for who, own in named.items():
        places = [place for place, attempt in enumerate(dealt) if attempt.who.id == who]
        if not places:
            raise Refusal("A die was given for someone who does not roll here.")
        _deal_in_order(dealt, places, own)
    if given:
        places = [place for place, attempt in enumerate(dealt) if attempt.who.id not in named]
        _deal_in_order(dealt, places, given)
    return tuple(dealt)


def deal_by_place(attempts: Sequence[Attempt], placed: Mapping[int, Sequence[Given]]) -> tuple[Attempt, ...]:
    """Hands real dice to single attempts, such as an area attack's roll against one of its targets."""
    dealt = list(attempts)
    for place, own in placed.items():
        _deal_in_order(dealt, [place], own)
    return tuple(dealt)


def with_extra_faces(attempts: Sequence[Attempt], faces: Mapping[int, tuple[int, ...]]) -> tuple[Attempt, ...]:
    """Hands real faces for their extra dice to the rollers who threw them."""
    dealt = list(attempts)
    for who, own in faces.items():
        places = [place for place, attempt in enumerate(dealt) if attempt.who.id == who]
        if not places:
            raise Refusal("An extra die was given for someone who does not roll here.")
        for place in places:
            attempt = dealt[place]
            sides = [extra.sides for extra in attempt.check.extras for _ in range(extra.count)]
            if len(own) != len(sides):
                raise Refusal(
                    f"{attempt.who.name} has {count(len(sides), 'extra die', 'extra dice')}; {len(own)} given."
                )
            for face, highest in zip(own, sides, strict=True):
                limits.within(f"The face of a d{highest}", face, 1, highest)
            dealt[place] = replace(attempt, extra_faces=own)
    return tuple(dealt)


def check_given(number: Given, sides: int = D20) -> None:
    if number.called:
        limits.within("A called total", number.value, -limits.NUMBER, limits.NUMBER)
    elif not 1 <= number.value <= sides:
        raise Refusal(f"A d{sides} has no face {number.value}. For a total that was called out, write ={number.value}.")


def share_out(given: Sequence[Given], needs: Sequence[int]) -> list[Sequence[Given]] | None:
    """The numbers for each roll that needs so many dice, or None if they do not fit. A called total is a whole roll."""
    shares = []
    rest = given
    for dice in needs:
        taken = 1 if rest and rest[0].called else dice
        share = rest[:taken]
        if len(share) < taken or any(number.called for number in share[1:]):
            return None
        shares.append(share)
        rest = rest[taken:]
    return None if rest else shares


def _deal_in_order(attempts: list[Attempt], places: list[int], given: Sequence[Given]) -> None:
    sides = max((attempts[place].check.die for place in places), default=D20)
    for number in given:
        check_given(number, sides)
    places = [place for place in places if attempts[place].check.dice]
    shares = share_out(given, [attempts[place].check.dice for place in places])
    if shares is None:
        # No die is needed from one who fails whatever it shows.
        doubtful = [place for place in places if not attempts[place].check.fails_because]
        shares = share_out(given, [attempts[place].check.dice for place in doubtful])
        places = places if shares is None else doubtful
    if shares is None and not places:
        raise Refusal("No die is rolled here, so leave the faces out.")
    if shares is None:
        raise Refusal(f"This needs {dice_needed([attempts[place] for place in places])}; {len(given)} given.")
    for place, share in zip(places, shares, strict=True):
        if share[0].called:
            attempts[place] = attempts[place].calling(share[0].value)
        else:
            attempts[place] = replace(attempts[place], faces=tuple(number.value for number in share))


def dice_needed(attempts: Sequence[Attempt]) -> str:
    """Such as “3 dice (Ash ×2 and Eli)”."""
    total = count(sum(attempt.check.dice for attempt in attempts), "die", "dice")
    if len(attempts) == 1:
        return total
    people = [attempt.who.id for attempt in attempts]
    each = []
    for attempt in attempts:
        text = attempt.who.name
        if people.count(attempt.who.id) > 1:
            text += f"’s {attempt.check.skill}"
        if attempt.check.dice > 1:
            text += f" ×{attempt.check.dice}"
        each.append(text)
    return f"{total} ({listed(each)})"
