"""Turns the ordered pages into blocks, joining what a column's end, a page's end or a picture interrupts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from gmscreen.importers.document.pdf.boxes import DrawnBox, Item
from gmscreen.importers.document.pdf.columns import columns_of
from gmscreen.importers.document.pdf.geometry import Rect
from gmscreen.importers.document.pdf.headings import Headings
from gmscreen.importers.document.pdf.lines import TextLine, joined
from gmscreen.importers.document.pdf.pages import Illustration, PageLayout
from gmscreen.importers.document.pdf.paragraphs import (
    SetLine,
    ends_sentence,
    goes_on,
    goes_on_overleaf,
    is_in_mid_sentence,
)
from gmscreen.importers.document.pdf.tables import CellGrid


@dataclass
class LineGroup:
    lines: list[SetLine]
    is_heading: bool


@dataclass
class Boxed:
    flow: "TextFlow"
    box: DrawnBox  # its last piece
    page: int
    ends_low: bool = False  # so near the foot of its page that it may have been cut there


@dataclass
class Inset:
    content: CellGrid | Illustration
    page: int


@dataclass
class TextFlow:
    """The parts of a document or of a box so far."""

    headings: Headings
    leadings: dict[float, float]  # the usual step between baselines, by the size of the type
    parts: list[LineGroup | Boxed | Inset] = field(default_factory=list)

    def add_page(self, items: list[Item], page: PageLayout) -> None:
        columns = columns_of(items)
        before = _places_of(page.illustrations, columns)
        self._add_columns(columns, page, before)
        self.parts += [Inset(picture, page.number) for picture in before.get(None, [])]

    def _add_columns(
        self, columns: list[list[Item]], page: PageLayout, pictures: dict[Item | None, list[Illustration]]
    ) -> None:
        for column in columns:
            column = _with_rows_joined(column, pictures)
            left, right = _margins(column)
            for place, item in enumerate(column):
                self.parts += [Inset(picture, page.number) for picture in pictures.get(item, ())]
                if isinstance(item, TextLine):
                    start, end = _beside_pictures(item, left, right, page.illustrations)
                    self._add_line(SetLine(item, item.left - start, end - item.right, page.number), place == 0)
                elif isinstance(item, CellGrid):
                    self.parts.append(Inset(item, page.number))
                else:
                    self._add_box(item, page, place == 0)

    def _add_line(self, placed: SetLine, is_first: bool) -> None:
        line = placed.line
        is_heading = self.headings.is_heading(line)
        last = self.parts[-1] if self.parts else None
        if is_heading:
            text = last if isinstance(last, LineGroup) and _heading_wraps(last, placed) else None
        elif isinstance(last, LineGroup) and not is_first:
            leading = self.leadings.get(line.look.size, 1.35 * line.look.size)
            text = last if not last.is_heading and goes_on(last.lines, placed, leading) else None
        else:
            text = self._interrupted(placed)
        if text:
            text.lines.append(placed)
        else:
            self.parts.append(LineGroup([placed], is_heading))

    def _interrupted(self, placed: SetLine) -> LineGroup | None:
        """The paragraph that a line takes up again, in a new column or past boxes, tables and pictures."""
        for part in reversed(self.parts[-5:]):
            if isinstance(part, LineGroup):
                if part.is_heading or not goes_on_overleaf(part.lines, placed):
                    return None
                is_next = part is self.parts[-1]
                is_cut = placed.line.text[0].islower() and not ends_sentence(part.lines[-1].line)
                return part if is_next or is_cut else None
        return None

    def _add_box(self, box: DrawnBox, page: PageLayout, is_first: bool) -> None:
        columns = columns_of(box.items)
        opening = columns[0][0]
        last = self.parts[-1] if self.parts else None
        if not (is_first and isinstance(last, Boxed) and self._box_goes_on(last, box, opening)):
            last = Boxed(TextFlow(self.headings, self.leadings), box, page.number)
            self.parts.append(last)
        last.box = box
        last.ends_low = box.bottom > page.area.bottom - 0.25 * page.area.height
        last.flow._add_columns(columns, page, {})

    def _box_goes_on(self, last: Boxed, box: DrawnBox, opening: Item) -> bool:
        """Whether a box at the head of a column is the rest of the last. In doubt, an untitled one stands alone."""
        if (last.box.kind, last.box.outline.colour) != (box.kind, box.outline.colour):
            return False
        if isinstance(opening, TextLine) and opening.text[0].islower():
            return True
        if not last.ends_low:
            return False
        first = last.flow.parts[0]
        is_titled = isinstance(first, LineGroup) and self._is_title(first.lines[0].line)
        if not isinstance(opening, TextLine):
            return is_titled
        if self._is_title(opening):
            # A part of a stat block has a smaller title than the whole.
            size = first.lines[0].line.look.size if isinstance(first, LineGroup) else 0
            return is_titled and self.headings.is_heading(opening) and opening.look.size < size - 1
        end = last.flow.parts[-1]
        is_cut = isinstance(end, LineGroup) and end.lines[-1].room < 40 and not ends_sentence(end.lines[-1].line)
        return is_titled or is_cut

    def _is_title(self, line: TextLine) -> bool:
        is_bold = all(span.look.bold for span in line.spans) and not line.text[0].islower()
        return is_bold or self.headings.is_heading(line)


def usual_leadings(pages: Sequence[PageLayout]) -> dict[float, float]:
    """For each size of type, the commonest step down to a line that continues a sentence."""
    steps = Counter(
        (line.look.size, round(line.baseline - above.baseline, 1))
        for page in pages
        for above, line in pairwise(page.lines)
        if line.text[0].islower() and 0.8 < (line.baseline - above.baseline) / line.look.size < 2.5
    )
    return dict(pair for pair, _ in reversed(steps.most_common()))


def _heading_wraps(heading: LineGroup, placed: SetLine) -> bool:
    """Whether the line is the rest of the heading. A title's short last line may be the first of a column."""
    last = heading.lines[-1]
    line = placed.line
    if not heading.is_heading or last.line.look != line.look or last.page != placed.page:
        return False
    first_word = line.width * len(line.text.partition(" ")[0]) / len(line.text)
    is_full = last.room + last.indent < first_word + 2 * line.look.size or is_in_mid_sentence(last.line, line)
    return is_full and 0 < line.baseline - last.line.baseline < 1.45 * line.look.size


def _with_rows_joined(column: list[Item], pictures: dict[Item | None, list[Illustration]]) -> list[Item]:
    """Makes one line of those that share a baseline. Pictures keep their place before it."""
    items: list[Item] = []
    for item in column:
        last = items[-1] if items else None
        if isinstance(item, TextLine) and isinstance(last, TextLine) and abs(item.baseline - last.baseline) < 2:
            items[-1] = joined(sorted([last, item], key=lambda line: line.left))
            pictures[items[-1]] = pictures.pop(last, []) + pictures.pop(item, [])
        else:
            items.append(item)
    return items


def _margins(column: list[Item]) -> tuple[float, float]:
    """Where the column's text starts and ends. One line in many may stick out."""
    lines = [item for item in column if isinstance(item, TextLine)] or column
    stray = len(lines) // 15
    return sorted(line.left for line in lines)[stray], sorted(line.right for line in lines)[-1 - stray]


def _beside_pictures(line: TextLine, left: float, right: float, pictures: Sequence[Rect]) -> tuple[float, float]:
    """The margins of a line that may be set around a picture."""
    for picture in pictures:
        if picture.top - line.look.size < line.bottom and line.top < picture.bottom + line.look.size:
            if line.left < picture.left < right:
                right = max(picture.left - line.look.size, line.right)
            elif left < picture.right < line.right:
                left = line.left
    return left, right


def _places_of(pictures: list[Illustration], columns: list[list[Item]]) -> dict[Item | None, list[Illustration]]:
    """The pictures by the item that they come before, or by None at the page's end."""
    places: dict[Item | None, list[Illustration]] = {}
    items = [item for column in columns for item in column]
    for picture in sorted(pictures, key=lambda picture: (picture.top, picture.left)):
        in_line = [place for place, item in enumerate(items) if item.is_in_line_with(picture)]
        above = [place for place in in_line if items[place].top < picture.top]
        place = in_line[0] if in_line else len(items)
        if above:
            place = max(above, key=lambda place: items[place].top) + 1
        places.setdefault(items[place] if place < len(items) else None, []).append(picture)
    return places
