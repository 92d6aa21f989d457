"""The Attitude panel's forms and side window."""

from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.features.cast.fields import Number
from gmscreen.features.cast.roster import Edit
from gmscreen.features.talk.contests import level
from gmscreen.features.talk.words import exchange
from gmscreen.formatting import day_and_time
from gmscreen.model.character import Character
from gmscreen.rules.book import HouseRule

from ...session import Session
from ...widgets.fields import maybe_whole, whole
from ...widgets.form import Form
from ...widgets.page import Page, Window
from ...widgets.text import Text


def reword_costs(page: Page) -> None:
    rules = page.rules.talk
    form = Form(page.session, "What help costs", "A few words fit on a rung. They hold for every NPC.")
    lines = {step: form.line(step, rules.cost(step)) for step in reversed(rules.ladder)}

    def save() -> None:
        changed = {step: line.text() for step, line in lines.items() if line.text() != rules.cost(step)}
        if changed:
            page.session.play(SetRules(tuple(HouseRule("help-cost", step, (text,)) for step, text in changed.items())))

    form.runs(page, "Set", save)


def set_progress(page: Page, npc: Character) -> None:
    form = Form(page.session, "Progress")
    steps = form.line("Progress", str(npc.standing.progress))
    form.plays(page, "Set", lambda: Edit((npc.id,), (Number("progress", whole(steps.text(), "Progress")),)))


def set_level(page: Page, npc: Character) -> None:
    form = Form(page.session, "Level or Hit Dice", "It is added to the NPC’s roll against a threat.")
    line = form.line("Level", str(level(npc)))
    form.plays(page, "Set", lambda: Edit((npc.id,), (Number("level", maybe_whole(line.text(), "Level")),)))


class HistoryWindow(Window):
    """An NPC's notes in full, and all that it remembers of the party, the latest first."""

    extent = (42, 30)

    def __init__(self, session: Session, npc: int) -> None:
        super().__init__(session, "What was said before")
        self._npc = npc
        self._name = Text(bold=True, scale=1.15)
        self._notes = Text(tone="muted", wrap=True)
        self._said = Text(wrap=True)
        self.lay_out(self._name, self._notes, self._said, 1)

    def refresh(self) -> None:
        npc = self.campaign.cast.get(self._npc)
        if npc is None:
            self.close()
            return
        history = reversed(npc.standing.history)
        lines = [f"{day_and_time(said.clock)} · {exchange(said)} → {said.attitude}" for said in history]
        self._name.put(npc.name)
        self._notes.put(npc.notes)
        self._said.put("\n".join(lines) or "Nothing has been said yet.")
