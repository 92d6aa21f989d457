"""Investigations: the topics, and what the party was told beside what is true."""

from collections.abc import Callable, Iterator
from functools import partial

from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.events import Event
from gmscreen.model.scene import Scene, Topic
from gmscreen.operations.investigation import FillBlank, Investigate, investigating
from gmscreen.players import sharing

from ...forms.scene import add_topic
from ...widgets.buttons import Act, Chip
from ...widgets.cells import Cell, pill, press
from ...widgets.fields import Field
from ...widgets.grid import Grid, untitled
from ...widgets.page import Page
from ...windows.topic import TopicWindow
from .tab import Tab, Task


class FactsTab(Tab):
    title = "Facts"
    subject = "investigation"

    def __init__(self, page: Page, choose: Callable[[Task], Act]) -> None:
        super().__init__(page, choose)
        self.told = Grid("What they were told", 1)
        self.source = Field("Source", "source: the archive", width=14)
        self.source.textEdited.connect(lambda: page.refresh())
        self.parts.insertWidget(2, self.told, 9)
        self.buttons.add(self.source)

    def concerns(self, event: Event) -> bool:
        return event.first_of(FactsDealt) is not None

    def fill(self) -> None:
        campaign = self.campaign
        # A topic outlives its scene, so those of other scenes follow this one's.
        scenes = sorted(campaign.scenes.values(), key=lambda scene: scene.id != campaign.live)
        topics = [(scene, topic) for scene in scenes for topic in scene.topics]
        self.say("" if topics else "No topic yet. Add one; facts that you have not prepared are dealt as blanks.")
        self.grid.fill(untitled(5), [self._row(scene, topic) for scene, topic in topics], left=(0, 1))
        chosen = [(scene, topic) for scene, topic in topics if (topic.name,) == self.chosen]
        shown = chosen or topics
        rows = self._findings(*shown[0]) if shown else ()
        self.told.fill(("They were told", "Truth", "Who"), rows, left=(0, 2))
        self.buttons.fill([Chip("+ Topic", partial(add_topic, self.page))])

    def _row(self, scene: Scene, topic: Topic) -> list[Cell]:
        page = self.page
        undealt = [fact for fact in topic.facts if not fact.dealt]
        true_left = sum(fact.true for fact in undealt)

        def investigate(who: int, skill: str) -> Investigate:
            return Investigate(who, skill, topic.name, self.source.text())

        return [
            Cell(topic.name, look="bold"),
            Cell(f"{true_left} true, {len(undealt) - true_left} false left", "muted"),
            self.offer("Choose", Task((topic.name,), "Investigate", investigate, investigating(self.campaign))),
            press("Facts…", partial(page.open, TopicWindow, scene.id, topic.name)),
            press("Show", page.shows(lambda: sharing.learned(self.campaign, topic.name)), tip="Show what they know"),
        ]

    def _findings(self, scene: Scene, topic: Topic) -> Iterator[list[Cell]]:
        for number, finding in reversed(list(enumerate(topic.findings))):
            for place, fact in enumerate(finding.facts):
                write = self.page.edits(partial(FillBlank, topic.name, at=(number, place), scene=scene.id))
                truth = "True" if fact.true else "False"
                if not fact.text:
                    truth += ": fill the blank"
                who = f"{finding.who}, {finding.source}" if finding.source else finding.who
                yield [
                    Cell(fact.text, edit=write),
                    pill(truth, "strong" if fact.true else "failure"),
                    Cell(who, "muted"),
                ]
