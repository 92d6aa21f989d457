"""What a correction changes: each entry as it was, and as it becomes."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from gmscreen.model.changes.common import Replayed

from .text import Text

_TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class Differences(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(3)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def put(self, changes: Sequence[Replayed]) -> None:
        while self._rows.rowCount():
            self._rows.removeRow(0)
        for change in changes:
            self._rows.addRow(Text(f"Entry {change.number}", bold=True))
            self._add("Was", change.was, "muted")
            if change.now is None:
                self._add("Now", f"Taken out. {change.why}".strip(), "failure")
            else:
                self._add("Now", change.now, "text")

    def _add(self, when: str, text: str, tone: str) -> None:
        self._rows.addRow(Text(when, tone, align=_TOP_LEFT), Text(text, tone, wrap=True, align=_TOP_LEFT))
