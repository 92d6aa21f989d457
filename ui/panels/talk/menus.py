"""The Attitude panel's menus. What only a choice from them needs is imported then, to keep the start quick."""

from collections.abc import Iterator
from functools import partial

from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck, pickpocketing
from gmscreen.features.talk.attitude import StepBack, Sway, Talk, ways_to_talk
from gmscreen.features.talk.conversations import NewConversation
from gmscreen.features.talk.prospects import single_approaches
from gmscreen.formatting import signed
from gmscreen.model.actions import Area
from gmscreen.model.character import Character, Fear
from gmscreen.players.cards import Card
from gmscreen.table.roles import may_ask

from ...widgets.buttons import Act, Chip, MenuItem, Submenu
from ...widgets.page import Page
from ...widgets.tracking import rule_item

_SWAYS = {1: "▲ Sways: it works well", 0: "As usual", -1: "▼ Galls: it works badly"}


class TalkMenus:
    """It reads only the session, so it works while the panel is out of sight."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._session = page.session

    @property
    def speaker(self) -> Character | None:
        return self._session.roles.speaker(self._page.campaign)

    def whole(self) -> Iterator[MenuItem]:
        speaker = self.speaker
        npc = self._session.npc
        if speaker and npc:
            yield from self._rolls(speaker, npc)
            yield None
            yield from self._settings(npc)
            yield None
            yield Chip("What was said before…", partial(self._show_history, npc))
            yield Chip("Show the players this ladder", self._page.show_on_click(self.card), icon="monitor")
        yield Chip("Reword what help costs…", self._reword_costs)
        yield rule_item(self._session, "Read the rule for attitudes", "attitude")

    def _rolls(self, speaker: Character, npc: Character) -> Iterator[MenuItem]:
        rules = self._page.rules
        yield Submenu("Talk to", self.npcs())
        yield Submenu("Who speaks", self.speakers())
        yield Submenu("Try an approach", self._approaches(speaker, npc))
        if rules.roles.insight in rules.questions:
            yield Submenu(f"Ask an {rules.roles.insight} question", self.questions())
        if thief := self._session.pc:
            pockets = []
            for is_aware, state in ((False, "unaware"), (True, "aware")):
                roll = pickpocketing(self._page.campaign, thief.id, npc.id, is_aware=is_aware)
                pockets.append(
                    Chip(f"{thief.name} steals from {npc.name}, who is {state}", self._page.load_on_click(roll))
                )
            yield Submenu("Pick a pocket", pockets)
        yield self.new_conversation()

    def _settings(self, npc: Character) -> Iterator[MenuItem]:
        rules = self._page.rules.talk
        now = self._page.campaign.attitude(npc)
        steps = [Chip(step, partial(self.set_attitude, step), step == now) for step in reversed(rules.ladder)]
        yield Submenu("Set the attitude", steps)
        yield Submenu("What sways or galls", self.sways())
        if npc.standing.fear:
            yield self.end_fear(npc.standing.fear)
        if rules.resolves_at:
            yield Chip(
                "Lose a step of progress", self._page.play_on_click(StepBack(npc.id)) if npc.standing.progress else None
            )
            yield Chip("Set the progress…", partial(self._set_progress, npc))
        if any(contest.adds_level for contest in rules.contests.values()):
            yield Chip("Set the level or Hit Dice…", partial(self._set_level, npc))

    def npcs(self) -> list[MenuItem]:
        campaign = self._page.campaign
        now = self._session.npc

        def state(npc: Character) -> str:
            return "Dead" if npc.health.life == "dead" else campaign.attitude(npc)

        return [
            Chip(
                f"{npc.name} · {state(npc)}",
                partial(self._turn_to, npc.id),
                npc is now,
            )
            for npc in campaign.npcs_here
            if not npc.vehicle
        ]

    def _turn_to(self, npc: int) -> None:
        self._session.select([npc])
        self._session.load_usual(Area.TALK)

    def speakers(self) -> list[MenuItem]:
        now = self.speaker
        return [Chip(pc.name, partial(self._let_speak, pc.id), pc is now) for pc in self._page.campaign.party]

    def _let_speak(self, who: int) -> None:
        self._session.assign("speaker", who)
        self._session.load_usual(Area.TALK)

    def _approaches(self, speaker: Character, npc: Character) -> list[MenuItem]:
        campaign = self._page.campaign
        loads = partial(self._page.load_on_click, subject="attitude")
        if campaign.rules.talk.objectives:
            ways = ways_to_talk(campaign)
            return [Chip(name, loads(Talk(speaker.id, npc.id, skill, aim))) for name, skill, aim in ways]
        return [Chip(name, loads(roll)) for name, _, roll in single_approaches(campaign, speaker.id, npc.id)]

    def sways(self) -> list[MenuItem]:
        npc = self._session.npc
        return [self._sway(npc, way) for way in self._page.rules.talk.ways] if npc else []

    def _sway(self, npc: Character, way: str) -> Submenu:
        now = npc.standing.sways.get(way, 0)
        chips = [
            Chip(text, self._page.play_on_click(Sway((npc.id,), way, sway)), sway == now)
            for sway, text in _SWAYS.items()
        ]
        return Submenu(way.title(), chips)

    def questions(self) -> list[MenuItem]:
        """The questions for whoever asks next, and then the same for each other PC who still has one."""
        campaign = self._page.campaign
        skill = campaign.rules.roles.insight
        asker = self._session.roles.asker(campaign, skill)
        if asker is None:
            return [Chip("Everyone has asked a question", None), self.new_conversation(), None, *self._readings()]

        def title(pc: Character) -> str:
            return f"{pc.name} asks, at {signed(campaign.modifier(pc, skill))}"

        others = [Submenu(title(pc), self._questions_of(pc)) for pc in may_ask(campaign, skill) if pc is not asker]
        return [Chip(title(asker), None), *self._questions_of(asker), None, *others, None, *self._readings()]

    def _readings(self) -> Iterator[Submenu]:
        """The uses of Insight that spend no question. They are secret, since a low die would tell as much."""
        campaign = self._page.campaign
        skill = campaign.rules.roles.insight
        checks = [
            Chip(
                f"{pc.name} {signed(campaign.modifier(pc, skill))}",
                self._page.load_on_click(RollCheck((pc.id,), skill, approach=Approach(secret=True)), skill),
                tip=f"A secret {skill} check, which spends no question",
            )
            for pc in campaign.party
        ]
        yield Submenu("Sense a lie or a magical influence", checks)

    def _questions_of(self, pc: Character) -> list[Chip]:
        from gmscreen.features.tasks.senses import Ask

        skill = self._page.rules.roles.insight
        texts = enumerate(self._page.rules.questions[skill].texts, 1)
        return [Chip(text, self._page.load_on_click(Ask(pc.id, skill, number), skill)) for number, text in texts]

    def new_conversation(self) -> Chip:
        about = "Whatever may be tried once in a conversation may be tried again"
        return Chip(
            "New conversation", self._page.play_on_click(NewConversation()), tip=about, icon="message-square-plus"
        )

    def end_fear(self, fear: Fear) -> Chip:
        act: Act = partial(self.set_attitude, fear.afterwards)
        return Chip("End the fear", act, tip=f"The attitude becomes {fear.afterwards}", icon="undo-2")

    def set_attitude(self, step: str) -> None:
        from gmscreen.features.cast.fields import Word
        from gmscreen.features.cast.roster import Edit

        if npc := self._session.npc:
            self._page.play(Edit((npc.id,), (Word("attitude", step),)))

    def card(self) -> Card:
        """The ladder as the players may see it."""
        from gmscreen.players import sharing

        npc = self._session.npc
        if npc is None:
            raise Refusal("Nobody is here to talk to.")
        return sharing.ladder(self._page.campaign, npc.id)

    def _show_history(self, npc: Character) -> None:
        from .forms import HistoryWindow

        self._page.open(HistoryWindow, npc.id)

    def _reword_costs(self) -> None:
        from .forms import reword_costs

        reword_costs(self._page)

    def _set_progress(self, npc: Character) -> None:
        from .forms import set_progress

        set_progress(self._page, npc)

    def _set_level(self, npc: Character) -> None:
        from .forms import set_level

        set_level(self._page, npc)
