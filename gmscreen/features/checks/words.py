"""Checks in words."""

from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import common as changes
from gmscreen.model.events import Event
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
        return plain
    tone: Tone = "strong" if judged.success else "failure"
    told = tuple(text for text in plain.told if text != sentence(judged))
    return replace(plain, headline=sentence(judged), tone=tone, told=told)
