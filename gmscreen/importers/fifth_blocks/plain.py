"""Taking the markup of Markdown, HTML, Homebrewery and GM Binder out of a text, so that only its words are left."""

import re

from gmscreen.importers.blocks.cleaning import cleaned
from gmscreen.importers.document.embedded_html import without_html

# A line of its own where a box ends, and so any stat block within it.
BOX_END = "\N{END OF PROOF}"
# Stands before the stop after a paragraph's name, where the source gives the name apart from the text.
NAME_END = "\N{INVISIBLE SEPARATOR}"

_UNSEEN = re.compile(
    r"(?=[<!{\\[])(?:"  # Most places fail here, and are spared the alternatives.
    r"<!--(?:(?!<!--).){0,2000}?-->"
    r"|!\[\[[^\]\n]{0,300}\]\]|!\[[^\]\n]{0,300}\]\([^)\n]{0,1000}\)"  # pictures
    r"|(?<!\{)\{[\w-]{1,40}[:,][^{}\n]{0,300}\}"  # styles
    r"|\{\{(?:pageNumber|footnote)\b[^{}\n]{0,200}\}\}"
    r"|\\(?:page|column|newpage)\w*|\[![\w-]{1,40}\][-+]?)",
    re.DOTALL,
)
# A table with nothing in it but words, and the commonest tags outside one.
_BARE_TABLE = re.compile(r'<table>(?:[^<]++|</?(?:t[rdh]|thead|tbody|strong|em|b|i)(?: colspan="\d")?>)*+</table>')
_TAG = re.compile(r"<[^<>]*+>")
_BREAK = re.compile(r"<br ?/?>")
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{1,300}\|)?([^\[\]\n]{1,300})\]\]|\[([^\[\]\n]{1,300})\]\([^)\n]{0,1000}\)")
_ADMONITION = re.compile(r"^`{3,}ad-statblock\s*(?:title: ?(?P<name>.*))?(?P<block>(?:(?!^```).*+\n?)*+)`*", re.M)
_LINE_MARKS = re.compile(r"^[>\s]*+(?:[-*+•] +(?!\d))?")
_FENCES = re.compile(r"\{\{[^\s{}]*|\}\}|```\w*")
_RULE = re.compile(r"[-:|=\s]*")


def plain_text(text: str) -> str:
    """The words, with a tab between a table's cells. Headings keep their `#`."""
    if "ad-statblock" in text:
        text = _ADMONITION.sub(_unfenced, text)
    text = _LINK.sub(lambda link: link[1] or link[2], _UNSEEN.sub("", text))
    lines = []
    open_boxes = 0  # counted from a `{{monster`
    in_quote = False
    follows_gap = False
    for line in without_html(_without_bare_tags(text), keeps_images=False).splitlines():
        words = _words(line)
        is_quoted = line.lstrip().startswith(">")
        if words:
            if in_quote and follows_gap and not is_quoted:
                lines.append(BOX_END)
            in_quote = is_quoted
        follows_gap = not line.strip()
        lines.append(words)
        if open_boxes or "{{monster" in line:
            open_boxes = max(0, open_boxes + line.count("{{") - line.count("}}"))
            if not open_boxes:
                lines.append(BOX_END)
    return cleaned("\n".join(lines))


def without_marks(text: str) -> str:
    """Plain text as it is shown to the GM."""
    text = re.sub(r"#(?<!.#)#* ?", "", text.replace(BOX_END, "").replace(NAME_END, ""))
    return re.sub(r"\n\n\n+", "\n\n", text).strip()


def _without_bare_tags(text: str) -> str:
    """Spares a bestiary the HTML parser, which would take several times as long as all the rest of its reading."""
    if "<" not in text:
        return text
    text = _BARE_TABLE.sub(_table_as_lines, text).replace("<hr>", "\n\n")
    lines = text.split("\n")
    return "\n".join(_BREAK.sub(" " if line.lstrip().startswith(("|", "#", ">")) else "\n", line) for line in lines)


def _table_as_lines(table: re.Match[str]) -> str:
    rows = " ".join(table[0].split()).replace("</th>", "|").replace("</td>", "|").replace("</tr>", "\n")
    return "\n\n" + _TAG.sub("", rows).replace("\n", "\n\n", 1) + "\n\n"


def _unfenced(admonition: re.Match[str]) -> str:
    """An `ad-statblock` of Obsidian as a box, with its title for a heading."""
    heading = f"## {admonition['name']}" if admonition["name"] else ""
    return f"{heading}{admonition['block']}\n{BOX_END}\n"


def _words(line: str) -> str:
    if not line:
        return ""
    if not line[0].isalnum():
        line = _LINE_MARKS.sub("", line, count=1)
    if "{{" in line or "}}" in line or "```" in line:
        line = _FENCES.sub("", line)
    for mark in "*_`\\":
        line = line.replace(mark, "")
    if "::" in line:
        line = re.sub(r" ?:: ?", " ", line)
    if not line[:1].isalnum() and _RULE.fullmatch(line):
        return ""
    return line.replace("|", "\t").strip()
