"""Reading a page of the 3.5 SRD."""

import re

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.importers.blocks.stat_blocks import read_named_blocks
from gmscreen.importers.draft import check_count, finish
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.importers.srd_pages.creatures import page_creatures
from gmscreen.importers.srd_pages.dragons import page_dragons
from gmscreen.importers.srd_pages.page import page_pieces
from gmscreen.importers.srd_pages.spells import page_spells
from gmscreen.rules.ruleset import RuleSet

_PAGE_START = re.compile(
    r"\ufeff?\s*+(?:<\?xml[^>]{0,200}>\s*+)?(?:<!--[^>]{0,500}>\s*+){0,5}<(?:!doctype html|html|body|h[1-6])\b",
    re.IGNORECASE,
)
_OF_THE_SRD = re.compile(r"Hit Dice[^(]{0,12}?<|Hit Dice \(hp\)|\bLevel:?\s{0,3}</")


def read_srd_page(text: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """The creatures and spells of a web page. None if the text is no such page."""
    if not (_PAGE_START.match(text) and _OF_THE_SRD.search(text)):
        return None
    check_count(text.count("Hit Dice:"))
    try:
        pieces = page_pieces(text)
    except AssertionError:  # how the standard parser rejects a broken declaration
        raise Refusal("This web page is damaged, and could not be read.") from None
    warnings: list[str] = []
    blocks = [*page_creatures(pieces), *page_dragons(pieces, warnings)]
    check_count(len(blocks))
    drafts = read_named_blocks(blocks, rules, warnings, progress)
    spells = tuple(page_spells(pieces, warnings))
    if drafts:
        return replace(finish(drafts, warnings), spells=spells)
    return CharactersRead((), tuple(warnings), spells=spells) if spells else None
