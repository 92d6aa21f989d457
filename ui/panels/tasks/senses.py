"""The once-a-scene questions, and Arcana."""

from gmscreen.features.talk.conversations import NewConversation
from gmscreen.features.tasks.senses import Ask, CastRitual, Detect
from gmscreen.names import listed
from gmscreen.rules.ruleset import RuleSet

from ...widgets.buttons import Chip
from ...widgets.cells import Cell, pill
from ...widgets.grid import untitled
from ...widgets.outcomes import in_a_word
from .tab import Tab


class QuestionsTab(Tab):
    title = "Questions"
    subject = "insight"

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        return bool(rules.questions)

    def fill(self) -> None:
        campaign = self.campaign
        who = self.page.session.pc
        rows = []
        may_ask = []
        for skill, questions in campaign.rules.questions.items():
            used = {asked.who: asked.question for asked in campaign.scene.asked if asked.skill == skill}
            may_ask.append(f"{skill}: {listed(pc.name for pc in campaign.party if pc.id not in used) or 'nobody'}")
            rows.append([Cell(skill, "muted", "bold"), Cell(), Cell()])
            for number, question in enumerate(questions.texts, 1):
                askers = listed(campaign.cast[who].name for who, text in used.items() if text == question)
                ask = self.offer("Ask", Ask(who.id, skill, number) if who else None)
                rows.append([Cell(question, tip=f"{skill}: {question}"), Cell(askers, "weak"), ask])
        self.say(f"May still ask. {'. '.join(may_ask)}.")
        self.grid.fill(untitled(3), rows, shrink=(1,))
        self.buttons.fill(
            [
                Chip(
                    "New conversation",
                    self.page.does(NewConversation()),
                    tip=f"{campaign.rules.roles.insight} questions reset",
                )
            ]
        )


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
        if who := self.page.session.pc:
            self.buttons.fill(
                (self.chip("Detect magic", Detect(who.id)), self.chip("Cast a ritual", CastRitual(who.id)))
            )
        else:
            self.buttons.fill(())
