"""The Map panel: it chooses the map to show, and turns what is drawn on it into requests."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import ceil

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.features.maps.candidates import Candidate, candidates, name_for
from gmscreen.features.maps.editing import AddMap, PlacePin, SetRoomArea
from gmscreen.features.maps.uncovering import BrushFog, RectangleFog, RoomFog, is_uncovered
from gmscreen.features.scenes.editing import StartScene
from gmscreen.importers.pictures import SUFFIXES
from gmscreen.model.actions import Action
from gmscreen.model.maps import GameMap, Rectangle
from gmscreen.model.pictures import Picture
from gmscreen.players import cards

from ...session import Session
from ...widgets import files
from ...widgets.arranging import add, boxed, column, row
from ...widgets.buttons import Act, Button, Chip, MenuItem, pop_menu
from ...widgets.page import Panel
from ...widgets.picture_data import Reader, holds_pictures, read_files, reader_of
from ...widgets.text import Text, short
from ...widgets.working import Worker
from . import menus, tools
from .bar import ToolBar
from .choosing import PictureChooser
from .layers import Layers, halvings_of
from .pins import NamedPin
from .view import MapView

_ENTRIES_SEARCHED = 200  # for the map that was last used


def _whole(point: QPointF) -> tuple[int, int]:
    return round(point.x()), round(point.y())


def _rectangle(corners: list[QPointF]) -> Rectangle | None:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(_whole(corners[0]), _whole(corners[-1]), strict=True))
    return Rectangle(left, top, right - left, bottom - top) if left < right and top < bottom else None


class MapPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen = self._last_used()
        self._chosen_in: int | None = None  # the scene in which the GM turned to it
        self._is_adding = False
        self._opened: Picture | None = None
        self._trouble = ""  # why the picture cannot be shown
        self._area_of = 0  # the scene whose area is being marked
        self._live = self.campaign.live
        self._worker = Worker(self)
        self._intake = Worker(self)
        self.view = MapView()
        self.view.drawn.connect(self._use_tool)
        self.view.pin_clicked.connect(self._go_to)
        self.view.pin_moved.connect(self._place_pin)
        self.view.pin_menu_wanted.connect(self._open_pin_menu)
        self.bar = ToolBar(self.take_up, self._flip_covering, self.view.fit)
        self.bar.brush_size.valueChanged.connect(self._size_brush)
        self.chooser = PictureChooser(self._add, self._choose_file, partial(self._set_adding, is_adding=False))
        self.hint = Text(tone="muted", scale=0.92)
        self._room_button = Button(look="main").may_shrink(8)
        self._maps_button = Button(look="quiet").may_shrink(6)
        self._maps_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # Its chevron follows the text.
        foot = row(self._room_button, 1, self._maps_button)
        self._map_part = boxed(column(self.bar, (self.view, 1), self.hint, foot))
        self.lay_out((self._map_part, 1), (self.chooser, 1))
        self.chooser.hide()
        self._expand = Button("Expand", self.flip_expanded, "Give the map the window", "icon", "maximize-2")
        self._back = Button("Back to play", self.flip_expanded, "Put the other panels back (Esc)", "", "minimize-2")
        self._show = Button(look="icon")
        add(self.heading, 1, self._back, self._expand, self._show)
        self._back.hide()
        self._size_brush()
        self.setAcceptDrops(True)

    # Which map

    def _last_used(self) -> int | None:
        keys = {each.name: each.id for each in self.campaign.maps.values()}
        if len(keys) < 2:
            return None
        events = (entry.event for entry in islice(self.session.game.newest_first(), _ENTRIES_SEARCHED))
        names = (event.subject for event in events if event.action in (Action.FOG, Action.EDIT_MAP))
        return keys.get(next(names, ""))

    @property
    def game_map(self) -> GameMap | None:
        """The map that the GM turned to in this scene, or else the one with its pin, or else the last used."""
        campaign = self.campaign
        chosen = campaign.maps.get(self._chosen or 0)
        if chosen and self._chosen_in == campaign.live:
            return chosen
        return campaign.map_of(campaign.live, self._chosen) or chosen or next(iter(campaign.maps.values()), None)

    def turn_to(self, key: int) -> None:
        self._chosen = key
        self._chosen_in = self.campaign.live
        self._set_adding(is_adding=False)

    def watches(self) -> object:
        game_map = self.game_map
        if game_map is None or self._is_adding:
            return candidates(self.campaign), bool(game_map)
        names = [self.campaign.scenes[pin.scene].name for pin in game_map.pins]
        is_shown = self.session.game.map_on_show == game_map.id
        return game_map, names, self.campaign.live, self.campaign.scene.name, is_shown, self._players_frame(game_map)

    def refresh(self) -> None:
        game_map = None if self._is_adding else self.game_map
        self._map_part.setVisible(game_map is not None)
        self.chooser.setVisible(game_map is None)
        self._show.setVisible(game_map is not None)
        if game_map is None:
            self.chooser.put(candidates(self.campaign), has_maps=bool(self.campaign.maps))
            return
        self._chosen = game_map.id
        if game_map.picture != self._opened:
            self._open_picture(game_map)
        self._show_view(game_map)
        self._show_controls(game_map)
        self._follow_party(game_map)

    def _open_picture(self, game_map: GameMap) -> None:
        self._opened = game_map.picture
        self._trouble = "Opening the map…"
        self.view.open(None)
        self.view.take_up(tools.MOVE if game_map.uncovered or len(game_map.pins) > 1 else tools.BRUSH)
        path = self.session.game.attachments.path(game_map.picture.file)
        if path is None:
            self._worker.drop()
            self._trouble = f"The picture of {game_map.name} is missing. Drop it here again."
        else:
            self._worker.run(partial(halvings_of, path, game_map.picture), self._picture_read, self._picture_refused)

    def _picture_read(self, halvings: list[QImage]) -> None:
        game_map = self.game_map
        if game_map is None or game_map.picture != self._opened:
            self._opened = None
            return
        self._trouble = ""
        self.view.open(Layers(game_map, halvings))
        self._show_view(game_map)
        self._show_controls(game_map)

    def _picture_refused(self, refusal: Refusal) -> None:
        self._trouble = f"{refusal} Drop it here again."
        self.hint.put(self._trouble)

    def _players_frame(self, game_map: GameMap) -> QRectF | None:
        """The part that the players see of a one-inch map. Any other shows them all that is uncovered."""
        game = self.session.game
        if game_map.one_inch and game.map_on_show == game_map.id and isinstance(game.card, cards.MapCard):
            frame = game.card.frame
            return QRectF(frame.x, frame.y, frame.width, frame.height)
        return None

    def _show_view(self, game_map: GameMap) -> None:
        campaign = self.campaign
        named = [NamedPin(pin, campaign.scenes[pin.scene].name, pin.scene == campaign.live) for pin in game_map.pins]
        self.view.put(game_map, [] if self._trouble else named, self._players_frame(game_map))

    def _follow_party(self, game_map: GameMap) -> None:
        if self._live != self.campaign.live:
            self._live = self.campaign.live
            self._chosen_in = self._chosen_in if self._chosen_in == self._live else None
            if pin := game_map.pin_of(self._live):
                self.view.bring_into_sight(QPointF(pin.x, pin.y))

    def _show_controls(self, game_map: GameMap) -> None:
        view = self.view
        self.bar.put(view.tool, covers=view.covers)
        room = self.campaign.scenes.get(self._area_of, self.campaign.scene)
        hint = view.tool.hint.format(room=short(room.name))
        if view.covers and view.tool in (tools.BRUSH, tools.RECTANGLE):
            hint = "Drag over what is to go back under fog."
        self.hint.put(self._trouble or hint)
        self._room_button.fill(self._for_the_room(game_map))
        choose = Chip(game_map.name, self._open_maps, tip="Turn to another map, or add one", icon="chevron-down")
        self._maps_button.fill(choose)
        is_shown = self.session.game.map_on_show == game_map.id
        about = "The players see what is uncovered" if is_shown else "Put what is uncovered on the players’ screen"
        self._show.fill(Chip("Show this map", self.show_map, None, about, "monitor", "strong" if is_shown else ""))

    def _for_the_room(self, game_map: GameMap) -> Chip:
        scene = self.campaign.scene
        pin = game_map.pin_of(scene.id)
        if not (pin and pin.area):
            about = f"Drag a rectangle over {scene.name}, so that one click uncovers it"
            return Chip("Mark this room", partial(self.mark_area, scene.id), tip=about, icon="square-dashed")
        if is_uncovered(game_map, scene.id):
            cover = self.play_on_click(RoomFog(game_map.id, scene.id, covers=True))
            return Chip("Cover this room", cover, tip=f"Put the fog back on {scene.name} (U)", icon="eye-off")
        uncover = self.play_on_click(RoomFog(game_map.id, scene.id))
        return Chip("Uncover this room", uncover, tip=f"Take the fog off the outlined {scene.name} (U)", icon="eye")

    def _open_maps(self) -> None:
        pop_menu(self, menus.of_maps(self))

    def menu(self) -> Iterator[MenuItem]:
        return menus.of_panel(self)

    def flip_expanded(self) -> None:
        self.session.expand_wanted.emit("map")

    def show_expanded(self, is_expanded: bool) -> None:
        self._expand.setVisible(not is_expanded)
        self._back.setVisible(is_expanded)

    def show_map(self, spot: tuple[int, int] | None = None) -> bool:
        game_map = self.game_map
        return game_map is not None and self.attempt(partial(self.session.game.show_map, game_map.id, spot))

    # Tools

    def take_up(self, tool: tools.Tool) -> None:
        self._set_adding(is_adding=False)
        self.view.take_up(tool)
        self.view.setFocus()
        if game_map := self.game_map:
            self._show_controls(game_map)

    def mark_area(self, scene: int) -> None:
        self._area_of = scene
        self.take_up(tools.AREA)

    def _flip_covering(self) -> None:
        self.view.covers = not self.view.covers
        self.take_up(tools.RECTANGLE if self.view.tool == tools.RECTANGLE else tools.BRUSH)

    def _size_brush(self, _: object = None) -> None:
        self.view.brush_share = self.bar.brush_share
        self.view.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        size = self.bar.brush_size
        acts: dict[str, Act] = {
            **{tool.key: partial(self.take_up, tool) for tool in tools.IN_THE_BAR},
            "C": self._flip_covering,
            "U": self._room_button.click,
            "[": partial(size.setValue, size.value() - 1),
            "]": partial(size.setValue, size.value() + 1),
        }
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif self._map_part.isVisible() and event.text().upper() in acts:
            acts[event.text().upper()]()
        else:
            event.ignore()

    def _use_tool(self, points: list[QPointF]) -> None:
        uses = {
            tools.BRUSH: self._brush,
            tools.RECTANGLE: self._fog_rectangle,
            tools.PIN: self._ask_whose_pin,
            tools.POINT: self._point,
            tools.AREA: self._add_to_area,
            tools.MEASURE: self._measure,
            tools.AIM: self._aim,
        }
        if game_map := self.game_map:
            uses[self.view.tool](game_map, points)
        self.catch_up()
        self.view.drop_sketch()

    def _brush(self, game_map: GameMap, points: list[QPointF]) -> None:
        thinned = [*points[: -1 : ceil(len(points) / (limits.STROKE_POINTS - 1))], points[-1]]
        self.play(BrushFog(game_map.id, tuple(map(_whole, thinned)), self.view.brush_radius, self.view.covers))

    def _fog_rectangle(self, game_map: GameMap, corners: list[QPointF]) -> None:
        if rectangle := _rectangle(corners):
            self.play(RectangleFog(game_map.id, rectangle, self.view.covers))

    def _add_to_area(self, game_map: GameMap, corners: list[QPointF]) -> None:
        if rectangle := _rectangle(corners):
            pin = game_map.pin_of(self._area_of)
            area = (*(pin.area if pin else ()), rectangle)
            self.play(SetRoomArea(game_map.id, self._area_of, area), partial(self.take_up, tools.MOVE))

    def _ask_whose_pin(self, game_map: GameMap, points: list[QPointF]) -> None:
        at = self.view.viewport().mapToGlobal(self.view.in_view(points[-1]).toPoint())
        pop_menu(self, menus.of_rooms(self.campaign, game_map, partial(self._place_pin, place=points[-1])), at)

    def _point(self, game_map: GameMap, points: list[QPointF]) -> None:
        if self.show_map(_whole(points[-1])):
            self.view.marker.point_at(points[-1])

    def _measure(self, game_map: GameMap, corners: list[QPointF]) -> None:
        from . import forms

        across = corners[-1] - corners[0]
        if pixels := max(abs(across.x()), abs(across.y())):
            self.take_up(tools.MOVE)
            forms.set_grid(self, game_map, pixels)

    def _aim(self, game_map: GameMap, points: list[QPointF]) -> None:
        self.session.game.projection.centres[game_map.id] = _whole(points[-1])
        self.show_map()

    # Pins

    def _go_to(self, scene: int) -> None:
        if scene != self.campaign.live:
            self.play(StartScene(scene))

    def _place_pin(self, scene: int, place: QPointF) -> None:
        if game_map := self.game_map:
            self.play(PlacePin(game_map.id, scene, *_whole(place)))

    def _open_pin_menu(self, scene: int, at: QPoint) -> None:
        game_map = self.game_map
        if game_map and (pin := game_map.pin_of(scene)):
            pop_menu(self, menus.of_pin(self, game_map, pin), at)

    # Adding a map

    def add_map(self) -> None:
        self._set_adding(is_adding=True)

    def _set_adding(self, *, is_adding: bool) -> None:
        self._is_adding = is_adding
        self.catch_up()

    def _add(self, candidate: Candidate) -> None:
        """Turn to the map of a picture, which is made if there is none."""
        if not self.campaign.map_made_of(candidate.picture.file):
            self.play(AddMap(candidate.picture, candidate.name))
        if game_map := self.campaign.map_made_of(candidate.picture.file):
            self._opened = None  # Its file may have been missing until now.
            self.turn_to(game_map.id)
            self.refresh()

    def _bring_in(self, read: Reader) -> None:
        attachments = self.session.game.attachments

        def read_and_keep() -> list[Picture]:
            found = read()
            attachments.keep({picture.file: data for picture, data in found})
            return [picture for picture, _ in found]

        def add_all(pictures: list[Picture]) -> None:
            for picture in pictures:
                self._add(Candidate(picture, name_for(picture)))

        self._intake.run(read_and_keep, add_all, lambda refusal: self.notice.tell(str(refusal)))

    def _choose_file(self) -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        files.open_files(self, "Choose a map", kinds, lambda paths: self._bring_in(partial(read_files, paths)))

    def paste(self) -> None:
        self.attempt(lambda: self._bring_in(reader_of(QGuiApplication.clipboard().mimeData())))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_pictures(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.attempt(lambda: self._bring_in(reader_of(event.mimeData())))
