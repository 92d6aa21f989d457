"""The verdict for any event: a generic one is built first, and the event's own feature then rewords it."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from msgspec.structs import replace

from gmscreen.features.care import words as care
from gmscreen.features.checks import words as checks
from gmscreen.features.fight import words as fight
from gmscreen.features.stealth import words as stealth
from gmscreen.features.tables import words as tables
from gmscreen.features.talk import words as talk
from gmscreen.features.tasks import words as tasks
from gmscreen.features.traps import words as traps
from gmscreen.features.travel import words as travel
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.common import Said, Succeeded, TookTime
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.named import Named
from gmscreen.model.rolls import Roll
from gmscreen.names import listed
from gmscreen.narration.changes import sentences
from gmscreen.narration.events import overrulings
from gmscreen.narration.titles import in_title, title
from gmscreen.wording import verdicts
from gmscreen.wording.rolls import breakdown
from gmscreen.wording.verdicts import Verdict

_MAX_TOTALS_SHOWN = 3


_FEATURES = (care, checks, fight, stealth, tables, talk, tasks, traps, travel)
_VERDICTS: dict[Action, Callable[[Campaign, Event, Verdict], Verdict]] = {
    action: words.verdict for words in _FEATURES for action in words.TITLES
}


def verdict(campaign: Campaign, event: Event) -> Verdict:
    """The answer to show the GM for an event."""
    plain = replace(_generic_verdict(event), title=title(event))
    if event.action not in _VERDICTS:
        return plain
    return _VERDICTS[event.action](campaign, event, plain)


def _generic_verdict(event: Event) -> Verdict:
    """Build the generic verdict. The event's title is the headline or, for a roll, leads the line of arithmetic."""
    rollers = event.rollers
    consequences = [change for change in event.changes if not isinstance(change, Succeeded | TookTime)]
    consequences.sort(key=lambda change: _sort_key(change, rollers))
    told = (*(text for change in consequences for text in _describe_change(change, rollers)), *overrulings(event))
    if not rollers:
        return Verdict(title(event), told=tuple(text for text in told if text not in in_title(event)))
    others = _helpers_and_opponents(event)
    times = [text for change in event.all_of(TookTime) for text in sentences(change)]
    if len(rollers) == 1:
        (roll,) = rollers
        details = " · ".join((title(event), breakdown(roll), *others, *times))
        return Verdict(verdicts.word(roll), verdicts.tone(roll), verdicts.figure(roll.total), told, details)
    passed = sum(roll.succeeded for roll in rollers)
    return Verdict(
        f"{passed} of {len(rollers)} succeed",
        verdicts.share_tone(passed, len(rollers)),
        told=(*told, *(text[0].upper() + text[1:] for text in others)),
        sum=" · ".join((title(event), *dict.fromkeys(roll.target for roll in rollers[:2] if roll.target), *times)),
        tiles=tuple(verdicts.tile(roll) for roll in rollers),
    )


def _sort_key(change: Change, rollers: Sequence[Roll]) -> float:
    """The sort key that puts the texts of a group's outcomes first, from the highest total down."""
    about = change.of if isinstance(change, Said) else ()
    return min((-roll.total for roll in rollers if roll.who in about), default=inf)


def _describe_change(change: Change, rollers: Sequence[Roll]) -> list[str]:
    """Describe a change. An outcome's text is labelled with the outcome, since the tiles already say who got it."""
    if isinstance(change, Said) and change.of:
        outcomes = {roll.outcome for roll in rollers if roll.who in change.of}
        sharing = [roll.who for roll in rollers if roll.outcome in outcomes]
        outcome = outcomes.pop() if len(outcomes) == 1 else None
        if outcome and len(sharing) == len(change.of):
            return [f"{outcome.label}: {change.text}"]
    return list(sentences(change))


def _helpers_and_opponents(event: Event) -> list[str]:
    """Describe the helpers' totals and the opponents', highest first."""

    def totals(chosen: Iterable[Roll]) -> str:
        rolls = sorted(chosen, key=lambda roll: -roll.total)
        by_whom: dict[Named, list[Roll]] = {}
        for roll in rolls:
            by_whom.setdefault(roll.who, []).append(roll)
        with_skills = len({roll.skill for roll in rolls}) > 1
        highest = [f"{who.name} ({_totals(own, with_skills)})" for who, own in by_whom.items()][:_MAX_TOTALS_SHOWN]
        if len(by_whom) > _MAX_TOTALS_SHOWN:
            highest.append(f"{len(by_whom) - _MAX_TOTALS_SHOWN} more")
        return listed(highest)

    others = []
    helping = [roll for roll in event.rolls if roll.role is Role.HELPER]
    if helpers := totals(roll for roll in helping if roll.succeeded):
        others.append(f"helped by {helpers}")
    if in_vain := totals(roll for roll in helping if not roll.succeeded):
        others.append(f"no help from {in_vain}")
    if opponents := totals(roll for roll in event.rolls if roll.role is Role.OPPONENT):
        others.append(f"against {opponents}")
    return others


def _totals(rolls: Sequence[Roll], with_skills: bool) -> str:
    if with_skills:
        return ", ".join(f"{roll.skill} {verdicts.figure(roll.total)}" for roll in rolls)
    return ", ".join(verdicts.figure(roll.total) for roll in rolls)
