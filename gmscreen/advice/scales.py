"""The targets that a roll's chart runs along: levels, DCs, or an attack's defence."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Approach
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.odds import across_defences
from gmscreen.model.campaign import Campaign
from gmscreen.odds import curves
from gmscreen.rules.check import D20, Modifier, Target, add_up
from gmscreen.rules.outcome import Outcome

_LEVELS_SHOWN = 15
_MOST_DCS_SHOWN = 31


class Scale:
    """A roll's scale. It is one of levels if the roll's target is a level, and otherwise of the lowest passing total.

    `marker` is where the roll's own target stands. A DC counts the task's conditions, as it is told to the GM.
    """

    def __init__(self, campaign: Campaign, roll: Rolling, plan: Plan) -> None:
        self._campaign = campaign
        self._rules = campaign.rules
        self._roll = roll
        self._check = plan.rollers[0].check
        self._shifts = _conditions(campaign, roll.approach)
        self._level = self._own_level()
        self.marker = self._level
        if self._level is None and self._check.bands:
            self.marker = self._check.bands[0].lowest

    def _own_level(self) -> int | None:
        for place in self._rules.scale:
            target = self._rules.target_at(place)
            if target.level is None:
                return None
            if self._rules.describe(replace(target, shifts=self._shifts)) == self._check.target:
                return place
        return None

    @property
    def name(self) -> str:
        if isinstance(self._roll, Attack):
            return "AC" if self._roll.touch else self._roll.defence
        return "DC" if self._level is None else self._rules.target_word

    @property
    def name_in_a_sentence(self) -> str:
        return self.name if self._level is None else self.name.lower()

    @property
    def _whole(self) -> range:
        return range(-limits.NUMBER, limits.NUMBER + 1) if self._level is None else self._rules.scale

    def target_at(self, place: int) -> Target:
        """The target that puts the marker at a place, or as near as can be. Thresholds keep their gaps."""
        place = max(self._whole[0], min(place, self._whole[-1]))
        if self._level is not None:
            return self._rules.target_at(place)
        if isinstance(self._roll, Attack):
            return self._rules.flat_target(place)
        dc = place - add_up(self._shifts)
        if len(self._check.bands) < 2:
            return self._rules.flat_target(dc)
        return self._rules.lone_target(dc, Target(dcs=tuple(band.lowest for band in self._check.bands)))

    @property
    def can_be_set(self) -> bool:
        """Whether the roll takes any target that it is given. The ladder sets the DC of some talk, for one."""
        if isinstance(self._roll, Attack):
            return True
        if self.marker is None:
            return False
        other = self.marker + (-1 if self.marker == self._whole[-1] else 1)
        try:
            moved = replace(self._roll, approach=replace(self._roll.approach, target=self.target_at(other)))
            plan = moved.plan(self._campaign, planning(force=True))
        except Refusal:
            return False
        return Scale(self._campaign, moved, plan).marker == other

    def useful_places(self, totals: Iterable[int], most: int = _MOST_DCS_SHOWN) -> range:
        """The stretch in which these totals can both pass and fail, with the marker on it."""
        totals = list(totals)
        if self._level is not None:
            return self._around(self._level, min(most, _LEVELS_SHOWN), self._whole)
        first = min(totals)
        last = max(max(totals) + 1, first + D20)
        marker = (first + last) // 2 if self.marker is None else self.marker
        first = max(self._whole[0], min(first, marker - 2))
        last = min(self._whole[-1], max(last, marker + 2))
        return self._around(marker, most, range(first, last + 1))

    @staticmethod
    def _around(middle: int, most: int, within: range) -> range:
        first = max(within.start, min(middle - most // 2, within.stop - most))
        return range(first, min(first + most, within.stop))

    def chances(self, plan: Plan, attempt: Attempt, places: range) -> dict[int, dict[Outcome, Fraction]]:
        """The chance of each outcome at each place, for this roll or for someone else's of the same skill."""
        if isinstance(self._roll, Attack):
            return across_defences(self._rules, plan, attempt, places)
        targets = {place: replace(self.target_at(place), shifts=self._shifts) for place in places}
        return curves.at_targets(self._rules, plan, attempt, targets)


def _conditions(campaign: Campaign, approach: Approach) -> tuple[Modifier, ...]:
    """What the roll adds to any target."""
    return Planner(campaign, planning(force=True), replace(approach, target=None)).target().shifts
