"""Telling a text of 4e blocks as Orcus writes them in Markdown: a heading, and then a level and a role."""

import re

_QUOTED = re.compile(r"^> ?#{1,6} [^\n]{1,200}\n(?:>[ \t\r]{0,8}\n){0,2}> ?\*\*Level \d{1,2} ", re.MULTILINE)
_PLAIN = re.compile(r"^\*\*Level \d{1,2} [A-Za-z ()]{3,40}\*\* \([\d,]{1,9} XP\)", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)


def is_orcus(text: str) -> bool:
    """A block is a quotation. In earlier versions it is plain text under a heading, with a description first."""
    return "**Level " in text and bool(_QUOTED.search(text) or (_PLAIN.search(text) and _HEADING.search(text)))
