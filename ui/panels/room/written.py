"""The links in a room's text: its checks, its dice, and the names of the cast and of other rooms."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmscreen.advice.best_roller import Prospect, Prospects
from gmscreen.engine.approach import Approach
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck, Way
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.checks.prepared import SubstituteSkill
from gmscreen.features.scenes.editing import SetPresence, StartScene
from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene
from gmscreen.names import listed
from gmscreen.prose.checks import WrittenCheck
from gmscreen.prose.dice import find_dice
from gmscreen.prose.formatted import Formatted
from gmscreen.prose.mentions import Mention, find_mentions
from gmscreen.prose.things import Meant
from gmscreen.rules import kin

from ...widgets.buttons import Chip, pop_menu
from ...widgets.links import Link, Placed, with_odds
from ...widgets.page import Page
from ...windows.sheet import SheetWindow
from .thing_links import NO_PARTY, disarm_link, look_link


def for_plain_checks(campaign: Campaign) -> Campaign:
    """The campaign without what cannot bear on a PC's unopposed check, so that its odds outlast most rolls."""
    scene = campaign.scene
    bare = Scene(scene.id, "", scene.target, campaign.threatening, effects=scene.effects)
    party = {pc.id: pc for pc in campaign.pcs_here}
    return replace(campaign, scenes={scene.id: bare}, cast=party, elsewhere={}, clock=0)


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

    def beside_checks(self, room: Formatted) -> Iterator[Placed]:
        """The links that are no checks: dice, and then names."""
        for dice in find_dice(room.text):
            roll = self._page.does(RollDice(dice.expression))
            yield Placed(dice.start, dice.end, Link(roll, f"Roll {dice.expression}"))
        for mention in find_mentions(self._page.campaign, room):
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
        return self._check_prospects.best(RollCheck((), skills[0], others=others, approach=Approach(target=target)))

    def check_link(self, check: WrittenCheck, key: str) -> Link:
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

    def thing_link(self, meant: Meant) -> Link:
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
        self.follow()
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
