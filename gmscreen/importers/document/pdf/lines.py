"""Spans joined into lines, with overprinting, drop capitals, small capitals and list markers sorted out."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gmscreen.importers.document.pdf.geometry import Rect
from gmscreen.importers.document.pdf.spans import CELL_GAP, WORD_GAP, PrintedSpan, TypeStyle

# Word takes its bullets from symbol fonts, whose codes are private, and TeX from a bitmap font.
BULLETS = "•◦▪▫■●○‣⁃∙·►▶➢➤◆♦❖\uf0b7\uf0a7\uf0d8\uf076\x88"
_LONE_MARKER = re.compile(rf"[{BULLETS}*–-]|\d{{1,2}}[.)]")
_DROP_CAPITAL = re.compile(r"[“\"‘']?[^\W\d_]")


@dataclass(slots=True, eq=False)
class TextLine(Rect):
    spans: list[PrintedSpan]
    text: str
    look: TypeStyle  # of most of its letters
    baseline: float
    drawn: int  # its place in the order of drawing
    has_bullet: bool = False  # one that is a shape, not a character


def line_of(spans: list[PrintedSpan], drawn: int) -> TextLine:
    main = spans[0]
    text = main.text
    if len(spans) > 1:
        _mend_small_capitals(spans)
        letters: dict[TypeStyle, int] = {}
        for span in spans:
            letters[span.look] = letters.get(span.look, 0) + len(span.text)
        main = max(spans, key=lambda span: letters[span.look])
        text = "".join([span.text for span in spans])
    size = main.look.size
    top = main.baseline - 0.75 * size
    bottom = main.baseline + 0.2 * size
    return TextLine(spans[0].left, top, spans[-1].right, bottom, spans, text.strip(), main.look, main.baseline, drawn)


def joined(lines: Sequence[TextLine]) -> TextLine:
    """One line from several that stand side by side."""
    spans = list(lines[0].spans)
    for line in lines[1:]:
        first = line.spans[0]
        is_apart = first.left - spans[-1].right > WORD_GAP * first.look.size
        first.text = " " * is_apart + first.text.lstrip()
        spans += line.spans
    whole = line_of(spans, min(line.drawn for line in lines))
    whole.has_bullet = lines[0].has_bullet
    return whole


def lines_of(spans: list[PrintedSpan], page: Rect) -> list[TextLine]:
    """The lines in the order of drawing. A wide gap ends one, so each cell of a table is its own."""
    groups: list[list[PrintedSpan]] = []
    for span in _printed_once(spans, page):
        if groups and _goes_on(groups[-1], span):
            groups[-1].append(span)
        else:
            groups.append([span])
    lines = [line_of(group, drawn) for drawn, group in enumerate(groups)]
    return _with_neighbours_joined(_with_drop_capitals_joined(lines))


def mark_bullets(lines: list[TextLine], dots: list[Rect]) -> None:
    """Marks each line that has a dot just before it."""
    by_height = sorted(lines, key=lambda line: line.baseline)
    baselines = [line.baseline for line in by_height]
    for dot in dots:
        for line in by_height[bisect_left(baselines, dot.bottom - 1) : bisect_right(baselines, dot.bottom + 8)]:
            if 0 < line.left - dot.right < 1.6 * line.look.size and dot.top > line.top:
                line.has_bullet = True


def _printed_once(spans: list[PrintedSpan], page: Rect) -> list[PrintedSpan]:
    """Leaves out what is off the page, and the copies that make a shadow, an outline or a heavier letter."""
    kept = []
    seen: dict[tuple[str, int], list[PrintedSpan]] = {}
    for span in spans:
        if not (page.top < span.baseline < page.bottom and page.left < span.right and span.left < page.right):
            continue
        text = span.text.strip()
        size = span.look.size
        reach = min(0.25 * size, 0.5 * (span.right - span.left))
        band = int(span.baseline / size)
        twins = seen.setdefault((text, band), [])
        for twin in (*twins, *seen.get((text, band - 1), ()), *seen.get((text, band + 1), ())):
            if abs(twin.left - span.left) < reach and abs(twin.baseline - span.baseline) < 0.25 * size:
                break
        else:
            twins.append(span)
            kept.append(span)
    return kept


def _goes_on(group: list[PrintedSpan], span: PrintedSpan) -> bool:
    last = group[-1]
    size = max(last.look.size, span.look.size)
    rise = abs(span.baseline - last.baseline)
    gap = (span.left - last.right) / size
    if rise > 0.5 * size or gap < -0.6:
        return False
    if size > 1.9 * min(last.look.size, span.look.size):
        return False
    if gap > WORD_GAP * 2 and not span.text.startswith(" "):
        span.text = " " + span.text
    return gap <= CELL_GAP or (len(group) == 1 and gap < 3 and bool(_LONE_MARKER.fullmatch(last.text.strip())))


def _with_neighbours_joined(lines: list[TextLine]) -> list[TextLine]:
    """Joins the parts of a line that were not drawn in turn, such as a link or a list's number."""
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 1:
            rows[-1].append(line)
        else:
            rows.append([line])
    whole: list[TextLine] = []
    for row in rows:
        row.sort(key=lambda line: line.left)
        parts = [[row[0]]]
        for line in row[1:]:
            last = parts[-1][-1]
            gap = (line.left - last.right) / min(line.look.size, last.look.size)
            if -0.3 < gap < 0.5 or (0 < gap < 2 and _LONE_MARKER.fullmatch(last.text) and len(line.text) > 8):
                parts[-1].append(line)
            else:
                parts.append([line])
        whole += [part[0] if len(part) == 1 else joined(part) for part in parts]
    return sorted(whole, key=lambda line: line.drawn)


def _with_drop_capitals_joined(lines: list[TextLine]) -> list[TextLine]:
    for capital in [line for line in lines if len(line.text) < 3 and line.look.size > 15]:
        size = capital.look.size
        beside = [
            line
            for line in lines
            if line.look.size * 1.9 < size
            and capital.top - 0.1 * size < line.baseline < capital.baseline + 0.35 * size
            and capital.left + 0.15 * size < line.left < capital.right + 2 * line.look.size
        ]
        if not beside or not _DROP_CAPITAL.fullmatch(capital.text):
            continue
        first = min(beside, key=lambda line: line.baseline)
        opening = first.spans[0]
        # “A” and “I” are words too: then the text stands a space further off than the lines below it.
        is_word = capital.text[-1] in "AI" and all(first.left > line.left + 1 for line in beside if line is not first)
        start = capital.text + " " * (is_word and len(beside) > 1)
        opening.text = start + opening.text.lstrip()
        first.text = start + first.text
        for line in beside:
            line.left = capital.left
        lines.remove(capital)
    return lines


def _mend_small_capitals(spans: list[PrintedSpan]) -> None:
    """Gives back their case and size to small capitals that are only capitals in smaller type."""
    small = None
    full = spans[0].look
    for before, span in pairwise(spans):
        is_smaller = 0.6 < span.look.size / before.look.size < 0.9 and abs(span.baseline - before.baseline) < 0.5
        if is_smaller and before.text[-1:].isupper() and span.text[:1].isupper() and span.text.isupper():
            small = span.look
            full = before.look
            break
    for span in spans:
        if span.look == small and not any(map(str.islower, span.text)):
            span.text = span.text.lower()
            span.look = full
