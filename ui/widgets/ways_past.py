"""The menu item that shows the players “fight, sneak or talk”."""

from functools import partial

from gmscreen.players.cards import Card

from .buttons import Chip
from .page import Page
from .working import Worker

_WORKER = "ways past"
_TIP = "Side by side, from what they may know. The fight’s figure is sampled, and coarse."


def show_ways_chip(page: Page, scene: int | None = None) -> Chip:
    """`scene` is the live one unless it is given."""
    return Chip("Show the players: fight, sneak or talk", partial(show_ways, page, scene), tip=_TIP, icon="monitor")


def show_ways(page: Page, scene: int | None = None) -> None:
    from gmscreen.players.risk import fight_sneak_or_talk

    game = page.session.game
    campaign = game.campaign
    was_on_show = game.card

    def show(card: Card) -> None:
        if game.card is not was_on_show:
            return  # The GM has since blanked the screen, or shown something else.
        if game.campaign is campaign:
            game.show(card)
        elif game.campaign.live == campaign.live:
            show_ways(page, scene)

    work = partial(fight_sneak_or_talk, campaign, campaign.live if scene is None else scene, game.library)
    _worker_of(page).run(work, show, lambda refusal: page.notice.tell(str(refusal)))


def _worker_of(page: Page) -> Worker:
    worker = page.findChild(Worker, _WORKER)
    if worker is None:
        worker = Worker(page)
        worker.setObjectName(_WORKER)
    return worker
