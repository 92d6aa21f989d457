"""Which lines are headings, and of what level: from their type, and from the bookmarks if there are any."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from gmscreen.importers.document.pdf.lines import TextLine
from gmscreen.importers.document.pdf.pages import PageLayout
from gmscreen.importers.document.pdf.spans import TypeStyle

Bookmarks = dict[tuple[int, str], int]  # the depth, by page and letters
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_HEADING = 100
_DEEPEST_LEVEL = 6


def read_bookmarks(pdf: Any) -> Bookmarks:
    bookmarks = {}
    for bookmark in pdf.get_toc():
        destination = bookmark.get_dest()
        index = destination.get_index() if destination else None
        if index is not None:
            with suppress(UnicodeDecodeError):
                bookmarks[index + 1, _letters(bookmark.get_title())] = bookmark.level
    return bookmarks


def usual_look(lines: Iterable[TextLine]) -> TypeStyle:
    letters: Counter[TypeStyle] = Counter()
    for line in lines:
        letters[line.look] += len(line.text)
    return letters.most_common(1)[0][0]


def body_look(pages: Sequence[PageLayout]) -> TypeStyle:
    """The look of the running text, though there may be more text in boxes."""
    lines = [line for page in pages for line in page.lines]
    bare = [line for page in pages for line in page.lines if _may_be_running_text(line, page)]
    return usual_look(bare if len(bare) > len(lines) / 8 else lines)


def _may_be_running_text(line: TextLine, page: PageLayout) -> bool:
    if len(line.text) < 20 or line.look.italic or not 0.07 < (line.top - page.area.top) / page.area.height < 0.92:
        return False
    return not any(shade.holds(line) for shade in page.shapes.shades[:50])


class Headings:
    def __init__(self, pages: Sequence[PageLayout], bookmarks: Bookmarks, body: TypeStyle) -> None:
        self._body = body
        self._bookmarked = _bookmarked(pages, bookmarks)
        depths = defaultdict(list)
        for line, depth in self._bookmarked.items():
            depths[line.look].append(depth)
        self._usual_depths = {look: Counter(each).most_common(1)[0][0] for look, each in depths.items()}
        lines = [line for page in pages for line in page.lines]
        self._text_looks = _text_looks(lines) | {body}
        self._ranks = sorted({self._rank(line) for line in lines if self.is_heading(line)})

    def is_heading(self, line: TextLine) -> bool:
        if line in self._bookmarked:
            return True
        look = line.look
        if look in self._text_looks or len(line.text) > _LONGEST_HEADING or look.size < self._body.size:
            return False
        if sum(map(str.isalnum, line.text)) < 2 or not any(map(str.isalpha, line.text)):
            return False
        if any(span.look.size < 0.9 * look.size and len(span.text) > 12 for span in line.spans):
            return False
        if look.size >= 1.14 * self._body.size:
            return True
        if any(span.look != look for span in line.spans) or line.text.endswith((".", ",", ":")):
            return False
        is_other_type = look.family != self._body.family and look.colour != self._body.colour
        is_larger = look.size > 1.04 * self._body.size and look.family == self._body.family
        return line.text[0].isalnum() and look.bold and (is_other_type or is_larger)

    def level(self, line: TextLine) -> int:
        rank = self._rank(line)
        return min(1 + sum(other < rank for other in self._ranks), _DEEPEST_LEVEL)

    def _rank(self, line: TextLine) -> tuple[float, int]:
        return -round(line.look.size * 2), self._bookmarked.get(line, self._usual_depths.get(line.look, 0))


def _bookmarked(pages: Sequence[PageLayout], bookmarks: Bookmarks) -> dict[TextLine, int]:
    """The depth of the line that each bookmark names: the largest on its page that has those words."""
    found: dict[TextLine, int] = {}
    marked_pages = {number for number, _ in bookmarks}
    for page in pages:
        if page.number in marked_pages:
            lines = sorted(page.lines, key=lambda line: (line.look.size, line.look.bold, -line.drawn))
            named = {(page.number, _letters(line.text)): line for line in lines if len(line.text) < _LONGEST_HEADING}
            found |= {line: bookmarks[key] for key, line in named.items() if key in bookmarks and key[1]}
    return found


def _text_looks(lines: Sequence[TextLine]) -> set[TypeStyle]:
    """The looks in which sentences are set, however large. Many of their lines start in the middle of one."""
    every = Counter(line.look for line in lines)
    continued = Counter(line.look for line in lines if line.text[0].islower() and len(line.text) > 20)
    return {look for look, count in continued.items() if count >= max(2, every[look] / 5)}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
