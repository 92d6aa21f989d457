"""The links of the tables in a text: the die, each row's numbers with its chance, and each row's creatures."""

import re
from collections.abc import Iterator
from functools import partial

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.tables.rows import flaws, row_chance
from gmscreen.formatting import percent
from gmscreen.model.scene import Scene
from gmscreen.prose.formatted import Formatted, StyledRun
from gmscreen.prose.tables import Span, WrittenTable, find_tables

from .buttons import Chip
from .links import Link, Placed
from .page import Page

_WORD = re.compile(r"\S+")


def table_links(page: Page, scene: Scene, room: Formatted) -> Iterator[Placed]:
    """Of two that overlap, the first is to be kept."""
    for written in find_tables(room):
        roll = RollTable(written.table, scene.id)
        about = " ".join((f"Roll on {roll.title(page.campaign, 1)}, with real dice or the app’s.", *flaws(roll.table)))
        link = Link(partial(page.attempt, partial(page.session.start, roll)), about, "accent")
        yield from (Placed(*span, link) for span in written.dice)
        yield from _creatures(page, room, written)
        yield from _rows(page, scene, room, written)


def table_items(page: Page, scene: Scene, room: Formatted) -> Iterator[Chip]:
    for written in find_tables(room):
        load = page.load_on_click(RollTable(written.table, scene.id))
        yield Chip(f"Roll on the table: {written.table.name}", load, icon="dices")


def _rows(page: Page, scene: Scene, room: Formatted, written: WrittenTable) -> Iterator[Placed]:
    table = written.table
    total = scene.rolled.get(table.name)
    starts = {piece.start for piece in room.pieces if isinstance(piece, StyledRun)}
    for row, numbers, words in written.rows:
        chance = percent(row_chance(table, row))
        number = (row.high or 0) if row.low is None else row.low
        take = RollTable(table, scene.id, approach=Approach(loose={0: (Given(number, called=True),)}))
        about = f"{chance} on {table.dice}. Click to take this row without rolling"
        link = Link(page.play_on_click(take), about, "muted", chance, look="bare")
        if total is not None and row.has(total):
            link = link._replace(tone="accent", badge=f"▸ {total}", loaded=True, tip=f"Last rolled: {total}. {about}")
        is_a_list_item = numbers.start not in starts and words.start in starts
        yield Placed(*(_last_word(room.text, words) if is_a_list_item else numbers), link)


def _last_word(text: str, words: Span) -> tuple[int, int]:
    """A list's numbers are drawn by the view, and cannot be links."""
    return [word.span() for word in _WORD.finditer(text, *words)][-1]


def _creatures(page: Page, room: Formatted, written: WrittenTable) -> Iterator[Placed]:
    from gmscreen.library.row_creatures import CreatureFinder

    finder = CreatureFinder(page.campaign, page.session.game.library)
    for _, numbers, words in written.rows:
        is_in_a_grid = "|" in room.text[min(numbers.end, words.end) : max(numbers.start, words.start)]
        last = words.end if is_in_a_grid else _last_word(room.text, words)[0]
        for each in finder.find(room.text[words.start : words.end]):
            add = partial(page.attempt, partial(page.session.start, each.request))
            start = words.start + each.start
            end = words.start + each.end
            if end > last:  # The last word of a list's item bears its chance.
                end = len(room.text[:last].rstrip())
            yield Placed(start, end, Link(add, f"Add {each.label} to the scene in play"))
