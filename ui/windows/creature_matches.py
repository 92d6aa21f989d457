"""The part of an adventure's preview that shows where each creature gets its numbers, and lets the GM change it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from gmscreen import names
from gmscreen.library.matching import Match, Source
from gmscreen.model.kinds import Kind

from ..session import Session
from ..widgets.arranging import column
from ..widgets.buttons import Chip, Chips
from ..widgets.cells import Cell
from ..widgets.grid import Grid
from ..widgets.text import Text, short

_MOST_OFFERED = 6
_SOURCES: dict[Source, str] = {
    "adventure": "Its own block",
    "campaign": "This campaign",
    "library": "The library",
    "chosen": "Your choice",
    "none": "Not found",
}


class CreatureMatches(QWidget):
    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._changed = changed
        self._found: list[Match] = []
        self._chosen: dict[str, Match] = {}
        self._selected = ""
        self.grid = Grid("Creatures", fills=True)
        self.missing = Text(tone="weak", wrap=True)
        self.finder = QLineEdit()
        self.finder.setAccessibleName("Find a kind")
        self.finder.textEdited.connect(self._fill_offers)
        self.offers = Chips(look="small")
        layout = column(self.missing, (self.grid, 1), self.finder, self.offers)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def matches(self) -> list[Match]:
        return [self._chosen.get(names.fold(each.name), each) for each in self._found]

    def forget_choices(self) -> None:
        self._chosen.clear()
        self._selected = ""
        self.finder.clear()

    def fill(self, found: Sequence[Match]) -> None:
        self._found = sorted(found, key=lambda each: each.kind is not None)
        self.setVisible(bool(found))
        if not found:
            return
        if all(each.name != self._selected for each in found):
            self._selected = self._found[0].name
        blank = [each.name for each in self.matches if each.kind is None]
        self.missing.put(f"No numbers for {names.listed(blank)}. Choose a kind below, or they come in blank.")
        self.missing.setVisible(bool(blank))
        self.grid.fill(("Creature", "Numbers"), map(self._row, self.matches), grow=(0, 1), left=(0, 1))
        self.finder.setPlaceholderText(f"Numbers for {short(self._selected)}: a name, or “cr 2”")
        self._fill_offers()

    def _row(self, match: Match) -> list[Cell]:
        select = partial(self._select, match.name)
        source = _SOURCES[match.source]
        numbers = Cell("Left blank" if match.source == "chosen" else source, "weak", act=select)
        if match.kind:
            numbers = Cell(_numbers(match.kind, match.name), act=select, tip=f"{source}: {_described(match.kind)}")
        return [Cell(match.name, act=select, on=match.name == self._selected), numbers]

    def _fill_offers(self) -> None:
        """Offer the campaign's kinds and the library's that match what is typed, or else the creature's last word."""
        text = self.finder.text().strip() or self._selected.rpartition(" ")[2]
        held = [
            kind for kind in self._session.game.campaign.kinds.values() if names.fold(text) in names.fold(kind.name)
        ]
        kinds = [*held, *(kind for kind in self._session.game.library.search(text)[:_MOST_OFFERED] if kind not in held)]
        chips = [Chip(short(_described(kind)), partial(self._choose, kind)) for kind in kinds[:_MOST_OFFERED]]
        chips.append(Chip("Leave blank", partial(self._choose, None)))
        if names.fold(self._selected) in self._chosen:
            chips.append(Chip("As found", self._unchoose))
        self.offers.fill(chips)

    def _select(self, name: str) -> None:
        self._selected = name
        self.finder.clear()
        self._changed()

    def _choose(self, kind: Kind | None) -> None:
        self._chosen[names.fold(self._selected)] = Match(self._selected, kind, "chosen")
        self._changed()

    def _unchoose(self) -> None:
        del self._chosen[names.fold(self._selected)]
        self._changed()


def _numbers(kind: Kind, creature: str) -> str:
    """The kind's name is left out where it is the creature's own."""
    described = _described(kind)
    return described.removeprefix(f"{kind.name}, ") if names.fold(kind.name) == names.fold(creature) else described


def _described(kind: Kind) -> str:
    hit_points = kind.sheet.number("hp")
    return f"{kind.name}, {hit_points} hp" if hit_points else kind.name
