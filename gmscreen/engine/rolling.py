"""The shape of every request that rolls: `plan` says what is thrown, and `settle` applies what came of it."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from gmscreen.engine.approach import Approach
from gmscreen.engine.measure import Ending, Grade, Measure, Successes
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Context, Done, Request, planning
from gmscreen.engine.throwing import Result, throw
from gmscreen.errors import Refusal
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.events import Event
from gmscreen.model.hiding import actions_ended, endings_told, exposed_hiders
from gmscreen.rules.outcome import LOSE, WIN, Outcome


class Alternative(NamedTuple):
    """Another way to make a roll, which advice ranks by its chance over so many `times` in a row."""

    text: str
    request: "Rolling"
    times: int = 1
    one_is_enough: bool = False  # its chance is that of any roller succeeding


class Dilemma(NamedTuple):
    """A question to put to the players, with a name and a roll for each answer."""

    question: str
    answers: "Sequence[tuple[str, Rolling]]"


class Rolling(Request, frozen=True, kw_only=True):
    """A request that rolls dice. Its odds come from `plan` and `settle` alone, and need nothing declared."""

    approach: Approach = Approach()

    # The tracker that it belongs to, if it is stealth, talk, travel or a fight.
    area: ClassVar[Area] = Area.CHECK
    # Whether the players are shown its odds as a bar for each roller, and not as those of the whole.
    shown_by_roller: ClassVar[bool] = False
    # Whether making it again would only do the same harm twice, so that it is not kept ready for another die.
    once: ClassVar[bool] = False

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        """Says who rolls what against what, and refuses what the rules forbid. It throws no dice."""
        raise NotImplementedError

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        """Applies the consequences. Any further die comes from `context.dice`, which keeps it."""
        raise NotImplementedError

    def play(self, campaign: Campaign, context: Context) -> Done:
        plan = self.plan(campaign, context)
        results, rolls = throw(campaign.rules, plan, context.dice, in_the_open=self.approach.secret is False)
        spent = spend(campaign, plan)
        ended = endings_told(campaign, spent)
        campaign, event = self.settle(spent, results, context)
        event = replace(event, changes=(*event.changes, *ended))
        return Done(campaign, replace(event, rolls=rolls, secret=plan.is_all_secret and bool(rolls)))

    def is_allowed(self, campaign: Campaign) -> bool:
        """Whether the roll could be made now, without overruling anything."""
        try:
            self.plan(campaign, planning())
        except Refusal:
            return False
        return True

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        raise NotImplementedError

    def rolled_by(self, who: int) -> Self | None:
        """The same roll by one other character, or None if there is no choice of who rolls."""
        return None

    @property
    def has_choice_of_roller(self) -> bool:
        return isinstance(self, Solo | Group)

    def alternatives(self, campaign: Campaign, times: int) -> Iterable[Alternative]:
        """Who else could make this roll, and how. Those that the rules forbid may be among them."""
        return [Alternative(pc.name, self.rolled_by(pc.id) or self) for pc in campaign.party]

    def dilemmas(self, campaign: Campaign) -> Iterable[Dilemma]:
        """The choices around this roll that could be put to the players."""
        return ()

    def aimed_at(self) -> tuple[int, ...]:
        """The characters that it targets, such as the hider in a search."""
        return ()

    def is_finished(self, campaign: Campaign) -> bool:
        """Whether it has nothing left to do."""
        return False

    def title(self, campaign: Campaign, times: int) -> str:
        """Its name for the players, or an empty string to use its skill."""
        return ""

    @property
    def task(self) -> str:
        """The name of its task, for the rule that some skills allow no second try."""
        return self.approach.task

    def contest_outcomes(self, campaign: Campaign) -> dict[Outcome, Outcome]:
        """Losing and winning a contest, each in this feature's own words."""
        return {LOSE: LOSE, WIN: WIN}

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if times == 1 and len(self.rollers(campaign)) == 1:
            worded = self.contest_outcomes(campaign)
            return Grade(worded[WIN], worded[LOSE], "wins")
        return Successes(times)

    def unthrown(self) -> Self:
        """The same roll without any dice that are on the table."""
        return replace(self, approach=self.approach.unthrown())

    def as_logged(self, campaign: Campaign) -> Self:
        return self.unthrown()

    def next_roll(self, campaign: Campaign, event: Event) -> "Rolling | None":
        """The roll that the rules call for straight after this one, such as the damage of a hit."""
        return None

    @property
    def is_one_of_several(self) -> bool:
        """Whether it is one attack of a multiattack."""
        return False

    def continuation(self, campaign: Campaign) -> "Rolling | None":
        """The next roll of the same action, such as a multiattack. It waits for any that `next_roll` calls for."""
        return None

    def without_rollers(self, who: Collection[int]) -> Self:
        """The same roll with these characters left out, where it is made by a group."""
        return self

    def is_known_to_players(self, campaign: Campaign) -> bool:
        """Whether the players know that this roll could be made at all."""
        return True

    def public_label(self, campaign: Campaign, times: int) -> str:
        """Its name in a list of choices for the players, or an empty string to use its skill."""
        return self.title(campaign, times)

    def success_label(self, campaign: Campaign) -> str:
        """What the players are told when a plan that ends with it goes well."""
        return "It works"

    def failure_label(self, campaign: Campaign) -> str:
        """What the players are told when it goes wrong, or an empty string for the usual words."""
        return ""

    def ending_in_closed_form(self, campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
        """The chance of each ending by a formula, or None to have the odds play it out.

        A formula must check itself against `settle` with `gmscreen.odds.trials`.
        """
        return None

    def failing_in_closed_form(self, campaign: Campaign, force: bool) -> dict[int, Fraction] | None:
        """The chance that so many rollers fail by a formula, or None to have the odds play it out."""
        return None

    def subjects(self, campaign: Campaign) -> tuple[int, ...]:
        """Whom the GM's selection goes to when it is loaded. A roll of the whole party is nobody's in particular."""
        return self.rollers(campaign) if self.has_choice_of_roller else ()

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        """What it becomes when the GM selects these characters while it is loaded. None if it cannot be theirs."""
        return None

    def is_repeatable(self, campaign: Campaign) -> bool:
        """Whether it stays loaded for another die once it has been made."""
        return not self.once and not self.is_finished(campaign)

    def takes_any_dice(self, campaign: Campaign) -> bool:
        """Whether there is anything to throw. One that is refused counts, so that it is loaded and says why."""
        try:
            plan = self.plan(campaign, planning(force=True))
        except Refusal:
            return True
        return bool(plan.rollers or plan.loose)

    def chances_of_this_roll(self, campaign: Campaign, plan: Plan) -> dict[Outcome, Fraction] | None:
        """What the one die can lead to, worst first, where that says more than the odds of its measure."""
        return None

    def reminders(self, campaign: Campaign) -> Iterable[str]:
        """What the GM should know before the dice are thrown, beside the rules' objections."""
        return ()


class Solo(Rolling, frozen=True):
    """A roll that one character makes."""

    who: int

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return (self.who,)

    def rolled_by(self, who: int) -> Self:
        return replace(self, who=who)

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        if len(selected) > 1 or selected[0].with_party != campaign.character(self.who).with_party:
            return None
        return replace(self, who=selected[0].id, approach=self.approach.for_anyone())


class Group(Rolling, frozen=True):
    """A roll that any number of characters make at once."""

    who: tuple[int, ...]

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.who))

    def rolled_by(self, who: int) -> Self:
        return replace(self, who=(who,))

    def without_rollers(self, who: Collection[int]) -> Self:
        return replace(self, who=tuple(roller for roller in self.who if roller not in who))

    def for_selection(self, campaign: Campaign, selected: Sequence[Character]) -> Self | None:
        return replace(self, who=tuple(who.id for who in selected), approach=replace(self.approach, when=()))


def _is_save(campaign: Campaign, skill: str) -> bool:
    about = campaign.rules.skills.get(skill)
    return about is not None and about.group == "Save"


def spend(campaign: Campaign, plan: Plan) -> Campaign:
    """Uses up whatever was waiting for these checks, such as advantage on the next one.

    It also ends the action of any other hider who is exposed. A save is no action, and ends none.
    """
    if exposed_hiders(campaign):
        acting = [each for each in plan.rollers if not _is_save(campaign, each.check.skill)]
        if acting:
            campaign = actions_ended(campaign, but=[each.who.id for each in (*acting, *plan.helpers)])
    rules = campaign.rules.health
    opponents = [attempt for attempt in plan.opponents if attempt.check.dice]
    for attempt in (*plan.rollers, *plan.helpers, *opponents):
        health = campaign.cast[attempt.who.id].health
        after = rules.after_check(health, attempt.check.skill)
        if after is not health:
            campaign = campaign.with_health(attempt.who.id, after)
    return campaign
