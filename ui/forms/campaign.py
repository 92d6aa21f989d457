"""Making, opening, naming and exporting campaigns."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from gmscreen.errors import Damaged, LogIncomplete, Refusal
from gmscreen.features.campaign.notes import RenameCampaign
from gmscreen.game import Game
from gmscreen.names import listed
from gmscreen.players import record
from gmscreen.reports import log_csv, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.storage import archive, atomic
from gmscreen.storage.store import discard_unfinished
from gmscreen.table.pictures import gaps

from ..campaigns import Campaigns
from ..widgets import file_work, files
from ..widgets.buttons import Chip, Chips
from ..widgets.form import Form
from ..widgets.page import Page, main_window
from ..windows.trouble import Trouble

_MOST_GAPS = 5


def switch(page: Page, campaigns: Campaigns, folder: Path) -> None:
    if folder.resolve() == page.session.game.store.folder.resolve():
        raise Refusal("That campaign is the one that is open.")
    try:
        campaigns.open(folder)
    except Damaged as refusal:
        trouble = Trouble(campaigns, folder, refusal, main_window(page))
        trouble.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        trouble.show()


def choose(page: Page, campaigns: Campaigns) -> None:
    here = page.session.game.store.folder.resolve()
    form = Form(page.session, "Open a campaign")
    form.extent = (46, 0)
    known = form.pick(
        "Recent", ((f"{path.name}   ({path.parent})", path) for path in campaigns.known() if path != here)
    )

    def browse() -> None:
        files.open_folder(
            form, "Open a campaign", campaigns.home, lambda to: form.attempt(partial(switch, page, campaigns, to))
        )

    def unpack() -> None:
        kinds = f"Exported campaigns (*{archive.SUFFIX})"
        files.open_file(form, "Open an exported campaign", kinds, partial(_unpack, page, campaigns, form))

    form.add("Or", Chips(Chip("A campaign folder…", browse), Chip("An exported file…", unpack)))
    form.runs(page, "Open", lambda: switch(page, campaigns, known.value) if known.value else browse())


def rename(page: Page) -> None:
    form = Form(page.session, "Rename the campaign")
    name = form.line("Name", page.campaign.name)
    form.plays(page, "Rename", lambda: RenameCampaign(name.text()))


def _unpack(page: Page, campaigns: Campaigns, form: Form, path: Path) -> None:
    def work() -> Path:
        with closing(archive.unpack(path, campaigns.home)) as store:  # Its lock belongs to this thread.
            return store.folder

    def done(folder: Path) -> None:
        if file_work.is_open(page):
            campaigns.open(folder)

    file_work.run(form, f"Unpacking {path.name}…", work, done)


def _save(page: Page, title: str, suffix: str, write: Callable[[Path], object]) -> None:
    """Ask where to, and write."""

    def attempt(path: Path) -> None:
        if page.attempt(partial(write, path)):
            page.notice.tell(f"Written to {path}", tone="strong")

    files.save_as(page, f"Export the {title}", f"{page.campaign.name} {title}", suffix, attempt)


def export(page: Page) -> None:
    if page.session.game.unsaved:
        raise Refusal("There is play that is not saved yet. Save to another folder first, and then export.")
    name = f"{page.campaign.name} campaign"
    files.save_as(
        page, "Export the campaign", name, archive.SUFFIX, lambda path: page.attempt(partial(_export_to, page, path))
    )


def _export_to(page: Page, path: Path) -> None:
    game = page.session.game
    attachments = game.attachments
    try:
        texts = archive.saved_texts(game.store)
    except LogIncomplete as refusal:
        _insist(page, refusal, "Export without them")
        texts = archive.saved_texts(game.store, allow_gaps=True)

    def work() -> str:
        archive.write(texts, attachments, path)
        return _gaps(game)

    def done(lacking: str) -> None:
        if file_work.is_open(page):
            page.notice.tell(f"Written to {path}{lacking and '. '}{lacking}", tone="weak" if lacking else "strong")

    file_work.run(page, f"Writing {path.name}… You can play on.", work, done)


def _gaps(game: Game) -> str:
    """A sentence that names the pictures whose files are missing or damaged, if any are. It reads them all."""
    found = gaps(game)
    if len(found) > _MOST_GAPS:
        found = [*found[:_MOST_GAPS], f"{len(found) - _MOST_GAPS} more"]
    return f"Missing or damaged, and so left out: {listed(found)}." if found else ""


def _insist(page: Page, refusal: LogIncomplete, go_on: str) -> None:
    """Asks whether a copy that lacks part of the log will do, and refuses unless it will."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Part of the log cannot be read", str(refusal), parent=page)
    box.setTextFormat(Qt.TextFormat.PlainText)
    accept = box.addButton(go_on, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    box.deleteLater()
    if box.clickedButton() is not accept:
        raise Refusal(f"Nothing was written. {refusal}")


def export_recap(page: Page, *, public: bool) -> None:
    campaign = page.campaign
    lines = last_evening(page.session.game.log())
    text = recap.for_players(record.evening(campaign, lines)) if public else recap.for_gm(campaign, lines)
    _save(page, "players’ recap" if public else "GM’s recap", ".md", lambda path: atomic.export(path, text.encode()))


def export_log(page: Page) -> None:
    game = page.session.game
    _save(page, "log", ".csv", lambda path: atomic.export(path, log_csv.log_csv(reversed(list(game.log())))))


def move(page: Page) -> None:
    files.open_folder(page, "Keep the campaign in", None, lambda to: page.attempt(partial(_move_into, page, to)))


def _move_into(page: Page, parent: Path) -> None:
    """Copies the pictures and PDFs first, and then the campaign as it is by then."""
    game = page.session.game
    store = game.store
    folder = archive.free_folder(parent, page.campaign.name)

    def done(result: tuple[set[str], str]) -> None:
        copied, lacking = result
        try:
            if not file_work.is_open(page):
                raise Refusal(f"The campaign was closed before it could be saved in {parent}. It stays where it was.")
            _go_on_in(page, folder, copied)
        finally:
            discard_unfinished(folder)
        if lacking:
            page.notice.tell(lacking, tone="weak")

    doing = f"Copying to {folder}… You can play on."
    file_work.run(page, doing, lambda: (store.copy_attachments_to(folder), _gaps(game)), done)


def _go_on_in(page: Page, folder: Path, copied: set[str]) -> None:
    game = page.session.game
    try:
        game.move_to(folder, copied=copied)
    except LogIncomplete as refusal:
        _insist(page, refusal, "Save without them")
        game.move_to(folder, allow_gaps=True, copied=copied)
