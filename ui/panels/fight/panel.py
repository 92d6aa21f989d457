"""The Fight panel."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QDockWidget

from gmscreen.features.care.hit_dice import has_hit_dice
from gmscreen.features.care.wounds import ShortRest
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.fight.turns import Delay, EndFight, EndTurn
from gmscreen.features.fight.words import round_name
from gmscreen.model.actions import Area
from gmscreen.model.turns import acting, coming, would_fight
from gmscreen.players.cards import Card
from gmscreen.rules.health import DAMAGE_TAKEN
from gmscreen.table import targeting
from gmscreen.table.targeting import PowerRoll

from ...actions import native_keys
from ...forms import fight as forms
from ...forms.rest import short_rest
from ...session import Session
from ...widgets.arranging import add, row
from ...widgets.buttons import Button, Chip, Chips, MenuItem, Submenu, pop_menu
from ...widgets.page import Panel, main_window
from ...widgets.text import Text, short
from ...widgets.ways_past import show_ways_chip
from . import choices
from .dying import ChanceToLive
from .legendary import LegendaryActions
from .order import TurnOrder
from .rows import FighterRows, surprised_ids
from .standing import FightStanding

_NOBODY = "Nobody is here to fight. An NPC needs only a name."


class FightPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._round = Text(tone="muted")
        self._guidance = Text(_NOBODY, "muted", wrap=True)
        self.order = TurnOrder(self)
        self._rows = FighterRows()
        self._dying = ChanceToLive(self)
        self._how_to_aim = Text(tone="muted", scale=0.92)
        self._how_to_aim.setContentsMargins(6, 0, 0, 0)
        self.standing = FightStanding(self)
        self._legendary = LegendaryActions(self)
        self._legendary.setContentsMargins(6, 0, 0, 0)
        self._lesser = Chips(look="quiet", gap=2)
        self._main = Button(look="main")
        self._next = Text(tone="muted")
        self._last = Button(look="quiet")
        self._turn: int | None = None
        add(self.heading, (self._round, 1), self.show_button("the order", self._card))
        self.frame.setContentsMargins(8, 0, 8, 10)
        footer = row(self._main, (self._next, 1), self._last, gap=8)
        footer.setContentsMargins(6, 0, 0, 0)
        self._guidance.setContentsMargins(6, 0, 0, 0)
        self._dying.setContentsMargins(6, 0, 0, 0)
        hints = row((self._how_to_aim, 1), self.standing)
        self.lay_out(self._guidance, (self.order, 1), hints, self._legendary, self._dying, self._lesser)
        add(self.frame, footer)  # Under the scroller and any refusal, so that Next turn never moves.
        session.turn_began.connect(self._bring_stat_block)

    def watches(self) -> object:
        """The rows are cheap to make, and only those that differ are painted."""
        session = self.session
        roll = session.roll
        return (
            session.version,
            session.ids,
            roll if isinstance(roll, StartFight | PowerRoll) else roll and roll.aimed_at(),
        )

    def lead(self) -> None:
        self.session.load_usual(Area.FIGHT)
        self.catch_up()
        rows = self.order.rows
        if rows:
            self.order.go_to(max(range(len(rows)), key=lambda place: (rows[place].acts, rows[place].is_selected)))

    def _bring_stat_block(self) -> None:
        """On the turn of an NPC with a stat block, that takes the Room's place. It covers nothing else."""
        who = acting(self.campaign)
        if who is None or who.pc or not (who.block or self.campaign.repertoire(who).powers):
            return
        window = main_window(self)
        room = window.findChild(QDockWidget, "room")
        block = window.findChild(QDockWidget, "statblock")
        if room and block and not room.visibleRegion().isEmpty() and not block.isHidden():
            self.session.panel_wanted.emit("statblock")

    def _card(self) -> Card:
        from gmscreen.players.order import order

        return order(self.campaign)

    def menu(self) -> Iterator[MenuItem]:
        selected = self.session.selected[:1]
        if self.campaign.scene.fight:
            yield Chip("Next turn", self.play_on_click(EndTurn()))
            yield Chip("Delay the turn", self.play_on_click(Delay()), tip="Whoever is acting waits")
            yield from choices.acting_now(self)
            yield Submenu("Join the fight", list(choices.newcomers(self)))
            yield from (Submenu(f"{who.name} in the order", list(choices.for_fighter(self, who))) for who in selected)
            yield Chip("Show the players the order", self.show_on_click(self._card), tip="It follows each turn")
            yield Chip("End the fight", self.play_on_click(EndFight()))
        else:
            yield Chip(
                "Start a fight: roll initiative",
                self.load_on_click(StartFight()) if would_fight(self.campaign) else None,
            )
            yield Chip("Who fights, and who is surprised…", partial(forms.choose_fighters, self))
        yield show_ways_chip(self)
        risk = "The risk of the fight from here" if self.campaign.scene.fight else "The risk of a fight here"
        yield Chip(risk, self.session.show_risk, tip="Who would drop, and who would win", icon="swords")
        yield None
        yield Chip("Damage, with its type or a critical…", partial(forms.deal_damage, self))
        yield Chip("Damage with a save for half…", partial(forms.save_for_half, self))
        yield Chip("Give a condition…", partial(forms.add_condition, self))
        yield from choices.for_the_dying(self)
        for who in selected:
            yield from choices.surges(self, who)
        yield from self._short_rest()

    def _short_rest(self) -> Iterator[Chip]:
        if has_hit_dice(self.campaign):
            yield Chip("Short rest, with Hit Dice…", partial(short_rest, self))
        elif self.rules.life.short_rest_seconds:
            yield Chip("Short rest, for everyone", self.play_on_click(ShortRest()))

    def refresh(self) -> None:
        campaign = self.campaign
        self.order.put(list(self._rows.of(self.session)))
        self._guidance.setVisible(not self.order.rows)
        self._dying.refresh()
        self._legendary.refresh()
        self.standing.refresh()
        self._how_to_aim.put(self._aiming_hint())
        self._how_to_aim.setVisible(bool(self.campaign.scene.fight or self._how_to_aim.text()))
        if campaign.scene.fight:
            self._show_fight(campaign.scene.fight.round)
        else:
            self._show_peace()
        self._show_lesser_actions()

    def _aiming_hint(self) -> str:
        use = targeting.power_use(self.campaign, self.session.roll)
        if use is None:
            return ""
        if targeting.takes_several(use):
            return f"Click each target of {use.power.name}."
        return "Click a row to aim."

    def _show_fight(self, round_number: int) -> None:
        following = coming(self.campaign)
        self._round.put(round_name(round_number))
        self._next.put(f"then {following[0].name}" if following else "")
        self._main.fill(Chip("Next turn", self.play_on_click(EndTurn()), tip=f"End this turn ({native_keys('F10')})"))
        self._last.fill(Chip("End the fight", self.play_on_click(EndFight())))
        self._last.show()
        for place, fighter in enumerate(self.order.rows):
            if fighter.acts and fighter.who != self._turn:
                self._turn = fighter.who
                self.order.go_to(place)

    def _show_peace(self) -> None:
        can_fight = bool(would_fight(self.campaign))
        self._turn = None
        self._round.put("")
        self._last.fill(
            Chip(
                "Who is surprised…", partial(forms.choose_fighters, self), tip="Choose who fights, and who is surprised"
            )
        )
        self._last.setVisible(can_fight)
        surprised = len(surprised_ids(self.session))
        self._next.put(f"{surprised} surprised" if surprised else "")
        if not can_fight:
            self._main.fill(Chip("Add an NPC", partial(choices.add_npc, self)))
        elif isinstance(self.session.roll, StartFight):
            about = "With the initiatives that are typed in the roller. The app rolls the rest"
            self._main.fill(Chip("Start the fight", self.session.roll_wanted.emit, tip=about))
        else:
            self._main.fill(
                Chip("Roll initiative", self.load_on_click(StartFight()), tip="Put everyone’s initiative in the roller")
            )

    def _show_lesser_actions(self) -> None:
        chips = []
        if self.order.rows:
            chips.append(Chip("Condition…", partial(forms.add_condition, self), tip="Give one, for so long"))
            chips.append(Chip("Save for half…", partial(forms.save_for_half, self), tip="Damage that allows a save"))
        if self.campaign.scene.fight:
            chips.append(Chip("Delay", self.play_on_click(Delay()), tip="Whoever is acting waits"))
            chips.append(Chip("Join…", lambda: pop_menu(self, choices.newcomers(self)), tip="Bring someone in"))
        elif any(pc.health.count(DAMAGE_TAKEN) for pc in self.campaign.party):
            chips += [chip._replace(text="Short rest", tip=chip.text) for chip in self._short_rest()]
        chips += choices.second_wind(self)
        chips += [chip._replace(text=short(chip.text, 36)) for chip in choices.acting_now(self)]
        self._lesser.fill(chips)
