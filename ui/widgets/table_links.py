"""The links of the tables in a text: the die, each row's numbers with its chance, and each row's creatures."""

import re
from collections.abc import Iterator
from functools import partial

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.tables.rows import flaws, row_chance
from gmscreen.formatting import percent
from gmscreen.model.random_tables import RandomTable, TableRow
from gmscreen.model.scene import Scene
from gmscreen.prose.formatted import Formatted, StyledRun
from gmscreen.prose.tables import Span, WrittenTable, find_tables

from .buttons import Chip
from .links import Link, PlacedLink
from .page import Page

_WORD = re.compile(r"\S+")


def table_links(page: Page, scene: Scene, room: Formatted) -> Iterator[PlacedLink]:
    """Of two that overlap, the first is to be kept."""
    for written in find_tables(room):
        roll = RollTable(written.table, scene.id)
        about = " ".join((f"Roll on {roll.title(page.campaign, 1)}, with real dice or the app’s.", *flaws(roll.table)))
        link = Link(partial(page.attempt, partial(page.session.start, roll)), about, "accent")
        yield from (PlacedLink(*span, link) for span in written.dice)
        yield from _creatures(page, scene, room, written)
        yield from _rows(page, scene, room, written)


def table_items(page: Page, scene: Scene, room: Formatted) -> Iterator[Chip]:
    for written in find_tables(room):
        load = page.load_on_click(RollTable(written.table, scene.id))
        yield Chip(f"Random table: {written.table.name}", load, icon="dices")


def _rows(page: Page, scene: Scene, room: Formatted, written: WrittenTable) -> Iterator[PlacedLink]:
    for row, numbers, words in written.rows:
        place = _last_word(room.text, words) if _is_a_list_item(room, numbers) else numbers
        yield PlacedLink(*place, _row_link(page, scene, written.table, row))


def _row_link(page: Page, scene: Scene, table: RandomTable, row: TableRow) -> Link:
    total = scene.rolled.get(table.name)
    chance = percent(row_chance(table, row))
    number = (row.high or 0) if row.low is None else row.low
    take = RollTable(table, scene.id, approach=Approach(loose={0: (Given(number, called=True),)}))
    about = f"{chance} on {table.dice}. Click to take this row without rolling"
    link = Link(page.play_on_click(take), about, "text", f"· {chance}", look="bare")
    if total is not None and row.has(total):
        return link._replace(tone="accent", loaded=True, tip=f"Last rolled: {total}. {about}", badge=f"◂ {chance}")
    return link


def _is_a_list_item(room: Formatted, numbers: Span) -> bool:
    """A list's numbers are drawn by the view, and cannot be links."""
    if room.text[numbers.end : numbers.end + 2] != ". ":
        return False
    return not any(isinstance(run, StyledRun) and run.start <= numbers.start < run.end for run in room.pieces)


def _last_word(text: str, words: Span) -> tuple[int, int]:
    return [word.span() for word in _WORD.finditer(text, *words)][-1]


def _creatures(page: Page, scene: Scene, room: Formatted, written: WrittenTable) -> Iterator[PlacedLink]:
    from gmscreen.library.row_creatures import CreatureFinder

    finder = CreatureFinder(page.campaign, page.session.game.library)
    for row, numbers, words in written.rows:
        last = _last_word(room.text, words)[0] if _is_a_list_item(room, numbers) else words.end
        for each in finder.find(room.text[words.start : words.end]):
            add = partial(page.attempt, partial(page.session.start, each.request))
            start = words.start + each.start
            end = words.start + each.end
            link = Link(add, f"Add {each.label} to the scene in play")
            if end > last:  # It takes the last word of a list's item, and so must bear the row's chance.
                marked = _row_link(page, scene, written.table, row)
                link = link._replace(badge=marked.badge, loaded=marked.loaded)
            yield PlacedLink(start, end, link)
