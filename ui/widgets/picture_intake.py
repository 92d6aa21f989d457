"""Taking pictures in by drop, paste or file chooser. `who` is whose portrait it becomes, or None for the live room."""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication

from gmscreen.errors import Refusal
from gmscreen.model.pictures import Picture

from ..session import Session
from .page import Page, Panel
from .picture_data import Reader, holds_pictures, read_files, reader_of


class PicturePanel(Panel):
    """A panel on which pictures can be dropped. Anything else that is dropped passes on to the window."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAcceptDrops(True)

    def character_at(self, point: QPoint) -> int | None:
        """Whose portrait a picture becomes when it is dropped here. With None it goes to the live room."""
        return None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(holds_pictures(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # After a move, its source would delete the file.
        take_pictures(self, event.mimeData(), self.character_at(event.position().toPoint()))


def take_pictures(page: Page, given: QMimeData | None, who: int | None = None) -> None:
    page.attempt(lambda: _bring_in(page, reader_of(given), who))


def paste_picture(page: Page, who: int | None = None) -> None:
    take_pictures(page, QGuiApplication.clipboard().mimeData(), who)


def choose_pictures(page: Page, who: int | None = None) -> None:
    from gmscreen.importers.pictures import SUFFIXES

    from . import files

    kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    if who is None:
        files.open_files(page, "Add pictures", kinds, lambda paths: _bring_in(page, partial(read_files, paths), None))
    else:
        files.open_file(
            page, "Choose a portrait", kinds, lambda path: _bring_in(page, partial(read_files, [path]), who)
        )


def _bring_in(page: Page, read: Reader, who: int | None) -> None:
    """Read and keep the pictures off the window's thread, and then add them where the GM was when they came."""
    from gmscreen.features.scenes.pictures import AddPictures, SetPortrait

    from .images import images
    from .working import Worker

    attachments = page.session.game.attachments
    scene = page.campaign.scene_or_live(page.picture_scene()).id
    worker = Worker(page)

    def read_and_keep() -> tuple[tuple[Picture, ...], bool]:
        found = read()
        if who is not None and len(found) > 1:
            raise Refusal("A character has one portrait. Drop one picture, or drop them all on the room.")
        were_whole = all(attachments.is_whole(picture.file) for picture, _ in found)
        attachments.keep({picture.file: data for picture, data in found})
        return tuple(picture for picture, _ in found), were_whole

    def add(kept: tuple[tuple[Picture, ...], bool]) -> None:
        pictures, were_whole = kept
        worker.deleteLater()
        request = AddPictures(pictures, scene) if who is None else SetPortrait(who, pictures[0])
        if not were_whole and request.is_there_already(page.campaign):
            page.notice.tell("The picture is back.", tone="strong")
        elif page.play(request) and who is None and page.picture_scene() is None and scene == page.campaign.live:
            page.session.panel_wanted.emit("room")
        for picture in pictures:  # The gap that any of them was is filled now.
            images().decoded.emit(picture.file)

    def refuse(refusal: Refusal) -> None:
        worker.deleteLater()
        page.notice.tell(str(refusal))

    worker.run(read_and_keep, add, refuse)
