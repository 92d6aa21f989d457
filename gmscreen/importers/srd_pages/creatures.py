"""The creatures of an SRD page, each as the text of a block: its column of a table, and the prose below."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.blocks.words import SIZE_AND_TYPE
from gmscreen.importers.srd_pages.page import PagePiece

_GENERAL_HEADING = re.compile(r"combat|creating\b|training\b|.*\bcharacters$", re.IGNORECASE)


class PageCreature(NamedTuple):
    name: str
    text: str


def page_creatures(pieces: list[PagePiece]) -> Iterator[PageCreature]:
    heading = PagePiece("", heading=1)
    for place, piece in enumerate(pieces):
        if piece.heading and not _GENERAL_HEADING.match(piece.text):
            heading = piece
        elif _first_figure(piece) is not None:
            yield from _creatures(piece, heading.text, _prose_after(pieces, place, heading.heading))


def _first_figure(piece: PagePiece) -> int | None:
    """Which row has the Hit Dice, if the piece is a table of statistics."""
    labels = [row[0].rstrip(": ") if row else "" for row in piece.rows]
    return labels.index("Hit Dice") if "Hit Dice" in labels and "Abilities" in labels else None


def _prose_after(pieces: list[PagePiece], place: int, level: int) -> list[PagePiece]:
    """What follows a table up to the next creature's heading. Tables that stand together share it."""
    prose: list[PagePiece] = []
    for index in range(place + 1, min(len(pieces), place + 400)):
        piece = pieces[index]
        if 0 < piece.heading <= level and piece.text.lower() != "combat":
            break
        if _first_figure(piece) is None:
            prose.append(piece)
        elif prose:
            break
    while prose and prose[-1].heading:
        prose.pop()
    return prose


def _creatures(table: PagePiece, heading: str, prose: list[PagePiece]) -> Iterator[PageCreature]:
    first = _first_figure(table) or 0
    columns = range(1, len(table.rows[first]))
    tops = [" ".join(_cell(row, column, len(columns)) for row in table.rows[:first]).strip() for column in columns]
    titles = [_title(top, heading) for top in tops]
    for column, (name, size_line) in zip(columns, titles, strict=True):
        rows = [f"{row[0].rstrip(': ')}: {row[column]}" for row in table.rows[first:] if len(row) > column]
        others = [other for other, _ in titles if other != name]
        yield PageCreature(name, "\n".join([name, size_line, *rows, "", *_own_prose(prose, name, others)]))


def _cell(row: list[str], column: int, creatures: int) -> str:
    """A cell of a row above the figures, which may lack its empty first cell."""
    place = column - 1 if len(row) == creatures else column
    return row[place] if place < len(row) and not row[place].endswith(":") else ""


def _title(top: str, heading: str) -> tuple[str, str]:
    """The name and the line of size and type. The last size is the line's, as a name may hold one too."""
    sizes = list(SIZE_AND_TYPE.finditer(top))
    if not sizes:
        return top or heading, ""
    name = top[: sizes[-1].start()].strip().removesuffix(", 1st-Level Warrior")
    return name or heading, top[sizes[-1].start() :]


def _own_prose(prose: list[PagePiece], name: str, others: list[str]) -> Iterator[str]:
    """The prose, without the sections that are headed by another column's name."""
    foreign = {names.fold(other) for other in others} - {names.fold(name)}
    skipped_level = 0
    for piece in prose:
        if piece.heading and piece.text.lower() != "combat" and (not skipped_level or piece.heading <= skipped_level):
            skipped_level = piece.heading if names.fold(piece.text) in foreign else 0
        if not skipped_level:
            yield piece.as_text()
