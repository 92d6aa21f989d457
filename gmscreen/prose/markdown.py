"""The Markdown parser for a scene's text, shared by the Room, its editor and paper."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A quote in a scene's notes that starts with this is a further passage to read aloud. Obsidian shows it as a callout.
READ_ALOUD_MARK = "[!read]"
CALLOUT = re.compile(r"\[![\w-]+\][+-]?\s*")  # the mark of any callout, such as “[!note]”


@cache
def parser() -> "MarkdownIt":
    """The Markdown parser. HTML is off, so that a text can never load or run anything."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
