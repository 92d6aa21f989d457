"""Keeps a room's text current in its view. The page is set once, and after that only the links that change."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QTimer

from gmscreen.advice.best_roller import Prospects
from gmscreen.advice.room import for_plain_checks
from gmscreen.features.checks.check import RollCheck
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Tried
from gmscreen.players import cards, sharing
from gmscreen.prose.formatted import Formatted, formatted
from gmscreen.prose.keys import keys_of
from gmscreen.prose.room_checks import RoomCheck, find_room_checks
from gmscreen.prose.things import Meant, things_meant

from ... import theme
from ...actions import native_keys
from ...widgets.link_view import LinkView
from ...widgets.links import Link, Links, PlacedLink, styled_page, without_overlaps
from ...widgets.page import Page
from ...widgets.room_markup import text_html
from ...widgets.table_links import table_links
from .written import TextLinks

_AT_A_TIME = 8  # checks whose odds are renewed before the window gets its turn again


class RoomText:
    """The text of the live scene, as the first part of a `LinkView`."""

    def __init__(self, page: Page, view: LinkView, prospects: Prospects) -> None:
        self._page = page
        self._view = view
        self.links = TextLinks(page, prospects, view.menu_place)
        self.link_count = 0
        self.pages = 0  # how often the whole page has been set, after which the list must be put under it again
        self._room = formatted("", "")
        self._page_basis: object = None
        self._odds_basis: Campaign | None = None
        self._tried: Mapping[str, Tried] = {}
        self._loaded = ""  # the key of the check that is loaded
        # These are by the links' numbers.
        self._checks: dict[int, tuple[RoomCheck, str]] = {}  # each with its key
        self._things: dict[int, Meant] = {}
        self._passages: dict[int, int] = {}
        self._stale: list[int] = []  # the checks whose odds are still to be renewed
        self._renewing = QTimer(view, singleShot=True, interval=0)
        self._renewing.timeout.connect(self._renew_some)

    def show(self, room: Formatted) -> None:
        campaign = self._page.campaign
        roll = self._page.session.roll
        loaded = roll.written if isinstance(roll, RollCheck) else ""
        tried = campaign.scene.tried
        page_basis = (room, what_places_links(campaign), theme.look())
        odds_basis = for_plain_checks(campaign)
        touched = {key for key in {*tried, *self._tried} if tried.get(key) != self._tried.get(key)}
        if loaded != self._loaded:
            touched |= {loaded, self._loaded}
        self.links.follow()
        if page_basis != self._page_basis or self._has_strays(tried.keys() - self._tried.keys()):
            self._set_page(room)
        else:
            self._change_links(touched)
            if odds_basis != self._odds_basis:
                in_sight = set(self._view.in_sight())
                self._stale = sorted(self._checks, key=lambda number: number not in in_sight)
                self._renew_some()
        self._page_basis = page_basis
        self._odds_basis = odds_basis
        self._tried = tried
        self._loaded = loaded

    def _has_strays(self, keys: set[str]) -> bool:
        """Whether any of these keys is no link's, as when an undo brings back one from before an edit."""
        return bool(keys) and not keys.issubset(key for _, key in self._checks.values())

    def _set_page(self, room: Formatted) -> None:
        campaign = self._page.campaign
        self._room = room
        found = find_room_checks(room.text)
        keys = keys_of(room.text, [check.written for check in found], campaign.scene.tried)
        checks = {check.written.start: (check, key) for check, key in zip(found, keys, strict=True)}
        meant = things_meant(campaign, room.text, [check.written for check in found if not check.is_passive])
        placed = []
        for start, (check, key) in checks.items():
            link = self.links.thing_link(meant[start]) if start in meant else self.links.check_link(check, key)
            placed.append(PlacedLink(start, check.written.end, link))
        links = Links()
        self._passages = {}
        placed = without_overlaps(
            (*placed, *table_links(self._page, campaign.scene, room), *self.links.beside_checks(room))
        )
        html, numbers = text_html(room, placed, links, partial(self._passage_anchor, links))
        self._checks = {numbers[start]: check for start, check in checks.items() if start not in meant}
        self._things = {numbers[start]: thing for start, thing in meant.items()}
        self._stale = []
        self.link_count = len(links.all)
        self.pages += 1
        self._view.put(styled_page(html), links.all)

    def _change_links(self, keys: set[str]) -> None:
        """Renews the checks that have these keys, and the few links that are no plain checks."""
        things = {thing.name: thing for thing in self._page.campaign.scene.concealed}
        changed = {number: self._passage_link(passage) for number, passage in self._passages.items()}
        for number, meant in self._things.items():
            changed[number] = self.links.thing_link(meant._replace(thing=things[meant.thing.name]))
        if keys:
            changed |= self._check_links(number for number, (_, key) in self._checks.items() if key in keys)
        self._view.change(changed)

    def _renew_some(self) -> None:
        self.links.follow()
        self._view.change(self._check_links(self._stale[:_AT_A_TIME]))
        del self._stale[:_AT_A_TIME]
        if self._stale:
            self._renewing.start()

    def _check_links(self, numbers: Iterable[int]) -> dict[int, Link]:
        return {number: self.links.check_link(*self._checks[number]) for number in numbers}

    def _passage_anchor(self, links: Links, passage: int) -> str:
        self._passages[len(links.all)] = passage
        link = self._passage_link(passage)
        return links.anchor(link.text, link)

    def _passage_link(self, passage: int) -> Link:
        page = self._page
        card = page.session.game.card
        link = Link(page.show_on_click(cards.BlankCard), look="passage", icon="monitor")
        if isinstance(card, cards.ReadingCard) and card.text == self._room.passages[passage]:
            return link._replace(text=page.session.on_show, tip="Click to blank the players’ screen", tone="strong")
        show = page.show_on_click(lambda: sharing.read_aloud(page.campaign, passage=passage))
        about = f"Put this passage on the players’ screen ({native_keys('Shift+F7')})"
        return link._replace(act=show, text="Show", tip=about, tone="muted")


def what_places_links(campaign: Campaign) -> object:
    """All that decides, beside the text itself, which words are links and to what."""
    scene = campaign.scene
    return (
        (campaign.live, scene.cast, scene.rolled, campaign.kinds, campaign.rules, campaign.skill_substitutes),
        [(each.id, each.name, each.is_note) for each in campaign.scenes.values()],
        [(who.id, who.name, who.pc) for who in campaign.cast.values()],
        [(thing.name, thing.dc, thing.skills, thing.trap and [thing.trap.disarm]) for thing in scene.concealed],
    )
