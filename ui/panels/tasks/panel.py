"""The tabs of the tasks panel."""

from functools import partial

from gmscreen.model.log import Entry

from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Chip, Chips
from ...widgets.page import Panel
from .care import CareTab
from .challenges import ChallengesTab
from .facts import FactsTab
from .senses import MagicTab, QuestionsTab
from .tab import Tab

_TABS: tuple[type[Tab], ...] = (ChallengesTab, FactsTab, QuestionsTab, CareTab, MagicTab)


class TasksPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = [kind(self) for kind in _TABS if kind.applies(self.rules)]
        self.tab = self.tabs[0]
        self._titles = Chips(look="segment", gap=2)
        self._last_entry: Entry | None = None
        add(self.heading, 1)
        self.frame.insertWidget(0, self._titles)
        self.lay_out(*((tab, 9) for tab in self.tabs), 1)

    def _open(self, tab: Tab) -> None:
        self.tab = tab
        self.refresh()

    def _turn_to_last_entry(self) -> None:
        """Opens the tab that whatever was just played concerns."""
        entry = self.session.game.last_step()
        if entry and entry != self._last_entry:
            self._last_entry = entry
            self.tab = next((tab for tab in self.tabs if tab.concerns(entry.event)), self.tab)

    def refresh(self) -> None:
        self._turn_to_last_entry()
        self._titles.fill(Chip(tab.label(), partial(self._open, tab), tab is self.tab) for tab in self.tabs)
        for tab in self.tabs:
            tab.setVisible(tab is self.tab)
        self.tab.fill()
