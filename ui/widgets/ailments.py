"""Ailment tracks, as rows of a grid."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gmscreen.features.cast.fields import Stage
from gmscreen.features.cast.roster import Edit
from gmscreen.model.character import Character
from gmscreen.model.status import describe_symptom
from gmscreen.rules.health import Ailment

from ..forms.health import diagnose
from .cells import Cell
from .drawn import pips
from .nicknames import nicknames_of
from .page import Page

HEADINGS = ("Who", "Ailment", "Stage", "")


class Track(NamedTuple):
    who: Character
    ailment: Ailment
    cells: list[Cell]


def tracks(page: Page) -> Iterator[Track]:
    """A row for each ailment of everyone here."""
    everyone = (*page.campaign.pcs, *page.campaign.npcs_here)
    short_names = nicknames_of(everyone)
    for who in everyone:
        for ailment in who.health.ailments:
            about = f"{ailment.name} ({ailment.kind}, {page.rules.describe(ailment.target)})"
            symptom = f": {describe_symptom(ailment.symptom)}" if ailment.symptom else ""
            tip = f"{about}{symptom}. Click to name it and describe its stages."
            name = Cell(ailment.name + symptom, act=partial(diagnose, page, who, ailment), tip=tip)
            patient = Cell(short_names[who.id], look="bold", tip=who.name)
            yield Track(who, ailment, [patient, name, _stage(page, who, ailment), _state(ailment)])


def _stage(page: Page, who: Character, ailment: Ailment) -> Cell:
    worst = page.rules.care.worst if page.rules.care else 0
    stages = ["0 cured", *(f"{stage} {pips(stage, worst)}" for stage in range(1, worst + 1))]
    by_hand = page.edits(partial(_staged, who.id, ailment.name))
    return Cell(stages[min(worst, ailment.stage)], "failure", edit=by_hand, choices=stages)


def _state(ailment: Ailment) -> Cell:
    if ailment.due:
        return Cell("Due", "weak")
    return Cell("Treated" if ailment.treated else "", "muted")


def _staged(who: int, ailment: str, choice: str) -> Edit:
    return Edit((who,), (Stage(ailment, int(choice.split()[0])),))
