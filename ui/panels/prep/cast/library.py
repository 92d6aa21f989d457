"""The lower half of the column: the search, and what one more of each creature found would do."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from gmscreen import limits, names
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.cast.roster import AddCharacter
from gmscreen.features.scenes.groups import CreatureGroup, GiveKind
from gmscreen.library.plain_foes import HIGHEST_LEVEL
from gmscreen.library.suggestions import Challenges, counted, found_by, party_level, suggested
from gmscreen.model.kinds import Kind

from ....widgets.arranging import column, row
from ....widgets.buttons import Button, Chip, MenuItem, Submenu, pop_menu
from ....widgets.fields import Field
from ....widgets.page import Page
from ....widgets.text import RIGHT, Text, section, short
from ....widgets.working import Worker
from .chances import RowChances
from .found import FoundList, Offer
from .reading import CreatureWindow

_MOST_LISTED = 400
_HINT = "A creature, a type, or an NPC’s name"
_SAMPLED = "The party’s chance to win with one more of it in the scene. It is sampled from many fights, and not exact."
_RANGES = (
    Challenges(),
    Challenges(0, 1),
    Challenges(2, 4),
    Challenges(5, 8),
    Challenges(9, 12),
    Challenges(13, 16),
    Challenges(17),
)


def inset(layout: QLayout, right: int = 8) -> QLayout:
    """Line a heading up with the text of the lists' rows."""
    layout.setContentsMargins(8, 0, right, 0)
    return layout


def _range_name(challenges: Challenges) -> str:
    if challenges == Challenges():
        return "Any challenge"
    if challenges.high == Challenges().high:
        return f"Challenge {challenges.low:g} and up"
    return f"Challenge {challenges.low:g} to {challenges.high:g}"


class LibrarySection(QWidget):
    """The list keeps its order while creatures are added, so a second click on + adds a second of the same."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._scene = page.campaign.live
        self._library = page.session.game.library
        self._suggested: Sequence[Kind] | None = None  # None until the library is open
        self._suggested_for: object = None
        self._held: dict[str, Kind] = {}
        self._challenges = Challenges()
        self._borrower: CreatureGroup | None = None  # who is to take the numbers of the creature chosen next
        self._takes_first = False  # Enter came before the library was open.
        self._loader = Worker(self)
        self._title = Text("Library", bold=True)
        self._filter = Button(look="quiet")
        self._cancel = Button("Cancel", partial(self.lend_to, None), "Leave the numbers as they are", "quiet")
        self._cancel.hide()
        more = Button(
            "More of the library", self._offer_more, "A plain foe, importing, and your own", "icon", "ellipsis"
        )
        self.wanted = Field("Search the library", _HINT)
        self.wanted.setClearButtonEnabled(True)
        self._listed = section()
        self._measure = section("Party wins, sampled", RIGHT)
        self._measure.setToolTip(_SAMPLED)
        self.found = FoundList(page.rules)
        self.chances = RowChances(self.found, self._library)
        heading = inset(row((self._title, 1), self._cancel, self._filter, more, gap=2), right=2)
        captions = inset(row(self._listed, 1, self._measure))
        self.setLayout(column(heading, inset(row(self.wanted)), captions, (self.found, 1), gap=6))
        self._connect()
        self._filter_by(Challenges())

    def _connect(self) -> None:
        self.wanted.textChanged.connect(lambda: self._search())
        self.wanted.returnPressed.connect(self._take_chosen)
        self.found.taken.connect(self._take)
        self.found.opened.connect(self._read)
        keys = {
            Qt.Key.Key_Up: partial(self.found.step, -1),
            Qt.Key.Key_Down: partial(self.found.step, 1),
            Qt.Key.Key_Escape: partial(self.lend_to, None),
        }
        for key, act in keys.items():
            shortcut = QShortcut(key, self.wanted)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(act)

    def show_scene(self, scene: int) -> None:
        campaign = self._page.campaign
        if self._borrower and not set(self._borrower.ids) <= set(campaign.scenes[scene].cast):
            self.lend_to(None)
        self._scene = scene
        self.found.rules = campaign.rules
        self._held = {names.fold(kind.name): kind for kind in campaign.kinds.values()}
        self.found.put(self._as_held(self.found.rows))
        self.chances.ask(campaign, scene)
        room = campaign.scenes[scene]
        suggested_for = (scene, room.name, room.read_aloud, room.notes, party_level(campaign), campaign.house)
        if suggested_for != self._suggested_for:
            self._suggested_for = suggested_for
            self._load()

    # Searching

    def _load(self) -> None:
        """Open the library and pick the suggestions, on another thread."""
        campaign = self._page.campaign
        scene = self._scene
        library = self._library

        def load() -> list[Kind]:
            library.search("warming up")  # It builds the indexes, so that the first key need not.
            return suggested(campaign, scene, library)

        self._loader.run(load, self._loaded, lambda refusal: self._page.notice.tell(str(refusal)))

    def _loaded(self, kinds: list[Kind]) -> None:
        is_first = self._suggested is None
        self._suggested = kinds
        if is_first or not self.wanted.text().strip():
            self._search()
        if is_first and (problem := self._library.problem()):
            self._page.notice.tell(problem)
        if self._takes_first:
            self._takes_first = False
            self._take_chosen()

    def _search(self) -> None:
        if self._suggested is None:
            self._listed.put("Opening…")
            return
        text = " ".join(self.wanted.text().split())
        many, wanted = (1, text) if self._borrower else counted(self._page.campaign, self._library, text)
        self.found.many = many
        self.found.viewport().update()
        kinds = found_by(self._page.campaign, self._library, wanted) if text else self._suggested
        offers: list[Offer] = list(islice((kind for kind in kinds if self._challenges.holds(kind)), _MOST_LISTED))
        caption = "Choose a creature" if self._borrower else "With one more"
        self._listed.put(caption if offers else "Nothing matches")
        is_new_name = 0 < len(text) <= limits.NAME and all(
            names.fold(text) != names.fold(each.name) for each in kinds[:1]
        )
        if is_new_name and not self._borrower and (many == 1 or not offers):
            offers.append(text)
        self.found.put(self._as_held(offers))
        if offers:
            self.found.go_to(0)
        self.found.sight_changed.emit()

    def _as_held(self, offers: Sequence[Offer]) -> list[Offer]:
        """The campaign's copy of a kind stands for the library's, since the GM may have edited it."""

        def held(kind: Kind) -> Kind:
            copy = self._held.get(names.fold(kind.name), kind)
            return kind if copy == kind else copy

        return [offer if isinstance(offer, str) else held(offer) for offer in offers]

    def _filter_by(self, challenges: Challenges) -> None:
        self._challenges = challenges
        about = "List only the creatures of these challenges or levels"
        self._filter.fill(Chip(_range_name(challenges), self._offer_ranges, tip=about, icon="list-filter"))
        self._search()

    def _range_items(self) -> Iterator[Chip]:
        for each in _RANGES:
            yield Chip(_range_name(each), partial(self._filter_by, each), each == self._challenges)

    def _offer_ranges(self) -> None:
        pop_menu(self, self._range_items())

    # Adding

    def _take_chosen(self) -> None:
        self._takes_first = self._suggested is None
        if self.found.current_row:
            self._take(self.found.current_row)
            self.wanted.selectAll()

    def _take(self, offer: Offer) -> None:
        if isinstance(offer, str):
            self._page.play(AddCharacter(offer, False, scene=self._scene), self.wanted.clear)
        elif self._borrower:
            self._page.play(GiveKind(self._borrower.ids, offer), partial(self.lend_to, None))
        else:
            self._page.play(AddCreatures(offer, self.found.many, self._scene, takes_waiting=True))
            self.wanted.setModified(False)  # or Ctrl+Z would undo the typing, and not the creature

    def _read(self, kind: Kind) -> None:
        text = "Take these numbers" if self._borrower else "Add to the scene"
        self._page.open(CreatureWindow, kind, [Chip(text, partial(self._take, kind))])

    def lend_to(self, group: CreatureGroup | None) -> None:
        """Have the next creature that is chosen give its numbers to this group. With None, it is added as usual."""
        self._borrower = group
        self.found.is_lending = group is not None
        self._title.put(f"Numbers for {short(group.name)}" if group else "Library", "accent" if group else "text")
        self._cancel.setVisible(group is not None)
        self._filter.setVisible(group is None)
        self._measure.setVisible(group is None)
        has_namesake = (
            group and self._suggested is not None and found_by(self._page.campaign, self._library, group.name)
        )
        self.wanted.setText(group.name if group and has_namesake else "")
        self._filter_by(Challenges() if group else self._challenges)
        self.found.viewport().update()
        if group:
            self.begin_search()

    def begin_search(self) -> None:
        self.wanted.setFocus()
        self.wanted.selectAll()

    # The menu

    def menu(self) -> Iterator[MenuItem]:
        yield Chip("Search the library for a creature", self.begin_search, icon="search")
        yield Submenu("Filter the library by challenge", list(self._range_items()), "list-filter")
        yield from self._more_items()

    def _more_items(self) -> Iterator[MenuItem]:
        levels = [Chip(f"Level {each}", partial(self._find_plain_foe, each)) for each in range(1, HIGHEST_LEVEL + 1)]
        half = len(levels) // 2  # All in one menu would be taller than a laptop's screen.
        yield Submenu("A plain foe", [*levels[:half], Submenu("Higher", levels[half:])])
        about = "5etools JSON, Fight Club XML, an SRD or stat blocks"
        yield Chip("Import creatures…", partial(self._open_whole, importing=True), tip=about, icon="import")
        about = "Read its spells too, and make or edit creatures of your own"
        yield Chip("Open the whole library…", self._open_whole, tip=about, icon="library")

    def _offer_more(self) -> None:
        pop_menu(self, self._more_items())

    def _find_plain_foe(self, level: int) -> None:
        self.wanted.setText(f"Level {level} Foe")
        self._filter_by(Challenges())
        self.begin_search()

    def _open_whole(self, *, importing: bool = False) -> None:
        from ....windows.library import LibraryWindow

        window = self._page.open(LibraryWindow, self._scene)
        window.closed.connect(self._reload)
        if importing:
            window.choose_files()

    def _reload(self) -> None:
        self._suggested = None
        self._load()
