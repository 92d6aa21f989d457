"""Keeping a text that is too long for its scene, by carrying the rest over into notes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gmscreen import limits, names
from gmscreen.engine.request import Request
from gmscreen.features.scenes.editing import AddScene, EditScene
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene
from gmscreen.prose.blocks.model import Block, Texts, TextSpan, joined
from gmscreen.prose.blocks.reading import Reading, read_blocks
from gmscreen.prose.blocks.writing import write_blocks

if TYPE_CHECKING:
    from gmscreen.catalogue import AnyRequest

_PIECE = limits.TEXT // 10  # letters of a paragraph that still fit however many of them need escapes
_CONTINUED = ", continued"


def with_overflow(campaign: Campaign, scene: Scene, texts: Texts) -> Request:
    """The one step that gives the scene as much of the texts as fits, and makes notes of the rest."""
    from gmscreen.catalogue import Together

    first, *rest = _parts(read_blocks(texts))
    requests: list[AnyRequest] = [EditScene(scene.id, notes=first.notes, read_aloud=first.read_aloud)]
    taken = [each.name for each in campaign.scenes.values()]
    for number, part in enumerate(rest, campaign.next_id):
        taken.append(names.unused(scene.name[: limits.NAME - len(_CONTINUED)] + _CONTINUED, taken))
        note = EditScene(number, notes=part.notes, read_aloud=part.read_aloud, chapter=scene.chapter, is_note=True)
        requests += (AddScene(taken[-1]), note)
    return Together("Long text continued in a note", tuple(requests))


def _parts(reading: Reading) -> Iterator[Texts]:
    """Texts that each fit. They are cut between blocks, so that no comment or box is left open."""
    blocks = [piece for block in reading.blocks for piece in _pieces(block)]
    while blocks:
        count = len(blocks)
        while (length := max(map(len, texts := write_blocks(blocks[:count], reading)))) > limits.TEXT and count > 1:
            count = max(1, min(count - 1, count * limits.TEXT // length))
        yield texts
        blocks = blocks[count:]
        if blocks and blocks[0].kind == "row":
            blocks[0] = blocks[0]._replace(kind="header")


def _pieces(block: Block) -> Iterator[Block]:
    """A block, or several if it is very long."""
    if len(block.text) <= limits.TEXT // 2:
        yield block
        return
    if len(block.cells) > 1:
        block = Block(cells=(joined(span for cell in block.cells for span in (*cell, TextSpan(" "))),), box=block.box)
    letters = [span._replace(text=letter) for span in block.cells[0] for letter in span.text]
    while letters:
        end = _end_of_piece(letters)
        yield block._replace(cells=(joined(letters[:end]),))
        letters = letters[end:]


def _end_of_piece(letters: Sequence[TextSpan]) -> int:
    if len(letters) <= _PIECE:
        return len(letters)
    return next((end for end in range(_PIECE, 0, -1) if letters[end - 1].text.isspace()), _PIECE)
