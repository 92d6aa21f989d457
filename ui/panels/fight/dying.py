"""The chance to live of one who is dying, if left alone and if tended."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.first_aid import chance_to_live_if_tended
from gmscreen.formatting import percent
from gmscreen.odds.question import ask

from ... import theme
from ...widgets.arranging import column, row
from ...widgets.buttons import Act, Button, Chip
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Page
from ...widgets.text import section
from .choices import tending


class ChanceToLive(QWidget):
    """It is about the selected character, if that one is dying, and otherwise about the first of the party who is."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._shown: object = None
        self._title = section()
        self._alone = Button(look="quiet").may_shrink()
        self._tended = Button(look="quiet").may_shrink()
        self.setLayout(column(self._title, row(self._alone, self._tended, 1), gap=1))
        self.hide()

    def refresh(self) -> None:
        page = self._page
        campaign = page.campaign
        friends = (each for each in campaign.present if each.with_party)
        who = next((each for each in (*page.session.selected, *friends) if each.health.dying), None)
        self.setVisible(who is not None)
        if who is None:
            return
        roll = tending(page, who)
        healer = campaign.cast[roll.who] if roll else None
        depends_on = (who, healer, campaign.rules, campaign.scene.target, campaign.scene.effects, campaign.scene.fight)
        if depends_on == self._shown:
            return
        self._shown = depends_on
        self._title.put(f"{who.name}’s chance to live")
        save = DeathSave(who.id)
        self._alone.fill(_chance("left alone", ask(campaign, save).headline, page.load_on_click(save), "heart-crack"))
        if roll and healer:
            name = nicknames_of(campaign.present)[healer.id]
            chance = chance_to_live_if_tended(campaign, roll)
            self._tended.fill(_chance(f"if {name} tends", chance, page.load_on_click(roll), "heart-pulse"))
        else:
            self._tended.fill(Chip("Nobody can help", None))


def _chance(text: str, chance: Fraction, load: Act, icon: str) -> Chip:
    return Chip(
        f"{percent(chance)} {text}",
        load,
        None,
        "The chance to live. Click to load the roll",
        icon,
        theme.chance_tone(float(chance)),
    )
