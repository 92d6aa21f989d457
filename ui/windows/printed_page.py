"""The window of a room's page as it is printed, from which any part can be cut out as a picture or a map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent

from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import AddMap
from gmscreen.features.scenes.pictures import AddPictures
from gmscreen.model.pictures import Picture, PrintedPage
from gmscreen.model.scene import Scene
from gmscreen.storage.attachments import Attachments

from ..actions import native_keys
from ..screens import screen_of
from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import ENTER, Button, Chip
from ..widgets.fields import Field
from ..widgets.page import Page, Window, main_window
from ..widgets.printed_sheet import ZOOMS, PrintedSheet
from ..widgets.text import Text
from ..widgets.working import Worker

_REDRAW_DELAY = 60  # milliseconds after the last zoom or resize
_ROLLER_EDGE = 0.72  # of the main window's width, in the usual layout
_HINT = "Drag over a map or a picture to cut it out."


def open_printed_page(over: Page, scene: Scene) -> None:
    """Open the page on which a scene begins, if it came from a PDF."""
    if scene.page:
        over.open(PrintedPageWindow, scene.id, scene.page)


class PrintedPageWindow(Window):
    extent = (58, 80)

    def __init__(self, session: Session, scene: int, page: PrintedPage) -> None:
        super().__init__(session, "Printed page")
        self._scene = scene
        self._own_page = page
        self._wanted = page.number
        self._shown = 0  # the page in the sheet
        self._page_count = page.number  # until the PDF has been opened
        self._is_cutting = False
        self._drawing = Worker(self)
        self._cutting = Worker(self)
        self._redraw_soon = QTimer(self, singleShot=True, interval=_REDRAW_DELAY)
        self._redraw_soon.timeout.connect(self._draw)
        self.sheet = PrintedSheet()
        self.sheet.sharper_wanted.connect(self._redraw_soon.start)
        self.sheet.sharper_wanted.connect(self._fill_controls)
        self.sheet.turn_wanted.connect(self._turn_by)
        self.sheet.marked_changed.connect(self._marked)
        self.number = Field("Page number", commit=self._turn_to_typed, width=3.5)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.gap = Text(tone="muted", wrap=True, align=Qt.AlignmentFlag.AlignCenter)
        self.gap.hide()
        self.status = Text(_HINT, "muted")
        self._of_count = Text(tone="muted")
        self._previous = Button(look="icon")
        self._next = Button(look="icon")
        self._back = Button(look="quiet").may_shrink()
        self._zoom_out = Button(look="icon")
        self._zoom_in = Button(look="icon")
        self._whole = Button(look="quiet")
        self._as_map = Button()
        self._as_picture = Button(look="main")
        turning = row(self._previous, self.number, self._of_count, self._next)
        self.lay_out(
            row(turning, self._back, 1, self._zoom_out, self._zoom_in),
            (self.sheet, 1),
            (self.gap, 1),
            row((self.status, 1), self._whole, self._as_map, self._as_picture),
        )
        self.sheet.setFocus()

    def fit(self, width: int, most: int) -> None:
        """It opens at the top and to the left of the middle, to leave the roller in sight."""
        super().fit(width, most)
        owner = main_window(self)
        screen = screen_of(owner).availableGeometry()
        left = owner.x() + round(owner.width() * _ROLLER_EDGE) - width
        self.move(max(screen.left(), min(left, screen.right() - width)), screen.top())

    def watches(self) -> object:
        scene = self.campaign.scenes.get(self._scene)
        return scene and scene.name

    def refresh(self) -> None:
        if self._scene not in self.campaign.scenes:
            self.close()
            return
        self.setWindowTitle(f"{self._room_name}, as printed")
        self._fill_controls()

    @property
    def _room_name(self) -> str:
        scene = self.campaign.scenes.get(self._scene)
        return scene.name if scene else ""

    def _fill_controls(self) -> None:
        def button(target: Button, is_possible: bool, chip: Chip) -> None:
            target.fill(chip if is_possible and self._shown else chip._replace(act=None))

        own = self._own_page.number
        zoom = self.sheet.zoom
        can_cut = self.sheet.marked is not None and not self._is_cutting
        self.number.put(str(self._wanted))
        self._of_count.put(f"of {self._page_count}" if self._shown else "")
        previous = Chip("Previous page", partial(self._turn_by, -1), None, "Turn back (Page Up)", "chevron-left")
        button(self._previous, self._wanted > 1, previous)
        following = Chip("Next page", partial(self._turn_by, 1), None, "Turn on (Page Down)", "chevron-right")
        button(self._next, self._wanted < self._page_count, following)
        self._back.fill(Chip(f"Back to {self._room_name}", partial(self._turn_to, own), tip=f"Turn to page {own}"))
        self._back.setVisible(self._wanted != own)
        smaller = Chip("Zoom out", partial(self.sheet.zoom_by, -1), None, "See more of the page (−)", "zoom-out")
        button(self._zoom_out, zoom > ZOOMS[0], smaller)
        larger = Chip("Zoom in", partial(self.sheet.zoom_by, 1), None, "Make the page larger (+)", "zoom-in")
        button(self._zoom_in, zoom < ZOOMS[-1], larger)
        about = f"Mark all of it ({native_keys('Ctrl+A')}). Shift and the arrows mark a part, and the arrows move it."
        button(self._whole, True, Chip("Whole page", self.sheet.mark_all, tip=about))
        about = "Make the marked part a map, under fog, with a pin for this room"
        button(self._as_map, can_cut, Chip("Make it a map", partial(self._cut, self._add_map), None, about, "map"))
        about = f"Add the marked part to the pictures of {self._room_name} (Enter)"
        add = Chip("Add as a picture", partial(self._cut, self._add_picture), None, about)
        button(self._as_picture, can_cut, add)

    # Turning and drawing

    def _turn_by(self, pages: int) -> None:
        self._turn_to(self._wanted + pages)

    def _turn_to_typed(self, text: str) -> None:
        if text.strip().isdecimal() and len(text) < 10:
            self._turn_to(int(text))
        self.sheet.setFocus()
        self._fill_controls()

    def _turn_to(self, number: int) -> None:
        number = max(1, min(number, self._page_count))
        if number != self._wanted:
            self._wanted = number
            self.sheet.mark(None)
            self._draw()

    def _path(self) -> Path | None:
        """Where the PDF is. If it is missing, the window says so in place of the page."""
        path = self.session.game.attachments.path(self._own_page.file)
        if path is None:
            self._show_gap(
                f"The PDF with page {self._own_page.number}, for {self._room_name}, is missing from the campaign’s "
                "folder. Import the adventure again to bring it back."
            )
        return path

    def _draw(self) -> None:
        if path := self._path():
            heading = self._room_name if self._wanted == self._own_page.number else ""
            work = partial(_page_image, path, self._wanted, self.sheet.sharp_width, heading)
            self._drawing.run(work, partial(self._show_page, self._wanted), self._show_refusal)

    def _show_page(self, number: int, drawn: tuple[QImage, int, float]) -> None:
        image, self._page_count, heading_top = drawn
        self.gap.hide()
        self.sheet.show()
        self.sheet.put(image)
        if number != self._shown:
            self._shown = number
            self.sheet.scroll_to(heading_top)
            self.sheet.mark(None)

    def _show_refusal(self, refusal: Refusal) -> None:
        reason = str(refusal).replace(self._own_page.file, "The PDF")
        self._show_gap(f"Page {self._wanted} cannot be shown. {reason}")

    def _show_gap(self, reason: str) -> None:
        self.gap.put(reason)
        self.gap.show()
        self.sheet.hide()
        self.sheet.mark(None)
        self.status.put("")

    # Cutting out

    def _marked(self) -> None:
        self.status.put(_HINT if self.sheet.marked is None else f"For {self._room_name}", "muted")
        self._fill_controls()

    def _cut(self, use: Callable[[Picture], None]) -> None:
        marked = self.sheet.marked
        if marked is None or self._is_cutting or not (path := self._path()):
            return
        self._is_cutting = True
        self.sheet.mark(None)
        self.status.put("Cutting it out…")
        edges = (marked.left(), marked.top(), marked.right(), marked.bottom())
        work = partial(_kept_picture, path, self._shown, edges, self.session.game.attachments)
        self._cutting.run(work, partial(self._cut_done, use), self._cut_refused)

    def _cut_done(self, use: Callable[[Picture], None], picture: Picture) -> None:
        self._is_cutting = False
        self._marked()
        use(picture)

    def _cut_refused(self, refusal: Refusal) -> None:
        self._is_cutting = False
        self._marked()
        self.notice.tell(str(refusal))

    def _add_picture(self, picture: Picture) -> None:
        if self.play(AddPictures((picture,), self._scene)):
            self.status.put(f"Added to {self._room_name}.", "strong")

    def _add_map(self, picture: Picture) -> None:
        if self.play(AddMap(picture, self._room_name, self._scene)):
            self.session.panel_wanted.emit("map")
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.sheet.marked is not None:
            self.sheet.mark(None)
        elif event.key() in ENTER:
            self._as_picture.click()
        else:
            super().keyPressEvent(event)


# These two run off the window's thread, and so does their slow import.


def _page_image(path: Path, number: int, width: int, heading: str) -> tuple[QImage, int, float]:
    from gmscreen.importers.document.pdf.rendering import draw_page

    image, page_count, heading_top = draw_page(path, number, width, heading)
    data = image.tobytes()
    borrowed = QImage(data, image.width, image.height, 3 * image.width, QImage.Format.Format_RGB888)
    return borrowed.convertToFormat(QImage.Format.Format_RGB32), page_count, heading_top


def _kept_picture(path: Path, number: int, edges: tuple[float, ...], attachments: Attachments) -> Picture:
    from gmscreen.importers.document.pdf.rendering import PagePart, cut_out

    picture, data = cut_out(path, number, PagePart(*edges))
    attachments.keep({picture.file: data})
    return picture
