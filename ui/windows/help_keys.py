"""Help's page of keys and commands. It is made from the menus and the verbs, so it has this system's keys."""

from collections.abc import Iterator, Sequence
from html import escape

from gmscreen import manual
from gmscreen.commands.line import AREAS, ROLL_WORDS

from ..actions import WindowAction

KEYS = manual.Listed("", "Keys and commands", "keys")

_CHECK = ("WHO SKILL [WORD...]", "A check, such as: dara stealth 14. Any unique start of a name will do.")
_HABITS = (
    ("Enter, in a dice box", "Roll. An empty box is rolled by the app; =19 is a called total."),
    ("Space, in a dice box", "On to the next roller’s box."),
    ("Esc", "Back to the dice boxes, emptied."),
    ("Arrows, in a room or a stat block", "Go through its links, and Enter uses one. Page Down scrolls."),
    ("Shift and a click on a name", "Pick several."),
    ("Tab, arrows, Enter", "Move between controls and cells, and use one."),
    ("Tab, in the search box", "Complete the word. Up recalls earlier lines."),
)


def _tables(actions: Sequence[WindowAction]) -> dict[str, list[tuple[str, str]]]:
    return {
        "Keys": [*((action.keys_shown, action.text) for action in actions), *_HABITS],
        "A roll in the search box": [_CHECK, *ROLL_WORDS],
        **{area: [(verb.usage, verb.help) for verb in verbs] for area, verbs in AREAS.items()},
    }


def keys_html(actions: Sequence[WindowAction]) -> str:
    parts = [f"<h1>{KEYS.title}</h1>"]
    for title, rows in _tables(actions).items():
        cells = (f'<tr><td width="42%"><b>{escape(left)}</b></td><td>{escape(right)}</td></tr>' for left, right in rows)
        parts.append(f'<h2 id="{manual.anchor(title)}">{title}</h2><table>{"".join(cells)}</table>')
    return "".join(parts)


def key_sections(actions: Sequence[WindowAction]) -> Iterator[manual.ManualSection]:
    """Each row, for the search."""
    for title, rows in _tables(actions).items():
        for left, right in rows:
            yield manual.ManualSection(KEYS.title, left, f"{KEYS.path}#{manual.anchor(title)}", right)
