"""The chance of each who is dying, if she is left alone and if she is tended."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.first_aid import Stabilize, chance_to_live_if_tended, healing_skill
from gmscreen.formatting import percent
from gmscreen.model.character import Character
from gmscreen.odds.question import ask

from ... import theme
from ...widgets.arranging import column
from ...widgets.buttons import Act
from ...widgets.cells import Cell, pill
from ...widgets.grid import Grid, untitled
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Page


def _chance(text: str, chance: Fraction, load: Act) -> Cell:
    return pill(f"{text} {percent(chance)}", theme.chance_tone(float(chance)), load, tip="Her chance to live")


class Dying(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._grid = Grid("The dying", 1)
        self.setLayout(column(self._grid))

    def fill(self) -> None:
        dying = [who for who in self._page.campaign.present if who.health.dying]
        self.setVisible(bool(dying))
        self._grid.fill(untitled(3), map(self._row, dying), grow=(0, 1, 2))

    def _row(self, who: Character) -> list[Cell]:
        page = self._page
        campaign = page.campaign
        names = nicknames_of(campaign.present)
        alone = ask(campaign, DeathSave(who.id)).headline
        cells = [
            Cell(f"{names[who.id]}’s chance to live", look="bold"),
            _chance("Left alone", alone, page.loads(DeathSave(who.id))),
        ]
        healer = page.session.roles.healer(campaign, healing_skill(campaign, who))
        if healer is None:
            return [*cells, Cell("Nobody can tend her", "muted")]
        tending = Stabilize(healer.id, who.id)
        return [
            *cells,
            _chance(f"{names[healer.id]} tends once", chance_to_live_if_tended(campaign, tending), page.loads(tending)),
        ]
