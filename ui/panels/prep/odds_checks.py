"""Prep's Checks: everything in a scene that is rolled for, with its odds, added and tuned in place."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen.advice.obstacles import Obstacle, as_live, report
from gmscreen.advice.sources import Source, Written, places, sources
from gmscreen.advice.stepping import describe_target
from gmscreen.advice.ways_past import has_sneak, listeners, open_to_talk, watchers
from gmscreen.errors import Refusal
from gmscreen.features.care.effects import SetEffect
from gmscreen.features.scenes.prep import PlanWayPast
from gmscreen.model.campaign import Campaign
from gmscreen.model.status import describe_effect
from gmscreen.prose.room_checks import RoomCheck

from ...forms import scene as forms
from ...forms.health import add_effect
from ...forms.ways_past import choose_who
from ...widgets.arranging import column, row
from ...widgets.buttons import Button, Chip, Chips, MenuItem, pop_menu
from ...widgets.headings import heading
from ...widgets.nicknames import nicknames
from ...widgets.page import Page
from ...widgets.text import Text, short
from ...widgets.working import WORKING, Worker
from .odds_row import ObstacleRow
from .odds_tuner import Tuner, bring_into_sight
from .text_links import is_alike

_EMPTY = "Write a check in the text, or add a check, trap or lock with +. Its odds for this party appear here."
_PAGE = 12  # rows at a time. A text may hold hundreds of checks, whose rows would take a second to lay out.
_LONG_TEXT = 4000  # characters. A longer one is searched for checks on another thread.
_SLOW_MILLISECONDS = 150  # An answer that comes sooner replaces the old one with no word of waiting.

_Key = tuple[str, str]  # what tells an obstacle from its neighbours, whatever its DC


def _key(source: Source) -> _Key:
    return type(source).__name__, getattr(source, "name", "")


class ChecksSection(QWidget):
    """The rows keep the scene's order, so that none moves while it is tuned."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._scene = page.campaign.live
        self._asked: tuple[Campaign, int] | None = None
        self._sources: list[Source] = []
        self._keys: list[_Key] = []
        self._obstacles: list[Obstacle] = []  # empty until the odds of these keys are known
        self._open: int | None = None
        self._added: int | None = None  # the row to scroll to, once it has its odds
        self._first = 0  # the number of the obstacle in the first row
        self._rows: list[ObstacleRow] = []
        self._finder = Worker(self)
        self._worker = Worker(self)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        self._slow.timeout.connect(self._show_waiting)
        self._tuner = Tuner(page)
        self._note = Text(tone="muted", wrap=True)
        self._note.setContentsMargins(6, 0, 6, 0)
        self._effects = Chips(look="small")
        self._effects.setContentsMargins(6, 4, 6, 0)
        self._pages = Chips(look="small")
        self._pages.setContentsMargins(6, 4, 6, 0)
        self._list = column(self._tuner, gap=1)
        self._tuner.hide()
        about = "Add a check, trap, lock, hidden thing, topic, talk, sneak or journey"
        plus = Button("Add a check", lambda: pop_menu(self, self.additions()), about, "icon", "plus")
        title = row(heading("Checks", "dices"), 1, plus)
        title.setContentsMargins(6, 0, 0, 0)
        self.setLayout(column(title, self._note, self._list, self._pages, self._effects, gap=3))

    def additions(self) -> Iterator[MenuItem]:
        page = self._page
        key = page.session.prepared
        scene = page.campaign.scenes[key]
        yield Chip("Add a check…", partial(forms.prepare_check, page, key), icon="dices")
        yield Chip("Add a trap…", partial(forms.set_trap, page, key), icon="triangle-alert")
        yield Chip("Add a lock or other challenge…", partial(forms.set_challenge, page, key), icon="lock")
        yield Chip("Add a hidden thing…", partial(forms.conceal, page, key), icon="eye-off")
        yield Chip("Add a topic to investigate…", partial(forms.add_topic, page, key), icon="book-open")
        yield from self._ways_past(key)
        journey = "Change the journey…" if scene.route else "Add a journey…"
        yield Chip(journey, partial(forms.plan_route, page, key, scene.route), icon="route")
        yield Chip("Add an effect, such as darkness…", partial(add_effect, page, (), key), icon="cloud-fog")

    def _ways_past(self, scene: int) -> Iterator[Chip]:
        """One click adds a sneak or a talk with the usual NPCs. Otherwise a form asks who."""
        page = self._page
        there = as_live(page.campaign, scene)
        has_npcs = any(not npc.with_party for npc in there.npcs_here)
        about = "" if has_npcs else "Put someone in the scene first"
        ways: tuple[tuple[Literal["sneak", "talk"], bool, str], ...] = (
            ("talk", bool(open_to_talk(there)) and not listeners(there), "message-circle"),
            ("sneak", bool(watchers(there)) and not has_sneak(there.scene), "footprints"),
        )
        for way, is_plain, icon in ways:
            if is_plain:
                yield Chip(f"Add a {way}", page.play_on_click(PlanWayPast(way, scene=scene)), icon=icon)
            else:
                yield Chip(
                    f"Add a {way}…", partial(choose_who, page, way, scene) if has_npcs else None, None, about, icon
                )

    def show_scene(self, scene: int) -> None:
        campaign = self._page.campaign
        if self._asked and self._asked[0] is campaign and self._asked[1] == scene:
            self._finder.drop()
            return
        there = as_live(campaign, scene)
        is_long = len(there.scene.read_aloud) + len(there.scene.notes) > _LONG_TEXT
        find = self._finder.run if is_long else self._finder.run_here
        find(lambda: list(sources(there)), partial(self._take_sources, campaign, scene), self._show_refusal)
        if scene != self._scene:  # The rows of the scene before do not stay while this one's are found.
            self._worker.drop()
            self._asked = None
            self._open = None
            self._obstacles = []
            self._show_rows(WORKING)

    def _take_sources(self, campaign: Campaign, scene: int, found: list[Source]) -> None:
        if campaign is not self._page.campaign:
            return  # Another search follows, if the column is still in sight.
        self._sources = found
        keys = [_key(source) for source in found]
        is_same_list = (scene, keys) == (self._scene, self._keys)
        if not is_same_list:
            self._follow(scene, keys)
        self._asked = (campaign, scene)
        self._show_effects()
        self._place_tuner()
        self._slow.stop()
        if self._worker.run(partial(report, campaign, scene), self._show_odds, self._show_refusal):
            return
        if is_same_list:
            self._slow.start()
        else:
            self._show_rows(WORKING)

    def _follow(self, scene: int, keys: list[_Key]) -> None:
        """Take a new list of obstacles. The one that was open stays so, if it is still there."""
        was_open = self._keys[self._open] if self._open is not None and scene == self._scene else None
        self._open = keys.index(was_open) if was_open in keys and keys.count(was_open) == 1 else None
        is_more = scene == self._scene and self._asked is not None
        added = (number for number, key in enumerate(keys) if key not in self._keys and key[0] != Written.__name__)
        self._added = next(added, None) if is_more else None
        if self._added is not None and self._open is not None and self._added // _PAGE != self._open // _PAGE:
            self._open = None
        shown = next((each for each in (self._added, self._open) if each is not None), self._first if is_more else 0)
        self._first = max(0, min(shown, len(keys) - 1)) // _PAGE * _PAGE
        self._scene = scene
        self._keys = keys
        self._obstacles = []

    def _show_effects(self) -> None:
        effects = self._page.campaign.scenes[self._scene].effects
        chips = []
        for effect in effects:
            remove = self._page.play_on_click(SetEffect((), effect.name, None, scene=self._scene))
            text = f"{effect.name}: {describe_effect(effect)}"
            chips.append(Chip(short(text, 44), remove, None, f"{text}\nClick to take it out of the scene", "x"))
        self._effects.fill(chips)
        self._effects.setVisible(bool(chips))

    def _show_odds(self, obstacles: list[Obstacle]) -> None:
        self._slow.stop()
        self._obstacles = sorted(obstacles, key=lambda obstacle: obstacle.number)
        self._show_rows("" if obstacles else _EMPTY)
        if self._added is not None:
            bring_into_sight(self._page, self._rows[self._added % _PAGE])
            self._added = None

    def _show_refusal(self, refusal: Refusal) -> None:
        self._slow.stop()
        self._obstacles = []
        self._show_rows(str(refusal))

    def _show_waiting(self) -> None:
        for each in self._rows:
            each.wait()
        if self._open is not None and self._obstacles:
            self._tuner.describe(self._obstacles[self._open], with_figures=False)

    def _show_rows(self, note: str) -> None:
        self._note.put(note)
        self._note.setVisible(bool(note))
        on_page = self._obstacles[self._first : self._first + _PAGE]
        while len(self._rows) < len(on_page):
            self._add_row()
        if self._asked:
            there = as_live(*self._asked)
            short_names = nicknames(pc.name for pc in there.party)
            for shown, obstacle, source in zip(self._rows, on_page, self._sources[self._first :], strict=False):
                shown.put(obstacle, describe_target(there, source) if places(there, source) else "", short_names)
        for number, shown in enumerate(self._rows):
            shown.setVisible(number < len(on_page))
        self._show_pages()
        self._show_open_row()

    def _show_pages(self) -> None:
        later = len(self._obstacles) - self._first - _PAGE
        back = Chip(f"{self._first} earlier", partial(self._turn_to, self._first - _PAGE), icon="chevron-left")
        on = Chip(f"{later} more", partial(self._turn_to, self._first + _PAGE), icon="chevron-right")
        chips = [chip for chip, is_wanted in ((back, self._first > 0), (on, later > 0)) if is_wanted]
        self._pages.fill(chips)
        self._pages.setVisible(bool(chips and self._obstacles))

    def _turn_to(self, first: int) -> None:
        self._first = first
        self._open = None
        if self._obstacles:
            self._show_rows("")

    def open_written(self, check: RoomCheck, repeats: int) -> None:
        """Open the row of a check in the text, which has `repeats` checks just like it before it."""
        campaign = self._page.campaign
        scene = self._page.session.prepared
        self._finder.drop()
        self._take_sources(campaign, scene, list(sources(as_live(campaign, scene))))
        found = enumerate(self._sources)
        alike = [number for number, each in found if isinstance(each, Written) and is_alike(each.check, check)]
        if alike:
            number = alike[min(repeats, len(alike) - 1)]
            self._turn_to(number // _PAGE * _PAGE)
            self._toggle(number % _PAGE)
            self._added = None if self._obstacles else number

    def _add_row(self) -> None:
        added = ObstacleRow()
        added.clicked.connect(partial(self._toggle, len(self._rows)))
        self._rows.append(added)
        self._list.addWidget(added)

    def _toggle(self, place: int, _checked: bool = False) -> None:
        number = self._first + place
        self._open = None if number == self._open else number
        self._place_tuner()
        self._show_open_row()
        if self._open is not None:
            bring_into_sight(self._page, self._tuner)

    def _place_tuner(self) -> None:
        if self._open is not None:
            self._tuner.put(self._scene, self._open)

    def _show_open_row(self) -> None:
        for number, shown in enumerate(self._rows, self._first):
            shown.setChecked(number == self._open)
        if self._open is None or not self._obstacles:
            self._tuner.hide()
            return
        place = self._open - self._first + 1
        if self._list.indexOf(self._tuner) != place:
            self._list.removeWidget(self._tuner)
            self._list.insertWidget(place, self._tuner)
        self._tuner.describe(self._obstacles[self._open])
        self._tuner.show()
