"""The face that a roller needs."""

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.odds import rolls
from gmscreen.rules.check import D20
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet


def faces_needed(rules: RuleSet, plan: Plan) -> list[dict[Outcome, int]]:
    """For each roller, the lowest face of each success that is possible. It is empty if other dice have a say."""
    if plan.helpers or any(opponent.check.dice for opponent in plan.opponents):
        return [{} for _ in plan.rollers]
    return [
        _lowest_faces(attempt, spread) for attempt, spread in zip(plan.rollers, rolls.results(rules, plan), strict=True)
    ]


def _lowest_faces(attempt: Attempt, spread: dict[rolls.Graded, int]) -> dict[Outcome, int]:
    check = attempt.check
    if not check.dice or check.die != D20 or check.edge or check.extras:
        return {}
    lowest: dict[Outcome, int] = {}
    for total, outcome in spread:
        if outcome.success:
            lowest[outcome] = min(lowest.get(outcome, D20), total - attempt.base)
    return {outcome: 1 if face <= check.least_die else face for outcome, face in lowest.items()}
