"""“Make it…”: a wanted risk, and a few changes to the cast that give it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gmscreen.advice.adventure import room_odds
from gmscreen.advice.risk.changes import CastChange, CastChanges, changes_for
from gmscreen.advice.risk.enemies import has_fight
from gmscreen.advice.risk.grades import MEANINGS, RiskWord, graded_fight, in_a_sentence
from gmscreen.library.suggestions import suggested
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library

from .... import theme
from ....widgets.arranging import boxed, column, row
from ....widgets.buttons import Button, Chip, MenuItem
from ....widgets.page import Page
from ....widgets.risk_work import ForecastWorker, Stop, fight_question
from ....widgets.row_list import RowList
from ....widgets.scene_rows import VERDICT_TONES
from ....widgets.text import LEFT, RIGHT, Text, draw_line
from ....widgets.working import WORKING
from .chances import short_percent
from .library import inset

_WANTED: tuple[RiskWord, ...] = ("easy", "fair", "hard", "deadly")
_NO_FIGHT = "There is no fight here yet."
_NOT_RATED = "The fight cannot be rated as it stands."
_CHOOSE = "Click one. The chance to win is sampled."


def _standing(campaign: Campaign, scene: int, stop: Stop, library: Library) -> tuple[str, RiskWord]:
    """The fight's risk in a sentence and in a word. The sentence names any check that gives the scene a worse word."""
    word = graded_fight(campaign, scene, stop, library).word
    text = f"As it stands, the fight is {in_a_sentence(word)}."
    room = room_odds(campaign, scene, stop, library)
    if room.hardest and room.verdict != word:
        text += f" A check makes the scene {room.verdict}: {room.hardest}."
    return text, word


class ChangeList(RowList[CastChange]):
    taken = Signal(object)

    def __init__(self) -> None:
        super().__init__("Changes that give it")
        self._width = 0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def row_height(self, row: CastChange) -> int:
        """A long change takes two lines."""
        is_long = theme.metrics().horizontalAdvance(row.text) > self._text_box(QRect(0, 0, self._width, 1)).width()
        return theme.em(3.5 if is_long else 2.3)

    def show_changes(self, changes: Sequence[CastChange], width: int) -> None:
        self._width = width
        self.put(changes)
        self.setFixedHeight(sum(map(self.row_height, changes)))
        self.setVisible(bool(changes))

    def _text_box(self, box: QRect) -> QRect:
        return box.adjusted(16, 0, -22 - theme.metrics().horizontalAdvance(">99%"), -1)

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
        painter.drawText(self._text_box(box), LEFT | Qt.TextFlag.TextWordWrap, row.text)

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
        self._pause = QTimer(self, singleShot=True, interval=0)  # so that the click is answered first
        self._pause.timeout.connect(self._grade)
        self._forecaster = ForecastWorker(self)
        self._buttons = {word: Button(look="segment").may_shrink(3) for word in _WANTED}
        self.status = Text(tone="muted", scale=0.92, wrap=True)
        self.status.setContentsMargins(8, 0, 8, 0)
        self.changes = ChangeList()
        self.changes.taken.connect(lambda change: page.play(change.request))
        segments = boxed(row(*self._buttons.values(), gap=0), "segments")
        self.setLayout(column(inset(row(Text("Make it", "muted"), 1, segments)), self.status, self.changes))
        self.changes.hide()

    def show_scene(self, scene: int) -> None:
        self._scene = scene
        question = fight_question(self._page.campaign, scene)
        if question != self._question:
            self._question = question
            self._want(None)

    def rest(self) -> None:
        self._question = None
        self._stop()

    def _stop(self) -> None:
        self._pause.stop()
        self._forecaster.drop()

    def _want(self, wanted: RiskWord | None) -> None:
        self._stop()
        for word, button in self._buttons.items():
            toggle = partial(self._want, None if word == wanted else word)
            button.fill(Chip(word.title(), toggle, word == wanted, MEANINGS[word]))
        is_fight = has_fight(self._page.campaign, self._scene)
        self._show(CastChanges((), WORKING if wanted or is_fight else _NO_FIGHT))
        if wanted:
            self.busy_changed.emit(True)
            self._search(wanted)
        elif is_fight:
            self._pause.start()

    def _grade(self) -> None:
        work = partial(_standing, self._page.campaign, self._scene, library=self._page.session.game.library)
        self._forecaster.run_until_dropped(work, self._show_grade, lambda _: self.status.put(_NOT_RATED))

    def _show_grade(self, standing: tuple[str, RiskWord]) -> None:
        text, word = standing
        self.status.put(text, VERDICT_TONES[word])

    def _search(self, wanted: RiskWord) -> None:
        campaign = self._page.campaign
        scene = self._scene
        library = self._page.session.game.library

        def search(stop: Stop) -> CastChanges:
            return changes_for(campaign, scene, wanted, suggested(campaign, scene, library), stop, library)

        self._forecaster.run_until_dropped(
            search, self._show, lambda refusal: self._show(CastChanges((), str(refusal)))
        )

    def _show(self, found: CastChanges) -> None:
        self.status.put(_CHOOSE if found.changes else found.reason, "muted")
        self.changes.show_changes(found.changes, self.width())
        self.busy_changed.emit(False)

    def menu(self) -> Iterator[MenuItem]:
        for word in _WANTED:
            yield Chip(f"Make the fight {word}", partial(self._want, word), tip=MEANINGS[word])
