"""The window of a topic: its prepared facts, and all that the party was told."""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.tasks.investigation import AddFact, EditFact, FillBlank, NameTopic, find_topic
from gmscreen.model.scene import Fact, Topic

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.cells import Cell, pill
from ..widgets.fields import Field
from ..widgets.grid import Grid, untitled
from ..widgets.page import Window
from ..widgets.text import Text, section


class TopicWindow(Window):
    extent = (58, 36)

    def __init__(self, session: Session, scene: int, name: str) -> None:
        super().__init__(session, "A topic to investigate")
        self._scene = scene
        self._topic = name
        self.name = Field("Topic", commit=self._rename)
        self.text = Field("A new fact", "A new fact")
        self.grid = Grid("Facts")
        self._told_heading = section("What they were told")
        self.told = Grid("What they were told")
        self.text.returnPressed.connect(partial(self._add, True))
        adding = row(
            (self.text, 1),
            Button("Add as true", partial(self._add, True)),
            Button("Add as false", partial(self._add, False)),
        )
        about = (
            "An investigation tells the first facts that are left, shuffled. The players are not shown which are true."
        )
        self.lay_out(
            row(Text("Topic", "muted"), (self.name, 1)),
            Text(about, "muted", wrap=True),
            section("Prepared facts"),
            adding,
            (self.grid, 9),
            self._told_heading,
            (self.told, 9),
            1,
            row(Text("Enter adds a fact as true.", "muted"), 1, Button("Done", self.close, look="main")),
        )
        self.text.setFocus()

    def _add(self, true: bool) -> None:
        self.play(AddFact(self._topic, true, self.text.text(), self._scene), self.text.clear)
        self.text.setFocus()

    def _rename(self, name: str) -> None:
        if self.play(NameTopic(name, self._topic, self._scene)):
            self._topic = name
            self.refresh()

    def refresh(self) -> None:
        if self._scene not in self.campaign.scenes:
            self.close()
            return
        _, topic = find_topic(self.campaign, self._topic, self._scene)
        self.name.put(topic.name)
        self.grid.fill(untitled(4), (self._row(place, fact) for place, fact in enumerate(topic.facts)))
        self.told.fill(untitled(3), self._told_rows(topic))
        for part in (self._told_heading, self.told):
            part.setVisible(bool(topic.findings))

    def _told_rows(self, topic: Topic) -> Iterator[list[Cell]]:
        for number, finding in enumerate(topic.findings):
            who = ", ".join(filter(None, (finding.who, finding.source)))
            for place, fact in enumerate(finding.facts):
                fill = self.play_on_edit(partial(FillBlank, topic.name, at=(number, place), scene=self._scene))
                yield [
                    Cell(fact.text, edit=None if fact.text else fill, hint="A blank: write what they were told"),
                    Cell(str(fact.true), "strong" if fact.true else "failure"),
                    Cell(who, "muted"),
                ]

    def _row(self, place: int, fact: Fact) -> list[Cell]:
        edit = partial(EditFact, self._topic, place, scene=self._scene)
        flip = self.play_on_click(edit(not fact.true, fact.text))
        return [
            Cell(fact.text, edit=self.play_on_edit(partial(edit, fact.true))),
            pill(str(fact.true), "strong" if fact.true else "failure", flip, tip="Click to change"),
            Cell("told" if fact.dealt else "", "muted"),
            Cell("Remove", "muted", act=self.play_on_click(edit(fact.true, None))),
        ]
