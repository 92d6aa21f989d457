"""The scenes in order, and the editor with its live report. Editing a scene does not start it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from gmscreen.formatting import percent
from gmscreen.model.scene import Scene
from gmscreen.model.status import describe_effect
from gmscreen.odds.obstacles import Obstacle, report
from gmscreen.operations.effects import SetEffect
from gmscreen.operations.scenes import (
    Discard,
    DuplicateScene,
    EditScene,
    MoveScene,
    PlanRoute,
    RemoveScene,
    SetPresence,
    StartScene,
    by_name,
)
from gmscreen.players import sharing
from gmscreen.storage import exchange

from .. import theme
from ..forms import scene as forms
from ..forms.cast import add_npc, bring_in
from ..forms.health import add_effect
from ..session import Session
from ..widgets import files
from ..widgets.arranging import add, boxed, column, row
from ..widgets.buttons import Act, Button, Chip, Chips
from ..widgets.cells import Cell, cross, pill
from ..widgets.fields import Field, Prose
from ..widgets.grid import Grid
from ..widgets.page import Panel, finish_typing
from ..widgets.targets import TargetPicker
from ..widgets.text import Text
from ..windows.importing import ImportWindow
from ..windows.paper import PaperWindow
from ..windows.sheet import SheetWindow
from ..windows.topic import TopicWindow

_EDITORS: dict[str, Callable[..., None]] = {
    "prepared": forms.prepare_check,
    "challenges": forms.set_challenge,
    "concealed": forms.conceal,
}


class ScenesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._id = session.campaign.live
        self.order, self._ordering = Grid("Scenes", fills=True), Chips(gap=4)
        self.name, self._threat, self._start = Field("Scene name"), Button(), Button(look="main")
        self.target = TargetPicker(session, lambda target: self.play(EditScene(self._id, target=target)))
        self.notes = Prose("GM notes", "What only you know.", 5)
        self.aloud = Prose("Read-aloud text", "What you read out, or put on the players’ screen.", 5)
        self.report, self.cast = Grid("Report"), Grid("Scene cast")
        self._adding, self._casting = Chips(look="small"), Chips(look="small")
        self._nothing = Text("Add what stands in their way, and see here how the party will fare.", "muted")
        self._rehearse = Button(look="small")
        paper = Button("Print…", partial(self.open, PaperWindow), "The GM sheet and the handout", "small")
        add(self.heading, 1, self._rehearse, paper)
        show = Button("Show players", self.shows(lambda: sharing.read_aloud(self.campaign, self._id)), look="tab")
        notes = column(row(Text("GM notes", "muted"), 1, strut := Button(" ", None, look="tab")), self.notes, gap=1)
        strut.setFocusPolicy(self._nothing.focusPolicy())
        aloud = column(row(Text("Read aloud", "muted"), 1, show), self.aloud, gap=1)
        editor = column(
            row((self.name, 1), self.target, self._threat, self._start),
            row(notes, aloud),
            row(Text("Obstacles", bold=True), (self._adding, 1), gap=10),
            self._nothing,
            (self.report, 9),
            row(Text("Cast", bold=True), (self._casting, 1), gap=10),
            (self.cast, 5),
            1,
            gap=7,
        )
        self.lay_out((row((boxed(column((self.order, 1), self._ordering)), 1), (editor, 4), gap=14), 1))

    def watches(self) -> object:
        return self.session.version, self.session.game.rehearsing

    def _edit(self, scene: int) -> None:
        finish_typing(self)
        self._id = scene
        self.refresh()

    def _edit_newest(self) -> None:
        self._edit(max(self.campaign.scenes))

    def refresh(self) -> None:
        campaign, game = self.campaign, self.session.game
        scene = campaign.scenes.get(self._id, campaign.scene)
        key = self._id = scene.id
        self._fill_order(scene)
        self.name.put(scene.name, self.edits(lambda text: EditScene(key, name=text)))
        self.notes.put(scene.notes, self.edits(lambda text: EditScene(key, notes=text)))
        self.aloud.put(scene.read_aloud, self.edits(lambda text: EditScene(key, read_aloud=text)))
        self.target.show_target(scene.target)
        threat = self.does(EditScene(key, threat=not scene.threat))
        self._threat.fill(Chip("Threatening", threat, scene.threat, "Nobody can take 10 or 20"))
        waiting = key != campaign.live or (scene.route and not scene.route.begun)
        self._start.fill(Chip("Start scene", self.does(StartScene(key))) if waiting else Chip("Live now", None))
        about = "Play this scene through. Nothing is saved, and ending it puts everything back."
        self._rehearse.fill(Chip("Rehearse", self._try_out, game.rehearsing, about))
        rows = [*map(partial(self._obstacle, scene), report(campaign, key)), *self._effects(scene)]
        headings = ("Obstacle", "What it takes", "Best", "Odds", "Warnings", "")
        self.report.fill(headings, rows, grow=(0, 1, 2), left=(0, 1, 2, 4))
        self._nothing.setVisible(not rows)
        self._adding.fill(
            (
                Chip("+ Check", partial(forms.prepare_check, self, key)),
                Chip("+ Challenge", partial(forms.set_challenge, self, key)),
                Chip("+ Hidden thing", partial(forms.conceal, self, key)),
                Chip("+ Topic", partial(forms.add_topic, self, key)),
                Chip("+ Effect", partial(add_effect, self, (), key)),
                None if scene.route else Chip("+ Journey", partial(forms.plan_route, self, key)),
            )
        )
        self._fill_cast(scene)

    def _try_out(self) -> None:
        game = self.session.game
        if game.rehearsing:
            game.end_rehearsal()
        elif self.attempt(game.rehearse):
            self.play(StartScene(self._id))

    def _fill_order(self, scene: Scene) -> None:
        campaign, ids = self.campaign, list(self.campaign.scenes)
        rows = (
            [
                Cell(
                    f"{n} · {each.name}" + " (live)" * (each.id == campaign.live),
                    act=partial(self._edit, each.id),
                    on=each is scene,
                )
            ]
            for n, each in enumerate(campaign.scenes.values(), 1)
        )
        self.order.fill(("",), rows)
        place, key = ids.index(scene.id), scene.id
        later = self.does(MoveScene(key, [*ids, None][place + 2])) if place + 1 < len(ids) else None
        self._ordering.fill(
            (
                Chip("+ Scene", partial(forms.add_scene, self, start=False, then=self._edit_newest)),
                Chip("↑", self.does(MoveScene(key, ids[place - 1])) if place else None, tip="Move earlier"),
                Chip("↓", later, tip="Move later"),
                Chip("Duplicate", partial(self.play, DuplicateScene(key), self._edit_newest)),
                Chip("Remove", self.does(RemoveScene(key))),
                Chip("Export…", partial(files.save_as, self, "Export the scene", scene.name, ".json", self._export)),
                Chip("Load…", partial(files.open_file, self, "Load a scene", "Scenes (*.json)", self._load)),
            )
        )

    def _export(self, path: Path) -> None:
        self.attempt(lambda: exchange.export_scene(self.campaign, self._id, path))

    def _load(self, path: Path) -> None:
        self.play(lambda: exchange.read_scene(self.campaign, path), self._edit_newest)

    def _obstacle(self, scene: Scene, obstacle: Obstacle) -> list[Cell]:
        part, name, chance = obstacle.part, obstacle.name, obstacle.chance
        edit: Act | None = None
        remove = cross(self.does(Discard(part, name, scene.id)))
        if part in _EDITORS:
            edit = partial(_EDITORS[part], self, scene.id, by_name(getattr(scene, part), name, part))
        elif part == "topics":
            edit = partial(self.open, TopicWindow, scene.id, name)
        elif part == "route":
            edit, remove = (
                partial(forms.plan_route, self, scene.id, scene.route),
                cross(self.does(PlanRoute(None, scene.id))),
            )
        else:
            remove = Cell()
        return [
            Cell(name, look="bold" if edit else "", act=edit),
            Cell(obstacle.about, "muted", act=edit),
            Cell(obstacle.best),
            Cell() if chance is None else pill(percent(chance), theme.chance_tone(float(chance))),
            Cell(", ".join(obstacle.warnings), "weak"),
            remove,
        ]

    def _effects(self, scene: Scene) -> Iterator[list[Cell]]:
        for effect in scene.effects:
            remove = cross(self.does(SetEffect((), effect.name, None, scene=scene.id)))
            yield [Cell(effect.name), Cell(describe_effect(effect), "muted"), Cell(), Cell(), Cell(), remove]

    def _fill_cast(self, scene: Scene) -> None:
        campaign, key = self.campaign, scene.id
        rows = (
            [
                Cell(npc.name, look="bold", act=partial(self.open, SheetWindow, npc.id)),
                Cell(" · ".join(filter(None, (campaign.attitude(npc), npc.notes))), "muted"),
                *(Cell(f"{skill} {campaign.passive(npc, skill)}") for skill in self.rules.passives),
                cross(self.does(SetPresence((npc.id,), False, key)), "Take out of the scene"),
            ]
            for npc in (campaign.cast[who] for who in scene.cast)
        )
        self.cast.fill(("",) * (3 + len(self.rules.passives)), rows, grow=(1,), left=(0, 1))
        self._casting.fill(
            (
                Chip("+ NPC", partial(add_npc, self, key)),
                Chip("Paste stat blocks", partial(self.open, ImportWindow, key)),
                Chip("From another scene…", partial(bring_in, self, key)),
            )
        )
