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


def by_the_best(page: Page, prospects: Prospects, roll: Rolling, *, loaded: bool) -> Link:
    if not page.campaign.party:
        return Link(partial(page.notice.tell, NO_PARTY))
    prospect = prospects.best(roll)
    link = Link(page.loads(prospect.roll), loaded=loaded)
    return with_odds(page.campaign, link, prospect)


def look_link(page: Page, prospects: Prospects, thing: Concealed) -> Link:
    in_tray = page.session.roll
    is_loaded = isinstance(in_tray, Look) and in_tray.thing == thing.name
    link = by_the_best(page, prospects, Look((), thing.name), loaded=is_loaded)
    if thing.found_by:
        return link._replace(tone="strong", mark="✓", badge="")
    return link


def disarm_link(page: Page, prospects: Prospects, thing: Concealed) -> Link:
    in_tray = page.session.roll
    is_loaded = isinstance(in_tray, Disarm) and in_tray.thing == thing.name
    link = by_the_best(page, prospects, Disarm(0, thing.name), loaded=is_loaded)
    state = thing.trap.state if thing.trap else "armed"
    if state == "disarmed":
        return link._replace(tone="strong", mark="✓", badge="")
    if state == "sprung":
        return link._replace(badge="")
    return link
