"""Keeping a slow answer about each scene for as long as what it rests on stays the same."""

from collections.abc import Callable
from typing import Generic, TypeVar

from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library
from gmscreen.model.scene import Scene

T = TypeVar("T")


def basis(campaign: Campaign, scene: Scene) -> tuple[object, ...]:
    """All that a scene's odds rest on. It is quick to compare, since records that have not changed are the same."""
    allies = (npc for npc in campaign.npcs_here if npc.ally)
    everyone = [*campaign.pcs, *allies, *(campaign.cast[who] for who in scene.cast)]
    kinds = [campaign.kind_of(who) for who in everyone]
    clock = campaign.clock if any(who.standing.rebuffs for who in everyone) else None
    journey = (campaign.road, campaign.day) if scene.route or campaign.road.under_way else None
    split = (campaign.elsewhere, campaign.live) if campaign.elsewhere else None
    return scene, everyone, kinds, clock, journey, split, campaign.rule_set, campaign.house, campaign.skill_substitutes


class Remembered(Generic[T]):
    """The last answer for each scene."""

    def __init__(self) -> None:
        self._answers: dict[int, tuple[tuple[object, ...], T]] = {}

    def known(self, campaign: Campaign, scene: Scene, library: Library | None) -> T | None:
        kept = self._answers.get(scene.id)
        return kept[1] if kept and kept[0] == (library, basis(campaign, scene)) else None

    def answer(self, campaign: Campaign, scene: Scene, work_out: Callable[[], T], library: Library | None) -> T:
        answer = self.known(campaign, scene, library)
        if answer is None:
            answer = work_out()
            self._answers[scene.id] = ((library, basis(campaign, scene)), answer)
        return answer
