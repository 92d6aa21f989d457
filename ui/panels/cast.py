"""The cast panel: the party, wherever its members are, and the scene's NPCs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint

from gmscreen.features.cast.seating import moved_onto
from gmscreen.features.scenes.editing import StartScene
from gmscreen.features.scenes.places import Gather
from gmscreen.grammar.nouns import numbered_groups
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.status import hit_points
from gmscreen.rules.health import DAMAGE_TAKEN

from ..forms.cast import absent_npcs, add_npc, add_pc, open_library, open_sheet, split_party
from ..session import Session
from ..widgets.arranging import add, boxed, column
from ..widgets.buttons import Button, Chip, MenuItem, Submenu, pop_menu
from ..widgets.nicknames import nicknames_of
from ..widgets.picture_intake import PicturePanel
from ..widgets.roster import Roster
from ..widgets.roster_row import Member
from ..widgets.states import Badge, badge_menu, badges, character_menu
from ..widgets.text import Text, short

_MOST_IN_MENU = 12  # characters with a submenu of their own in the panel's menu


class _KnownRow(NamedTuple):
    who: Character
    member: Member


class CastPanel(PicturePanel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._known: dict[int, _KnownRow] = {}  # kept while the character and the surroundings are unchanged
        self._surroundings: object = None
        self.roster = Roster()
        self.roster.picked.connect(session.select)
        self.roster.opened.connect(partial(open_sheet, self))
        self.roster.cut.connect(self._cut)
        self.roster.dropped.connect(self._reseat)
        self.roster.menu_wanted.connect(self._open_row_menu)
        self.roster.badges_clicked.connect(self._open_badge_menu)
        advice = Text("Start with the party. A name is enough for now.", "muted", wrap=True)
        start = Button("Add a PC", partial(add_pc, self), "The + above also imports sheets", icon="user-plus")
        self._guide = boxed(column(advice, start, gap=10))
        self._guide.setContentsMargins(8, 6, 8, 10)
        self._gather = Button("Gather here", self.play_on_click(Gather()), "Bring every PC to this scene", icon="merge")
        adding = Button("Add to the cast", self._offer_additions, "Add a PC or an NPC, or import some", "icon", "plus")
        add(self.heading, 1, adding)
        self.frame.setContentsMargins(6, 0, 4, 6)
        self.lay_out(self._guide, (self.roster, 1), self._gather)

    def watches(self) -> object:
        campaign = self.campaign
        return campaign.pcs, campaign.npcs_here, _surroundings(campaign), self.session.ids

    def refresh(self) -> None:
        campaign = self.campaign
        surroundings = _surroundings(campaign)
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            self._known = {}
        selected = set(self.session.ids)
        short_names = nicknames_of((*campaign.pcs, *campaign.npcs_here))
        rows = []
        for heading, group in _sections(campaign):
            rows.append(heading)
            for who in group:
                rows.append(self._member(who)._replace(nickname=short_names[who.id], is_selected=who.id in selected))
        self.roster.put(rows)
        for widget, is_wanted in ((self._guide, not campaign.pcs), (self._gather, bool(campaign.elsewhere))):
            if widget.isHidden() == is_wanted:
                widget.setVisible(is_wanted)

    def _member(self, who: Character) -> Member:
        known = self._known.get(who.id)
        # How well one is hidden depends on the watchers too.
        if known is None or known.who is not who or self.campaign.position(who).hiding:
            known = _KnownRow(who, _member(self.campaign, who))
            self._known[who.id] = known
        return known.member

    def character_at(self, point: QPoint) -> int | None:
        member = self.roster.members.at(self.roster.indexAt(self.roster.viewport().mapFrom(self, point)))
        return member.id if member else None

    def _cut(self, scene: int, whom: list[int]) -> None:
        self.play(StartScene(scene), then=partial(self.session.select, whom))

    def _reseat(self, who: int, onto: int) -> None:
        if move := moved_onto(self.campaign, who, onto):
            self.play(move)

    # Menus

    def menu(self) -> Iterator[MenuItem]:
        from gmscreen.features.spoils import experience

        campaign = self.campaign
        yield from self._additions()
        yield None
        yield Chip("Party by skill", self._open_party, tip="Every PC’s totals, with the best marked", icon="table")
        yield Chip("XP and loot", self._open_spoils, tip="The party’s experience and treasure", icon="coins")
        for offer in experience.offers(self.campaign):
            yield Chip(offer.text, self.play_on_click(offer.request), tip=offer.tip)
        yield Submenu("Select", list(self._selections()))
        yield None
        yield Chip("Split the party…", partial(split_party, self) if len(campaign.pcs) > 1 else None, icon="split")
        for scene in dict.fromkeys(campaign.elsewhere.values()):
            yield Chip(f"Cut to {short(campaign.scenes[scene].name, 30)}", partial(self._cut, scene, []))
        yield Chip("Gather the party here", self.play_on_click(Gather()) if campaign.elsewhere else None, icon="merge")
        yield None
        if len(self.session.ids) > 1:
            yield Submenu(f"The {len(self.session.ids)} selected", self._selection_menu())
        for who in self._of_interest():
            yield Submenu(short(who.name, 30), character_menu(self, who))

    def _of_interest(self) -> list[Character]:
        """The PC and the NPC who were last selected, and whoever needs care."""
        in_need = (who for who in self.campaign.present if who.health.dying or who.health.ailments or who.vehicle)
        by_id = {who.id: who for who in (self.session.pc, self.session.npc, *in_need) if who}
        return list(by_id.values())[:_MOST_IN_MENU]

    def _additions(self) -> Iterator[MenuItem]:
        yield Chip("Add a PC…", partial(add_pc, self), icon="user-plus")
        yield Chip("Add an NPC…", partial(add_npc, self), tip="A name is enough", icon="venetian-mask")
        about = "Search the creatures and spells, read them, and add creatures with their powers"
        yield Chip("Add from the library…", partial(open_library, self), tip=about, icon="library")
        about = "Paste stat blocks, or open a party’s spreadsheet or exported sheets"
        yield Chip("Import characters…", self._open_import, tip=about, icon="import")
        yield Submenu("Bring an NPC from another scene", absent_npcs(self), "log-in")

    def _offer_additions(self) -> None:
        pop_menu(self, self._additions())

    def _selections(self) -> Iterator[Chip]:
        npcs = self.campaign.npcs_here
        groups = {"The whole party": [pc.id for pc in self.campaign.party], "All NPCs": [npc.id for npc in npcs]}
        groups |= {f"Every {short(name, 30)}": ids for name, ids in numbered_groups(npcs).items()}
        for text, ids in groups.items():
            if len(ids) > 1:
                yield Chip(text, partial(self.session.select, ids))

    def _selection_menu(self) -> list[MenuItem]:
        from ..widgets.character_menus import items_for_several

        return list(items_for_several(self, self.session.selected))

    def _open_row_menu(self, who: int, at: QPoint) -> None:
        """A row that is one of several selected has the menu of them all."""
        ids = self.session.ids
        toggle = partial(self.session.toggle, who)
        if len(ids) > 1 and who in ids:
            leave = Chip(f"Unselect {short(self.campaign.cast[who].name)}", toggle)
            items = [Chip(f"For all {len(ids)} selected", None), leave, None, *self._selection_menu()]
        else:
            items = character_menu(self, self.campaign.cast[who])
            if ids and who not in ids and who not in self.campaign.elsewhere:
                items.insert(1, Chip("Add to the selection", toggle, tip="Or hold Ctrl and click the row"))
        pop_menu(self, items, at)

    def _open_badge_menu(self, who: int, clicked: Sequence[Badge], at: QPoint) -> None:
        menus = [Submenu(badge.text, badge_menu(self, self.campaign.cast[who], badge)) for badge in clicked]
        pop_menu(self, menus if len(menus) > 1 else menus[0].items, at)

    def _open_import(self) -> None:
        from ..windows.importing import ImportWindow

        self.open(ImportWindow)

    def _open_spoils(self) -> None:
        from ..windows.spoils import SpoilsWindow

        self.open(SpoilsWindow)

    def _open_party(self) -> None:
        from ..windows.party import PartyWindow

        self.open(PartyWindow)


def _surroundings(campaign: Campaign) -> object:
    """All that the rows depend on, apart from the characters themselves."""
    scene = campaign.scene
    others = [campaign.scenes[each] for each in campaign.elsewhere.values()]
    here = (scene.positions, scene.effects, scene.asked, scene.fight is None)
    return here, others, campaign.elsewhere, campaign.road, campaign.day, campaign.rules


def _sections(campaign: Campaign) -> Iterator[tuple[Member, list[Character]]]:
    """Each heading, with the characters under it."""
    figure = "AC" if campaign.scene.fight else campaign.rules.passives[0]
    about = "Armor class" if campaign.scene.fight else f"Passive {figure}"
    tip = f"Click to select them all.\nThe figure: {about}"
    if campaign.pcs_here:
        yield Member(0, "Party", figure, tip=tip), campaign.pcs_here
    for scene in campaign.scenes.values():
        if scene.id in campaign.elsewhere.values():
            heading = Member(0, f"At {scene.name}", tip=f"Click to cut to {scene.name}", elsewhere=scene.id)
            yield heading, campaign.pcs_in(scene.id)
    if campaign.npcs_here:
        yield Member(0, "Here", "" if campaign.pcs_here else figure, tip=tip), campaign.npcs_here


def _member(campaign: Campaign, who: Character) -> Member:
    passives = {skill: campaign.passive(who, skill) for skill in campaign.rules.passives}
    armor = campaign.defence(who)
    figure = armor if campaign.scene.fight else passives[campaign.rules.passives[0]]
    states = badges(campaign, who)
    wounds = hit_points(who)
    if wounds and who.body.max_hit_points is None:  # With no maximum there is no bar to show them.
        states.append(Badge(wounds, "weak", "health"))
    elsewhere = campaign.elsewhere.get(who.id, 0)
    lines = [
        who.name,
        f"Hit points: {wounds}" if who.body.max_hit_points else "",
        "" if armor is None else f"AC {armor}",
        *(f"Passive {skill} {score}" for skill, score in passives.items()),
        " · ".join(badge.text for badge in states),
        "Click to cut there" if elsewhere else "",
    ]
    return Member(
        who.id,
        who.name,
        "–" if figure is None else str(figure),
        tuple(states),
        _health_share(who),
        wounds,
        "\n".join(filter(None, lines)),
        is_dimmed=who.away or bool(elsewhere) or who.health.life == "dead",
        elsewhere=elsewhere,
    )


def _health_share(who: Character) -> float | None:
    """The share of hit points that is left. An NPC who is unhurt or dead has no bar."""
    body = who.body
    if body.hit_points is None or not body.max_hit_points:
        return None
    if not who.with_party and (who.health.life == "dead" or not who.health.count(DAMAGE_TAKEN)):
        return None
    return max(0, body.hit_points) / body.max_hit_points
