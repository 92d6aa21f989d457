"""The strip along the top: the scene, the clock, the layouts, undo, and what the players see."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gmscreen.features.scenes.editing import StartScene
from gmscreen.features.scenes.words import in_order
from gmscreen.formatting import day_and_time
from gmscreen.narration.titles import title
from gmscreen.players import cards

from . import theme
from .layouts import KEYS, LAYOUTS
from .player.window import CardView
from .projector import Projector
from .widgets.arranging import add, column, row
from .widgets.buttons import Act, Button, Chip, place_popup
from .widgets.fields import Picker
from .widgets.page import Notice, Page
from .widgets.text import RIGHT, Text, short

RETRY_SECONDS = 5


class Controls(NamedTuple):
    """What the main window does for this bar."""

    layout: Callable[[str], None]
    undo: Act
    redo: Act
    move: Act


def _word_for(card: cards.Card) -> str:
    match card:
        case cards.BlankCard():
            return "nothing"
        case cards.OddsCard() | cards.CurvesCard():
            return "odds"
        case cards.ResultCard():
            return "result"
        case cards.OrderCard():
            return "turn order"
        case cards.LadderCard():
            return "ladder"
        case cards.ChoicesCard():
            return "choices"
        case cards.JourneyCard():
            return "journey"
        case cards.FactsCard():
            return "facts"
        case cards.ReadingCard():
            return "text"


class TopBar(QWidget):
    def __init__(self, page: Page, projector: Projector, controls: Controls) -> None:
        super().__init__()
        self._page = page
        self._projector = projector
        self._controls = controls
        self.name = Text(scale=1.15, bold=True)
        self.name.setMaximumWidth(theme.em(16))
        self.scene = Picker("Scene", self._start_scene, 17)
        self._target = Button()
        self._clock = Button()
        self._layouts = {name: Button() for name in LAYOUTS}
        self.saved = Text(tone="muted", align=RIGHT)
        self._undo = Button()
        self._redo = Button()
        self.thumbnail = CardView()
        self.sees = Button()
        blank = Button("Blank F9", projector.blank, "Blank the players’ screen")
        self.banner = Notice()
        self.banner.dismiss.hide()
        self._retry = QTimer(self, singleShot=True, interval=RETRY_SECONDS * 1000)
        self._retry.timeout.connect(page.session.game.save_again)

        strip = row(self.name, self.scene, self._target, self._clock)
        # All to the right of the gap keeps its width, so that no button there moves under the mouse.
        add(strip, 1, *self._layouts.values())
        strip.addSpacing(theme.em(1))
        add(strip, self.saved, self._undo, self._redo, self.thumbnail, self.sees, blank)
        layout = column(strip, self.banner)
        layout.setContentsMargins(4, 0, 0, 4)
        self.setLayout(layout)
        page.session.changed.connect(self.refresh)
        projector.changed.connect(self._show_card)

    def show_layout(self, current: str) -> None:
        for name, button in self._layouts.items():
            use = partial(self._controls.layout, name)
            button.fill(Chip(name, use, name == current, f"The {name} layout ({KEYS[name]})"))

    def _start_scene(self, scene: int | None) -> None:
        if scene is None:
            from .forms.scene import add_scene

            add_scene(self._page, start=True)
        elif scene != self._page.campaign.live:
            self._page.play(StartScene(scene))
        self.refresh()

    def _set_difficulty(self) -> None:
        from .forms.scene import set_difficulty

        set_difficulty(self._page)

    def _set_clock(self) -> None:
        from .forms.scene import set_clock

        set_clock(self._page)

    def refresh(self) -> None:
        self.name.put(self._page.campaign.name)
        self._show_scene()
        self._show_undo()
        self._show_card()
        self._show_saving()

    def _show_scene(self) -> None:
        page = self._page
        campaign = page.campaign
        scenes = [(in_order(number, scene.name), scene.id) for number, scene in enumerate(campaign.scenes.values(), 1)]
        self.scene.put([*scenes, ("A new scene…", None)], campaign.scene.id)
        target = campaign.rules.describe(campaign.scene.target)
        if campaign.threatening:
            target += " · threat"
        self._target.fill(Chip(short(target), self._set_difficulty, tip="This scene’s difficulty and threat"))
        self._clock.fill(Chip(day_and_time(campaign.clock), self._set_clock, tip="Wait, or set the clock"))

    def _show_undo(self) -> None:
        game = self._page.session.game
        if last := game.last_step():
            self._undo.fill(Chip("Undo", self._controls.undo, tip=title(last.event)))
        else:
            self._undo.fill(Chip("Undo", None))
        if game.history.redoable and (undo := game.entry(game.history.redoable[-1])):
            self._redo.fill(Chip("Redo", self._controls.redo, tip=undo.event.subject))
        else:
            self._redo.fill(Chip("Redo", None))

    def _show_card(self) -> None:
        card = self._page.session.game.card
        if self._projector.is_open:
            self.sees.fill(Chip(f"Players see: {_word_for(card)}", self._open_preview))
        else:
            tip = f"No player window is open. F12 opens it, showing: {_word_for(card)}"
            self.sees.fill(Chip("Players see: no window", self._open_preview, tip=tip))
        metrics = self.fontMetrics()
        self.saved.setFixedWidth(metrics.horizontalAdvance("Rehearsal") + theme.em(0.5))
        self.sees.setFixedWidth(metrics.horizontalAdvance("Players see: no window") + theme.em(1.8))
        self.thumbnail.setFixedSize(theme.em(3.7), theme.em(2.1))
        self.thumbnail.put(card)

    def _show_saving(self) -> None:
        game = self._page.session.game
        if game.unsaved:
            self.saved.put("Not saved", "failure")
            warning = f"Not saved. {game.unsaved} Play on: GM Screen keeps trying."
            self.banner.tell(warning, Chip("Save to another folder…", self._controls.move))
            self._retry.start()
        elif game.rehearsing:
            self.saved.put("Rehearsal", "weak")
            warning = "This is a rehearsal. Ending it takes back all play, and keeps what you prepared."
            self.banner.tell(warning, Chip("End the rehearsal", game.end_rehearsal), "weak")
        else:
            self.saved.put("Saved", "muted")
            self.banner.hide()
            self._retry.stop()

    def _open_preview(self) -> None:
        """Shows the players' card larger, with the screens that it can go to."""
        projector = self._projector
        popup = QFrame(self, Qt.WindowType.Popup)
        popup.setObjectName("overlay")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        view = CardView()
        view.put(self._page.session.game.card)
        view.setFixedSize(theme.em(32), theme.em(18))
        layout = column(view)

        def offer(text: str, act: Act) -> None:
            def choose() -> None:
                popup.close()
                self._page.attempt(act)

            add(layout, Button(text, choose))

        for screen in projector.others():
            offer(f"Show on {screen.name() or 'the other screen'}", partial(projector.open, screen))
        offer("Open as a plain window, to share in a call", projector.open_plain)
        if projector.is_open:
            offer("Close the player window", projector.toggle)
        offer("Present on this screen (Esc or a double click ends it)", projector.present)
        offer("Copy as a picture", projector.copy)
        popup.setLayout(layout)
        place_popup(popup, self.sees)
