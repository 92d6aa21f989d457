"""The form that gives a scene a sneak or a talk, and says whom it is against."""

from typing import Literal

from gmscreen.advice.obstacles import as_live
from gmscreen.advice.ways_past import listeners, open_to_talk, watchers
from gmscreen.errors import Refusal
from gmscreen.features.scenes.prep import PlanWayPast

from ..widgets.form import Form
from ..widgets.page import Page


def choose_who(page: Page, way: Literal["sneak", "talk"], scene: int) -> None:
    there = as_live(page.campaign, scene)
    is_sneak = way == "sneak"
    form = Form(page.session, "A sneak" if is_sneak else "A talk")
    usual = watchers(there) if is_sneak else listeners(there) or open_to_talk(there)
    others = [(npc.name, npc.id) for npc in there.npcs_here if not npc.with_party]
    who = form.several("Who watches" if is_sneak else "With whom", others, [npc.id for npc in usual])

    def make() -> PlanWayPast:
        if not who.chosen:
            raise Refusal("Tick at least one NPC.")
        return PlanWayPast(way, who=tuple(who.chosen), scene=scene)

    form.plays(page, "Set", make)
