"""The scenes in order, and the editor with its live report. Editing a scene does not start it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer

from gmscreen import names
from gmscreen.features.scenes.editing import DuplicateScene, EditScene, MoveScene, RemoveScene, SetPresence, StartScene
from gmscreen.features.scenes.words import in_order
from gmscreen.model.scene import Scene
from gmscreen.players import sharing
from gmscreen.storage import exchange

from ...charts.adventure import AdventureChart
from ...forms import scene as forms
from ...forms.cast import add_npc, bring_in, open_library
from ...forms.health import add_effect
from ...session import Session
from ...widgets import files
from ...widgets.arranging import add, boxed, column, row
from ...widgets.buttons import Button, Chip, Chips
from ...widgets.cells import Cell, cross
from ...widgets.fields import Field, Prose
from ...widgets.grid import Grid, untitled
from ...widgets.page import Panel, finish_typing
from ...widgets.targets import TargetBox
from ...widgets.text import Text
from ...windows.sheet import SheetWindow
from .report import SceneReport

_FEW_SCENES = 10  # More than these get a box to find one by.


class ScenesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._edited_id = session.campaign.live
        self._scrolled_to: int | None = None
        self.finder = Field("Find a scene", "Find a scene")
        self.finder.setClearButtonEnabled(True)
        self.finder.textChanged.connect(self._find)
        self.finder.returnPressed.connect(self._edit_first_found)
        self.order = Grid("Scenes", fills=True)
        self._order_buttons = Chips(gap=4)
        self.name = Field("Scene name")
        self._threat = Button()
        self._start = Button(look="main")
        self.target = TargetBox(session, lambda target: self.play(EditScene(self._edited_id, target=target)))
        self.notes = Prose("GM notes", "What only you know.", 5)
        self.aloud = Prose("Read-aloud text", "What you read out, or put on the players’ screen.", 5)
        self.report = SceneReport(self)
        self.adventure = AdventureChart(self._edit)
        self.cast = Grid("Scene cast")
        self._obstacle_buttons = Chips(look="small")
        self._cast_buttons = Chips(look="small")
        self._rehearse = Button(look="small")
        paper = Button("Print…", self._open_paper, "The GM sheet and the handout", "small")
        add(self.heading, 1, self._rehearse, paper)
        show = Button(
            "Show players",
            self.show_on_click(lambda: sharing.read_aloud(self.campaign, self._edited_id)),
            look="segment",
        )
        # A blank button makes this caption as tall as the one beside it.
        spacer = Button(" ", None, look="segment")
        spacer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        notes = column(row(Text("GM notes", "muted"), 1, spacer), self.notes, gap=1)
        aloud = column(row(Text("Read aloud", "muted"), 1, show), self.aloud, gap=1)
        editor = column(
            row((self.name, 1), self.target, self._threat, self._start),
            (row(notes, aloud), 4),
            row(Text("Obstacles", bold=True), (self._obstacle_buttons, 1), gap=10),
            (self.report, 12),
            row(Text("Cast", bold=True), (self._cast_buttons, 1), gap=10),
            (self.cast, 3),
            gap=7,
        )
        scene_list = boxed(column(self.finder, (self.order, 1), self.adventure, self._order_buttons))
        self.lay_out((row((scene_list, 1), (editor, 4), gap=14), 1))

    def watches(self) -> object:
        return self.session.version, self.session.game.rehearsing

    def _edit(self, scene: int) -> None:
        finish_typing(self)
        self._edited_id = scene
        self.refresh()

    def _edit_newest(self) -> None:
        self._edit(max(self.campaign.scenes))

    def _found(self) -> dict[int, str]:
        """The labels of the scenes that have every word in the finder, by id."""
        words = names.fold(self.finder.text()).split()
        labels = {each.id: in_order(number, each.name) for number, each in enumerate(self.campaign.scenes.values(), 1)}
        return {key: label for key, label in labels.items() if all(word in names.fold(label) for word in words)}

    def _find(self) -> None:
        self._scrolled_to = None
        self._fill_order(self.campaign.scenes.get(self._edited_id, self.campaign.scene))

    def _edit_first_found(self) -> None:
        if found := self._found():
            self._edit(next(iter(found)))

    def refresh(self) -> None:
        campaign = self.campaign
        game = self.session.game
        scene = campaign.scenes.get(self._edited_id, campaign.scene)
        key = scene.id
        self._edited_id = key
        self._fill_order(scene)
        self.name.put(scene.name, self.play_on_edit(lambda text: EditScene(key, name=text)))
        self.notes.put(scene.notes, self.play_on_edit(lambda text: EditScene(key, notes=text)))
        self.aloud.put(scene.read_aloud, self.play_on_edit(lambda text: EditScene(key, read_aloud=text)))
        self.target.show_target(scene.target)
        threat = self.play_on_click(EditScene(key, threat=not scene.threat))
        self._threat.fill(Chip("Threatening", threat, scene.threat, "Nobody can take 10 or 20"))
        waiting = key != campaign.live or (scene.route and not scene.route.begun)
        self._start.fill(
            Chip("Start scene", self.play_on_click(StartScene(key))) if waiting else Chip("Live now", None)
        )
        about = "Play this scene through. Nothing is saved, and ending it puts everything back."
        self._rehearse.fill(Chip("Rehearse", self._toggle_rehearsal, game.rehearsing, about))
        self._fill_obstacles(scene)
        self._fill_cast(scene)

    def _fill_obstacles(self, scene: Scene) -> None:
        key = scene.id
        self.report.put(scene)
        self.adventure.put(self.campaign, key)
        self._obstacle_buttons.fill(
            (
                Chip("+ Check", partial(forms.prepare_check, self, key)),
                Chip("+ Challenge", partial(forms.set_challenge, self, key)),
                Chip("+ Hidden thing", partial(forms.conceal, self, key)),
                Chip("+ Trap", partial(forms.set_trap, self, key)),
                Chip("+ Topic", partial(forms.add_topic, self, key)),
                Chip("+ Effect", partial(add_effect, self, (), key)),
                None if scene.route else Chip("+ Journey", partial(forms.plan_route, self, key)),
            )
        )

    def _toggle_rehearsal(self) -> None:
        game = self.session.game
        if game.rehearsing:
            game.end_rehearsal()
        elif self.attempt(game.rehearse):
            self.play(StartScene(self._edited_id))

    def _fill_order(self, scene: Scene) -> None:
        rows = []
        found = self._found()
        for each, label in found.items():
            if each == self.campaign.live:
                label += " (live)"
            rows.append([Cell(label, act=partial(self._edit, each), on=each == scene.id)])
        self.order.fill(untitled(1), rows)
        self.finder.setVisible(len(self.campaign.scenes) > _FEW_SCENES or bool(self.finder.text()))
        if scene.id in found and scene.id != self._scrolled_to:
            self._scrolled_to = scene.id
            # Later, since a list that has only just been made has no height yet.
            QTimer.singleShot(0, self, partial(self._scroll_list_to, list(found).index(scene.id)))
        key = scene.id
        ids = list(self.campaign.scenes)
        before = ids[: ids.index(key)]
        after = ids[ids.index(key) + 1 :]
        # A move names the scene to go in front of, or None for the end.
        earlier = self.play_on_click(MoveScene(key, before[-1])) if before else None
        later = None
        if after:
            later = self.play_on_click(MoveScene(key, after[1] if len(after) > 1 else None))
        self._order_buttons.fill(
            (
                Chip("+ Scene", partial(forms.add_scene, self, start=False, then=self._edit_newest)),
                Chip("↑", earlier, tip="Move earlier"),
                Chip("↓", later, tip="Move later"),
                Chip("Duplicate", partial(self.play, DuplicateScene(key), self._edit_newest)),
                Chip("Remove", self.play_on_click(RemoveScene(key))),
                Chip("Export…", partial(files.save_as, self, "Export the scene", scene.name, ".json", self._export)),
                Chip("Load…", partial(files.open_file, self, "Load a scene", "Scenes (*.json)", self._load)),
                Chip("Import an adventure…", self._import_adventure),
            )
        )

    def _scroll_list_to(self, place: int) -> None:
        self.order.scrollTo(self.order.cells.index(place, 0))

    def _open_paper(self) -> None:
        from ...windows.paper import PaperWindow

        self.open(PaperWindow)

    def _import_characters(self, scene: int) -> None:
        from ...windows.importing import ImportWindow

        self.open(ImportWindow, scene)

    def _import_adventure(self) -> None:
        from ...windows.adventure import AdventureWindow

        self.open(AdventureWindow)

    def _export(self, path: Path) -> None:
        self.attempt(lambda: exchange.export_scene(self.campaign, self._edited_id, path, self.session.game.attachments))

    def _load(self, path: Path) -> None:
        self.play(lambda: exchange.read_scene(self.campaign, path, self.session.game.attachments), self._edit_newest)

    def _fill_cast(self, scene: Scene) -> None:
        campaign = self.campaign
        key = scene.id
        rows = (
            [
                Cell(npc.name, look="bold", act=partial(self.open, SheetWindow, npc.id)),
                Cell(" · ".join(filter(None, (campaign.attitude(npc), npc.notes))), "muted"),
                *(Cell(f"{skill} {campaign.passive(npc, skill)}") for skill in self.rules.passives),
                cross(self.play_on_click(SetPresence((npc.id,), False, key)), "Take out of the scene"),
            ]
            for npc in (campaign.cast[who] for who in scene.cast)
        )
        self.cast.fill(untitled(3 + len(self.rules.passives)), rows, grow=(1,), left=(0, 1))
        self._cast_buttons.fill(
            (
                Chip("+ NPC", partial(add_npc, self, key)),
                Chip("From the library…", partial(open_library, self, key)),
                Chip("Paste stat blocks", partial(self._import_characters, key)),
                Chip("From another scene…", partial(bring_in, self, key)),
            )
        )
