"""The window in which a note is read, while the party stays where it is."""

from functools import partial

from gmscreen.features.scenes.contents import notes_of
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.pictures import pictures_of
from gmscreen.players import cards, sharing
from gmscreen.prose.formatted import formatted

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button, Chip, pop_menu
from ..widgets.links import Link
from ..widgets.page import Window
from ..widgets.pictures import PictureStrip
from ..widgets.table_links import table_links
from .printed_page import open_printed_page
from .room_page import RoomPage


class NoteWindow(Window):
    extent = (46, 46)

    def __init__(self, session: Session, scene: int) -> None:
        super().__init__(session, "Note")
        self._scene = scene
        self._name = Button(look="name").may_shrink(6)
        self._printed = Button(look="quiet")
        self._make_room = Button(look="quiet")
        self.page = RoomPage("The note")
        self.pictures = PictureStrip(self, "The note’s pictures")
        self.lay_out(row(self._name, 1, self._printed, self._make_room), (self.page, 1), self.pictures)

    def watches(self) -> object:
        return (
            self.campaign.scenes.get(self._scene),
            self.session.game.card,
            self.session.is_screen_on,
            tuple(self.campaign.maps),
            self.campaign.kinds,
        )

    def refresh(self) -> None:
        scene = self.campaign.scenes.get(self._scene)
        if scene is None:
            self.close()
            return
        self._name.fill(Chip(scene.name, self._offer_notes, None, "Read another note", "chevron-down", "muted"))
        make_room = partial(self.play, EditScene(scene.id, is_note=False), self.close)
        self._make_room.fill(
            Chip("Make it a room", make_room, None, "List it among the rooms, to play in", "door-open")
        )
        tables = table_links(self, scene, formatted(scene.read_aloud, scene.notes))
        self.page.show_text(scene.read_aloud, scene.notes, self._passage_link, tables)
        self.pictures.put(pictures_of(scene))
        self._printed.setVisible(scene.page is not None)
        if scene.page:
            printed = partial(open_printed_page, self, scene)
            self._printed.fill(Chip(f"Page {scene.page.number}", printed, None, "See it as printed", "file-text"))

    def _passage_link(self, passage: int) -> Link:
        scene = self.campaign.scenes[self._scene]
        card = self.session.game.card
        link = Link(self.show_on_click(cards.BlankCard), look="passage", icon="monitor")
        if (
            isinstance(card, cards.ReadingCard)
            and card.text == formatted(scene.read_aloud, scene.notes).passages[passage]
        ):
            return link._replace(text=self.session.on_show, tip="Click to blank the players’ screen", tone="strong")
        show = self.show_on_click(lambda: sharing.read_aloud(self.campaign, scene.id, passage))
        return link._replace(act=show, text="Show", tip="Put this passage on the players’ screen", tone="muted")

    def _offer_notes(self) -> None:
        notes = notes_of(self.campaign)
        pop_menu(self, (Chip(each.name, partial(self._read, each.id), each.id == self._scene) for each in notes))

    def _read(self, scene: int) -> None:
        self._scene = scene
        self.catch_up()
        self.page.to_top()
