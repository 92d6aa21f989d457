"""What a room says while there is nothing in it, and the first three steps in an empty campaign."""

from typing import Literal, NamedTuple

from PySide6.QtWidgets import QFrame

from gmscreen.game import Game

from ...widgets.arranging import column, row
from ...widgets.buttons import Button, Chip
from ...widgets.text import Text, section

Step = Literal["party", "scene", "roll", "empty"]
_FIRST_ENTRIES = 100  # A campaign with a longer log is not new, whatever is in it.


class _Wording(NamedTuple):
    stage: str
    title: str
    about: str


_WORDINGS: dict[Step, _Wording] = {
    "party": _Wording(
        "Step 1 of 3",
        "Who is playing?",
        "Add the player characters. A name is enough, or import their sheets with Cast › Import characters.",
    ),
    "scene": _Wording(
        "Step 2 of 3",
        "Where are they?",
        "Write the first room in your own words. A check such as “Climb DC 15” becomes a link with its odds.",
    ),
    "roll": _Wording(
        "Step 3 of 3", "Make a roll", "Click a check in the text, or choose a skill. Then type what the d20 shows."
    ),
    "empty": _Wording(
        "",
        "Nothing is written here yet",
        "Write the room in your own words, or bring in a whole adventure. Each check becomes a link with its odds.",
    ),
}


def next_step(game: Game) -> Step | None:
    """What the GM is to be shown, if anything."""
    campaign = game.campaign
    has_text = bool(campaign.scene.notes or campaign.scene.read_aloud)
    if not campaign.pcs:
        return "party"
    if len(campaign.scenes) == 1 and game.entries < _FIRST_ENTRIES and not _has_rolled(game):
        return "roll" if has_text else "scene"
    return None if has_text else "empty"


def _has_rolled(game: Game) -> bool:
    return any(entry.event.rolls for entry in game.newest_first())


class Guide(QFrame):
    """A card with one step, and the button that takes it."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self._stage = section()
        self._title = Text(scale=1.15, bold=True)
        self._about = Text(tone="muted", wrap=True)
        self._main = Button(look="main")
        self._other = Button(look="quiet").may_shrink()
        layout = column(self._stage, self._title, self._about, row(self._main, self._other, 1), gap=8)
        layout.setContentsMargins(16, 14, 16, 16)
        self.setLayout(layout)

    def put(self, step: Step, main: Chip, other: Chip | None = None) -> None:
        wording = _WORDINGS[step]
        self._stage.put(wording.stage)
        self._stage.setVisible(bool(wording.stage))
        self._title.put(wording.title)
        self._about.put(wording.about)
        self._main.fill(main)
        self._other.setVisible(other is not None)
        if other:
            self._other.fill(other)
