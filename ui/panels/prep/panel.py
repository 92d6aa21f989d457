"""Prep's four columns, and the scene that they show."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ...session import Session
from ...widgets.arranging import boxed, column
from ...widgets.buttons import Chip, MenuItem
from ...widgets.page import Page, Panel, finish_typing
from .columns import Columns
from .scene_list import SceneList
from .verdicts import Verdicts

if TYPE_CHECKING:
    from gmscreen.prose.room_checks import RoomCheck

    from ...charts.adventure import Overview
    from .odds import OddsColumn

_WARMING_MILLISECONDS = 200


class SceneColumn(Protocol):
    """A widget that shows one side of a scene. If it is a `Page`, it is awake while Prep is in sight."""

    def show_scene(self, scene: int) -> None:
        """Called when the choice, the campaign or the theme has changed, so it must be cheap."""

    def menu(self) -> Iterable[MenuItem]:
        """What is seldom used, for the search box."""


class _Place(NamedTuple):
    surface: str
    build: Callable[["PrepPanel"], SceneColumn]  # It imports the column, so that no one click pays for them all.


def _text_column(panel: "PrepPanel") -> SceneColumn:
    from .text import TextColumn

    return TextColumn(panel.session, panel.open_check)


def _cast_column(panel: "PrepPanel") -> SceneColumn:
    from .cast import CastColumn

    return CastColumn(panel.session)


def _odds_column(panel: "PrepPanel") -> SceneColumn:
    from .odds import OddsColumn

    return OddsColumn(panel.session)


# Left to right.
_PLACES: tuple[_Place, ...] = (
    _Place("panel", _text_column),
    _Place("panel", _cast_column),
    _Place("side", _odds_column),
)


class PrepPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.columns: list[SceneColumn] = []  # those beside the list, as far as they are built
        self.overview: Overview | None = None
        self.verdicts = Verdicts(self, self._rooms_in_sight, session.game.library)
        self.scenes = SceneList(session, self.verdicts.odds, self.flip_expanded)
        self.splitter = Columns()
        self._add_holder("side").addWidget(self.scenes)
        self._holders = [self._add_holder(place.surface) for place in _PLACES]
        self._campaign_shown: object = None
        self._warmed = 0  # how many columns have been, the list first
        self._waiting: list[int] = []  # the columns whose turn is still to come
        self._turns = QTimer(self, singleShot=True, interval=0)
        self._turns.timeout.connect(self._take_turn)
        self.frame.setContentsMargins(0, 0, 0, 0)
        self.lay_out((self.splitter, 1))
        session.prepared_changed.connect(self.catch_up)
        self.verdicts.changed.connect(self._show_verdicts)
        self._take_turns()

    def _add_holder(self, surface: str) -> QVBoxLayout:
        layout = column()
        holder = boxed(layout, "holder")
        holder.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        holder.setProperty("surface", surface)
        self.splitter.addWidget(holder)
        return layout

    @property
    def is_up_to_date(self) -> bool:
        """Whether every column has had its turn."""
        return not self._waiting

    def _take_turns(self) -> None:
        """Have the columns built and filled one at a time, so that the window answers in between."""
        self._waiting = list(range(len(_PLACES)))
        self._turns.start()

    def _take_turn(self) -> None:
        if not self._waiting:
            return
        number = self._waiting.pop(0)
        if number == len(self.columns):
            self.columns.append(_PLACES[number].build(self))
            built = cast("QWidget", self.columns[number])
            built.hide()
            self._holders[number].addWidget(built)
        if self.awake and not self.is_expanded:
            self._show_in(self.columns[number])
        self._turns.start()

    def warm_up(self) -> None:
        """While the GM is idle, fill and lay out each column out of sight, since the first time is the slowest."""
        if self.awake or self._warmed > len(_PLACES):
            return
        if self.is_up_to_date:
            shown = (self.scenes, *self.columns)[self._warmed]
            fill = cast("OddsColumn", shown).warm_up if self._warmed == len(_PLACES) else shown.show_scene
            fill(self.session.prepared)
            QTimer.singleShot(_WARMING_MILLISECONDS // 2, self, partial(self._lay_out_unseen, cast("QWidget", shown)))
            self._warmed += 1
        QTimer.singleShot(_WARMING_MILLISECONDS, self, self.warm_up)

    def _lay_out_unseen(self, widget: QWidget) -> None:
        if not self.awake:
            widget.show()
            widget.render(QPixmap(1, 1))  # A picture of its whole size would leave a megabyte in the heap.
            widget.setVisible(widget is self.scenes)

    def open_check(self, check: "RoomCheck", repeats: int) -> None:
        """Open the odds of a check in the text, which has `repeats` checks just like it before it."""
        if len(self.columns) == len(_PLACES):
            cast("OddsColumn", self.columns[-1]).checks.open_written(check, repeats)

    def _show_in(self, shown: SceneColumn) -> None:
        shown.show_scene(self.session.prepared)
        if isinstance(shown, Page):
            shown.wake()
        cast("QWidget", shown).show()

    def wake(self, awake: bool = True) -> None:
        if awake == self.awake:
            self.catch_up()
            return
        self.session.is_preparing = awake
        if awake:
            self._take_turns()
            self.verdicts.resume()
        else:
            self.verdicts.pause()
            self._rest_columns()
        super().wake(awake)
        self.session.prepared_changed.emit()

    def _rest_columns(self) -> None:
        finish_typing(self)
        for each in self.columns:
            if isinstance(each, Page):
                each.wake(False)
            cast("QWidget", each).hide()  # It comes back filled, so it is painted once and never out of date.

    def watches(self) -> object:
        return self.session.version, self.session.game.rehearsing, self.session.prepared

    def refresh(self) -> None:
        is_edit = self.campaign is not self._campaign_shown
        self._campaign_shown = self.campaign
        self.verdicts.put(self.campaign)
        self.scenes.show_scene(self.session.prepared)
        if self.overview and self.is_expanded:
            self.overview.show_campaign(self.campaign, self.session.prepared)
        self.splitter.share_out()
        if not is_edit:
            self.verdicts.resume()
            self._take_turns()
        for number, each in enumerate(self.columns):
            if number not in self._waiting and not self.is_expanded:
                self._show_in(each)

    def menu(self) -> Iterator[MenuItem]:
        yield from self.scenes.menu()
        if self.splitter.is_dragged:
            yield Chip("Reset the widths of the columns", self.splitter.reset)
        for each in self.columns:
            if cast("QWidget", each).isVisibleTo(self.splitter):
                yield from each.menu()

    # The whole adventure

    def _rooms_in_sight(self) -> list[int]:
        view = self.overview.chart if self.overview and self.is_expanded else self.scenes.view
        return [self.session.prepared, *view.rooms_in_sight()]

    def _show_verdicts(self) -> None:
        self.scenes.view.viewport().update()
        if self.overview and self.is_expanded:
            self.overview.show_odds()

    @property
    def is_expanded(self) -> bool:
        return self.scroller.isHidden()

    def flip_expanded(self) -> None:
        """Show the whole adventure on one chart in place of the columns, or the columns again."""
        overview = self.overview or self._build_overview()
        if self.is_expanded:
            self.scroller.show()
            self.scenes.view.setFocus()
            overview.hide()
            self.scenes.view.go_to_chosen()
            self._take_turns()
            return
        finish_typing(self)
        overview.show_campaign(self.campaign, self.session.prepared)
        overview.show()
        overview.chart.setFocus()
        self.scroller.hide()
        self._rest_columns()
        QTimer.singleShot(0, self, overview.chart.go_to_chosen)  # once it has its height

    def _build_overview(self) -> "Overview":
        from ...charts.adventure import Overview

        self.overview = Overview(self.verdicts.odds, self._open_room, self.flip_expanded)
        self.frame.insertWidget(0, self.overview, 1)
        return self.overview

    def _open_room(self, scene: int) -> None:
        self.session.prepare(scene)
        self.flip_expanded()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.is_expanded:
            self.flip_expanded()
        else:
            super().keyPressEvent(event)
