"""The links that find a hidden thing and disarm a trap, which are the same in a room's text and under it."""

from functools import partial

from gmscreen.advice.best_roller import Prospects
from gmscreen.engine.rolling import Rolling
from gmscreen.features.traps.disarming import Disarm
from gmscreen.features.traps.finding import Look
from gmscreen.model.scene import Concealed

from ...widgets.links import Link, with_odds
from ...widgets.page import Page

NO_PARTY = "There is no PC to roll it. Add one in Cast."


def by_the_best(page: Page, prospects: Prospects, roll: Rolling, *, loaded: bool, subject: str = "") -> Link:
    """A link that loads a roll for the PC with the best chance, and shows that chance."""
    if not page.campaign.party:
        return Link(partial(page.notice.tell, NO_PARTY))
    prospect = prospects.best(roll)
    link = Link(page.load_on_click(prospect.roll, subject), loaded=loaded)
    return with_odds(page.campaign, link, prospect)


def look_link(page: Page, prospects: Prospects, thing: Concealed) -> Link:
    roll = page.session.roll
    is_loaded = isinstance(roll, Look) and roll.thing == thing.name
    link = by_the_best(page, prospects, Look((), thing.name), loaded=is_loaded)
    if thing.found_by:
        return link._replace(tone="strong", badge="✓ found")
    return link


def disarm_link(page: Page, prospects: Prospects, thing: Concealed) -> Link:
    roll = page.session.roll
    is_loaded = isinstance(roll, Disarm) and roll.thing == thing.name
    link = by_the_best(page, prospects, Disarm(0, thing.name), loaded=is_loaded)
    state = thing.trap.state if thing.trap else "armed"
    if state == "disarmed":
        return link._replace(tone="strong", badge="✓ disarmed")
    if state == "sprung":
        return link._replace(tone="failure", badge="✕ sprung")
    return link
