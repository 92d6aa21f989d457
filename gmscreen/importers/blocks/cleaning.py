"""Taking out of pasted text what a typesetter, a PDF or Markdown put in."""

import re
import unicodedata

from gmscreen import names

_REPLACEMENTS = {
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬀ": "ff",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "＋": "+",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{BYTE ORDER MARK}": "",
}
_SOFT_HYPHEN = "\N{SOFT HYPHEN}\\s?"
# Two asterisks after a number or a bracket are a footnote's mark, and stay.
_MARKDOWN_BOLD = r"\*\*(?=[A-Z\s])(?<![\d)]\*\*)"


def cleaned(text: str) -> str:
    """The text with plain letters and signs, single spaces, a tab between columns and at most one empty line."""
    text = names.plain_minus(unicodedata.normalize("NFC", text))
    if "\N{SOFT HYPHEN}" in text or "**" in text:
        text = re.sub(f"{_SOFT_HYPHEN}|{_MARKDOWN_BOLD}", "", text)
    for typeset, plain in _REPLACEMENTS.items():
        text = text.replace(typeset, plain)
    lines = [_evenly_spaced(line) for line in text.splitlines()]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def _evenly_spaced(line: str) -> str:
    """The line with its spacing evened out. Where it has no tabs, three spaces or more part two columns."""
    if not line.strip():
        return ""
    if "\t" not in line and "   " not in line:
        return " ".join(line.split())
    cells = line.split("\t") if "\t" in line else re.split(r" {3,}", line)
    return "\t".join(" ".join(cell.split()) for cell in cells)
