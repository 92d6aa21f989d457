"""What the tabs of the tasks panel have in common."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from PySide6.QtWidgets import QWidget

from gmscreen.engine.rolling import Rolling
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.rules.ruleset import RuleSet

from ...widgets.arranging import column
from ...widgets.buttons import Act, Chips
from ...widgets.cells import Cell, press
from ...widgets.grid import Grid
from ...widgets.page import Page
from ...widgets.text import Text


class Task(NamedTuple):
    """A roll that a tab offers. The panel supplies who rolls and, if there are `skills`, which."""

    key: tuple[object, ...]
    label: str
    make: Callable[[int, str], Rolling]
    skills: Sequence[str] = ()
    anyone: bool = True  # False where the task itself says who rolls


class Tab(QWidget):
    title: ClassVar[str]
    subject: ClassVar[str]  # the article that the reference shows

    def __init__(self, page: Page, choose: Callable[[Task], Act]) -> None:
        super().__init__()
        self.page = page
        self._choose = choose
        self.tasks: list[Task] = []
        self.chosen: tuple[object, ...] = ()
        self.note = Text(tone="muted", wrap=True)
        self.grid = Grid(self.title)
        self.buttons = Chips(look="small")
        self.parts = column(self.note, (self.grid, 9), self.buttons, 0)
        self.setLayout(self.parts)

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        """Whether this rule set has the tab."""
        return True

    def label(self) -> str:
        return self.title

    def concerns(self, event: Event) -> bool:
        """Whether the tab should open when this has been played."""
        return False

    @property
    def campaign(self) -> Campaign:
        return self.page.campaign

    def say(self, note: str) -> None:
        self.note.put(note)
        self.note.setVisible(bool(note))

    def offer(self, text: str, task: Task) -> Cell:
        """A button that sets the task up. Until one is chosen, the first is."""
        self.tasks.append(task)
        return press(text, self._choose(task), task.key == (self.chosen or self.tasks[0].key))

    def fill(self) -> None:
        """Fills the tab from the campaign, and offers its tasks."""
        raise NotImplementedError
