"""Work out how each paragraph of a Word file looks, which mammoth does not tell.

mammoth knows a paragraph only by the name of its style. So shading, borders, inherited styles and large type are
resolved here, and each paragraph is given a made-up style that stands for its `WordLook`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

HIDDEN = "hidden"  # the made-up style of hidden text
_PLAIN_STYLES = frozenset(["normal", "standard", "body", "body text", "text body", "list paragraph", "no spacing"])
_HEADING = re.compile(r"(?:heading ?([1-9])?|title)", re.IGNORECASE)
_BOX = re.compile(r"quot|block text|box|aloud|sidebar|callout", re.IGNORECASE)
_CONTENTS = re.compile(r"(?:toc|contents) ?\d", re.IGNORECASE)
_OFF = ("0", "false", "off", "none", "nil")
_LONGEST_HEADING = 80  # letters


@dataclass(frozen=True)
class WordLook:
    name: str = ""  # empty for the running text
    heading_level: int = 0
    is_box: bool = False
    is_contents: bool = False  # a line of the table of contents


def restyle(document: Element, styles: Element | None) -> dict[str, WordLook]:
    """Give the paragraphs their made-up styles, in place, and return what each stands for."""
    return _Restyler(document, styles).restyle()


class _Restyler:
    def __init__(self, document: Element, styles: Element | None) -> None:
        self._document = document
        self._w = document.tag.removesuffix("document")  # the namespace, which differs in strict files
        self._namespaces = {"w": self._w.strip("{}")}
        styles = Element("styles") if styles is None else styles
        self._styles = {style.get(f"{self._w}styleId", ""): style for style in styles.iter(f"{self._w}style")}
        usual = [style for style in self._styles.values() if style.get(f"{self._w}default") in ("1", "true")]
        self._usual = [style for style in usual if style.get(f"{self._w}type") == "paragraph"]
        self._usual += styles.iterfind("w:docDefaults/w:rPrDefault", self._namespaces)
        self._paragraphs = list(document.iter(f"{self._w}p"))
        self._in_text_boxes = set(document.iterfind(".//w:txbxContent//w:p", self._namespaces))
        self._in_tables = set(document.iterfind(".//w:tc//w:p", self._namespaces))

    def restyle(self) -> dict[str, WordLook]:
        levels = self._levels_by_size()
        ids: dict[WordLook, str] = {}
        for paragraph in self._paragraphs:
            look = self._look(paragraph, levels.get(paragraph, 0))
            if not look.heading_level:
                self._spell_out(paragraph)
            if look != WordLook():
                self._set_style(paragraph, "p", ids.setdefault(look, f"look{len(ids)}"))
        return {style_id: look for look, style_id in ids.items()}

    def _look(self, paragraph: Element, level_by_size: int) -> WordLook:
        sources = [paragraph, *self._inherited(paragraph, "p")]
        names = [self._value([style], "w:name") for style in sources[1:]]
        name = names[0] if names and names[0].lower() not in _PLAIN_STYLES else ""
        if _CONTENTS.fullmatch(name):
            return WordLook(is_contents=True)
        frame = self._frame(paragraph, sources)
        if level := self._heading_level(sources, names) or (0 if frame else level_by_size):
            return WordLook(heading_level=min(level, 6))
        if _BOX.search(name):
            return WordLook(name, is_box=True)
        return WordLook(", ".join(filter(None, (frame, name))), is_box=bool(frame))

    def _heading_level(self, sources: list[Element], names: list[str]) -> int:
        outline = self._value(sources, "w:pPr/w:outlineLvl")
        if len(outline) == 1 and outline.isdecimal():
            return (int(outline) + 1) % 10  # 9 stands for the running text
        return next((int(found[1] or 1) for name in names if (found := _HEADING.fullmatch(name))), 0)

    def _frame(self, paragraph: Element, sources: list[Element]) -> str:
        """What sets a paragraph apart as a box, in a few words. A line above or below it does not."""
        fill = self._value(sources, "w:pPr/w:shd", "fill").upper()
        if fill not in ("", "AUTO", "FFFFFF"):
            return f"Box shaded #{fill}"
        if self._value(sources, "w:pPr/w:shd").startswith(("pct", "solid")):
            return "Shaded box"
        if any(self._value(sources, f"w:pPr/w:pBdr/w:{side}") not in ("", *_OFF) for side in ("left", "start")):
            return "Framed box"
        return "Text box" if paragraph in self._in_text_boxes else ""

    def _levels_by_size(self) -> dict[Element, int]:
        """The level of each short paragraph in larger type than the running text."""
        letters: Counter[int] = Counter()
        smallest = {}
        for paragraph in self._paragraphs:
            runs = list(self._sized_runs(paragraph))
            for size, length in runs:
                letters[size] += length
            if runs and sum(length for _, length in runs) <= _LONGEST_HEADING and paragraph not in self._in_tables:
                smallest[paragraph] = min(size for size, _ in runs)
        usual = max(letters, key=letters.__getitem__, default=0)
        sizes = sorted({size for size in smallest.values() if size >= 1.15 * usual}, reverse=True)
        return {paragraph: sizes.index(size) + 1 for paragraph, size in smallest.items() if size in sizes}

    def _sized_runs(self, paragraph: Element) -> Iterator[tuple[int, int]]:
        """The size, in half points, and the length of each run of words."""
        for run, sources in self._runs(paragraph):
            if words := run.findtext(f"{self._w}t", "").strip():
                size = self._value([*sources, *self._usual], "w:rPr/w:sz")
                yield int(size) if size.isdecimal() and len(size) < 5 else 20, len(words)

    def _spell_out(self, paragraph: Element) -> None:
        """Write out the bullets, bold, italics and hiding that the paragraph and its runs have from their styles."""
        numbering = self._first([paragraph, *self._inherited(paragraph, "p")], "w:pPr/w:numPr")
        if numbering is not None:
            self._properties(paragraph, "p").append(numbering)
        for run, sources in self._runs(paragraph):
            for path in ("w:rPr/w:b", "w:rPr/w:i"):
                if (emphasis := self._first(sources, path)) is not None:
                    self._properties(run, "r").append(emphasis)
            hiding = self._first(sources, "w:rPr/w:vanish")
            if hiding is not None and hiding.get(f"{self._w}val") not in _OFF:
                self._set_style(run, "r", HIDDEN)

    def _runs(self, paragraph: Element) -> Iterator[tuple[Element, list[Element]]]:
        """Each run, with all that formats it, nearest first. Those of a text box belong to its own paragraphs."""
        inherited = self._inherited(paragraph, "p")
        for path in ("w:r", "*/w:r"):
            for run in paragraph.iterfind(path, self._namespaces):
                yield run, [run, *self._inherited(run, "r"), *inherited]

    def _inherited(self, element: Element, kind: str) -> list[Element]:
        """The style of a paragraph ("p") or a run ("r"), and those that it is based on."""
        chain: list[Element] = []
        style = self._styles.get(self._value([element], f"w:{kind}Pr/w:{kind}Style"))
        while style is not None and style not in chain:
            chain.append(style)
            style = self._styles.get(self._value([style], "w:basedOn"))
        return chain

    def _first(self, sources: list[Element], path: str) -> Element | None:
        found = (source.find(path, self._namespaces) for source in sources)
        return next((element for element in found if element is not None), None)

    def _value(self, sources: list[Element], path: str, attribute: str = "val") -> str:
        element = self._first(sources, path)
        return "" if element is None else element.get(self._w + attribute, "")

    def _properties(self, element: Element, kind: str) -> Element:
        properties = element.find(f"{self._w}{kind}Pr")
        if properties is None:
            properties = Element(f"{self._w}{kind}Pr")
            element.insert(0, properties)
        return properties

    def _set_style(self, element: Element, kind: str, style_id: str) -> None:
        """It goes before the element's own style, since mammoth reads the first."""
        self._properties(element, kind).insert(0, Element(f"{self._w}{kind}Style", {f"{self._w}val": style_id}))
