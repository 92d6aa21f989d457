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
        self.tab, self._titles = self.tabs[0], Chips(look="tab", gap=2)
        self._skill = ""
        self._news: Entry | None = None
        self.who = Picker("Who", lambda who: session.pick([who]), 10)
        self.skill = Picker("Skill", self._set_skill)
        self.throw = Throw(self, self.who, self.skill)
        add(self.heading, 1, self._titles)
        self.lay_out(*((tab, 9) for tab in self.tabs), 1)
        self.frame.insertWidget(1, self.throw)

    def lead(self) -> None:
        self.throw.lead()

    def _open(self, tab: Tab) -> None:
        self.tab, self._skill = tab, ""
        self.refresh()
        self.throw.lead()

    def _choose(self, task: Task) -> None:
        self.tab.chosen, self._skill = task.key, ""
        self.refresh()
        self.throw.lead(focus=True)

    def _set_skill(self, skill: str) -> None:
        self._skill = skill
        self.refresh()
        self.throw.lead()

    def _turn_to_news(self) -> None:
        """Whatever was just played, from anywhere, its tab comes forward."""
        steps = self.session.game.undoable
        if steps and steps[-1].entry is not self._news:
            self._news = steps[-1].entry
            self.tab = next((tab for tab in self.tabs if tab.concerns(self._news.event)), self.tab)

    def _filled(self) -> Task | None:
        tab = self.tab
        tab.tasks = []
        tab.fill()
        task = next((task for task in tab.tasks if task.key == tab.chosen or not tab.chosen), None)
        if task is None and tab.chosen:
            tab.chosen = ()
            return self._filled()
        return task

    def refresh(self) -> None:
        campaign, who = self.campaign, self.session.pc
        self._turn_to_news()
        due = sum(ailment.due for pc in campaign.party for ailment in pc.health.ailments)
        self._titles.fill(
            Chip(
                t.title + f" ({due} due)" * (due > 0 and isinstance(t, CareTab)), partial(self._open, t), t is self.tab
            )
            for t in self.tabs
        )
        for tab in self.tabs:
            tab.setVisible(tab is self.tab)
        if not (task := self._filled()) or not who:
            self.throw.arm(None, subject=self.tab.subject)
            return
        self.who.put(((pc.name, pc.id) for pc in campaign.party), who.id)
        self.who.setVisible(task.anyone)
        skills = dict.fromkeys(task.skills)
        self.skill.put(((f"{skill} {signed(campaign.modifier(who, skill))}", skill) for skill in skills), self._skill)
        self.skill.setVisible(len(skills) > 1)
        self.throw.arm(task.make(who.id, self.skill.value or ""), task.label, self.tab.subject)
