"""The evening in Markdown, for the GM and for the players."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmscreen.formatting import day_and_time
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Line
from gmscreen.players.record import Evening
from gmscreen.reports import last_time
from gmscreen.reports.evenings import worth_telling
from gmscreen.reports.story import Story, rolls_in_brief
from gmscreen.wording.events import details, heading


def _plain(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)


def _section(name: str, items: Sequence[str]) -> list[str]:
    """A heading and its list, or nothing if that is empty."""
    if not items:
        return []
    return ["", f"## {_plain(name)}", "", *(f"- {_plain(item)}" for item in items)]


def for_gm(campaign: Campaign, lines: Iterable[Line], *, rolls: bool = True) -> str:
    """What changed in each scene, and how things stand. `rolls` adds every entry as an appendix."""
    played = worth_telling(lines)
    by_scene: dict[str, list[Line]] = {}
    for line in played:
        by_scene.setdefault(line.entry.scene, []).append(line)
    text = [f"# {_plain(campaign.name)}: the GM’s recap"]
    for scene, its_lines in by_scene.items():
        text += _section(scene, _scene(its_lines))
    text += _section("Where things stand", _standing(campaign))
    if rolls and played:
        text += _appendix(played)
    return "\n".join(text) + "\n"


def _scene(lines: list[Line]) -> list[str]:
    story = Story()
    for line in lines:
        story.add_line(line)
    return [text for text in (*story.lines(), rolls_in_brief(lines)) if text]


def _standing(campaign: Campaign) -> list[str]:
    return [
        f"{campaign.scene.name} · {last_time.whereabouts(campaign)}",
        *last_time.conditions(campaign, campaign.present),
        *(f"Due: {text}" for text in last_time.due(campaign)),
    ]


def _appendix(played: Iterable[Line]) -> Iterator[str]:
    yield from ("", "## The rolls")
    for scene, group in groupby(played, lambda line: line.entry.scene):
        yield from ("", f"### {_plain(scene)}", "")
        for line in group:
            event = line.entry.event
            yield f"- {day_and_time(line.entry.clock)}: **{_plain(heading(event))}**"
            for detail in (*details(event), *(f"Note: {note}" for note in line.notes)):
                yield f"  - {_plain(detail)}"


def for_players(evening: Evening, *, rolls: bool = True) -> str:
    """It is handed the public record alone, so it cannot tell a false fact from a true one."""
    story = Story()
    for change in evening.changes:
        story.add_change(change)
    lines = [f"# {_plain(evening.name)}: what happened", *_section("What changed", story.lines())]
    for topic, facts in evening.facts.items():
        lines += _section(f"What we learned about {topic}", facts)
    if evening.journey.name:
        lines += ["", "## The road", "", _plain(evening.journey.text)]
    if rolls and evening.rolls:
        lines += ["", "## The rolls", "", "| Who | Roll | Total | Outcome |", "|---|---|--:|---|"]
        lines += [f"| {_plain(r.who)} | {_plain(r.skill)} | {r.total} | {_plain(r.outcome)} |" for r in evening.rolls]
    return "\n".join(lines) + "\n"
