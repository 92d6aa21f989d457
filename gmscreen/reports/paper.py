"""The GM sheet and the player handout, in the plain HTML that Qt prints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Prepared, Scene, Topic
from gmscreen.model.status import describe_effect
from gmscreen.odds.obstacles import report
from gmscreen.players.record import Handout

STYLE = """
h1 { font-size: 18pt; } h2 { font-size: 13pt; margin-top: 16px; margin-bottom: 4px; } h3 { font-size: 10pt; }
p { margin-top: 4px; margin-bottom: 4px; } table { border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }
th { background-color: #e4e7ec; } td, th { border: 1px solid #b8bec8; padding: 2px 5px; }
th.short { white-space: nowrap; }
"""
# Beside long prose, Qt narrows a column until even a short heading breaks. One of up to so many letters is kept whole.
_SHORT = 10
_PCS_ACROSS = 8  # so many fit across a page, and the rest go into another table


class _Bold(str):
    """Text that `_tag` sets in bold."""


def gm_sheet(campaign: Campaign) -> str:
    """The party's skills, then every scene with its secrets."""
    rules = campaign.rules
    pcs = campaign.pcs
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: [rules.total(pc.sheet, skill) for pc in pcs] for skill in skills}
    passives = {skill: [campaign.passive(pc, skill) for pc in pcs] for skill in rules.passives}
    parts = [
        _tag("h1", f"{campaign.name}: GM sheet"),
        _tag("h2", "The party"),
        _skill_grid([pc.name for pc in pcs], totals, passives),
    ]
    for number, scene in enumerate(campaign.scenes.values(), 1):
        parts += _scene(campaign, number, scene)
    return "".join(parts)


def handout(public: Handout) -> str:
    """The party's skills, its journey and what it has heard, from public records alone."""
    parts = [
        _tag("h1", public.name),
        _tag("h2", "Our skills"),
        _tag("p", "The best at each is in bold."),
        _skill_grid(public.pcs, public.totals, passives={}),
    ]
    if public.journey.name:
        parts.append(_tag("h2", "The road"))
        parts.append(_tag("p", public.journey.text))
    for topic, facts in public.facts.items():
        items = "".join(_tag("li", fact) for fact in facts)
        parts.append(_tag("h2", f"What we have heard about {topic}"))
        parts.append(f"<ul>{items}</ul>")
    return "".join(parts)


def _skill_grid(pcs: Sequence[str], totals: Mapping[str, Sequence[int]], passives: Mapping[str, Sequence[int]]) -> str:
    """A column for each PC and a row for each skill. Each skill's numbers are in the order of `pcs`."""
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


def _scene(campaign: Campaign, number: int, scene: Scene) -> Iterator[str]:
    difficulty = campaign.rules.describe(scene.target)
    if scene.threat:
        difficulty += ", threatening"
    yield _tag("h2", f"{number}. {scene.name} ({difficulty})")
    if scene.read_aloud:
        yield _tag("p", scene.read_aloud, 'style="font-style: italic; margin-left: 18px"')
    if scene.notes:
        yield _tag("p", scene.notes)
    for effect in scene.effects:
        yield _tag("p", describe_effect(effect))
    yield _obstacle_table(campaign, scene)
    yield _npc_table(campaign, scene)
    for check in scene.prepared:
        yield _outcome_table(campaign, check)
    for topic in scene.topics:
        yield _fact_table(topic)


def _obstacle_table(campaign: Campaign, scene: Scene) -> str:
    rows = []
    for obstacle in report(campaign, scene.id):
        odds = "" if obstacle.chance is None else percent(obstacle.chance)
        rows.append([_Bold(obstacle.name), obstacle.about, obstacle.best, odds, ", ".join(obstacle.warnings)])
    return _table(["Obstacle", "What it takes", "Best", "Odds", "Warnings"], rows)


def _npc_table(campaign: Campaign, scene: Scene) -> str:
    rows = [_npc_row(campaign, campaign.cast[who]) for who in scene.cast]
    return _table(["NPC", "Attitude", *campaign.rules.passives, "Skills and notes"], rows)


def _npc_row(campaign: Campaign, npc: Character) -> list[str]:
    rules = campaign.rules
    passives = [str(campaign.passive(npc, skill)) for skill in rules.passives]
    skills = ", ".join(f"{skill} {signed(rules.total(npc.sheet, skill))}" for skill in npc.sheet.skills)
    skills_and_notes = f"{skills}\n{npc.notes}".strip()
    return [npc.name, campaign.attitude(npc), *passives, skills_and_notes]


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
