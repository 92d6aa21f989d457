"""Talking to an NPC: the ladder, the odds of every approach, and what was said before."""

from collections.abc import Iterable

from gmscreen.features.talk.attitude import Talk
from gmscreen.features.talk.contests import TalkContest
from gmscreen.features.talk.listeners import past_hearing
from gmscreen.features.talk.prospects import Prospect, SocialRoll, basis, prospect
from gmscreen.model.actions import Area
from gmscreen.model.character import Character
from gmscreen.table import usual_rolls

from ...session import Session
from ...widgets.arranging import add, boxed, column, row
from ...widgets.board import INSET, Board, BoardCaption, BoardText, BoardTile, text_width
from ...widgets.buttons import Button, Chip, MenuItem, pop_menu
from ...widgets.page import Panel
from ...widgets.text import RIGHT, Text, section, short
from ...widgets.tracking import Guidance, KeptOdds, inset
from .approaches import Approaches
from .history import SaidBefore
from .ladder import Ladder, ProgressPips
from .menus import TalkMenus

_LEGEND = "▲ sways  ▼ galls"


class TalkPanel(Panel):
    """It follows the session's speaker and NPC. A roll that concerns neither costs it one comparison."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._menus = TalkMenus(self)
        self._odds = KeptOdds(self, self._fill)
        self._show = self.show_button("this ladder", self._menus.card)
        add(self.heading, 1, self._show)

        self._guidance = Guidance(self)
        self._npc = Button(look="name").may_shrink()
        self._progress = ProgressPips()
        self._notes = Text(tone="muted")
        self._after = section(align=RIGHT)
        self._costs = boxed(inset(section("What help costs"), (self._after, 1), top=7))
        self.ladder = Ladder(self._menus.set_attitude)
        self._speaker = Board("Speaker and sways", (1.6, 2.3))
        self._approaches = Approaches(self, self._prospect_of)
        self._question = Button(look="quiet").may_shrink()
        self._history = SaidBefore()
        self._talk = boxed(
            column(
                row(self._npc, 1, self._progress),
                inset((self._notes, 1)),
                self._costs,
                self.ladder,
                self._speaker,
                self._approaches,
                row(self._question, 1),
                (self._history, 1),
                gap=2,
            )
        )
        self.frame.setContentsMargins(14 - INSET, 0, 14 - INSET, 4)
        self.lay_out(self._guidance, (self._talk, 999), 1)

    def menu(self) -> Iterable[MenuItem]:
        return self._menus.whole()

    def lead(self) -> None:
        self.session.load_usual(Area.TALK)

    def _loaded(self) -> SocialRoll | None:
        roll = self.session.roll
        return roll if isinstance(roll, Talk | TalkContest) else None

    def _basis(self) -> object:
        speaker = self._menus.speaker
        npc = self.session.npc
        if speaker is None or npc is None:
            return speaker is None, npc is None
        loaded = self._loaded()
        involves_others = loaded and (loaded.approach.helpers or loaded.approach.opponents)
        return basis(self.campaign, speaker, npc), self.campaign.present if involves_others else None

    def watches(self) -> object:
        return self._basis(), self._loaded()

    def refresh(self) -> None:
        self._odds.refresh(self._basis())

    def _prospect_of(self, roll: SocialRoll) -> Prospect | None:
        """The odds of the loaded approach count the options that the roller has given it."""
        loaded = self._loaded()
        return self._odds.get(prospect, loaded if loaded and self.session.holds(roll) else roll)

    def _fill(self) -> None:
        speaker = self._menus.speaker
        npc = self.session.npc
        for part in (self._talk, self._show):
            part.setVisible(bool(speaker and npc))
        if speaker is None:
            self._guidance.ask_for("a PC", "Talk needs a speaker, and the party has nobody here who can speak.")
        elif npc is None:
            self._guidance.ask_for("an NPC", "Nobody is here to talk to. An NPC needs only a name.")
        else:
            self._guidance.hide()
            for living in (self._costs, self.ladder, self._speaker, self._approaches):
                living.setVisible(npc.health.life != "dead")
            self._fill_npc(npc)
            self._fill_ladder(speaker, npc)
            self._fill_speaker(speaker, npc)
            self._approaches.put(speaker, npc)
            self._history.put(self.rules.talk, npc.standing.history)

    def _fill_npc(self, npc: Character) -> None:
        self._npc.fill(Chip(npc.name, self._choose_npc, tip="Choose whom the party talks to", icon="chevron-down"))
        self._progress.put(npc.standing.progress, self.rules.talk.resolves_at)
        fear = npc.standing.fear
        if reason := past_hearing(self.campaign, npc):
            self._notes.put(reason, "failure")
        elif fear:
            self._notes.put(f"Cowed for now, and {fear.afterwards} afterwards.", "weak")
        else:
            self._notes.put(" ".join(npc.notes.split()), "muted")
        self._fill_question(npc)

    def _fill_question(self, npc: Character) -> None:
        """The one lesser action is the Insight question or, under rules that have none, what ends a talk."""
        insight = self.rules.roles.insight
        if insight in self.rules.questions:
            about = "Each PC may roll for one question in a conversation. Sensing a lie spends none."
            text = f"Ask an {insight} question, or sense a lie"
            chip = Chip(text, self._choose_question, tip=about, icon="circle-question-mark")
        elif npc.standing.fear:
            chip = self._menus.end_fear(npc.standing.fear)
        else:
            chip = self._menus.new_conversation()
        self._question.fill(chip._replace(tone="muted"))

    def _fill_ladder(self, speaker: Character, npc: Character) -> None:
        """The chances are those of the loaded roll or, if that is not a talk, of the speaker's usual approach."""
        loaded = self._loaded()
        roll = usual_rolls.of_talk(self.campaign, speaker, npc, loaded)
        found = self._prospect_of(roll) if isinstance(roll, Talk | TalkContest) else None
        if not self.rules.talk.moves_attitude:
            self._after.put("Yours to move")
        elif isinstance(roll, Talk) and not loaded:
            self._after.put(f"After {roll.skill}")
        else:
            self._after.put("After this roll")
        self.ladder.put(self.rules.talk, self.campaign.attitude(npc), found.landings if found else {})

    def _fill_speaker(self, speaker: Character, npc: Character) -> None:
        who = BoardTile(BoardCaption(f"{short(speaker.name)}’s approach"), self._choose_speaker, "Choose who speaks")
        legend = BoardText(_LEGEND, tone="muted", scale=0.85, align=RIGHT)
        sways = BoardTile(legend, self._choose_sways, f"Say what works well or badly on {npc.name}")
        self._speaker.fill([[who, sways]], (0, text_width(_LEGEND, 0.85) + 2 * INSET))

    def _choose_npc(self) -> None:
        pop_menu(self, self._menus.npcs())

    def _choose_speaker(self) -> None:
        self._speaker.drop_menu(self._menus.speakers())

    def _choose_sways(self) -> None:
        self._speaker.drop_menu(self._menus.sways())

    def _choose_question(self) -> None:
        pop_menu(self, self._menus.questions())
