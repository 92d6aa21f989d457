"""Ailment tracks, as rows of a grid."""

from collections.abc import Iterator
from functools import partial

from gmscreen.model.character import Ailment, Character
from gmscreen.operations.cast import Edit
from gmscreen.operations.fields import Stage

from ..forms.health import diagnose
from .cells import Cell
from .drawn import pips
from .page import Page

HEADINGS = ("Who", "Ailment", "Stage", "")


def tracks(page: Page) -> Iterator[tuple[Character, Ailment, list[Cell]]]:
    rules = page.rules
    worst = rules.care.worst if rules.care else 0
    stages = ["0 cured", *(f"{stage} {pips(stage, worst)}" for stage in range(1, worst + 1))]
    for who in (*page.campaign.pcs, *page.campaign.npcs_here):
        for ailment in who.health.ailments:
            state = "Check due" if ailment.due else "Treated" if ailment.treated else ""
            about = f"{ailment.name} ({ailment.kind}, {rules.describe(ailment.target)})"
            name = Cell(about, act=partial(diagnose, page, who, ailment), tip=f"{about}. Click to name it.")
            by_hand = page.edits(partial(_staged, who.id, ailment.name))
            stage = Cell(stages[min(worst, ailment.stage)], "failure", edit=by_hand, choices=stages)
            yield (
                who,
                ailment,
                [Cell(who.name, look="bold"), name, stage, Cell(state, "weak" if ailment.due else "muted")],
            )


def _staged(who: int, ailment: str, choice: str) -> Edit:
    return Edit((who,), (Stage(ailment, int(choice.split()[0])),))
