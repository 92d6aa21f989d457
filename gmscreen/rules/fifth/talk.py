"""The Influence action."""

from gmscreen.rules.book import Book
from gmscreen.rules.check import Check, Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.sheet import Sheet
from gmscreen.rules.talk import Swing, TalkRules


class FifthTalk(TalkRules):
    skills = ("Persuasion", "Deception", "Intimidation", "Performance", "Animal Handling")
    has_target = True
    moves_attitude = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.tones = {"Hostile": "failure", "Indifferent": "moderate", "Friendly": "strong"}
        self.rebuff_seconds = 3600 * book.number("talk", "hours-to-wait")

    def target(self, npc: Sheet) -> Target:
        return Target(dcs=(max(self.book.number("talk", "least-dc"), npc.score("int") or 0),))

    def advantage(self, attitude: str) -> int:
        return self.ladder.index(attitude) - self.ladder.index(self.middle)

    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        return check

    def swing(self, attitude: str, check: Check, total: int, outcome: Outcome) -> Swing:
        return Swing(attitude)
