"""The strip along the top: the scene, the clock, the layouts, undo, and what the players see."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gmscreen.formatting import day_and_time
from gmscreen.operations.scenes import StartScene

from . import theme
from .forms import scene as forms
from .layouts import LAYOUTS
from .player.window import CardView
from .projector import Projector
from .widgets.arranging import Part, column, row
from .widgets.buttons import Act, Button, Chip, place_popup
from .widgets.fields import Picker
from .widgets.page import Notice, Page
from .widgets.text import Text, short

RETRY_SECONDS = 5
_SEES = {"Blank": "nothing", "Curves": "odds", "Reading": "text"}


class Controls(NamedTuple):
    """What the main window does for this bar."""

    layout: Callable[[str], None]
    undo: Act
    redo: Act
    move: Act


class TopBar(QWidget):
    def __init__(self, page: Page, projector: Projector, controls: Controls) -> None:
        super().__init__()
        self._page, self._projector, self._controls = page, projector, controls
        self.name, self.saved, self.banner = Text(scale=1.15, bold=True), Text(tone="muted"), Notice()
        self.scene = Picker("Scene", self._start, 17)
        self._target, self._clock, self._undo, self._redo, self.sees = (Button() for _ in range(5))
        self._layouts = {name: Button() for name in LAYOUTS}
        self.thumbnail = CardView()
        self.name.setMaximumWidth(theme.em(16))
        self._retry = QTimer(self, singleShot=True, interval=RETRY_SECONDS * 1000)
        self._retry.timeout.connect(page.session.game.save_again)
        blank = Button("Blank F9", projector.blank, "Blank the players’ screen")
        left: tuple[Part, ...] = (self.name, self.scene, self._target, self._clock, 1, *self._layouts.values(), 1)
        strip = row(*left, self.saved, self._undo, self._redo, self.thumbnail, self.sees, blank)
        self.setLayout(parts := column(strip, self.banner))
        parts.setContentsMargins(4, 0, 0, 4)
        self.banner.dismiss.hide()
        page.session.changed.connect(self.refresh)

    def show_layout(self, current: str) -> None:
        for key, (name, button) in enumerate(self._layouts.items(), 2):
            button.fill(
                Chip(name, partial(self._controls.layout, name), name == current, f"The {name} layout (F{key})")
            )

    def _start(self, scene: int | None) -> None:
        if scene is None:
            forms.add_scene(self._page, start=True)
        elif scene != self._page.campaign.live:
            self._page.play(StartScene(scene))
        self.refresh()

    def refresh(self) -> None:
        page, controls = self._page, self._controls
        game, campaign, scene = page.session.game, page.campaign, page.campaign.scene
        self.name.put(campaign.name)
        scenes = [(f"{n} · {each.name}", each.id) for n, each in enumerate(campaign.scenes.values(), 1)]
        self.scene.put([*scenes, ("A new scene…", None)], scene.id)
        target = campaign.rules.describe(scene.target) + " · threat" * scene.threat
        self._target.fill(
            Chip(short(target), partial(forms.set_difficulty, page), tip="This scene’s difficulty and threat")
        )
        self._clock.fill(
            Chip(day_and_time(campaign.clock), partial(forms.set_clock, page), tip="Wait, or set the clock")
        )
        for button, text, act, steps in (
            (self._undo, "Undo", controls.undo, game.undoable),
            (self._redo, "Redo", controls.redo, game.redoable),
        ):
            button.fill(Chip(text, act, tip=steps[-1].entry.event.title) if steps else Chip(text, None))
        kind = type(game.card).__name__
        self.sees.fill(Chip(f"Players see: {_SEES.get(kind, kind.lower())}", self._look))
        self.thumbnail.setFixedSize(theme.em(3.7), theme.em(2.1))
        self.thumbnail.put(game.card)
        self._show_saving()

    def _show_saving(self) -> None:
        game = self._page.session.game
        if game.unsaved:
            self.saved.put("Not saved", "failure")
            told = f"Not saved. {game.unsaved} Play on: GM Screen keeps trying."
            self.banner.tell(told, Chip("Save to another folder…", self._controls.move))
            self._retry.start()
        elif game.rehearsing:
            self.saved.put("Rehearsal", "weak")
            told = "This is a rehearsal. Nothing is saved, and ending it puts everything back."
            self.banner.tell(told, Chip("End the rehearsal", game.end_rehearsal), "weak")
        else:
            self.saved.put("Saved", "muted")
            self.banner.hide()
            self._retry.stop()

    def _look(self) -> None:
        popup, view, projector = QFrame(self, Qt.WindowType.Popup), CardView(), self._projector
        popup.setObjectName("overlay")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        view.put(self._page.session.game.card)
        view.setFixedSize(theme.em(32), theme.em(18))

        def choice(text: str, act: Act) -> Button:
            return Button(text, lambda: popup.close() and self._page.attempt(act))

        screens = [
            choice(f"Show on {s.name() or 'the other screen'}", partial(projector.open, s)) for s in projector.others()
        ]
        if projector.screen:
            screens.append(choice("Close the player window", projector.toggle))
        present = choice("Present on this screen (Esc or a double click ends it)", projector.present)
        popup.setLayout(column(view, *screens, present))
        place_popup(popup, self.sees)
