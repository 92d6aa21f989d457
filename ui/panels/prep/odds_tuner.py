"""What opens under an obstacle: − and + for its DC or level, a wanted chance, Edit and Remove."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.advice.obstacles import Obstacle, as_live
from gmscreen.advice.sources import Disarming, Sneaking, Source, Talking, places, sources
from gmscreen.advice.stepping import describe_target, follows_scene, removal_of, stepped
from gmscreen.advice.tuning import Proposal, proposals
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.scene import Challenge, Concealed, Prepared, Route, Topic
from gmscreen.rules.cells import read_amount

from ...forms import scene as forms
from ...forms.ways_past import choose_who
from ...widgets.arranging import boxed, column, row
from ...widgets.buttons import Act, Button, Chip, Chips
from ...widgets.fields import Field
from ...widgets.page import Page
from ...widgets.text import CENTRE, Text
from ...widgets.working import WORKING, Worker

_LAYOUT_MILLISECONDS = 30
_USUAL_CHANCES = (25, 50, 75)
_SHARED_TARGET = "It has the scene’s target, so a change here changes the whole scene."


def bring_into_sight(page: Page, widget: QWidget) -> None:
    """Scroll a page to a widget, once the layouts have given it its place and size."""
    QTimer.singleShot(_LAYOUT_MILLISECONDS, widget, lambda: page.scroller.ensureWidgetVisible(widget, 0, 0))


def editor_of(page: Page, scene: int, source: Source) -> Act | None:
    match source:
        case Prepared():
            return partial(forms.prepare_check, page, scene, source)
        case Challenge():
            return partial(forms.set_challenge, page, scene, source)
        case Concealed():
            return partial(forms.conceal, page, scene, source)
        case Disarming():
            return partial(forms.conceal, page, scene, source.thing)
        case Topic():
            return partial(_open_topic, page, scene, source.name)
        case Route():
            return partial(forms.plan_route, page, scene, source)
        case Sneaking():
            return partial(choose_who, page, "sneak", scene)
        case Talking():
            return partial(choose_who, page, "talk", scene)
    return None


def _open_topic(page: Page, scene: int, name: str) -> None:
    from ...windows.topic import TopicWindow

    page.open(TopicWindow, scene, name)


class Tuner(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._scene = 0
        self._number = 0
        self._is_shared = False
        self._worker = Worker(self)
        self._about = Text(tone="muted", scale=0.92, wrap=True)
        self._easier = Button(look="icon")
        self._target = Text(bold=True, align=CENTRE)
        self._harder = Button(look="icon")
        self._stepper = boxed(row(self._easier, self._target, self._harder, gap=4), "segments")
        self._edit = Button(look="quiet")
        self._remove = Button(look="quiet")
        self._wanted = Field("Wanted chance", "other %", width=6)
        self._wanted.returnPressed.connect(lambda: self._want(self._wanted.text()))
        usual = (Button(f"{each}%", partial(self._want, str(each)), look="small") for each in _USUAL_CHANCES)
        self._wanting = boxed(row(Text("I want", "muted"), *usual, self._wanted, 1))
        self._answer = Text(tone="muted", scale=0.92, wrap=True)
        self._offers = Chips(look="small", gap=3)
        controls = row(self._stepper, 1, self._edit, self._remove, gap=2)
        layout = column(controls, self._wanting, self._answer, self._offers, self._about)
        layout.setContentsMargins(6, 4, 6, 8)
        self.setLayout(layout)

    def put(self, scene: int, number: int) -> None:
        """Aim the controls at one of the scene's obstacles. It works out no odds, so it never lags a change."""
        page = self._page
        self._scene = scene
        self._number = number
        there = as_live(page.campaign, scene)
        source = list(sources(there))[number]
        has_target = bool(places(there, source))
        self._stepper.setVisible(has_target)
        self._wanting.setVisible(has_target and bool(there.party))
        self._target.put(describe_target(there, source))
        for button, step, word, icon in ((self._easier, -1, "Easier", "minus"), (self._harder, 1, "Harder", "plus")):
            about = f"Make it one step {word.lower()}"
            button.fill(Chip(word, partial(page.attempt, partial(self._step, source, step)), None, about, icon))
        self._is_shared = has_target and follows_scene(source)
        edit = editor_of(page, scene, source)
        self._edit.fill(Chip("Edit…", edit, icon="pencil"))
        self._edit.setVisible(edit is not None)
        removal = removal_of(there, source)
        self._remove.fill(Chip("Remove", page.play_on_click(removal) if removal else None, icon="trash-2"))
        self._remove.setVisible(removal is not None)
        self._worker.drop()
        self._offer("", [])

    def describe(self, obstacle: Obstacle, *, with_figures: bool = True) -> None:
        lines = [obstacle.about]
        if obstacle.best and obstacle.typical:
            best = f"{obstacle.best.text}, {percent(obstacle.best.chance) if with_figures else '…'}"
            typical = f"{obstacle.typical.text}, {percent(obstacle.typical.chance) if with_figures else '…'}"
            lines.append(f"Best: {best}. Typical: {typical}.")
        if self._is_shared:
            lines.append(_SHARED_TARGET)
        self._about.put("\n".join(lines))

    def _step(self, source: Source, step: int) -> None:
        request = stepped(as_live(self._page.campaign, self._scene), source, step)
        if request is None:
            raise Refusal(f"It cannot be made any {'harder' if step > 0 else 'easier'}.")
        self._page.session.play(request)
        self.put(self._scene, self._number)  # The next click may come before the column is refreshed.

    def _want(self, typed: str) -> None:
        text = typed.strip(" %")
        campaign = self._page.campaign
        scene = self._scene
        number = self._number

        def work() -> list[Proposal]:
            return proposals(campaign, scene, number, Fraction(str(read_amount(text))) / 100)

        done = partial(self._offer, f"The nearest to {text}%. Click one to use it.")
        if not self._worker.run(work, done, lambda refusal: self._offer(str(refusal), [], "failure")):
            self._offer(WORKING, [])

    def _offer(self, note: str, found: list[Proposal], tone: str = "muted") -> None:
        self._answer.put(note, tone)
        self._answer.setVisible(bool(note))
        texts = [f"{each.target}: {percent(each.figure.chance)} {each.figure.meaning}" for each in found]
        pairs = zip(texts, found, strict=True)
        self._offers.fill(Chip(text, self._page.play_on_click(each.request), tip=text) for text, each in pairs)
        self._offers.setVisible(bool(found))
        if note:
            bring_into_sight(self._page, self)
