"""The manual's pages, for Help: their order, their HTML and a search. They are the Markdown files under docs/."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from .folders import MANUAL
from .names import fold

CONTENTS = "README.md"

_HEADING = re.compile(r"(?m)^#+ (.+)\n")
_LISTED = re.compile(r"- \[(?P<title>.+)\]\((?P<path>.+)\)")
_MARKUP = re.compile(r"!\[[^]]*\]\([^)]*\)|\]\([^)]*\)|```\w*|-{3,}|[*`\[\\]")


class Listed(NamedTuple):
    """A page in the contents. Its path starts at the manual's folder."""

    part: str
    title: str
    path: str


class ManualSection(NamedTuple):
    """A heading and the plain words under it."""

    page: str
    heading: str
    address: str
    text: str


def _source(path: str) -> str:
    return (MANUAL / path).read_text(encoding="utf-8")


@cache
def contents() -> tuple[Listed, ...]:
    pages = []
    part = ""
    for line in _source(CONTENTS).splitlines():
        if line.startswith("## "):
            part = line.removeprefix("## ")
        elif listed := _LISTED.match(line):
            pages.append(Listed(part, listed["title"], listed["path"]))
    return tuple(pages)


def anchor(heading: str) -> str:
    """What a link calls a heading. It is the name that GitHub gives, so that one link serves both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def html(path: str) -> str:
    """A page, with an anchor at each heading."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(_source(path))
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", anchor(tokens[place + 1].content))
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def sections() -> Iterator[ManualSection]:
    for page in contents():
        _, *parts = _HEADING.split(_source(page.path))
        for heading, text in zip(parts[::2], parts[1::2], strict=True):
            words = _MARKUP.sub("", text.replace("\n- ", " ")).replace("|", " ").split()
            yield ManualSection(page.title, heading, f"{page.path}#{anchor(heading)}", " ".join(words))


def search(wanted: str, among: list[ManualSection]) -> list[ManualSection]:
    """The sections that have every word. Those with the words in their heading come first."""
    words = fold(wanted).split()

    def is_in(text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in words)

    found = [each for each in among if is_in(f"{each.heading} {each.text}")]
    return sorted(found, key=lambda each: not is_in(each.heading)) if words else []
