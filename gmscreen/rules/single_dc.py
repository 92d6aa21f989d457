"""What the rule sets share whose target is one DC."""

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.rules.check import Target, add_up
from gmscreen.rules.ruleset import RuleSet


class SingleDCRules(RuleSet):
    target_word = "DC"
    target_prefix = "dc"

    def thresholds(self, target: Target) -> tuple[int, ...]:
        if len(target.dcs) != 1:
            raise Refusal(f"{self.title} takes one DC, such as dc15.")
        limits.within("A DC", target.dcs[0], -limits.NUMBER, limits.NUMBER)
        return (target.dcs[0] + add_up(target.shifts),)

    def describe(self, target: Target) -> str:
        """The DC, with the conditions that moved it."""
        (dc,) = self.thresholds(target)
        if not target.shifts:
            return f"DC {dc}"
        shifts = ", ".join(f"{signed(shift.value)} {shift.label}" for shift in target.shifts)
        return f"DC {dc} ({target.dcs[0]}, {shifts})"

    def target_at(self, place: int) -> Target:
        return Target(dcs=(place,))

    def flat_target(self, dc: int) -> Target:
        return self.target_at(dc)

    def presets(self) -> tuple[tuple[str, Target], ...]:
        return tuple((name, self.target_at(self.book.number("dc", name))) for name in self.book.names("dc"))
