"""A verdict and its arithmetic, as one would say them at the table."""

import re
from contextlib import suppress

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.formatting import signed
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.names import listed, plain_minus
from gmscreen.rules.check import Modifier, Target, add_up
from gmscreen.rules.ruleset import RuleSet
from gmscreen.wording.rolls import breakdown, remarks
from gmscreen.wording.verdicts import Verdict

_LEVEL = re.compile(r"Level (\d+)(?: ([+-]\d+))?")
_SEPARATOR = " · "


def as_said(campaign: Campaign, event: Event, verdict: Verdict) -> Verdict:
    """The verdict in the plainest words, for the answer card."""
    if event.action is Action.ROLL_DICE:
        verdict = replace(verdict, headline=event.subject)
    elif len(event.rollers) == 1:
        verdict = _with_name_in_headline(verdict, event.rollers[0].who.name)
    return replace(verdict, sum=_plain_sum(campaign, event, verdict))


def _with_name_in_headline(verdict: Verdict, name: str) -> Verdict:
    """Turn “Hidden” into “Dara is hidden”, where a sentence under it would say only that and the total again."""
    headline = f"{name} is {verdict.headline.lower()}"
    others = tuple(text for text in verdict.told if text.partition(", ")[0] != headline or verdict.figure not in text)
    return verdict if others == verdict.told else replace(verdict, headline=headline, told=others)


def _plain_sum(campaign: Campaign, event: Event, verdict: Verdict) -> str:
    """A verdict's line of arithmetic in plain words, such as “14 on the die + Stealth 7, against DC 17”."""
    rollers = event.rollers
    text = verdict.sum
    if len(rollers) != 1 or not breakdown(rollers[0]) or breakdown(rollers[0]) not in text:
        return _SEPARATOR.join(_with_thresholds(campaign.rules, part) for part in text.split(_SEPARATOR))
    (roll,) = rollers
    lead, _, rest = text.partition(breakdown(roll))
    lead = lead.removesuffix(f"{roll.skill} {roll.total}: ")  # The card's figure is the total.
    if roll.who.name in verdict.headline or event.action is Action.ROLL_DICE:
        lead = ""
    elif event.action is Action.CHECK:
        lead = f"{roll.who.name}: " if roll.called is None else f"{roll.who.name}, {roll.skill}: "
    return f"{lead}{_arithmetic(campaign, roll)}{rest.replace(f'{_SEPARATOR}against', ', against')}"


def _with_thresholds(rules: RuleSet, target: str) -> str:
    """A target's name, with its thresholds if it is a level: “8/12/19 (Level 1)”."""
    found = _LEVEL.fullmatch(plain_minus(target))
    if found is None:
        return target
    thresholds = rules.thresholds(Target(int(found[1]), shifts=(Modifier("", int(found[2] or 0)),)))
    return f"{'/'.join(map(str, thresholds))} ({target})"


def _arithmetic(campaign: Campaign, roll: Roll) -> str:
    terms = map(_term, _modifiers(campaign, roll))
    text = " ".join(filter(None, (_dice(roll), *terms)))
    if roll.target and roll.target.startswith("from "):  # A talk's target is the attitude that it starts from.
        text += f", {roll.target}"
    elif roll.target:
        target = roll.target.removeprefix("against ")  # A search's target has the word already.
        text += f", against {_with_thresholds(campaign.rules, target)}"
    return _SEPARATOR.join(filter(None, (text, remarks(roll))))


def _term(part: Modifier) -> str:
    """“+ Stealth 7”, or “+ 10 for +1 Halberd” where the name begins with a number of its own."""
    sign = signed(part.value)[0]
    if re.match(r"[-+−\d]", part.label):
        return f"{sign} {abs(part.value)} for {part.label}"
    return f"{sign} {part.label} {abs(part.value)}"


def _dice(roll: Roll) -> str:
    if roll.called is not None:
        return f"{roll.called} called"
    if roll.kept is None:
        return f"{listed(map(str, roll.faces))} on the {'die' if len(roll.faces) == 1 else 'dice'}"
    if not roll.faces:
        return f"takes {roll.kept}"
    if len(roll.faces) == 1:
        return f"{roll.kept} on the die"
    return f"{roll.kept} on the die (of {listed(map(str, roll.faces))})"


def _modifiers(campaign: Campaign, roll: Roll) -> list[Modifier]:
    """The roll's modifiers, with all that comes from the character sheet added up under the skill's name."""
    on_sheet: set[str] = set()
    with suppress(Refusal):  # The character has gone, or the roll is of no skill.
        on_sheet = {part.label for part in campaign.rules.breakdown(campaign.character(roll.who.id).sheet, roll.skill)}
    own = [part for part in roll.modifiers if part.label in on_sheet]
    parts = [part for part in roll.modifiers if part.label not in on_sheet]
    if roll.edge:
        parts.insert(0, Modifier("Edge", roll.edge))
    if own or (not parts and roll.kept is not None and roll.outcome):
        parts.insert(0, Modifier(roll.skill, add_up(own)))
    return parts
