"""The report in Prep: each obstacle's odds, and the targets that would give a wanted chance."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from gmscreen.advice.obstacles import Obstacle, as_live, report
from gmscreen.advice.sources import places, sources
from gmscreen.advice.standings import PcOdds
from gmscreen.advice.tuning import Proposal, proposals
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.scenes.prep import Discard, PlanRoute
from gmscreen.formatting import exactly, percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.named_parts import by_name
from gmscreen.model.scene import Scene
from gmscreen.model.status import describe_effect
from gmscreen.rules.cells import read_amount

from ... import theme
from ...forms import scene as forms
from ...widgets.arranging import column
from ...widgets.buttons import Act, Chip, Chips
from ...widgets.cells import Cell, CellPainter, Cells, Index, cross
from ...widgets.drawn import Band, draw_bands
from ...widgets.grid import Grid
from ...widgets.page import Page
from ...widgets.text import Text
from ...widgets.working import WORKING, Worker
from ...windows.topic import TopicWindow

_HEADINGS = ("Obstacle", "What it takes", "Best", "Typical", "Together", "Warnings", "Want", "")
_BEST = _HEADINGS.index("Best")
_TYPICAL = _HEADINGS.index("Typical")
_EMPTY = "Add what stands in their way, and see here how the party will fare."


class _BarPainter(CellPainter):
    """Draws a PC's outcomes as a bar under the cell's text."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self.bars: dict[tuple[int, int], PcOdds | None] = {}  # by row and column

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        standing = self.bars.get((index.row(), index.column()))
        if standing is None or option.rect.bottom() > painter.device().height() + 2:
            super().paint(painter, option, index)
            return
        words = QStyleOptionViewItem(option)
        words.rect = option.rect.adjusted(0, 0, 0, -option.rect.height() // 2)
        super().paint(painter, words, index)
        painter.setFont(theme.font(0.78, bold=True))
        bands = [Band((), outcome.tone, share) for outcome, share in standing.shares.items()]
        draw_bands(painter, option.rect.toRectF().adjusted(5, words.rect.height(), -5, -2), bands)


class SceneReport(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._scene_shown: int | None = None
        self._reporter = Worker(self)
        self._tuner = Worker(self)
        self.grid = Grid("Report", fills=True, row_scale=1.5)
        self._painter = _BarPainter(self.grid.cells)
        self.grid.setItemDelegate(self._painter)
        self._note = Text("", "muted", wrap=True)
        self._offers = Chips(look="small")
        self.setLayout(column(self._note, self._offers, (self.grid, 1), gap=4))

    def put(self, scene: Scene) -> None:
        campaign = self._page.campaign
        self._tuner.drop()  # Offers for the scene as it was no longer hold.
        self._offer([])
        if self._reporter.run(partial(report, campaign, scene.id), partial(self._fill, campaign, scene), self._refused):
            return
        self._say(WORKING)
        if scene.id == self._scene_shown:
            # The old rows stay so that the list does not jump, but they must not act on what has changed.
            rows = [[Cell(cell.text, "muted", cell.look) for cell in row] for row in self.grid.cells.rows]
            self._fill_grid(rows)
        else:
            self._fill_grid([])

    def _say(self, note: str, tone: str = "muted") -> None:
        self._note.put(note, tone)
        self._note.setVisible(bool(note))

    def _refused(self, refusal: Refusal) -> None:
        self._offer([])
        self._say(str(refusal), "failure")

    def _fill_grid(self, rows: list[list[Cell]]) -> None:
        self.grid.fill(_HEADINGS, rows, grow=(_BEST, _TYPICAL), left=range(6), shrink=(0, 1, 4, 5))

    def _fill(self, campaign: Campaign, scene: Scene, obstacles: list[Obstacle]) -> None:
        self._scene_shown = scene.id
        there = as_live(campaign, scene.id)
        tunable = [bool(places(there, source)) for source in sources(there)]
        rows = [self._row(scene, obstacle, tunable[obstacle.number]) for obstacle in obstacles]
        rows.extend(self._effects(scene))
        self._painter.bars = {}
        for number, obstacle in enumerate(obstacles):
            self._painter.bars[number, _BEST] = obstacle.best
            self._painter.bars[number, _TYPICAL] = obstacle.typical
        self._fill_grid(rows)
        refused = next((obstacle for obstacle in obstacles if obstacle.refused), None)
        if refused:
            self._say(f"{refused.name} is refused. {refused.refused}", "weak")
        else:
            self._say("" if rows else _EMPTY)

    def _row(self, scene: Scene, obstacle: Obstacle, tunable: bool) -> list[Cell]:
        edit = self._editor(scene, obstacle)
        together = Cell()
        if party := obstacle.party:
            together = Cell(f"{percent(party.chance)} {party.meaning}", theme.chance_tone(float(party.chance)))
        want = Cell()
        if tunable and obstacle.best:
            about = "Type the chance that you want, to get the DC or level that gives it."
            want = Cell(edit=partial(self._want, scene, obstacle), hint="%", tip=about)
        return [
            Cell(obstacle.name, look="bold" if edit else "", act=edit),
            Cell(obstacle.about, "muted", act=edit),
            Cell("Refused", "weak", tip=obstacle.refused) if obstacle.refused else _standing(obstacle.best),
            _standing(obstacle.typical),
            together,
            Cell(obstacle.refused or ", ".join(obstacle.warnings), "weak"),
            want,
            self._remover(scene, obstacle),
        ]

    def _editor(self, scene: Scene, obstacle: Obstacle) -> Act | None:
        page = self._page
        part = obstacle.part
        name = obstacle.name
        match part:
            case "prepared":
                return partial(forms.prepare_check, page, scene.id, by_name(scene.prepared, name, part))
            case "challenges":
                return partial(forms.set_challenge, page, scene.id, by_name(scene.challenges, name, part))
            case "concealed":
                return partial(forms.conceal, page, scene.id, by_name(scene.concealed, name, part))
            case "topics":
                return partial(page.open, TopicWindow, scene.id, name)
            case "route":
                return partial(forms.plan_route, page, scene.id, scene.route)
        return None

    def _remover(self, scene: Scene, obstacle: Obstacle) -> Cell:
        match obstacle.part:
            case "route":
                return cross(self._page.play_on_click(PlanRoute(None, scene.id)))
            case "prepared" | "challenges" | "concealed" | "topics" as part:
                return cross(self._page.play_on_click(Discard(part, obstacle.name, scene.id)))
        return Cell()

    def _effects(self, scene: Scene) -> Iterator[list[Cell]]:
        for effect in scene.effects:
            remove = cross(self._page.play_on_click(SetEffect((), effect.name, None, scene=scene.id)))
            blanks = [Cell() for _ in _HEADINGS[_BEST:-1]]
            yield [Cell(effect.name), Cell(describe_effect(effect), "muted"), *blanks, remove]

    def _want(self, scene: Scene, obstacle: Obstacle, text: str) -> bool:
        campaign = self._page.campaign

        def work() -> list[Proposal]:
            wanted = Fraction(str(read_amount(text.strip(" %")))) / 100
            return proposals(campaign, scene.id, obstacle.number, wanted)

        def done(found: list[Proposal]) -> None:
            self._say(f"{obstacle.name}: the nearest to {text.strip(' %')}%. Click one to use it.")
            self._offer(found)

        self._offer([])
        self._say(WORKING)
        self._tuner.run(work, done, self._refused)
        return True

    def _offer(self, found: list[Proposal]) -> None:
        self._offers.fill(
            Chip(
                f"{each.target}: {percent(each.figure.chance)} {each.figure.meaning}",
                self._page.play_on_click(each.request),
            )
            for each in found
        )
        self._offers.setVisible(bool(found))


def _standing(standing: PcOdds | None) -> Cell:
    if standing is None:
        return Cell()
    grades = (f"{outcome.label}: {exactly(share)}" for outcome, share in standing.shares.items())
    return Cell(f"{percent(standing.chance)} {standing.text}", tip="\n".join((standing.text, *grades)))
