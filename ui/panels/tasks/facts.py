"""Investigations: the topics, and what the party was told beside what is true."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmscreen.features.tasks.investigation import FillBlank, Investigate, investigating
from gmscreen.formatting import signed
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.events import Event
from gmscreen.model.scene import Scene, Topic
from gmscreen.players import sharing

from ...forms.scene import add_topic
from ...widgets.arranging import column, row
from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell, press
from ...widgets.fields import Field
from ...widgets.grid import untitled
from ...widgets.page import Page
from ...widgets.text import Text
from ...windows.topic import TopicWindow
from .tab import Tab

_MOST_TOLD = 12  # the newest


class FactsTab(Tab):
    title = "Facts"
    subject = "investigation"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._topic = ""
        self.source = Field("Source", "source: the archive", width=14)
        self.source.textEdited.connect(self._source_typed)
        self.buttons.add(self.source)
        self.told = [Text(wrap=True) for _ in range(_MOST_TOLD)]
        self.blanks = [Field("Fill the blank") for _ in range(_MOST_TOLD)]
        lines = column(gap=3)
        for text, blank in zip(self.told, self.blanks, strict=True):
            lines.addLayout(row((text, 1), (blank, 3)))
        self.parts.insertLayout(3, lines)

    def concerns(self, event: Event) -> bool:
        dealt = event.first_of(FactsDealt)
        if dealt:
            self._topic = dealt.topic
        return dealt is not None

    def fill(self) -> None:
        campaign = self.campaign
        # A topic outlives its scene, so those of other scenes follow this one's.
        scenes = sorted(campaign.scenes.values(), key=lambda scene: scene.id != campaign.live)
        topics = [(scene, topic) for scene in scenes for topic in scene.topics]
        self.say("" if topics else "No topic yet. Add one; facts that you have not prepared are dealt as blanks.")
        self.grid.fill(untitled(5), [self._row(scene, topic) for scene, topic in topics], left=(0, 1))
        self.buttons.fill([Chip("+ Topic", partial(add_topic, self.page))])
        for widget in (*self.told, *self.blanks):
            widget.hide()
        shown = [(scene, topic) for scene, topic in topics if topic.name == self._topic] or topics
        if shown:
            self._show_findings(*shown[0])

    def _row(self, scene: Scene, topic: Topic) -> list[Cell]:
        page = self.page
        undealt = [fact for fact in topic.facts if not fact.dealt]
        true_left = sum(fact.true for fact in undealt)
        roll = page.session.roll
        is_loaded = isinstance(roll, Investigate) and roll.topic == topic.name
        return [
            Cell(topic.name, look="bold", act=partial(self._turn_to, topic.name)),
            Cell(f"{true_left}/{len(undealt)}", "muted", tip=f"{true_left} true of {len(undealt)} facts left"),
            press("Investigate…", partial(self._offer_skills, topic.name), is_loaded),
            press("Facts…", partial(page.open, TopicWindow, scene.id, topic.name)),
            press("Show", page.shows(lambda: sharing.learned(self.campaign, topic.name)), tip="Show what they know"),
        ]

    def _turn_to(self, topic: str) -> None:
        self._topic = topic
        self.fill()

    def _offer_skills(self, topic: str) -> None:
        self._turn_to(topic)
        who = self.page.session.pc
        if who is None:
            self.page.notice.tell("There is no PC to investigate.")
            return
        chips = []
        for skill in sorted(investigating(self.campaign), key=lambda skill: -self.campaign.modifier(who, skill)):
            roll = Investigate(who.id, skill, topic, self.source.text())
            text = f"{who.name}: {skill} {signed(self.campaign.modifier(who, skill))}"
            chips.append(Chip(text, self.page.loads(roll, self.subject)))
        pop_menu(self.grid, chips)

    def _source_typed(self, source: str) -> None:
        session = self.page.session
        if isinstance(session.roll, Investigate):
            session.amend(replace(session.roll, source=source))

    def _newest_facts(self, topic: Topic) -> Iterator[tuple[int, int]]:
        for number in reversed(range(len(topic.findings))):
            for place in range(len(topic.findings[number].facts)):
                yield number, place

    def _show_findings(self, scene: Scene, topic: Topic) -> None:
        for text, blank, (number, place) in zip(self.told, self.blanks, self._newest_facts(topic), strict=False):
            finding = topic.findings[number]
            fact = finding.facts[place]
            truth = "True" if fact.true else "False"
            who = f"{finding.who}, {finding.source}" if finding.source else finding.who
            text.put(
                f"{truth}: {fact.text} ({who})" if fact.text else f"{truth}:", "strong" if fact.true else "failure"
            )
            text.show()
            blank.setVisible(not fact.text)
            blank.setPlaceholderText(f"write something {truth.lower()} for {finding.who}")
            blank.put("", self.page.edits(partial(FillBlank, topic.name, at=(number, place), scene=scene.id)))
