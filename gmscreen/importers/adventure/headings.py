"""The lines that may head a room, in every way that a heading is written."""

import re
from enum import IntEnum
from typing import NamedTuple

from gmscreen import limits, names
from gmscreen.importers.adventure.inline import unmarked
from gmscreen.prose.checks import find_checks


class HeadingRank(IntEnum):
    """The ranks of heading below Markdown's own six."""

    KEYED_LINE = 7  # “A. Sacred Stairs”, bare or bold
    TITLE_LINE = 8  # “Kitchen”, likewise
    RUN_IN = 9  # the first words of a paragraph or of a list item


class Heading(NamedTuple):
    line: int
    level: int
    name: str
    rest: str = ""  # the text that follows a run-in heading on its line

    @property
    def keyed(self) -> bool:
        return has_key(self.name)

    @property
    def worded(self) -> bool:
        """Whether its key says what it is, as “Room 3” does."""
        return _WORDED_KEY.match(self.name) is not None


_CODE = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[.-]\d{1,3})?[A-Za-z]?"
_WORDED = rf"(?i:room|area|scene|location|encounter|hex|zone|chamber)s? ?#?(?:{_CODE}|[A-Z]|[IVX]{{1,5}})\b"
_WORDED_KEY = re.compile(_WORDED)
_KEY = rf"(?:{_WORDED}|#?{_CODE}(?:(?:,? ?(?:&|and) |, ?){_CODE}){{0,9}}(?![\w%+'’])|(?:[A-Z]|[IVX]{{1,5}})(?=[.):]))"
_MEASURE = r"(?i:ft|feet|foot|gp|sp|cp|pp|xp|hp|miles?|hours?|minutes?|rounds?|days?|[ap]m|or)\b"
_KEYED = re.compile(
    rf"(?!\d*[dD]\d+(?![.:]))(?!DC|CR|EL|AC|HP|XP){_KEY}(?:$|[.):](?!\d)| ?[–—]| -| (?!{_MEASURE})[^a-z])"
)
_KEY_AND_NAME = re.compile(rf"(?P<key>{_KEY})(?P<mark>[.):]| ?[–—-])? *(?P<name>.*)")
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_BOLD_START = re.compile(
    r"(?:[-*+] +|(?P<number>\d{1,4}[.)]) +)?(?P<mark>\*\*\*?|__)(?P<name>[^*_]{1,120})(?P=mark)(?P<rest>.*)"
)
_NAME_THEN_TEXT = re.compile(r"(?P<name>[^.:–—]{2,60}?)(?:[.:]| [–—-]|—) *(?P<rest>\S.*)")
_ITEM = re.compile(r"[-*+] +")
_NESTED_ITEM = re.compile(r"\s+(?:[-*+>]|\d+\.) ")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){3}|…\s*\d+$|\t\d+$")
_EMOJI = re.compile("[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d]*")
_LONGEST = 80


def find_headings(lines: list[str]) -> list[Heading]:
    headings = []
    is_marked_up = has_hash_headings(lines)
    in_code = False
    fences = sum(line.startswith("```") for line in lines)
    for place, line in enumerate(lines):
        if line.startswith("```") and fences % 2 == 0:
            in_code = not in_code
        elif line.strip() and not in_code:
            heading = _marked(place, line) or _bare(lines, place, is_marked_up)
            if heading and names.fold(heading.name):
                headings.append(heading)
    return headings


def has_key(name: str) -> bool:
    return _KEYED.match(name) is not None


def has_hash_headings(lines: list[str]) -> bool:
    return any(_HASHES.match(line) for line in lines)


def room_name(text: str) -> str:
    """A heading's words, without markup or emoji."""
    text = re.sub(r"\{#[\w-]+\}$", "", unmarked(text[: limits.NAME * 10]).strip())
    return names.one_line(_EMOJI.sub("", text)).rstrip(" #:.–—-")[: limits.NAME].strip()


def _marked(place: int, line: str) -> Heading | None:
    if hashes := _HASHES.match(line):
        return Heading(place, len(hashes[1]), room_name(hashes[2]))
    bold = _BOLD_START.match(line)
    if bold is None or find_checks(bold["name"]):
        return None
    name = room_name(f"{bold['number'] or ''} {bold['name']}")
    rest = bold["rest"].lstrip(" .:–—-")
    heading = Heading(place, HeadingRank.RUN_IN, name, rest)
    if rest or not line.startswith(("**", "__")):
        return heading
    return heading._replace(level=HeadingRank.KEYED_LINE if heading.keyed else HeadingRank.TITLE_LINE)


def _bare(lines: list[str], place: int, is_marked_up: bool) -> Heading | None:
    """A heading that only its shape and its neighbours mark."""
    line = lines[place].strip()
    if is_marked_up and lines[place][0].isspace():
        return None
    above = lines[place - 1].strip() if place else ""
    below = next((other for other in lines[place + 1 : place + 4] if other.strip()), "")
    is_item = _ITEM.match(line) is not None
    line = _ITEM.sub("", line, count=1) if is_item else line
    breaks_in = len(above) > 30 and (above[-1].isalnum() or above[-1] == ",") and not _ITEM.match(above.lstrip())
    if _CONTENTS_ENTRY.search(line[:200]) or (breaks_in and not _is_title(above) and not line.isupper()):
        return None
    if _KEYED.match(line):
        return _keyed(place, line, above, below, is_item)
    if len(line) > 50 or not line[0].isupper() or line[-1] in ".,;!?" or re.search(r"[+|;]|: |\d$", line):
        return None
    if is_item:
        return Heading(place, HeadingRank.RUN_IN, room_name(line)) if _NESTED_ITEM.match(below) else None
    stands_clear = not above or above[-1] in '.!?"”)'
    has_text = len(below) > max(30, len(line)) or _ITEM.match(below.lstrip()) or below.endswith(".")
    if stands_clear and has_text and len(line.split()) <= 6 and not below.lstrip()[0].islower():
        return Heading(place, HeadingRank.TITLE_LINE, room_name(line))
    return None


def _keyed(place: int, line: str, above: str, below: str, is_item: bool) -> Heading | None:
    parts = _KEY_AND_NAME.match(line)
    if parts is None:
        return None
    name = parts["name"]
    is_worded = _WORDED_KEY.match(line) is not None
    if not is_worded and not name[:1].isupper():
        return None
    is_plain_number = parts["key"].isdigit()
    if is_plain_number and not parts["mark"] and not name.isupper():
        return None  # “3 Orc Warriors”
    run_in = _NAME_THEN_TEXT.match(name)
    if run_in and _is_title(run_in["name"]) and not _is_title(run_in["rest"]):
        heading_text = line[: parts.start("name")] + run_in["name"]
        return Heading(place, HeadingRank.RUN_IN, room_name(heading_text), run_in["rest"])
    is_sentence = len(line) > _LONGEST or (line[-1] in ".,;!?" and not _is_title(name))
    if is_sentence or find_checks(line):
        return (
            Heading(place, HeadingRank.RUN_IN, room_name(parts["key"]), name) if is_worded and parts["mark"] else None
        )
    is_listed = any(_KEYED.match(other) and len(other) <= _LONGEST and other[-1] != "." for other in (above, below))
    if not below or (is_listed and not is_worded) or (is_plain_number and parts["mark"] == ":" and not _is_title(name)):
        return None
    # A plain number may as well begin an item of a list, so it has to prove itself as a run-in heading does.
    is_doubtful = (is_item or is_plain_number) and not is_worded
    return Heading(place, HeadingRank.RUN_IN if is_doubtful else HeadingRank.KEYED_LINE, room_name(line))


def _is_title(text: str) -> bool:
    words = text[:200].split()
    if len(words) > 8 or text[:1].islower():
        return False
    return all(not word[0].islower() or word in ("with", "from", "under") or len(word) <= 3 for word in words)
