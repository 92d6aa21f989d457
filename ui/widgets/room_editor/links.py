"""What will be links in a paragraph that is being written, and what each says of itself."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from gmscreen.advice.best_roller import Prospects
from gmscreen.advice.room import for_plain_checks, passively_met_by, roll_for
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed
from gmscreen.prose.dice import WrittenDice, find_dice
from gmscreen.prose.formatted import Formatted, Pointer
from gmscreen.prose.mentions import Mention, find_mentions
from gmscreen.prose.room_checks import RoomCheck, find_room_checks

from ..links import Link, PlacedLink, with_odds, without_overlaps

LinkTarget = RoomCheck | WrittenDice | Mention


class LinkMark(NamedTuple):
    """A link's place in its paragraph, and its look."""

    start: int
    end: int
    tone: str
    tip: str
    badge: str = ""
    is_underlined: bool = True
    target: LinkTarget | None = None  # Its own start and end are not kept up to date.


_PLAIN = Link(lambda: None)


class LinkFinder:
    """Finds links as they will be once the scene is live."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._prospects = Prospects(for_plain_checks(campaign))
        self._basis: object = None

    def follow(self, campaign: Campaign, scene: int) -> bool:
        """Returns whether any link may have changed."""
        campaign = replace(campaign, live=scene)
        for_odds = for_plain_checks(campaign)
        rooms = [(each.id, each.name) for each in campaign.scenes.values()]
        basis = (for_odds, campaign.scene.cast, rooms, [(who.id, who.name) for who in campaign.cast.values()])
        self._campaign = campaign
        if basis == self._basis:
            return False
        self._basis = basis
        self._prospects.follow(for_odds)
        return True

    def marks(self, text: str) -> list[LinkMark]:
        found = list(self._placed(text.replace("\N{LINE SEPARATOR}", "\n")))
        targets = {(placed.start, placed.end): target for placed, target in reversed(found)}
        return [
            LinkMark(start, end, link.tone, link.tip, link.badge, link.look == "underlined", targets[start, end])
            for start, end, link in without_overlaps(placed for placed, _ in found)
        ]

    def pointed_to(self, link: str) -> Mention | None:
        """The room or character that a written link names. `link` is as a `TextSpan` has it."""
        address = link[2:] if link.startswith("[[") else unquote(link.removeprefix("[](").rstrip(")").partition(" ")[0])
        return next(iter(find_mentions(self._campaign, Formatted("", (), (Pointer(0, 0, address),), ()))), None)

    def _placed(self, text: str) -> Iterator[tuple[PlacedLink, LinkTarget]]:
        for check in find_room_checks.__wrapped__(text):  # Paragraphs would push whole texts out of its cache.
            yield PlacedLink(check.written.start, check.written.end, self._check_link(check)), check
        for dice in find_dice(text):
            yield (
                PlacedLink(dice.start, dice.end, _PLAIN._replace(tip=f"In play, a click rolls {dice.expression}")),
                dice,
            )
        for mention in find_mentions(self._campaign, Formatted(text, (), (), ())):
            link = _PLAIN._replace(tip=self._about(mention), tone="accent", look="bare")
            yield PlacedLink(mention.start, mention.end, link), mention

    def _check_link(self, check: RoomCheck) -> Link:
        campaign = self._campaign
        if not campaign.party:
            return _PLAIN._replace(tone="accent", tip="Its chance shows once there is a party")
        if check.is_passive:
            those = passively_met_by(campaign, check)
            about = f"Nobody rolls this. It is met by: {listed(pc.name for pc in those) if those else 'nobody'}"
            return _PLAIN._replace(tip=about, tone="strong" if those else "muted", badge="met" if those else "nobody")
        roll = roll_for(campaign, check)
        if roll is None:
            return _PLAIN._replace(badge="which skill?", tip="These rules lack this skill. The Room asks what to roll")
        return with_odds(campaign, _PLAIN, self._prospects.best(roll))

    def _about(self, mention: Mention) -> str:
        if mention.scene is not None:
            return f"In play, a click opens {self._campaign.scenes[mention.scene].name}"
        return listed(self._campaign.cast[who].name for who in mention.who)
