"""4e blocks as Orcus writes them in Markdown: each is a quotation with a heading, and then its level and role."""

import html
import re

from gmscreen.importers.blocks.stat_blocks import read_named_blocks
from gmscreen.importers.draft import check_count, finish
from gmscreen.importers.reading import CharactersRead, Progress
from gmscreen.rules.ruleset import RuleSet

_HEAD = re.compile(r"^> ?#{1,6} ([^\n]{1,200})\n(?:>[ \t\r]{0,8}\n){0,2}> ?\*\*Level \d{1,2} ", re.MULTILINE)
_END_OF_QUOTATION = re.compile(r"\n[ \t\r]{0,8}\n")
_MARKS = re.compile(r"^> ?#{0,6}|\*+|<br ?/?>", re.MULTILINE)


def read_orcus(text: str, rules: RuleSet, progress: Progress) -> CharactersRead | None:
    """Reads every such block, and passes over the prose between them. None if there is none."""
    text = text.removeprefix("\ufeff")
    heads = list(_HEAD.finditer(text))
    if not heads:
        return None
    check_count(len(heads))
    ends = [*(head.start() for head in heads[1:]), len(text)]
    blocks = [
        (_plain(head[1]), _plain(_END_OF_QUOTATION.split(text[head.start() : end], maxsplit=1)[0]))
        for head, end in zip(heads, ends, strict=True)
    ]
    warnings: list[str] = []
    return finish(read_named_blocks(blocks, rules, warnings, progress), warnings)


def _plain(markdown: str) -> str:
    lines = html.unescape(_MARKS.sub("", markdown)).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)
