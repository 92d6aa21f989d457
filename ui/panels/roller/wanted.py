"""Which dice a loaded roll asks for, and what each one's box says."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.engine.plan import Attempt, Loose, Plan
from gmscreen.formatting import signed
from gmscreen.model.draws import Role
from gmscreen.rules.check import add_up
from gmscreen.table.preview import Preview

from ...widgets.dice import WantedDice, face_hints
from ...widgets.nicknames import nicknames

_MAX_BOXES = 32  # Past that the app rolls, or a typed line gives the faces.
_FEW_OPPONENTS = 2  # So many get boxes without being asked for.


class BoxOwner(NamedTuple):
    """Whose dice a box holds."""

    role: Role
    who: int = 0
    skill: str = ""
    aim: str = ""  # the target, where the roller has a box for each
    place: int = 0  # of that attack among the plan's rollers


def has_optional_dice(plan: Plan) -> bool:
    """Whether the roll has dice that get boxes only on request: a group's extra dice, or many opponents'."""
    has_group_extras = len(plan.rollers) > 1 and any(attempt.check.extras for attempt in plan.rollers)
    return has_group_extras or len(_throwing_opponents(plan)) > _FEW_OPPONENTS


def wanted_dice(preview: Preview, *, as_totals: bool, with_optional: bool) -> dict[BoxOwner, WantedDice]:
    """The boxes that a roll needs. Where there are several, each is labelled."""
    wanted = dict(list(_all_dice(preview, as_totals, with_optional))[:_MAX_BOXES])
    if len(wanted) == 1:
        return {slot: dice._replace(label="", about=preview.chances or dice.about) for slot, dice in wanted.items()}
    return wanted


def with_damage_totals(wanted: dict[BoxOwner, WantedDice]) -> dict[BoxOwner, WantedDice]:
    """The boxes of a power. Each part of its damage takes a total, so that a line of numbers fills them in turn."""
    last = next(reversed(wanted), None)
    return {
        slot: _taking_one(dice, slot.skill) if slot.role is Role.LOOSE and dice.number > 1 and slot != last else dice
        for slot, dice in wanted.items()
    }


def with_saves_named(wanted: dict[BoxOwner, WantedDice], saves: dict[int, str]) -> dict[BoxOwner, WantedDice]:
    """The boxes of an attack that also calls for saves. `saves` has each victim's, by id."""
    return {
        slot: _as_save(dice, saves[slot.who]) if slot.role is Role.ROLLER and slot.who in saves else dice
        for slot, dice in wanted.items()
    }


def _as_save(dice: WantedDice, save: str) -> WantedDice:
    hints = (f"{save}: type the d20", save, f"{save[:3]} save", save[:3])
    return dice._replace(hints=hints, about=f"{dice.owner}, {save}. If it is empty, the app rolls.")


def _taking_one(dice: WantedDice, text: str) -> WantedDice:
    about = f"{dice.owner}: the total, or the faces with commas between them. If it is empty, the app rolls."
    return dice._replace(
        takes_one=True, hints=(f"{text}: the total", f"{text} total", f"={text}", "total"), about=about
    )


def _throwing_opponents(plan: Plan) -> list[Attempt]:
    return [attempt for attempt in plan.opponents if attempt.check.dice]


def _all_dice(preview: Preview, as_totals: bool, with_optional: bool) -> Iterator[tuple[BoxOwner, WantedDice]]:
    plan = preview.plan
    opponents = _throwing_opponents(plan)
    names = [attempt.who.name for attempt in (*plan.rollers, *plan.helpers, *opponents)]
    labels = nicknames(dict.fromkeys((*names, *(attempt.at for attempt in plan.rollers if attempt.at))))
    if preview.takes_faces:
        yield from _rollers_dice(preview, labels, as_totals).items()
    if len(plan.rollers) == 1 and (edge := plan.rollers[0].check.edge) and not as_totals:
        yield BoxOwner(Role.EDGE), WantedDice("Edge", 1, edge, (f"d{edge}",), "Edge")
    if len(plan.rollers) == 1 or with_optional:
        for attempt in plan.rollers:
            if attempt.check.extras:
                label = labels[attempt.who.name] if len(plan.rollers) > 1 else ""
                yield BoxOwner(Role.EXTRA, attempt.who.id), _extra_dice(attempt, label)
    for helper in plan.helpers:
        yield BoxOwner(Role.HELPER, helper.who.id), _d20s(helper, labels[helper.who.name], as_totals)
    if with_optional or len(opponents) <= _FEW_OPPONENTS:
        has_several_skills = len({each.check.skill for each in opponents}) > 1
        for each in opponents:
            dice = _d20s(each, labels[each.who.name], as_totals=False)
            if has_several_skills:
                dice = dice._replace(owner=f"{dice.owner} {each.check.skill}", hints=(each.check.skill, *dice.hints))
            yield BoxOwner(Role.OPPONENT, each.who.id, each.check.skill), dice
    for loose in plan.loose:
        yield BoxOwner(Role.LOOSE, loose.at, loose.dice.text), _loose_dice(loose, labels)


def _rollers_dice(preview: Preview, labels: dict[str, str], as_totals: bool) -> dict[BoxOwner, WantedDice]:
    """A character who rolls twice, as for Spot and Listen, has one box for both.

    An attack on several targets has a box for each target.
    """
    found: dict[BoxOwner, WantedDice] = {}
    for place, attempt in enumerate(preview.plan.rollers):
        slot = BoxOwner(Role.ROLLER, attempt.who.id)
        needs = min(preview.needs[place].values(), default=0) if preview.needs else 0
        if attempt.at and attempt.check.dice:
            dice = _d20s(attempt, f"vs {labels[attempt.at]}", as_totals, needs)
            found[slot._replace(aim=attempt.at, place=place)] = dice._replace(owner=f"the attack on {attempt.at}")
        elif earlier := found.get(slot):
            count = earlier.number + attempt.check.dice
            found[slot] = earlier._replace(number=count, hints=face_hints(count, earlier.sides), is_total=False)
        elif attempt.check.dice:
            found[slot] = _d20s(attempt, labels[attempt.who.name], as_totals, needs)
    return found


def _d20s(attempt: Attempt, label: str, as_totals: bool, needs: int = 0) -> WantedDice:
    check = attempt.check
    dice = WantedDice(attempt.who.name, check.dice, check.die, face_hints(check.dice, check.die, needs), label)
    return _as_total(dice, add_up(check.situation)) if as_totals else dice


def _as_total(dice: WantedDice, still_added: int) -> WantedDice:
    """A box for a called total. It shows what the app still adds, so that the player does not count it too."""
    dice = dice._replace(is_total=True, hints=("Type the called total, or just Roll", "Type the total", "total"))
    if not still_added:
        return dice
    added = signed(still_added)
    hints = (f"Type the total. The app adds {added}", f"total, then {added}", f"total {added}", added)
    about = f"{dice.owner}: the die plus the sheet’s bonus. The app adds {added} for conditions and circumstances."
    return dice._replace(hints=hints, about=about)


def _extra_dice(attempt: Attempt, label: str) -> WantedDice:
    extras = attempt.check.extras
    dice = " ".join(f"{extra.count}d{extra.sides}" for extra in extras)
    names = ", ".join(extra.label for extra in extras if extra.label)
    about = f"{attempt.who.name}: the faces of {dice}. If it is empty, the app rolls."
    count = sum(extra.count for extra in extras)
    sides = max(extra.sides for extra in extras)
    hints = (f"Type the {dice}, or just Roll", dice, "extra")
    return WantedDice(f"{attempt.who.name}, extra", count, sides, hints, label or names or "Extra", about=about)


def _loose_dice(loose: Loose, nickname_of: dict[str, str]) -> WantedDice:
    terms = loose.dice.terms
    count = sum(term.count for term in terms)
    text = loose.dice.text
    what = "total" if count > 1 and not loose.at else "faces" if count > 1 else "face"
    bare = "+".join(f"{term.count}d{term.sides}" for term in terms)  # A face leaves the modifier to the app.
    hints = (
        f"{text}: type the {what}, or just Roll",
        f"{text}: the {what}",
        *((f"{text} total", f"={text}") if what == "total" else (f"{bare} {what}", bare)),
        what,
    )
    about = f"{loose.name}, {text}: each face, or the whole total such as =19. If it is empty, the app rolls."
    sides = max((term.sides for term in terms), default=1)
    label = " ".join(loose.name.replace(text, "").split()) or "Damage"  # The box itself shows the dice.
    owner, colon, rest = label.rpartition(":")
    label = f"{nickname_of.get(owner, owner)}{rest}" if colon else label[:1].upper() + label[1:]
    about = f"{about} {loose.note}".strip()
    return WantedDice(loose.name, count, sides, hints, label, about=about, least_total=loose.dice.totals.start)
