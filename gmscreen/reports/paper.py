"""The GM sheet and the player handout, in the plain HTML that Qt prints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from gmscreen.formatting import percent, signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene
from gmscreen.model.status import describe_effect
from gmscreen.odds.obstacles import report
from gmscreen.players.record import Handout

STYLE = """
h1 { font-size: 18pt; } h2 { font-size: 13pt; margin-top: 16px; margin-bottom: 4px; } h3 { font-size: 10pt; }
p { margin-top: 4px; margin-bottom: 4px; } table { border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }
th { background-color: #e4e7ec; } td, th { border: 1px solid #b8bec8; padding: 2px 5px; }
th.short { white-space: nowrap; }
"""
_SHORT = 10  # beside long prose, Qt narrows a column until even so few letters are broken
_COLUMNS = 8  # more PCs than fit across a page go into another table


class _Bold(str):
    pass


def _tag(name: str, text: str, attributes: str = "") -> str:
    inner = escape(text).replace("\n", "<br>")
    return f"<{name} {attributes}>{f'<b>{inner}</b>' if isinstance(text, _Bold) else inner}</{name}>"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], align: str = "left") -> str:
    def look(cell: str, side: str) -> str:
        return f'align="{side}"' + ' class="short"' * (len(cell) <= _SHORT)

    def row(tag: str, cells: Sequence[str]) -> str:
        tags = (_tag(tag, cell, look(cell, align if place else "left")) for place, cell in enumerate(cells))
        return f"<tr>{''.join(tags)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f'<table width="100%"><thead>{row("th", headings)}</thead>{body}</table>' if body else ""


def _grid(pcs: Sequence[str], totals: Mapping[str, Sequence[int]], passives: Mapping[str, Sequence[int]]) -> str:
    rows = [(f"Passive {skill}", [str(each) for each in scores]) for skill, scores in passives.items()]
    for skill, own in totals.items():
        rows.append((skill, [_Bold(signed(t)) if t == max(own) > min(own) else signed(t) for t in own]))
    return "".join(
        _table(["Skill", *pcs[at : at + _COLUMNS]], ([n, *cells[at : at + _COLUMNS]] for n, cells in rows), "center")
        for at in range(0, len(pcs), _COLUMNS)
    )


def gm_sheet(campaign: Campaign) -> str:
    rules, pcs = campaign.rules, campaign.pcs
    skills = rules.skills_of(*(pc.sheet for pc in pcs))
    totals = {skill: [rules.total(pc.sheet, skill) for pc in pcs] for skill in skills}
    passives = {skill: [campaign.passive(pc, skill) for pc in pcs] for skill in rules.passives}
    scenes = (part for n, scene in enumerate(campaign.scenes.values(), 1) for part in _scene(campaign, n, scene))
    grid = _grid([pc.name for pc in pcs], totals, passives)
    return "".join((_tag("h1", f"{campaign.name}: GM sheet"), _tag("h2", "The party"), grid, *scenes))


def _scene(campaign: Campaign, number: int, scene: Scene) -> Iterator[str]:
    rules = campaign.rules
    yield _tag("h2", f"{number}. {scene.name} ({rules.describe(scene.target)}{', threatening' * scene.threat})")
    if scene.read_aloud:
        yield _tag("p", scene.read_aloud, 'style="font-style: italic; margin-left: 18px"')
    yield from (_tag("p", text) for text in (scene.notes, *map(describe_effect, scene.effects)) if text)
    yield _table(
        ("Obstacle", "What it takes", "Best", "Odds", "Warnings"),
        (
            (_Bold(o.name), o.about, o.best, "" if o.chance is None else percent(o.chance), ", ".join(o.warnings))
            for o in report(campaign, scene.id)
        ),
    )
    yield _table(
        ("NPC", "Attitude", *rules.passives, "Skills and notes"),
        (
            (
                npc.name,
                campaign.attitude(npc),
                *(str(campaign.passive(npc, skill)) for skill in rules.passives),
                (
                    ", ".join(f"{s} {signed(rules.total(npc.sheet, s))}" for s in npc.sheet.skills) + f"\n{npc.notes}"
                ).strip(),
            )
            for npc in (campaign.cast[who] for who in scene.cast)
        ),
    )
    for check in scene.prepared:
        yield _table((check.name, "Means"), ((o.title(), check.texts[o]) for o in rules.outcomes if o in check.texts))
    for topic in scene.topics:
        yield _table((topic.name, "Truth"), ((f.text, f"{f.true}{', told' * f.dealt}") for f in topic.facts))


def handout(public: Handout) -> str:
    parts = [_tag("h1", public.name), _tag("h2", "Our skills"), _tag("p", "The best at each is in bold.")]
    parts.append(_grid(public.pcs, public.totals, {}))
    if public.journey.name:
        parts += [_tag("h2", "The road"), _tag("p", public.journey.text)]
    for topic, facts in public.facts.items():
        parts += [_tag("h2", f"What we have heard about {topic}"), "<ul>", *(_tag("li", f) for f in facts), "</ul>"]
    return "".join(parts)
