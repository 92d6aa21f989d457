"""The blocks that may head a room, in every way that a title is written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from gmscreen import names
from gmscreen.importers.adventure.headings import room_name
from gmscreen.importers.adventure.vocabulary import PLACE
from gmscreen.importers.document.blocks import CODE, RULE, Block, Box, Heading, Paragraph
from gmscreen.importers.document.keys import KEY_AND_NAME, WORDED_KEY, has_key, is_title_case
from gmscreen.prose.checks import find_checks


class Rank(IntEnum):
    """The ranks of title below those of a document's own headings."""

    KEYED_LINE = 101  # “A. Sacred Stairs”, bare or bold
    BOLD_LINE = 102  # “Kitchen” in bold, alone on its line or on a checklist
    BARE_LINE = 103  # “Kitchen”, marked only by its shape
    RUN_IN = 104  # the first words of a paragraph or of a list item


class Title(NamedTuple):
    place: int  # of its block
    level: int
    name: str
    rest: str = ""  # the text that follows it in its paragraph
    is_ticked: bool = False  # it has a checklist's box

    @property
    def keyed(self) -> bool:
        return has_key(self.name)

    @property
    def worded(self) -> bool:
        """Whether its key says what it is, as “Room 3” does."""
        return WORDED_KEY.match(self.name) is not None


_TICK_BOX = re.compile(r"\\?\[[ xX]\\?\] +|[☐☑☒] *")
_BOLD_START = re.compile(r"(?P<key>\w{1,4}[.)] +)?(?P<mark>\*\*\*?|__)(?P<name>[^*_]{1,120})(?P=mark)(?P<rest>.*)")
_NAME_THEN_TEXT = re.compile(r"(?P<name>[^.:–—]{2,60}?)(?:[.:]| [–—-]|—) *(?P<rest>\S.*)")
_ASIDE = re.compile(r"\([^()]{1,60}\)")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){3}|…\s*\d+$|\t\d+$")
_STAT_BLOCK_LINE = re.compile(
    r"STR\b|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) .*(?:evil|good|neutral|aligned|alignment)$"
    r"|(?:Armou?r Class|Hit Points|Hit Dice|Challenge|Speed) \d",
    re.IGNORECASE,
)
_LONGEST = 80


def with_titles_apart(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with a paragraph cut before each later line that looks like a room's title."""
    for block in blocks:
        if not isinstance(block, Paragraph) or block.style == CODE or "\n" not in block.text:
            yield block
            continue
        lines = block.text.split("\n")
        starts = [
            place for place in range(1, len(lines)) if _begins_room(lines[place - 1].strip(), lines[place].strip())
        ]
        for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
            text = "\n".join(lines[start:end]).rstrip()
            yield replace(block, text=text, marker="" if start else block.marker)


def _begins_room(above: str, line: str) -> bool:
    if bold := _BOLD_START.match(line):
        name = room_name(f"{bold['key'] or ''}{bold['name']}")
        return has_key(name) or PLACE.search(name) is not None
    breaks_in = len(above) > 30 and (above[-1].isalnum() or above[-1] == ",") and not is_title_case(above)
    if has_key(line):
        return not breaks_in and (WORDED_KEY.match(line) is not None or is_title_case(line.split(". ")[:2][-1]))
    return above.endswith(".") and is_title_case(line) and line[-1:].isalpha() and PLACE.search(line) is not None


def find_titles(blocks: Sequence[Block]) -> list[Title]:
    titles = []
    for place, block in enumerate(blocks):
        title = None
        if isinstance(block, Heading):
            title = Title(place, block.level, room_name(block.text))
        elif isinstance(block, Paragraph) and block.style not in (CODE, RULE):
            title = _in_paragraph(blocks, place, block)
        if title and names.fold(title.name):
            titles.append(title)
    return titles


def _in_paragraph(blocks: Sequence[Block], place: int, paragraph: Paragraph) -> Title | None:
    line, _, more = paragraph.text.partition("\n")
    tick_box = _TICK_BOX.match(line)
    line = line[tick_box.end() if tick_box else 0 :].strip().removesuffix("\\")
    if not line or paragraph.depth or _CONTENTS_ENTRY.search(line[:200]):
        return None
    if paragraph.marker[:1].isalnum():
        line = f"{paragraph.marker} {line}"
    below = blocks[place + 1] if place + 1 < len(blocks) else None
    is_item = bool(paragraph.marker) and not paragraph.marker[0].isalnum()
    # An item that has text of its own beneath it is a title, and one among its like is only an item.
    has_body = bool(more) or not (below is None or (isinstance(below, Paragraph) and below.marker and not below.depth))
    has_body |= isinstance(below, Paragraph) and tick_box is not None and not _TICK_BOX.match(below.text)
    if bold := _BOLD_START.match(line):
        title = _bold(place, bold, stands_alone=not paragraph.marker or (tick_box is not None and has_body))
    elif has_key(line):
        above = _line_of(blocks[place - 1], -1) if place else ""
        title = _keyed(place, line, above, more.partition("\n")[0] or _line_of(below, 0), is_item)
    elif _STAT_BLOCK_LINE.match(line) or (place and not is_item and _line_of(blocks[place - 1], -1)[-1:].isdigit()):
        return None
    else:
        title = _bare(place, line, more, below, is_item and not (tick_box and has_body))
    if title is None:
        return None
    is_ticked = tick_box is not None and has_body and title.level < Rank.RUN_IN
    return title._replace(rest=f"{title.rest}\n{more}".strip(), is_ticked=is_ticked)


def _line_of(block: Block | None, which: int) -> str:
    """The first or the last line of a neighbour, as far as it tells whether a title is one of a list."""
    if not isinstance(block, Paragraph):
        return "…" if block else ""
    lines = f"{block.marker} {block.text}".strip().split("\n")
    return lines[which].strip()


def _bold(place: int, bold: re.Match[str], stands_alone: bool) -> Title | None:
    if find_checks(bold["name"]):
        return None
    name = room_name(f"{bold['key'] or ''} {bold['name']}")
    rest = bold["rest"].lstrip(" .:–—-")
    if has_key(name) and KEY_AND_NAME.sub(r"\g<name>", name) == "" and is_title_case(rest) and rest[-1:].isalpha():
        return Title(place, Rank.RUN_IN, room_name(bold[0]))  # Only its key is bold.
    if not stands_alone or (rest and not _ASIDE.fullmatch(rest)):
        return Title(place, Rank.RUN_IN, name, rest)
    if has_key(name):
        return Title(place, Rank.KEYED_LINE, name, rest)
    is_label = ":" in bold["name"] or bold["rest"].startswith(":") or bold["name"].endswith(("?", "!"))
    return Title(place, Rank.RUN_IN if is_label and not PLACE.search(name) else Rank.BOLD_LINE, name, rest)


def _bare(place: int, line: str, more: str, below: Block | None, is_item: bool) -> Title | None:
    """A title that only its shape and its neighbours mark."""
    if len(line) > 50 or not line[0].isupper() or line[-1] in ".,;!?" or re.search(r"[+|;]|: |\d$", line):
        return None
    if is_item:
        has_nested = isinstance(below, Box) or (isinstance(below, Paragraph) and below.depth > 0)
        return Title(place, Rank.RUN_IN, room_name(line)) if has_nested else None
    text = more.partition("\n")[0].strip() or _line_of(below, 0)
    has_text = len(text) > max(30, len(line)) or text.startswith("- ") or text.endswith(".") or isinstance(below, Box)
    if has_text and len(line.split()) <= 6 and not text[:1].islower():
        return Title(place, Rank.BARE_LINE, room_name(line))
    return None


def _keyed(place: int, line: str, above: str, below: str, is_item: bool) -> Title | None:
    parts = KEY_AND_NAME.match(line)
    if parts is None:
        return None
    name = parts["name"]
    is_worded = WORDED_KEY.match(line) is not None
    if not is_worded and not name[:1].isupper():
        return None
    is_plain_number = parts["key"].isdigit()
    if is_plain_number and not parts["mark"] and not name.isupper():
        return None  # “3 Orc Warriors”
    run_in = _NAME_THEN_TEXT.match(name)
    if run_in and is_title_case(run_in["name"]) and not is_title_case(run_in["rest"]):
        return Title(place, Rank.RUN_IN, room_name(line[: parts.start("name")] + run_in["name"]), run_in["rest"])
    is_sentence = len(line) > _LONGEST or (line[-1] in ".,;!?" and not is_title_case(name))
    if is_sentence or find_checks(line):
        return Title(place, Rank.RUN_IN, room_name(parts["key"]), name) if is_worded and parts["mark"] else None
    is_listed = any(has_key(other) and len(other) <= _LONGEST and other[-1] != "." for other in (above, below))
    is_table_row = is_plain_number and parts["mark"] == ":" and not is_title_case(name)
    if not below or (is_listed and not is_worded) or is_table_row:
        return None
    # A plain number may as well begin an item of a list, so it has to prove itself as a run-in title does.
    is_doubtful = (is_item or is_plain_number) and not is_worded
    return Title(place, Rank.RUN_IN if is_doubtful else Rank.KEYED_LINE, room_name(line))
