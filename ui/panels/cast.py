"""The party and the scene's NPCs."""

from functools import partial

from PySide6.QtCore import QPoint

from gmscreen.model.character import Character
from gmscreen.model.status import chips
from gmscreen.operations.cast import Duplicate, Edit, Remove, Reseat
from gmscreen.operations.fields import Flag
from gmscreen.operations.scenes import SetPresence

from ..forms.cast import add_npc, add_pc, bring_in, rename
from ..forms.health import add_effect
from ..session import Session
from ..widgets.arranging import add
from ..widgets.buttons import Chip, Chips, pop_menu
from ..widgets.page import Panel
from ..widgets.roster import Member, Roster
from ..widgets.text import Text
from ..windows.importing import ImportWindow
from ..windows.party import PartyWindow
from ..windows.sheet import SheetWindow


class CastPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.roster, self._buttons = Roster(self._menu), Chips(gap=4)
        self._empty = Text("Nobody yet. Add a PC, or import the party from a spreadsheet.", "muted", wrap=True)
        self.roster.picked.connect(lambda who, more: session.toggle(who) if more else session.pick([who]))
        self.roster.opened.connect(lambda who: self.open(SheetWindow, who))
        self.roster.dropped.connect(self._reseat)
        add(self.heading, 1)
        self.frame.setContentsMargins(6, 2, 6, 8)
        self.lay_out(self._empty, (self.roster, 1), self._buttons)

    def _member(self, who: Character) -> Member:
        campaign = self.campaign
        passives = tuple(str(campaign.passive(who, skill)) for skill in self.rules.passives)
        return Member(who.id, who.name, passives, tuple(chips(campaign, who)), who.id in self._ids, who.away)

    def refresh(self) -> None:
        campaign, self._ids = self.campaign, self.session.ids
        npcs = [Member(0, "In this scene"), *map(self._member, campaign.npcs_here)] if campaign.scene.cast else []
        party = Member(0, "Party", tuple(skill[:3] for skill in self.rules.passives))
        self.roster.put([*[party] * bool(campaign.pcs), *map(self._member, campaign.pcs), *npcs])
        self._empty.setVisible(not campaign.pcs)
        sheet = partial(self.open, SheetWindow, self._ids[0]) if self._ids else None
        self._buttons.fill(
            (
                Chip("+ PC", partial(add_pc, self)),
                Chip("+ NPC", partial(add_npc, self)),
                Chip("Import", partial(self.open, ImportWindow), tip="Paste stat blocks, or open a party sheet"),
                Chip("Sheet", sheet),
                Chip("Grid", partial(self.open, PartyWindow), tip="The party by skill, with the best marked"),
                Chip("More…", self._menu),
            )
        )

    def _peers(self, who: int) -> list[int]:
        campaign = self.campaign
        return [pc.id for pc in campaign.pcs] if campaign.cast[who].pc else list(campaign.scene.cast)

    def _reseat(self, who: int, onto: int) -> None:
        order = self._peers(who)
        if onto in order:
            self.play(Reseat(who, [*order, None][order.index(onto) + (order.index(onto) > order.index(who))]))

    def _menu(self, at: QPoint | None = None) -> None:
        picked, ids = self.session.picked, self.session.ids
        items: list[Chip | None] = [Chip("Bring an NPC into the scene…", partial(bring_in, self))]
        if picked:
            who, order = picked[0], self._peers(picked[0].id)
            above, below = ([None, *order, None][order.index(who.id) + step] for step in (0, 2))
            leave = self.does(SetPresence(ids, False)) if not any(each.pc for each in picked) else None
            items[:0] = [
                Chip("Open the sheet", partial(self.open, SheetWindow, who.id)),
                Chip("Rename…", partial(rename, self, who.id)),
                Chip("Duplicate", self.does(Duplicate(who.id))),
                Chip("Add a lasting effect…", partial(add_effect, self, ids[:1])),
                Chip("Away", self.does(Edit(ids, (Flag("away", not who.away),))), who.away),
                None,
                Chip("Move up", partial(self._reseat, who.id, above) if above else None),
                Chip("Move down", partial(self._reseat, who.id, below) if below else None),
                None,
                Chip("Remove from the campaign", self.does(Remove(ids))),
                Chip("Take out of the scene", leave),
            ]
        pop_menu(self, items, at)
