"""A block that gives hit points for several strengths of one creature: “Common 34 HP. Princely 68 HP.”"""

import re
from collections.abc import Iterator
from copy import copy

from gmscreen.importers.blocks.figures import NUMBER_AND_HP
from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.older_powers.reading import read_older_powers

_MOST_VARIANTS = 6
_FOURTH_ATTACK = re.compile(r"\+\d{1,2} vs\.? (?:AC|Fort|Ref|Will)")


def variants_of(draft: CharacterDraft) -> Iterator[CharacterDraft]:
    """A creature for each strength, such as “Princely Wight”, since that is what the rooms call it."""
    found = [each for each in NUMBER_AND_HP.finditer(draft.block) if each["variant"]] if " HP" in draft.block else []
    if not 2 <= len(found) <= _MOST_VARIANTS:
        return
    # Under a block that has its attack already, what follows a strength is that strength's alone.
    listed_last = _FOURTH_ATTACK.search(draft.block, 0, found[0].start()) is not None
    ends = [*(each.start() for each in found[1:]), len(draft.block)]
    for each, end in zip(found, ends, strict=True):
        variant = copy(draft)
        variant.name = f"{each['variant']} {draft.name}"
        variant.fields = dict(draft.fields)
        variant.warnings = []
        variant.set_number("hp", int(each["number"]))
        # Only its own hit points stay, so that the text gives the same creature when it is read again.
        block = NUMBER_AND_HP.sub(f"{each['number']} HP", draft.block[: found[0].end()])
        block += draft.block[each.end() : end].rstrip() if listed_last else draft.block[found[-1].end() :]
        variant.keep_block(f"{each['variant']} {block}")
        if listed_last:
            variant.repertoire, _, _ = read_older_powers(variant.block, True)
        yield variant
