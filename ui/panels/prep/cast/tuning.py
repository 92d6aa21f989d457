"""“Make it…”: a wanted risk, and a few changes to the cast that give it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gmscreen.advice.risk.changes import CastChange, CastChanges, changes_for
from gmscreen.advice.risk.grades import MEANINGS, RiskWord
from gmscreen.library.suggestions import suggested

from .... import theme
from ....widgets.arranging import boxed, column, row
from ....widgets.buttons import Button, Chip, MenuItem
from ....widgets.page import Page
from ....widgets.row_list import RowList
from ....widgets.scene_rows import VERDICT_TONES
from ....widgets.text import RIGHT, Text, draw_line
from ....widgets.working import WORKING
from .chances import short_percent
from .library import inset
from .question import Forecaster, Stop, fight_question

_WANTED: tuple[RiskWord, ...] = ("easy", "fair", "hard", "deadly")
_CHOOSE = "Click one. The chance to win is sampled."


class ChangeList(RowList[CastChange]):
    taken = Signal(object)

    def __init__(self) -> None:
        super().__init__("Changes that give it")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def row_height(self, row: CastChange | None) -> int:
        return theme.em(2.3)

    def paint_row(self, painter: QPainter, box: QRect, row: CastChange, is_hovered: bool) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("hover" if is_hovered else "control"))
        painter.drawRoundedRect(box.adjusted(8, 1, -8, -2), 6, 6)
        inner = box.adjusted(16, 0, -16, -1)
        chance = short_percent(row.fight)
        painter.setFont(theme.font())
        painter.setPen(theme.colour(VERDICT_TONES[row.fight.word]))
        draw_line(painter, inner, chance, RIGHT)
        painter.setPen(theme.colour("text"))
        draw_line(painter, inner.adjusted(0, 0, -theme.metrics().horizontalAdvance(chance) - 6, 0), row.text)

    def words(self, row: CastChange) -> str:
        return f"{row.text}: {row.fight.text}"

    def tip_at(self, row: CastChange, box: QRect, point: QPoint) -> str:
        return self.words(row)

    def use(self, row: CastChange, box: QRect, point: QPoint | None) -> None:
        self.taken.emit(row)


class TuningSection(QWidget):
    """The changes are put away as soon as the fight is another, since they were worked out for the one before."""

    busy_changed = Signal(bool)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._scene = page.campaign.live
        self._question: object = None
        self._wanted: RiskWord | None = None
        self._forecaster = Forecaster(self)
        self._buttons = {word: Button(look="segment").may_shrink(3) for word in _WANTED}
        self.status = Text(tone="muted", scale=0.92, wrap=True)
        self.status.setContentsMargins(8, 0, 8, 0)
        self.changes = ChangeList()
        self.changes.taken.connect(lambda change: page.play(change.request))
        segments = boxed(row(*self._buttons.values(), gap=0), "segments")
        self.setLayout(column(inset(row(Text("Make it", "muted"), 1, segments)), self.status, self.changes))
        self._want(None)

    def show_scene(self, scene: int) -> None:
        self._scene = scene
        question = fight_question(self._page.campaign, scene)
        if question != self._question:
            self._question = question
            self.rest()

    def rest(self) -> None:
        if self._wanted:
            self._want(None)

    def _want(self, wanted: RiskWord | None) -> None:
        self._wanted = wanted
        self._forecaster.drop()
        for word, button in self._buttons.items():
            toggle = partial(self._want, None if word == wanted else word)
            button.fill(Chip(word.title(), toggle, word == wanted, MEANINGS[word]))
        self._show(CastChanges((), WORKING if wanted else ""))
        if wanted:
            self.busy_changed.emit(True)
            self._search(wanted)

    def _search(self, wanted: RiskWord) -> None:
        campaign = self._page.campaign
        scene = self._scene
        library = self._page.session.game.library

        def search(stop: Stop) -> CastChanges:
            return changes_for(campaign, scene, wanted, suggested(campaign, scene, library), stop, library)

        self._forecaster.forecast(search, self._show, lambda refusal: self._show(CastChanges((), str(refusal))))

    def _show(self, found: CastChanges) -> None:
        self.status.put(_CHOOSE if found.changes else found.reason)
        self.status.setVisible(bool(self.status.text()))
        self.changes.put(found.changes)
        self.changes.setFixedHeight(len(found.changes) * self.changes.row_height(None))
        self.changes.setVisible(bool(found.changes))
        self.busy_changed.emit(False)

    def menu(self) -> Iterator[MenuItem]:
        for word in _WANTED:
            yield Chip(f"Make the fight {word}", partial(self._want, word), tip=MEANINGS[word])
