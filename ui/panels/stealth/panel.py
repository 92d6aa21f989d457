"""The hiders, with every way to move and to lose hiding."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent

from gmscreen.engine.request import Offer, Request
from gmscreen.engine.rolling import Rolling
from gmscreen.features.cast.fields import Flag, Number, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.stealth.exposure import AttackFromHiding, Cover, EndAction, Noise, Reveal
from gmscreen.features.stealth.offers import all_search, fast_move
from gmscreen.features.stealth.sneaking import Hide, Move
from gmscreen.features.stealth.words import TONES
from gmscreen.formatting import signed
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.model.hiding import free_move, hiding_state
from gmscreen.model.named import named
from gmscreen.table import usual_rolls
from gmscreen.wording.verdicts import figure, tone_for_party

from ... import theme
from ...forms.cast import add_npc, add_pc
from ...session import Session
from ...widgets.arranging import add
from ...widgets.buttons import Button, Chip, Chips, pop_menu
from ...widgets.fields import Field, maybe_whole
from ...widgets.form import Form
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Panel
from ...widgets.text import Text
from .watchers import Watchers

_ROOMY = 36  # the width, in heights of the text, from which it shows more


class StealthPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._who = Button(look="small")
        self.state = Text(bold=True)
        self._place = Field("Last known place", "last seen", width=6.8)
        self._empty = Chips()
        self.grid = Watchers(self)
        self.buttons = Chips(look="small", gap=3)
        add(self.heading, self._who, self.state, (self._place, 1), 0)
        self.lay_out(self._empty, (self.grid, 99), self.buttons, 1)

    @property
    def _hiders(self) -> list[Character]:
        return usual_rolls.hiders(self.session.selected)

    @property
    def _ids(self) -> tuple[int, ...]:
        return tuple(who.id for who in self._hiders)

    @property
    def _hidden(self) -> list[Character]:
        return [who for who in self._hiders if self.campaign.position(who).hiding]

    @property
    def _is_roomy(self) -> bool:
        return self.width() >= theme.em(_ROOMY)

    def lead(self) -> None:
        self.session.load_usual(Area.STEALTH)

    def watches(self) -> object:
        return self.session.for_trackers, self._is_roomy

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.catch_up()

    def refresh(self) -> None:
        hiders = self._hiders
        for part in (self._who, self.state, self.grid, self.buttons):
            part.setVisible(bool(hiders))
        self._place.setVisible(len(hiders) == 1)
        if not hiders:
            self._empty.fill([Chip("Add a PC to do the hiding", partial(add_pc, self))])
            self._empty.show()
            return
        self._empty.fill([Chip("Nobody is watching. Add an NPC", partial(add_npc, self))])
        self._empty.setVisible(not self.campaign.enemies(hiders[0]))
        self._fill_heading(hiders)
        roll = self.session.roll
        self.grid.show_for(hiders, roll.stances if isinstance(roll, Hide) else (), self._is_roomy)
        self.buttons.fill(self._chips())

    # Who hides

    def _fill_heading(self, hiders: list[Character]) -> None:
        campaign = self.campaign
        first = hiders[0]
        if len(hiders) == 1:
            name = nicknames_of(campaign.cast.values())[first.id]
            state = hiding_state(campaign, first)
            tone = "muted" if state == "visible" else tone_for_party(campaign, named(first), TONES[state])
            self.state.put(self._standing(first), tone)
        else:
            name = "Party" if campaign.is_the_party(hiders) else f"{len(hiders)} selected"
            hidden = sum(hiding_state(campaign, who) == "hidden" for who in hiders)
            self.state.put(f"{hidden} of {len(hiders)} hidden", "muted")
        self._who.fill(Chip(f"{name} ▾", self._choose_hiders, tip="Who hides"))
        commit = self.edits(lambda text: Edit((first.id,), (Word("place", text),)))
        self._place.put(campaign.position(first).place, commit)

    def _standing(self, who: Character) -> str:
        hiding = self.campaign.position(who).hiding
        state = hiding_state(self.campaign, who).capitalize()
        return f"{state} {figure(hiding.total)}" if hiding else state

    def _choose_hiders(self) -> None:
        campaign = self.campaign
        chips: list[Chip | None] = []
        if len(campaign.party) > 1:
            chips += [Chip("The party", partial(self.session.select, [who.id for who in campaign.party])), None]
        for who in campaign.present:
            text = f"{who.name} · {self._standing(who)}"
            chips.append(Chip(text, partial(self.session.select, [who.id]), who.id in self._ids))
        pop_menu(self, chips)

    # What they can do

    def _take(self, request: Request) -> None:
        self.attempt(partial(self.session.start, request))

    def _chip(self, text: str, request: Request, tip: str = "") -> Chip:
        is_in_tray = isinstance(request, Rolling) and self.session.holds(request)
        return Chip(text, partial(self._take, request), is_in_tray or None, tip)

    def _for_one(self, offer_for: Callable[[Character], Offer | None]) -> Chip | None:
        """A button for what concerns one hider. Where several are hidden, it asks which."""
        offers = [(who, offer) for who in self._hidden if (offer := offer_for(who))]
        if not offers:
            return None
        _, first = offers[0]
        if len(self._hiders) == 1:
            return self._chip(first.text, first.request, first.tip)
        chips = [self._chip(f"{who.name} · {self._standing(who)}", offer.request) for who, offer in offers]
        return Chip(f"{first.text}…", partial(pop_menu, self, chips))

    def _chips(self) -> Iterator[Chip | None]:
        campaign = self.campaign
        hidden = tuple(who.id for who in self._hidden)
        exposed = tuple(who.id for who in self._hiders if hiding_state(campaign, who) == "exposed")
        if exposed:
            yield self._chip("Action ends", EndAction(exposed), "The benefits of hiding last until then")
        elif len(hidden) < len(self._hiders):
            yield self._chip("Hide", Hide(tuple(who for who in self._ids if who not in hidden)))
        if hidden:
            if self.rules.stealth.rerolls_to_move:
                yield self._for_one(self._slow_move)
                yield self._for_one(partial(fast_move, campaign))
            if sniping := self.rules.stealth.sniping:
                yield self._for_one(lambda who: Offer("Snipe", Move(who.id, 0, (sniping,)), "Attack, and roll again"))
            yield self._chip("Noise", Noise(hidden), "More than a whisper")
            yield self._for_one(lambda who: Offer("Attack", AttackFromHiding(who.id), "It ends the hiding"))
            yield self._for_one(partial(all_search, campaign))
            yield self._chip("Reveal", Reveal(hidden), "At once, to everyone")
        cover = self.rules.stealth.cover_name(campaign.position(self._hiders[0]).cover)
        yield Chip(f"{cover} ▾", self._choose_cover, tip="Change the cover")
        if self.rules.stealth.stances and (self._is_roomy or not hidden):
            yield Chip("How…", lambda: pop_menu(self, self._stances()), tip="Still, fast, running, after a diversion")
        yield Chip("More…", self._more)

    def _slow_move(self, who: Character) -> Offer:
        feet = free_move(self.campaign, who)
        return Offer("Move", Move(who.id, feet), f"Up to {feet} ft, with no new roll")

    def _choose_cover(self) -> None:
        now = self.rules.stealth.cover_name(self.campaign.position(self._hiders[0]).cover)
        chips: list[Chip | None] = []
        for cover in self.rules.stealth.covers:
            name = self.rules.stealth.cover_name(cover)
            chips.append(Chip(name, self.does(Cover(self._ids, cover)), name == now))
        chips += [None, Chip("Lost outside her own action", self.does(Cover(self._ids, "none", own_action=False)))]
        pop_menu(self, chips)

    def _stances(self) -> Iterator[Chip]:
        """Each adds a way of hiding to the roll in the tray, or takes it off."""
        roll = self.session.roll
        if not isinstance(roll, Hide | Move) or roll.rollers(self.campaign) != self._ids:
            is_one_hidden = len(self._hiders) == 1 and self._hidden
            roll = Move(self._ids[0], 0) if is_one_hidden else Hide(self._ids)
        for stance, penalty in self.rules.stealth.stances.items():
            flipped = replace(roll, stances=tuple(sorted({*roll.stances} ^ {stance})))
            text = "Keep still" if stance == self.rules.stealth.still else f"{stance.title()} {signed(penalty)}"
            yield Chip(text, partial(self._take, flipped), stance in roll.stances)

    def _more(self) -> None:
        ids = self._ids
        suspected = self.campaign.position(self._hiders[0]).suspected
        chips: list[Chip | None] = [self._chip("Hide again, with a new roll", Hide(ids))]
        if self.rules.stealth.has_hidden_keyword:
            for who in self._hidden:
                attack = AttackFromHiding(who.id, keyword=True)
                chips.append(self._chip(f"{who.name} attacks with the Hidden keyword", attack))
        chips.append(Chip("Suspected", self.does(Edit(ids, (Flag("suspected", not suspected),))), suspected))
        chips.append(Chip(f"Set the {self.rules.roles.stealth} total by hand…", partial(self._by_hand, ids)))
        if self.rules.stealth.stances:
            chips += [None, *self._stances()]
        pop_menu(self, chips)

    def _by_hand(self, ids: tuple[int, ...]) -> None:
        form = Form(self.session, f"{self.rules.roles.stealth} total")
        total = form.line("Total", hint="empty for not hidden")
        form.plays(self, "Set", lambda: Edit(ids, (Number("hidden", maybe_whole(total.text(), "The total")),)))
