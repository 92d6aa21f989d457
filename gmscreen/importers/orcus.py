"""4e blocks as Orcus writes them in Markdown: a heading, and then a level and a role.

A block is a quotation. In earlier versions it is plain text up to the next heading, with a description first.
"""

import html
import re
from collections.abc import Iterator

from gmscreen.importers.blocks.stat_blocks import read_named_blocks
from gmscreen.importers.draft import check_count, finish
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.rules.ruleset import RuleSet

_HEAD = re.compile(r"^> ?#{1,6} ([^\n]{1,200})\n(?:>[ \t\r]{0,8}\n){0,2}> ?\*\*Level \d{1,2} ", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_FIGURES = re.compile(r"^\*\*Level \d{1,2} [A-Za-z ()]{3,40}\*\* \([\d,]{1,9} XP\)", re.MULTILINE)
_END_OF_QUOTATION = re.compile(r"\n[ \t\r]{0,8}\n")
_MARKS = re.compile(r"^> ?#{0,6}|\*+|<br ?/?>|</?span\b[^<>]{0,300}>|^_{3,}", re.MULTILINE)


def read_orcus(text: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads every such block, and passes over the prose between them. None if there is none."""
    text = text.removeprefix("\ufeff")
    blocks = [*_quoted_blocks(text), *_plain_blocks(text)]
    if not blocks:
        return None
    check_count(len(blocks))
    warnings: list[str] = []
    return finish(read_named_blocks(blocks, rules, warnings, progress), warnings)


def _quoted_blocks(text: str) -> Iterator[tuple[str, str]]:
    heads = list(_HEAD.finditer(text))
    check_count(len(heads))
    ends = [*(head.start() for head in heads[1:]), len(text)]
    for head, end in zip(heads, ends, strict=False):
        yield _plain(head[1]), _plain(_END_OF_QUOTATION.split(text[head.start() : end], maxsplit=1)[0])


def _plain_blocks(text: str) -> Iterator[tuple[str, str]]:
    if not _FIGURES.search(text):
        return
    for section in _HEADING.split(text)[1:]:
        if figures := _FIGURES.search(section):
            name = _plain(section.partition("\n")[0])
            yield name, f"{name}\n{_plain(section[figures.start() :])}"


def _plain(markdown: str) -> str:
    lines = html.unescape(_MARKS.sub("", markdown)).replace("(+-", "(-").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)
