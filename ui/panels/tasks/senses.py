"""The once-a-scene questions, and Arcana."""

from functools import partial

from gmscreen.names import listed
from gmscreen.operations.senses import Ask, CastRitual, Detect, NewConversation
from gmscreen.rules.ruleset import RuleSet

from ...widgets.buttons import Chip
from ...widgets.cells import Cell, pill
from ...widgets.grid import untitled
from ...widgets.outcomes import in_a_word
from .tab import Tab, Task


class QuestionsTab(Tab):
    title = "Questions"
    subject = "insight"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return bool(rules.questions)

    def fill(self) -> None:
        campaign = self.campaign
        rows = []
        may_ask = []
        for skill, questions in campaign.rules.questions.items():
            used = {asked.who: asked.question for asked in campaign.scene.asked if asked.skill == skill}
            may_ask.append(f"{skill}: {listed(pc.name for pc in campaign.party if pc.id not in used) or 'nobody'}")
            for number, question in enumerate(questions.texts, 1):
                askers = listed(campaign.cast[who].name for who, text in used.items() if text == question)
                task = Task((skill, number), f"Roll {skill}", partial(_ask, skill, number))
                rows.append([Cell(skill, "muted"), Cell(question), Cell(askers, "weak"), self.offer("Ask", task)])
        self.say(f"May still ask. {'. '.join(may_ask)}.")
        self.grid.fill(untitled(4), rows, grow=(1,), left=(0, 1))
        self.buttons.fill(
            [
                Chip(
                    "New conversation",
                    self.page.does(NewConversation()),
                    tip=f"{campaign.rules.roles.insight} questions reset",
                )
            ]
        )


def _ask(skill: str, number: int, who: int, _: str) -> Ask:
    return Ask(who, skill, number)


class MagicTab(Tab):
    title = "Magic"
    subject = "magic"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return bool(rules.detections)

    def fill(self) -> None:
        campaign = self.campaign
        rules = self.campaign.rules
        casters = listed(pc.name for pc in campaign.party if rules.trained(pc.sheet, rules.roles.magic))
        self.say(f"{casters or 'Nobody in the party'} may cast rituals. Detecting magic reveals:")
        rows = (
            [pill(in_a_word(outcome), outcome.tone), Cell(rules.detections[outcome.key])]
            for outcome in rules.outcomes
            if outcome.success
        )
        self.grid.fill(untitled(2), rows, grow=(1,), left=(1,))
        detect = self.offer("Detect magic", Task(("detect",), "Detect", lambda who, _: Detect(who)))
        ritual = self.offer("Cast a ritual", Task(("ritual",), "Cast", lambda who, _: CastRitual(who)))
        self.buttons.fill(Chip(cell.text, cell.act, cell.on) for cell in (detect, ritual))
