"""The blocks of a flow, each with a name for how it differs from the running text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from gmscreen.importers.document.blocks import Block, Box, Heading, Paragraph, PictureBlock, TextTable
from gmscreen.importers.document.pdf.boxes import SHADED
from gmscreen.importers.document.pdf.flow import Boxed, Inset, LineGroup, TextFlow
from gmscreen.importers.document.pdf.headings import usual_look
from gmscreen.importers.document.pdf.lines import TextLine, line_of
from gmscreen.importers.document.pdf.paragraphs import MARKER, is_item
from gmscreen.importers.document.pdf.spans import TypeStyle
from gmscreen.importers.document.pdf.tables import CellGrid
from gmscreen.importers.document.pdf.wording import Wording

_INDENTED = "Indented"
_FEWEST_TEXT_FRAMES = 6


class Styling:
    def __init__(self, body: TypeStyle, wording: Wording) -> None:
        self._body = body
        self._wording = wording
        self._variants: dict[str, list[object]] = {}  # by a style's name, the different looks that would have it

    def blocks(self, flow: TextFlow) -> tuple[Block, ...]:
        return tuple(self._blocks(flow, None, self._text_frames(flow)))

    def _blocks(self, flow: TextFlow, box_look: TypeStyle | None, text_frames: str = "") -> list[Block]:
        """`box_look` is that of most of the text, if the flow is a box's."""
        blocks: list[Block] = []
        indents: list[float] = []  # of the open lists
        for part in flow.parts:
            if isinstance(part, Inset):
                blocks.append(self._inset(part))
            elif isinstance(part, Boxed):
                blocks += self._box(part, text_frames)
            elif part.is_heading:
                lines = _lines_of(part)
                blocks.append(Heading(self._wording.plain(lines), flow.headings.level(lines[0]), part.lines[0].page))
            elif is_item(part.lines[0].line):
                blocks.append(self._item(part, indents))
            else:
                indents.clear()
                self._add_paragraph(blocks, part, box_look)
        return [block for block in blocks if not isinstance(block, Paragraph | Heading) or block.text]

    def _inset(self, inset: Inset) -> Block:
        if not isinstance(inset.content, CellGrid):
            return PictureBlock(inset.content.picture, inset.page)
        heads, *rows = inset.content.rows
        texts = [tuple(map(self._wording.plain, heads)), *(tuple(map(self._wording.marked, row)) for row in rows)]
        return TextTable(tuple(texts), inset.page)

    def _item(self, text: LineGroup, indents: list[float]) -> Paragraph:
        first = text.lines[0]
        lines = _lines_of(text)
        marker = "-"
        if not first.line.has_bullet and (match := MARKER.match(first.line.text)):
            marker = f"{match['number']}." if match["number"] else "-"
            lines[0] = _without_start(first.line, match.end())
        while indents and first.indent < indents[-1] + 0.7 * first.line.look.size:
            indents.pop()
        indents.append(first.indent)
        return Paragraph(self._wording.marked(lines), marker, len(indents) - 1, page=first.page)

    def _add_paragraph(self, blocks: list[Block], text: LineGroup, box_look: TypeStyle | None) -> None:
        lines = _lines_of(text)
        page = text.lines[0].page
        paragraph = Paragraph(self._wording.marked(lines), style=self._type_style(lines, box_look), page=page)
        last = blocks[-1] if blocks else None
        indents = [placed.indent for placed in text.lines]
        size = lines[0].look.size
        if box_look or min(indents) < 0.9 * size or (isinstance(last, Paragraph) and last.marker):
            blocks.append(paragraph)
            return
        style = f"{_INDENTED}, {paragraph.style.lower()}" if paragraph.style else _INDENTED
        paragraph_inside = replace(paragraph, style="")
        if isinstance(last, Box) and last.style == style:
            blocks[-1] = replace(last, blocks=(*last.blocks, paragraph_inside))
        elif len(lines) > 1 and max(indents[1:]) - min(indents) < 0.3 * size:
            blocks.append(Box((paragraph_inside,), style=style, page=page))
        else:
            blocks.append(paragraph)

    def _type_style(self, lines: list[TextLine], box_look: TypeStyle | None) -> str:
        """How the type of all those lines differs from the usual."""
        usual = box_look or self._body
        if any(line.look == usual for line in lines):
            return ""
        looks = {span.look for line in lines for span in line.spans if len(span.text) > 2} or {usual}
        if all(look.italic for look in looks) and not usual.italic:
            return "Italic"
        if box_look:  # a box has its own style
            return ""
        if all(look.bold for look in looks) and not usual.bold:
            return "Bold" if len(lines) > 1 else ""
        if all(look.colour != usual.colour for look in looks):
            return self._numbered("Coloured text", lines[0].look.colour)
        if all(look.family != usual.family for look in looks) and len(lines) > 1 and lines[0].text[0].isalpha():
            return self._numbered("Other typeface", lines[0].look.family)
        return ""

    def _box(self, boxed: Boxed, text_frames: str) -> list[Block]:
        lines = list(_text_lines(boxed.flow))
        blocks = self._blocks(boxed.flow, usual_look(lines) if lines else None)
        if all(isinstance(block, Heading) for block in blocks):  # a banner
            return blocks
        style = self._box_style(boxed)
        if style != text_frames:
            return [Box(tuple(blocks), style=style, page=boxed.page)]
        first = boxed.flow.parts[0]
        if isinstance(first, LineGroup) and len(first.lines) == 1 and len(blocks) > 1:
            line = first.lines[0].line
            if line.look.bold and first.lines[0].indent < line.look.size:
                blocks[0] = Heading(self._wording.plain([line]), boxed.flow.headings.level(line), boxed.page)
        return blocks

    def _box_style(self, boxed: Boxed) -> str:
        name = boxed.box.kind
        lines = list(_text_lines(boxed.flow))
        if lines and all(line.look.italic for line in lines):
            name += ", italic"
        elif len(lines) > 2 and all(line.look.bold for line in lines):
            name += ", bold"
        return self._numbered(name, boxed.box.outline.colour)

    def _text_frames(self, flow: TextFlow) -> str:
        """The style of the frames that hold the running text itself, in a document that is laid out so."""
        boxes = [part for part in flow.parts if isinstance(part, Boxed) and part.box.kind != SHADED]
        lines: Counter[str] = Counter()
        for boxed in boxes:
            lines[self._box_style(boxed)] += len(list(_text_lines(boxed.flow)))
        if len(boxes) < _FEWEST_TEXT_FRAMES:
            return ""
        style, count = lines.most_common(1)[0]
        return style if count > 0.75 * len(list(_text_lines(flow))) else ""

    def _numbered(self, name: str, variant: object) -> str:
        variants = self._variants.setdefault(name, [])
        if variant not in variants:
            variants.append(variant)
        place = variants.index(variant)
        return f"{name} {place + 1}" if place else name


def _lines_of(text: LineGroup) -> list[TextLine]:
    return [placed.line for placed in text.lines]


def _text_lines(flow: TextFlow) -> Iterator[TextLine]:
    for part in flow.parts:
        if isinstance(part, Boxed):
            yield from _text_lines(part.flow)
        elif isinstance(part, LineGroup) and not part.is_heading:
            yield from _lines_of(part)


def _without_start(line: TextLine, letters: int) -> TextLine:
    spans = []
    letters += line.spans[0].text.startswith(" ")
    for span in line.spans:
        if letters < len(span.text):
            spans.append(replace(span, text=span.text[max(letters, 0) :]))
        letters -= len(span.text)
    return line_of(spans, line.drawn)
