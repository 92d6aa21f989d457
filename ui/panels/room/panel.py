"""The Room panel: the live scene's name, its text with every check a link, and the list of what is in it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gmscreen.advice.best_roller import Prospects
from gmscreen.advice.room import for_things
from gmscreen.engine.rolling import Rolling
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.pictures import pictures_of
from gmscreen.features.tasks.challenges import TryChallenge
from gmscreen.features.tasks.investigation import Investigate
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.traps.finding import Look
from gmscreen.features.traps.springing import Spring
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.scene import Scene, Topic
from gmscreen.players import sharing
from gmscreen.prose.formatted import formatted, part_first_paragraph

from ... import theme
from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Button, Chip, MenuItem
from ...widgets.link_view import LinkView
from ...widgets.links import Links, styled_page
from ...widgets.picture_intake import PicturePanel
from ...widgets.picture_menus import room_items
from ...widgets.pictures import PictureStrip
from ...widgets.table_links import table_items
from ...widgets.text import Text
from . import menus
from .guide import Guide, Step, next_step
from .text import RoomText, what_places_links
from .things import Things

if TYPE_CHECKING:
    from .editor import Editor


class RoomPanel(PicturePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = LinkView("The room")
        self.editor: Editor | None = None
        self.pictures = PictureStrip(self, "The room’s pictures")
        self._name = Text(scale=1.6, bold=True)
        self._guide = Guide()
        self._pencil = Button(look="icon")
        self._printed = Button(look="quiet")
        self._is_editing = False
        self._shown_scene = self.campaign.live
        self._shown_guide: tuple[Step | None, bool] | None = None
        self._shown_rows: set[tuple[str, str]] | None = None
        self._list_basis: object = None
        self._raised_topics: set[str] = set()  # those that have come up since this scene began
        self._prospects = Prospects(for_things(self.campaign))
        self._text = RoomText(self, self.view, self._prospects)
        self._printed.hide()
        add(self.heading, 1, self._printed, self._pencil)
        self.frame.setContentsMargins(16, 6, 10, 8)
        self.body.setSpacing(8)
        self._name.setIndent(2)  # as far as the page's text
        self.lay_out(self._name, self._guide, (self.view, 1))
        self.frame.insertWidget(1, self.pictures)  # under the text, and in sight however long that is

    def watches(self) -> object:
        scene = self.campaign.scene
        roll = self.session.roll
        return (
            roll.written if isinstance(roll, RollCheck) else "",
            (scene.notes, scene.read_aloud, scene.tried, self.session.game.card, self.session.is_screen_on),
            (scene.pictures, list(self.campaign.maps)),
            what_places_links(self.campaign),
            self._what_the_list_shows(),
            next_step(self.session.game),
            scene.page,
            self._is_editing and self.session.version,
        )

    def menu(self) -> Iterator[MenuItem]:
        scene = self.campaign.scene
        room = formatted(scene.read_aloud, scene.notes)
        yield Chip("Edit the room’s text", self._start_editing, icon="pencil")
        if scene.page:
            yield Chip(f"Open page {scene.page.number} of the PDF, as printed", self._open_printed, icon="file-text")
        if room.passages:
            show = self.show_on_click(lambda: sharing.next_reading(self.campaign, self.session.game.card))
            yield Chip("Show the read-aloud text", show, icon="monitor")
        first, rest = part_first_paragraph(scene.notes)
        if first and not scene.read_aloud:
            move = self.play_on_click(EditScene(scene.id, notes=rest, read_aloud=first))
            yield Chip("Make the first paragraph the read-aloud text", move)
        yield from self._text.links.substitute_menus(room)
        yield from table_items(self, scene, room)
        yield None
        yield from menus.additions(self)
        yield None
        yield from room_items(self, scene)
        yield None
        yield from menus.whole_room(self)

    # Editing

    def _start_editing(self) -> None:
        self.session.panel_wanted.emit("room")
        if self.editor is None:
            from .editor import Editor  # The first screen does not pay for it.

            self.editor = Editor(self)
            self.editor.finished.connect(self._stop_editing)
            self.body.insertWidget(self.body.indexOf(self.view), self.editor, 1)
        self._follow_the_scene()
        self._is_editing = True
        self.refresh()
        self.editor.take_keyboard()

    def _stop_editing(self) -> None:
        if self.editor:
            self.editor.text.leave()
            self._is_editing = self.editor.text.has_unsaved
        if not self._is_editing:
            self.session.loaded.emit()  # The keyboard goes back to the roller.
            self.refresh()
            self.view.to_top()

    # The guide

    def _fill_guide(self) -> None:
        """The guide stands in place of a missing text, and under one that is there, so that the text holds still."""
        scene = self.campaign.scene
        step = None if self._is_editing else next_step(self.session.game)
        has_text = bool(scene.notes or scene.read_aloud)
        if (step, has_text) == self._shown_guide:
            return
        self._shown_guide = (step, has_text)
        self._guide.setVisible(step is not None)
        if step is None:
            return
        self.body.removeWidget(self._guide)
        self.body.insertWidget(-1 if has_text else 1, self._guide)
        write = Chip("Write this room", self._start_editing)
        buttons: dict[Step, tuple[Chip, Chip | None]] = {
            "party": (Chip("Add the party", self._add_party), None),
            "scene": (write, None),
            "roll": (Chip("Set up a roll", self._set_up_a_roll), None),
            "empty": (write, Chip("Import an adventure…", self._import)),
        }
        self._guide.put(step, *buttons[step])

    def _add_party(self) -> None:
        from ...forms.cast import add_pc

        add_pc(self)

    def _set_up_a_roll(self) -> None:
        if self.session.roll:
            self.session.load(self.session.roll)

    def _import(self) -> None:
        from ...windows.adventure import AdventureWindow

        self.open(AdventureWindow)

    # The page

    def refresh(self) -> None:
        self._follow_the_scene()
        if self.editor and self._is_editing:
            self.editor.text.show_scene(self.campaign.live)
            self._pencil.fill(Chip("Stop editing", self._stop_editing, True, "Save, and read the room (Esc)", "pencil"))
        else:
            about = "Write what is read aloud here, and your notes"
            self._pencil.fill(Chip("Edit the room", self._start_editing, False, about, "pencil"))
        if self.editor:
            self.editor.setVisible(self._is_editing)
        self.view.setVisible(not self._is_editing)
        self._name.put(self.campaign.scene.name)
        self._fill_printed()
        self._fill_guide()
        if not self._is_editing:
            self._fill_view()
        self.pictures.put(() if self._is_editing else pictures_of(self.campaign.scene))

    def _fill_printed(self) -> None:
        page = self.campaign.scene.page
        self._printed.setVisible(page is not None)
        if page:
            about = "See this room as it is printed, and cut out a map or a picture"
            self._printed.fill(Chip(f"Page {page.number}", self._open_printed, tip=about))

    def _open_printed(self) -> None:
        from ...windows.printed_page import open_printed_page

        open_printed_page(self, self.campaign.scene)

    def _follow_the_scene(self) -> None:
        if self._shown_scene != self.campaign.live:
            self._shown_scene = self.campaign.live
            self._shown_rows = None
            self._raised_topics = set()
            if self.editor and self._is_editing:
                self.editor.text.leave()
                self._is_editing = self.editor.text.has_unsaved
            self.view.to_top()

    def _fill_view(self) -> None:
        scene = self.campaign.scene
        self._prospects.follow(for_things(self.campaign))
        self._text.show(formatted(scene.read_aloud, scene.notes))
        self._fill_list()

    def _fill_list(self) -> None:
        self._raised_topics |= self._topics_in_play()
        basis = (self._what_the_list_shows(), self._text.pages, theme.look())
        if basis == self._list_basis:
            return
        self._list_basis = basis
        links = Links(self._text.link_count)
        things = Things(self, self.view, self._prospects, links)
        self.view.put_tail(styled_page(things.html(self._topics())), links.first, links.all)
        if self._shown_rows is not None:
            new = [numbers for row, numbers in things.rows.items() if row not in self._shown_rows]
            if new:
                self.view.go_to(new[-1])
        self._shown_rows = set(things.rows)

    def _what_the_list_shows(self) -> object:
        scene = self.campaign.scene
        has_traps = any(thing.trap for thing in scene.concealed)
        victims = self.session.selected if has_traps else None
        topics = [topic for _, topic in self._topics()]
        return for_things(self.campaign), topics, scene.asked, victims, _what_is_loaded(self.session.roll)

    def _topics_in_play(self) -> set[str]:
        """The topic that is being investigated, and the one that just was."""
        roll = self.session.roll
        entry = self.session.game.last_step_but_fog()
        dealt = entry and entry.event.first_of(FactsDealt)
        return {each.topic for each in (roll, dealt) if isinstance(each, Investigate | FactsDealt)}

    def _topics(self) -> list[tuple[Scene, Topic]]:
        """This scene's topics, and then those of other scenes that have come up here."""
        here = self.campaign.scene
        raised = self._raised_topics | self._topics_in_play()
        others = [scene for scene in self.campaign.scenes.values() if scene is not here] if raised else []
        visiting = [(scene, topic) for scene in others for topic in scene.topics if topic.name in raised]
        return [*((here, topic) for topic in here.topics), *visiting]


def _what_is_loaded(roll: Rolling | None) -> object:
    """What tells which of the list's links is lit. It is the same whoever rolls, and with whatever options."""
    match roll:
        case RollCheck() if roll.prepared:
            return RollCheck, roll.prepared
        case Look() | Disarm() | Spring():
            return type(roll), roll.thing
        case TryChallenge():
            return TryChallenge, roll.challenge
        case Investigate():
            return Investigate, roll.topic
    return None
