"""Turning the Markdown of Obsidian, Homebrewery, GM Binder and 5etools into CommonMark, with every word kept."""

import re
import unicodedata
from urllib.parse import quote as percent_encoded

from gmscreen.importers.compendia.fivetools.entries import untagged
from gmscreen.importers.document.comments import with_comments_apart
from gmscreen.importers.document.embedded_html import without_html
from gmscreen.importers.document.homebrewery import quote, with_variables_filled, without_brewery_marks
from gmscreen.importers.source import TERMINAL_COLOURS
from gmscreen.prose.comments import READ_ALOUD_KIND
from gmscreen.prose.markdown import READ_ALOUD_MARK

# Stands at the start of a quote that was a callout for the GM. No source has it, as `plain_characters` removes it.
CALLOUT_MARK = "\x03"
# Wider than CommonMark's image, as editors write a path with its spaces and backslashes.
IMAGE = re.compile(
    r" ?!\[(?P<caption>[^\[\]\n]{0,300})\]\( *<?(?P<link>(?:[^()<>\"\n]|\([^()\n]*\))*+)>? *(?:\"[^\"\n]*\" *)?\)"
)
_LINKED_IMAGE = re.compile(r"\[(!\[[^\[\]\n]{0,300}\]\([^()\n]*\))\]\([^()\n]*\)")
_PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|jfif|webp|gif|bmp|svg|avif|tiff?)$", re.IGNORECASE)
_PICTURE_SIZE = re.compile(r"(?:^|\|)(?:\d+(?:x\d+)?|left|right|center)(?=\||$)")
_FIVETOOLS_TAG = re.compile(r"\{@\w+(?:[^{}\n]|\{@[^{}\n]*\})*+\}")
_FIVETOOLS_EMPHASIS = re.compile(r"\{@(?P<kind>b|bold|i|italic) (?P<text>[^{}\n]*)\}")
_LIGATURES = re.compile("[ﬀ-ﬆ]")
_UNSEEN = re.compile("\N{SOFT HYPHEN}\n?|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_FRONT_MATTER = re.compile(r"\A\s*(?:---|```metadata) *\n(?P<fields>[\w-]+ ?:.*\n(?:.*\n){0,200}?)(?:---|```) *$", re.M)
_STYLE_FENCE = re.compile(r"^```css *\n[^`]*^``` *$", re.MULTILINE)
_ADMONITION = re.compile(r"^```ad-(?P<kind>[\w-]+) *\n(?P<text>[^`]*)^``` *$", re.MULTILINE)
# Foundry's “[[/check …]]” is a check, and stays as it is.
_WIKI_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?!/)(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<alias>[^\[\]\n]{0,300}))?\]\]"
)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,500})==")
_CALLOUT = re.compile(r"^(?P<quote>(?: {0,3}> ?){1,5})\[!(?P<kind>[^\]\n]{1,40})\][+-]? *(?P<title>.*)$", re.MULTILINE)
_HEADING_WITHOUT_SPACE = re.compile(r"^(#{2,6})(?=[^\s#])", re.MULTILINE)


def plain_characters(text: str) -> str:
    """The text with one kind of line break and of space, and no ligatures. Form feeds stay, as they mark pages."""
    text = re.sub("\r\n?|[\v\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    text = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    text = TERMINAL_COLOURS.sub("", text)
    return re.sub("[\xa0\u2009\u202f]", " ", _UNSEEN.sub("", text))


def common_mark(text: str) -> str:
    """The text as CommonMark. A box to read aloud becomes a quote under `READ_ALOUD_MARK`, with no comment in it."""
    text = with_variables_filled(_FRONT_MATTER.sub(_properties, text))
    text = without_html(with_comments_apart(_STYLE_FENCE.sub("", text)))
    text = _ADMONITION.sub(lambda box: "\n".join(quote([f"[!{box['kind']}]", *box["text"].split("\n")])), text)
    text = _FIVETOOLS_EMPHASIS.sub(lambda tag: tag["text"].join(["**" if tag["kind"][0] == "b" else "*"] * 2), text)
    text = _FIVETOOLS_TAG.sub(lambda tag: untagged(tag[0]), text)
    text = _WIKI_LINK.sub(_link_text, _LINKED_IMAGE.sub(r"\1", text))
    text = without_brewery_marks(_HIGHLIGHT.sub(r"**\1**", text))
    # Boxes have only now become quotes, so a comment or a sidebar that stood in one is moved out again.
    text = _CALLOUT.sub(_callout, with_comments_apart(text))
    return _HEADING_WITHOUT_SPACE.sub(r"\1 ", text)


def _properties(front_matter: re.Match[str]) -> str:
    """Front matter as one line of a quote, which is taken for neither a heading nor a passage."""
    fields = "; ".join(line.strip(" -") for line in front_matter["fields"].split("\n") if line.strip())
    return f"> **Properties:** {fields.replace(':;', ':')}\n"


def _link_text(link: re.Match[str]) -> str:
    if link["embed"] and _PICTURE_FILE.search(target := link["target"].partition("#")[0].strip()):
        return f"![{_PICTURE_SIZE.sub('', link['alias'] or '')}]({percent_encoded(target, errors='replace')})"
    if link["embed"]:
        return f"(See {link['target']})"
    return link["alias"] or link["target"].rpartition("/")[2].replace("#", " ").strip()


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
    return f"\n{callout['quote']}{CALLOUT_MARK}**{label}:** {title}\n{callout['quote']}"
