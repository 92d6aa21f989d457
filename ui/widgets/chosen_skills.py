"""A form's choice of a few skills out of many."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal

from .buttons import Button
from .chooser import Chooser, ChooserItem
from .flow import Flow


class ChosenSkills(Flow):
    """A list that adds a skill, and a button for each that is `chosen`, which removes it."""

    changed = Signal()

    def __init__(self, known: Iterable[str], chosen: Iterable[str]) -> None:
        super().__init__(gap=4)
        self.chosen = list(chosen)
        self._known = list(dict.fromkeys((*known, *self.chosen)))
        self._buttons: dict[str, Button] = {}
        self._list = Chooser("Add a skill", self._choices, 12)
        self.add(self._list)
        self._show()

    def _choices(self) -> list[ChooserItem]:
        return [ChooserItem(skill, partial(self._add, skill), skill in self.chosen) for skill in self._known]

    def _add(self, skill: str) -> None:
        if skill not in self.chosen:
            self.chosen.append(skill)
        self._show()

    def _remove(self, skill: str) -> None:
        self.chosen.remove(skill)
        self._show()

    def _show(self) -> None:
        self._list.show_caption("Add a skill")
        for skill in self.chosen:
            if skill not in self._buttons:
                self._buttons[skill] = Button(skill, partial(self._remove, skill), f"Take {skill} out", icon="x")
                self.add(self._buttons[skill])
        for skill, button in self._buttons.items():
            button.setVisible(skill in self.chosen)
        self.changed.emit()
