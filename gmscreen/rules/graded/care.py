"""Ailments, Medicine and Repair under Graded."""

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.care import CareRules, FirstAid, Treatment
from gmscreen.rules.graded.grades import MODERATE, STRONG
from gmscreen.rules.health import WINDED, Ailment, Health
from gmscreen.rules.outcome import Outcome


class GradedCare(CareRules):
    def __init__(self, book: Book) -> None:
        self._book = book
        self.worst = book.number("ailment", "worst-stage")
        self.first = min(self.worst, book.number("ailment", "first-stage"))

    def may_recover(self, ailment: Ailment) -> bool:
        return ailment.stage < self.worst or not self._book.switch("ailment", "only-medicine")

    def recovered(self, ailment: Ailment, outcome: Outcome) -> Ailment:
        stage = self.staged(ailment.stage, self._book.number("recovery", outcome.key))
        treated = ailment.treated and ailment.kind != "poison"
        return replace(ailment, stage=stage, due=False, treated=treated)

    def next_day(self, ailment: Ailment) -> Ailment:
        # A poison waits for an Endurance check. The worst stage allows none, and Medicine must still help.
        if ailment.kind == "poison" and self.may_recover(ailment):
            return ailment
        return replace(ailment, treated=False)

    def treated_since(self, ailment: Ailment) -> str:
        return "since the last Endurance check against it" if ailment.kind == "poison" else "today"

    def treatment(self, skill: str, outcome: Outcome) -> Treatment:
        stages, advantage = self._book.cells("mending" if skill == "Repair" else "treatment", outcome.key)
        return Treatment(int(stages), int(advantage))

    def first_aid(self, health: Health, outcome: Outcome) -> FirstAid:
        aid = FirstAid(self._book.text("stabilize", outcome.key))
        if outcome in (MODERATE, STRONG):
            return replace(aid, second_wind=not health.count(WINDED), allows_surges=outcome == STRONG)
        return aid
