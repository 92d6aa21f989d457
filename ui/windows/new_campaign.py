"""The page for a new campaign: a name, perhaps an adventure to begin with, and the choice of a game."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from ..campaigns import Campaigns
from ..session import Session
from ..widgets import files
from ..widgets.arranging import boxed, column, row
from ..widgets.buttons import Act, Button, Chip
from ..widgets.fields import Field
from ..widgets.page import Window
from ..widgets.text import CENTRE, Text, section

_GAMES = {
    "graded": "A homebrew with four grades of success",
    "classic": "3.5 and the Warcraft RPG",
    "fifth": "The fifth edition",
}
_KINDS = "PDF, Word, Markdown, text, HTML or an Obsidian vault"
_USUAL_NAME = "New campaign"


class NewCampaignWindow(Window):
    """No game is chosen beforehand, since a campaign's rules cannot be changed later."""

    extent = (44, 37)

    def __init__(self, session: Session, campaigns: Campaigns, open_another: Act) -> None:
        super().__init__(session, "A new campaign")
        self._campaigns = campaigns
        self._adventure: Path | None = None
        self._name = Field("Name", "The campaign’s name")
        self._drop = Button(look="quiet")
        self._about_drop = Text(tone="muted", align=CENTRE)
        self._starts = {rules: Button() for rules in _GAMES}
        self.setAcceptDrops(True)
        self.frame.setContentsMargins(26, 20, 26, 14)
        self.lay_out(
            Text("A new campaign", scale=1.6, bold=True),
            Text("Everything is saved as you go, and can be undone.", "muted", wrap=True),
            self._name,
            self._drop_zone(),
            section("Choose your game. It cannot be changed later"),
            *map(self._game, _GAMES),
            row(
                Button("Open a campaign…", partial(self._leave_for, open_another), look="quiet", icon="folder-open"), 1
            ),
            1,
        )

    def _drop_zone(self) -> QWidget:
        layout = column(row(1, self._drop, 1), self._about_drop, gap=2)
        layout.setContentsMargins(12, 16, 12, 16)
        zone = boxed(layout, "dropzone")
        zone.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        return zone

    def _game(self, rules: str) -> QWidget:
        sample = partial(self.attempt, partial(self._campaigns.sample, rules))
        about = f"Open a short {rules.title()} adventure, with a party that is ready to play"
        look_around = Button("Try the sample", sample, about, "quiet")
        look_around.setAccessibleName(f"Try the {rules.title()} sample")
        words = column(Text(rules.title(), bold=True), Text(_GAMES[rules], "muted", scale=0.92, wrap=True), gap=0)
        layout = row((words, 1), look_around, self._starts[rules])
        layout.setContentsMargins(14, 10, 12, 10)
        card = boxed(layout, "card")
        card.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        return card

    def watches(self) -> object:
        return self._adventure

    def refresh(self) -> None:
        chosen = self._adventure
        text = chosen.name if chosen else "Drop in an adventure"
        self._drop.fill(Chip(text, self._browse, None, "Click to choose its file", "file-up", "accent"))
        self._about_drop.put("Now choose the game to play it with" if chosen else _KINDS)
        for rules, button in self._starts.items():
            start = partial(self.attempt, partial(self._start, rules))
            button.fill(
                Chip("Start with it" if chosen else "Start empty", start, tip=f"A new {rules.title()} campaign")
            )
            button.setAccessibleName(f"Start a {rules.title()} campaign")

    def _start(self, rules: str) -> None:
        adventure = self._adventure
        name = self._name.text().strip() or (adventure.stem if adventure else _USUAL_NAME)
        self._campaigns.create(name, rules)
        if adventure:
            given = QMimeData()
            given.setUrls([QUrl.fromLocalFile(adventure)])
            self._campaigns.import_wanted.emit(given)

    def _leave_for(self, act: Act) -> None:
        self.close()
        act()

    def _browse(self) -> None:
        files.open_file(self, "An adventure", files.ADVENTURES, self._choose)

    def _choose(self, adventure: Path) -> None:
        self._adventure = adventure
        self.catch_up()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) > 1:
            self.notice.tell(f"That is {len(paths)} files. Drop one, or the folder that holds them.")
        else:
            self._choose(paths[0])
