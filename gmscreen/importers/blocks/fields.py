"""A block's size and speed."""

import re

from gmscreen.importers.blocks.words import SIZE, SIZE_AND_TYPE
from gmscreen.importers.draft import SIZES, CharacterDraft

_SIZE_INITIALS = "".join(size[0] for size in SIZES)
# “Size: M”, “SZ Medium”, or “; Medium” in a run-in block.
_SIZE_FIELD = re.compile(rf"\b(?:Size|SZ):?\s(?P<labelled>[{_SIZE_INITIALS}]|{SIZE})\b|;\s(?P<run_in>{SIZE})\b")
_SPEED = re.compile(r"\b(?:Speed|Spd)\s?:?\s{0,2}(?:[A-Za-z]{3,6}\s)?(?P<number>\d{1,9})(?P<feet>\s?(?:ft|feet|'|’))?")
# Further down, a size is that of something else, such as what the creature can swallow.
_SIZE_REACH = 500
_FEET_PER_SQUARE = 5


def read_fields(body: str, is_fourth_edition: bool, draft: CharacterDraft) -> None:
    if size := _find_size(body):
        draft.fields["size"] = size
    if speed := _SPEED.search(body):
        feet = int(speed["number"])
        if is_fourth_edition and not speed["feet"]:
            feet *= _FEET_PER_SQUARE
        elif not speed["feet"] and feet % _FEET_PER_SQUARE:
            draft.warn(f"the speed {feet} has no unit, and is read as feet.")
        draft.set_number("speed", feet)


def _find_size(body: str) -> str | None:
    if found := SIZE_AND_TYPE.search(body, 0, _SIZE_REACH):
        size = found["size"].capitalize()
        return size if size in SIZES else "Medium"
    if found := _SIZE_FIELD.search(body, 0, _SIZE_REACH):
        word_or_initial = found["labelled"] or found["run_in"]
        return next(size for size in SIZES if size.startswith(word_or_initial))
    return None
