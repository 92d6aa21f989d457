"""The preview of a roll: its title, modifiers, warnings and odds, before any die is thrown."""

from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import NamedTuple, cast

from msgspec.structs import replace

from gmscreen.engine.approach import Given
from gmscreen.engine.dice import Dice
from gmscreen.engine.measure import Ending, Known, Settled, Total
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Context, Offer, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Warned
from gmscreen.names import listed
from gmscreen.narration.titles import title
from gmscreen.odds import rolls
from gmscreen.odds.needs import faces_needed
from gmscreen.odds.question import ask
from gmscreen.odds.spread import chances
from gmscreen.rules.outcome import Outcome

_MAX_NAMES_SHOWN = 2
_MAX_NEEDS_SHOWN = 3
_MAX_OPPONENTS = 24


class Preview(NamedTuple):
    """What the GM sees of a roll before making it. `shares` and `needs` are filled in by `with_odds`."""

    title: str
    plan: Plan = Plan()
    detail: str = ""
    shares: dict[Outcome, Fraction] | None = None
    needs: tuple[dict[Outcome, int], ...] = ()  # for each of the plan's rollers
    takes_faces: bool = False
    app_rolls: bool = False  # It throws dice, whether or not it takes real ones.
    forbidden: tuple[str, ...] = ()  # why the rules say no
    remedy: Offer | None = None  # a step that would lift the ban
    warnings: tuple[str, ...] = ()
    impossible: str = ""  # why it cannot be rolled, even by overruling


def preview(campaign: Campaign, roll: Rolling) -> Preview:
    """Preview a roll, without odds. A trial with throwaway dice finds its title and any rules that forbid it."""
    context = Context(Dice(Random(0)), force=True)
    try:
        plan = roll.plan(campaign, planning(force=True))
        event = roll.play(campaign, context).event
    except Refusal as refusal:
        return Preview("This cannot be rolled", impossible=str(refusal))
    heading = _shorten_names(title(event) if roll.has_choice_of_roller else roll.title(campaign, 1), plan)
    return Preview(
        heading,
        plan,
        _detail(plan, heading),
        needs=tuple(faces_needed(campaign.rules, plan)) if _has_faces_needed(plan) else (),
        remedy=_remedy(campaign, roll) if context.overruled else None,
        takes_faces=_takes_faces(campaign, roll, plan),
        app_rolls=bool(context.dice.draws),
        forbidden=tuple(context.overruled),
        warnings=(*roll.reminders(campaign), *(warning.text for warning in event.all_of(Warned))),
    )


def _has_faces_needed(plan: Plan) -> bool:
    """Whether each roller's box has room to say what face it needs, and that is quick to work out."""
    is_judged = bool(plan.opponents) or any(attempt.check.bands for attempt in plan.rollers)
    return is_judged and len(plan.rollers) <= _MAX_NEEDS_SHOWN and len(plan.opponents) <= _MAX_OPPONENTS


def _remedy(campaign: Campaign, roll: Rolling) -> Offer | None:
    try:
        roll.play(campaign, Context(Dice(Random(0))))
    except Forbidden as forbidden:
        return cast("Offer | None", forbidden.remedy)
    return None


def _shorten_names(heading: str, plan: Plan) -> str:
    """Shorten a long list of names in the heading to a count. The dice boxes show the names."""
    for side in (plan.rollers, plan.opponents):
        names = list(dict.fromkeys(attempt.who.name for attempt in side))
        if len(names) > _MAX_NAMES_SHOWN:
            heading = heading.replace(listed(names), f"{names[0]} and {len(names) - 1} more")
    return heading


def _detail(plan: Plan, heading: str) -> str:
    """Build the line under the heading, such as “Open Lock +9 · DC 22”, without any skill that the heading names."""
    checks = [attempt.check for attempt in plan.rollers]
    skills = dict.fromkeys(check.skill for check in checks)
    parts = [skill for skill in skills if skill not in heading]
    if len(checks) == 1:
        parts = [" ".join((*parts, signed(checks[0].modifier)))]
        if checks[0].advantage:
            parts.append("advantage" if checks[0].advantage > 0 else "disadvantage")
    targets = dict.fromkeys(check.target for check in checks if check.target)
    if len(targets) <= len(skills):
        parts += targets
    parts += [loose.note for loose in plan.loose if loose.note]
    return " · ".join(parts)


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


def with_odds(campaign: Campaign, roll: Rolling, found: Preview) -> Preview:
    """Add the odds to a preview. This is a separate step because it can be slow."""
    plan = found.plan
    measure = roll.measure(campaign, 1)
    if isinstance(measure, Total) or (isinstance(measure, Settled) and (plan.rollers or plan.loose)):
        return found  # such as initiative or damage, which nobody passes or fails
    odds = ask(campaign, roll, force=True)
    shares = odds.shares
    detail = found.detail
    is_one_of_many = isinstance(measure, Ending) and measure.most_rolls > 1 and len(plan.rollers) == 1
    if is_one_of_many:
        this_roll = chances(rolls.outcomes(campaign.rules, plan)[0])
        shares = {outcome: this_roll.get(outcome, Fraction(0)) for outcome in campaign.rules.outcomes}
    if is_one_of_many or len(plan.rollers) > 1 or not (plan.rollers or detail):
        detail = " · ".join(filter(None, (detail, f"{percent(odds.headline)} {odds.event}")))
    shares = roll.chances_of_this_roll(campaign, plan) or shares
    if isinstance(measure, Known) and plan.rollers:
        detail = f"{plan.rollers[0].check.target} · {odds.subject}: {percent(odds.headline)} {odds.event}"
    return found._replace(detail=detail, shares=shares, needs=tuple(faces_needed(campaign.rules, plan)))
