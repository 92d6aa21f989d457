"""An attack’s chances against each defence, for charts."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.features.fight.attacks import hit_and_miss, judged
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet


def across_defences(rules: RuleSet, plan: Plan, attempt: Attempt, places: range) -> dict[int, dict[Outcome, Fraction]]:
    """For each AC or other defence, the chances that an attack hits and misses."""
    curve = {}
    for place in places:
        alone = replace(plan, rollers=(replace(attempt, check=judged(attempt.check, place)),))
        curve[place] = {outcome: chance for outcome, chance in hit_and_miss(rules, alone).items() if chance}
    return curve
