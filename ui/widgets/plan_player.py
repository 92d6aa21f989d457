"""Plays a plan through the tray, a step at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer

from gmscreen.advice.choices import went_well
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.odds.question import Question

from .page import Page


class PlanPlayer(QObject):
    """It stops when a step goes against the party, or when anything else is played."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self._steps: list[Question] = []
        self._before = page.campaign
        self._entries = 0
        page.session.changed.connect(self._follow)

    def play(self, steps: Sequence[Question]) -> None:
        self._steps = list(steps)
        self._set_up()

    def _set_up(self) -> None:
        """Plays the steps that roll nothing, and loads the next that does."""
        steps = self._steps
        self._steps = []
        while steps and not isinstance(steps[0].request, Rolling):
            if not self._page.play(steps.pop(0).request):
                return
        if steps and isinstance(steps[0].request, Rolling):
            self._before = self._page.campaign
            self._entries = self._page.session.game.entries
            self._load(steps[0].request)
            self._steps = steps

    def _load(self, roll: Rolling) -> None:
        if isinstance(roll, RollCheck) and roll.written:
            self._page.session.load_written(roll)
        else:
            self._page.session.load(roll)

    def _follow(self) -> None:
        game = self._page.session.game
        if not self._steps or game.entries == self._entries:
            return
        steps = self._steps
        self._steps = []
        roll = steps[0].request
        entry = game.last_step()
        if entry is None or entry.number != game.entries or entry.step is None or not isinstance(roll, Rolling):
            return
        if (entry.step.request or {}).get("do") != type(roll).__name__:
            return
        outcome = went_well(self._before, roll, entry.event, game.campaign)
        if outcome is not False:
            # Later, since the tray has still to put its dice away.
            QTimer.singleShot(0, self, lambda: self.play(steps[1:] if outcome else steps))
