"""The inline Markdown of lines of print, with broken words and ligatures mended."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from string import punctuation

from gmscreen.importers.document.pdf.lines import TextLine
from gmscreen.importers.document.pdf.spans import LINE_END_HYPHEN
from gmscreen.importers.document.writing import escaped

_SOFT_HYPHEN = "\u00ad"
_HYPHENS = ("-", "\u2010", LINE_END_HYPHEN, _SOFT_HYPHEN)
_SIGNS = punctuation + "“”‘’—–…" + LINE_END_HYPHEN + _SOFT_HYPHEN
_PLAIN = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", LINE_END_HYPHEN: "-"}
# Also soft hyphens, codes that mean something only in their own font, and halves of characters.
_ODD = re.compile(f"[{''.join(_PLAIN)}{_SOFT_HYPHEN}\ue000-\uf8ff\uffff\x7f-\x9f]|[\ud800-\udfff]+")
_LONGEST_SAMPLE = 3000  # letters, past which a text would have shown that it hyphenates


class Wording:
    """Joins lines. The document's own words tell a broken word from a compound."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        whole = " ".join([line.text for line in lines]).lower()
        breaks = [(a.text, b.text) for a, b in pairwise(lines) if a.text.endswith(_HYPHENS)]
        unbroken = re.sub(f"[-{LINE_END_HYPHEN}] ", LINE_END_HYPHEN, whole) if breaks else ""
        self._words = {word.strip(_SIGNS) for word in set(unbroken.split())}
        broken = sum("".join(_halves(*pair)) in self._words for pair in breaks)
        self._hyphenates = broken > len(breaks) / 6 or len(whole) < _LONGEST_SAMPLE

    def plain(self, lines: Sequence[TextLine]) -> str:
        return escaped(_mended("".join(text for text, _ in self._runs(lines))).strip())

    def marked(self, lines: Sequence[TextLine]) -> str:
        parts = []
        for mark, runs in groupby(self._runs(lines), key=lambda run: run[1]):
            text = escaped(_mended("".join([text for text, _ in runs])))
            if mark and any(map(str.isalnum, text)):
                text = " " * text.startswith(" ") + f"{mark}{text.strip()}{mark}" + " " * text.endswith(" ")
            parts.append(text)
        return "".join(parts).strip()

    def _runs(self, lines: Sequence[TextLine]) -> list[tuple[str, str]]:
        """Each piece of text with its mark of emphasis."""
        runs: list[tuple[str, str]] = []
        before = ""
        for line in lines:
            space = " "
            if before.endswith(_HYPHENS) and before[-2:-1].strip():
                space = ""
                if self._is_broken_word(before, line.text):
                    runs[-1] = (runs[-1][0][:-1], runs[-1][1])
            elif before.endswith(("—", "/")) and before[-2:-1].strip():
                space = ""
            for span in line.spans:
                text = space + span.text.lstrip() if span is line.spans[0] else span.text
                runs.append((text, "*" * (2 * span.look.bold + span.look.italic)))
            before = line.text
        return runs

    def _is_broken_word(self, before: str, after: str) -> bool:
        start, end = _halves(before, after)
        if before.endswith(_SOFT_HYPHEN) or (start + end in self._words and start[-1:].isalpha()):
            return True
        if f"{start}-{end}" in self._words or not (start.isalpha() and after[:1].islower()) or "-" in end:
            return False
        is_compound = start in self._words and len(end) > 3 and (end in self._words or end.endswith(("ed", "like")))
        return self._hyphenates and not (is_compound and len(start) > 3)


def _halves(before: str, after: str) -> tuple[str, str]:
    return before.rpartition(" ")[2].strip(_SIGNS).lower(), after.partition(" ")[0].strip(_SIGNS).lower()


def _mended(text: str) -> str:
    return text if text.isascii() else _ODD.sub(_plain_form, text)


def _plain_form(match: re.Match[str]) -> str:
    if "\ud800" <= match[0][0] <= "\udfff":
        return match[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _PLAIN.get(match[0], "")
