"""The preview of a roll: its title, plan, objections and the faces that it needs, before any die is thrown."""

import re
from contextlib import suppress
from random import Random
from typing import NamedTuple, cast

from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.engine.dice import Dice
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Context, Offer, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.formatting import percent
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Warned
from gmscreen.names import listed
from gmscreen.narration.titles import title
from gmscreen.odds.needs import faces_needed
from gmscreen.rules.outcome import Outcome

_MAX_NAMES_SHOWN = 2
_MAX_NEEDS_SHOWN = 3
_MAX_OPPONENTS = 24
_TRIAL_TOTAL = re.compile(r"\d+ \(([^()]*d\d[^()]*)\)")  # such as “31 (8d6)”


class Preview(NamedTuple):
    """What the GM sees of a roll before making it."""

    title: str
    plan: Plan = Plan()
    needs: tuple[dict[Outcome, int], ...] = ()  # for each of the plan's rollers
    chances: str = ""  # what the one die can lead to, where the odds of the whole do not say
    takes_faces: bool = False
    app_rolls: bool = False  # It throws dice, whether or not it takes real ones.
    forbidden: tuple[str, ...] = ()  # why the rules say no
    remedy: Offer | None = None  # a step that would lift the ban
    warnings: tuple[str, ...] = ()
    impossible: str = ""  # why it cannot be rolled, even by overruling

    @property
    def takes_real_dice(self) -> bool:
        """Whether any of its dice may be thrown at the table."""
        return self.takes_faces or bool(self.plan.loose)


def preview(campaign: Campaign, roll: Rolling) -> Preview:
    """Preview a roll. A trial with throwaway dice finds its title and any rules that forbid it."""
    context = Context(Dice(Random(0)), force=True)
    try:
        plan = roll.plan(campaign, planning(force=True))
        event = roll.play(campaign, context).event
    except Refusal as refusal:
        return Preview("This cannot be rolled", impossible=str(refusal), forbidden=tuple(context.overruled))
    heading = _heading(title(event) if roll.has_choice_of_roller else roll.title(campaign, 1), plan)
    if event.action is Action.SAVE_TO_END:  # The choosers name the roller, which leaves room for every effect.
        heading = f"To end {event.subject}"
    return Preview(
        heading,
        plan,
        needs=tuple(faces_needed(campaign.rules, plan)) if _has_faces_needed(plan) else (),
        remedy=_remedy(campaign, roll) if context.overruled else None,
        chances=_chances(campaign, roll, plan),
        takes_faces=_takes_faces(campaign, roll, plan),
        app_rolls=bool(context.dice.draws),
        forbidden=tuple(context.overruled),
        warnings=(*roll.reminders(campaign), *(warning.text for warning in event.all_of(Warned))),
    )


def _has_faces_needed(plan: Plan) -> bool:
    """Whether each roller's box has room to say what face it needs, and that is quick to work out."""
    is_judged = bool(plan.opponents) or any(attempt.check.bands for attempt in plan.rollers)
    return is_judged and len(plan.rollers) <= _MAX_NEEDS_SHOWN and len(plan.opponents) <= _MAX_OPPONENTS


def _chances(campaign: Campaign, roll: Rolling, plan: Plan) -> str:
    found = roll.chances_of_this_roll(campaign, plan) or {}
    return " · ".join(f"{outcome.label} {percent(chance)}" for outcome, chance in found.items())


def _remedy(campaign: Campaign, roll: Rolling) -> Offer | None:
    try:
        roll.play(campaign, Context(Dice(Random(0))))
    except Forbidden as forbidden:
        return cast("Offer | None", forbidden.remedy)
    return None


def _heading(text: str, plan: Plan) -> str:
    """Shorten a title. The dice boxes name a group's rollers, and a total that only the trial threw is left out."""
    rollers = list(dict.fromkeys(attempt.who.name for attempt in plan.rollers))
    if len(rollers) > 1 and text.startswith(listed(rollers)):
        text = text.removeprefix(listed(rollers)).lstrip(": ")
        text = text[:1].upper() + text[1:]
    opponents = list(dict.fromkeys(attempt.who.name for attempt in plan.opponents))
    if len(opponents) > _MAX_NAMES_SHOWN:
        text = text.replace(listed(opponents), f"{opponents[0]} and {len(opponents) - 1} more")
    return _TRIAL_TOTAL.sub(r"\1", text) if plan.loose else text


def _takes_faces(campaign: Campaign, roll: Rolling, plan: Plan) -> bool:
    """Whether the roll accepts real dice. Some do not, such as a long march."""
    throwing = [attempt for attempt in plan.rollers if attempt.check.dice]
    if not throwing:
        return False
    who = throwing[0].who.id
    called = tuple(Given(10, called=True) for attempt in throwing if attempt.who.id == who)
    with suppress(Refusal):
        replace(roll, approach=replace(roll.approach, named={who: called})).plan(campaign, planning(force=True))
        return True
    return False
