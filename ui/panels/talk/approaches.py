"""The speaker's approaches, as a grid of odds that loads the roller."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from gmscreen.features.talk.attitude import Talk
from gmscreen.features.talk.prospects import Prospect, SocialRoll, hindrance, single_approaches
from gmscreen.formatting import percent, signed
from gmscreen.model.character import Character

from ... import theme
from ...widgets.board import INSET, Board, BoardText, BoardTile, outline, text_width, wash, write
from ...widgets.page import Page
from ...widgets.text import CENTRE

_MARKS = {1: " ▲", 0: "", -1: " ▼"}


class ChanceFace(NamedTuple):
    """A chance on a wash of its colour. That of the loaded roll has a ring."""

    spoken: str
    tone: str
    is_loaded: bool

    def paint(self, painter: QPainter, box: QRect) -> None:
        inside = box.adjusted(2, 1, -1, -2)
        wash(painter, inside, theme.tint(self.tone))
        write(painter, inside, self.spoken, self.tone, bold=self.is_loaded, align=CENTRE)
        if self.is_loaded:
            outline(painter, inside, "accent", 2)


class Approaches(Board):
    """A row for each skill. Under rules that have objectives, there is a column for each of those."""

    def __init__(self, page: Page, prospect_of: Callable[[SocialRoll], Prospect | None]) -> None:
        super().__init__("Approaches", (1.65, 2.3))
        self._page = page
        self._prospect_of = prospect_of

    def put(self, speaker: Character, npc: Character) -> None:
        if self._page.rules.talk.objectives:
            self._put_objectives(speaker, npc)
        else:
            self._put_skills(speaker, npc)

    def _put_objectives(self, speaker: Character, npc: Character) -> None:
        campaign = self._page.campaign
        rules = campaign.rules.talk
        headings = [objective.title() + _mark(npc, objective) for objective in rules.objectives]
        is_at_top = campaign.attitude(npc) == rules.ladder[-1]
        corner = BoardTile(BoardText("To hold" if is_at_top else "To improve", tone="muted", scale=0.92))
        rows = [[corner, *(BoardTile(BoardText(text, tone="muted", scale=0.92, align=CENTRE)) for text in headings)]]
        for skill in rules.skills:
            label = BoardText(skill, signed(campaign.modifier(speaker, skill)) + _mark(npc, skill))
            chances = [self._chance(Talk(speaker.id, npc.id, skill, objective)) for objective in rules.objectives]
            rows.append([BoardTile(label), *chances])
        label_width = max(text_width(row[0].face.spoken) for row in rows) + 2 * INSET + 2
        self.fill(
            rows, (label_width, *(text_width(text, 0.92) + INSET for text in headings)), growing=range(1, len(rows[0]))
        )

    def _put_skills(self, speaker: Character, npc: Character) -> None:
        campaign = self._page.campaign
        rows = []
        for name, modifier, roll in single_approaches(campaign, speaker.id, npc.id):
            chance = self._chance(roll)
            prospect = self._prospect_of(roll)
            warning = hindrance(campaign, roll)
            against = warning or (prospect.against if prospect else "")
            label = BoardText(name, signed(modifier) + _mark(npc, roll.skill))
            note = BoardText(against, tone="weak" if warning else "muted", scale=0.92)
            rows.append([chance._replace(face=label), chance._replace(face=note), chance])
        label_width = max(text_width(row[0].face.spoken) for row in rows) + 2 * INSET + 2
        self.fill(rows, (label_width, 0, theme.em(4.2)), growing=(1,))

    def _chance(self, roll: SocialRoll) -> BoardTile:
        load = self._page.load_on_click(roll, "attitude")
        is_loaded = self._page.session.holds(roll)
        prospect = self._prospect_of(roll)
        if prospect is None:
            return BoardTile(ChanceFace("…", "muted", is_loaded), load)
        chance = prospect.odds.headline
        face = ChanceFace(percent(chance), theme.chance_tone(float(chance)), is_loaded)
        facts = (prospect.odds.text, prospect.against, hindrance(self._page.campaign, roll), "Click to load this roll.")
        return BoardTile(face, load, "\n".join(filter(None, facts)))


def _mark(npc: Character, way: str) -> str:
    """The sign that a skill or an objective sways the NPC, or galls."""
    return _MARKS[npc.standing.sways.get(way, 0)]
