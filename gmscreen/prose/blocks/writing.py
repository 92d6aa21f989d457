"""Writing edited blocks back as a room's Markdown. A block that was not changed keeps its source."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, takewhile

from gmscreen.prose.blocks.inline import write_code, write_spans
from gmscreen.prose.blocks.model import ITEMS, ROWS, Block, Sourced, Spans, Texts
from gmscreen.prose.blocks.reading import Reading, read_blocks
from gmscreen.prose.comments import marked_comments
from gmscreen.prose.formatted import formatted
from gmscreen.prose.markdown import READ_ALOUD_MARK

# All that stands before a block's words: the marks of quotes, lists, a heading and a callout.
_HEAD = re.compile(r"(?P<nest>[ \t>]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+[ >]*)*)(?:#{1,6} +)?(?:\[![\w-]+\][+-]?[\s>]*)?")
_ITEM = re.compile(r"(?P<indent> *)(?:(?P<bullet>[-+*])|(?P<number>\d{1,9})(?P<stop>[.)])) +")
_MARKED = re.compile(rf"^[ \t>]*{re.escape(READ_ALOUD_MARK)}", re.IGNORECASE)
_REACHES_FAR = re.compile(r"%%|<!--|-->|```|~~~")  # what can change the meaning of all that follows it
_LONG = 40  # blocks
_KEPT_NEAR = 3  # unchanged blocks on either side of an edit, which are read back with it


def write_blocks(blocks: Sequence[Block], original: Reading) -> Texts:
    """The texts for these blocks, which were edited from `original`.

    Old source can mean something else beside new neighbours, as a comment that was never closed does. So the result
    is read back, and more of it is written afresh until it says what the blocks say.
    """
    blocks = [block for block in blocks if not block.is_blank]
    if blocks == original.blocks:
        return original.texts
    careful = _written(blocks, original, keeps_gaps=True)
    if _says_near_edits(blocks, original) or _says(careful, blocks):
        return careful
    afresh = _written(blocks, original, keeps_source=False)
    meant = read_blocks(afresh).blocks
    candidates = (careful, _written(blocks, original))
    return next((texts for texts in candidates if _says(texts, meant)), afresh)


def as_markdown(blocks: Sequence[Block]) -> str:
    """The blocks as one text, in which every box is a marked quote."""
    return _BlockWriter((), is_passage=False).write([block for block in blocks if not block.is_blank], {})


def outline(blocks: Sequence[Block]) -> list[object]:
    """What blocks say, and to whom, without their spacing and styles."""
    told: list[object] = []
    for box, group in groupby((block for block in blocks if not block.is_blank), key=lambda block: block.box):
        told.append(bool(box))
        for block in group:
            said = ["".join(_letters(cell, for_gm=False)) for cell in block.cells]
            kept = "".join(letters for cell in block.cells for letters in _letters(cell, for_gm=True))
            told.append((block.kind, said, kept))
    return told


def _letters(spans: Spans, *, for_gm: bool) -> list[str]:
    return ["".join(span.text.split()) for span in spans if span.is_for_gm == for_gm]


def _says(texts: Texts, blocks: Sequence[Block]) -> bool:
    """Whether the texts read back as these blocks, and the players would be shown just what is in the boxes."""
    boxed = (cell for block in blocks if block.box for cell in block.cells)
    aloud = "".join(letters for cell in boxed for letters in _letters(cell, for_gm=False))
    shown = "".join(formatted(*texts).passages)
    is_same = list(filter(str.isalpha, aloud)) == list(filter(str.isalpha, shown))
    return is_same and outline(read_blocks(texts).blocks) == outline(blocks)


def _says_near_edits(blocks: list[Block], original: Reading) -> bool:
    """Whether a long text reads back right without its untouched stretches, which are slow to parse again."""
    old = original.notes
    if len(old) < _LONG:
        return False
    left_out = _untouched(blocks, old)
    old_places = set(left_out.values())
    notes = tuple(each for was, each in enumerate(old) if was not in old_places)
    tail = original.texts.notes[sum(len(each.gap) + len(each.source) for each in old) :]
    texts = original.texts._replace(notes="".join(each.gap + each.source for each in notes) + tail)
    kept = [block for place, block in enumerate(blocks) if place not in left_out]
    return bool(left_out) and _says(_written(kept, Reading(texts, original.read_aloud, notes), keeps_gaps=True), kept)


def _untouched(new: Sequence[Block], old: Sequence[Sourced]) -> dict[int, int]:
    """Unchanged blocks, far from any edit, without which the rest parses as before. Each is given with its old place.

    A stretch runs from just after one block up to another of the same shape, so the parser is left as it was found.
    """
    untouched: dict[int, int] = {}
    for change, old_start, old_end, start, _ in _changes(new, old):
        since: dict[Block, int] = {}  # the last place of each shape
        for was in range(old_start + _KEPT_NEAR, old_end - _KEPT_NEAR) if change == "equal" else ():
            each = old[was]
            shape = each.block.shape
            if _REACHES_FAR.search(each.gap + each.source):
                since = {}
            elif shape in since:
                first = since[shape] + 1
                untouched |= {place - old_start + start: place for place in range(first, was + 1)}
                since = {shape: was}
            else:
                since[shape] = was
    return untouched


def _changes(new: Sequence[Block], old: Sequence[Sourced]) -> Sequence[tuple[str, int, int, int, int]]:
    return SequenceMatcher(None, [each.block for each in old], new, autojunk=False).get_opcodes()


def _written(blocks: list[Block], original: Reading, *, keeps_gaps: bool = False, keeps_source: bool = True) -> Texts:
    """A box at the very top is the scene's read-aloud text, unless it was one of the notes' own."""
    top = blocks[0].box if blocks and all(each.block.box != blocks[0].box for each in original.notes) else 0
    aloud = list(takewhile(lambda block: top and block.box == top, blocks))
    parts = ((aloud, original.read_aloud, True), (blocks[len(aloud) :], original.notes, False))
    texts = []
    for (new, old, is_passage), text in zip(parts, original.texts, strict=True):
        if keeps_gaps and new == [each.block for each in old]:
            texts.append(text)
            continue
        origins = _origins(new, old) if keeps_source else {}
        if not keeps_gaps:
            origins = {place: was for place, was in origins.items() if not _is_left_open(old[was].source)}
        written = _BlockWriter(old, is_passage=is_passage, keeps_gaps=keeps_gaps).write(new, origins)
        if keeps_gaps and old and origins.get(len(new) - 1) == len(old) - 1:
            written += text[sum(len(each.gap) + len(each.source) for each in old) :]
        texts.append(written.strip())
    return Texts(*texts)


def _is_left_open(source: str) -> bool:
    return any(source[start:end] in (f"%%{words}", f"<!--{words}") for start, end, words in marked_comments(source))


def _origins(new: Sequence[Block], old: Sequence[Sourced]) -> dict[int, int]:
    """For each block that is as it was, or whose words alone have changed, which of the old ones it is."""
    origins: dict[int, int] = {}
    for _, old_start, old_end, start, end in _changes(new, old):
        for was, place in zip(range(old_start, old_end), range(start, end), strict=False):
            if old[was].block == new[place] or old[was].block.shape == new[place].shape:
                origins[place] = was
    return origins


class _BlockWriter:
    def __init__(self, old: Sequence[Sourced], *, is_passage: bool, keeps_gaps: bool = False) -> None:
        self._old = old
        self._is_passage = is_passage
        self._keeps_gaps = keeps_gaps
        self._items: list[re.Match[str]] = []  # the mark of the last item of each open list

    def write(self, blocks: Sequence[Block], origins: Mapping[int, int]) -> str:
        parts: list[str] = []
        before: Block | None = None
        was_before: int | None = -1
        for place, block in enumerate(blocks):
            was = origins.get(place)
            opens_box = self._is_quoted_box(block) and (before is None or before.box != block.box)
            if was is not None and not opens_box and _MARKED.match(self._old[was].source) and block.box:
                was = None
            source = self._fresh(block) if was is None else self._revised(block, self._old[was])
            if self._keeps_gaps and was is not None and was - 1 == was_before:
                gap = self._old[was].gap
            else:
                gap = self._gap(before, block)
                if opens_box and not _MARKED.match(source):
                    gap += f"> {READ_ALOUD_MARK}\n" + ("" if self._runs_on(block) else ">\n")
            parts += (gap, source)
            self._note_item(block, source)
            before = block
            was_before = was
        return "".join(parts)

    def _is_quoted_box(self, block: Block) -> bool:
        return bool(block.box) and not self._is_passage

    def _runs_on(self, block: Block) -> bool:
        """Whether it can follow the box's mark without an empty line."""
        return block.kind == "text" and not block.quotes and not block.cells[0][0].is_for_gm

    def _quote_marks(self, block: Block) -> str:
        return "> " * (block.quotes + self._is_quoted_box(block))

    def _gap(self, before: Block | None, block: Block) -> str:
        if before is None:
            return ""
        if before.box != block.box:
            return "\n\n"
        is_next_item = block.kind in ITEMS and before.kind in ITEMS and (block.depth <= before.depth or block.level < 2)
        if before.quotes == block.quotes and (is_next_item or (block.kind == "row" and before.kind in ROWS)):
            return "\n"
        return f"\n{self._quote_marks(min(before, block, key=lambda each: each.quotes)).rstrip()}\n"

    def _note_item(self, block: Block, source: str) -> None:
        item = _ITEM.match(re.sub(r"^(?: {0,3}> ?)+", "", source).expandtabs(4)) if block.kind in ITEMS else None
        self._items = [*self._items[: block.depth - 1], item] if item else self._items[: block.depth]

    def _fresh(self, block: Block) -> str:
        parents = self._items[: max(0, block.depth - (block.kind in ITEMS))]
        nest = self._quote_marks(block) + " " * (parents[-1].end() if parents else 0)
        sibling = self._items[len(parents)] if len(self._items) > len(parents) else None
        if block.kind == "bullet":
            nest += f"{(sibling and sibling['bullet']) or '-'} "
        elif block.kind == "number" and sibling and sibling["number"]:
            nest += f"{int(sibling['number']) + 1}{sibling['stop']} "
        elif block.kind == "number":
            nest += f"{block.level}. "
        return _lines(block, nest + ("#" * block.level + " " if block.kind == "heading" else ""), nest)

    def _revised(self, block: Block, old: Sourced) -> str:
        """The old source, or the new words behind the old marks."""
        if block == old.block:
            return old.source
        head = _HEAD.match(old.source)
        is_aside = all(span.is_for_gm for span in old.block.cells[0]) and old.block.kind == "text"
        if head is None or is_aside or (block.kind == "heading" and "#" not in head[0]):
            return self._fresh(block)
        if block.kind == "code":
            fence = re.match(r"(?:`{3,}|~{3,})([^`\r\n]*)", old.source[head.end() :])
            return _lines(block, head["nest"], head["nest"], fence[1]) if fence else self._fresh(block)
        marks = head[0] if ">" in head[0] or block.kind == "heading" else head["nest"]
        written = _lines(block, marks, head["nest"])
        rule = old.source.rpartition("\n")[2]
        if block.kind == "header" and re.fullmatch(r"[\s>|:-]+", rule):
            return written.rpartition("\n")[0] + "\n" + rule
        return written


def _lines(block: Block, head: str, nest: str, language: str = "") -> str:
    """A block's Markdown. `head` starts its first line, and the others are nested as deep as `nest`."""
    if block.kind == "rule":
        body = "***"
    elif block.kind == "code":
        code = write_code(block.cells[0])
        fence = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
        body = f"{fence}{language}\n{code}\n{fence}"
    elif block.kind in ROWS:
        cells = (_one_line(cell).replace("|", "\\|") for cell in block.cells)
        body = f"| {' | '.join(cells)} |" + ("\n" + "| --- " * len(block.cells) + "|" if block.kind == "header" else "")
    elif block.kind == "heading":
        body = re.sub(r"(?<= )#(?=#*$)", r"\\#", _one_line(block.cells[0]))
    else:
        body = write_spans(block.cells[0])
    return head + re.sub(r"[\r\n]", "\n" + re.sub(r"[^>\s]", " ", nest), body)


def _one_line(spans: Spans) -> str:
    return write_spans(tuple(span._replace(text=span.text.replace("\n", " ")) for span in spans))
