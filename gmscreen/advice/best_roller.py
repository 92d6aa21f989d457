"""Which PC has the best chance at each roll that a room offers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds import curves, rolls
from gmscreen.odds.question import ask
from gmscreen.odds.spread import chances


class RollerProspect(NamedTuple):
    roll: Rolling
    chance: Fraction | None  # None if the rules do not allow it, or if it cannot be worked out
    objection: str = ""
    is_allowed: bool = True


class _Merit(NamedTuple):
    allowed: bool
    chance: Fraction
    modifier: int


class Prospects:
    """A cache of the odds that a room shows, which are asked for again after every roll."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = _what_bears_on_odds(campaign)
        self._known: dict[str, RollerProspect] = {}

    def follow(self, campaign: Campaign) -> None:
        campaign = _what_bears_on_odds(campaign)
        if campaign != self._campaign:
            self._campaign = campaign
            self._known.clear()

    def best(self, roll: Rolling) -> RollerProspect:
        """The roll as made by the best PC who may make it. There must be a party."""
        key = f"best {roll!r}"
        if key not in self._known:
            self._known[key] = self.of(self._best_of([roll.rolled_by(pc.id) or roll for pc in self._campaign.party]))
        return self._known[key]

    def of(self, roll: Rolling) -> RollerProspect:
        key = repr(roll)
        if key not in self._known:
            try:
                self._known[key] = RollerProspect(roll, ask(self._campaign, roll).headline)
            except Refusal as refusal:
                self._known[key] = RollerProspect(roll, None, str(refusal), roll.is_allowed(self._campaign))
        return self._known[key]

    def _best_of(self, candidates: Sequence[Rolling]) -> Rolling:
        return max(candidates, key=self._merit)

    def _merit(self, roll: Rolling) -> _Merit:
        for force in (False, True):
            try:
                plan = roll.plan(self._campaign, planning(force))
            except Refusal:
                continue
            (spread,) = rolls.outcomes(self._campaign.rules, plan)
            return _Merit(not force, curves.success(chances(spread)), plan.rollers[0].check.modifier)
        return _Merit(False, Fraction(-1), 0)


def _what_bears_on_odds(campaign: Campaign) -> Campaign:
    """The campaign without its clock and texts. Every trap counts as found, so that it has odds of being disarmed."""
    everyone = tuple(pc.id for pc in campaign.pcs)
    found = tuple(replace(thing, found_by=everyone) for thing in campaign.scene.concealed)
    scene = replace(campaign.scene, notes="", read_aloud="", tried={}, concealed=found)
    return replace(campaign.with_scene(scene), clock=0)
