"""Separating the GM's comments from a Markdown text, so that they never reach the players.

A comment is `%%…%%`, `<!-- … -->`, or a callout such as `[!secret]` inside a quote.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

READ_ALOUD_KIND = re.compile(r"read|quote|cite|narrat|descri|box|flavou?r|aloud", re.IGNORECASE)
_CLOSERS = {"%%": "%%", "<!--": "-->"}
# A Mermaid diagram is skipped, because it starts its own remarks with a `%%` that it never closes.
_OPENER = re.compile(r"%%|<!--|^```mermaid[^`]*```", re.MULTILINE)
_END_OF_SECTION = re.compile(r"\n#{1,6} |\n\}\}|\Z")  # a heading, or the end of a Homebrewery box
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_CALLOUT = re.compile(r"\[!(?P<kind>[^\]\n]{1,40})\][+-]? *")
# How the importer writes a callout or a sidebar.
_GM_LABEL = re.compile(r"\*\*(?:secret|hidden|spoiler|[gd]m|note|info|tip|warning|danger)[\w -]{0,20}:\*\*", re.I)


class Comment(NamedTuple):
    line: int  # where it stood, as a line number of the text without comments
    text: str


def split_comments(markdown: str, is_passage: bool = False) -> tuple[str, list[Comment]]:
    """The text as if its comments had never been written, and the comments in order.

    `is_passage` says that the whole text is read aloud, so that any callout in it is a comment.
    """
    text, comments = _split_marked(markdown)
    lines = text.split("\n")
    removed: list[int] = []
    for first, end in gm_callouts(lines, is_passage):
        comments.append(Comment(first, callout_text(lines[first:end])))
        removed += range(first, end)
    if not removed:
        return text, comments
    gone = set(removed)
    text = "\n".join(line for number, line in enumerate(lines) if number not in gone)
    comments.sort(key=lambda comment: comment.line)
    return text, [Comment(max(0, line - bisect_right(removed, line)), words) for line, words in comments]


def without_comments(markdown: str, is_passage: bool = False) -> str:
    return split_comments(markdown, is_passage)[0]


def marked_comments(markdown: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and words of each `%%` or `<!--` comment. One that is never closed ends with its section."""
    last_closer = {opener: markdown.rfind(closer) for opener, closer in _CLOSERS.items()}
    position = 0
    while opener := _OPENER.search(markdown, position):
        position = opener.end()
        closer = _CLOSERS.get(opener[0])
        if closer is None:
            continue
        if last_closer[opener[0]] >= position:
            words_end = markdown.index(closer, position)
            position = words_end + len(closer)
        else:
            words_end = next(_END_OF_SECTION.finditer(markdown, position)).start()
            position = words_end
        yield opener.start(), position, markdown[opener.end() : words_end]


def _split_marked(markdown: str) -> tuple[str, list[Comment]]:
    """Cut out the marked comments, with the spaces and the empty lines that they would leave behind."""
    lines = [""]
    comments = []
    position = 0
    for start, end, words in marked_comments(markdown):
        _append(lines, markdown[position:start])
        position = end
        following = markdown[end : end + 200]
        line_number = len(lines) - 1
        if _QUOTE_MARKS.fullmatch(lines[-1]):
            position += len(following) - len(following.lstrip(" \t"))
            if markdown[position : position + 1] in ("\n", ""):
                lines[-1] = ""
                position += 1
                line_number = max(0, line_number - 1)
        elif not following or following[0] in " \t\n.,;:!?":
            lines[-1] = lines[-1].rstrip(" \t")
        if words := unquoted(words.split("\n")):
            comments.append(Comment(line_number, words))
    _append(lines, markdown[position:])
    return "\n".join(lines), comments


def _append(lines: list[str], text: str) -> None:
    first, *others = text.split("\n")
    lines[-1] += first
    lines += others


def _depth_and_words(line: str) -> tuple[int, str]:
    """How many quotes deep a line is, and the line without their marks."""
    words = line.lstrip(" \t>")
    return line.count(">", 0, len(line) - len(words)), words


def unquoted(lines: list[str]) -> str:
    return "\n".join(_depth_and_words(line)[1] for line in lines).strip()


def gm_callouts(lines: list[str], is_passage: bool) -> Iterator[tuple[int, int]]:
    """The range of lines of each callout that stands inside a quote and is not itself to be read aloud."""
    number = 0
    while number < len(lines):
        first = number
        number += 1
        depth, words = _depth_and_words(lines[first])
        is_nested = depth > (0 if is_passage else 1)
        if callout := _CALLOUT.match(words):
            follows_quote = depth > 0 and first > 0 and lines[first - 1].lstrip().startswith(">")
            is_for_gm = (is_nested or is_passage or follows_quote) and not READ_ALOUD_KIND.match(callout["kind"])
        else:
            is_for_gm = is_nested and _GM_LABEL.match(words) is not None
        if is_for_gm:
            while number < len(lines) and _continues_callout(lines[number], depth):
                number += 1
            yield first, number


def _continues_callout(line: str, callout_depth: int) -> bool:
    depth, words = _depth_and_words(line)
    if depth < callout_depth:
        return words[:1].islower()  # a wrapped sentence may go on without its marks
    callout = _CALLOUT.match(words)
    if callout and depth == callout_depth and READ_ALOUD_KIND.match(callout["kind"]):
        return False
    return depth > 0 or bool(words)


def callout_text(lines: list[str]) -> str:
    return _CALLOUT.sub(lambda callout: f"**{callout['kind'].capitalize()}:** ", unquoted(lines))
