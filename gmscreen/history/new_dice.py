"""Replacing the dice of a logged step, for a correction."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Given
from gmscreen.engine.loose import with_given
from gmscreen.engine.plan import check_given, share_out
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.draws import Draw, DrawKey, Role
from gmscreen.model.log import Step
from gmscreen.rules.conditions import ATTACK
from gmscreen.rules.record import Record

_IN_ORDER = (Role.ROLLER, Role.FREE)
_BY_NAME = (Role.ROLLER, Role.HELPER, Role.OPPONENT)
_ADDED = (Role.EDGE, Role.EXTRA)


class NewDice(Record, frozen=True):
    """The replacement dice of a correction: `given` in roller order, `named` by character id. The rest are kept."""

    given: tuple[Given, ...] = ()
    named: Mapping[int, tuple[Given, ...]] = {}
    edge_face: int | None = None
    hour: int | None = None  # within a march of several
    loose: Mapping[int, tuple[Given, ...]] = {}  # damage and the like, by the id of the target
    extra_faces: tuple[int, ...] = ()  # for all the extra dice, in their order
    by_draw: Mapping[DrawKey, tuple[Given, ...]] = {}  # for any one draw
    resisting: int | None = None  # instead of dice, who uses Legendary Resistance on a failed save


def correctable(step: Step) -> list[Draw]:
    """The draws that can be given other faces."""
    return [draw for draw in step.draws if draw.role in (*_IN_ORDER, *_BY_NAME, *_ADDED, Role.LOOSE)]


def corrected(step: Step, new: NewDice) -> tuple[Draw, ...]:
    """The step's draws, with the new dice in them."""
    if new.resisting is not None:
        saves = [draw for draw in step.draws if draw.role is Role.ROLLER and draw.who == new.resisting]
        return tuple(replace(draw, resisted=True) if draw in saves else draw for draw in step.draws)
    hour = _hour(step, new)
    draws = [draw for draw in correctable(step) if draw.round == hour]
    loose = [draw for draw in draws if draw.role is Role.LOOSE]
    changed = [each for draw in draws if draw.key in new.by_draw for each in dealt([draw], new.by_draw[draw.key])]
    if new.extra_faces:
        changed += _extras([draw for draw in draws if draw.role is Role.EXTRA], new.extra_faces)
    draws = [draw for draw in draws if draw.role not in (*_ADDED, Role.LOOSE)]
    if loose and not draws:
        new = _for_loose_dice(new, loose[0].who)
    for at, given in new.loose.items():
        own = [draw for draw in loose if draw.who == at]
        if not own:
            raise Refusal("A die was given for someone who did not roll there.")
        changed += with_given(own, given)
    for who, given in new.named.items():
        own = [draw for draw in draws if draw.who == who]
        if not own:
            raise Refusal("A die was given for someone who did not roll there.")
        changed += dealt(own, given)
    if new.given:
        unnamed = [draw for draw in draws if draw.role in _IN_ORDER and draw.who not in new.named]
        changed += dealt(_attacks_if_enough(unnamed, new.given), new.given)
    if new.edge_face is not None:
        changed.append(_edge(step, hour, new.edge_face))
    if not changed:
        raise Refusal("Give the dice that it should have had: a face, =total, or a name and its face such as ash:14.")
    by_key = {draw.key: draw for draw in changed}
    # A called total already includes Edge, so its Edge draw is dropped.
    unneeded = {draw.key._replace(role=Role.EDGE) for draw in changed if draw.called is not None}
    return tuple(by_key.get(draw.key, draw) for draw in step.draws if draw.key not in unneeded)


def _attacks_if_enough(draws: list[Draw], given: Sequence[Given]) -> list[Draw]:
    """Dice that fit only a power's attacks are for those, and leave the saves that follow them as they were."""
    attacks = [draw for draw in draws if draw.what.partition(" ")[0] == ATTACK]
    return attacks if attacks and share_out(given, [draw.count for draw in attacks]) else draws


def _for_loose_dice(new: NewDice, first: int) -> NewDice:
    """Redirect the new dice to damage or healing, for a step in which nobody rolled a check.

    Unnamed faces go to the first target's dice, and a name means the target and not a roller.
    """
    loose = {**new.loose, **new.named}
    if new.given:
        loose[first] = new.given
    return replace(new, given=(), named={}, loose=loose)


def _hour(step: Step, new: NewDice) -> int:
    """Return the hour of a march that is being corrected. Any other step has only hour 1."""
    hours = sorted({draw.round for draw in correctable(step)})
    if not hours:
        raise Refusal("That entry threw no dice that can be corrected. It can be retracted.")
    if new.hour is None and len(hours) > 1:
        raise Refusal(f"That march rolled in {len(hours)} hours. Name one, such as hour:{hours[0]}.")
    if new.hour is None:
        return hours[0]
    limits.within("The hour", new.hour, 1, step.rounds)
    if new.hour not in hours:
        raise Refusal(f"Nobody rolled in hour {new.hour} of that march.")
    return new.hour


def dealt(draws: Sequence[Draw], given: Sequence[Given]) -> list[Draw]:
    """Share the given faces or called totals out among the draws, and return the updated draws."""
    shares = share_out(given, [draw.count for draw in draws])
    if shares is None:
        thrown = count(sum(draw.count for draw in draws), "die", "dice")
        raise Refusal(f"That roll had {thrown}; {len(given)} given. One roller's can be given by name, as ash:14.")
    filled = []
    for draw, share in zip(draws, shares, strict=True):
        if share[0].called and draw.role in (Role.FREE, *_ADDED):
            raise Refusal("Free dice, extra dice and Edge have no called total. Give each face.")
        for number in share:
            check_given(number, draw.sides)
        if share[0].called:
            filled.append(replace(draw, faces=(), called=share[0].value, real=True))
        else:
            filled.append(replace(draw, faces=tuple(number.value for number in share), called=None, real=True))
    return filled


def _edge(step: Step, hour: int, face: int) -> Draw:
    """Return the step's one Edge draw, with a new face."""
    edges = [draw for draw in step.draws if draw.role is Role.EDGE and draw.round == hour]
    if len(edges) != 1:
        raise Refusal(f"That roll had {count(len(edges), 'Edge die', 'Edge dice')}, and not just one.")
    limits.within("The Edge die", face, 1, edges[0].sides)
    return replace(edges[0], faces=(face,), real=True)


def _extras(draws: Sequence[Draw], faces: Sequence[int]) -> list[Draw]:
    """Return the draws of the extra dice, with new faces."""
    thrown = sum(draw.count for draw in draws)
    if thrown != len(faces):
        raise Refusal(f"That roll had {count(thrown, 'extra die', 'extra dice')}; {len(faces)} given.")
    return dealt(draws, [Given(face) for face in faces])
