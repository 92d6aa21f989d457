"""Hiders by observers, and every way to lose hiding."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.character import Character
from gmscreen.model.status import free_move, hiding_state
from gmscreen.names import listed
from gmscreen.odds.question import ask
from gmscreen.operations.cast import Edit
from gmscreen.operations.exposure import AttackFromHiding, Cover, EndAction, Noise, Reveal
from gmscreen.operations.fields import Flag, Number, Word
from gmscreen.operations.stealth import Hide, Move, Search
from gmscreen.rules.stealth import COVERS, Hiding

from .. import theme
from ..forms.cast import add_npc, add_pc
from ..session import Session
from ..widgets.arranging import add, row
from ..widgets.buttons import Chip, Chips, pop_menu
from ..widgets.cells import Cell, pill, press
from ..widgets.fields import Field, maybe_whole, whole
from ..widgets.form import Form
from ..widgets.grid import Grid
from ..widgets.page import Panel
from ..widgets.text import Text, nickname
from ..widgets.throw import Throw

_MOST_HIDERS = 8
_TONES = {"partly hidden": "weak", "exposed": "failure", "hidden": "strong"}


class StealthPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._search: tuple[int, int] | None = None
        self._again = False
        self._stances: tuple[str, ...] = ()
        self._name, self.state = Text(scale=1.2, bold=True), Text(bold=True)
        self._place = Field("Last known place", "last seen…", width=11)
        self._place.setMinimumWidth(theme.em(7))
        self._others = Chips(look="small", gap=3, one_line=True)
        self.grid, self.cover, self.buttons = Grid("Observers"), Chips(gap=4), Chips(gap=4)
        self._alone = Chips()
        self.throw = Throw(self)
        self.throw.rolled.connect(self._arm)
        add(self.heading, 1, self._others)
        top = row(self._name, self.state, 1, self._place, gap=8)
        self.lay_out(top, self._alone, (self.grid, 9), self.cover, self.buttons, self.throw, 1)

    def lead(self) -> None:
        self.throw.lead()

    def _arm(self, search: tuple[int, int] | None = None, *, again: bool = False) -> None:
        self._search, self._again, self._stances = search, again, ()
        self.refresh()
        self.throw.lead(focus=bool(search or again))

    def refresh(self) -> None:
        campaign, picked = self.campaign, self.session.picked
        for part in (self._place, self.cover, self.buttons):
            part.setVisible(bool(picked))
        hidden = [who for who in campaign.present if self._hiding(who)]
        self._others.fill(
            Chip(nickname(who.name), partial(self.session.pick, [who.id]), tip=f"{who.name} is hiding too")
            for who in [each for each in hidden if each not in picked][:4]
        )
        if not picked:
            self._name.put("")
            self.state.put("")
            self.grid.fill((), ())
            self._alone.fill([Chip("Add a PC to do the hiding", partial(add_pc, self))])
            self._alone.show()
            self.throw.arm(None)
            return
        first = picked[0]
        acting = [who for who in picked if who.with_party == first.with_party]
        hiders = list({who.id: who for who in (*acting, *hidden) if who.with_party == first.with_party}.values())
        self._name.put(campaign.called(acting), "text")
        self.state.put(*self._state(first) if len(acting) == 1 else ("",))
        self._place.put(
            campaign.position(first).place, self.edits(lambda text: Edit((first.id,), (Word("place", text),)))
        )
        self._fill_grid([who for who in hiders if self._hiding(who) or who is first][:_MOST_HIDERS])
        self._fill_buttons(acting)
        self.throw.arm(*self._roll(acting), "hiding")

    def _hiding(self, who: Character) -> Hiding | None:
        return self.campaign.position(who).hiding

    def _state(self, who: Character) -> tuple[str, str]:
        hiding = self._hiding(who)
        if hiding is None:
            return "Visible", "muted"
        state = hiding_state(self.campaign, who)
        return f"{state.capitalize()} {hiding.total}", _TONES[state]

    def _roll(self, acting: list[Character]) -> tuple[Rolling, str]:
        cast, first = self.campaign.cast, acting[0]
        if self._search and all(who in cast for who in self._search) and self._hiding(cast[self._search[1]]):
            return Search(self._search[:1], self._search[1]), f"{nickname(cast[self._search[0]].name)} searches"
        self._search, how = None, f", {listed(self._stances)}" * bool(self._stances)
        hiding = self._hiding(first)
        if len(acting) == 1 and hiding and not hiding.exposed and not self._again:
            free = free_move(self.campaign, first)
            return Move(first.id, free + 5, self._stances), f"Reroll{how}" if how else f"Move over {free} ft"
        return Hide(tuple(who.id for who in acting), self._stances), f"Hide{how}"

    def _fill_grid(self, hiders: list[Character]) -> None:
        rules, enemies = self.rules.stealth, self.campaign.enemies(hiders[0])
        self._alone.fill([Chip("Nobody is watching. Add an NPC", partial(add_npc, self))])
        self._alone.setVisible(not enemies)
        own = ["Feet", "Alert"] if rules.observers_roll else []
        each = []
        for who in hiders:
            hiding = self._hiding(who)
            each.append(f"{nickname(who.name)} {hiding.total}" if hiding else nickname(who.name))
        headings = [
            "Enemy",
            "Passive",
            *own,
            *(["Notices", "Search" if own else "Finds her"] if len(hiders) == 1 else each),
        ]
        rows = (list(self._row(enemy, hiders)) for enemy in enemies)
        self.grid.fill(headings, rows, grow=range(len(headings)) if len(hiders) == 1 else (0,))

    def _row(self, enemy: Character, hiders: list[Character]) -> Iterator[Cell]:
        campaign, rules, ids = self.campaign, self.rules.stealth, (enemy.id,)
        senses = {sense: campaign.passive(enemy, sense) for sense in rules.senses(enemy.deaf, enemy.blind)}
        yield Cell(enemy.name)
        yield Cell("/".join(map(str, senses.values())) or "–", tip=", ".join(f"{s} {n}" for s, n in senses.items()))
        if rules.observers_roll:
            feet = self.edits(lambda text: Edit(ids, (Number("distance", whole(text, "The distance")),)))
            yield Cell(str(campaign.position(enemy).distance), edit=feet, tip="How far away it is")
            flip = self.does(Edit(ids, (Flag("distracted", not enemy.distracted),)))
            yield Cell("No" if enemy.distracted else "Yes", act=flip, tip="Click if it is distracted, or no longer")
        for hider in hiders:
            hiding = self._hiding(hider)
            if not hiding or enemy.id in hiding.noticed:
                yield pill("Yes", "failure") if hiding else Cell("in view", "muted")
                continue
            finds = "–"
            with suppress(Refusal):
                finds = percent(ask(campaign, Search(ids, hider.id), force=True).headline)
            armed = self._search == (enemy.id, hider.id)
            search = partial(self._arm, None if armed else (enemy.id, hider.id))
            about = f"A search by {enemy.name} finds {hider.name}: {finds}. Click to set it up."
            doomed = hiding.exposed and enemy.id in (hiding.exposed_to or ids)
            word, tone = ("Soon", "weak") if doomed else ("No", "strong")
            if len(hiders) > 1:
                yield pill(f"{word} · {finds}", tone, search, armed, about)
            else:
                tip = "It will when her action ends. " * doomed + "Click if it notices her now."
                yield pill(word, tone, self.does(Reveal((hider.id,), enemy.id)), tip=tip)
                yield press(finds if rules.observers_roll else f"Search · {finds}", search, armed, about)

    def _fill_buttons(self, acting: list[Character]) -> None:
        first, ids = acting[0], tuple(who.id for who in acting)
        position = self.campaign.position(first)
        self.cover.fill(
            Chip(
                "No cover" if cover == "none" else cover.title(), self.does(Cover(ids, cover)), position.cover == cover
            )
            for cover in COVERS
        )
        hiding = [each for each in map(self._hiding, acting) if each]
        exposed = any(each.exposed for each in hiding)
        self.buttons.fill(
            (
                Chip("Noise", self.does(Noise(ids)) if hiding else None, tip="More than a whisper"),
                Chip("Attack", self.does(AttackFromHiding(first.id)) if position.hiding else None),
                Chip("Action ends", self.does(EndAction(ids))) if exposed else None,
                Chip("Reveal", self.does(Reveal(ids)) if hiding else None, tip="At once, to everyone"),
                Chip("How…", self._how, tip="Fast, sniping, after a diversion") if self.rules.stealth.stances else None,
                Chip("More…", partial(self._more, acting)),
            )
        )

    def _how(self) -> None:
        def flip(stance: str) -> None:
            self._stances, self._search = tuple(sorted({*self._stances} ^ {stance})), None
            self.refresh()
            self.throw.lead(focus=True)

        stances = self.rules.stealth.stances.items()
        pop_menu(self, (Chip(f"{s.title()} {value:+}", partial(flip, s), s in self._stances) for s, value in stances))

    def _more(self, acting: list[Character]) -> None:
        first, ids = acting[0], tuple(who.id for who in acting)
        suspected = self.campaign.position(first).suspected
        chips = [
            Chip("Hide again, with a new roll", partial(self._arm, again=True)),
            Chip("Cover is lost outside her own action", self.does(Cover(ids, "none", own_action=False))),
            Chip("Suspected", self.does(Edit(ids, (Flag("suspected", not suspected),))), suspected),
            Chip(f"Set the {self.rules.roles.stealth} total by hand…", partial(self._by_hand, ids)),
        ]
        if self.rules.stealth.has_hidden_keyword:
            chips.insert(1, Chip("Attack with the Hidden keyword", self.does(AttackFromHiding(first.id, keyword=True))))
        pop_menu(self, chips)

    def _by_hand(self, ids: tuple[int, ...]) -> None:
        form = Form(self.session, f"{self.rules.roles.stealth} total")
        total = form.line("Total", hint="empty for not hidden")
        form.plays(self, "Set", lambda: Edit(ids, (Number("hidden", maybe_whole(total.text(), "The total")),)))
