"""Checks in words."""

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import common as changes
from gmscreen.model.events import Event
from gmscreen.names import listed
from gmscreen.rules.outcome import Tone
from gmscreen.wording.common import sentence
from gmscreen.wording.verdicts import Verdict

TITLES = {
    Action.CHECK: "{who} <rolls|roll> {subject}[ against {whom}]",
    Action.PREPARED_CHECK: "{who}: {subject}",
    Action.COMPARE: "{subject} compared: {who} <wins|are level>",
    Action.ROLL_DICE: "Roll {subject}",
    Action.PREPARE: "Prepared: {subject}",
    Action.STAND_IN: "For {subject}, roll {detail}",
}


def verdict(campaign: Campaign, event: Event, plain: Verdict) -> Verdict:
    judged = event.first_of(changes.GroupJudged)
    if judged is None:
        return replace(plain, headline=_sleight_headline(campaign, event) or plain.headline)
    tone: Tone = "strong" if judged.success else "failure"
    told = tuple(text for text in plain.told if text != sentence(judged))
    return replace(plain, headline=sentence(judged), tone=tone, told=told)


def _sleight_headline(campaign: Campaign, event: Event) -> str:
    """Who notices a theft or another sleight of hand. It is empty for any other check, and for two thieves' contest."""
    skill = campaign.rules.roles.pickpocket
    if not event.whom or [roll.skill for roll in event.rolls].count(skill) != 1:
        return ""
    roll = event.rollers[0]
    if roll.skill != skill or len(event.rollers) > 1:
        return ""
    if roll.lost_to:
        return f"{listed(who.name for who in roll.lost_to)} {'notices' if len(roll.lost_to) == 1 else 'notice'}"
    return f"{roll.who.name} goes unnoticed" if roll.succeeded else ""
