"""Working out, a row at a time, what one more of each creature in sight would do."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from gmscreen.advice.risk.changes import with_one_more
from gmscreen.advice.risk.grades import GradedFight
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.kinds import Kind
from gmscreen.model.library import Library

from ....widgets.risk_work import ForecastWorker, fight_question
from ....widgets.scene_rows import VERDICT_TONES
from .found import Chance, FoundList

_PAUSE_MILLISECONDS = 120  # Quick typing and scrolling start no forecast.


def short_percent(fight: GradedFight) -> str:
    return fight.forecast.spread.percent(fight.won).replace("over ", ">").replace("under ", "<")


class RowChances(QObject):
    """It fills in a list's `chances`, and empties them as soon as the fight is another."""

    def __init__(self, found: FoundList, library: Library) -> None:
        super().__init__(found)
        self._library = library
        self._found = found
        self._asked: tuple[Campaign, int] | None = None
        self._question: object = None
        self._is_held = False
        self._answered: list[Kind] = []  # They are kept alive, so that no other kind gets the `id` of one.
        self._forecaster = ForecastWorker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_on_next)
        found.sight_changed.connect(self._begin)

    def ask(self, campaign: Campaign, scene: int) -> None:
        question = fight_question(campaign, scene)
        self._asked = (campaign, scene)
        if question != self._question:
            self._question = question
            self._found.chances = {}
            self._answered = []
            self._found.viewport().update()
        self._begin()

    def rest(self) -> None:
        self._asked = None
        self._forecaster.drop()

    def hold(self, is_held: bool) -> None:
        """Leave the processor to more urgent work, or go on."""
        self._is_held = is_held
        self._begin()

    def _begin(self) -> None:
        self._forecaster.drop()
        self._timer.start(_PAUSE_MILLISECONDS)

    def _work_on_next(self) -> None:
        waiting = [kind for kind in self._found.kinds_in_sight() if id(kind) not in self._found.chances]
        if self._asked and waiting and not self._found.is_lending and not self._is_held:
            kind = waiting[0]
            work = partial(with_one_more, *self._asked, kind, library=self._library)
            self._forecaster.run_until_dropped(work, partial(self._show, kind), partial(self._show_refusal, kind))

    def _show(self, kind: Kind, fight: GradedFight) -> None:
        about = f"With one more it is {fight.word}: {fight.text}"
        self._put(kind, Chance(short_percent(fight), VERDICT_TONES[fight.word], about, fight.word.title()))

    def _show_refusal(self, kind: Kind, refusal: Refusal) -> None:
        self._put(kind, Chance("–", "muted", str(refusal)))

    def _put(self, kind: Kind, chance: Chance) -> None:
        self._answered.append(kind)
        self._found.chances[id(kind)] = chance
        self._found.viewport().update()
        self._timer.start(0)
