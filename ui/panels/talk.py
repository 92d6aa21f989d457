"""Talking to an NPC: the ladder, every approach with its target and odds, what sways them, and what was said."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent

from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.features.cast.fields import Number, Word
from gmscreen.features.cast.roster import Edit
from gmscreen.features.talk.attitude import StepBack, Sway, Talk
from gmscreen.features.talk.contests import TalkContest, level
from gmscreen.features.talk.conversations import NewConversation
from gmscreen.features.talk.listeners import past_hearing
from gmscreen.features.talk.words import exchange, lowest_totals
from gmscreen.features.tasks.senses import Ask
from gmscreen.formatting import day_and_time, percent, signed
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.odds.question import ask
from gmscreen.players import sharing
from gmscreen.rules.book import HouseRule
from gmscreen.table.roles import may_ask

from .. import theme
from ..forms.cast import add_npc, add_pc
from ..session import Session
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Button, Chip, Chips, pop_menu
from ..widgets.cells import Cell, pill
from ..widgets.drawn import Ladder, pips
from ..widgets.fields import Picker, maybe_whole, whole
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.nicknames import nicknames_of
from ..widgets.page import Panel
from ..widgets.text import Text

Try = Talk | TalkContest
_ROOMY = 17  # the height, in heights of the text, from which the notes are shown whole
_SWAYS = {1: "Works well", 0: "As usual", -1: "Works badly"}


def _marked(text: str, sway: int) -> str:
    if sway > 0:
        return f"{text} ▲"
    return f"{text} ▼" if sway < 0 else text


class TalkPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._speaker = Picker("Speaker", self._choose_speaker, 8)
        self._npc = Picker("NPC", self._choose_npc, 9)
        more = Button("More…", self._more, look="small")
        self._pair = boxed(row(self._speaker, Text("→", "muted"), self._npc, more, gap=3))
        add(self.heading, 1, self._pair)

        self._empty = Chips()
        self.ladder = Ladder(self._set_step)
        self._line = Text(tone="muted")
        self._progress = Text(tone="accent")
        self._notes = Text(wrap=True)
        self._approaches = Grid("Approaches", 4)
        self._totals = Text(tone="muted", wrap=True)
        self._sways = Chips(look="small", gap=3)
        self._actions = Chips(look="small", gap=3)
        self._history = Grid("Said before", 2)
        self._talk = boxed(
            column(
                self.ladder,
                row((self._line, 1), self._progress),
                self._notes,
                self._approaches,
                self._totals,
                row(Text("Sways", "muted"), (self._sways, 1)),
                self._actions,
                (self._history, 99),
                1,
                gap=3,
            )
        )
        self.lay_out(self._empty, (self._talk, 99), 1)

    @property
    def speaker(self) -> Character | None:
        return self.session.roles.speaker(self.campaign)

    @property
    def _is_roomy(self) -> bool:
        return self.height() > theme.em(_ROOMY)

    def watches(self) -> object:
        return self.session.for_trackers, self._is_roomy

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.catch_up()

    def lead(self) -> None:
        self.session.load_usual(Area.TALK)

    def refresh(self) -> None:
        speaker = self.speaker
        npc = self.session.npc
        self._talk.setVisible(bool(speaker and npc))
        self._pair.setVisible(bool(speaker and npc))
        self._empty.setVisible(not (speaker and npc))
        if speaker is None:
            self._empty.fill([Chip("Add a PC to do the talking", partial(add_pc, self))])
            return
        if npc is None:
            self._empty.fill([Chip("Add an NPC to talk to", partial(add_npc, self))])
            return
        names = nicknames_of((*self.campaign.party, *self.campaign.npcs_here))
        self._speaker.put(((names[pc.id], pc.id) for pc in self.campaign.party), speaker.id)
        self._npc.put(((names[each.id], each.id) for each in self.campaign.npcs_here), npc.id)
        self._show_standing(npc)
        if self.rules.talk.objectives:
            self._show_objectives(speaker, npc)
        else:
            self._show_skills(speaker, npc)
        self._sways.fill(self._sway_chip(npc, way) for way in self.rules.talk.ways)
        self._actions.fill(self._action_chips(npc))
        self._show_history(npc)

    def _show_standing(self, npc: Character) -> None:
        talk = self.rules.talk
        attitude = self.campaign.attitude(npc)
        standing = npc.standing
        self.ladder.put(talk.ladder, attitude, talk.tone(attitude))
        if reason := past_hearing(self.campaign, npc):
            self._line.put(reason, "failure")
        elif standing.fear:
            self._line.put(f"Cowed for now, and {standing.fear.afterwards} afterwards.", "weak")
        elif npc.notes and not self._is_roomy:
            self._line.put(" ".join(npc.notes.split()), "muted")
        else:
            self._line.put(talk.cost(attitude), "muted")
        self._notes.put(npc.notes)
        self._notes.setVisible(bool(npc.notes) and self._is_roomy)
        word = "resolved" if standing.progress >= talk.resolves_at else "progress"
        self._progress.put(f"{word} {pips(min(standing.progress, talk.resolves_at), talk.resolves_at)}")
        self._progress.setVisible(bool(talk.resolves_at))
        self._totals.put(f"Lowest totals: {lowest_totals(talk, attitude)}")
        self._totals.setVisible(not talk.has_target)

    def _show_history(self, npc: Character) -> None:
        tone = self.rules.talk.tone
        rows = (
            [Cell(exchange(said)), Cell(said.attitude, tone(said.attitude)), Cell(day_and_time(said.clock), "muted")]
            for said in reversed(npc.standing.history)
        )
        self._history.fill(("Said before", "", ""), rows, left=(0, 1, 2))
        self._history.setVisible(bool(npc.standing.history))

    # The approaches

    def _show_objectives(self, speaker: Character, npc: Character) -> None:
        """A row for each skill, and a column for each objective."""
        talk = self.rules.talk
        rows = []
        for skill in talk.skills:
            cells = [self._skill_cell(speaker, skill)]
            for objective in talk.objectives:
                request = Talk(speaker.id, npc.id, skill, objective)
                sway = npc.standing.sways.get(skill, 0) + npc.standing.sways.get(objective, 0)
                cells.append(self._odds_cell(request, sway))
            rows.append(cells)
        headings = [""]
        for objective in talk.objectives:
            needed = self._needed(Talk(speaker.id, npc.id, talk.skills[0], objective))
            headings.append(f"{objective.title()} {needed}")
        self._approaches.fill(headings, rows, grow=range(1, len(headings)))

    def _show_skills(self, speaker: Character, npc: Character) -> None:
        """A row for each approach."""
        talk = self.rules.talk
        if not talk.moves_attitude:
            self._show_urgings(speaker, npc)
            return
        (skill,) = talk.skills
        usual = Talk(speaker.id, npc.id, skill)
        needs = f"DC {self._needed(usual)}"
        target = Cell(needs, "muted")
        if npc.standing.tried:
            second_try = "no second try" if talk.second_try == "forbidden" else "a second try"
            target = Cell(f"{needs} · {second_try}", "weak")
        rows = [self._row(usual, self._skill_cell(speaker, skill), target)]
        for contested in talk.contests:
            request = TalkContest(speaker.id, npc.id, contested)
            rows.append(self._row(request, self._skill_cell(speaker, contested), self._resistance(request)))
        if talk.rushed is not None:
            label = Cell(f"Rushed {signed(self.campaign.modifier(speaker, skill) + talk.rushed)}")
            rows.append(self._row(replace(usual, rushed=True), label, Cell(f"{needs}, in one round", "muted")))
        self._approaches.fill(untitled(3), rows, grow=(1,))

    def _show_urgings(self, speaker: Character, npc: Character) -> None:
        rebuffed = {
            rebuff.skill: day_and_time(rebuff.until)
            for rebuff in npc.standing.rebuffs
            if rebuff.who == speaker.id and rebuff.until > self.campaign.clock
        }
        rows = []
        for skill in self.rules.talk.skills:
            request = Talk(speaker.id, npc.id, skill)
            target = Cell(f"DC {self._needed(request)}", "muted")
            if skill in rebuffed:
                target = Cell(f"not until {rebuffed[skill]}", "weak")
            rows.append(self._row(request, self._skill_cell(speaker, skill), target))
        self._approaches.fill(untitled(3), rows, grow=(1,))

    def _row(self, request: Try, label: Cell, target: Cell) -> list[Cell]:
        odds = self._odds_cell(request, self.campaign.cast[request.npc].standing.sways.get(request.skill, 0))
        return [label._replace(act=odds.act), target._replace(act=odds.act), odds]

    def _skill_cell(self, speaker: Character, skill: str) -> Cell:
        return Cell(f"{skill} {signed(self.campaign.modifier(speaker, skill))}")

    def _needed(self, request: Talk) -> int:
        """The lowest total that succeeds."""
        (attempt,) = request.plan(self.campaign, planning(force=True)).rollers
        return min(band.lowest for band in attempt.check.bands if band.outcome.success)

    def _resistance(self, request: TalkContest) -> Cell:
        (side,) = request.plan(self.campaign, planning(force=True)).opponents
        modifier = signed(side.check.modifier)
        if request.contest(self.campaign).adds_level:
            return Cell(f"against nerve {modifier}", "muted", tip=f"d20 + level {level(side.who)} + {side.front}")
        return Cell(f"against {side.front} {modifier}", "muted")

    def _odds_cell(self, request: Try, sway: int) -> Cell:
        """The approach that is in the tray is lit, and its odds count the tray's options."""
        held = self.session.holds(request)
        load = self.loads(request, "attitude")
        try:
            odds = ask(self.campaign, self.session.roll if held and self.session.roll else request, force=True)
        except Refusal as refusal:
            return Cell("–", "muted", act=load, on=held, tip=str(refusal))
        text = _marked(percent(odds.headline), sway)
        return pill(text, theme.chance_tone(float(odds.headline)), load, held, odds.text)

    def _choose_speaker(self, who: int) -> None:
        self.session.assign("speaker", who)
        self.lead()

    def _choose_npc(self, who: int) -> None:
        self.session.select([who])
        self.lead()

    # What is set by hand

    def _set_step(self, step: str) -> None:
        if npc := self.session.npc:
            self.play(Edit((npc.id,), (Word("attitude", step),)))

    def _sway_chip(self, npc: Character, way: str) -> Chip:
        now = npc.standing.sways.get(way, 0)
        choices = [Chip(text, self.does(Sway((npc.id,), way, sway)), sway == now) for sway, text in _SWAYS.items()]
        return Chip(_marked(way.title(), now), partial(pop_menu, self._sways, choices), bool(now), _SWAYS[now])

    def _action_chips(self, npc: Character) -> list[Chip]:
        chips = []
        insight = self.rules.roles.insight
        if insight in self.rules.questions:
            chips.append(Chip(f"{insight} question…", self._offer_questions))
        chips.append(Chip("New conversation", self.does(NewConversation())))
        if npc.standing.progress:
            chips.append(Chip("Lose a step", self.does(StepBack(npc.id)), tip="Take a step of progress back"))
        if npc.standing.fear:
            chips.append(Chip("End the fear", partial(self._set_step, npc.standing.fear.afterwards)))
        return chips

    def _offer_questions(self) -> None:
        """A menu of the questions, whole, and of those who may still ask one."""
        skill = self.rules.roles.insight
        able = may_ask(self.campaign, skill)
        asker = self.session.roles.asker(self.campaign, skill)
        if asker is None:
            self.notice.tell("Everyone has asked a question.", Chip("New conversation", self.does(NewConversation())))
            return
        chips: list[Chip | None] = []
        for number, text in enumerate(self.rules.questions[skill].texts, 1):
            chips.append(Chip(text, self.loads(Ask(asker.id, skill, number), skill)))
        chips.append(None)
        names = nicknames_of(able)
        for pc in able:
            text = f"{names[pc.id]} asks, at {signed(self.campaign.modifier(pc, skill))}"
            chips.append(Chip(text, partial(self._choose_asker, pc.id), pc.id == asker.id))
        pop_menu(self._actions if self._is_roomy else self._pair, chips)

    def _choose_asker(self, who: int) -> None:
        self.session.assign("asker", who)
        self._offer_questions()

    def _more(self) -> None:
        npc = self.session.npc
        if npc is None:
            return
        talk = self.rules.talk
        chips: list[Chip | None] = [*self._action_chips(npc), None]
        chips.append(Chip("Show the players this ladder", self.shows(lambda: sharing.ladder(self.campaign, npc.id))))
        chips.append(Chip("Reword what help costs…", partial(self._reword, self.campaign.attitude(npc))))
        if talk.resolves_at:
            chips.append(Chip("Set the progress…", partial(self._set_progress, npc)))
        if any(contest.adds_level for contest in talk.contests.values()):
            chips.append(Chip("Set the level or Hit Dice…", partial(self._set_level, npc)))
        pop_menu(self._pair, chips)

    def _reword(self, attitude: str) -> None:
        form = Form(self.session, "What help costs")
        line = form.line(attitude, self.rules.talk.cost(attitude))
        form.plays(self, "Set", lambda: SetRules((HouseRule("help-cost", attitude, (line.text(),)),)))

    def _set_progress(self, npc: Character) -> None:
        form = Form(self.session, "Progress")
        steps = form.line("Progress", str(npc.standing.progress))
        form.plays(self, "Set", lambda: Edit((npc.id,), (Number("progress", whole(steps.text(), "Progress")),)))

    def _set_level(self, npc: Character) -> None:
        form = Form(self.session, "Level or Hit Dice")
        line = form.line("Level", str(level(npc)))
        form.plays(self, "Set", lambda: Edit((npc.id,), (Number("level", maybe_whole(line.text(), "Level")),)))
