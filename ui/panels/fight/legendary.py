"""The legendary actions that could be taken as this turn ends."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmscreen.features.fight.offers import legendary_actions
from gmscreen.features.fight.uses import legendary_left
from gmscreen.model.turns import acting

from ...widgets.arranging import column
from ...widgets.buttons import Chip, Chips
from ...widgets.page import Page
from ...widgets.text import section, short


class LegendaryActions(QWidget):
    """It is hidden while there are none."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._title = section()
        self._actions = Chips(look="small", gap=4)
        self.setLayout(column(self._title, self._actions, gap=3))
        self.hide()

    def refresh(self) -> None:
        page = self._page
        campaign = page.campaign
        actor = acting(campaign)
        offers = list(legendary_actions(campaign, actor)) if actor else []
        self.setVisible(bool(offers))
        if not offers:
            return
        owners = [who for who in campaign.present if any(each.text.startswith(f"{who.name}: ") for each in offers)]
        only = owners[0] if len(owners) == 1 else None
        left = f" · {short(only.name, 18)} · {legendary_left(campaign, only)} left" if only else " actions"
        self._title.put(f"Legendary{left}")
        self._actions.fill(
            Chip(
                short(offer.text.removeprefix(f"{only.name}: ") if only else offer.text, 32),
                partial(page.attempt, partial(page.session.take, offer)),
                tip=offer.tip,
            )
            for offer in offers
        )
