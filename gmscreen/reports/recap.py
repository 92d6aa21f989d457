"""The evening in Markdown, for the GM and for the players."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from gmscreen.formatting import day_and_time
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Line
from gmscreen.model.status import chips
from gmscreen.players.record import Evening
from gmscreen.wording.events import details, heading

_NOT_PLAY = (Area.PREP, Area.CAST, Area.RULES, Area.HISTORY)


def _plain(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)


def for_gm(campaign: Campaign, lines: Iterable[Line]) -> str:
    return "\n".join(_gm_lines(campaign, lines)) + "\n"


def _gm_lines(campaign: Campaign, lines: Iterable[Line]) -> Iterator[str]:
    yield f"# {_plain(campaign.name)}: the GM’s recap"
    played = (line for line in lines if line.counts and line.entry.event.area not in _NOT_PLAY)
    for scene, group in groupby(played, lambda line: line.entry.scene):
        yield from ("", f"## {_plain(scene)}", "")
        for line in group:
            event = line.entry.event
            yield f"- {day_and_time(line.entry.clock)}: **{_plain(heading(event))}**"
            for detail in (*details(event), *(f"Note: {note}" for note in line.notes)):
                yield f"  - {_plain(detail)}"
    yield from ("", "## Where things stand", "", f"- {day_and_time(campaign.clock)}, {_plain(campaign.scene.name)}")
    for who in campaign.present:
        if state := ", ".join(chips(campaign, who)):
            yield f"- {_plain(who.name)}: {_plain(state)}"


def for_players(evening: Evening) -> str:
    """It is handed the public record alone, so it cannot tell a false fact from a true one."""
    lines = [f"# {_plain(evening.name)}: what happened"]
    for topic, facts in evening.facts.items():
        lines += ["", f"## What we learned about {_plain(topic)}", "", *(f"- {_plain(fact)}" for fact in facts)]
    if evening.journey.name:
        lines += ["", "## The road", "", _plain(evening.journey.text)]
    if evening.rolls:
        lines += ["", "## The rolls", "", "| Who | Roll | Total | Outcome |", "|---|---|--:|---|"]
        lines += [f"| {_plain(r.who)} | {_plain(r.skill)} | {r.total} | {_plain(r.outcome)} |" for r in evening.rolls]
    return "\n".join(lines) + "\n"
