"""Where one paragraph of print ends and the next begins."""

import re
from dataclasses import dataclass

from gmscreen.importers.document.pdf.lines import BULLETS, TextLine

MARKER = re.compile(rf"[{BULLETS}] ?(?=\S)|[*–-] |(?P<number>\d{{1,2}})[.)] ")
_SENTENCE_END = re.compile(r"[.!?:…][\"”’')\]]*$")
_LABEL = re.compile(r"[\w ()/]{2,24}: ")
_NEEDS_MORE = re.compile(r"(?:[,\ufffe]|\b(?:a|an|the|of|and|or|to|by|with|in|on|for|from|DC))$")


@dataclass(slots=True)
class SetLine:
    """A line, with how it sits in its column."""

    line: TextLine
    indent: float
    room: float  # what is left at its end
    page: int


def goes_on(paragraph: list[SetLine], following: SetLine, leading: float) -> bool:
    """Whether a line continues the paragraph above it. `leading` is the usual step between baselines."""
    last = paragraph[-1]
    line = following.line
    size = line.look.size
    step = line.baseline - last.line.baseline
    if len(paragraph) > 1 and (own := last.line.baseline - paragraph[-2].line.baseline) > 0.8 * size:
        leading = min(own, 1.3 * leading)
    if step > leading + 0.22 * size or _differs(last.line, line) or _starts_item(paragraph, following):
        return False
    if is_in_mid_sentence(last.line, line):
        return True
    if _would_fit(line, last) or _starts_with_label(paragraph, line):
        return False
    shift = following.indent - last.indent
    if len(paragraph) == 1:
        if last.indent > 0.5 * size and abs(shift) < 1 and ends_sentence(last.line) and ends_sentence(line):
            return False
        # Its first line may be indented, or may hang out.
        return shift < 0.5 * size or not ends_sentence(last.line) or is_item(last.line) or _is_labelled(last.line)
    return abs(shift) < 0.5 * size or not ends_sentence(last.line)


def goes_on_overleaf(paragraph: list[SetLine], following: SetLine) -> bool:
    """Whether the first line of a column continues the last paragraph of the column before."""
    last = paragraph[-1]
    line = following.line
    if _differs(last.line, line) or _starts_item(paragraph, following):
        return False
    if is_in_mid_sentence(last.line, line):
        return True
    return not (ends_sentence(last.line) or _would_fit(line, last) or _starts_with_label(paragraph, line))


def ends_sentence(line: TextLine) -> bool:
    return _SENTENCE_END.search(line.text[-4:]) is not None


def is_item(line: TextLine) -> bool:
    return line.has_bullet or MARKER.match(line.text) is not None


def _starts_item(paragraph: list[SetLine], following: SetLine) -> bool:
    """A number or a dash may also be where a sentence happened to wrap."""
    line = following.line
    if not is_item(line):
        return False
    if line.text[0].isdigit() and not line.has_bullet and _NEEDS_MORE.search(paragraph[-1].line.text[-6:]):
        return is_item(paragraph[0].line) and following.indent < paragraph[-1].indent - 1
    if line.has_bullet or line.text[0] in BULLETS or line.text[:2] == "1." or ends_sentence(paragraph[-1].line):
        return True
    if is_item(paragraph[0].line):
        return following.indent < paragraph[0].indent + 0.7 * line.look.size or _would_fit(line, paragraph[-1])
    return _would_fit(line, paragraph[-1])


def _differs(last: TextLine, line: TextLine) -> bool:
    return abs(last.look.size - line.look.size) > 0.08 * line.look.size and not line.text[0].islower()


def is_in_mid_sentence(last: TextLine, line: TextLine) -> bool:
    if line.text[0].islower():
        return not ends_sentence(last) or last.spans[-1].look == line.spans[0].look
    return _NEEDS_MORE.search(last.text[-6:]) is not None


def _would_fit(line: TextLine, last: SetLine) -> bool:
    """Whether the line's first word had room on the line above, which was therefore ended on purpose."""
    letters = len(line.text.partition(" ")[0])
    return last.room > (letters + 1) * 1.15 * line.width / len(line.text) + line.look.size


def _is_labelled(line: TextLine) -> bool:
    return line.spans[0].look.bold and not line.spans[-1].look.bold


def _starts_with_label(paragraph: list[SetLine], line: TextLine) -> bool:
    """Whether the line opens with a name in bold or italics, as the lines of a stat block do."""
    opening = next((span for span in line.spans if any(map(str.isalnum, span.text))), line.spans[0])
    last = paragraph[-1].line
    closing = last.spans[-1].look
    if len(paragraph) == 1 and all(span.look.bold for span in last.spans) and not opening.look.bold:
        return True  # under a title
    is_bolder = opening.look.bold and not closing.bold
    if is_bolder and not line.text[0].isascii() and not line.text[0].isalpha():  # after an icon
        return True
    if ends_sentence(last):
        return is_bolder or (opening.look.italic != closing.italic) or bool(_LABEL.match(line.text))
    return is_bolder and line.text[0].isupper() and (_is_labelled(paragraph[0].line) or closing.italic)
