"""Making, opening, naming and exporting campaigns."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from gmscreen.errors import Damaged, LogIncomplete, Refusal
from gmscreen.features.campaign.notes import RenameCampaign
from gmscreen.names import listed
from gmscreen.players import record
from gmscreen.reports import log_csv, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.storage import archive, atomic
from gmscreen.table.pictures import gaps

from ..campaigns import Campaigns
from ..widgets import files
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
        files.open_file(
            form, "Open an exported campaign", kinds, lambda path: form.attempt(partial(campaigns.unpack, path))
        )

    form.add("Or", Chips(Chip("A campaign folder…", browse), Chip("An exported file…", unpack)))
    form.runs(page, "Open", lambda: switch(page, campaigns, known.value) if known.value else browse())


def rename(page: Page) -> None:
    form = Form(page.session, "Rename the campaign")
    name = form.line("Name", page.campaign.name)
    form.plays(page, "Rename", lambda: RenameCampaign(name.text()))


def _save(page: Page, title: str, suffix: str, write: Callable[[Path], object], lacks: Callable[[], str] = str) -> None:
    """Ask where to, and write. `lacks` gives a sentence on what the file had to leave out."""

    def attempt(path: Path) -> None:
        if page.attempt(partial(write, path)):
            lacking = lacks()
            page.notice.tell(f"Written to {path}{lacking and '. '}{lacking}", tone="weak" if lacking else "strong")

    files.save_as(page, f"Export the {title}", f"{page.campaign.name} {title}", suffix, attempt)


def export(page: Page) -> None:
    game = page.session.game
    if game.unsaved:
        raise Refusal("There is play that is not saved yet. Save to another folder first, and then export.")

    def write(path: Path) -> None:
        try:
            archive.pack(game.store, path)
        except LogIncomplete as refusal:
            _insist(page, refusal, "Export without them")
            archive.pack(game.store, path, allow_gaps=True)

    _save(page, "campaign", archive.SUFFIX, write, partial(_gaps, page))


def _gaps(page: Page) -> str:
    """A sentence that names the pictures whose files are missing or damaged, if any are."""
    found = gaps(page.session.game)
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
    game = page.session.game

    def move_into(parent: Path) -> None:
        folder = archive.free_folder(parent, page.campaign.name)
        try:
            game.move_to(folder)
        except LogIncomplete as refusal:
            _insist(page, refusal, "Save without them")
            game.move_to(folder, allow_gaps=True)
        if lacking := _gaps(page):
            page.notice.tell(lacking, tone="weak")

    files.open_folder(page, "Keep the campaign in", None, lambda parent: page.attempt(partial(move_into, parent)))
