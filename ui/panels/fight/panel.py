"""The Fight panel."""

from collections.abc import Iterable, Iterator
from functools import partial

from gmscreen.engine.request import Request
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.care.wounds import ShortRest, SpendSurge
from gmscreen.features.cast.fields import Flag
from gmscreen.features.cast.roster import Edit
from gmscreen.features.fight.initiative import JoinFight, StartFight
from gmscreen.features.fight.turns import Delay, EndFight, EndTurn, LeaveFight, Reorder
from gmscreen.features.fight.words import round_name
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.model.status import effect_chip, hit_points
from gmscreen.model.turns import acting, caught_unawares, coming, could_come, fighters, would_fight
from gmscreen.names import listed
from gmscreen.players import cards
from gmscreen.players.order import order

from ...forms import fight as forms
from ...forms.cast import add_npc
from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Button, Chip, Chips, pop_menu
from ...widgets.cells import Cell
from ...widgets.grid import Grid, untitled
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Panel
from ...widgets.text import Text
from ...windows.sheet import SheetWindow
from .dying import Dying
from .rows import fighter_row

_WOUNDS_COLUMN = 4


class FightPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._round = Text(scale=1.2, bold=True)
        self._turns = Text(tone="muted")
        self._end = Button("End fight", self.does(EndFight()), look="small")
        self._main = Button(look="main")
        self._note = Text(tone="muted", wrap=True)
        self.grid = Grid("The order", 3, row_scale=1.2)
        self._dying = Dying(self)
        self._actions = Chips(look="small", gap=4)
        add(self.heading, self._round, (self._turns, 1), self._end, self._main)
        self.lay_out(self._note, (self.grid, 99), self._dying, 1)
        self.frame.insertWidget(1, self._actions)

    def watches(self) -> object:
        return super().watches(), isinstance(self.session.game.card, cards.OrderCard)

    def lead(self) -> None:
        self._go_to_wounds()
        self.session.load_usual(Area.FIGHT)

    def _go_to_wounds(self) -> None:
        """What is typed next is the damage of whoever acts, and never an initiative."""
        ids = [fighter.who for fighter in fighters(self.campaign)] or [who.id for who in self.campaign.present]
        who = acting(self.campaign) or next(iter(self.session.selected), None)
        place = ids.index(who.id) if who and who.id in ids else 0
        self.grid.setCurrentIndex(self.grid.cells.index(place, _WOUNDS_COLUMN))

    def refresh(self) -> None:
        campaign = self.campaign
        fight = campaign.scene.fight
        self._end.setVisible(fight is not None)
        self._note.setVisible(fight is None)
        if fight:
            self._show_fight(fight.round)
        else:
            self._show_peace()
        self._dying.fill()
        self._actions.fill(self._chips())

    def _show_peace(self) -> None:
        campaign = self.campaign
        self._round.put("")
        self._turns.put("")
        start = self.loads(StartFight()) if would_fight(campaign) else None
        if isinstance(self.session.roll, StartFight):
            about = "With the initiatives that are in the tray. The app rolls the rest."
            self._main.fill(Chip("Start the fight", self.session.roll_wanted.emit, tip=about))
        else:
            self._main.fill(Chip("Start a fight", start, tip="Puts everyone’s initiative in the tray"))
        note = "Type the players’ initiatives in the tray, and press Enter. The app rolls the rest."
        if unaware := caught_unawares(campaign):
            note += f" Surprised: {listed(who.name for who in unaware)}."
        self._note.put(note if start else "Nobody is here to fight. Add a PC or an NPC in Cast.")
        names = nicknames_of(campaign.present)
        self._show_rows(fighter_row(self, who, None, names[who.id]) for who in campaign.present)

    def _show_rows(self, rows: Iterable[list[Cell]]) -> None:
        """The states take all the room that is to spare."""
        self.grid.fill(untitled(5), rows, grow=(2,), left=(1, 2), shrink=(1,))

    def _show_fight(self, round_number: int) -> None:
        campaign = self.campaign
        names = nicknames_of(campaign.present)
        who = acting(campaign)
        turns = [f"{names[who.id]} acts"] if who else []
        turns += [f"then {names[each.id]}" for each in coming(campaign)[:1]]
        self._round.put(round_name(round_number))
        self._turns.put(", ".join(turns))
        self._main.fill(Chip("Next turn", self.does(EndTurn()), tip="Or press F10"))
        in_order = fighters(campaign)
        self._show_rows(fighter_row(self, campaign.cast[each.who], each, names[each.who]) for each in in_order)
        if who:
            place = [fighter.who for fighter in in_order].index(who.id)
            self.grid.scrollTo(self.grid.cells.index(place, 0))

    def _chips(self) -> Iterator[Chip]:
        fight = self.campaign.scene.fight
        if not self.campaign.present:
            yield Chip("+ NPC", partial(add_npc, self))
            return
        if fight is None:
            yield Chip("Who fights…", partial(forms.choose_fighters, self), tip="And who is surprised")
        else:
            yield Chip("+ Joins", self._offer_newcomers)
            yield Chip("Delay", self.does(Delay()), tip="Whoever is acting waits")
            for fighter in fighters(self.campaign):
                if fighter.delaying and fighter.who != fight.turn:
                    name = nicknames_of(self.campaign.present)[fighter.who]
                    yield Chip(f"{name} acts now", self.does(Reorder(fighter.who, fight.turn)))
        yield Chip("Condition…", partial(forms.add_condition, self))
        yield Chip("Save for half…", partial(forms.save_for_half, self))
        yield Chip("More…", self._more, tip="For whoever is selected")
        if fight:
            is_shown = isinstance(self.session.game.card, cards.OrderCard)
            yield Chip("Show the order", self.shows(lambda: order(self.campaign)), is_shown, "It follows each turn")

    def _offer_newcomers(self) -> None:
        fight = self.campaign.scene.fight
        outside = [who for who in would_fight(self.campaign) if fight and not fight.fighter(who.id)]
        chips = [Chip(who.name, self.loads(JoinFight((who.id,)))) for who in outside]
        if len(outside) > 1:
            chips.append(Chip("All of them", self.loads(JoinFight(tuple(who.id for who in outside)))))
        far_off = could_come(self.campaign)
        for who in far_off:
            join = JoinFight((who.id,))
            chips.append(Chip(f"{who.name}, from {self.campaign.scene_of(who).name}", self.loads(join)))
        if len(far_off) > 1:
            join = JoinFight(tuple(who.id for who in far_off))
            chips.append(Chip("The rest of the party", self.loads(join)))
        pop_menu(self, [*chips, Chip("A new NPC…", partial(add_npc, self))])

    def _more(self) -> None:
        who = self.session.selected[0]
        chips: list[Chip | None] = [Chip(f"{who.name}’s sheet…", partial(self.open, SheetWindow, who.id))]
        chips += [Chip(text, self.does(request)) for text, request in self._requests(who)]
        pop_menu(self, chips)

    def _requests(self, who: Character) -> Iterator[tuple[str, Request]]:
        for effect in who.effects:
            yield f"End {effect_chip(effect)}", SetEffect((who.id,), effect.name, None)
        yield from self._moves(who)
        life = self.rules.life
        if life.has_surges:
            yield "Second Wind", SpendSurge(who.id, second_wind=True)
            yield f"Spend a surge ({hit_points(who) or 'no hit points'})", SpendSurge(who.id)
        if life.short_rest_seconds:
            yield "Short rest, for everyone", ShortRest()
        for state in ("dying", "dead"):
            is_so = who.health.life == state
            yield f"{'Not' if is_so else 'Mark as'} {state}", Edit(self.session.ids, (Flag(state, not is_so),))

    def _moves(self, who: Character) -> Iterator[tuple[str, Request]]:
        ids = [fighter.who for fighter in fighters(self.campaign)]
        if who.id not in ids:
            return
        place = ids.index(who.id)
        if place > 0:
            yield "Earlier in the order", Reorder(who.id, ids[place - 1])
        if place + 1 < len(ids):
            yield "Later in the order", Reorder(who.id, ids[place + 2] if place + 2 < len(ids) else None)
        yield "Take out of the fight", LeaveFight(tuple(each for each in self.session.ids if each in ids))
