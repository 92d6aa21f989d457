"""The only source of randomness. It records every draw of a step, so that the step can be replayed."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from gmscreen.model.draws import Draw, DrawKey, Role
from gmscreen.rules.dice import Expression

NO_CHANCE = Random(0)  # for dice that never draw from their source


class Dice:
    """The dice of one step. It uses real dice where they were given, rolls the rest, and records all in `draws`."""

    def __init__(self, random: Random) -> None:
        self.draws: list[Draw] = []
        self.round = 1
        self._random = random
        self._keys: set[DrawKey] = set()

    def roll(
        self, role: Role, who: int, what: str, sides: int, many: int = 1, real: Sequence[int] = ()
    ) -> tuple[int, ...]:
        """Return the faces of `many` dice: the `real` ones if given, or else random ones."""
        return self.draw(Draw(role, who, what, tuple(real), many, sides, real=bool(real))).faces

    def total(self, role: Role, who: int, dice: Expression) -> tuple[int, tuple[int, ...]]:
        """Roll a dice expression, and return its total and every face."""
        total = dice.constant
        thrown: list[int] = []
        for place, term in enumerate(dice.terms):
            faces = self.roll(role, who, str(place), term.sides, term.count)
            total += term.value(list(faces))
            thrown += faces
        return total, tuple(thrown)

    def wins_toss(self, who: int, what: str) -> bool:
        return self.roll(Role.COIN, who, what, sides=2) == (1,)

    def order(self, things: int) -> tuple[int, ...]:
        """Return the indexes from 0 to `things` - 1, shuffled."""
        return self.roll(Role.ORDER, 0, "", sides=things, many=things)

    def next_round(self) -> bool:
        """Advance to a march's next hour, and return whether it may be played."""
        self.round += 1
        return True

    def draw(self, wanted: Draw) -> Draw:
        """Record a draw under a unique key, rolling its faces unless it already has real ones or a called total."""
        wanted = replace(wanted, round=self.round)
        while wanted.key in self._keys:  # as for two saves of one kind in an hour of a march
            wanted = replace(wanted, what=f"{wanted.what} again")
        self._keys.add(wanted.key)
        drawn = self._filled(wanted)
        self.draws.append(drawn)
        return drawn

    def _filled(self, wanted: Draw) -> Draw:
        """Return the draw with its faces. Subclasses override this to supply other dice."""
        if wanted.real:
            return wanted
        return replace(wanted, faces=self._faces(wanted))

    def _faces(self, wanted: Draw) -> tuple[int, ...]:
        if wanted.role is Role.COIN:
            return (1,) if self._random.random() < 0.5 else (2,)
        if wanted.role is Role.ORDER:
            places = list(range(wanted.count))
            self._random.shuffle(places)
            return tuple(places)
        return tuple(self._random.randint(1, wanted.sides) for _ in range(wanted.count))


class RecordedDice(Dice):
    """The dice that a logged step had, for playing it again after a correction.

    The app rolls any die that the step now lacks, and a real die that is no longer needed is set aside. A roller who is
    new to the step takes a die from those `offered`, if one is there.
    """

    def __init__(self, random: Random, recorded: Iterable[Draw], rounds: int, offered: Iterable[Draw] = ()) -> None:
        super().__init__(random)
        self.newcomers: list[Draw] = []
        self._offered = {draw.key: draw for draw in offered}
        self.made_up: list[Draw] = []
        self.set_aside: list[Draw] = []
        self._recorded: dict[DrawKey, Draw] = {draw.key: draw for draw in recorded}
        self._rounds = rounds
        rollers = [draw for draw in self._recorded.values() if draw.role is Role.ROLLER]
        self._all_real = bool(rollers) and all(draw.real for draw in rollers)

    def next_round(self) -> bool:
        """Advance to the next hour, but not past the hours that the original step played."""
        return self.round < self._rounds and super().next_round()

    def _filled(self, wanted: Draw) -> Draw:
        """Reuse the recorded faces, rolling or dropping dice if the draw's number or size has changed."""
        recorded = self._recorded.pop(wanted.key, None)
        if recorded is None:
            return self._for_newcomer(wanted) if wanted.role is Role.ROLLER else super()._filled(wanted)
        wanted = replace(wanted, resisted=recorded.resisted)
        if recorded.called is not None:
            return replace(recorded, count=wanted.count)
        if (recorded.count, recorded.sides) == (wanted.count, wanted.sides):
            return recorded
        if recorded.real:
            has_too_many = recorded.sides == wanted.sides and recorded.count > wanted.count
            (self.set_aside if has_too_many else self.made_up).append(wanted)
        fresh = self._faces(wanted)
        if recorded.sides != wanted.sides:
            return replace(wanted, faces=fresh)
        return replace(wanted, faces=(*recorded.faces, *fresh[recorded.count :])[: wanted.count])

    def _for_newcomer(self, wanted: Draw) -> Draw:
        drawn = self._offered.get(wanted.key)
        if drawn is None or (drawn.count, drawn.sides) != (wanted.count, wanted.sides):
            drawn = super()._filled(wanted)
        if self._all_real and not drawn.real:
            self.made_up.append(wanted)
        self.newcomers.append(drawn)
        return drawn

    def set_unused_aside(self) -> None:
        """Note the real dice that the step no longer throws. Call it once the step has been played."""
        self.set_aside += [draw for draw in self._recorded.values() if draw.real and draw.round <= self.round]
