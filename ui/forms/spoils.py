"""The form for an award of XP."""

from gmscreen.features.spoils.experience import GiveXp, sharers

from ..widgets.fields import whole
from ..widgets.form import Form
from ..widgets.page import Page


def give_xp(page: Page) -> None:
    campaign = page.campaign
    form = Form(page.session, "Give XP", "It is shared equally among those who are ticked.")
    total = form.line("XP in all", str(campaign.spoils.offered or ""), "300")
    who = form.several("Who", ((pc.name, pc.id) for pc in campaign.pcs), (pc.id for pc in sharers(campaign)))
    form.plays(page, "Give", lambda: GiveXp(whole(total.text(), "The XP"), tuple(who.chosen)))
