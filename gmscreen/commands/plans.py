"""Questions of several steps or choices: `? hide dara then search guard dara or dara athletics`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from gmscreen import exact, limits
from gmscreen.advice.choices import NamedPlan, played_kindly, proviso, step_titles
from gmscreen.commands.meaning import Answer
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds.plans import PlanOdds
from gmscreen.odds.question import Question

# A quotation is matched too, so that a word inside one is passed over.
_SEPARATOR = re.compile(r'["“„][^"”“]*["”“]|(?<!\S)(?P<word>then|or)(?!\S)|\s#.*', re.IGNORECASE)


def joints(line: str) -> list[re.Match[str]]:
    """Find each “then” and “or” that separates steps or plans, outside quotes and comments."""
    return [found for found in _SEPARATOR.finditer(line) if found["word"]]


def read(line: str, campaign: Campaign, read_step: Callable[[str, Campaign], Question]) -> tuple[NamedPlan, ...]:
    """Split a line into plans, and read their steps.

    Each step is read against the campaign as the plan's earlier steps leave it, counting only those that roll no dice.
    """
    named_plans = []
    steps: list[Question] = []
    start = 0
    reached = campaign
    for joint in (*joints(line), None):
        end = joint.start() if joint else len(line)
        # Padded, so that a refusal still points at the right word.
        step = read_step(" " * start + line[start:end], reached)
        steps.append(step)
        if not isinstance(step.request, Rolling):
            with suppress(Refusal):
                reached = played_kindly(reached, step.request)
        if joint is None or joint["word"].lower() == "or":
            named_plans.append(NamedPlan(tuple(steps)))
            steps = []
            reached = campaign
        start = joint.end() if joint else end
    limits.at_most("choices", len(named_plans), limits.TYPED_CHOICES)
    return tuple(named_plans)


def _chances(odds: PlanOdds) -> dict[str, str]:
    """Return the exact chance of failing at each step, by step number, and of finishing, as "done"."""
    chances: dict[str, Fraction] = {str(number): chance for number, chance in enumerate(odds.wrong, 1)}
    return {key: exact.write(chance) for key, chance in {**chances, "done": odds.done}.items() if chance}


def _text(campaign: Campaign, named_plan: NamedPlan, odds: PlanOdds) -> str:
    wrong = ", ".join(f"step {number} {percent(chance, 2)}" for number, chance in enumerate(odds.wrong, 1) if chance)
    text = f"{', then '.join(step_titles(campaign, named_plan.steps))}: {percent(odds.done, 2)} it works"
    if supposed := proviso(campaign, named_plan.steps):
        text += f", {supposed}"
    return f"{text} (it goes wrong at {wrong})" if wrong else text


def answer(campaign: Campaign, named_plans: Sequence[NamedPlan], found: Sequence[PlanOdds]) -> Answer:
    """Build the answer that gives the odds of one plan, or compares several."""
    each = [
        {"text": _text(campaign, named_plan, odds), "odds": _chances(odds)}
        for named_plan, odds in zip(named_plans, found, strict=True)
    ]
    if len(each) == 1:
        return each[0]
    return {"text": "\n".join(str(choice["text"]) for choice in each), "choices": each}
