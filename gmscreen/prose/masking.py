"""A text with its mark-up blanked out, in which every word keeps its place."""

import re

_MARKUP = re.compile(
    r"""
    </?t[dh]\b[^<>\n]{0,80}>                    # the edge of a cell in an HTML table
    | </?[a-zA-Z][^<>\n]{0,200}>                # any other tag
    | \[\[(?!/)[^\[\]|\n]{1,120}\\?\|           # where a wiki link leads
    | \]\([^()\s]{0,300}[/\#.][^()\s/\#.]{0,100}\)  # where a Markdown link leads
    | @\w{1,20}\[[^\[\]\n]{0,200}\](?=\{)       # where a Foundry link leads
    | &Reference\[ | &nbsp;
    | \{@(?!dc\b)\w{1,20} | \|[^{}|\n]{0,40}\}  # the name of a 5etools tag, and its source
    | ^[ ]{0,3}(?:>[ ]?){1,5}
    | [*_`\[\]{}\\@\r\t\f\u00a0\u2009\u202f] | ==
    """,
    re.VERBOSE | re.MULTILINE,
)


def masked(text: str) -> str:
    """The text with spaces for its mark-up, so that a position in one is the same position in the other."""
    return _MARKUP.sub(_blank, text)


def _blank(markup: re.Match[str]) -> str:
    if markup[0] in ("</td>", "</th>"):
        return "|".ljust(len(markup[0]))
    return " " * len(markup[0])
