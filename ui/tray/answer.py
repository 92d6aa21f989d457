"""The answer card: what came of the last action, rolled or not, and what might follow."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gmscreen.history.new_dice import correctable
from gmscreen.model.actions import Action
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.events import Event
from gmscreen.model.log import Entry
from gmscreen.narration.titles import title
from gmscreen.narration.verdicts import verdict
from gmscreen.players import cards, sharing
from gmscreen.reports import last_time
from gmscreen.wording.verdicts import Tile, Verdict

from .. import theme
from ..session import Session
from ..widgets.arranging import add, column, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.nicknames import nicknames
from ..widgets.page import Page
from ..widgets.text import RIGHT, Text, tip

_NOTHING_YET = Verdict(
    "Nothing has happened yet", told=("Pick a name and a skill, type a d20’s face and press Enter.",)
)
_LEAST_HEIGHT = 11  # in heights of the text
_MOST_HEIGHT = 16
_MOST_TILES = 40
_TILE_WIDTH = 9


def _joined(told: Sequence[str]) -> str:
    """A whole sentence has a line to itself, and short phrases share one."""
    sentences = [text for text in told if text.endswith(".")]
    phrases = " · ".join(text for text in told if not text.endswith("."))
    return "\n".join(filter(None, (*sentences, phrases)))


def _wash(widget: QWidget, tone: str, radius: int) -> None:
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for brush in (theme.colour("panel"), theme.tint(tone)):
            painter.setBrush(brush)
            painter.drawRoundedRect(widget.rect(), radius, radius)


class _TileView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tone = "neutral"
        self.figure = Text(scale=1.25, bold=True)
        self.figure.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.who = Text(bold=True, scale=0.92)
        self.word = Text(scale=0.92, wrap=True)
        layout = row(self.figure, (column(self.who, self.word, gap=0), 1), gap=6)
        layout.setContentsMargins(6, 1, 4, 1)
        self.setLayout(layout)

    def put(self, tile: Tile, name: str) -> None:
        self._tone = tile.tone
        self.figure.put(tile.figure, tile.tone)
        self.figure.setVisible(bool(tile.figure))
        self.who.put(name)
        self.word.put(tile.word, tile.tone)
        self.setToolTip(tip(tile.detail))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        _wash(self, self._tone, 5)


class _Tiles(QWidget):
    """In rows of equal length, as few as fit."""

    def __init__(self) -> None:
        super().__init__()
        self.views: list[_TileView] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)

    def put(self, tiles: Sequence[Tile], width: int) -> None:
        while len(self.views) < len(tiles):
            self.views.append(_TileView())
        rows = max(1, ceil(len(tiles) / max(1, width // theme.em(_TILE_WIDTH))))
        columns = max(1, ceil(len(tiles) / rows))
        short_names = nicknames(tile.who for tile in tiles)
        for place, view in enumerate(self.views):
            self._grid.removeWidget(view)
            if place < len(tiles):
                self._grid.addWidget(view, *divmod(place, columns))
                view.put(tiles[place], short_names[tiles[place].who])
            view.setVisible(place < len(tiles))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, 1 if place < columns else 0)
        self.setVisible(bool(tiles))


class Answer(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.verdict = _NOTHING_YET
        self._entries_at_opening = session.game.entries
        self.figure = Text(scale=3.8, bold=True)
        self.figure.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.headline = Text(scale=1.6, bold=True, wrap=True)
        self.told = Text(scale=1.15, wrap=True)
        self.told_of_group = Text(wrap=True)
        self.sum_of_group = Text(tone="muted", scale=0.92, align=RIGHT)
        self.sum_of_group.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.sum = Text(tone="muted", scale=0.92, wrap=True)
        self.tiles = _Tiles()
        self.next_steps = Chips(look="small", gap=4)
        self.correct = Button(look="small")
        self.show_players = Button(look="small")
        self.setAccessibleName("Answer")
        self.frame.setContentsMargins(12, 5, 8, 6)
        self.frame.setSpacing(3)
        heading = row((self.headline, 3), (self.sum_of_group, 2))
        words = column(1, heading, self.tiles, self.told_of_group, self.told, self.sum, 1, gap=2)
        self.lay_out(row(self.figure, (words, 1), gap=14))
        buttons = row((self.next_steps, 1))
        for button in (self.correct, self.show_players):
            buttons.addWidget(button, alignment=Qt.AlignmentFlag.AlignBottom)
        add(self.frame, buttons)
        self.wake()

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def _subject(self) -> tuple[Entry | None, str]:
        """The entry to tell of, and a word for how it came to be the last."""
        game = self.session.game
        newest = next(game.newest_first(), None)
        if newest is None or newest.event.action not in (Action.REDO, Action.CORRECT):
            return newest, ""
        line = game.line(newest.event.about or 0)
        if line is None:
            return newest, ""
        return line.entry, "Redone" if newest.event.action is Action.REDO else "Corrected"

    def refresh(self) -> None:
        entry, how = self._subject()
        reminder = self._last_time()
        if reminder:
            self.verdict = reminder
            steps = [Chip("Recap…", self._open_recap, tip="What happened in the last evening")]
            entry = None
        else:
            self.verdict = self._verdict(entry.event, how) if entry else _NOTHING_YET
            steps = list(self._next_steps(entry)) if entry else []
        found = self.verdict
        self.figure.put(found.figure, found.tone)
        self.figure.setVisible(bool(found.figure) and not found.tiles)
        self.headline.put(found.headline, found.tone if found.tone != "neutral" else "text")
        self._show_words(found, small=bool(reminder or found.tiles))
        self.next_steps.fill(steps)
        self._offer_corrections(entry)
        self._fit()
        self.scroller.verticalScrollBar().setValue(0)
        self.update()

    def card(self) -> cards.Card:
        entry, _ = self._subject()
        return sharing.answered(self.campaign, entry.event if entry and not self._last_time() else None)

    def _last_time(self) -> Verdict | None:
        """How things stand, from opening a campaign that has been played until the first action."""
        game = self.session.game
        if game.entries != self._entries_at_opening:
            return None
        return last_time.card(self.campaign, game.log())

    def _show_words(self, found: Verdict, *, small: bool) -> None:
        """A card that needs the room has `small` words, and its sum beside the headline."""
        texts = {self.told: _joined(found.told), self.sum: found.sum}
        if small:
            texts = {self.told_of_group: _joined(found.told), self.sum_of_group: found.sum}
        for label in (self.told, self.sum, self.told_of_group, self.sum_of_group):
            label.put(texts.get(label, ""))
            label.setVisible(bool(label.text()))

    def _verdict(self, event: Event, how: str) -> Verdict:
        if event.action is Action.UNDO:
            return Verdict("Undone", "weak", told=(event.subject,))
        if event.action in (Action.CORRECT, Action.RETRACT):
            return Verdict(title(event), told=(f"{len(event.changes)} of the entries since then changed.",))
        found = verdict(self.campaign, event)
        marks = [how, "Secret" if event.secret else "", found.sum]
        return replace(found, sum=" · ".join(filter(None, marks)))

    def _next_steps(self, entry: Entry) -> Iterator[Chip]:
        game = self.session.game
        if entry.event.action is Action.UNDO:
            yield Chip("Redo", partial(self.attempt, game.redo))
            return
        from gmscreen.table.next_steps import after

        for offer in after(self.campaign, entry):
            yield Chip(
                offer.text,
                partial(self.attempt, partial(self.session.take, offer), partial(self.play, offer.request, force=True)),
                tip=offer.tip,
            )

    def _offer_corrections(self, entry: Entry | None) -> None:
        can_correct = bool(entry and entry.step and correctable(entry.step))
        can_show = bool(entry and (entry.event.rolls or entry.event.all_of(FactsDealt)))
        self.correct.setVisible(can_correct)
        self.show_players.setVisible(can_show)
        if entry is None:
            return
        correct = partial(self._open_correction, entry.number)
        self.correct.fill(Chip("Correct…", correct, tip="Give this roll other dice, or retract it"))
        show = self.shows(lambda: sharing.result(self.campaign, entry.event))
        self.show_players.fill(Chip("Show", show, tip="Show the players this result"))

    def _open_correction(self, number: int) -> None:
        from ..windows.correction import CorrectionWindow

        self.open(CorrectionWindow, number)

    def _open_recap(self) -> None:
        from ..windows.recap import RecapWindow

        self.open(RecapWindow)

    def _fit(self) -> None:
        """It grows for a big group, up to a height past which it scrolls."""
        margins = self.frame.contentsMargins()
        width = self.width() - margins.left() - margins.right()
        self.tiles.put(self.verdict.tiles[:_MOST_TILES], width)
        needed = self.body.heightForWidth(width) + margins.top() + margins.bottom() + self.correct.sizeHint().height()
        self.setMinimumHeight(max(theme.em(_LEAST_HEIGHT), min(needed + 8, theme.em(_MOST_HEIGHT))))

    def sizeHint(self) -> QSize:
        return QSize(theme.em(40), self.minimumHeight())

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        # A tile would melt into a card of its own colour.
        is_plain = self.verdict.tone == "neutral" or bool(self.verdict.tiles)
        _wash(self, "muted" if is_plain else self.verdict.tone, 8)
