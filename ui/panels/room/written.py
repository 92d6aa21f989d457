"""The links in a room's text: its checks, its dice, and the names of the cast and of other rooms."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmscreen.advice.best_roller import Prospects, RollerProspect
from gmscreen.advice.room import for_plain_checks, passively_met_by, roll_for
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.checks.prepared import SubstituteSkill
from gmscreen.features.scenes.editing import SetPresence
from gmscreen.formatting import count
from gmscreen.names import listed
from gmscreen.prose.dice import find_dice
from gmscreen.prose.formatted import Formatted
from gmscreen.prose.mentions import Mention, find_mentions
from gmscreen.prose.room_checks import RoomCheck, find_room_checks
from gmscreen.prose.things import Meant
from gmscreen.rules import kin

from ...widgets.buttons import Act, Chip, Submenu, pop_menu
from ...widgets.links import Link, PlacedLink, with_odds
from ...widgets.page import Page
from ...widgets.scene_menus import open_scene
from ...widgets.text import short
from .thing_links import NO_PARTY, disarm_link, look_link

_LONGEST_NAME = 16  # letters, in a badge


class TextLinks:
    """Makes the links of a text. `prospects` must have followed the campaign."""

    def __init__(self, page: Page, prospects: Prospects, menu_place: Callable[[], QPoint]) -> None:
        self._page = page
        self._prospects = prospects
        self._check_prospects = Prospects(for_plain_checks(page.campaign))
        self._menu_place = menu_place

    def follow(self) -> None:
        """Forgets the odds of plain checks, if the campaign has changed them."""
        self._check_prospects.follow(for_plain_checks(self._page.campaign))

    def beside_checks(self, room: Formatted) -> Iterator[PlacedLink]:
        """The links that are no checks: dice, and then names."""
        for dice in find_dice(room.text):
            roll = partial(self._page.attempt, partial(self._page.session.start, RollDice(dice.expression)))
            yield PlacedLink(dice.start, dice.end, Link(roll, f"Roll {dice.expression}, with real dice or the app’s"))
        for mention in find_mentions(self._page.campaign, room):
            yield PlacedLink(mention.start, mention.end, self._mention_link(mention))

    # Checks

    def _prospect(self, check: RoomCheck) -> RollerProspect | None:
        """None until there is a PC, and a skill of these rules to roll."""
        campaign = self._page.campaign
        roll = roll_for(campaign, check)
        return self._check_prospects.best(roll) if roll and campaign.party else None

    def check_link(self, check: RoomCheck, key: str) -> Link:
        """The link of a check: its odds until it is tried, and then how it went."""
        if check.is_passive:
            return self._passive_link(check)
        link = self._untried_link(check, key)
        tried = self._page.campaign.scene.tried.get(key)
        if tried is None:
            return link
        sign = "✓" if tried.outcome.success else "✕"
        return link._replace(
            tone=tried.outcome.tone,
            badge=f"{sign} {short(tried.who, _LONGEST_NAME)} {tried.total}",
            tip=f"{tried.who} rolled {tried.total}: {tried.outcome.label}\n{link.tip}".strip(),
        )

    def _untried_link(self, check: RoomCheck, key: str) -> Link:
        page = self._page
        written = check.written
        lacking = [skill for skill in written.skills if not kin.own(page.rules, skill)]
        loaded = page.session.roll
        link = Link(
            partial(page.attempt, partial(self._load, check, key)),
            "\n".join(self._about_substitute(skill, check) for skill in lacking),
            loaded=isinstance(loaded, RollCheck) and loaded.written == key,
            other_act=partial(self._ask_for_skill, lacking[0], check, key) if lacking else None,
        )
        prospect = self._prospect(check)
        if prospect is None:
            return link._replace(badge="which skill?") if page.campaign.party else link
        link = with_odds(page.campaign, link, prospect)
        if lacking and isinstance(prospect.roll, RollCheck) and prospect.roll.skill not in written.skills:
            return link._replace(badge=f"as {prospect.roll.skill} {link.badge}".strip())
        return link

    def _passive_link(self, check: RoomCheck) -> Link:
        page = self._page
        those = passively_met_by(page.campaign, check)
        if not those:
            about = "Nobody rolls this, and no PC’s passive score is high enough."
            return Link(partial(page.notice.tell, about, tone="text"), about, "muted", badge="nobody", look="bare")
        names = page.campaign.called(those)
        select = partial(page.session.select, [pc.id for pc in those])
        badge = names if len(names) <= _LONGEST_NAME else count(len(those), "PC")
        about = f"Nobody rolls this. It is met by: {listed(pc.name for pc in those)}"
        return Link(select, about, "strong", badge=f"✓ {badge}", look="bare")

    def thing_link(self, meant: Meant) -> Link:
        """The link of a check that finds a hidden thing or disarms a trap."""
        make = disarm_link if meant.disarms else look_link
        return make(self._page, self._prospects, meant.thing)

    def _load(self, check: RoomCheck, key: str) -> None:
        if not self._page.campaign.party:
            raise Refusal(NO_PARTY)
        self.follow()
        prospect = self._prospect(check)
        if prospect is None:
            self._ask_for_skill(check.written.skills[0], check, key)
        elif isinstance(prospect.roll, RollCheck):
            self._page.session.load_written(replace(prospect.roll, written=key))

    # Skills that the rules lack

    def _about_substitute(self, named: str, check: RoomCheck) -> str:
        skill = self._page.campaign.skill_for(named, check.written.words)
        if skill is None:
            return f"These rules have no {named}. Choose what to roll for it."
        return f"These rules have no {named}, so {skill} is rolled. The room’s menu changes that."

    def substitute_menus(self, room: Formatted) -> Iterator[Submenu]:
        """For each skill that the text names and the rules lack, the choice of what is rolled for it."""
        named = {skill: check for check in find_room_checks(room.text) for skill in check.written.skills}
        for skill, check in named.items():
            if not kin.own(self._page.rules, skill):
                yield Submenu(f"For {skill}, always roll", self._substitutes(skill, check))

    def _substitutes(self, named: str, check: RoomCheck, then: Act | None = None) -> list[Chip]:
        page = self._page
        rules = page.rules
        skills = (*rules.skills_of(*(pc.sheet for pc in page.campaign.pcs)), *rules.saves, *rules.abilities)
        chosen = page.campaign.skill_for(named, check.written.words)
        return [
            Chip(skill, partial(page.play, SubstituteSkill(named, skill), then), skill == chosen)
            for skill in dict.fromkeys(skills)
        ]

    def _ask_for_skill(self, named: str, check: RoomCheck, key: str) -> None:
        chips = self._substitutes(named, check, partial(self._load, check, key))
        pop_menu(self._page, (Chip(f"For {named}, always roll:", None), None, *chips), self._menu_place())

    # Names

    def _mention_link(self, mention: Mention) -> Link:
        page = self._page
        campaign = page.campaign
        if mention.scene is not None:
            scene = campaign.scenes[mention.scene]
            about = f"Read the note {scene.name}" if scene.is_note else f"Go to {scene.name}"
            return Link(partial(open_scene, page, scene.id), about, "accent", badge="›", look="bare")
        those = [campaign.cast[who] for who in mention.who]
        names = listed(who.name for who in those)
        if all(who.pc or who.id in campaign.scene.cast for who in those):
            return Link(partial(page.session.select, mention.who), f"Select {names}", "accent", look="bare")
        return Link(partial(self._offer_absent, mention.who), f"Not in this scene: {names}", "accent", look="bare")

    def _offer_absent(self, who: tuple[int, ...]) -> None:
        from ...windows.sheet import SheetWindow

        page = self._page
        enter = partial(page.play, SetPresence(who, True), partial(page.session.select, who))
        chips = (Chip("Bring into this scene", enter), Chip("Open the sheet", partial(page.open, SheetWindow, who[0])))
        pop_menu(page, chips, self._menu_place())
