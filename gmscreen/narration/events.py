"""A whole event in words."""

from msgspec.structs import replace

from gmscreen.features.campaign.words import rule_in_words
from gmscreen.model.actions import Action
from gmscreen.model.changes.fight import Struck
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.narration.changes import sentences
from gmscreen.narration.titles import in_title, title
from gmscreen.wording import rolls


def consequences(event: Event) -> list[str]:
    """Describe an event's changes, as a list of sentences."""
    told = [sentence for change in event.changes for sentence in sentences(change)]
    if event.action is Action.END_TURN:  # Its title has already said whose turn it is.
        return [sentence for sentence in told if sentence != title(event)]
    if event.action is Action.HOUSE_RULES:
        return list(map(rule_in_words, told))
    return [sentence for sentence in told if sentence not in in_title(event)]


def overrulings(event: Event) -> list[str]:
    return [f"Overruled: {reason}" for reason in event.overruled]


def labelled_rolls(event: Event) -> list[Roll]:
    """An event's rolls for showing. Attacks on several targets are told apart, as “Drake at Ash”."""
    found = list(event.rolls)
    struck = event.all_of(Struck)
    if len({each.whom for each in struck}) > 1:
        for place, (roll, each) in enumerate(zip(event.rolls, struck, strict=False)):
            if each.whom and each.who == roll.who:
                found[place] = replace(roll, who=replace(roll.who, name=f"{roll.who.name} at {each.whom.name}"))
    return found


def details(event: Event) -> list[str]:
    """List the lines that go under an event's title: rolls, consequences and overruled rules."""
    return [*map(rolls.summary, labelled_rolls(event)), *consequences(event), *overrulings(event)]


def heading(event: Event) -> str:
    return f"{title(event)} (secret)" if event.secret else title(event)


def in_full(event: Event) -> str:
    """Describe an event in several lines: its heading, and then its details."""
    return "\n".join((heading(event), *details(event)))


def in_brief(event: Event) -> str:
    """Describe an event in one line: the title, each roll's total and outcome, and the consequences."""
    totals = []
    for roll in labelled_rolls(event):
        who = f"{roll.who.name} " if len(event.rolls) > 1 else ""
        outcome = f" {rolls.outcome_word(roll.outcome)}" if roll.outcome else ""
        totals.append(f"{who}{roll.total}{outcome}")
    parts = filter(None, (title(event), ", ".join(totals), *consequences(event)))
    return " · ".join(parts).rstrip(".") + "."
