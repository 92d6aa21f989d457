"""Copying and pasting. Of a rich text only what Markdown can save is kept, and pasted Markdown is formatted."""

import re

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextCursor, QTextDocument

from gmscreen.prose.blocks.model import FIRST_BOX, Block, Texts, TextSpan, joined
from gmscreen.prose.blocks.reading import read_blocks
from gmscreen.prose.blocks.writing import as_markdown

from .document import blocks_of, box_of, insert_blocks, insert_spans, styles_of, table_at
from .shaping import make_room, one_step, unused_box

_OWN_TYPE = "application/x-gmscreen-markdown"
_MARKDOWN = re.compile(r"%%|<!--|\*\*\S|\[\[|\[!\w|^#{1,6} |^> ", re.MULTILINE)


def copied(cursor: QTextCursor) -> QMimeData:
    """The selection as Markdown too, so that a comment is still one wherever it is pasted."""
    document = QTextDocument()
    QTextCursor(document).insertFragment(cursor.selection())
    blocks = blocks_of(document)
    if len(blocks) == 1:
        blocks = [Block(cells=blocks[0].cells[:1])] if len(blocks[0].cells) == 1 else blocks
    markdown = as_markdown(blocks)
    plain = cursor.selection().toPlainText()
    has_secrets = any(span.is_for_gm for block in blocks for cell in block.cells for span in cell)
    data = QMimeData()
    data.setText(markdown if has_secrets else plain)
    data.setData(_OWN_TYPE, _with_spaces_of(plain, markdown).encode(errors="replace"))
    return data


def _with_spaces_of(plain: str, markdown: str) -> str:
    return " " * plain.startswith(" ") + markdown + " " * plain.endswith(" ")


def _read(data: QMimeData) -> tuple[str, list[Block]]:
    """The text as it came, and its blocks."""
    text = data.text()
    if data.hasFormat(_OWN_TYPE):
        text = bytes(data.data(_OWN_TYPE).data()).decode(errors="replace")
    elif data.hasHtml() and not _MARKDOWN.search(text):
        document = QTextDocument()
        document.setHtml(re.sub(r"(?i)<(?:img|link)\b[^>]*>", "", data.html()))
        return text, [_unbolded(block) for block in blocks_of(document) if not block.is_blank]
    return text, read_blocks(Texts("", text.strip())).blocks


def _unbolded(block: Block) -> Block:
    """HTML's headings are bold letter by letter, and ours by their kind."""
    if block.kind not in ("heading", "header"):
        return block
    cells = (joined(span._replace(styles=span.styles - {"strong"}) for span in cell) for cell in block.cells)
    return block._replace(cells=tuple(cells))


def paste(cursor: QTextCursor, data: QMimeData) -> None:
    text, blocks = _read(data)
    is_comment = "comment" in styles_of(cursor.charFormat())
    with one_step(cursor):
        cursor.removeSelectedText()
        if table_at(cursor) or is_comment or [block.shape for block in blocks] in ([], [Block()]):
            words = [span for block in blocks for cell in block.cells for span in (TextSpan(" "), *cell)][1:]
            spans = (
                [TextSpan(" " * text.startswith(" ")), *words, TextSpan(" " * text.endswith(" "))]
                if words
                else [TextSpan(text)]
            )
            extra = styles_of(cursor.charFormat()) & {"comment"} if is_comment else frozenset()
            insert_spans(cursor, joined(span._replace(styles=span.styles | extra) for span in spans))
        else:
            blocks = _boxed(blocks, box_of(cursor.block()), unused_box(cursor))
            make_room(cursor)
            insert_blocks(cursor, blocks)


def _boxed(blocks: list[Block], around: int, unused: int) -> list[Block]:
    """Plain paragraphs join the box that they are pasted into. A text that has boxes or asides keeps its own shape."""
    if any(block.box or block.quotes for block in blocks):
        return [block._replace(box=block.box and block.box - FIRST_BOX + unused) for block in blocks]
    return [block._replace(box=around) for block in blocks]
