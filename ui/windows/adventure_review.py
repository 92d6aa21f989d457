"""The side of an adventure's preview: what is in doubt in the whole of it, and which pictures are maps."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QScrollArea, QWidget

from gmscreen.formatting import count
from gmscreen.importers.adventure.draft import AdventureDraft
from gmscreen.importers.adventure.reading import DoubtfulStyle
from gmscreen.importers.reading import grouped

from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Button, Chip
from ..widgets.text import Text, section, short
from .adventure_lists import PictureList, PictureRow
from .adventure_reading import AdventurePreview
from .creature_matches import CreatureMatches

_SAMPLE_LETTERS = 170
_MOST_WARNINGS = 40


class _StyleCard(QWidget):
    """A style of text that may be for the players, with the switch that says it is."""

    def __init__(self) -> None:
        super().__init__()
        self._name = Text(bold=True)
        self._count = Text(tone="muted")
        self._sample = Text(tone="muted", wrap=True)
        self._switch = Button(look="small")
        inside = column(row((self._name, 1), self._count), self._sample, row(self._switch, 1))
        inside.setContentsMargins(10, 8, 10, 10)
        self.setLayout(column(boxed(inside, "card")))

    def put(self, doubt: DoubtfulStyle, is_on: bool, flip: Callable[[str], None]) -> None:
        self._name.put(doubt.style)
        self._count.put(count(doubt.count, "place"))
        self._sample.put(f"“{short(doubt.sample, _SAMPLE_LETTERS)}”")
        if is_on:
            chip = Chip("All are read aloud", partial(flip, doubt.style), True, "Put them back in your notes", "check")
        else:
            about = "The players can then be shown all text of this style"
            chip = Chip("Read all of these aloud", partial(flip, doubt.style), False, about, "quote")
        self._switch.fill(chip)


def _scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setWidget(content)
    return area


class Review(QWidget):
    """The pictures stand below the tabs, so that the likely maps are seen without a click."""

    def __init__(self, creatures: CreatureMatches, flip_style: Callable[[str], None]) -> None:
        super().__init__()
        self._creatures = creatures
        self._flip_style = flip_style
        self._draft: AdventureDraft | None = None
        self._first: set[str] = set()  # the likely maps, which are listed first
        self._held: frozenset[str] = frozenset()
        self._style_cards: list[_StyleCard] = []
        self._styles = column(gap=8)
        self._about_styles = Text(tone="muted", wrap=True)
        self._warnings = Text(tone="weak", wrap=True)
        self.pictures = PictureList(self._flip_map)
        self._maps = section()
        self._picture_box = boxed(column(self._maps, (self.pictures, 1)))
        self._pages: dict[str, QWidget] = {
            "In doubt": _scrolling(boxed(column(self._about_styles, self._styles, 1, gap=8), "body")),
            "Creatures": boxed(column(creatures)),
            "Warnings": _scrolling(boxed(column(self._warnings, 1), "body")),
        }
        # A QStackedWidget would ask for the whole height of a long list, and so make the window scroll.
        pages = ((page, 3) for page in self._pages.values())
        self._tabs = {name: Button(look="tab") for name in self._pages}
        self._counts = dict.fromkeys(self._pages, 0)
        self._open = ""
        self.setLayout(column(row(*self._tabs.values(), 1, gap=16), *pages, (self._picture_box, 2), gap=8))

    def begin(self) -> None:
        """Start on a new adventure, at the first tab that has anything."""
        self._open = ""
        self._first = set()

    def put(self, preview: AdventurePreview) -> None:
        self._draft = preview.draft
        self._held = preview.maps_held
        self._first = self._first or set(preview.draft.maps)
        self.pictures.thumbnails = preview.thumbnails
        self._fill_pictures(preview.draft)
        self._fill_styles(preview)
        warnings = grouped(preview.read.adventure.warnings)
        more = [f"And {len(warnings) - _MOST_WARNINGS:,} more."] if len(warnings) > _MOST_WARNINGS else []
        self._warnings.put("\n\n".join((*warnings[:_MOST_WARNINGS], *more)))
        counts = (len(preview.read.doubtful), len(self._creatures.matches), len(warnings))
        self._counts = dict(zip(self._pages, counts, strict=True))
        offered = [name for name, number in self._counts.items() if number] or ["In doubt"]
        self._show(self._open if self._open in (*offered, "In doubt") else offered[0])

    def _show(self, tab: str) -> None:
        self._open = tab
        for name, button in self._tabs.items():
            self._pages[name].setVisible(name == tab)
            number = self._counts[name]
            button.fill(Chip(f"{name} {number or ''}".strip(), partial(self._show, name), name == tab))
            button.setVisible(bool(number) or name == "In doubt")

    def _fill_styles(self, preview: AdventurePreview) -> None:
        doubts = preview.read.doubtful
        told = "This text may be for the players. It stays in your notes unless you say that it is."
        self._about_styles.put(told if doubts else "No text is in doubt.")
        while len(self._style_cards) < len(doubts):
            self._style_cards.append(_StyleCard())
            add(self._styles, self._style_cards[-1])
        for place, card in enumerate(self._style_cards):
            card.setVisible(place < len(doubts))
        for card, doubt in zip(self._style_cards, doubts, strict=False):
            card.put(doubt, doubt.style in preview.asked.styles, self._flip_style)

    def _fill_pictures(self, draft: AdventureDraft) -> None:
        rows = sorted({each.file: each for each in _picture_rows(draft, self._held)}.values(), key=self._is_unlikely)
        self.pictures.put(rows)
        self.pictures.updateGeometry()
        self._maps.put(f"Use as a map: {sum(each.is_map for each in rows)} of {count(len(rows), 'picture')}")
        self._picture_box.setVisible(bool(rows))

    def _is_unlikely(self, picture: PictureRow) -> bool:
        return picture.file not in self._first

    def _flip_map(self, file: str) -> None:
        if self._draft and file not in self._held:
            self._draft.maps[file] = not self._draft.maps.get(file)
            self._fill_pictures(self._draft)


def _picture_rows(draft: AdventureDraft, held: frozenset[str]) -> Iterator[PictureRow]:
    for each in draft.wanted:
        for picture in each.room.pictures:
            is_map = draft.maps.get(picture.file, False)
            about = "A map, under fog" if is_map else "A picture"
            if picture.file in held:
                is_map, about = True, "Already a map: kept"
            yield PictureRow(picture.file, each.name, about, is_map)
