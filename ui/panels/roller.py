"""Who, which skill, what target, the dice, and the result."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from PySide6.QtCore import QTimer

from gmscreen.formatting import signed
from gmscreen.model.actions import Area
from gmscreen.model.events import Event
from gmscreen.model.scene import Prepared
from gmscreen.model.status import best_skill
from gmscreen.operations.cast import Edit
from gmscreen.operations.checks import Compare, RollCheck
from gmscreen.operations.fields import Flag
from gmscreen.players import sharing

from ..forms.cast import add_pc
from ..forms.dice import DiceForm
from ..session import Session
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Button, Chip, Chips, adding
from ..widgets.fields import Picker
from ..widgets.outcomes import Bands
from ..widgets.page import Panel
from ..widgets.result import ResultCard
from ..widgets.text import Text, nickname, short
from ..widgets.throw import Throw
from ..windows.correction import CorrectionWindow, can_correct

_LOOK_BACK = 30


class RollerPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._skill = self.rules.passives[0]
        self._prepared = ""
        self._shown: Event | None = None
        self.who, self.quick = Chips(gap=4), Chips(look="small", gap=3, one_line=True)
        self.skill = Picker("Skill", self._choose, most=40)
        self.throw, self.bands, self.card = Throw(self, inline=True), Bands(), ResultCard()
        self._offers, self._problem = Chips(look="small"), Text(tone="muted", wrap=True)
        self._share = Button(look="small")
        versus = Button("vs…", self.throw.options.choose_opponents, "An opposed roll", "small")
        aid = self._aid = Button("Aid…", self.throw.options.choose_helpers, "Aid another", "small")
        dice = Button("Dice…", partial(DiceForm, self), "Free dice, such as 2d6+1", "small")
        add(self.heading, 1, versus, aid, dice, self._share)
        pickers = row((self.skill, 1), self.throw.options.target)
        self._controls = boxed(column(pickers, self.quick, self.throw.options, self.bands, self._problem, self.throw))
        self.lay_out(self.who, self._controls, self.card, self.card.others, self._offers, 1)
        self.throw.adjusted.connect(self._show_odds)
        session.changed.connect(self._show_result)
        session.loaded.connect(self._load)

    def lead(self) -> None:
        self.throw.lead()

    def wake(self, awake: bool = True) -> None:
        super().wake(awake)
        self._show_result()

    def _check(self) -> Prepared | None:
        return next((check for check in self.campaign.scene.prepared if check.name == self._prepared), None)

    def _pick(self, ids: tuple[int, ...], alone: bool = False) -> None:
        if adding() and alone:
            self.session.toggle(ids[0])
        else:
            self.session.pick(ids)
        self.throw.lead(focus=True)

    def _choose(self, choice: str | Prepared, *, focus: bool = False) -> None:
        if isinstance(choice, Prepared):
            self._prepared = choice.name
            self._skill = best_skill(self.campaign, self.session.picked, choice.skills)
            self.throw.options.set(target=None, shifts=(), opponents=(), secret=None, when=())
        else:
            self._skill, check = choice, self._check()
            self._prepared = check.name if check and choice in check.skills else ""
            self.throw.options.set(opponents=(), when=(), task="")
        self.refresh()
        self.throw.lead(focus=focus)

    def _load(self, check: RollCheck) -> None:
        self._skill, self._prepared = check.skill, check.prepared
        self.throw.options.approach = check.approach
        self.session.pick(check.who)
        self.refresh()
        self.throw.lead(focus=self.awake)

    def _modifiers(self, skill: str) -> list[int]:
        return [self.campaign.modifier(who, skill) for who in self.session.picked]

    def _labelled(self, skill: str) -> str:
        each = self._modifiers(skill) or [0]
        return f"{skill} {signed(min(each))}" + f" to {signed(max(each))}" * (max(each) > min(each))

    def refresh(self) -> None:
        campaign, rules, ids, check = self.campaign, self.rules, self.session.ids, self._check()
        self._prepared = check.name if check else ""
        self.who.fill(self._people())
        self._controls.setVisible(bool(ids))
        self._aid.setVisible("aid" in rules.options)
        skills = dict.fromkeys(
            (*rules.skills_of(*(w.sheet for w in self.session.picked)), *rules.abilities, self._skill)
        )
        prepared = [(f"Prepared: {each.name}", each) for each in campaign.scene.prepared]
        self.skill.put([*((self._labelled(skill), skill) for skill in skills), *prepared], self._skill)
        self.quick.fill(self._shortcuts(check))
        request = RollCheck(ids, self._skill, self._prepared) if ids else None
        self.throw.arm(request, "Roll", self._skill, check.target if check else None)
        self._show_odds()

    def _people(self) -> Iterator[Chip]:
        party, ids = self.campaign.party, self.session.ids
        if not self.campaign.present:
            yield Chip("Add a PC to roll for", partial(add_pc, self))
        for who in {each.id: each for each in (*party, *self.session.picked[:8])}.values():
            about = f"{who.name}. Hold Shift to pick several."
            yield Chip(nickname(who.name), partial(self._pick, (who.id,), True), who.id in ids, about)
        if len(everyone := tuple(pc.id for pc in party)) > 1:
            yield Chip("Party", partial(self._pick, everyone), ids == everyone)

    def _shortcuts(self, loaded: Prepared | None) -> Iterator[Chip]:
        """The scene's prepared checks, and then what these characters are best at."""
        for check in self.campaign.scene.prepared:
            act = self._unload if check == loaded else partial(self._choose, check, focus=True)
            yield Chip(f"★ {short(check.name, 20)}", act, check == loaded, f"Prepared: {check.name}")
        own = {skill for who in self.session.picked for skill in who.sheet.skills}
        best = sorted(own, key=lambda skill: (-sum(self._modifiers(skill)), skill))
        for skill in dict.fromkeys((self.rules.passives[0], *best[:7])):
            yield Chip(short(skill, 18), partial(self._choose, skill, focus=True), skill == self._skill, skill)

    def _unload(self) -> None:
        self._prepared = ""
        self.refresh()
        self.throw.lead()

    def _show_odds(self) -> None:
        odds, plan, sides = self.throw.odds, self.throw.plan, self.throw.options.approach.opponents
        self.bands.put(odds.shares if odds else {})
        self.bands.setVisible(odds is not None)
        self._problem.put("" if odds else self.throw.problem)
        self._problem.setVisible(odds is None)
        offers = []
        if self._skill in self.rules.abilities and len(rivals := (*self.session.ids, *(s.who[0] for s in sides))) > 1:
            offers.append(Chip("No luck: compare the scores", self.does(Compare(rivals, self._skill))))
        if wary := self._suspicious({attempt.who.id for attempt in plan.rollers}):
            offers.append(Chip("Mark as suspected", self.does(Edit(wary, (Flag("suspected"),)))))
        self._offers.fill(offers)
        self._offers.setVisible(bool(offers))

    def _suspicious(self, picked: set[int]) -> tuple[int, ...]:
        """Those of them whose last check may have made someone suspicious."""
        if self._shown is None or self._shown.area is not Area.CHECK:
            return ()
        campaign = self.campaign
        return tuple(
            roll.who.id
            for roll in self._shown.rollers
            if roll.who.id in picked
            and roll.outcome
            and self.rules.arouses_suspicion(roll.skill, roll.outcome)
            and not campaign.position(campaign.cast[roll.who.id]).suspected
        )

    def _show_result(self) -> None:
        if not self.awake:
            return
        game = self.session.game
        line = next((line for line in islice(game.log(), _LOOK_BACK) if line.counts and line.entry.event.rolls), None)
        event = line.entry.event if line else None
        correct = partial(self.open, CorrectionWindow, line.entry.number) if line and can_correct(game, line) else None
        self.card.correct.fill(Chip("Correct…", correct, tip="Give this roll other dice, or retract it"))
        self.card.correct.setVisible(correct is not None)
        if event != self._shown:
            # With a big party the card can be below the fold, and it is the answer.
            QTimer.singleShot(0, self, partial(self.scroll_to, self.card))
        self._shown = event
        self.card.put(event)
        share = self.shows(lambda: sharing.result(self.campaign, event)) if event else None
        self._share.fill(Chip("Show result", share, tip="Show the players this result"))
        self._show_odds()
