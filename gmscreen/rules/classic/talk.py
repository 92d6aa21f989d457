"""Talk under Classic: a Diplomacy total sets the new attitude, and Bluff and Intimidate are contests."""

from msgspec.structs import replace

from gmscreen.rules.book import Book
from gmscreen.rules.check import Band, Check
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.talk import Contest, Cowing, Swing, TalkRules

_ANY_TOTAL = -999  # how the table writes a step that no total can miss


class ClassicTalk(TalkRules):
    skills = ("Diplomacy",)
    has_target = False

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.rushed = book.number("talk", "rushed")
        self.second_try = "warned" if book.switch("talk", "second-try") else "forbidden"
        cows = {step: Cowing("Friendly", "Unfriendly") for step in self.ladder}
        cows["Unfriendly"] = Cowing("Friendly", "Hostile")
        cows["Hostile"] = Cowing("Friendly", "Hostile")
        self.contests = {"Bluff": Contest("Sense Motive"), "Intimidate": Contest("Spirit", adds_level=True, cows=cows)}
        self.tones = {
            "Hostile": "failure",
            "Unfriendly": "failure",
            "Indifferent": "moderate",
            "Friendly": "strong",
            "Helpful": "strong",
        }

    def lowest_totals(self, attitude: str) -> dict[str, int]:
        cells = zip(self.ladder[1:], self.book.cells("diplomacy", attitude), strict=True)
        return {step: int(lowest) for step, lowest in cells if int(lowest) > _ANY_TOTAL}

    def shape(self, check: Check, attitude: str, objective: str, insight: int) -> Check:
        worst, *better = self.endings(attitude)
        lowest_totals = self.book.cells("diplomacy", attitude)
        bands = tuple(Band(ending, int(lowest)) for ending, lowest in zip(better, lowest_totals, strict=True))
        return replace(check, bands=bands, floor=worst, target=f"from {attitude}")

    def swing(self, attitude: str, check: Check, total: int, outcome: Outcome) -> Swing:
        for step, ending in zip(self.ladder, self.endings(attitude), strict=True):
            if ending == outcome:
                return Swing(step)
        return Swing(attitude)  # an opponent won
