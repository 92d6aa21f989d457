"""The column as a whole."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QEnterEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QTextEdit, QWidget

from gmscreen.features.scenes.groups import CreatureGroup, groups_in
from gmscreen.formatting import count

from .... import theme
from ....forms.cast import absent_npcs, add_npc
from ....session import Session
from ....widgets.arranging import boxed, column, row
from ....widgets.buttons import Button, Chip, MenuItem, Submenu, finish_current, pop_menu
from ....widgets.page import Page
from ....widgets.text import Text, short
from .here import HereList, HereRow, here_row
from .library import LibrarySection, inset
from .menus import group_items, party_items, read_block
from .tuning import TuningSection

_USUAL_ROWS = 4  # A scene that is opened with more gets a taller list.
_MOST_IN_MENU = 12  # groups with a submenu of their own in the search box


class _Divider(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(5)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("divider"))


class CastColumn(Page):
    """The list of who is here keeps its height within a scene, so adding never moves the library under the mouse."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scene = session.campaign.live
        self._sized_for: int | None = None
        self.here = HereList()
        self.here.more_wanted.connect(lambda group: self.play(group.one_more()))
        self.here.fewer_wanted.connect(lambda group: self.play(group.one_fewer()))
        self.here.opened.connect(self._open)
        self.here.menu_wanted.connect(self._open_row_menu)
        self._party = Button(look="quiet")
        self._guide = Text(
            "Nobody yet. Add a creature from the library below, or type an NPC’s name there.", "muted", wrap=True
        )
        self._guide.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._guide.setContentsMargins(8, 4, 8, 0)
        self.library = LibrarySection(self)
        self.tuning = TuningSection(self)
        self.tuning.busy_changed.connect(self.library.chances.hold)
        adding = Button(
            "Add an NPC", self._offer_additions, "A new NPC, or one from another scene", "icon", "user-plus"
        )
        heading = inset(row((Text("Who is here", bold=True), 1), self._party, adding, gap=2), right=2)
        self._upper = boxed(column((self.here, 1), (self._guide, 1)))
        lower = boxed(column(self.tuning, _Divider(), (self.library, 1), gap=6))
        for part in (self._upper, lower):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.frame.setContentsMargins(6, 6, 6, 6)
        self.lay_out(heading, (self._upper, 1), (lower, 3))

    def show_scene(self, scene: int) -> None:
        self._scene = scene
        self.catch_up()

    def wake(self, awake: bool = True) -> None:
        if not awake:
            self.library.chances.rest()
            self.tuning.rest()
            self._last_watched = None
        super().wake(awake)

    def enterEvent(self, event: QEnterEvent) -> None:
        """Save the scene's text now, so that the creatures it names are listed before the GM aims at a row."""
        if isinstance(QApplication.focusWidget(), QTextEdit):
            finish_current()

    def watches(self) -> object:
        return self._scene, self.campaign

    def refresh(self) -> None:
        campaign = self.campaign
        if self._scene not in campaign.scenes:
            return  # It was deleted, and another is about to be shown.
        rows = [here_row(campaign, group) for group in groups_in(campaign, self._scene)]
        if self._sized_for != self._scene:
            self._sized_for = self._scene
            self.body.setStretchFactor(self._upper, 1 if len(rows) <= _USUAL_ROWS else 2)
        self._show_rows(rows)
        taking_part = sum(not pc.away for pc in campaign.pcs)
        text = count(taking_part, "PC") if campaign.pcs else "Add the party"
        self._party.fill(
            Chip(text, self._offer_party, tip="Who takes part, their sheets, and adding a PC", icon="users")
        )
        self.library.show_scene(self._scene)
        self.tuning.show_scene(self._scene)

    def _show_rows(self, rows: list[HereRow]) -> None:
        has_new_row = bool(self.here.rows) and len(rows) == len(self.here.rows) + 1
        self.here.put(rows)
        if has_new_row:
            self.here.scrollToBottom()
        self.here.setVisible(bool(rows))
        self._guide.setVisible(not rows)

    def _open(self, group: CreatureGroup) -> None:
        who = group.plainest
        if who.sheet.number("hp") is None and not self.campaign.block_of(who):
            self.library.lend_to(group)
        else:
            read_block(self, group)

    def _group_items(self, group: CreatureGroup) -> list[MenuItem]:
        return list(group_items(self, group, partial(self.library.lend_to, group)))

    def _open_row_menu(self, group: CreatureGroup, at: QPoint) -> None:
        pop_menu(self, self._group_items(group), at)

    def _additions(self) -> Iterator[MenuItem]:
        yield Chip("A new NPC…", partial(add_npc, self, self._scene), tip="A name is enough", icon="venetian-mask")
        yield Submenu("An NPC from another scene", absent_npcs(self, self._scene), "log-in")

    def _offer_additions(self) -> None:
        pop_menu(self, self._additions())

    def _offer_party(self) -> None:
        pop_menu(self, party_items(self))

    def menu(self) -> Iterator[MenuItem]:
        if self._scene not in self.campaign.scenes:
            return
        yield from self._additions()
        yield Submenu("The party", list(party_items(self)), "users")
        yield from self.tuning.menu()
        yield from self.library.menu()
        for group in groups_in(self.campaign, self._scene)[:_MOST_IN_MENU]:
            counting = [
                Chip("One more", self.play_on_click(group.one_more()), icon="plus"),
                Chip("One fewer", self.play_on_click(group.one_fewer()), icon="minus"),
            ]
            yield Submenu(short(group.name, 30), [*counting, *self._group_items(group)])
