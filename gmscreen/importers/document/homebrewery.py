"""Homebrewery's variables, spans and blocks, rewritten as CommonMark."""

import re

from gmscreen.importers.document.html import audience_of_class
from gmscreen.importers.document.writing import as_comment
from gmscreen.prose.markdown import READ_ALOUD_MARK

_DEFINITION = re.compile(r"^ {0,3}[$!]?\[(?P<name>[^\[\]\n]{1,80})\]: *(?P<value>\S.*)$", re.MULTILINE)
_VARIABLE = re.compile(r"\$\[(?P<name>[^\[\]\n]{1,80})\](?:\((?P<value>[^()\n]{0,300})\))?")
_REFERENCE_IMAGE = re.compile(r"!\[(?P<caption>[^\[\]\n]{0,300})\](?:\[(?P<name>[^\[\]\n]{0,80})\]|(?!\())")
_NUMBER = re.compile(r"\d{1,12}")
_SUM = re.compile(r"([^+-]+)([+-])([^+-]+)")
_LAYOUT_LINE = re.compile(r"^ *(?:\\(?:page|column|newpage)\w*(?: *\{.*\})?|:+|\{[\w-]+[:,].*\}) *$", re.MULTILINE)
_STYLE_AFTER = re.compile(r"(?<=[)}])\{[\w-]+[:,][^{}\n]{0,300}\}")
_PAGE_FURNITURE = re.compile(r"\{\{(?:pageNumber|footnote|skipCounting|resetCounting)\b[^{}\n]{0,200}\}\}")
_SPAN = re.compile(r"\{\{(?P<style>(?:[^\s{}\"]|\"[^\"{}\n]*\")*+)(?: (?P<text>[^{}\n]*))?\}\}")
_BLOCK_START = re.compile(r" *\{\{(?P<style>(?:[^\s\"]|\"[^\"]*\")*)(?P<text>.*)")
_ICON = re.compile(r" ?:(?:df|ei|gi|fa[srb]?)_\w{1,60}:")
_SPACER = re.compile(r" ?(?<!\S):>+(?!\S)")
_RAISED = re.compile(r"(?<!\[)(\^\^?)([^\s^\]]{1,20})\1")
_DEEPEST_SPAN = 12
_DEEPEST_BOX = 5
_MOST_GROWTH = 1_000_000  # characters that variables may add


def with_variables_filled(text: str) -> str:
    """The text with each `$[name]` and `![name]` given its value. Only a definition that is used is taken out."""
    if "$[" not in text and "![" not in text:
        return text
    values = {found["name"].casefold(): found["value"].strip() for found in reversed([*_DEFINITION.finditer(text)])}
    used = set()
    most_growth = len(text) + _MOST_GROWTH
    growth = 0

    def value_of(name: str) -> str | None:
        nonlocal growth
        name = name.strip().casefold()
        if name not in values or growth > most_growth:
            return None
        used.add(name)
        growth += len(values[name])
        return values[name]

    def variable(found: re.Match[str]) -> str:
        if found["value"] is not None:
            values[found["name"].casefold()] = found["value"]
        if (value := value_of(found["name"])) is None and (terms := _SUM.fullmatch(found["name"])):
            left, right = (value_of(term) or term.strip() for term in (terms[1], terms[3]))
            if _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
                return str(int(left) + int(terms[2] + right))
        return found["name"] if value is None else value

    def image(found: re.Match[str]) -> str:
        link = value_of(found["name"] or found["caption"])
        return f"![{found['caption']}]({link})" if link else found[0]

    text = _REFERENCE_IMAGE.sub(image, text)
    for _ in range(2):  # A value may hold a variable itself.
        text = _VARIABLE.sub(lambda found: found[0] if _defines(found) else variable(found), text)
    return _DEFINITION.sub(lambda found: "" if found["name"].casefold() in used else found[0], text)


def _defines(variable: re.Match[str]) -> bool:
    return _DEFINITION.match(variable.string, variable.start()) is not None


def without_brewery_marks(text: str) -> str:
    """The text without its spans, blocks and layout. A box or a sidebar becomes a quote."""
    text = _STYLE_AFTER.sub("", _PAGE_FURNITURE.sub("", text))
    text = _RAISED.sub(r"\2", _SPACER.sub("", _ICON.sub("", text))).replace(" :: ", " ")
    for _ in range(_DEEPEST_SPAN):
        text, count = _SPAN.subn(_span_text, text)
        if not count:
            break
    return _LAYOUT_LINE.sub("", _without_blocks(text))


def quote(lines: list[str]) -> list[str]:
    """The lines as one block quote, with an empty line on each side."""
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")
    return ["", *(f"> {line}".rstrip() for line in text.split("\n")), ""]


def _span_text(span: re.Match[str]) -> str:
    text = span["text"] or ""
    audience = audience_of_class(span["style"])
    if text and audience == "players":
        return f"\n{{{{descriptive\n{text}\n}}}}\n"
    if text and audience == "gm":
        return as_comment(text)
    # A lone word may be a template's, as in “{{name}}”, and is kept.
    return text or ("" if re.search("[:,=#]", span["style"]) else span["style"])


def _without_blocks(text: str) -> str:
    """Takes away each `{{style` and its `}}`. One that is never closed makes no box."""
    lines: list[str] = []
    open_blocks: list[tuple[str, int]] = []  # the style of each, and its first line
    for line in text.split("\n"):
        if start := _BLOCK_START.fullmatch(line):
            open_blocks.append((start["style"], len(lines)))
            line = start["text"]
        if not line.rstrip().endswith("}}") or not (open_blocks or line.strip() == "}}"):
            lines.append(line)
            continue
        lines.append(line.rstrip().removesuffix("}}"))
        if open_blocks:
            style, first = open_blocks.pop()
            if len(open_blocks) < _DEEPEST_BOX or audience_of_class(style) == "players":
                lines[first:] = _boxed(style, lines[first:])
    return "\n".join(lines)


def _boxed(style: str, lines: list[str]) -> list[str]:
    audience = audience_of_class(style)
    if audience == "players":
        return quote([READ_ALOUD_MARK, *(line.strip() for line in lines)])
    if audience == "gm":
        return quote(["**Note:**" if style.startswith("note") else "**Secret:**", "", *lines])
    return quote(lines) if style.startswith(("quote", "monster")) else lines
