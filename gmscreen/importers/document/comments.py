"""Moving an adventure's comments out of its passages and headings, into paragraphs of their own in the notes."""

from collections import defaultdict

from gmscreen.importers.document.keys import has_key
from gmscreen.importers.document.writing import as_comment
from gmscreen.prose.comments import split_comments


def with_comments_apart(markdown: str) -> str:
    """The text with each comment after the paragraph or quote that held it, one `%%…%%` paragraph to a line."""
    text, comments = split_comments(markdown)
    if not comments:
        return text
    lines = text.split("\n")
    by_line: dict[int, list[str]] = defaultdict(list)
    for comment in comments:
        by_line[comment.line] += comment.text.split("\n")
    result: list[str] = []
    waiting: list[str] = []
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        result.append(line)
        waiting += by_line.get(number, [])
        if waiting and _ends_block(line, following):
            result += ["", *(f"{as_comment(words)}\n" for words in waiting if words.strip("% "))]
            waiting = []
    return "\n".join(result)


def is_comment(block: str) -> bool:
    return block.startswith("%%")


def _ends_block(line: str, following: str) -> bool:
    if not following.strip() or line.startswith("#") or following.startswith("#"):
        return True
    return has_key(following.lstrip("*_")[:100])
