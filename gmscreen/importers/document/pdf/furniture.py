"""Takes out what is printed on the pages but is not their text: running heads, numbers, watermarks and contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from gmscreen.importers.document.pdf.geometry import Rect
from gmscreen.importers.document.pdf.lines import TextLine
from gmscreen.importers.document.pdf.pages import PageLayout
from gmscreen.importers.document.pdf.spans import TypeStyle

_MARGIN = 0.2  # of the page's height
_OUTER_MARGIN = 0.085
_EDGE = 0.05
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_LEADER = re.compile(r"(?:[.·…_] ?){4}\s*\d{1,3}$")
_CONTENTS = re.compile(r"(?:table of )?contents", re.IGNORECASE)
_FEWEST_ENTRIES = 4
_LONGEST_LABEL = 25


def remove_furniture(pages: Sequence[PageLayout], body: TypeStyle) -> None:
    unwanted = (
        _with_their_like(_running_lines(pages, body), pages, body)
        | _watermarks(pages, body.size)
        | _map_labels(pages, body.size)
    )
    for page in pages:
        page.lines = [line for line in page.lines if line not in unwanted]
        contents = _contents(page.lines)
        page.lines = [line for line in page.lines if line not in contents]


def remove_backgrounds(pages: Sequence[PageLayout]) -> None:
    """Takes out the shapes that are the paper or its border: as large as the page, or tall and on most pages."""
    uses = Counter(
        place for page in pages for place in {_rough_size(shape) for shapes in page.shapes.outlines for shape in shapes}
    )
    for page in pages:
        for shapes in page.shapes.outlines:
            shapes[:] = [
                shape for shape in shapes if not _is_background(shape, page.area, uses[_rough_size(shape)], len(pages))
            ]


def _rough_size(shape: Rect) -> tuple[int, int]:
    return round(shape.width / 3), round(shape.height / 3)


def _is_background(shape: Rect, page: Rect, uses: int, pages: int) -> bool:
    width = shape.width / page.width
    height = shape.height / page.height
    if uses > pages / 3 and ((width > 0.7 and height > 0.8) or (uses > 2 and height > 0.7)):
        return True
    return width > 0.9 and height > 0.9


def _running_lines(pages: Sequence[PageLayout], body: TypeStyle) -> set[TextLine]:
    """The lines that stand apart in a margin and are a number, are repeated, or lie where no page has text."""
    outer = [(page, line) for page in pages for line in _apart_in_margins(page)]
    apart = {line for _, line in outer}
    heights = [line.baseline - page.area.top for page in pages for line in page.lines if line not in apart]
    highest = min(heights, default=0) - body.size
    lowest = max(heights, default=float("inf")) + body.size
    by_words = defaultdict(set)
    by_height = defaultdict(set)
    for page, line in outer:
        by_words[_slot(page, line), _NUMBER.sub("", line.text)].add(page.number)
        by_height[_slot(page, line)].add(page.number)
    running = set()
    for page, line in outer:
        height = line.baseline - page.area.top
        from_edge = min(height, page.area.height - height) / page.area.height
        is_outside = not highest < height < lowest
        is_small = line.look.size < 0.95 * body.size
        is_large = line.look.size > 1.12 * body.size or (line.look.bold and not is_small)
        is_no_text = is_outside and not is_large and (_is_head(line, body) or from_edge < _OUTER_MARGIN)
        repeats = len(by_words[_slot(page, line), _NUMBER.sub("", line.text)])
        # Where the text runs to a narrow margin, lines of stat blocks stand there on a few pages by chance.
        is_chance = not is_outside and repeats < min(len(pages), max(3, len(pages) / 4))
        is_usual_place = len(by_height[_slot(page, line)]) >= max(3, len(pages) / 3)
        if not is_chance and (
            (_PAGE_NUMBER.fullmatch(line.text) and (is_outside or repeats > 1 or from_edge < _OUTER_MARGIN))
            or (repeats > 1 and (is_no_text or from_edge < _EDGE))
            or (repeats > 2 and not is_large and (is_outside or from_edge < _OUTER_MARGIN))
            or (is_usual_place and is_no_text and (from_edge < _EDGE or _is_numbered(line) or _is_head(line, body)))
            or (is_outside and from_edge < _EDGE and (is_small or (line.look.size < 9 and line.look != body)))
        ):
            running.add(line)
    return running


def _with_their_like(running: set[TextLine], pages: Sequence[PageLayout], body: TypeStyle) -> set[TextLine]:
    """Adds the heads beside a page number, and a known head on a page whose text comes close to it."""
    found = set(running)
    known = {(_slot(page, line), line.text) for page in pages for line in page.lines if line in running}
    for page in pages:
        numbers = [line for line in page.lines if line in running and line.text.isdigit()]
        found.update(line for line in page.lines if (_slot(page, line), line.text) in known)
        for line in _apart_in_margins(page):
            if line.look.size <= body.size and _is_head(line, body) and any(map(line.is_level_with, numbers)):
                found.add(line)
    return found


def _is_head(line: TextLine, body: TypeStyle) -> bool:
    """Whether it is unlike a line of text that happens to stand alone at the top or the foot of its page."""
    return line.look != body and not line.text[0].islower() and not line.text.endswith((".", ":", ","))


def _is_numbered(line: TextLine) -> bool:
    return line.text.partition(" ")[0].isdigit() or line.text.rpartition(" ")[2].isdigit()


def _slot(page: PageLayout, line: TextLine) -> int:
    return round((line.baseline - page.area.top) / 4)


def _apart_in_margins(page: PageLayout) -> list[TextLine]:
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    reach = _MARGIN * page.area.height
    return _apart(downwards, page.area.top, reach) + _apart(downwards[::-1], page.area.bottom, reach)


def _apart(lines: list[TextLine], edge: float, reach: float) -> list[TextLine]:
    """The first few lines from an edge, if a gap parts them from the rest."""
    count = 0
    for place, line in enumerate(lines[:6]):
        if abs(line.baseline - edge) > reach or abs(line.baseline - lines[0].baseline) > 3 * line.look.size:
            break
        if place + 1 == len(lines):
            return lines
        following = lines[place + 1]
        gap = max(following.top - line.bottom, line.top - following.bottom)
        if gap > 0.55 * min(line.look.size, following.look.size) or (gap > 0 and line.text.isdigit()):
            count = place + 1
    return lines[:count]


def _watermarks(pages: Sequence[PageLayout], body_size: float) -> set[TextLine]:
    """Large, faint lines that lie across the text. Slanting ones are never read."""
    marks = set()
    for page in pages:
        for line in page.lines:
            if line.look.size > 2 * body_size and (min(line.look.colour[:3]) > 150 or line.look.colour[3] < 130):
                under = [other for other in page.lines if line.is_level_with(other) and line.is_in_line_with(other)]
                if len(under) > 2 or 0 < line.look.colour[3] < 80:
                    marks.add(line)
    return marks


def _map_labels(pages: Sequence[PageLayout], body_size: float) -> set[TextLine]:
    """The keys and names that are set over a picture, which would be taken for the headings of rooms."""
    labels: set[TextLine] = set()
    for page in pages:
        for picture in page.illustrations:
            over = [line for line in page.lines if picture.holds(line)]
            if len(over) > 2 and all(len(line.text) < _LONGEST_LABEL for line in over):
                labels.update(line for line in over if len(line.text) < 5 or line.look.size < 1.8 * body_size)
    return labels


def _contents(lines: list[TextLine]) -> set[TextLine]:
    """A table of contents: its title, and the entries that end in a page number."""
    titles = [line for line in lines if len(line.text) < 20 and _CONTENTS.fullmatch(line.text)]
    ends = [line for line in lines if line.text[-1:].isdigit()]
    if not titles:
        ends = [line for line in ends if _LEADER.search(line.text[-24:]) or _follows_leader(line, lines)]
        numbers = [int(_NUMBER.findall(line.text[-4:])[-1]) for line in ends if line.text[-1].isdecimal()]
        if numbers != sorted(numbers) or len(ends) < 2 * _FEWEST_ENTRIES:  # such as a list of prices
            return set()
    if len(ends) < _FEWEST_ENTRIES:
        return set()
    entries = set(titles)
    by_order = {line.drawn: line for line in lines}
    for end in ends:
        line: TextLine | None = end
        while line and line.is_level_with(end):
            entries.add(line)
            line = by_order.get(line.drawn - 1)
    return entries


def _follows_leader(number: TextLine, lines: list[TextLine]) -> bool:
    if len(number.text) > 3:
        return False
    return any(line.drawn == number.drawn - 1 and line.text.endswith(("...", ". .")) for line in lines)
