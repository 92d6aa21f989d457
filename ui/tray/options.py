"""The buttons for how the tray's roll is gone about."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen import limits, names
from gmscreen.advice.variations import offers_taking
from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Plan
from gmscreen.features.fight.initiative import INITIATIVE
from gmscreen.formatting import duration, signed
from gmscreen.rules.check import ExtraDice, Modifier
from gmscreen.rules.life import DEATH_SAVE

from ..forms import roll as forms
from ..forms.extra_dice import USUAL_EXTRAS, ask_for_dice, signed_dice
from ..session import Session
from ..widgets.buttons import Chip, pop_menu
from ..widgets.text import short


class Options:
    def __init__(self, session: Session, over: QWidget, approach: Approach, plan: Plan) -> None:
        self._session = session
        self._rules = session.campaign.rules
        self._over = over
        self._approach = approach
        self._plan = plan

    def _set(self, **changes: Any) -> None:
        self._session.choose_options(**changes)

    def chips(self) -> list[Chip]:
        if not self._plan.rollers:
            return list(self._in_use())
        skill = self._plan.rollers[0].check.skill
        if skill == DEATH_SAVE:
            return []
        if skill == INITIATIVE:
            return [*self._adjustments(), *self._in_use()]
        return [*self._usual(), *self._adjustments(), Chip("More…", self._more), *self._conditionals(), *self._in_use()]

    def _usual(self) -> Iterator[Chip]:
        approach = self._approach
        options = self._rules.options
        if "advantage" in options:
            yield self._leaning("Adv", 1)
            yield self._leaning("Dis", -1)
        if "edge" in options:
            yield Chip("Edge", partial(self._set, edge=not approach.edge), approach.edge)
        is_offered = offers_taking(self._rules, self._plan.rollers[0].check.skill)
        for take in (10, 20):
            taking = approach.take == take
            # One that is on, from an earlier roll or a typed line, must be there to switch off.
            if f"take-{take}" in options and (is_offered or taking):
                yield Chip(f"Take {take}", partial(self._set, take=None if taking else take), taking)

    def _adjustments(self) -> Iterator[Chip]:
        approach = self._approach
        step = self._rules.numbers.condition
        for value in (step, -step):
            more = (*approach.circumstances, Modifier("circumstance", value))
            yield Chip(signed(value), partial(self._set, circumstances=more), tip="A circumstance on the check")
        yield Chip("±d", self._offer_dice, tip="Extra dice on the check, such as +1d4 for a blessing")
        flipped = not self._plan.secret if approach.secret is None else None
        about = "Keep the roll and its target from the players"
        yield Chip("Secret", partial(self._set, secret=flipped), self._plan.secret, about)

    def _leaning(self, word: str, way: int) -> Chip:
        level = self._approach.advantage
        more = max(-limits.ADVANTAGE, min(limits.ADVANTAGE, self._rules.advantage((level, way))))
        text = f"{word} ×{level * way}" if level * way > 1 else word
        about = "One more level. Advantage and disadvantage cancel."
        return Chip(text, partial(self._set, advantage=0 if more == level else more), level * way > 0, about)

    def _add_dice(self, extra: ExtraDice) -> None:
        self._set(extras=(*self._approach.extras, extra))

    def _offer_dice(self) -> None:
        chips = [Chip(signed_dice(extra), partial(self._add_dice, extra)) for extra in USUAL_EXTRAS]
        other = Chip("Other dice…", partial(ask_for_dice, self._over, self._session, self._add_dice))
        pop_menu(self._over, [*chips, other])

    def _conditionals(self) -> Iterator[Chip]:
        held = self._approach.when
        values = {
            bonus.when: bonus.value
            for attempt in self._plan.rollers
            for bonus in self._rules.conditionals(attempt.who.sheet, attempt.check.skill)
        }
        for when, value in values.items():
            flipped = tuple(each for each in held if each != when) if when in held else (*held, when)
            text = f"{signed(value)} {short(when)}"
            yield Chip(text, partial(self._set, when=flipped), when in held, f"Only if: {when}")

    def _removable(self, text: str, **without: Any) -> Chip:
        return Chip(f"{short(text, 32)} ✕", partial(self._set, **without), True, f"{text}. Click to remove.")

    def _in_use(self) -> Iterator[Chip]:
        approach = self._approach
        cast = self._session.campaign.cast
        for place, extra in enumerate(approach.extras):
            yield self._removable(signed_dice(extra), extras=_without(approach.extras, place))
        for place, part in enumerate(approach.circumstances):
            yield self._removable(_worded(part), circumstances=_without(approach.circumstances, place))
        for place, part in enumerate(approach.shifts):
            yield self._removable(f"DC {_worded(part)}", shifts=_without(approach.shifts, place))
        if helpers := [cast[who].name for helper in approach.helpers for who in helper.who]:
            yield self._removable(f"Aid: {names.listed(helpers)}", helpers=())
        if others := [cast[who].name for side in approach.opponents for who in side.who]:
            side = approach.opponents[0]
            skill = f"passive {side.skill}" if side.passive else side.skill
            yield self._removable(f"vs {skill}: {names.listed(others)}", opponents=())
        if approach.ability:
            yield self._removable(f"With {self._rules.ability_names[approach.ability]}", ability="")
        if approach.impossible:
            yield self._removable("Impossible", impossible=False)
        if approach.task:
            yield self._removable(f"Task: {approach.task}", task="")
        if approach.seconds is not None:
            yield self._removable(duration(approach.seconds) if approach.seconds else "No time", seconds=None)
        if not self._plan.rollers and replace(approach, target=None, secret=None) != Approach():
            yield Chip("Clear the options", partial(self._session.adjust, Approach()))

    def _offer_abilities(self) -> None:
        abilities = self._rules.ability_names.items()
        pop_menu(self._over, [Chip(name, partial(self._set, ability=key)) for key, name in abilities])

    def _more(self) -> None:
        session = self._session
        approach = self._approach
        step = self._rules.numbers.condition
        chips: list[Chip | None] = [Chip("Against an opponent…", partial(forms.choose_opponents, self._over, session))]
        if "aid" in self._rules.options:
            chips.append(Chip("With helpers…", partial(forms.choose_helpers, self._over, session)))
        chips.append(None)
        for word, value in (("Harder", step), ("Easier", -step)):
            shifts = (*approach.shifts, Modifier("condition", value))
            chips.append(Chip(f"{word} task: DC {signed(value)}", partial(self._set, shifts=shifts)))
        chips.append(Chip("With another ability…", self._offer_abilities))
        chips.append(Chip("A named condition…", partial(forms.name_condition, self._over, session)))
        if "impossible" in self._rules.options:
            chips.append(Chip("Practically impossible", partial(self._set, impossible=not approach.impossible)))
        chips.append(Chip("Name the task, or its time…", partial(forms.name_task, self._over, session)))
        pop_menu(self._over, chips)


def _without(things: tuple[Any, ...], place: int) -> tuple[Any, ...]:
    return things[:place] + things[place + 1 :]


def _worded(modifier: Modifier) -> str:
    if modifier.label in ("circumstance", "condition"):
        return signed(modifier.value)
    return f"{signed(modifier.value)} {modifier.label}"
