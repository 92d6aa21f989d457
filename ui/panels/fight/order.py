"""The turn order, with a box on each row for damage and healing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QPainter, QResizeEvent

from gmscreen.engine.request import Request
from gmscreen.features.fight.turns import SetInitiative
from gmscreen.table import targeting

from ... import theme
from ...widgets.buttons import ENTER, MenuItem, adding, pop_menu
from ...widgets.fields import Field, whole
from ...widgets.page import Page
from ...widgets.row_list import RowList
from ...widgets.states import Badge, badge_menu, character_menu
from . import choices, rows, typed
from .rows import FighterRow

_STEPS = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}


class _Box(Field):
    """The one editor, which is laid over a part of a row. Leaving it hands in what was typed."""

    def __init__(self, order: "TurnOrder") -> None:
        super().__init__("Damage or healing")
        self._order = order
        self._hand_in: Callable[[str], object] | None = None
        self._came_by_key = False
        self._place = QRect()
        self.setParent(order.viewport())
        self.textChanged.connect(self._fit)
        self.hide()

    def _fit(self) -> None:
        """Widens the box to show all that is typed: to the left, and then to the right if the row starts there."""
        place = self._place
        wanted = self.fontMetrics().horizontalAdvance(self.text()) + theme.em(2)
        width = min(max(place.width(), wanted), self._order.viewport().width())
        height = self.sizeHint().height()
        self.setGeometry(max(0, place.right() + 1 - width), place.center().y() + 1 - height // 2, width, height)

    def open(self, name: str, place: QRect, hand_in: Callable[[str], object]) -> None:
        self._came_by_key = self._order.hasFocus()
        self._hand_in = hand_in
        self.setAccessibleName(name)
        self._place = place
        self.clear()
        self._fit()
        self.show()
        self.setFocus()

    def finish(self) -> None:
        hand_in = self._hand_in
        self._hand_in = None
        if hand_in is None:
            return
        if self.hasFocus() and self._came_by_key:
            self._order.setFocus()
        elif self.hasFocus():
            self._order.page.session.loaded.emit()  # The keyboard goes back to the roller.
        self.hide()
        if self.text().strip():
            hand_in(self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.finish()
        elif event.key() in ENTER:
            self.finish()
        elif event.key() in _STEPS:
            self._came_by_key = True
            self.finish()
            self._order.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
            event.accept()


class TurnOrder(RowList[FighterRow]):
    """A click selects a fighter, or uses the part of the row that it is on. Typing on a row goes to its wounds."""

    keeps_pictures = True

    def __init__(self, page: Page) -> None:
        self._takes_digits = False  # Until the GM moves to a row by key, a digit is a die for the roller.
        super().__init__("The order")
        self.page = page
        self._box = _Box(self)
        self.setUniformItemSizes(True)
        self.verticalScrollBar().valueChanged.connect(self._box.finish)

    def row_height(self, row: FighterRow) -> int:
        """Rows close up before the list has to scroll."""
        return max(theme.em(2.2), min(theme.em(2.9), self.height() // max(1, len(self.rows))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paint_row(self, painter: QPainter, box: QRect, row: FighterRow, is_hovered: bool) -> None:
        rows.paint(painter, box, row, is_hovered)

    def words(self, row: FighterRow) -> str:
        initiative = "" if row.initiative is None else f"initiative {row.initiative}"
        states = (badge.text for badge in row.badges)
        return ", ".join(filter(None, (row.name, "acts" if row.acts else "", initiative, *states, row.hit_points)))

    def tip_at(self, row: FighterRow, box: QRect, point: QPoint) -> str:
        parts = rows.parts_of(row, box)
        if parts.wounds.contains(point):
            return typed.ABOUT_WOUNDS
        if parts.initiative.contains(point):
            return "The initiative. Click to change it"
        if parts.hit_points.contains(point):
            return f"{row.hit_points or 'No hit points are known'}. Click to set the maximum, which keeps the wounds"
        if parts.more.contains(point):
            return f"All that can be done with {row.name}"
        for placed in parts.badges:
            if placed.badge and placed.box.contains(point):
                return "\n".join(filter(None, (placed.badge.text, placed.badge.tip)))
        return "\n".join((row.name, *(badge.text for badge in row.badges)))

    def use(self, row: FighterRow, box: QRect, point: QPoint | None) -> None:
        self._takes_digits = False
        parts = rows.parts_of(row, box)
        on_badge = next((placed for placed in parts.badges if point is not None and placed.box.contains(point)), None)
        if point is None or (not parts.wounds.contains(point) and self._is_choosing_targets()):
            self._select(row)
        elif parts.wounds.contains(point):
            self._edit_wounds(row, box)
        elif parts.hit_points.contains(point):
            self._edit("Maximum hit points", parts.hit_points, partial(typed.maximum, row.who))
        elif parts.initiative.contains(point):
            place = parts.initiative.adjusted(-theme.em(0.4), 0, theme.em(1), 0)
            self._edit("Initiative", place, lambda text: SetInitiative(row.who, whole(text, "An initiative")))
        elif on_badge and self._would_aim(row):
            self._select(row)
        elif on_badge or parts.more.contains(point):
            self._open_menu(row, on_badge.badge if on_badge else None, QPoint(point.x(), box.bottom()))
        else:
            self._select(row)

    def _is_choosing_targets(self) -> bool:
        """While an area is loaded, all of a row chooses but its box for wounds."""
        use = targeting.power_use(self.page.campaign, self.page.session.roll)
        return use is not None and (targeting.takes_several(use) or not use.victims)

    def _would_aim(self, row: FighterRow) -> bool:
        """Whether a click on the row changes the loaded power's target. The target's own badges keep their menus."""
        session = self.page.session
        aimed = targeting.after_click(session.campaign, session.roll, session.campaign.cast[row.who], adding=adding())
        return aimed is not None and session.roll is not None and aimed.victims != session.roll.aimed_at()

    def _select(self, row: FighterRow) -> None:
        """While a power is loaded, a click chooses its targets."""
        session = self.page.session
        campaign = session.campaign
        if aimed := targeting.after_click(campaign, session.roll, campaign.cast[row.who], adding=adding()):
            session.amend(aimed)
            session.loaded.emit()
        elif adding():
            session.toggle(row.who)
        else:
            session.select([row.who])

    def _edit(self, name: str, place: QRect, make: Callable[[str], Request]) -> None:
        self._box.open(name, place, self.page.play_on_edit(make))

    def _edit_wounds(self, row: FighterRow, box: QRect) -> None:
        place = rows.parts_of(row, box).wounds
        self._edit("Damage or healing", place, lambda text: typed.wounds(row.who, self.page.session.ids, text))

    def _open_menu(self, row: FighterRow, badge: Badge | None, at: QPoint) -> None:
        page = self.page
        who = page.campaign.cast[row.who]
        items: list[MenuItem]
        if badge is None or badge in (rows.WAITING, rows.SURPRISED):
            items = [*choices.for_fighter(page, who), None, *character_menu(page, who)]
        else:
            items = badge_menu(page, who, badge) or character_menu(page, who)
        pop_menu(self, items, self.viewport().mapToGlobal(at))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            self._open_menu(self.rows[index.row()], None, self.visualRect(index).center() if by_key else event.pos())

    def event(self, event: QEvent) -> bool:
        is_digit = isinstance(event, QKeyEvent) and event.text().isdigit()
        if is_digit and self._takes_digits and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._takes_digits = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.text().strip() and event.text().isprintable():
            self._edit_wounds(self.rows[index.row()], self.visualRect(index))
            self._box.keyPressEvent(event)
        else:
            self._takes_digits = event.key() in _STEPS
            super().keyPressEvent(event)
