"""An NPC's ladder, and this speaker's odds with each skill and objective."""

from functools import partial

from gmscreen.errors import Refusal
from gmscreen.formatting import day_and_time, percent, signed
from gmscreen.model.character import Character
from gmscreen.odds.question import ask
from gmscreen.operations.cast import Edit
from gmscreen.operations.catalogue import Together
from gmscreen.operations.fields import Number, Word
from gmscreen.operations.house import SetRules
from gmscreen.operations.senses import NewConversation
from gmscreen.operations.talk import StepBack, Sway, Talk
from gmscreen.players import sharing
from gmscreen.rules.book import HouseRule
from gmscreen.rules.talk import TalkRules
from gmscreen.wording.talk import exchange

from .. import theme
from ..forms.cast import add_npc, add_pc
from ..session import Session
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Button, Chip, Chips, pop_menu
from ..widgets.cells import Cell, pill
from ..widgets.drawn import Ladder, pips
from ..widgets.fields import Picker, whole
from ..widgets.form import Form
from ..widgets.grid import Grid
from ..widgets.page import Panel, Window
from ..widgets.text import Text
from ..widgets.throw import Throw

_ROOMY = 20  # the height, in lines of text, at which the history fits under the rest


def _history(grid: Grid, npc: Character, talk: TalkRules) -> None:
    rows = (
        [Cell(day_and_time(turn.clock), "muted"), Cell(exchange(turn)), Cell(turn.attitude, talk.tone(turn.attitude))]
        for turn in reversed(npc.standing.history)
    )
    grid.fill(("History", "", ""), rows, grow=(1,), left=(0, 1, 2))


class HistoryWindow(Window):
    extent = (48, 24)

    def __init__(self, session: Session, npc: Character) -> None:
        super().__init__(session, f"Talks with {npc.name}")
        _history(grid := Grid("History"), npc, self.rules.talk)
        self.lay_out(grid if npc.standing.history else Text("Nobody has talked to them yet.", "muted"), 1)


class AttitudePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choice = ("", "")
        self.speaker, self.npc = (Picker(name, lambda who: session.pick([who]), 10) for name in ("Speaker", "NPC"))
        self.ladder, self.grid, self.history = Ladder(self._set_step), Grid("Chance to improve", 3), Grid("History", 0)
        self._cost, self.progress = Text(tone="muted"), Text(tone="accent")
        self._setback, self._empty = Button(look="small"), Chips()
        self.throw = Throw(self)
        self.throw.adjusted.connect(self._fill_grid)
        self._pair = boxed(row(self.speaker, Text("→", "muted"), self.npc, Button("More…", self._more, look="small")))
        add(self.heading, 1, self._pair)
        line = row((self._cost, 1), self._setback, self.progress)
        self._talk = boxed(column(self.ladder, line, self.grid, self.throw, gap=4))
        self.lay_out(self._empty, self._talk, (self.history, 9), 1)

    def lead(self) -> None:
        self.throw.lead()

    def resizeEvent(self, event: object) -> None:
        self.history.setVisible(self.height() > theme.em(_ROOMY))

    def refresh(self) -> None:
        campaign, ladder, speaker, npc = self.campaign, self.rules.talk, self.session.pc, self.session.npc
        for part in (self._talk, self._pair):
            part.setVisible(bool(speaker and npc))
        self._empty.setVisible(not (speaker and npc))
        if not (speaker and npc):
            wanted = Chip("Add an NPC to talk to", partial(add_npc, self))
            self._empty.fill([wanted if speaker else Chip("Add a PC to do the talking", partial(add_pc, self))])
            self.history.fill((), ())
            self.throw.arm(None)
            return
        self.speaker.put(((pc.name, pc.id) for pc in campaign.party), speaker.id)
        self.npc.put(((each.name, each.id) for each in campaign.npcs_here), npc.id)
        attitude, standing = campaign.attitude(npc), npc.standing
        self.ladder.put(ladder.ladder, attitude, ladder.tone(attitude))
        self._cost.put(ladder.cost(attitude))
        word = "resolved" if standing.progress >= ladder.resolves_at else "progress"
        self.progress.put(f"{word} {pips(standing.progress, ladder.resolves_at)}" if ladder.resolves_at else "")
        self._setback.fill(Chip("Lose a step", self.does(StepBack(npc.id)), tip="Take a step of progress back"))
        self._setback.setVisible(any(turn.setback for turn in standing.history[-1:]))
        if self._choice[0] not in ladder.skills:
            self._choice = ladder.skills[0], self._ways()[0]
        skill, way = self._choice
        self.throw.arm(self._request(skill, way), way.title() if ladder.objectives else "Talk", "attitude")
        self._fill_grid()
        _history(self.history, npc, ladder)

    def _ways(self) -> tuple[str, ...]:
        return self.rules.talk.objectives or ("unhurried", "rushed")

    def _request(self, skill: str, way: str) -> Talk:
        speaker, npc = self.session.pc, self.session.npc
        assert speaker and npc
        objective = way if way in self.rules.talk.objectives else ""
        return Talk(speaker.id, npc.id, skill, objective, way == "rushed", approach=self.throw.options.approach)

    def _fill_grid(self) -> None:
        if speaker := self.session.pc:
            rows = (
                [
                    Cell(f"{skill} {signed(self.campaign.modifier(speaker, skill))}"),
                    *(self._cell(skill, w) for w in self._ways()),
                ]
                for skill in self.rules.talk.skills
            )
            self.grid.fill(("To improve", *map(str.title, self._ways())), rows, grow=range(1, 4))

    def _cell(self, skill: str, way: str) -> Cell:
        request, choose = self._request(skill, way), partial(self._choose, skill, way)
        try:
            odds = ask(self.campaign, request, force=True)
        except Refusal as refusal:
            return Cell("–", "muted", act=choose, tip=str(refusal))
        sways = self.campaign.cast[request.npc].standing.sways
        level = sways.get(skill, 0) + sways.get(way, 0)
        text = percent(odds.headline) + (" adv" if level > 0 else " dis" if level < 0 else "")
        return pill(text, theme.chance_tone(float(odds.headline)), choose, self._choice == (skill, way), odds.text)

    def _choose(self, skill: str, way: str) -> None:
        self._choice = skill, way
        self.refresh()
        self.throw.lead(focus=True)

    def _set_step(self, step: str) -> None:
        if npc := self.session.npc:
            self.play(Edit((npc.id,), (Word("attitude", step),)))

    def _more(self) -> None:
        if npc := self.session.npc:
            counted, asks = self.rules.talk.resolves_at, self.rules.questions
            chips = (
                Chip("Show the players this ladder", self.shows(lambda: sharing.ladder(self.campaign, npc.id))),
                Chip("What sways them…", partial(self._sways, npc)),
                Chip("History", partial(self.open, HistoryWindow, npc)),
                Chip("Reword what help costs…", partial(self._reword, self.campaign.attitude(npc))),
                *[Chip("Set the progress…", partial(self._set_progress, npc))] * bool(counted),
                *[Chip("Begin a new conversation", self.does(NewConversation()))] * bool(asks),
            )
            pop_menu(self, chips)

    def _sways(self, npc: Character) -> None:
        form, ladder, sways = Form(self.session, "What sways them", npc.name), self.rules.talk, npc.standing.sways
        levels = (("As usual", 0), ("Works well", 1), ("Works badly", -1))
        pickers = {w: form.pick(w.title(), levels, sways.get(w, 0)) for w in (*ladder.skills, *ladder.objectives)}

        def make() -> Together:
            changed = (Sway((npc.id,), w, p.value) for w, p in pickers.items() if p.value != sways.get(w, 0))
            return Together(f"What sways {npc.name}", tuple(changed))

        form.plays(self, "Set", make)

    def _reword(self, attitude: str) -> None:
        form = Form(self.session, "What help costs")
        line = form.line(attitude, self.rules.talk.cost(attitude))
        form.plays(self, "Set", lambda: SetRules((HouseRule("help-cost", attitude, (line.text(),)),)))

    def _set_progress(self, npc: Character) -> None:
        form = Form(self.session, "Progress")
        steps = form.line("Progress", str(npc.standing.progress))
        form.plays(self, "Set", lambda: Edit((npc.id,), (Number("progress", whole(steps.text(), "Progress")),)))
