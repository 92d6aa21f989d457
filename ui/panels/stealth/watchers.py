"""The table of watchers: what each one knows of the hiders, and its chance against them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from gmscreen.errors import Refusal
from gmscreen.features.cast.fields import Flag
from gmscreen.features.cast.roster import Edit
from gmscreen.features.scenes.places import SetApart
from gmscreen.features.stealth.exposure import Reveal
from gmscreen.features.stealth.odds import chance_to_find, chances_to_notice
from gmscreen.features.stealth.sneaking import Hide, Search
from gmscreen.formatting import percent
from gmscreen.model.character import Character
from gmscreen.model.hiding import awareness, only_hears, senses_against, senses_with
from gmscreen.rules.stealth import Hiding

from ...widgets.buttons import Chip, pop_menu
from ...widgets.cells import Cell, pill, press
from ...widgets.fields import whole
from ...widgets.grid import Grid
from ...widgets.nicknames import nicknames_of
from ...widgets.page import Page

_NO_SENSE = Cell("–", "muted", tip="It has no such sense")


class Watchers(Grid):
    """One hider gets a column for each sense. Several get a column each."""

    def __init__(self, page: Page) -> None:
        super().__init__("Watchers")
        self._page = page
        self._notices: dict[int, dict[int, Fraction]] = {}  # by hider and then by watcher
        # The chances of searches are kept while the campaign stands, since loading the tray refreshes the table.
        self._finds: dict[tuple[int, int], Fraction] = {}  # by watcher and hider
        self._finds_version = -1

    def show_for(self, hiders: list[Character], stances: tuple[str, ...], roomy: bool) -> None:
        """`stances` are how those who are not yet hidden would hide. With `roomy` it has more columns."""
        campaign = self._page.campaign
        # Those who have noticed come first, since only a few rows may be in sight.
        watchers = sorted(campaign.enemies(hiders[0]), key=lambda watcher: not self._has_noticed(watcher, hiders))
        self._work_out(hiders, stances)
        shows_passive = roomy or (len(hiders) == 1 and not campaign.rules.stealth.observers_roll)
        shows_feet = roomy or len(hiders) == 1
        short_names = nicknames_of(watchers)
        all_in_view = not any(map(self._hiding, hiders))
        headings = ["Would notice" if len(hiders) > 1 and all_in_view else "Watcher"]
        if shows_feet:
            headings.append("Feet")
        if shows_passive:
            headings.append("Passive")
        headings += self._hider_headings(hiders)
        rows = []
        for watcher in watchers:
            cells = [self._name(watcher, watcher.name if len(hiders) == 1 else short_names[watcher.id])]
            if shows_feet:
                cells.append(self._feet(watcher, hiders))
            if shows_passive:
                cells.append(self._passive(watcher))
            if len(hiders) == 1:
                cells += self._in_full(watcher, hiders[0])
            else:
                cells += [self._in_brief(watcher, hider) for hider in hiders]
            rows.append(cells)
        self.fill(headings, rows)

    def _work_out(self, hiders: list[Character], stances: tuple[str, ...]) -> None:
        page = self._page
        if self._finds_version != page.session.version:
            self._finds_version = page.session.version
            self._finds = {}
        self._notices = {}
        visible = tuple(who.id for who in hiders if not self._hiding(who))
        if visible:
            try:
                self._notices = chances_to_notice(page.campaign, Hide(visible, stances))
            except Refusal as refusal:
                page.notice.tell(str(refusal))

    def _hiding(self, hider: Character) -> Hiding | None:
        return self._page.campaign.position(hider).hiding

    def _has_noticed(self, watcher: Character, hiders: list[Character]) -> bool:
        hidings = filter(None, map(self._hiding, hiders))
        return any(awareness(hiding, watcher) != "no" for hiding in hidings)

    def _senses(self, watcher: Character) -> tuple[str, ...]:
        return self._page.campaign.senses(watcher)

    def _hider_headings(self, hiders: list[Character]) -> list[str]:
        if len(hiders) > 1:
            return list(nicknames_of(hiders).values())
        if not self._hiding(hiders[0]):
            return ["Would notice"]
        if self._page.rules.stealth.hearing:
            return ["Sees", "Hears", "Search finds"]
        return ["Notices", "Search finds"]

    # The watcher's own cells

    def _name(self, watcher: Character, shown: str) -> Cell:
        fight = self._page.campaign.scene.fight
        if fight and watcher.id in fight.searched:
            shown += " · has searched"
        if not self._page.rules.stealth.observers_roll:
            return Cell(shown, tip=watcher.name)
        menu = partial(self._offer_distraction, watcher)
        if watcher.distracted:
            return Cell(shown, "muted", "italic", menu, tip=f"{watcher.name} is distracted. Click to change that.")
        return Cell(shown, act=menu, tip=f"{watcher.name} is alert. Click to change that.")

    def _offer_distraction(self, watcher: Character) -> None:
        flip = self._page.does(Edit((watcher.id,), (Flag("distracted", not watcher.distracted),)))
        corner = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft())
        pop_menu(self, [Chip("Distracted", flip, watcher.distracted)], corner)

    def _feet(self, watcher: Character, hiders: list[Character]) -> Cell:
        campaign = self._page.campaign
        ids = tuple(who.id for who in hiders)
        edit = self._page.edits(lambda text: SetApart((watcher.id,), ids, whole(text, "The distance")))
        feet = sorted({campaign.distance(watcher, who) for who in hiders})
        shown = str(feet[0]) if len(feet) == 1 else f"{feet[0]}–{feet[-1]}"
        return Cell(shown, edit=edit, tip=f"How far it is from {campaign.called(hiders)}")

    def _passive(self, watcher: Character) -> Cell:
        scores = {sense: self._page.campaign.passive(watcher, sense) for sense in self._senses(watcher)}
        about = ", ".join(f"{sense} {score}" for sense, score in scores.items())
        return Cell("/".join(map(str, scores.values())) or "–", tip=about)

    # A watcher and a hider

    def _in_full(self, watcher: Character, hider: Character) -> Iterator[Cell]:
        hiding = self._hiding(hider)
        if hiding is None:
            yield self._would_notice(watcher, hider)
            return
        for sense in self._page.rules.stealth.all_senses:
            yield self._sense(watcher, hider, hiding, sense)
        if awareness(hiding, watcher) == "yes":
            yield Cell("–", "muted", tip=f"It has noticed {hider.name}")
        else:
            yield self._search(watcher, hider)

    def _in_brief(self, watcher: Character, hider: Character) -> Cell:
        hiding = self._hiding(hider)
        if hiding is None:
            return self._would_notice(watcher, hider)
        aware = awareness(hiding, watcher)
        if aware == "no":
            return self._search(watcher, hider)
        if aware == "soon":
            return pill("Soon", "weak", tip=f"It notices {hider.name} when the action ends")
        word = "Yes"
        if self._page.rules.stealth.hearing:
            word = "Hears" if only_hears(self._page.campaign, watcher.id, hiding.sensed) else "Sees"
        return pill(word, _tone(hider, noticed=True), tip=f"{watcher.name} has noticed {hider.name}")

    def _would_notice(self, watcher: Character, hider: Character) -> Cell:
        chance = self._notices.get(hider.id, {}).get(watcher.id)
        if chance is None:
            return Cell("–", "muted")
        about = f"{hider.name} is in view. This is the chance that {watcher.name} notices an attempt to hide."
        return Cell(percent(chance), tip=about)

    def _sense(self, watcher: Character, hider: Character, hiding: Hiding, sense: str) -> Cell:
        if sense not in self._senses(watcher):
            return _NO_SENSE
        if senses_with(self._page.campaign, hiding, watcher, sense):
            return pill("Yes", _tone(hider, noticed=True))
        aware = awareness(hiding, watcher)
        if aware == "yes":
            return pill("No", _tone(hider, noticed=False))
        reveal = self._page.does(Reveal((hider.id,), watcher.id))
        if aware == "soon":
            return pill("Soon", "weak", reveal, tip="It will when the action ends. Click if it notices now.")
        return pill("No", _tone(hider, noticed=False), reveal, tip=f"Click if it notices {hider.name} now")

    def _search(self, watcher: Character, hider: Character) -> Cell:
        page = self._page
        hiding = self._hiding(hider)
        if not senses_against(page.campaign, watcher, bool(hiding and hiding.still)):
            return _NO_SENSE
        if (watcher.id, hider.id) not in self._finds:
            self._finds[watcher.id, hider.id] = chance_to_find(page.campaign, watcher.id, hider.id)
        search = Search((watcher.id,), hider.id)
        about = f"The chance that a search by {watcher.name} finds {hider.name}. Click to set it up."
        chance = percent(self._finds[watcher.id, hider.id])
        return press(chance, page.loads(search, page.rules.stealth.all_senses[0]), page.session.holds(search), about)


def _tone(hider: Character, *, noticed: bool) -> str:
    """How glad the party is."""
    return "failure" if noticed == hider.with_party else "strong"
