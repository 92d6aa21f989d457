"""Prep's four columns, and the scene that they show."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from ...session import Session
from ...widgets.arranging import column
from ...widgets.buttons import MenuItem
from ...widgets.page import Page, Panel, finish_typing


class Column(Protocol):
    """A widget that shows one side of a scene. If it is a `Page`, it is awake while Prep is in sight."""

    def show_scene(self, scene: int) -> None:
        """Called when the choice, the campaign or the theme has changed, so it must be cheap."""

    def menu(self) -> Iterable[MenuItem]:
        """What is seldom used, for the search box."""


class _Place(NamedTuple):
    share: int  # of the width
    surface: str
    build: Callable[[Session], Column]  # It imports the column, so that no one click pays for them all.


def _odds_column(session: Session) -> Column:
    from .odds import OddsColumn

    return OddsColumn(session)


# Left to right.
_PLACES: tuple[_Place, ...] = (
    # _Place(30, "panel", _text_column),
    #
    # _Place(24, "panel", _cast_column),
    #
    _Place(29, "side", _odds_column),
)


class PrepPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.columns: list[Column] = []
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._holders = [self._add_holder(place) for place in _PLACES]
        self._building = QTimer(self, singleShot=True, interval=0)
        self._building.timeout.connect(self._build_next)
        self.scroller.hide()
        self.frame.setContentsMargins(0, 0, 0, 0)
        self.frame.insertWidget(0, self.splitter, 1)
        session.prepared_changed.connect(self.catch_up)
        self._building.start()

    def _add_holder(self, place: _Place) -> QWidget:
        holder = QWidget()
        holder.setLayout(column())
        holder.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        holder.setProperty("surface", place.surface)
        self.splitter.addWidget(holder)
        self.splitter.setSizes([each.share * 100 for each in _PLACES])
        return holder

    def _build_next(self) -> None:
        """Build one column, and let the window answer before the next."""
        number = len(self.columns)
        if number == len(_PLACES):
            return
        built = _PLACES[number].build(self.session)
        self.columns.append(built)
        self._holders[number].layout().addWidget(cast("QWidget", built))  # type: ignore[union-attr]
        self._show_in(built)
        self._building.start()

    def _show_in(self, shown: Column) -> None:
        shown.show_scene(self.session.prepared)
        if isinstance(shown, Page):
            shown.wake(self.awake)

    def wake(self, awake: bool = True) -> None:
        if not awake:
            finish_typing(self)
        super().wake(awake)
        for each in self.columns:
            if isinstance(each, Page):
                each.wake(awake)

    def watches(self) -> object:
        return self.session.version, self.session.game.rehearsing, self.session.prepared

    def refresh(self) -> None:
        for each in self.columns:
            self._show_in(each)

    def menu(self) -> Iterator[MenuItem]:
        for each in self.columns:
            yield from each.menu()
