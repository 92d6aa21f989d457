"""The evening in Markdown, for the GM and for the players."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from gmscreen.features.fight.carried_over import openings
from gmscreen.features.spoils.words import holdings
from gmscreen.formatting import count, day_and_time
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Line
from gmscreen.names import listed
from gmscreen.narration.events import consequences, details, heading, in_brief
from gmscreen.narration.titles import title
from gmscreen.players.record import Evening, party_ids
from gmscreen.reports import last_time
from gmscreen.reports.evenings import worth_telling
from gmscreen.reports.story.evening import ROAD, RecapPage, Story
from gmscreen.reports.story.passages import passages
from gmscreen.wording.threads import Weight

_THE_ROAD = "The road"


def _escaped(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", escaped)


def _section(name: str, items: Sequence[str], level: int = 2) -> list[str]:
    """A heading and its list, or nothing if that is empty."""
    if not items:
        return []
    return ["", f"{'#' * level} {_escaped(name)}", "", *(f"- {_escaped(item)}" for item in items)]


def for_gm(campaign: Campaign, lines: Iterable[Line], *, rolls: bool = True) -> str:
    """What happened in each scene, and how things stand. `rolls` adds every entry as an appendix."""
    played = worth_telling(lines)
    page = _story(campaign, played).page()
    text = [f"# {_escaped(campaign.name)}: the GM’s recap"]
    for place, told in page.chapters:
        text += _section(_THE_ROAD if place is ROAD else str(place), told)
    text += _left_out(page)
    visited = dict.fromkeys(line.entry.scene for line in played if line.entry.event.action is Action.START_SCENE)
    places = {place for place, _ in page.chapters}
    if ROAD in places:  # The scenes of a march are told under that heading.
        places |= {line.entry.scene for line in played if line.entry.event.action in (Action.MARCH, Action.NAVIGATE)}
    if others := listed(scene for scene in visited if scene not in places):
        text += ["", f"Also visited: {_escaped(others)}."]
    text += _section("Where things stand", _standing(campaign))
    if rolls and played:
        text += _appendix(played)
    return "\n".join(text) + "\n"


def _story(campaign: Campaign, played: list[Line]) -> Story:
    story = Story(party_ids(campaign))
    with_written_checks = {line.entry.scene for line in played if _written(line)}
    written = {scene.name: passages(scene) for scene in campaign.scenes.values() if scene.name in with_written_checks}
    carried_over = openings(campaign, [line.entry for line in played])
    for line in played:
        entry = line.entry
        event = entry.event
        if entry.number in carried_over:
            story.add(entry.scene, carried_over[entry.number])
        if event.action is Action.NOTE:
            said = " ".join(consequences(event))
            story.chapter(entry.scene).remark(entry.number, f"Note: {said}", Weight.VITAL)
        elif event.area is Area.NOTE:
            story.chapter(entry.scene).remark(entry.number, in_brief(event), Weight.VITAL)
        elif entry.step is None and event.area not in (Area.CHECK, Area.DICE):
            # An entry of format 1 tells most of what it changed in words alone.
            story.chapter(entry.scene).remark(entry.number, in_brief(event), Weight.NOTABLE)
        else:
            story.add(entry.scene, event, written.get(entry.scene, {}).get(_written(line), ""))
        for note in line.notes:
            story.chapter(entry.scene).remark((entry.number, note), f"{title(event)}: {note}", Weight.VITAL)
    return story


def _written(line: Line) -> str:
    """The key of the check in the room's text that was rolled, if one was."""
    step = line.entry.step
    return str(step.request.get("written", "")) if step and step.request else ""


def _left_out(page: RecapPage) -> list[str]:
    return ["", f"Left out for room: {count(page.left_out, 'lesser thing')}."] if page.left_out else []


def _standing(campaign: Campaign) -> list[str]:
    return [
        f"{campaign.scene.name} · {last_time.whereabouts(campaign)}",
        *last_time.conditions(campaign, campaign.present),
        *(f"Due: {text}" for text in last_time.due(campaign)),
        *holdings(campaign),
    ]


def _appendix(played: Iterable[Line]) -> Iterator[str]:
    yield from ("", "## The rolls")
    for scene, group in groupby(played, lambda line: line.entry.scene):
        yield from ("", f"### {_escaped(scene)}", "")
        for line in group:
            event = line.entry.event
            yield f"- {day_and_time(line.entry.clock)}: **{_escaped(heading(event))}**"
            for detail in (*details(event), *(f"Note: {note}" for note in line.notes)):
                yield f"  - {_escaped(detail)}"


def for_players(evening: Evening, *, rolls: bool = True) -> str:
    """The players' recap. It is handed the public record alone, so it cannot tell a false fact from a true one."""
    story = Story(evening.party)
    for place, event in evening.sightings:
        story.add(place, event)
    page = story.page()
    lines = [f"# {_escaped(evening.name)}: what happened"]
    if len(evening.places) > 1 or not set(evening.places) <= dict(page.chapters).keys():
        lines += ["", f"Where we were: {_escaped(listed(evening.places))}."]
    lines += _players_chapters(evening, page)
    lines += _left_out(page)
    lines += _section("What we have", evening.holdings)
    if rolls and evening.rolls:
        lines += ["", "## The rolls", "", "| Who | Roll | Total | Outcome |", "|---|---|--:|---|"]
        lines += [
            f"| {_escaped(r.who)} | {_escaped(r.skill)} | {r.total} | {_escaped(r.label)} |" for r in evening.rolls
        ]
    return "\n".join(lines) + "\n"


def _players_chapters(evening: Evening, page: RecapPage) -> Iterator[str]:
    """A section for each stay in a place. The last stay has what was learned there, or how the journey stands."""
    last_stays = {place: number for number, (place, _) in enumerate(page.chapters)}
    journey = [evening.journey.text] if evening.journey.name else []
    for number, (place, told) in enumerate(page.chapters):
        is_last_stay = last_stays[place] == number
        if place is ROAD:
            yield from _section(_THE_ROAD, told + journey if is_last_stay else told)
            continue
        yield from _section(str(place) or "Elsewhere", told)
        if is_last_stay:
            yield from _learned(evening.facts.get(str(place), {}), level=3)
    for place, topics in evening.facts.items():
        if place not in last_stays:
            yield from _learned(topics, level=2)
    if journey and ROAD not in last_stays:
        yield from ("", f"## {_THE_ROAD}", "", _escaped(evening.journey.text))


def _learned(topics: dict[str, list[str]], level: int) -> Iterator[str]:
    for topic, facts in topics.items():
        yield from _section(f"What we learned about {topic}", facts, level)
