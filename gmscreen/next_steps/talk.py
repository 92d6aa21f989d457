"""What follows a step of talk."""

from collections.abc import Iterator
from contextlib import suppress

from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Notice
from gmscreen.model.events import Event
from gmscreen.next_steps.offers import Offer
from gmscreen.odds.question import ask
from gmscreen.operations.talk import StepBack, Talk
from gmscreen.operations.talk_contests import TalkContest


def offers(campaign: Campaign, event: Event, request: Request) -> Iterator[Offer]:
    if not isinstance(request, Talk | TalkContest):
        return
    rules = campaign.rules.talk
    standing = campaign.character(request.npc).standing
    if Notice("setback") in event.changes and standing.progress:
        yield Offer("Lose a step", StepBack(request.npc), "Take a step of progress back")
    if isinstance(request, Talk) and standing.progress < rules.resolves_at:
        again = Talk(request.who, request.npc, request.skill, request.objective)
        yield from _with_odds(campaign, "Talk on", again)
    if not event.rollers[0].succeeded:
        for skill in rules.contests:
            if skill != request.skill:
                yield from _with_odds(campaign, skill, TalkContest(request.who, request.npc, skill))


def _with_odds(campaign: Campaign, text: str, request: Request) -> Iterator[Offer]:
    """Nothing, if the rules forbid it."""
    with suppress(Refusal):
        yield Offer(f"{text} · {percent(ask(campaign, request).headline)}", request)
