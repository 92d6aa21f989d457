"""Talk under Graded: each grade moves an NPC along the ladder, and makes progress."""

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.check import Check
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.talk import Swing, TalkRules


class GradedTalk(TalkRules):
    objectives = ("bargain", "deceive", "intimidate")
    has_target = True

    def __init__(self, book: Book, skills: tuple[str, ...]) -> None:
        super().__init__(book)
        self.skills = skills
        self.resolves_at = book.number("talk", "resolves-at")
        self._progress = book.number("talk", "progress")
        self._steps = {grade: book.number("steps", grade) for grade in book.names("steps")}
        self._blunder_margin = book.number("talk", "blunder-margin")
        self._blunder_steps = book.number("talk", "blunder-steps")
        self.lie_from_insight = book.switch("talk", "lie-from-insight")
        self.tones = {
            "Hostile": "failure",
            "Unfriendly": "failure",
            "Uncooperative": "weak",
            "Neutral": "moderate",
            "Cooperative": "moderate",
            "Friendly": "strong",
            "Helpful": "strong",
        }

    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        if objective != "deceive":
            return check
        bands = tuple(replace(band, lowest=max(band.lowest, insight + 1)) for band in check.bands)
        return replace(check, bands=bands, target=f"{check.target}, over passive Insight {insight}")

    def swing(self, attitude: str, check: Check, total: int, outcome: Outcome) -> Swing:
        if outcome.success:
            return Swing(self._moved(attitude, self._steps[outcome.key]), self._progress)
        if check.bands[0].lowest - total >= self._blunder_margin:
            return Swing(self._moved(attitude, -self._blunder_steps), setback=True)
        return Swing(attitude)

    def _moved(self, attitude: str, steps: int) -> str:
        place = self.ladder.index(attitude) + steps
        return self.ladder[max(0, min(len(self.ladder) - 1, place))]
