"""How a roll is gone about. The same controls serve every roll in every panel."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.approach import Approach, Helper, Opponent
from gmscreen.engine.plan import Plan
from gmscreen.errors import Refusal
from gmscreen.formatting import duration, signed
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import ExtraDice, Modifier, Target

from ..session import Session
from .buttons import Chip, Chips, pop_menu
from .extra_dice import USUAL_EXTRAS, ask_for_dice, signed_dice
from .fields import same, whole
from .form import Form
from .targets import TargetPicker
from .text import short


class Options(Chips):
    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        super().__init__(gap=4)
        self.approach = Approach()
        self.target = TargetPicker(session, lambda target: self.set(target=target))
        self._session, self._changed = session, changed
        self._plan = Plan()

    def set(self, **changes: Any) -> None:
        self.approach = replace(self.approach, **changes)
        self._changed()

    def spent(self) -> None:
        """After a roll. What describes the task stays for the next roller; what was one roller's luck goes."""
        old = self.approach
        self.approach = Approach(old.target, old.shifts, task=old.task, opponents=old.opponents, secret=old.secret)

    def onto(self, base: Approach, plan_rollers: tuple[int, ...]) -> Approach:
        """Leaves out whatever was set for someone who has since gone, or who is now the roller."""
        cast, own = self._session.campaign.cast, self.approach

        def able(who: tuple[int, ...]) -> bool:
            return who[0] in cast and who[0] not in plan_rollers

        opponents = tuple(side for side in own.opponents if able(side.who)) or base.opponents
        helpers = tuple(helper for helper in own.helpers if able(helper.who))
        return replace(own, target=own.target or base.target, opponents=opponents, helpers=helpers)

    def show_for(self, plan: Plan, usual: Target | None = None) -> None:
        campaign, approach, self._plan = self._session.campaign, self.approach, plan
        rules, level = campaign.rules, approach.advantage
        step = rules.numbers.condition
        check = plan.rollers[0].check if plan.rollers and not (approach.target or usual) else None
        shown = check.target if check and check.target else rules.describe(usual or campaign.scene.target)
        self.target.show_target(approach.target, "Contest" if plan.contest else shown)
        self.target.setEnabled(not plan.contest)
        chips = []
        if "advantage" in rules.options:
            for text, way in (("Adv", 1), ("Dis", -1)):
                more = partial(self.set, advantage=max(-limits.ADVANTAGE, min(limits.ADVANTAGE, level + way)))
                many, about = level * way, "One more level. Advantage and disadvantage cancel."
                chips.append(Chip(text + f" ×{many}" * (many > 1), more, many > 0, about))
        if "edge" in rules.options:
            chips.append(Chip("Edge", partial(self.set, edge=not approach.edge), approach.edge))
        for take in (take for take in (10, 20) if f"take-{take}" in rules.options):
            taking = approach.take == take
            chips.append(Chip(f"Take {take}", partial(self.set, take=None if taking else take), taking))
        for value in (step, -step):
            more = partial(self._add_circumstance, Modifier("circumstance", value))
            chips.append(Chip(signed(value), more, tip="A circumstance on the check"))
        chips.append(Chip("±d", self._offer_dice, tip="Extra dice on the check, such as +1d4 for a blessing"))
        secret = partial(self.set, secret=not plan.secret if approach.secret is None else None)
        chips.append(Chip("Secret", secret, plan.secret, "Keep the roll and its target from the players"))
        self.fill([*chips, Chip("More…", self._more), *self._conditionals(), *self._in_use()])

    def _add_circumstance(self, modifier: Modifier) -> None:
        self.set(circumstances=(*self.approach.circumstances, modifier))

    def _add_shift(self, modifier: Modifier) -> None:
        self.set(shifts=(*self.approach.shifts, modifier))

    def _add_dice(self, extra: ExtraDice) -> None:
        self.set(extras=(*self.approach.extras, extra))

    def _offer_dice(self) -> None:
        chips = [Chip(signed_dice(extra), partial(self._add_dice, extra)) for extra in USUAL_EXTRAS]
        pop_menu(self, [*chips, Chip("Other dice…", partial(ask_for_dice, self, self._session, self._add_dice))])

    def _conditionals(self) -> Iterator[Chip]:
        rules, held = self._session.campaign.rules, self.approach.when
        bonuses = {b.when: b for a in self._plan.rollers for b in rules.conditionals(a.who.sheet, a.check.skill)}
        for when in dict.fromkeys((*bonuses, *held)):
            flipped = tuple(each for each in held if each != when) if when in held else (*held, when)
            value = f"{signed(bonuses[when].value)} " if when in bonuses else ""
            yield Chip(value + short(when), partial(self.set, when=flipped), when in held, f"Only if: {when}")

    def _in_use(self) -> Iterator[Chip]:
        cast, approach = self._session.campaign.cast, self.approach

        def chip(text: str, **without: Any) -> Chip:
            return Chip(f"{short(text, 32)} ✕", partial(self.set, **without), True, f"{text}. Click to remove.")

        for place, extra in enumerate(approach.extras):
            yield chip(signed_dice(extra), extras=approach.extras[:place] + approach.extras[place + 1 :])
        for field, held, before in (("circumstances", approach.circumstances, ""), ("shifts", approach.shifts, "DC ")):
            for place, part in enumerate(held):
                label = "" if part.label in ("circumstance", "condition") else f" {part.label}"
                yield chip(f"{before}{signed(part.value)}{label}", **{field: held[:place] + held[place + 1 :]})
        if helpers := [cast[h.who[0]].name for h in approach.helpers if h.who[0] in cast]:
            yield chip(f"Aid: {names.listed(helpers)}", helpers=())
        if others := [cast[o.who[0]].name for o in approach.opponents if o.who[0] in cast]:
            side = approach.opponents[0]
            yield chip(f"vs {'passive ' * side.passive}{side.skill}: {names.listed(others)}", opponents=())
        if approach.impossible:
            yield chip("Impossible", impossible=False)
        if approach.task:
            yield chip(f"Task: {approach.task}", task="")
        if approach.seconds is not None:
            yield chip(duration(approach.seconds) if approach.seconds else "No time", seconds=None)

    def _more(self) -> None:
        rules, approach = self._session.campaign.rules, self.approach
        step = rules.numbers.condition
        impossible = Chip("Practically impossible", partial(self.set, impossible=not approach.impossible))
        chips = [
            Chip("Against an opponent…", self.choose_opponents),
            *[Chip("With helpers…", self.choose_helpers)] * ("aid" in rules.options),
            None,
            *(
                Chip(f"{word} task: DC {signed(n)}", partial(self._add_shift, Modifier("condition", n)))
                for word, n in (("Harder", step), ("Easier", -step))
            ),
            Chip("A named condition…", self._name_condition),
            *[impossible] * ("impossible" in rules.options),
            Chip("Name the task, or its time…", self._name_task),
        ]
        pop_menu(self, chips)

    def _others(self) -> list[tuple[str, int]]:
        rollers = {attempt.who.id for attempt in self._plan.rollers}
        return [(who.name, who.id) for who in self._session.campaign.present if who.id not in rollers]

    def choose_helpers(self) -> None:
        form = Form(
            self._session, "Aid another", "Each helper rolls the same skill, and each success adds to the leader."
        )
        who = form.several("Helpers", self._others(), (helper.who[0] for helper in self.approach.helpers))
        form.runs(self, "Set", lambda: self.set(helpers=tuple(Helper((each,)) for each in who.chosen)))

    def choose_opponents(self) -> None:
        campaign, old = self._session.campaign, self.approach.opponents
        rules, form = campaign.rules, Form(self._session, "Opposed roll")
        who = form.several("Against", self._others(), (side.who[0] for side in old))
        usual = rules.contest_skill(self._plan.rollers[0].check.skill) if self._plan.rollers else ""
        skills = (*rules.skills_of(*(each.sheet for each in campaign.present)), *rules.abilities)
        skill = form.pick("Their skill", same(skills), old[0].skill if old else usual)
        passive = form.switch("Passive: they do not roll", bool(old and old[0].passive))

        def take() -> None:
            sides = tuple(Opponent((each,), skill.value, passive=passive.isChecked()) for each in who.chosen)
            self.set(opponents=sides, target=None, shifts=())

        form.runs(self, "Set", take)

    def _name_condition(self) -> None:
        form = Form(self._session, "A condition")
        cause, value = form.line("Cause", hint="darkness"), form.line("Worth", hint="−2")
        ways = (("The check: her situation", self._add_circumstance), ("The DC: the task", self._add_shift))
        way = form.pick("On", ways)

        def take() -> None:
            way.value(Modifier(names.tidy(cause.text(), "A condition"), whole(value.text(), "Worth")))

        form.runs(self, "Add", take)

    def _name_task(self) -> None:
        form = Form(self._session, "The task", "With a skill that allows no retry, a named task cannot be tried twice.")
        task, minutes = form.line("Task", self.approach.task, "the ruby"), form.line("Minutes", hint="as usual")

        def take() -> None:
            seconds = round(read_amount(minutes.text()) * 60) if minutes.text().strip() else None
            if seconds is not None and seconds < 0:
                raise Refusal("A task cannot take less than no time.")
            self.set(task=task.text().strip() and names.tidy(task.text(), "A task"), seconds=seconds)

        form.runs(self, "Set", take)
