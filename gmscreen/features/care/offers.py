"""What to offer for the wounded and the dying."""

from collections.abc import Iterator

from gmscreen.engine.request import Offer
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.first_aid import Stabilize, healers, healing_skill
from gmscreen.features.care.wounds import Heal, SpendSurge
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.care import SecondWind
from gmscreen.model.events import Event


def for_the_fallen(campaign: Campaign) -> Iterator[Offer]:
    """Outside a fight no turn comes round to remind the GM of them."""
    wakes_after = campaign.rules.life.wakes_after
    for who in campaign.present:
        if who.with_party and who.health.dying:
            yield Offer(f"{who.name} rolls for life", DeathSave(who.id))
            for healer in healers(campaign, healing_skill(campaign, who))[:1]:
                yield Offer(f"{healer.name} tends {who.name}", Stabilize(healer.id, who.id))
        elif who.with_party and who.health.life == "stable" and wakes_after:
            yield Offer(f"{who.name} wakes", Heal((who.id,), "1"), f"With 1 hit point, after {wakes_after}")


def after(campaign: Campaign, event: Event) -> Iterator[Offer]:
    for offered in event.all_of(SecondWind):
        if offered.available:
            yield Offer(f"{offered.who.name}’s Second Wind", SpendSurge(offered.who.id, second_wind=True))
