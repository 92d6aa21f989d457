"""Where a negotiation ends up, in closed form: a walk on the ladder, each step of which is worked out once."""

from fractions import Fraction

from msgspec.structs import replace

from gmscreen.engine.measure import Ending
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import spend
from gmscreen.features.talk.attitude import Talk
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances, gather, mixed, reduced
from gmscreen.odds.trials import Trial, TrialRuns, same_odds
from gmscreen.rules.outcome import Outcome


class _Ladder:
    """The formula. It assumes that a check changes nothing but the attitude, and that nothing else changes a check."""

    def __init__(self, campaign: Campaign, talk: Talk, first: Plan) -> None:
        self._campaign = campaign
        self._talk = talk
        self._first = first
        self._spent = spend(campaign, first)
        self._later_plans: dict[str, Plan] = {}
        self._results: list[tuple[Plan, dict[rolls.Graded, int]]] = []  # Most attitudes leave the plan as it is.

    def attitudes_after(self, times: int) -> dict[str, int]:
        spread = self._step(self._attitude(self._campaign), self._first)
        steps: dict[str, dict[str, int]] = {}
        for _ in range(times - 1):
            for attitude in spread.keys() - steps.keys():
                steps[attitude] = self._step(attitude, self._later_plan(attitude))
            spread = mixed((weight, steps[attitude]) for attitude, weight in spread.items())
        return spread

    def foresaw(self, trial: Trial, *, goes_on: bool) -> bool:
        """Whether a trial roll moved the attitude as the formula has it, and left the next check as it expects."""
        (result,) = trial.results
        yardstick = self._talk.yardstick(self._campaign, result.check)
        swing = self._campaign.rules.talk.swing(self._attitude(trial.before), yardstick, result.total, result.outcome)
        if swing.attitude != self._attitude(trial.after):
            return False
        return not goes_on or same_odds(trial.next_plan, self._later_plan(swing.attitude))

    def _attitude(self, campaign: Campaign) -> str:
        return campaign.attitude(campaign.cast[self._talk.npc])

    def _later_plan(self, attitude: str) -> Plan:
        if attitude not in self._later_plans:
            npc = self._spent.cast[self._talk.npc]
            there = self._spent.with_characters(replace(npc, standing=replace(npc.standing, attitude=attitude)))
            self._later_plans[attitude] = self._talk.unthrown().plan(there, planning(force=True))
        return self._later_plans[attitude]

    def _step(self, attitude: str, plan: Plan) -> dict[str, int]:
        """Where one check leads from an attitude."""
        rules = self._campaign.rules
        rolled = next((results for other, results in self._results if same_odds(plan, other)), None)
        if rolled is None:
            (rolled,) = rolls.results(rules, plan)
            self._results.append((plan, rolled))
        yardstick = self._talk.yardstick(self._campaign, plan.rollers[0].check)
        swings = ((rules.talk.swing(attitude, yardstick, *graded), weight) for graded, weight in rolled.items())
        return reduced(gather((swing.attitude, weight) for swing, weight in swings))


def endings(campaign: Campaign, talk: Talk, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
    """The chance of each attitude afterwards, or None if trial runs show that the formula does not apply."""
    plan = talk.plan(campaign, planning(force))
    times = measure.most_rolls
    ladder = _Ladder(campaign, talk, plan)
    for trial in TrialRuns(campaign, talk, plan, times).trials(times):
        goes_on = trial.made < times
        if not ladder.foresaw(trial, goes_on=goes_on) or (goes_on and not trial.is_allowed and not force):
            return None
    outcomes = dict(zip(campaign.rules.talk.ladder, measure.outcomes, strict=True))
    return {outcomes[attitude]: chance for attitude, chance in chances(ladder.attitudes_after(times)).items()}
