"""The party, wherever its members are, and the scene's NPCs."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint

from gmscreen.features.cast.fields import Flag, Word
from gmscreen.features.cast.roster import Duplicate, Edit, Remove, Reseat
from gmscreen.features.scenes.editing import SetPresence, StartScene
from gmscreen.features.scenes.places import Gather
from gmscreen.grammar.nouns import numbered_groups
from gmscreen.model.character import Character
from gmscreen.model.status import TRAITS, chips

from ..forms.cast import add_npc, add_pc, add_shared_effect, bring_in, change, rename, split_party
from ..forms.health import add_effect
from ..session import Session
from ..widgets.arranging import add
from ..widgets.buttons import Chip, Chips, pop_menu
from ..widgets.page import Panel
from ..widgets.roster import Member, Roster
from ..widgets.text import Text, short
from ..windows.sheet import SheetWindow


class CastPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.roster = Roster(self._menu)
        self._buttons = Chips(look="small", gap=3)
        self._together = Chips(look="small", gap=3)
        self._empty = Text("Nobody yet. Add a PC, or import the party from a spreadsheet.", "muted", wrap=True)
        self.roster.picked.connect(session.select)
        self.roster.opened.connect(lambda who: self.open(SheetWindow, who))
        self.roster.cut.connect(self._cut)
        self.roster.dropped.connect(self._reseat)
        add(self.heading, 1)
        self.frame.setContentsMargins(6, 2, 6, 8)
        self.lay_out(self._empty, (self.roster, 1))
        add(self.frame, self._together, self._buttons)

    def _member(self, who: Character, selected: tuple[int, ...]) -> Member:
        campaign = self.campaign
        passives = tuple(str(campaign.passive(who, skill)) for skill in self.rules.passives)
        elsewhere = campaign.elsewhere.get(who.id, 0)
        return Member(who.id, who.name, passives, tuple(chips(campaign, who)), who.id in selected, who.away, elsewhere)

    def _cut(self, scene: int, whom: list[int]) -> None:
        self.play(StartScene(scene), then=partial(self.session.select, whom))

    def watches(self) -> object:
        return self.session.for_trackers

    def _open_import(self) -> None:
        from ..windows.importing import ImportWindow

        self.open(ImportWindow)

    def _open_party(self) -> None:
        from ..windows.party import PartyWindow

        self.open(PartyWindow)

    def refresh(self) -> None:
        campaign = self.campaign
        ids = self.session.ids
        rows = []
        if campaign.pcs_here:
            rows.append(Member(0, "Party", tuple(skill[:3] for skill in self.rules.passives)))
            rows += [self._member(pc, ids) for pc in campaign.pcs_here]
        for scene in campaign.scenes.values():
            if scene.id in campaign.elsewhere.values():
                rows.append(Member(0, f"At {scene.name}", elsewhere=scene.id))
                rows += [self._member(pc, ids) for pc in campaign.pcs_in(scene.id)]
        if campaign.npcs_here:
            rows.append(Member(0, "In this scene"))
            rows += [self._member(npc, ids) for npc in campaign.npcs_here]
        self.roster.put(rows)
        self._empty.setVisible(not campaign.pcs)
        several_npcs = len(ids) > 1 and not any(who.pc for who in self.session.selected)
        self._together.setVisible(several_npcs)
        if several_npcs:
            worst = self._attitude(self.rules.talk.ladder[0])
            self._together.fill((worst._replace(text=f"All {worst.text}"), Chip(f"These {len(ids)}…", self._menu)))
        sheet = partial(self.open, SheetWindow, ids[0]) if ids else None
        split = partial(split_party, self) if len(campaign.pcs) > 1 else None
        gather = self.does(Gather()) if campaign.elsewhere else None
        self._buttons.fill(
            (
                Chip("+ PC", partial(add_pc, self)),
                Chip("+ NPC", partial(add_npc, self)),
                Chip("Import", self._open_import, tip="Paste stat blocks, or open a party sheet"),
                Chip("Sheet", sheet),
                Chip("Grid", self._open_party, tip="The party by skill, with the best marked"),
                Chip("Split…", split, tip="Send PCs to another scene"),
                Chip("Gather", gather, tip="Bring every PC to this scene"),
                Chip("More…", self._menu),
            )
        )

    def _peers(self, who: int) -> list[int]:
        campaign = self.campaign
        return [pc.id for pc in campaign.pcs] if campaign.cast[who].pc else list(campaign.scene.cast)

    def _reseat(self, who: int, onto: int) -> None:
        order = self._peers(who)
        if onto not in order:
            return
        place = order.index(onto)
        if place > order.index(who):  # moving down, she lands after the other
            place += 1
        self.play(Reseat(who, order[place] if place < len(order) else None))

    def _menu(self, at: QPoint | None = None) -> None:
        picked = self.session.selected
        items: list[Chip | None] = []
        if len(picked) == 1:
            items += [*self._for_one(picked[0]), None]
        if picked:
            items += [*self._for_all(picked, at), None]
        items += self._selections()
        items.append(Chip("Bring an NPC into the scene…", partial(bring_in, self)))
        pop_menu(self, items, at)

    def _for_one(self, who: Character) -> Iterator[Chip]:
        order = self._peers(who.id)
        place = order.index(who.id)
        yield Chip("Open the sheet", partial(self.open, SheetWindow, who.id))
        yield Chip("Rename…", partial(rename, self, who.id))
        yield Chip("Duplicate", self.does(Duplicate(who.id)))
        yield Chip("Move up", partial(self._reseat, who.id, order[place - 1]) if place > 0 else None)
        yield Chip("Move down", partial(self._reseat, who.id, order[place + 1]) if who.id != order[-1] else None)

    def _for_all(self, picked: list[Character], at: QPoint | None) -> Iterator[Chip]:
        ids = self.session.ids
        only_npcs = not any(who.pc for who in picked)
        if only_npcs:
            yield Chip("Attitude…", partial(self._attitude_menu, at))
        yield self._trait("away")
        yield Chip("Traits…", partial(self._traits_menu, at))
        yield Chip("Distance, score or skills…", partial(change, self, ids))
        yield Chip("Add a lasting effect…", partial(add_shared_effect if len(ids) > 1 else add_effect, self, ids))
        yield Chip("Take out of the scene", self.does(SetPresence(ids, False)) if only_npcs else None)
        yield Chip("Remove from the campaign", self.does(Remove(ids)))

    def _selections(self) -> Iterator[Chip]:
        npcs = self.campaign.npcs_here
        if len(npcs) > 1:
            yield Chip("Select all NPCs", partial(self.session.select, [npc.id for npc in npcs]))
        for name, members in numbered_groups(npcs).items():
            if len(members) > 1:
                yield Chip(f"Select every {short(name, 30)}", partial(self.session.select, members))

    def _attitude(self, attitude: str) -> Chip:
        all_have_it = all(self.campaign.attitude(who) == attitude for who in self.session.selected)
        return Chip(attitude, self.does(Edit(self.session.ids, (Word("attitude", attitude),))), all_have_it)

    def _trait(self, trait: str) -> Chip:
        """It gives the trait to all who are selected, or takes it away if all have it."""
        all_have_it = all(getattr(who, trait) for who in self.session.selected)
        return Chip(trait.title(), self.does(Edit(self.session.ids, (Flag(trait, not all_have_it),))), all_have_it)

    def _attitude_menu(self, at: QPoint | None = None) -> None:
        pop_menu(self, map(self._attitude, self.rules.talk.ladder), at)

    def _traits_menu(self, at: QPoint | None = None) -> None:
        pop_menu(self, map(self._trait, TRAITS), at)
