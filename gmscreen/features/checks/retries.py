"""The rule that some skills allow no second try.

A failure at a named task bars that character from it: the planner refuses a task named in the approach. A check in the
room's text is a task too, known by its key. With no name the app cannot tell whether it is the same task, so a second
try at that skill and DC in that scene only carries a warning.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.plan import Attempt
from gmscreen.engine.request import Context
from gmscreen.engine.throwing import Result
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Barred, Warned
from gmscreen.model.character import FailedTask
from gmscreen.model.named import named
from gmscreen.names import fold
from gmscreen.rules.check import Check


def note_failures(campaign: Campaign, results: Sequence[Result], task: str) -> Changed:
    """Remembers who has failed at a named task with a skill that allows no retry."""
    barred: list[Change] = []
    for result in _final_failures(campaign, results) if task else ():
        campaign = _with_failure(campaign, result, FailedTask(result.check.skill, fold(task)))
        barred.append(Barred(named(result.who), task))
    return Changed(campaign, barred)


def note_written_failures(campaign: Campaign, results: Sequence[Result], key: str) -> Changed:
    """The same for the check in the room's text that has this key."""
    barred: list[Change] = []
    for result in _final_failures(campaign, results):
        campaign = _with_failure(campaign, result, _in_this_scene(campaign, result.check, key))
        barred.append(Barred(named(result.who), f"{result.check.skill}, {result.check.target}"))
    return Changed(campaign, barred)


def forbid_written_retries(campaign: Campaign, rollers: Iterable[Attempt], key: str, context: Context) -> None:
    for attempt in rollers:
        skill = attempt.check.skill
        if _in_this_scene(campaign, attempt.check, key) in attempt.who.failed and not campaign.rules.skill(skill).retry:
            context.forbid(f"{attempt.who.name} has failed this check, and {skill} allows no retry.")


def warn_of_second_tries(campaign: Campaign, results: Sequence[Result]) -> Changed:
    """Warns of each unnamed check that its roller has failed here before, and remembers the new failures."""
    with_dc = [result for result in results if result.check.target and not _allows_retry(campaign, result)]
    warnings: list[Change] = []
    for result in with_dc:
        check = result.check
        task = _in_this_scene(campaign, check, check.target)
        if task in campaign.cast[result.who.id].failed:
            text = f"a second try by {result.who.name} at {check.skill}, {check.target}, which allows no retry"
            warnings.append(Warned(text))
        elif not result.outcome.success:
            campaign = _with_failure(campaign, result, task)
    return Changed(campaign, warnings)


def _in_this_scene(campaign: Campaign, check: Check, what: str) -> FailedTask:
    return FailedTask(check.skill, f"scene {campaign.live}|{what}")


def _allows_retry(campaign: Campaign, result: Result) -> bool:
    return campaign.rules.skill(result.check.skill).retry


def _final_failures(campaign: Campaign, results: Iterable[Result]) -> list[Result]:
    return [result for result in results if not result.outcome.success and not _allows_retry(campaign, result)]


def _with_failure(campaign: Campaign, result: Result, task: FailedTask) -> Campaign:
    who = campaign.cast[result.who.id]
    return campaign.with_characters(replace(who, failed=tuple(dict.fromkeys((*who.failed, task)))))
