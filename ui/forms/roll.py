"""Forms for the rarer options of the loaded roll."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen import names
from gmscreen.engine.approach import Approach, Helper, Opponent
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import Compare, Way
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import ExtraDice, Modifier
from gmscreen.table.plain_checks import rollable_skills

from ..session import Session
from ..widgets.buttons import Button
from ..widgets.fields import same, whole
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.targets import TargetBox
from .extra_dice import ask_for_dice


def _approach(session: Session) -> Approach:
    return session.roll.approach if session.roll else Approach()


def _others(session: Session) -> list[tuple[str, int]]:
    rollers = session.roll.rollers(session.campaign) if session.roll else ()
    return [(who.name, who.id) for who in session.campaign.present if who.id not in rollers]


def choose_helpers(over: QWidget, session: Session) -> None:
    form = Form(session, "Aid another", "Each helper rolls the same skill, and each success adds to the leader.")
    helping = (who for helper in _approach(session).helpers for who in helper.who)
    ticked = form.several("Helpers", _others(session), helping)
    form.runs(over, "Set", lambda: session.choose_options(helpers=tuple(Helper((who,)) for who in ticked.chosen)))


def choose_opponents(over: QWidget, session: Session) -> None:
    campaign = session.campaign
    rules = campaign.rules
    old = _approach(session).opponents
    form = Form(session, "Opposed roll")
    ticked = form.several("Against", _others(session), (who for side in old for who in side.who))
    strangers = [who for _, who in _others(session) if not campaign.cast[who].with_party]
    if len(strangers) > 2:
        ticked.add(Button("All the NPCs", partial(ticked.tick, strangers), look="small"))
    skills = (*rules.skills_of(*(each.sheet for each in campaign.present)), *rules.abilities)
    skill = form.pick("Their skill", same(skills), old[0].skill if old else rules.contest_skill(session.check.skill))
    passive = form.switch("Passive: they do not roll", bool(old and old[0].passive))

    def take() -> None:
        sides = tuple(Opponent((who,), skill.value, passive=passive.isChecked()) for who in ticked.chosen)
        session.choose_options(opponents=sides, target=None, shifts=())

    form.runs(over, "Set", take)


def compare_scores(page: Page, rivals: Iterable[int]) -> None:
    form = Form(page.session, "Compare scores", "No luck is involved, so nobody rolls. The highest score wins.")
    ticked = form.several("Between", ((who.name, who.id) for who in page.campaign.present), rivals)
    ability = form.pick("Ability", same(page.rules.abilities), page.session.check.skill)
    form.plays(page, "Compare", lambda: Compare(tuple(ticked.chosen), ability.value))


def name_condition(over: QWidget, session: Session) -> None:
    form = Form(session, "A named bonus or penalty")
    cause = form.line("Cause", hint="darkness")
    value = form.line("Worth", hint="−2")
    on_the_task = form.pick("On", (("The check: the roller’s situation", False), ("The DC: the task", True)))

    def take() -> None:
        approach = _approach(session)
        condition = Modifier(names.tidy(cause.text(), "A condition"), whole(value.text(), "Worth"))
        if on_the_task.value:
            session.choose_options(shifts=(*approach.shifts, condition))
        else:
            session.choose_options(circumstances=(*approach.circumstances, condition))

    form.runs(over, "Add", take)


def name_task(over: QWidget, session: Session) -> None:
    form = Form(session, "The task", "With a skill that allows no retry, a named task cannot be tried twice.")
    task = form.line("Task", _approach(session).task, "the ruby")
    minutes = form.line("Minutes", hint="as usual")

    def take() -> None:
        seconds = round(read_amount(minutes.text()) * 60) if minutes.text().strip() else None
        if seconds is not None and seconds < 0:
            raise Refusal("A task cannot take less than no time.")
        name = names.tidy(task.text(), "A task") if task.text().strip() else ""
        session.choose_options(task=name, seconds=seconds)

    form.runs(over, "Set", take)


def choose_extra_dice(over: QWidget, session: Session) -> None:
    def take(extra: ExtraDice) -> None:
        session.choose_options(extras=(*_approach(session).extras, extra))

    ask_for_dice(over, session, take)


def choose_other_skill(over: QWidget, session: Session) -> None:
    """Ask for a further skill that would serve for the loaded check, with a target of its own."""
    check = session.check
    form = Form(session, "Another skill that would serve", "Each roller uses whichever gives the best chance.")
    in_use = (check.skill, *(way.skill for way in check.others))
    unused = [skill for skill in rollable_skills(session.campaign, session.selected) if skill not in in_use]
    skill = form.pick("Skill", same(unused))
    target = form.add("Target", TargetBox(session))
    target.show_target(check.approach.target, "as usual")

    def take() -> None:
        session.load(replace(session.check, others=(*session.check.others, Way(skill.value, target.target))))

    form.runs(over, "Add", take)


def choose_rollers(over: QWidget, session: Session, take: Callable[[list[int]], None]) -> None:
    form = Form(session, "Who rolls")
    ticked = form.several("Rollers", ((who.name, who.id) for who in session.campaign.present), session.ids)
    form.runs(over, "Set", lambda: take(ticked.chosen))
