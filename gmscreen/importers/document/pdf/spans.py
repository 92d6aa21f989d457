"""The text of a page as spans: stretches of one look on one baseline, in the order that they are drawn.

pdfium is asked only about the ends of each word, and about every letter only where the ends differ.
"""

import ctypes
import math
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from gmscreen.importers.document.pdf import calls
from gmscreen.importers.document.pdf.doubled_letters import restore_double_f
from gmscreen.importers.document.pdf.fonts import Typeface, drawn_face, named_face
from gmscreen.importers.document.pdf.geometry import upright

Places = NDArray[np.intp]
LINE_END_HYPHEN = "\ufffe"  # pdfium's own mark, after which it leaves out the line break
# Gaps, as shares of the font's size.
WORD_GAP = 0.14
CELL_GAP = 0.75
_SAMPLES = 8
_SPACES = np.array([9, 0x85, 0xA0, 0x1680, *range(0x2000, 0x200C), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000])
# TeX's bitmap fonts do not say what their ligatures, quotes and dashes mean, and keep them among the control codes.
_TEX_SIGNS = dict(zip((11, 12, 14, 15, 16, 17, 21, 22, 27, 28, 29, 30, 31), "ﬀﬁﬃﬄ“”–—ﬀﬁﬂﬃﬄ", strict=True))
_CONTROL_CODES = np.array([ord(_TEX_SIGNS.get(code, chr(code))) for code in range(32)])


class TypeStyle(NamedTuple):
    family: str
    size: float
    bold: bool
    italic: bool
    colour: tuple[int, ...]
    direction: int  # in degrees


@dataclass(slots=True)
class PrintedSpan:
    text: str  # starts with a space if one parts it from the span drawn before
    look: TypeStyle
    left: float
    right: float
    baseline: float


def read_spans(page: Any) -> tuple[list[PrintedSpan], int]:
    """The spans that run the way of most of the text, and by how many quarters that way is turned left."""
    text_page = page.get_textpage()
    try:
        return _PageText(page, text_page).spans()
    finally:
        text_page.close()


class _PageText:
    def __init__(self, page: Any, text_page: Any) -> None:
        self._page = page
        self._handle = calls.address(text_page.raw)
        self._codes = _plain_codes(_character_codes(text_page))
        restore_double_f(page, text_page, self._codes)
        self._faces: dict[int, Typeface] = {}
        self._looks: dict[TypeStyle, int] = {}  # each with its number
        self._object_looks: dict[int, int] = {}

    def spans(self) -> tuple[list[PrintedSpan], int]:
        firsts, lasts = self._words()
        if not len(firsts):
            return [], 0
        firsts, lasts, numbers = self._parted_by_look(firsts, lasts)
        looks = list(self._looks)
        directions = np.array([look.direction for look in looks])[numbers]
        turns = int(np.bincount((directions + 45) // 90 % 4, lasts - firsts + 1).argmax())
        lefts, rights, baselines = self._places(firsts, lasts, turns)
        sizes = np.array([look.size for look in looks])[numbers]
        gaps = (lefts - np.roll(rights, 1)) / sizes
        is_new = (numbers != np.roll(numbers, 1)) | (gaps > CELL_GAP) | (gaps < -0.6)
        is_new |= np.abs(baselines - np.roll(baselines, 1)) > 0.2 * sizes
        is_new[0] = True
        starts = np.flatnonzero(is_new)
        ends = np.append(starts[1:], len(firsts)) - 1
        texts = self._texts(firsts, lasts, gaps, starts)
        columns = (numbers[starts], lefts[starts], rights[ends], baselines[starts])
        is_level = [abs((look.direction - turns * 90 + 180) % 360 - 180) < 8 for look in looks]
        return [
            PrintedSpan(text, looks[number], left, right, baseline)
            for text, number, left, right, baseline in zip(texts, *(each.tolist() for each in columns), strict=True)
            if is_level[number]
        ], turns

    def _words(self) -> tuple[Places, Places]:
        """The first and the last character of each word."""
        is_ink = self._codes > 32
        goes_on = is_ink[:-1] & is_ink[1:] & (self._codes[:-1] != ord(LINE_END_HYPHEN))
        firsts = np.flatnonzero(is_ink & ~np.append(False, goes_on))
        return firsts, np.flatnonzero(is_ink & ~np.append(goes_on, False))

    def _parted_by_look(self, firsts: Places, lasts: Places) -> tuple[Places, Places, Places]:
        """Parts each word whose ends differ into its letters. Also gives the number of each part's look."""
        numbers, last_numbers = np.split(self._looks_at(np.concatenate([firsts, lasts])), 2)
        mixed = np.flatnonzero(numbers != last_numbers)
        if not len(mixed):
            return firsts, lasts, numbers
        letters = np.concatenate([np.arange(firsts[word], lasts[word] + 1) for word in mixed])
        firsts = np.append(np.delete(firsts, mixed), letters)
        lasts = np.append(np.delete(lasts, mixed), letters)
        numbers = np.append(np.delete(numbers, mixed), self._looks_at(letters))
        order = firsts.argsort()
        return firsts[order], lasts[order], numbers[order]

    def _looks_at(self, characters: Places) -> Places:
        every_object = list(map(calls.character_object, repeat(self._handle), characters.tolist()))
        pairs = dict(zip(every_object, characters.tolist(), strict=True))
        if new := {each: character for each, character in pairs.items() if each not in self._object_looks}:
            self._learn_looks(list(new), list(new.values()))
        return np.array(list(map(self._object_looks.__getitem__, every_object)))

    def _learn_looks(self, objects: list[int], characters: list[int]) -> None:
        """Numbers the look of each text object, which is given with one of its characters."""
        matrices = np.zeros((len(objects), 6), np.float32)
        list(map(calls.character_matrix, repeat(self._handle), characters, calls.rows_of(matrices)))
        shapes = np.ascontiguousarray(matrices[:, :4]).view("V16").ravel().tolist()
        sizes = map(calls.character_size, repeat(self._handle), characters)
        colours = np.zeros((len(objects), 4), np.uint32)
        list(map(calls.object_colour, objects, *(calls.rows_of(colours, part) for part in range(4))))
        paints = colours.view("V16").ravel().tolist()
        modes = map(calls.object_render_mode, objects)
        kinds = list(zip(map(calls.object_font, objects), shapes, sizes, paints, modes, strict=True))
        numbers = {}
        for kind in dict.fromkeys(kinds):
            font, shape, stated_size, paint, mode = kind
            scale, slant, direction = _stance(*np.frombuffer(shape, np.float32).tolist())
            size = max(round(abs(stated_size) * scale, 1), 1)
            if font not in self._faces:
                self._faces[font] = named_face(font) or self._drawn_face(objects, characters, kinds, kind, size)
            face = self._faces[font]
            bold = face.bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
            italic = slant > 0.1 or (face.italic and bool(face.family or size < 20))
            look = TypeStyle(
                face.family, size, bold, italic, tuple(np.frombuffer(paint, np.uint32).tolist()), direction
            )
            numbers[kind] = self._looks.setdefault(look, len(self._looks))
        self._object_looks.update(zip(objects, map(numbers.__getitem__, kinds), strict=True))

    def _drawn_face(
        self, objects: list[int], characters: list[int], kinds: list[Any], kind: Any, size: float
    ) -> Typeface:
        samples: dict[int, int] = {}  # by letter, so that no one shape decides
        for each, character, its_kind in zip(objects, characters, kinds, strict=True):
            if its_kind == kind and chr(self._codes[character]).isalnum():
                samples[self._codes[character]] = each
                if len(samples) == _SAMPLES:
                    break
        face = drawn_face(self._page, [(each, size) for each in samples.values()])
        # A slant that comes from the matrix is not the font's, and a few letters may lean by their shape.
        is_slanted = _stance(*np.frombuffer(kind[1], np.float32).tolist())[1] > 0.1
        return face._replace(italic=face.italic and not is_slanted and len(samples) > 3)

    def _places(self, firsts: Places, lasts: Places, turns: int) -> tuple[NDArray[np.float64], ...]:
        """The left, the right and the baseline of each word."""
        origins = np.zeros((len(firsts), 2))
        boxes = np.zeros((len(firsts), 4), np.float32)
        handle = repeat(self._handle)
        list(map(calls.character_origin, handle, firsts.tolist(), calls.rows_of(origins), calls.rows_of(origins, 1)))
        list(map(calls.character_box, handle, lasts.tolist(), calls.rows_of(boxes)))
        origins = np.nan_to_num(origins)
        corners = np.nan_to_num(boxes).astype(np.float64)
        lefts, baselines = upright(origins[:, 0], origins[:, 1], turns)
        sides, _ = upright(corners[:, ::2], corners[:, 1::2], turns)
        return lefts, np.maximum(sides.max(axis=1), lefts), baselines

    def _texts(self, firsts: Places, lasts: Places, gaps: NDArray[np.float64], starts: Places) -> list[str]:
        """The text of each span. pdfium's line breaks may fall inside words, so only a gap makes one a space."""
        codes = np.append(self._codes, 0)
        is_spaced = (codes[firsts - 1] == 32) | (codes[np.roll(lasts, 1) + 1] == 32)
        is_spaced |= (gaps > WORD_GAP) & (firsts > np.roll(lasts, 1) + 1)
        is_kept = codes > 32
        befores = firsts[is_spaced & (firsts > 0)] - 1
        befores = befores[~is_kept[befores]]
        codes[befores] = 32
        is_kept[befores] = True
        cuts = firsts[starts] - (codes[firsts[starts] - 1] == 32)
        offsets = np.append(0, is_kept.cumsum())[cuts].tolist()
        text = codes[is_kept].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        return [text[start:end] for start, end in zip(offsets, [*offsets[1:], len(text)], strict=True)]


def _stance(a: float, b: float, c: float, d: float) -> tuple[float, float, int]:
    """The scale, the slant and the direction in degrees that a matrix gives to text."""
    area = abs(a * d - b * c)
    if not 0 < area < math.inf:
        return 1, 0, 0
    return area / math.hypot(a, b), (a * c + b * d) / area, round(math.degrees(math.atan2(b, a))) % 360


def _plain_codes(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The codes with TeX's signs put right, and with one kind of space."""
    is_control = codes < 32
    codes[is_control] = _CONTROL_CODES[codes[is_control]]
    codes[np.isin(codes, _SPACES)] = 32
    return codes


def _character_codes(text_page: Any) -> NDArray[np.int64]:
    """One code for each of pdfium's characters."""
    count = text_page.count_chars()
    units = np.zeros(2 * count + 1, np.uint16)
    written = pdfium.FPDFText_GetText(text_page, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if written == count + 1:
        return units[:count].astype(np.int64)
    # The text leaves out characters that have no meaning, so its places are not those of the page.
    codes = np.fromiter(map(calls.character_code, repeat(calls.address(text_page.raw)), range(count)), np.int64)
    codes[codes == 2] = ord(LINE_END_HYPHEN)
    codes[codes > 0x10FFFF] = 0
    return codes
