"""Turning the HTML within a Markdown text into Markdown. Nothing that it points to is opened."""

import html
import re

# Only these are tags, so that “<the duke's name>” stays text.
_TAG_NAMES = (
    "a|abbr|article|aside|b|big|blockquote|body|br|caption|center|cite|code|col|colgroup|dd|del|details|div|dl|dt|em"
    "|embed|figcaption|figure|font|footer|h[1-6]|head|header|hr|html|i|iframe|img|ins|li|link|main|mark|meta|object|ol"
    "|p|pre|s|script|section|small|span|strike|strong|style|sub|summary|sup|table|tbody|td|tfoot|th|thead|title|tr|u|ul"
)
_TAG = re.compile(
    rf"<(?P<closes>/?)(?P<name>{_TAG_NAMES})(?P<attributes>\s[^<>=]{{0,40}}=[^<>]{{0,2000}}|\s(?:open|hidden)|\s*)/?>",
    re.IGNORECASE,
)
_CODE = re.compile(r"<(style|script)\b[^<>]{0,200}>(?:(?!<\1\b).)*?</\1\s*>", re.IGNORECASE | re.DOTALL)
_TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table\s*>", re.IGNORECASE | re.DOTALL)
_ROW_START = re.compile(r"<tr\b[^<>]*>", re.IGNORECASE)
_CELL_START = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_ALT = re.compile(r"""\balt\s*=\s*(["'])(.*?)\1""")
_ENTITY = re.compile(r"&#?\w{2,8};")
READ_ALOUD_CLASS = re.compile(r"descriptive|read[-_ ]?aloud|boxed", re.IGNORECASE)
SECRET_CLASS = re.compile(r"\b(?:secret|spoiler|[gd]m[-_]?(?:only|notes?))\b", re.IGNORECASE)
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
_BOXES = ("div", "aside", "section", "blockquote")
_PARAGRAPHS = ("p", "ul", "ol", "dl", "dt", "dd", "hr", "details", "summary", "center", "figure", "figcaption", "tr")


def without_html(text: str) -> str:
    """A box becomes a Homebrewery block, `{{name` to `}}`, so that both kinds are read in one place."""
    text = _CODE.sub("", text)
    text = _TABLE.sub(_markdown_table, text)
    text = _TAG.sub(_markdown_for, text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\xa0", " "), text)


def _markdown_for(tag: re.Match[str]) -> str:
    name = tag["name"].lower()
    if name in _EMPHASIS:
        return _EMPHASIS[name]
    if name in _BOXES:
        if tag["closes"]:
            return "\n}}\n"
        if READ_ALOUD_CLASS.search(tag["attributes"]):
            return "\n{{descriptive\n"
        if SECRET_CLASS.search(tag["attributes"]):
            return "\n{{secret\n"
        return "\n{{quote\n" if name == "blockquote" else "\n{{\n"
    if name[0] == "h" and name[1:].isdigit():
        return "\n\n" if tag["closes"] else f"\n\n{'#' * int(name[1])} "
    if name == "li":
        return "" if tag["closes"] else "\n- "
    if name == "img":
        alt = _ALT.search(tag["attributes"])
        return picture(alt[2] if alt else "")
    if name == "br":
        before = tag.string[max(0, tag.start() - 2000) : tag.start()].rpartition("\n")[2]
        return " " if before.lstrip().startswith(("|", "#", ">")) else "\n"
    if name in ("td", "th"):
        return " "
    return "\n\n" if name in _PARAGRAPHS else ""


def picture(caption: str) -> str:
    """What stands in the notes in place of a picture."""
    return f"(Picture: {caption.strip()})" if caption.strip() else ""


def _markdown_table(table: re.Match[str]) -> str:
    caption, *row_texts = _ROW_START.split(table[0])
    rows = []
    for row_text in row_texts:
        stray, *cells = map(_cell_text, _CELL_START.split(row_text))
        rows.append([stray, *cells] if stray else cells)
    lines = ["", "", _cell_text(caption), ""]
    if any(rows):
        # Markdown drops the cells of a row that is wider than the first.
        width = max(map(len, rows))
        heading = rows[0] + [""] * (width - len(rows[0]))
        lines += [f"| {' | '.join(row)} |" for row in (heading, ["---"] * width, *rows[1:]) if row]
    return "\n".join([*lines, "", ""])


def _cell_text(cell: str) -> str:
    words = _TAG.sub(lambda tag: _EMPHASIS.get(tag["name"].lower(), " "), cell)
    return " ".join(words.split()).replace("|", "\\|")
