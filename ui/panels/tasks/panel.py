"""The tabs, and the roll that the chosen task makes."""

from functools import partial

from gmscreen.formatting import signed
from gmscreen.model.log import Entry

from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Chip, Chips
from ...widgets.fields import Picker
from ...widgets.page import Panel
from ...widgets.throw import Throw
from .care import CareTab
from .challenges import ChallengesTab
from .facts import FactsTab
from .scene import SceneTab
from .senses import MagicTab, QuestionsTab
from .tab import Tab, Task

_TABS: tuple[type[Tab], ...] = (SceneTab, ChallengesTab, FactsTab, QuestionsTab, CareTab, MagicTab)


class TasksPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = [kind(self, lambda task: partial(self._choose, task)) for kind in _TABS if kind.applies(self.rules)]
        self.tab = self.tabs[0]
        self._titles = Chips(look="tab", gap=2)
        self._skill = ""
        self._last_entry: Entry | None = None
        self.who = Picker("Who", lambda who: session.pick([who]), 10)
        self.skill = Picker("Skill", self._set_skill)
        self.throw = Throw(self, self.who, self.skill)
        add(self.heading, 1, self._titles)
        self.lay_out(*((tab, 9) for tab in self.tabs), 1)
        self.frame.insertWidget(1, self.throw)

    def lead(self) -> None:
        self.throw.lead()

    def _open(self, tab: Tab) -> None:
        self.tab = tab
        self._skill = ""
        self.refresh()
        self.throw.lead()

    def _choose(self, task: Task) -> None:
        self.tab.chosen = task.key
        self._skill = ""
        self.refresh()
        self.throw.lead(focus=True)

    def _set_skill(self, skill: str) -> None:
        self._skill = skill
        self.refresh()
        self.throw.lead()

    def _turn_to_last_entry(self) -> None:
        """Opens the tab that whatever was just played concerns."""
        entry = self.session.game.last_step()
        if entry and entry != self._last_entry:
            self._last_entry = entry
            self.tab = next((tab for tab in self.tabs if tab.concerns(entry.event)), self.tab)

    def _fill_tab(self) -> Task | None:
        """Fills the open tab and returns its chosen task, or its first if the chosen one has gone."""
        tab = self.tab
        tab.tasks = []
        tab.fill()
        task = next((task for task in tab.tasks if task.key == tab.chosen or not tab.chosen), None)
        if task is None and tab.chosen:
            tab.chosen = ()
            return self._fill_tab()
        return task

    def refresh(self) -> None:
        campaign = self.campaign
        who = self.session.pc
        self._turn_to_last_entry()
        self._titles.fill(Chip(tab.label(), partial(self._open, tab), tab is self.tab) for tab in self.tabs)
        for tab in self.tabs:
            tab.setVisible(tab is self.tab)
        task = self._fill_tab()
        if not task or not who:
            self.throw.arm(None, subject=self.tab.subject)
            return
        self.who.put(((pc.name, pc.id) for pc in campaign.party), who.id)
        self.who.setVisible(task.anyone)
        skills = dict.fromkeys(task.skills)
        self.skill.put(((f"{skill} {signed(campaign.modifier(who, skill))}", skill) for skill in skills), self._skill)
        self.skill.setVisible(len(skills) > 1)
        self.throw.arm(task.make(who.id, self.skill.value or ""), task.label, self.tab.subject)
