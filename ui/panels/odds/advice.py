"""Two lists of advice: who should roll and how, and the target that gives a wanted chance."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gmscreen.advice.who_rolls import advise, aim
from gmscreen.engine.rolling import Rolling
from gmscreen.formatting import exactly, percent
from gmscreen.rules.cells import read_amount
from gmscreen.rules.check import Target

from ... import theme
from ...charts.roll_charts import RollCharts
from ...widgets.arranging import boxed, column, row
from ...widgets.cells import Cell, pill
from ...widgets.fields import Field
from ...widgets.grid import Grid, untitled
from ...widgets.page import Page
from ...widgets.text import Text


class Suggestion(NamedTuple):
    text: str
    chance: Fraction
    choice: Rolling | Target
    meaning: str = ""  # what the chance is of, for a line of its own


def best_ways(charts: RollCharts) -> list[Suggestion]:
    return [Suggestion(*ranked) for ranked in advise(charts.campaign, charts.question)]


def nearest_targets(wanted_text: str, charts: RollCharts) -> list[Suggestion]:
    wanted = Fraction(str(read_amount(wanted_text.strip(" %")))) / 100
    return [
        Suggestion(charts.rules.describe(found.target), found.chance, found.target, found.meaning)
        for found in aim(charts.campaign, charts.plan, wanted)
    ]


class AdviceView(QWidget):
    """A list in which a click takes the advice. `asked_again` is called when another chance is typed."""

    def __init__(self, page: Page, asked_again: Callable[[], object]) -> None:
        super().__init__()
        self._page = page
        self.wanted = Field("Wanted chance", width=4)
        self.wanted.setText("50")
        self.wanted.textEdited.connect(lambda: asked_again())
        self._question = boxed(row(Text("The chance that you want"), self.wanted, Text("%"), 1, gap=8))
        self._note = Text(tone="muted", scale=0.92, wrap=True)
        self._list = Grid("Advice", fills=True)
        self.setLayout(column(self._question, self._note, (self._list, 1), gap=4))

    def put(self, note: str, suggestions: list[Suggestion], *, asks_for_a_chance: bool) -> None:
        self._question.setVisible(asks_for_a_chance)
        self._note.put(note)
        self._list.fill(untitled(2), (row for each in suggestions for row in self._rows(each)))

    def _rows(self, suggestion: Suggestion) -> Iterator[list[Cell]]:
        text, chance, choice, meaning = suggestion
        take = (
            self._page.load_on_click(choice)
            if isinstance(choice, Rolling)
            else partial(self._page.session.set_target, choice)
        )
        tone = theme.chance_tone(float(chance))
        yield [Cell(text, act=take), pill(percent(chance), tone, take, tip=exactly(chance))]
        if meaning:
            yield [Cell(meaning, "muted", act=take, span=2)]
