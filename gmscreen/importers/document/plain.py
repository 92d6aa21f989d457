"""Plain text, such as a copy from a PDF: its page numbers, running heads and hard wraps."""

import re
from collections import Counter

from gmscreen.importers.document.keys import KEY_AND_NAME, WORDED_KEY, has_key, is_title_case

_PAGE_NUMBER = re.compile(r"[-–—\s]{0,80}(?:page )?(\d{1,4})(?: of \d{1,4})?[-–—\s]{0,80}", re.IGNORECASE)
_SURE_PAGE_NUMBER = re.compile(r"page \d{1,4}(?: of \d{1,4})?|[-–—] ?\d{1,4} ?[-–—]", re.IGNORECASE)
_BULLET = re.compile(r"^( {0,8})[•◦▪●■‣] *", re.MULTILINE)
_OWN_LINE = re.compile(r"\s*(?:[-*+] |\d{1,3}[.)] |[>|#]|```|%%|!\[|={3}|-{3})")
_LABEL = re.compile(r"[A-Z][\w’' -]{1,30}: ")
_SENTENCE_END = re.compile(r"[.!?:…][\"”’')*_]{0,3}$")
_WIDEST_PAGE = 140


def without_page_breaks(text: str) -> str:
    """The text with no form feeds or page numbers, and a running head only once."""
    pages = [page.strip("\n").split("\n") for page in text.split("\f")]
    if len(pages) > 1:
        # Either may stand outside the other.
        _drop_page_numbers(pages)
        _drop_running_heads(pages)
        _drop_page_numbers(pages)
    lines: list[str] = []
    for page in pages:
        page_text = "\n".join(page).strip("\n")
        if lines and _SENTENCE_END.search(lines[-1]):
            lines.append("")
        lines += page_text.split("\n")
    return _BULLET.sub(r"\1- ", "\n".join(_without_stray_numbers(lines)))


def _edges(page: list[str]) -> set[int]:
    """The places of a page's first and last lines."""
    written = [place for place, line in enumerate(page) if line.strip()]
    return {*written[:1], *written[-1:]}


def _drop_page_numbers(pages: list[list[str]]) -> None:
    """Blank the page numbers: those at the edge of a page that rise with the pages. Others may be a table's."""
    numbers = []
    for index, page in enumerate(pages):
        for place in _edges(page):
            if number := _PAGE_NUMBER.fullmatch(page[place]):
                numbers.append((page, place, int(number[1]) - index))
    offsets = Counter(offset for _, _, offset in numbers)
    for page, place, offset in numbers:
        if offsets[offset] > 1 or offset == 1:
            page[place] = ""


def _drop_running_heads(pages: list[list[str]]) -> None:
    counts = Counter(page[place].strip() for page in pages for place in _edges(page))
    seen = set()
    for page in pages:
        for place in _edges(page):
            line = page[place].strip()
            if counts[line] >= max(3, len(pages) // 3) and not _SENTENCE_END.search(line):
                if line in seen:
                    page[place] = ""
                seen.add(line)


def _without_stray_numbers(lines: list[str]) -> list[str]:
    """The lines without the page numbers of a paste, which show by their form or by breaking into a sentence."""
    kept: list[str] = []
    last = ""
    skips_gap = False
    for place, line in enumerate(lines):
        if skips_gap and not line.strip():
            continue
        skips_gap = False
        if _PAGE_NUMBER.fullmatch(line):
            following = "".join(lines[place + 1 : place + 4]).lstrip()
            is_unfinished = len(last) > 30 and not _SENTENCE_END.search(last) and not last.endswith("DC")
            if is_unfinished and following[:1].islower():
                while not kept[-1].strip():
                    kept.pop()
                skips_gap = True
                continue
            if _SURE_PAGE_NUMBER.fullmatch(line.strip()):
                continue
        kept.append(line)
        last = line.strip() or last
    return kept


def unwrapped(text: str) -> str:
    """Plain text as Markdown, with a paragraph on each line."""
    return "\n".join(_Unwrapper(text).paragraphs(text.split("\n")))


def _is_title(line: str) -> bool:
    """Whether a line is a room's key with a name, or a few words in capitals."""
    if has_key(line) and (parts := KEY_AND_NAME.match(line)):
        is_key = bool(parts["mark"] or WORDED_KEY.match(line))
        return is_key and is_title_case(parts["name"]) and not line.endswith((",", "."))
    return line[0].isupper() and line[-1].isalpha() and len(line.split()) <= 4 and is_title_case(line)


class _Unwrapper:
    """Makes Markdown paragraphs of plain text, in which a line break may be the page's edge or the writer's own."""

    def __init__(self, text: str) -> None:
        lengths = sorted(len(line.strip()) for line in text.split("\n") if len(line.strip()) > 25)
        self.width = lengths[len(lengths) * 3 // 4] if lengths else _WIDEST_PAGE
        self.words = set(re.findall(r"[\w-]+", re.sub(r"\w{1,30}-\n\w+", " ", text).lower()))

    def paragraphs(self, lines: list[str]) -> list[str]:
        result: list[str] = []
        above = ""
        in_code = False
        for indented in lines:
            line = indented.strip()
            in_code ^= line.startswith("```")
            if in_code:
                result.append(indented)
            elif line and above and self._runs_on(above, line):
                result[-1] = self._joined(result[-1], line)
            elif _OWN_LINE.match(indented):
                result += ["", indented] if line[0].isdigit() else [indented]
            else:
                result += ["", line]
            above = line
        return result

    def _runs_on(self, above: str, line: str) -> bool:
        if _OWN_LINE.match(line) or above.startswith(("#", "|", ">", "```", "===", "---", "%%")):
            return False
        is_finished = _SENTENCE_END.search(above) is not None
        if not is_finished and (above.endswith((",", " DC")) or (line[0].islower() and len(above) > 25)):
            return True
        begins_room = WORDED_KEY.match(line) or (has_key(line) and line.split()[0][-1] in ".):") or _is_title(line)
        if (is_finished and begins_room) or (has_key(above) and _is_title(above)) or line.isupper():
            return False
        if self.width > _WIDEST_PAGE or _LABEL.match(line):
            return False
        # The line is full if the next word would not have fitted on it.
        room_needed = len(above) + len(line.split()[0])
        return room_needed >= self.width * (0.95 if is_finished else 0.8)

    def _joined(self, above: str, line: str) -> str:
        first = re.search(r"([^\W\d_]+)-$", above[-40:])
        second = re.match(r"[^\W\d_]+", line)
        if not first or not second:
            return f"{above} {line}"
        halves = (first[1].lower(), second[0].lower())
        is_compound = "-".join(halves) in self.words or self.words.issuperset(halves) or line[0].isupper()
        if is_compound and "".join(halves) not in self.words:
            return above + line
        return above[:-1] + line
