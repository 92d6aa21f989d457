"""A block's name, found by walking back from its first landmark."""

import re
from typing import NamedTuple

from gmscreen.importers.blocks.words import CLOSING_WORDS, LABEL, SIZE, SIZE_AND_TYPE

_LINKS = frozenset(("of", "the", "de", "von", "van", "du", "la", "al", "in", "on", "that", "and"))
_RATING = re.compile(r"[(\[]?\b(?:CR|Challenge Rating):?\s?(?:[\d½⅓¼⅙⅛]|-)")
_EXPERIENCE = re.compile(r"\(?\bXP:?\s?\d")
_SEX = re.compile(r"\b(?:[Ff]em|[Mm])ale\b")
# Race and class, as in “Half-elf ranger 2/rogue 1”.
_CALLING = re.compile(
    r"(?:\b[A-Z][^\s]{0,30}\s)(?:[a-z(][^\s]{0,30}\s){1,6}\d{1,2}(?:/[a-z\s]{1,30}\d{1,2}){0,4}(?:\s\([^()]{0,60}\))?$"
)
_LONGEST = 120


class Title(NamedTuple):
    name: str
    start: int
    guessed: bool = False


def title(lead: str, landmark: str, fresh: bool, columns: int = 1) -> Title:
    """`lead` is the text up to the landmark. It is `fresh` unless it starts in the middle of another block."""
    if landmark in ("rating", "run_in"):
        return _last_name(_before_description(lead, landmark), fresh)
    head = lead
    for _ in range(0 if landmark == "level" else columns):
        head = _before_size(head)
    if landmark in ("init", "scores"):
        head = _before_rating(head, fresh)
    paragraph = head.rstrip().rpartition("\n\n")[2]
    start = len(head.rstrip()) - len(paragraph)
    if columns > 1 and _opens(head, start, fresh) and not LABEL.search(paragraph):
        # The names of a whole table are often too long for one line.
        return Title(paragraph.replace("-\n", "-"), start)
    found = _last_name(head, fresh)
    # “Large Giant” on its own is the name, and not the size of a nameless thing.
    return found if found.name else _last_name(lead, fresh)


def _last(pattern: re.Pattern[str], text: str, reach: int) -> re.Match[str] | None:
    found = list(pattern.finditer(text, max(0, len(text) - reach)))
    return found[-1] if found else None


def _before_size(lead: str) -> str:
    size = _last(SIZE_AND_TYPE, lead, 200) or _last(re.compile(rf"(?<=\w\n)(?:{SIZE})\b[^\n]*\s*$"), lead, 200)
    return lead[: size.start()] if size else lead


def _before_rating(head: str, fresh: bool) -> str:
    head = head.rstrip()
    for pattern in (_RATING, _EXPERIENCE):
        found = _last(pattern, head, 240)
        if found and not LABEL.search(head, found.end()):
            return head[: found.start()]
    above, _, line = head.rpartition("\n")
    before = _last_name(above, fresh)
    named_above = before.name and not before.guessed and _is_title(before.name) and not above.endswith("\n")
    if named_above and (_SEX.match(line) or not _is_title(line) or (before.start == 0 and line[-1:].isdigit())):
        return above
    calling = _last(_CALLING, head, 160)
    return head[: calling.start()] if calling and _last_name(head[: calling.start()], fresh).name else head


def _before_description(lead: str, landmark: str) -> str:
    """A run-in block goes “Name: Male human rogue 3;” or “Name, Male Human Rogue3”."""
    if landmark == "run_in" and (rest := re.search(r";[^\n]{0,120}$", lead)):
        lead = lead[: rest.start()]
    lead = lead.rstrip(" \n\t;:,")
    for pattern in (rf"[:,(]\s?{_SEX.pattern}", r":[^:;.]*$", r",[^,:;.\n]*[\d)]$"):
        found = _last(re.compile(pattern), lead, 120)
        if found and not any(label.end() == found.start() for label in LABEL.finditer(lead)):
            return lead[: found.start()]
    return lead


def _is_title(line: str) -> bool:
    return all(not word[0].islower() or word in _LINKS for word in line.split())


def _last_name(head: str, fresh: bool) -> Title:
    head = re.sub(r"Abilities\s?:?\s*$", "", head).rstrip(" \n\t:;,.|-")
    start = head.rfind("\n") + 1
    if start > 1:
        above = head.rfind("\n", 0, start - 1) + 1
        line = head[above : start - 1]
        if line.count("(") > line.count(")") or (_opens(head, above, fresh) and line.endswith((",", "-"))):
            start = above
    line = head[start:].replace("-\n", "-")
    if _opens(head, start, fresh) and len(line) <= _LONGEST:
        return Title(_bare(line), start)
    words = set(re.findall(r"\w+", line.rpartition(",")[2]))
    label = LABEL.search(line)
    stray = re.search(r"[-+]\d|;", line) or ("," in line and words & CLOSING_WORDS)
    headed = label and (label.start() == 0 or line[label.end() :].lstrip().startswith(":"))
    if start == 0 or len(line) > _LONGEST or stray or headed:
        return _last_words(head)
    return Title(_bare(line), start)


def _opens(head: str, start: int, fresh: bool) -> bool:
    """Whether a paragraph starts here."""
    return head[:start].endswith("\n\n") or (fresh and not head[:start].strip())


def _bare(name: str) -> str:
    return re.sub(r"^(?:Name\s?:|[#>•\s]+)", "", name).strip(" \t*")


def _last_words(head: str) -> Title:
    """Where no line break marks the name, it is the capitalised words after whatever ends the block before."""
    start, inside = len(head), False
    for found in reversed(list(re.finditer(r"\S+", head))):
        word = found[0]
        if word.endswith(")") and not word.lstrip("(")[:1].islower() and "+" not in word and start == len(head):
            inside = True
        plain = word.lstrip("(")
        last = re.split(r"[-/]", word.rstrip(",B"))[-1]
        ends_block = last in CLOSING_WORDS or LABEL.fullmatch(word) or word[-1] in ".:;"
        capital = plain[:1].isupper() or re.match(r"\d+(?:st|nd|rd|th)-", plain)
        if not inside and (ends_block or ")" in word or not (capital or word in _LINKS)) and start < len(head):
            break
        if not (inside or capital or word in _LINKS):
            break
        start, inside = found.start(), inside and not word.startswith("(")
    return Title(head[start:].replace("-\n", "-"), start, guessed=True)
