"""Turning the Markdown of Obsidian, Homebrewery and GM Binder into CommonMark, with every word kept."""

import re
import unicodedata

from gmscreen.importers.adventure.comments import as_comment, with_comments_apart
from gmscreen.importers.adventure.html import READ_ALOUD_CLASS, SECRET_CLASS, picture, without_html
from gmscreen.importers.source import TERMINAL_COLOURS
from gmscreen.prose.comments import READ_ALOUD_KIND
from gmscreen.prose.markdown import READ_ALOUD_MARK

_LIGATURES = re.compile("[ﬀ-ﬆ]")
_UNSEEN = re.compile("\N{SOFT HYPHEN}\n?|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_FRONT_MATTER = re.compile(r"\A\s*(?:---|```metadata) *\n(?P<fields>[\w-]+ ?:.*\n(?:.*\n){0,200}?)(?:---|```) *$", re.M)
_STYLE_FENCE = re.compile(r"^```css *\n[^`]*^``` *$", re.MULTILINE)
_ADMONITION = re.compile(r"^```ad-(?P<kind>[\w-]+) *\n(?P<text>[^`]*)^``` *$", re.MULTILINE)
_LAYOUT_LINE = re.compile(r"^ *(?:\\(?:page|column|newpage)\w*(?: *\{.*\})?|:+|\{[\w-]+[:,].*\}) *$", re.MULTILINE)
_STYLE_AFTER = re.compile(r"(?<=[)}])\{[\w-]+[:,][^{}\n]{0,300}\}")
_PAGE_FURNITURE = re.compile(r"\{\{pageNumber\b[^{}\n]{0,40}\}\}")
_SPAN = re.compile(r"\{\{(?P<style>[^\s{}]*)(?: (?P<text>[^{}\n]*))?\}\}")
_BLOCK_START = re.compile(r" *\{\{(?P<style>(?:[^\s\"]|\"[^\"]*\")*)(?P<text>.*)")
_PICTURE = re.compile(r"!\[(?P<caption>[^\[\]\n]{0,300})\]\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)")
# Foundry's “[[/check …]]” is a check, and stays as it is.
_WIKI_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?!/)(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<alias>[^\[\]\n]{0,300}))?\]\]"
)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,500})==")
_CALLOUT = re.compile(r"^(?P<quote>(?: {0,3}> ?){1,5})\[!(?P<kind>[^\]\n]{1,40})\][+-]? *(?P<title>.*)$", re.MULTILINE)
_HEADING_WITHOUT_SPACE = re.compile(r"^(#{2,6})(?=[^\s#])", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(?P<name>\w[^\n|]{0,78}[^\n|.])\n(?P<line>={3,}|-{3,}) *$", re.MULTILINE)
_DEEPEST_SPAN = 3
_QUOTED_STYLES = ("note", "quote", "monster")


def plain_characters(text: str) -> str:
    """The text with one kind of line break and of space, and no ligatures. Form feeds stay, as they mark pages."""
    text = re.sub("\r\n?|[\v\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    text = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    text = TERMINAL_COLOURS.sub("", text)
    return re.sub("[\xa0\u2009\u202f]", " ", _UNSEEN.sub("", text))


def common_mark(text: str) -> str:
    """The text as CommonMark. A box to read aloud becomes a quote under `READ_ALOUD_MARK`, with no comment in it."""
    text = _FRONT_MATTER.sub(_properties, text)
    text = without_html(with_comments_apart(_STYLE_FENCE.sub("", text)))
    text = _ADMONITION.sub(lambda box: "\n".join(quote([f"[!{box['kind']}]", *box["text"].split("\n")])), text)
    text = _STYLE_AFTER.sub("", _PAGE_FURNITURE.sub("", text))
    text = _PICTURE.sub(lambda found: picture(found["caption"]), text)
    text = _WIKI_LINK.sub(_link_text, text)
    text = _HIGHLIGHT.sub(r"**\1**", text).replace(" :: ", " ")
    for _ in range(_DEEPEST_SPAN):
        text = _SPAN.sub(_span_text, text)
    # Boxes have only now become quotes, so a comment or a sidebar that stood in one is moved out again.
    text = with_comments_apart(_LAYOUT_LINE.sub("", _without_blocks(text)))
    text = _CALLOUT.sub(_callout, text)
    text = _HEADING_WITHOUT_SPACE.sub(r"\1 ", text)
    return _UNDERLINED.sub(lambda found: f"{'#' if '=' in found['line'] else '##'} {found['name']}", text)


def quote(lines: list[str]) -> list[str]:
    """The lines as one block quote, with an empty line on each side."""
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip("\n")
    return ["", *(f"> {line}".rstrip() for line in text.split("\n")), ""]


def _properties(front_matter: re.Match[str]) -> str:
    """Front matter as one line of a quote, which is taken for neither a heading nor a passage."""
    fields = "; ".join(line.strip(" -") for line in front_matter["fields"].split("\n") if line.strip())
    return f"> **Properties:** {fields.replace(':;', ':')}\n"


def _link_text(link: re.Match[str]) -> str:
    if link["embed"]:
        return f"(See {link['target']})"
    return link["alias"] or link["target"].rpartition("/")[2].replace("#", " ").strip()


def _span_text(span: re.Match[str]) -> str:
    text = span["text"] or ""
    if text and READ_ALOUD_CLASS.search(span["style"]):
        return f"\n{{{{descriptive\n{text}\n}}}}\n"
    if text and SECRET_CLASS.search(span["style"]):
        return as_comment(text)
    return text or span["style"]


def _callout(callout: re.Match[str]) -> str:
    title = callout["title"].strip()
    says_so = re.fullmatch(r"\W*read[- ]?aloud(?: text)?\W*", title, re.IGNORECASE)
    if says_so or READ_ALOUD_KIND.match(callout["kind"]):
        mark = f"\n{callout['quote']}{READ_ALOUD_MARK}"
        if says_so or not title:
            return mark
        # A short title names the passage. A sentence in its place is the passage.
        if len(title.split()) > 6 or title.endswith((".", "!", "?", '"', "”")):
            return f"{mark}\n{callout['quote']}{title}"
        return f"\n**Read aloud: {title.strip('*')}**\n{mark}"
    label = callout["kind"].capitalize()
    return f"\n{callout['quote']}**{label}:** {title}\n{callout['quote']}"


def _without_blocks(text: str) -> str:
    """Takes away each `{{style` and its `}}`. A box or a sidebar becomes a quote."""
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
            if READ_ALOUD_CLASS.search(style):
                lines[first:] = quote([READ_ALOUD_MARK, *(inner.strip() for inner in lines[first:])])
            elif SECRET_CLASS.search(style) and len(open_blocks) < 5:
                lines[first:] = quote(["**Secret:**", "", *lines[first:]])
            elif style.startswith(_QUOTED_STYLES) and len(open_blocks) < 5:
                label = ["**Note:**", ""] if style.startswith("note") else []
                lines[first:] = quote([*label, *lines[first:]])
    return "\n".join(lines)
