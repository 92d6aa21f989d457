"""The strip along the top: the scene, the clock, the layouts, undo, and what the players see."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from gmscreen.features.scenes.contents import neighbour
from gmscreen.formatting import day_and_time
from gmscreen.model.campaign import Campaign
from gmscreen.narration.titles import title
from gmscreen.players import cards

from . import theme
from .actions import native_keys
from .projector import Projector
from .widgets.arranging import add, boxed, column, row
from .widgets.buttons import Act, Button, Chip, Submenu, place_popup, pop_menu
from .widgets.page import Page, RefusalNotice
from .widgets.scene_menus import filing_items, open_scene, scene_items
from .widgets.text import short

if TYPE_CHECKING:
    from .prep_bar import PrepBar

RETRY_SECONDS = 5
_MODES = {"Play": ("Run the evening", "F2"), "Prep": ("Write scenes, and see how hard they are", "F6")}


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
            return "the odds"
        case cards.ResultCard():
            return "the result"
        case cards.OrderCard():
            return "the turn order"
        case cards.LadderCard():
            return "the ladder"
        case cards.ChoicesCard():
            return "the choices"
        case cards.JourneyCard():
            return "the journey"
        case cards.FactsCard():
            return "the facts"
        case cards.ReadingCard():
            return "the text"
        case cards.PictureCard():
            return "a picture"
        case cards.MapCard():
            return "the map"


class TopBar(QWidget):
    """`page` is the command bar, which stands in it and shows its refusals."""

    def __init__(self, page: Page, projector: Projector, controls: Controls) -> None:
        super().__init__()
        self._page = page
        self._projector = projector
        self._controls = controls
        self._scene_shown: object = None
        self._last_card = (page.campaign, page.session.game.card)
        self._modes = {name: Button(look="segment") for name in _MODES}
        self._previous = Button(look="icon")
        self.scene = Button(look="name").may_shrink(6)
        self._next = Button(look="icon")
        self._target = Button(look="quiet")
        self._clock = Button(look="quiet")
        self._undo = Button(look="icon")
        self._redo = Button(look="icon")
        self.sees = Button().may_shrink(8)
        about = f"Take whatever they see off the players’ screen ({native_keys('F9')})"
        blank = Button("Blank the players’ screen", projector.blank, about, "icon", "monitor-off")
        self.banner = RefusalNotice()
        self.banner.dismiss.hide()
        self._retry = QTimer(self, singleShot=True, interval=RETRY_SECONDS * 1000)
        self._retry.timeout.connect(page.session.game.save_again)
        modes = boxed(row(*self._modes.values(), gap=0), "segments")
        self._right_row = row((page, 1), self._undo, self._redo, self.sees, blank, gap=6)
        self._right = boxed(self._right_row)
        self._for_play = (self._previous, self._next, self.scene, self._target, self._clock, self.sees, blank)
        self._prep: PrepBar | None = None
        self._is_prep = False
        # Both arrows stand before the name, whose width would move one from under the mouse.
        self._strip = row(
            modes, self._previous, self._next, self.scene, self._target, self._clock, 1, self._right, gap=6
        )
        layout = column(self._strip, self.banner)
        layout.setContentsMargins(10, 0, 7, 6)
        self.setLayout(layout)
        page.session.changed.connect(self.refresh)
        projector.changed.connect(self._show_card)
        projector.changed.connect(page.notice.hide)

    def show_layout(self, current: str) -> None:
        """Mark Play or Prep. A layout of the GM's own counts as Play."""
        for name, button in self._modes.items():
            about, keys = _MODES[name]
            is_on = (name == "Prep") == (current == "Prep")
            button.fill(Chip(name, partial(self._controls.layout, name), is_on, f"{about} ({native_keys(keys)})"))
        if self._is_prep != (current == "Prep"):
            self._show_prep(current == "Prep")

    def _show_prep(self, is_prep: bool) -> None:
        """Swap the controls of play for Prep's, or back."""
        self._is_prep = is_prep
        prep = self.get_ready_for_prep()
        leaving, coming = (self._for_play, prep.buttons) if is_prep else (prep.buttons, self._for_play)
        window_layout = cast("QLayout", self.window().layout())
        window_layout.setEnabled(False)  # Qt would lay the window out for each button that is shown.
        for button in leaving:
            button.hide()
        for button in coming:
            button.show()
        window_layout.setEnabled(True)
        self.refresh()

    def get_ready_for_prep(self) -> "PrepBar":
        """Prep's controls, which are built hidden when first wanted."""
        from .prep_bar import PrepBar

        if self._prep:
            return self._prep
        self._prep = PrepBar(self._page, partial(self._controls.layout, "Play"))
        for button in self._prep.buttons:
            button.hide()
        self._strip.insertWidget(1, self._prep.campaign)
        self._strip.insertWidget(2, self._prep.party)
        add(self._right_row, self._prep.printer, self._prep.play)
        return self._prep

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The right half has a set width, so that no button there moves under the mouse."""
        width = min(theme.em(47), round(self.window().width() * 0.45))
        self._right.setFixedWidth(width)
        self.sees.setFixedWidth(round(width * 0.38))

    def _offer_scenes(self) -> None:
        page = self._page
        filing = Submenu("This scene", filing_items(page, page.campaign.scene), "pencil")
        pop_menu(self, (Chip("A new scene…", self._add_scene, icon="plus"), filing, None, *scene_items(page)))

    def _add_scene(self) -> None:
        from .forms.scene import add_scene

        add_scene(self._page, start=True)

    def _set_difficulty(self) -> None:
        from .forms.scene import set_difficulty

        set_difficulty(self._page)

    def _set_clock(self) -> None:
        from .forms.scene import set_clock

        set_clock(self._page)

    def refresh(self) -> None:
        self._fit()
        campaign = self._page.campaign
        names = [(scene.id, scene.name, scene.chapter, scene.is_note) for scene in campaign.scenes.values()]
        shown = (
            names,
            campaign.live,
            campaign.scene.target,
            campaign.house,
            campaign.threatening,
            campaign.clock,
            _level_hint(campaign),
        )
        if shown != self._scene_shown:
            self._scene_shown = shown
            self._show_scene()
        if self._prep and self._is_prep:
            self._prep.refresh()
        self._show_undo()
        self._show_card()
        self._tell_if_unseen()
        self._show_saving()

    def _show_scene(self) -> None:
        page = self._page
        campaign = page.campaign
        about = "Go to another scene, start a new one, or read a note"
        self.scene.fill(Chip(campaign.scene.name, self._offer_scenes, None, about, "chevron-down", "muted"))
        self._show_neighbours()
        target = short(campaign.rules.describe(campaign.scene.target)) + _level_hint(campaign)
        about = f"This scene’s difficulty, and whether it is threatening ({native_keys('Ctrl+D')})"
        threat = "triangle-alert" if campaign.threatening else ""
        self._target.fill(Chip(target, self._set_difficulty, None, about, threat, "weak"))
        about = f"Wait, or set the clock ({native_keys('Ctrl+T')})"
        self._clock.fill(Chip(day_and_time(campaign.clock), self._set_clock, None, about, "clock"))

    def _show_neighbours(self) -> None:
        campaign = self._page.campaign
        for button, step, name, icon in (
            (self._previous, -1, "Previous scene", "chevron-left"),
            (self._next, 1, "Next scene", "chevron-right"),
        ):
            if scene := neighbour(campaign, step):
                about = f"Go to {scene.name}" + (f" ({native_keys('F7')})" if step > 0 else "")
                button.fill(Chip(name, partial(open_scene, self._page, scene.id), None, about, icon))
            else:
                button.fill(Chip(name, None, None, f"There is no {name.lower()}", icon))

    def _show_undo(self) -> None:
        game = self._page.session.game
        last = game.last_step()
        about = f"Undo “{title(last.event)}”" if last else "There is nothing to undo"
        self._undo.fill(
            Chip("Undo", self._controls.undo if last else None, None, f"{about} ({native_keys('Ctrl+Z')})", "undo-2")
        )
        undo = game.entry(game.history.redoable[-1]) if game.history.redoable else None
        about = f"Redo “{undo.event.subject}”" if undo else "There is nothing to redo"
        about += f" ({native_keys('Ctrl+Shift+Z')})"
        self._redo.fill(Chip("Redo", self._controls.redo if undo else None, None, about, "redo-2"))

    def _show_card(self) -> None:
        card = self._page.session.game.card
        if self._projector.is_open:
            about = "See their screen, and choose where it is shown"
            tone = "text" if isinstance(card, cards.BlankCard) else "strong"
            self.sees.fill(Chip(f"Players see {_word_for(card)}", self._open_preview, None, about, "monitor", tone))
        else:
            about = f"No player window is open. {native_keys('F12')} opens one, which will show {_word_for(card)}."
            tone = "text" if isinstance(card, cards.BlankCard) else "weak"
            self.sees.fill(Chip("Players’ screen is off", self._open_preview, None, about, "monitor", tone))

    def _tell_if_unseen(self) -> None:
        """Say that nobody sees what was just shown. A card that only follows the campaign is no news."""
        page = self._page
        card = page.session.game.card
        campaign_before, card_before = self._last_card
        self._last_card = (page.campaign, card)
        is_just_shown = page.campaign is campaign_before and card is not card_before
        if is_just_shown and not self._projector.is_open and not isinstance(card, cards.BlankCard):
            about = f"Open the players’ screen ({native_keys('F12')})"
            opening = Chip("Open it", partial(page.attempt, self._projector.toggle), tip=about)
            page.notice.tell("The players cannot see this: their screen is off.", opening, "weak")

    def _show_saving(self) -> None:
        game = self._page.session.game
        if game.unsaved:
            warning = f"Not saved. {game.unsaved} Play on: GM Screen keeps trying."
            self.banner.tell(warning, Chip("Save to another folder…", self._controls.move))
            self._retry.start()
        elif game.rehearsing:
            warning = "This is a rehearsal. Ending it takes back all play, and keeps what you prepared."
            self.banner.tell(warning, Chip("End the rehearsal", game.end_rehearsal), "weak")
        else:
            self.banner.hide()
            self._retry.stop()

    def _open_preview(self) -> None:
        """Shows the players' card larger, with the screens that it can go to."""
        from .player.window import CardView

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


def _level_hint(campaign: Campaign) -> str:
    """The party's level, beside a scene that is still at the level at which a campaign starts."""
    levels = [pc.sheet.number("level") or 1 for pc in campaign.pcs if not pc.away]
    level = round(sum(levels) / len(levels)) if levels else 1
    return f" · party is {level}" if campaign.scene.target.level == 1 and level > 2 else ""
