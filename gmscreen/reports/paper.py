"""The GM sheet and the player handout, in the plain HTML that Qt prints."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from msgspec.structs import replace

from gmscreen.advice.adventure import RoomOdds, room_odds, room_report
from gmscreen.advice.risk.enemies import has_fight
from gmscreen.advice.sources import called
from gmscreen.advice.standings import PcOdds
from gmscreen.features.scenes.contents import chapters_of, notes_of
from gmscreen.features.talk.words import lowest_totals
from gmscreen.features.tasks.challenges import usual_skills
from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library
from gmscreen.model.scene import Concealed, Prepared, Scene, Topic, Trap
from gmscreen.model.status import describe_effect
from gmscreen.model.traps import finding_skills
from gmscreen.names import either, unnumbered
from gmscreen.players.record import Handout
from gmscreen.reports import creatures, last_time, markup
from gmscreen.rules.check import Target
from gmscreen.rules.ruleset import RuleSet

STYLE = """
h1 { font-size: 18pt; margin-top: 20px; margin-bottom: 4px; }
h2 { font-size: 13pt; margin-top: 16px; margin-bottom: 4px; } h3 { font-size: 10pt; }
p { margin-top: 4px; margin-bottom: 4px; } table { border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }
th { background-color: #e4e7ec; } td, th { border: 1px solid #b8bec8; padding: 2px 5px; }
td.aloud { background-color: #f6f2e6; border: 1px solid #55504a; padding: 6px 10px; }
h4 { font-size: 10pt; margin-top: 8px; margin-bottom: 2px; }
th.short { white-space: nowrap; }
"""
# Beside long prose, Qt narrows a column until even a short heading breaks. One of up to so many letters is kept whole.
_SHORT = 10
_PCS_ACROSS = 8  # so many fit across a page, and the rest go into another table


class _Bold(str):
    """Text that `_tag` sets in bold."""


def gm_sheet(campaign: Campaign, *, live_only: bool = False, library: Library | None = None) -> str:
    """The party's skills, then the rooms by chapter with their secrets and the notes apart, or the live scene."""
    rules = campaign.rules
    pcs = campaign.pcs
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: [rules.total(pc.sheet, skill) for pc in pcs] for skill in skills}
    passives = {skill: [campaign.passive(pc, skill) for pc in pcs] for skill in rules.passives}
    parts = [
        _tag("h1", f"{campaign.name}: GM sheet"),
        _tag("h2", "The party"),
        _skill_grid([pc.name for pc in pcs], totals, passives),
        _tag("p", _grading(rules)),
    ]
    if conditions := " · ".join(last_time.conditions(campaign, pcs)):
        parts.append(_tag("p", f"In force, and counted in the passives alone: {conditions}"))
    parts += _scenes(campaign, library, live_only=live_only)
    return "".join(parts)


def handout(public: Handout) -> str:
    """The party's skills, its journey and what it has heard, from public records alone."""
    parts = [
        _tag("h1", public.name),
        _tag("h2", "Our skills"),
        _tag("p", "The best at each is in bold."),
        _skill_grid(public.pcs, public.totals, passives={}),
    ]
    parts.append(_tag("h2", "How we roll"))
    parts.append(_table(["Rule", "In short"], ([_Bold(name), text] for name, text in public.reminders.items())))
    for skill, questions in public.questions.items():
        items = "".join(_tag("li", text) for text in questions.texts)
        parts.append(_tag("h2", f"{skill}: each of us may ask one in each {questions.period}"))
        parts.append(f"<ul>{items}</ul>")
    if public.journey.name:
        parts.append(_tag("h2", "The road"))
        parts.append(_tag("p", public.journey.text))
    for topic, facts in public.facts.items():
        items = "".join(_tag("li", fact) for fact in facts)
        parts.append(_tag("h2", f"What we have heard about {topic}"))
        parts.append(f"<ul>{items}</ul>")
    return "".join(parts)


def _skill_grid(pcs: Sequence[str], totals: Mapping[str, Sequence[int]], passives: Mapping[str, Sequence[int]]) -> str:
    """Tables of skills, with a column for each PC and a row for each skill. Numbers are in the order of `pcs`."""
    tables = []
    for first in range(0, len(pcs), _PCS_ACROSS):
        these_pcs = slice(first, first + _PCS_ACROSS)
        rows = []
        for skill, scores in passives.items():
            rows.append([f"Passive {skill}", *(str(score) for score in scores[these_pcs])])
        for skill, skill_totals in totals.items():
            rows.append([skill, *_best_in_bold(skill_totals)[these_pcs]])
        tables.append(_table(["Skill", *pcs[these_pcs]], rows, align="center"))
    return "".join(tables)


def _best_in_bold(totals: Sequence[int]) -> list[str]:
    """The totals with their signs. If all are equal, none is the best."""
    best = max(totals)
    all_equal = best == min(totals)
    return [_Bold(signed(total)) if total == best and not all_equal else signed(total) for total in totals]


def _grading(rules: RuleSet) -> str:
    steps = len(rules.thresholds(rules.new_scene_target()))
    if steps == 1:
        return f"A total that meets the {rules.target_word} succeeds."
    grades = " / ".join(outcome.label.lower() for outcome in rules.outcomes[-steps:])
    return f"Thresholds are the lowest totals for: {grades}. A total under the first fails."


def _target(rules: RuleSet, target: Target) -> str:
    """A target with the totals that it asks for, as in “Level 4: 10/14/21”."""
    if target.level is None:
        return rules.describe(target)
    return f"{rules.describe(target)}: {'/'.join(map(str, rules.thresholds(target)))}"


def _scenes(campaign: Campaign, library: Library | None, *, live_only: bool) -> Iterator[str]:
    numbers = itertools.count(1)
    heading = ""
    for chapter, scenes in chapters_of(campaign):
        rooms = [(next(numbers), scene) for scene in scenes if not scene.is_note]
        if rooms and chapter != heading and not live_only:
            heading = chapter
            yield _tag("h1", chapter or "Other scenes")
        for number, scene in rooms:
            if scene.id == campaign.live or not live_only:
                yield from _room(campaign, number, scene, library)
    notes = [note for note in notes_of(campaign) if note.id == campaign.live or not live_only]
    if notes:
        yield _tag("h1", "Notes")
    for note in notes:
        yield _tag("h2", note.name)
        yield from _contents(campaign, note, ())


def _room(campaign: Campaign, number: int, scene: Scene, library: Library | None) -> Iterator[str]:
    rules = campaign.rules
    odds = room_odds(campaign, scene.id, library=library)
    difficulty = _target(rules, scene.target)
    if scene.threat:
        difficulty += ", threatening"
    # A room of a module has its own number.
    name = scene.name if scene.name[:1].isdigit() else f"{number}. {scene.name}"
    verdict = "" if odds.verdict == "none" else f" · {odds.verdict}"
    yield _tag("h2", f"{name} ({difficulty}){verdict}")
    yield from _contents(campaign, scene, _risk(campaign, scene, odds, library))


def _risk(campaign: Campaign, scene: Scene, odds: RoomOdds, library: Library | None) -> Iterator[str]:
    if odds.fight:
        fight = creatures.sampled_in_full(campaign, scene, library)
        yield _tag("p", creatures.risk_line(campaign, scene.id, fight))
        yield _table(creatures.DROP_HEADINGS, creatures.drop_rows(campaign, scene.id, fight, library), "center")
    elif odds.reasons and has_fight(campaign, scene.id):
        yield _tag("p", odds.reasons[0])


def _contents(campaign: Campaign, scene: Scene, risk: Iterable[str]) -> Iterator[str]:
    campaign = replace(campaign, live=scene.id)
    rules = campaign.rules
    if scene.read_aloud:
        yield markup.BOX_OPEN + markup.html(scene.read_aloud, heading="h4") + markup.BOX_CLOSE
    if scene.notes:
        yield markup.html(scene.notes, heading="h4")
    lone = rules.thresholds(rules.lone_target(0, scene.target))
    if len(lone) > 1 and "DC" in scene.notes:
        steps = " / ".join(f"DC {signed(step)}" for step in lone[1:])
        yield _tag("p", f"The thresholds of a lone DC in this text are DC / {steps}.")
    for effect in scene.effects:
        yield _tag("p", describe_effect(effect))
    fighters = creatures.creature_rows(campaign, campaign.npcs_here)
    yield _table(creatures.CREATURE_HEADINGS, ([_Bold(name), *cells] for name, *cells in fighters))
    yield from risk
    yield _obstacle_table(campaign, scene)
    yield _npc_table(campaign, scene)
    for check in scene.prepared:
        yield _outcome_table(campaign, check)
    for topic in scene.topics:
        yield _fact_table(topic)


def _obstacle_table(campaign: Campaign, scene: Scene) -> str:
    in_full = _what_it_takes(campaign, scene)
    rows = []
    for obstacle in room_report(campaign, scene):
        about = in_full.get((obstacle.part, obstacle.name), obstacle.about)
        party = f"{percent(obstacle.party.chance)} {obstacle.party.meaning}" if obstacle.party else ""
        warnings = f"Refused: {obstacle.refused}" if obstacle.refused else ", ".join(obstacle.warnings)
        rows.append([_Bold(obstacle.name), about, _odds(obstacle.best), _odds(obstacle.typical), party, warnings])
    return _table(["Obstacle", "What it takes", "Best", "Typical", "Together", "Warnings"], rows)


def _odds(standing: PcOdds | None) -> str:
    if standing is None:
        return ""
    grades = [f"{each.key} {percent(share)}" for each, share in standing.shares.items() if each.success and share]
    summary = f"{standing.text}: {percent(standing.chance)}"
    return f"{summary}\n{', '.join(grades)}" if len(grades) > 1 else summary


def _what_it_takes(campaign: Campaign, scene: Scene) -> dict[tuple[str, str], str]:
    """Fuller descriptions of the obstacles that need them on paper, by kind and name."""
    rules = campaign.rules
    texts = {}
    for check in scene.prepared:
        ways = (f"{skill}, {_target(rules, check.target_of(skill) or scene.target)}" for skill in check.skills)
        texts["prepared", check.name] = "\n".join(ways)
    for challenge in scene.challenges:
        needs = f"{challenge.needs} × {either(usual_skills(campaign, challenge))}, {_target(rules, challenge.target)}"
        shared = " shared" if challenge.shared else ""
        texts["challenges", challenge.name] = f"{needs}\nStopped by {rules.numbers.most_failures}{shared} failures"
    for thing in scene.concealed:
        texts["concealed", thing.name] = "\n".join(_hidden(campaign, thing))
    return texts


def _hidden(campaign: Campaign, thing: Concealed) -> Iterator[str]:
    yield f"Find: {either(finding_skills(campaign, thing))}, DC {thing.dc}"
    if thing.trap:
        yield from _trap(thing.trap)


def _trap(trap: Trap) -> Iterator[str]:
    yield f"A trap, {trap.state}"
    if trap.disarm is not None:
        yield f"Disarm: DC {trap.disarm}"
    if trap.attack is not None:
        yield f"Attack: {signed(trap.attack)}"
    if trap.save:
        yield f"Save: {trap.save.kind}, DC {trap.save.dc}, {'halves' if trap.half else 'avoids'} it"
    if trap.damage:
        yield f"Damage: {trap.damage}"
    if trap.text:
        yield trap.text


def _npc_table(campaign: Campaign, scene: Scene) -> str:
    alike: dict[tuple[str, ...], list[Character]] = {}
    for npc in map(campaign.character, scene.cast):
        alike.setdefault((unnumbered(npc.name), *_npc_cells(campaign, npc)), []).append(npc)
    rows = [[called(copies), *cells] for (_, *cells), copies in alike.items()]
    return _table(["NPC", "Attitude", *campaign.rules.passives, "Skills and notes"], rows)


def _npc_cells(campaign: Campaign, npc: Character) -> list[str]:
    rules = campaign.rules
    passives = [str(campaign.passive(npc, skill)) for skill in rules.passives]
    skills = ", ".join(f"{skill} {signed(rules.total(npc.sheet, skill))}" for skill in npc.sheet.skills)
    skills_and_notes = f"{skills}\n{npc.notes}".strip()
    attitude = campaign.attitude(npc)
    if needed := lowest_totals(rules.talk, attitude):
        attitude += f"\nTo make: {needed}"
    return [attitude, *passives, skills_and_notes]


def _outcome_table(campaign: Campaign, check: Prepared) -> str:
    rows = [[each.label, check.texts[each.key]] for each in campaign.rules.outcomes if each.key in check.texts]
    return _table([check.name, "Means"], rows)


def _fact_table(topic: Topic) -> str:
    rows = []
    for fact in topic.facts:
        truth = "True" if fact.true else "False"
        if fact.dealt:
            truth += ", told"
        rows.append([fact.text, truth])
    return _table([topic.name, "Truth"], rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], align: str = "left") -> str:
    """A table, or nothing if it has no rows. `align` is for every column but the first."""
    body = "".join(_table_row("td", cells, align) for cells in rows)
    if not body:
        return ""
    head = _table_row("th", headings, align)
    return f'<table width="100%"><thead>{head}</thead>{body}</table>'


def _table_row(cell_tag: str, cells: Sequence[str], align: str) -> str:
    tags = []
    for column, cell in enumerate(cells):
        side = "left" if column == 0 else align
        attributes = f'align="{side}"'
        if len(cell) <= _SHORT:
            attributes += ' class="short"'
        tags.append(_tag(cell_tag, cell, attributes))
    return f"<tr>{''.join(tags)}</tr>"


def _tag(name: str, text: str, attributes: str = "") -> str:
    """An element that holds plain text. All text passes through here, so nothing that the GM wrote becomes markup."""
    inner = escape(text).replace("\n", "<br>")
    if isinstance(text, _Bold):
        inner = f"<b>{inner}</b>"
    return f"<{name} {attributes}>{inner}</{name}>"
