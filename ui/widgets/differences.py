"""What a correction changes: each entry as it was, and as it becomes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.model.changes.common import Replayed

from .text import Text

_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Differences(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = QGridLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(3)
        self._rows.setColumnStretch(1, 1)
        self._texts: list[Text] = []

    def put(self, changes: Sequence[Replayed]) -> None:
        for text in self._texts:
            self._rows.removeWidget(text)
            text.hide()
            text.deleteLater()
        self._texts = []
        for change in changes:
            heading = Text(f"Entry {change.number}", bold=True)
            self._rows.addWidget(heading, len(self._texts), 0, 1, 2)
            self._texts.append(heading)
            self._add("Was", change.was, "muted")
            if change.now is None:
                self._add("Now", f"Taken out. {change.why}".strip(), "failure")
            else:
                self._add("Now", change.now, "text")

    def _add(self, when: str, text: str, tone: str) -> None:
        texts = (Text(when, tone, align=_TOP_LEFT), Text(text, tone, wrap=True, align=_TOP_LEFT))
        self._rows.addWidget(texts[0], len(self._texts), 0, Qt.AlignmentFlag.AlignTop)
        self._rows.addWidget(texts[1], len(self._texts), 1)
        self._texts += texts
