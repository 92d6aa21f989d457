"""What the Stealth and Attitude trackers share: odds that are kept between refreshes, and an empty state."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar, cast

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign

from ..session import Session
from .arranging import Part, column, row
from .board import INSET
from .buttons import Button, Chip
from .page import Page
from .text import Text
from .working import Worker

About = TypeVar("About")
Answer = TypeVar("Answer")


class KeptOdds:
    """The odds that a panel shows. They are worked out off the window's thread, and kept while their basis stands.

    `fill` fills the panel, and asks `get` for each figure. It is run again once the missing ones have come.
    """

    def __init__(self, page: Page, fill: Callable[[], object]) -> None:
        self._page = page
        self._fill = fill
        self._worker = Worker(page)
        self._basis: object = None
        self._known: dict[object, Any] = {}
        self._missing: dict[object, Callable[[], Any]] = {}

    def refresh(self, basis: object) -> None:
        """Fill the panel. `basis` is all of the campaign that its odds depend on."""
        if basis != self._basis:
            self._basis = basis
            self._known = {}
        self._worker.drop()
        self._missing = {}
        self._fill()
        if self._missing:
            self._worker.run(partial(_answers, self._missing), self._take, self._refused)

    def get(self, work: Callable[[Campaign, About], Answer], about: About) -> Answer | None:
        """The answer, or None if it has not come yet or the rules refuse the question."""
        key = (work, repr(about))  # A request cannot be hashed.
        if key not in self._known:
            self._missing[key] = partial(work, self._page.campaign, about)
        return cast(Answer | None, self._known.get(key))

    def _take(self, answers: dict[object, Any]) -> None:
        self._known.update(answers)
        self._missing = {}
        self._fill()

    def _refused(self, refusal: Refusal) -> None:
        self._page.notice.tell(str(refusal))


def _answers(questions: dict[object, Callable[[], Any]]) -> dict[object, Any]:
    answers = {}
    for key, work in questions.items():
        try:
            answers[key] = work()
        except Refusal:
            answers[key] = None
    return answers


def inset(*parts: Part, top: int = 0) -> QHBoxLayout:
    """A row that lines up with the text of a board."""
    layout = row(*parts, gap=8)
    layout.setContentsMargins(INSET, top, INSET, 0)
    return layout


def rule_item(session: Session, text: str, article: str) -> Chip:
    """A menu item that opens an article in the Rules tab."""

    def read() -> None:
        session.subject = article
        session.panel_wanted.emit("reference")
        session.asked.emit()

    return Chip(text, read, tip="With this campaign’s numbers. Those that no rulebook gives are marked.", icon="book")


class Guidance(QWidget):
    """What a tracker shows while someone is lacking: a line on why, and the button that adds a PC or an NPC."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._line = Text(tone="muted", wrap=True)
        self._button = Button()
        self.setLayout(column(inset(self._line, top=4), inset(self._button, 1), gap=10))
        self.hide()

    def ask_for(self, lacking: Literal["a PC", "an NPC"], why: str) -> None:
        self._line.put(why)
        self._button.fill(Chip(f"Add {lacking}", partial(self._add, lacking == "a PC"), icon="plus"))
        self.show()

    def _add(self, is_pc: bool) -> None:
        from ..forms.cast import add_npc, add_pc

        if is_pc:
            add_pc(self._page)
        else:
            add_npc(self._page)
