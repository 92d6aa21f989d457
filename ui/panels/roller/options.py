"""The options of the loaded roll: the usual switches, those in use, and the rarer ones for the menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.advice.variations import offers_taking
from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Plan
from gmscreen.engine.rolling import Rolling
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.checks.check import Compare, RollCheck
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.initiative import INITIATIVE
from gmscreen.formatting import duration, signed
from gmscreen.model.changes.common import GroupRule
from gmscreen.rules.check import ExtraDice, Modifier, add_up
from gmscreen.rules.life import DEATH_SAVE

from ...session import Session
from ...widgets.buttons import Act, Chip, MenuItem, Submenu
from ...widgets.page import Page

Thing = TypeVar("Thing")
_CIRCUMSTANCE = "circumstance"
_CONDITION = "condition"
_GROUP_RULES: dict[GroupRule | None, str] = {
    None: "Each is judged alone",
    "any": "One success is enough",
    "half": "Half must succeed",
    "all": "All must succeed",
}


class RollOptions:
    """Builds the buttons and menu items for one roll. Each changes the loaded roll."""

    def __init__(self, page: Page, roll: Rolling, plan: Plan) -> None:
        self._page = page
        self._session = page.session
        self._rules = page.rules
        self._roll = roll
        self._approach = roll.approach
        self._plan = plan
        self._skill = plan.rollers[0].check.skill if plan.rollers else ""
        is_fixed = self._skill == DEATH_SAVE and not self._rules.life.death_save_is_a_save
        self._takes_modifiers = bool(plan.rollers) and not is_fixed
        self._is_a_task = self._takes_modifiers and self._skill not in (DEATH_SAVE, INITIATIVE)

    def _sets(self, **changes: Any) -> Act:
        """An action that changes fields of the roll's approach."""
        return partial(self._session.choose_options, **changes)

    def _amends(self, **changes: Any) -> Act:
        """An action that changes fields of the roll itself."""

        def amend() -> None:
            self._session.amend(replace(self._roll, **changes))
            self._session.loaded.emit()

        return amend

    def _opens(self, form: Callable[[Page, Session], None]) -> Act:
        return partial(form, self._page, self._session)

    # The usual switches

    def switches(self) -> Iterator[Chip]:
        if self._takes_modifiers:
            yield from self._luck()
            yield self._circumstance(self._rules.numbers.condition)
            yield self._circumstance(-self._rules.numbers.condition)
        if isinstance(self._roll, RollDamage):
            about = "It counts as a critical hit on a dying target. The dice stay as they are."
            yield Chip("Critical hit", self._amends(critical=not self._roll.critical), self._roll.critical, about)
            yield Chip("Half damage", self._amends(half=not self._roll.half), self._roll.half)
        elif self._plan.rollers or self._plan.loose:
            secret = self._plan.is_all_secret
            flipped = not secret if self._approach.secret is None else None
            about = "Keep the roll and its target from the players"
            yield Chip("Secret", self._sets(secret=flipped), secret, about, "eye-off")

    def _luck(self) -> Iterator[Chip]:
        approach = self._approach
        allowed = self._rules.options
        if "advantage" in allowed or approach.advantage:
            yield self._advantage("Advantage", 1)
            yield self._advantage("Disadvantage", -1)
        if approach.edge or ("edge" in allowed and self._skill != INITIATIVE):
            about = f"Add a d{self._rules.numbers.edge_die} to the roll"
            yield Chip("Edge", self._sets(edge=not approach.edge), approach.edge, about)
        can_take = self._is_a_task and offers_taking(self._rules, self._skill)
        for take in (10, 20):
            is_on = approach.take == take
            if is_on or (can_take and f"take-{take}" in allowed):
                about = f"Throw no die, and count it as {take}"
                yield Chip(f"Take {take}", self._sets(take=None if is_on else take), is_on, about)

    def _advantage(self, word: str, way: int) -> Chip:
        level = self._approach.advantage
        more = max(-limits.ADVANTAGE, min(limits.ADVANTAGE, self._rules.advantage((level, way))))
        text = f"{word} {level * way}" if level * way > 1 else word
        about = f"Throw one more d20, and keep the {'highest' if way > 0 else 'lowest'}. The two cancel each other."
        return Chip(text, self._sets(advantage=0 if more == level else more), level * way > 0, about)

    def _circumstance(self, step: int) -> Chip:
        """+2 or −2. They add up, and the one that is in force shows the sum."""
        parts = self._approach.circumstances
        total = add_up([part for part in parts if part.label == _CIRCUMSTANCE])
        after = tuple(part for part in parts if part.label != _CIRCUMSTANCE)
        if total + step:
            after += (Modifier(_CIRCUMSTANCE, total + step),)
        is_on = total * step > 0
        about = f"Circumstances {'help' if step > 0 else 'hinder'}: {signed(step)}. {signed(-step)} takes it back."
        return Chip(signed(total if is_on else step), self._sets(circumstances=after), is_on, about)

    def conditional_bonuses(self) -> Iterator[Chip]:
        """The bonuses on the rollers' sheets that hold only sometimes."""
        held = self._approach.when
        values = {
            bonus.when: bonus.value
            for attempt in (self._plan.rollers if self._is_a_task else ())
            for bonus in self._rules.conditionals(attempt.who.sheet, attempt.check.skill)
        }
        for when, value in values.items():
            flipped = tuple(each for each in held if each != when) if when in held else (*held, when)
            yield Chip(f"{signed(value)} {when}", self._sets(when=flipped), when in held, f"Only if: {when}")

    # The rarer options, once they are in use

    def in_use(self) -> list[Chip]:
        """A button for each, which removes it."""
        found = (*self._modifiers_in_use(), *self._people_in_use(), *self._task_in_use())
        return [Chip(text, remove, True, f"{text}. Click to remove it.", "x") for text, remove in found]

    def _modifiers_in_use(self) -> Iterator[tuple[str, Act]]:
        approach = self._approach
        for place, extra in enumerate(approach.extras):
            yield _dice_name(extra), self._sets(extras=_without(approach.extras, place))
        for place, part in enumerate(approach.circumstances):
            if part.label != _CIRCUMSTANCE:
                yield _modifier_name(part), self._sets(circumstances=_without(approach.circumstances, place))
        for place, part in enumerate(approach.shifts):
            yield f"DC {_modifier_name(part)}", self._sets(shifts=_without(approach.shifts, place))
        if not self._takes_modifiers and replace(approach, target=None, secret=None) != Approach():
            yield "All options", partial(self._session.adjust, Approach())

    def _people_in_use(self) -> Iterator[tuple[str, Act]]:
        approach = self._approach
        cast = self._session.campaign.cast
        if helpers := [cast[who].name for helper in approach.helpers for who in helper.who]:
            yield f"Aided by {names.listed(helpers)}", self._sets(helpers=())
        if others := [cast[who].name for side in approach.opponents for who in side.who]:
            yield f"Against {names.listed(others)}", self._sets(opponents=())

    def _task_in_use(self) -> Iterator[tuple[str, Act]]:
        approach = self._approach
        roll = self._roll
        if approach.ability:
            yield f"With {self._rules.ability_names[approach.ability]}", self._sets(ability="")
        if approach.impossible:
            yield "Practically impossible", self._sets(impossible=False)
        if approach.task:
            yield f"Task: {approach.task}", self._sets(task="")
        if approach.seconds is not None:
            yield f"Takes {duration(approach.seconds) if approach.seconds else 'no time'}", self._sets(seconds=None)
        if isinstance(roll, Attack) and roll.ranged:
            yield "Ranged", self._amends(ranged=False)
        if isinstance(roll, RollCheck):
            for place, way in enumerate(roll.others):
                target = f", {self._rules.describe(way.target)}" if way.target else ""
                yield f"Or {way.skill}{target}", self._amends(others=_without(roll.others, place))
            if roll.judged and len(roll.who) > 1:
                yield _GROUP_RULES[roll.judged], self._amends(judged=None)

    # The menu

    def rarer(self) -> Iterator[MenuItem]:
        from ...forms import roll as forms

        if isinstance(self._roll, Attack):
            yield Chip("Melee attack", self._amends(ranged=False), not self._roll.ranged)
            yield Chip("Ranged attack", self._amends(ranged=True), self._roll.ranged)
        if self._is_a_task:
            yield self.opposing()
            yield from self._aid()
            yield from self._comparing()
        yield None
        if self._takes_modifiers:
            named = Chip("A named bonus or penalty…", self._opens(forms.name_condition))
            other_dice = Chip("Other dice…", self._opens(forms.choose_extra_dice))
            bonuses = [*self.conditional_bonuses(), named, None, *self._usual_extras(), other_dice]
            yield Submenu("Extra dice and bonuses", bonuses)
        if self._is_a_task:
            yield Submenu("The task", list(self._task()))
        if isinstance(self._roll, RollCheck) and len(self._roll.who) > 1:
            yield Submenu("How a group is judged", list(self._group_rules(self._roll)))

    def of_the_target(self) -> Iterator[MenuItem]:
        """What the target's own list offers after the usual numbers."""
        if self._is_a_task and not isinstance(self._roll, Attack):
            yield None
            yield from self._difficulty()
            yield None
            yield self.opposing()
            yield from self._comparing()

    def opposing(self) -> Chip:
        from ...forms import roll as forms

        return Chip("Against an opponent…", self._opens(forms.choose_opponents), tip="An opposed roll, or contest")

    def with_others(self) -> Iterator[Chip]:
        """For the row of a plain check: to be aided, and to compare an ability's scores."""
        roll = self._roll
        campaign = self._session.campaign
        if not isinstance(roll, RollCheck) or not self._is_a_task or len(campaign.present) < 2:
            return
        if not self._approach.helpers and roll.skill not in self._rules.saves:
            yield from (chip._replace(text="Aid…") for chip in self._aid() if chip.act)
        if roll.skill in self._rules.abilities:
            yield from (chip._replace(text="Compare…") for chip in self._comparing())

    def _aid(self) -> Iterator[Chip]:
        if "aid" in self._rules.options:
            is_alone = len(self._roll.rollers(self._session.campaign)) == 1
            about = "Aid another: others help with this roll, and each who succeeds adds to it"
            yield Chip("Aid another: add helpers…", self._choose_helpers if is_alone else None, tip=about)

    def _choose_helpers(self) -> None:
        from ...forms import roll as forms

        forms.choose_helpers(self._page, self._session)

    def _comparing(self) -> Iterator[Chip]:
        if isinstance(self._roll, RollCheck) and self._rules.abilities:
            about = "Who is stronger, say: the higher ability score wins, and nobody rolls"
            yield Chip("Compare scores, without luck…", partial(self._compare, self._roll), tip=about)

    def _compare(self, check: RollCheck) -> None:
        """It asks whose scores, unless the check already has an ability and rivals."""
        from ...forms import roll as forms

        rivals = (*check.who, *(who for side in self._approach.opponents for who in side.who))
        if check.skill in self._rules.abilities and len(rivals) > 1:
            self._page.play_on_click(Compare(rivals, check.skill))()
        else:
            forms.compare_scores(self._page, rivals)

    def _group_rules(self, check: RollCheck) -> Iterator[Chip]:
        campaign = self._session.campaign
        for rule, text in _GROUP_RULES.items():
            if rule or not replace(check, judged=None).group_rule(campaign):
                yield Chip(text, self._amends(judged=rule), rule == check.group_rule(campaign))

    def _usual_extras(self) -> Iterator[Chip]:
        for extra in (ExtraDice(1, 4), ExtraDice(1, 4, sign=-1), ExtraDice(1, 6), ExtraDice(1, 8)):
            yield Chip(_dice_name(extra), self._sets(extras=(*self._approach.extras, extra)))

    def _difficulty(self) -> Iterator[Chip]:
        approach = self._approach
        step = self._rules.numbers.condition
        for word, value in (("Harder", step), ("Easier", -step)):
            shifts = (*approach.shifts, Modifier(_CONDITION, value))
            yield Chip(f"{word} task: DC {signed(value)}", None if self._plan.contest else self._sets(shifts=shifts))
        if "impossible" in self._rules.options:
            yield Chip("Practically impossible", self._sets(impossible=not approach.impossible), approach.impossible)

    def _task(self) -> Iterator[MenuItem]:
        from ...forms import roll as forms

        yield from self._difficulty()
        yield Chip("Name the task, or its time…", self._opens(forms.name_task))
        if isinstance(self._roll, RollCheck):
            another = None if self._approach.opponents else self._opens(forms.choose_other_skill)
            yield Chip("Another skill that would serve…", another, tip="Each roller then uses whichever is best")
        yield None
        for key, name in self._rules.ability_names.items():
            yield Chip(f"Roll it with {name}", self._sets(ability=key), key == self._approach.ability)


def _without(things: tuple[Thing, ...], place: int) -> tuple[Thing, ...]:
    return things[:place] + things[place + 1 :]


def _dice_name(extra: ExtraDice) -> str:
    return f"{signed(extra.sign)[0]}{extra.count}d{extra.sides} {extra.label}".strip()


def _modifier_name(modifier: Modifier) -> str:
    return signed(modifier.value) if modifier.label == _CONDITION else f"{signed(modifier.value)} {modifier.label}"
