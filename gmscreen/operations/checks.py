"""Plain checks, contests and free dice."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Event, Roll
from gmscreen.model.scene import Prepared
from gmscreen.names import fold, listed
from gmscreen.operations.clock import take_time
from gmscreen.operations.plan import Plan
from gmscreen.operations.planning import Planner, characters
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.rolling import Result, Rolling
from gmscreen.rules.check import succeeded
from gmscreen.rules.dice import expression


class RollCheck(Rolling, frozen=True):
    who: tuple[int, ...]
    skill: str
    prepared: Prepared | None = None

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        planner = Planner(campaign, context, self.approach, risky=False)
        facing = list(dict.fromkeys(side.skill for side in self.approach.opponents))
        if facing:
            planner.no_target("the opponents set the number to beat")
        target = None if facing else planner.target(self.prepared.target if self.prepared else None)
        rollers = [planner.attempt(who, self.skill, target, facing=facing) for who in characters(campaign, self.who)]
        return planner.plan(rollers, contest=bool(facing), secret=bool(self.prepared and self.prepared.secret))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        rules, several = campaign.rules, len(results) > 1
        changes = [f"{sum(succeeded(r.outcome) for r in results)} of {len(results)} succeed"] if several else []
        for outcome in dict.fromkeys(result.outcome for result in results):
            own = self.prepared.texts.get(outcome, "") if self.prepared else ""
            if meaning := own or rules.consequence(self.skill, outcome):
                those = listed(result.who.name for result in results if result.outcome == outcome)
                changes.append(f"{those}: {meaning}" if several else meaning)
        campaign, barred = note_failures(campaign, results, self.approach.task)
        campaign, time = take_time(campaign, rules.skill(self.skill).time, self.approach, context.dice)
        rollers = [result.who for result in results]
        title = f"{campaign.doing(rollers, 'rolls', 'roll')} {self.skill}"
        if self.prepared:
            title = f"{campaign.called(rollers)}: {self.prepared.name}"
        elif others := [campaign.cast[who].name for side in self.approach.opponents for who in side.who]:
            title += f" against {listed(dict.fromkeys(others))}"
        return done(campaign, "check", title, [*changes, *barred, *time])


def note_failures(campaign: Campaign, results: tuple[Result, ...], task: str) -> tuple[Campaign, list[str]]:
    """C3: who may not try this task again."""
    barred = []
    for result in results if task else ():
        who, failure = campaign.cast[result.who.id], (result.check.skill, fold(task))
        if not succeeded(result.outcome) and not campaign.rules.skill(result.check.skill).retry:
            campaign = campaign.with_characters(replace(who, failed=tuple(dict.fromkeys((*who.failed, failure)))))
            barred.append(f"{who.name} cannot try “{task}” again")
    return campaign, barred


class Compare(Request, frozen=True):
    """C14: a contest without luck."""

    who: tuple[int, ...]
    ability: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        rules, rivals = campaign.rules, characters(campaign, self.who)
        if self.ability not in rules.abilities:
            raise Refusal(f"A contest without luck compares an ability, and {self.ability} is not one.")
        if len(rivals) < 2:
            raise Refusal("A contest needs at least two characters.")
        key = rules.abilities[self.ability].ability or ""
        scores = {who.name: who.sheet.score(key) for who in rivals}
        best = max(score or 0 for score in scores.values())
        winners = [name for name, score in scores.items() if (score or 0) == best]
        verdict = f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} are level"
        each = ", ".join(f"{name} {'none' if score is None else score}" for name, score in scores.items())
        return done(campaign, "check", f"{self.ability} compared: {verdict}", [each])


class RollDice(Request, frozen=True):
    text: str
    secret: bool = False

    def play(self, campaign: Campaign, context: Context) -> Done:
        dice = expression(self.text)
        total, faces = dice.throw(context.dice)
        roll = Roll("GM", dice.text, total, "", faces=faces, secret=self.secret)
        return Done(campaign, Event("dice", f"Roll {dice.text}", rolls=(roll,), secret=self.secret))
