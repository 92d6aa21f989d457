"""The XP that a fight earns, and giving it to the PCs."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.request import Context, Done, Offer, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.spoils import XpEarned, XpGiven
from gmscreen.model.character import Character
from gmscreen.model.fight import Fight
from gmscreen.model.named import all_named
from gmscreen.model.secrecy import unseen_ids

_TABLE = "xp"
# The table's rows for the challenges below 1.
_FRACTIONS = {"1/10": "tenth", "1/8": "eighth", "1/6": "sixth", "1/4": "quarter", "1/3": "third", "1/2": "half"}
# What a 4e rank is worth, in quarters of a standard creature of its level.
_QUARTERS = {"Minion": 1, "Mook": 1, "Elite": 8, "Solo": 20, "Boss": 20}
_RANK = re.compile(rf"\bLevel \d{{1,2}} ({'|'.join(_QUARTERS)})\b")


def challenge_of(campaign: Campaign, who: Character) -> str:
    """A creature's challenge as printed, or else its level. It is empty if there is neither."""
    kind = campaign.kind_of(who)
    return (kind.particulars.challenge if kind else "") or str(who.sheet.number("level") or "")


def xp_of(campaign: Campaign, who: Character) -> int | None:
    """What a creature is worth: its block's XP, or else the table's for its challenge, or its level and rank."""
    kind = campaign.kind_of(who)
    if kind and kind.particulars.xp is not None:
        return kind.particulars.xp
    challenge = challenge_of(campaign, who)
    row = _FRACTIONS.get(challenge, challenge)
    book = campaign.rules.book
    if row not in book.names(_TABLE):
        return None
    standard = book.number(_TABLE, row)
    rank = _RANK.search(kind.text if kind else who.block)
    return (standard * _QUARTERS[rank[1]] + 2) // 4 if rank else standard


def sharers(campaign: Campaign) -> list[Character]:
    """The PCs who share an award: those at the table in the live scene who are alive."""
    return [pc for pc in campaign.party_with_fallen if pc.health.life != "dead"]


def with_xp_offered(campaign: Campaign, fight: Fight) -> tuple[Campaign, list[XpEarned]]:
    """Adds up the enemies who are down or disabled at a fight's end. One who fled on its feet is not among them."""
    fighters = (campaign.cast[each.who] for each in fight.order if each.who in campaign.cast)
    enemies = (who for who in fighters if not who.with_party and not who.vehicle)
    down = [
        who for who in enemies if who.health.life != "up" or who.fallen or campaign.rules.life.knocked_out(who.body)
    ]
    if not down:
        return campaign, []
    unseen = unseen_ids(campaign)
    worth = {who.id: xp_of(campaign, who) for who in down if who.id not in unseen}
    earned = XpEarned(
        min(sum(filter(None, worth.values())), limits.SUM),
        all_named(who for who in down if worth.get(who.id) is not None),
        all_named(who for who in down if who.id in worth and worth[who.id] is None),
        all_named(who for who in down if who.id in unseen),
    )
    return replace(campaign, spoils=replace(campaign.spoils, offered=earned.total)), [earned]


def offers(campaign: Campaign, reason: str = "") -> Iterator[Offer]:
    pcs = sharers(campaign)
    if pcs and (each := campaign.spoils.offered // len(pcs)):
        yield Offer(
            f"Give {each:,} XP{' each' if len(pcs) > 1 else ''}{reason}", GiveXp(), f"To {campaign.called(pcs)}"
        )


def _with_totals(campaign: Campaign, totals: Mapping[int, int]) -> Campaign:
    for who, total in totals.items():
        if not campaign.cast[who].pc:
            raise Refusal(f"{campaign.cast[who].name} is no PC, and keeps no XP.")
        limits.within(f"{campaign.cast[who].name}’s XP", total, 0, limits.SUM)
    kept = {who: total for who, total in {**campaign.spoils.xp, **totals}.items() if total}
    return replace(campaign, spoils=replace(campaign.spoils, xp=kept))


class GiveXp(Request, frozen=True):
    """Share XP among PCs, rounding down. It takes the place of whatever the last fight offered."""

    total: int | None = None  # None is what the last fight offered
    who: tuple[int, ...] | None = None  # None is the living party

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.total is None and not campaign.spoils.offered:
            raise Refusal("No fight’s XP is waiting. Give a number, such as 300.")
        total = campaign.spoils.offered if self.total is None else self.total
        limits.within("An award of XP", total, 1, limits.SUM)
        pcs = characters(campaign, [pc.id for pc in sharers(campaign)] if self.who is None else self.who)
        each = total // len(pcs)
        if not each:
            raise Refusal(f"{total} XP is too little to share among {len(pcs)}.")
        campaign = _with_totals(campaign, {pc.id: campaign.spoils.xp.get(pc.id, 0) + each for pc in pcs})
        campaign = replace(campaign, spoils=replace(campaign.spoils, offered=0))
        return done(campaign, Action.GIVE_XP, subject=f"{total:,}", changes=[XpGiven(all_named(pcs), each)])


class SetXp(Request, frozen=True):
    """Set the XP that PCs have. It is bookkeeping, and no part of a recap's story."""

    who: tuple[int, ...]
    total: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        pcs = characters(campaign, self.who)
        campaign = _with_totals(campaign, {pc.id: self.total for pc in pcs})
        return done(campaign, Action.SET_XP, pcs, subject=f"{self.total:,}")
