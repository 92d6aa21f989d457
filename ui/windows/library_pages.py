"""The library's entries as pages to read."""

from collections.abc import Iterator, Sequence
from html import escape

from gmscreen.formatting import count
from gmscreen.importers.reading import grouped
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Spell
from gmscreen.rules.ruleset import RuleSet

from .. import theme
from ..widgets import power_words
from ..widgets.links import toned

_MOST_WARNINGS = 200
_STAND_IN = "stand-in figures"


def note(entry: Kind | Spell) -> str:
    """What stands beside a name in the list."""
    if isinstance(entry, Spell):
        return power_words.of_level(entry)
    return " · ".join(filter(None, (entry.particulars.type, entry.particulars.challenge)))


def of_entry(rules: RuleSet, entry: Kind | Spell, *, is_campaigns: bool = False) -> str:
    title = f'<p style="font-size: {theme.em(1.5)}px; margin: 0"><b>{escape(entry.name)}</b></p>'
    if is_campaigns:
        title += f'<p style="margin: 4px 0">{toned("This campaign’s own copy", "weak")}</p>'
    lines = _of_kind(rules, entry) if isinstance(entry, Kind) else _of_spell(entry)
    return title + "".join(f'<p style="margin: 4px 0">{line}</p>' for line in lines) + _plain(entry.text)


def _of_kind(rules: RuleSet, kind: Kind) -> Iterator[str]:
    sheet = kind.sheet
    particulars = kind.particulars
    source = _STAND_IN if particulars.is_stand_in else particulars.source
    yield toned(" · ".join(filter(None, (power_words.of_kind(rules, sheet.size, particulars), source))), "muted")
    figures = {name: sheet.number(field) for name, field in (*rules.defences.items(), ("Hit points", "hp"))}
    figures["Speed"] = sheet.speed
    yield " &nbsp; ".join(f"{name} <b>{value}</b>" for name, value in figures.items() if value is not None)
    if traits := " · ".join(power_words.of_traits(rules, kind.repertoire)):
        yield escape(traits)
    for multiattack in kind.repertoire.multiattacks:
        yield f"<b>{escape(multiattack.name)}</b> {escape(power_words.of_multiattack(multiattack))}"
    for power in kind.repertoire.powers:
        if power.is_unread:
            yield f"<b>{escape(power.name)}</b> {toned('could not be read: see its text', 'weak')}"
        elif summary := power_words.of_power(rules, power):
            uses = toned(power_words.of_uses(power.uses), "muted") if power.uses else ""
            yield f"<b>{escape(power.name)}</b> {escape(summary)} {uses}"


def _of_spell(spell: Spell) -> Iterator[str]:
    parts = (note(spell), spell.school, "concentration" if spell.concentration else "", spell.source)
    yield toned(" · ".join(filter(None, parts)), "muted")


def _plain(text: str) -> str:
    return f'<hr><p style="white-space: pre-wrap">{escape(text)}</p>' if text else ""


def of_warnings(warnings: Sequence[str]) -> str:
    """What an import could not read."""
    warnings = grouped(warnings)
    items = "".join(f"<li>{escape(warning)}</li>" for warning in warnings[:_MOST_WARNINGS])
    more = f"<p>And {len(warnings) - _MOST_WARNINGS:,} more.</p>" if warnings[_MOST_WARNINGS:] else ""
    return f"<p><b>{count(len(warnings), 'warning')}</b></p><ul>{items}</ul>{more}"
