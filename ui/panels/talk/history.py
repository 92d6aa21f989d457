"""What an NPC remembers of the party, in whatever room the panel has to spare."""

from collections.abc import Sequence
from itertools import dropwhile

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.features.talk.words import exchange
from gmscreen.model.character import Exchange
from gmscreen.rules.talk import TalkRules

from ... import theme
from ...widgets.board import INSET, text_width, write
from ...widgets.text import RIGHT


class SaidBefore(QWidget):
    """The latest exchanges, as many as fit whole. The panel's menu opens them all."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[tuple[str, str, str]] = []  # what was said, and the attitude afterwards with its tone
        self.setAccessibleName("Said before")

    def put(self, rules: TalkRules, history: Sequence[Exchange]) -> None:
        since_first_word = list(dropwhile(lambda said: said.outcome is None, history))
        lines = [(exchange(said), said.attitude, rules.tone(said.attitude)) for said in reversed(since_first_word)]
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleDescription("\n".join(text for text, _, _ in lines))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = theme.em(1.6)
        with QPainter(self) as painter:
            for place, (text, attitude, tone) in enumerate(self._lines[: self.height() // step]):
                box = QRect(INSET, place * step, self.width() - 2 * INSET, step)
                write(painter, box, attitude, tone, 0.92, align=RIGHT)
                write(painter, box.adjusted(0, 0, -text_width(attitude), 0), text, "muted", 0.92)
