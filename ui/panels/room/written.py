"""The links in a room's text: its checks, its dice, and the names of the cast and of other rooms."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmscreen.advice.best_roller import Prospect, Prospects
from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck, Way
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.checks.prepared import SubstituteSkill
from gmscreen.features.scenes.editing import SetPresence, StartScene
from gmscreen.names import listed
from gmscreen.prose.checks import WrittenCheck, find_checks
from gmscreen.prose.dice import WrittenDice, find_dice
from gmscreen.prose.formatted import Formatted
from gmscreen.prose.keys import keys_of
from gmscreen.prose.mentions import Mention, find_mentions
from gmscreen.prose.things import Meant, things_meant
from gmscreen.rules import kin

from ...widgets.buttons import Chip, pop_menu
from ...widgets.links import Link, Placed, with_odds, without_overlaps
from ...widgets.page import Page
from ...windows.sheet import SheetWindow
from .thing_links import NO_PARTY, disarm_link, look_link


class _Found(NamedTuple):
    checks: list[WrittenCheck]
    dice: list[WrittenDice]


@lru_cache(maxsize=8)
def _found_in(text: str) -> _Found:
    return _Found(list(find_checks(text)), list(find_dice(text)))


class TextLinks:
    def __init__(self, page: Page, prospects: Prospects, menu_place: Callable[[], QPoint]) -> None:
        self._page = page
        self._prospects = prospects
        self._menu_place = menu_place
        self._mentions: list[Mention] = []
        self._mentions_basis: object = None

    def placed(self, room: Formatted) -> list[Placed]:
        """In the order of the text. Where two overlap, a check goes before dice, and dice before a name."""
        return without_overlaps(self._all(room))

    def _all(self, room: Formatted) -> Iterator[Placed]:
        found = _found_in(room.text)
        keys = keys_of(room.text, found.checks, self._page.campaign.scene.tried)
        meant = things_meant(self._page.campaign, room.text, found.checks)
        for check, key in zip(found.checks, keys, strict=True):
            link = self._thing_link(meant[check.start]) if check.start in meant else self._check_link(check, key)
            yield Placed(check.start, check.end, link)
        for dice in found.dice:
            roll = self._page.does(RollDice(dice.expression))
            yield Placed(dice.start, dice.end, Link(roll, f"Roll {dice.expression}"))
        for mention in self._mentions_in(room):
            yield Placed(mention.start, mention.end, self._mention_link(mention))

    # Checks

    def _prospect(self, check: WrittenCheck) -> Prospect | None:
        """None until there is a PC, and a skill of these rules to roll."""
        campaign = self._page.campaign
        skills = list(dict.fromkeys(filter(None, (campaign.skill_for(skill, check.words) for skill in check.skills))))
        if not skills or not campaign.party:
            return None
        target = campaign.rules.lone_target(check.dc, campaign.scene.target)
        others = tuple(Way(skill, target) for skill in skills[1:])
        return self._prospects.best(RollCheck((), skills[0], others=others, approach=Approach(target=target)))

    def _check_link(self, check: WrittenCheck, key: str) -> Link:
        page = self._page
        campaign = page.campaign
        lacking = [skill for skill in check.skills if not kin.own(page.rules, skill)]
        in_tray = page.session.roll
        link = Link(
            partial(page.attempt, partial(self._load, check, key)),
            "\n".join(self._about_stand_in(skill, check) for skill in lacking),
            loaded=isinstance(in_tray, RollCheck) and in_tray.written == key,
            other_act=partial(self._ask_for_skill, lacking[0], check, key) if lacking else None,
        )
        if prospect := self._prospect(check):
            link = with_odds(campaign, link, prospect)
            if lacking and isinstance(prospect.roll, RollCheck) and prospect.roll.skill not in check.skills:
                link = link._replace(badge=f"as {prospect.roll.skill} {link.badge}".strip())
        elif campaign.party:
            link = link._replace(badge="?")
        tried = campaign.scene.tried.get(key)
        if tried is None:
            return link
        return link._replace(
            tone=tried.outcome.tone,
            mark="✓" if tried.outcome.success else "✕",
            badge=f"{tried.who.split()[0]} {tried.total}",
            tip=f"{tried.who} rolled {tried.total}: {tried.outcome.label}\n{link.tip}".strip(),
        )

    def _thing_link(self, meant: Meant) -> Link:
        make = disarm_link if meant.disarms else look_link
        return make(self._page, self._prospects, meant.thing)

    def _about_stand_in(self, named: str, check: WrittenCheck) -> str:
        skill = self._page.campaign.skill_for(named, check.words)
        if skill is None:
            return f"These rules have no {named}. Choose what to roll for it."
        return f"These rules have no {named}, so {skill} is rolled. Right-click to change that."

    def _load(self, check: WrittenCheck, key: str) -> None:
        if not self._page.campaign.party:
            raise Refusal(NO_PARTY)
        self._prospects.follow(self._page.campaign)
        prospect = self._prospect(check)
        if prospect is None:
            self._ask_for_skill(check.skills[0], check, key)
        elif isinstance(prospect.roll, RollCheck):
            self._page.session.load_written(replace(prospect.roll, written=key))

    def _ask_for_skill(self, named: str, check: WrittenCheck, key: str) -> None:
        page = self._page
        rules = page.rules
        skills = dict.fromkeys(
            (*rules.skills_of(*(pc.sheet for pc in page.campaign.pcs)), *rules.saves, *rules.abilities)
        )
        chosen = page.campaign.skill_for(named, check.words)
        load = partial(self._load, check, key)
        chips = (
            Chip(skill, partial(page.play, SubstituteSkill(named, skill), load), skill == chosen) for skill in skills
        )
        pop_menu(page, (Chip(f"For {named}, always roll:", None), None, *chips), self._menu_place())

    # Names

    def _mentions_in(self, room: Formatted) -> list[Mention]:
        campaign = self._page.campaign
        scenes = [(scene.id, scene.name) for scene in campaign.scenes.values()]
        cast = [(who.id, who.name, who.pc) for who in campaign.cast.values()]
        basis = (room, scenes, cast, campaign.live, campaign.scene.cast)
        if basis != self._mentions_basis:
            self._mentions_basis = basis
            self._mentions = find_mentions(campaign, room)
        return self._mentions

    def _mention_link(self, mention: Mention) -> Link:
        page = self._page
        campaign = page.campaign
        if mention.scene is not None:
            go = page.does(StartScene(mention.scene))
            return Link(go, f"Go to {campaign.scenes[mention.scene].name}", "accent", badge="›")
        those = [campaign.cast[who] for who in mention.who]
        names = listed(who.name for who in those)
        if all(who.pc or who.id in campaign.scene.cast for who in those):
            return Link(partial(page.session.select, mention.who), f"Select {names}", "accent")
        return Link(partial(self._offer_absent, mention.who), f"{names} is not in this scene", "accent")

    def _offer_absent(self, who: tuple[int, ...]) -> None:
        page = self._page
        enter = partial(page.play, SetPresence(who, True), partial(page.session.select, who))
        chips = (Chip("Bring into this scene", enter), Chip("Open the sheet", partial(page.open, SheetWindow, who[0])))
        pop_menu(page, chips, self._menu_place())
