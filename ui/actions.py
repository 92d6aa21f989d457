"""An action is declared once. The menus, the shortcuts, the command bar and F1 are all built from that."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QKeySequence


class Action(NamedTuple):
    menu: str
    text: str
    keys: str  # the first is shown; others, after a comma and a space, also work
    run: Callable[[], object]
    apart: bool = False  # a line above it

    @property
    def sequences(self) -> list[QKeySequence]:
        return [QKeySequence(keys) for keys in self.keys.split(", ")]

    @property
    def keys_shown(self) -> str:
        return self.sequences[0].toString(QKeySequence.SequenceFormat.NativeText)
