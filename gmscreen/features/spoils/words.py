"""XP and loot in words."""

from collections.abc import Callable, Iterator

from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.spoils import LootChanged, SpoilsChange, XpEarned, XpGiven
from gmscreen.model.spoils import Loot
from gmscreen.names import listed

TITLES = {
    Action.GIVE_XP: "{subject} XP awarded",
    Action.SET_XP: "{who} now <has|have> {subject} XP",
    Action.LOOT: "Loot",
}
_MOST_NAMED = 4


def sentences(change: SpoilsChange) -> list[str]:
    match change:
        case XpEarned():
            return list(_earned(change))
        case XpGiven(who, each):
            return [f"{listed(pc.name for pc in who)} earned {each:,} XP{' each' if len(who) > 1 else ''}"]
        case LootChanged(name, count, left):
            told = f"{'Gained' if count > 0 else 'Parted with'} {Loot(name, abs(count)).text}"
            return [told if left in (0, count) else f"{told}, and now {left:,}"]


def _earned(earned: XpEarned) -> Iterator[str]:
    if len(earned.defeated) > _MOST_NAMED:
        yield f"{earned.total:,} XP for {len(earned.defeated)} enemies"
    elif earned.defeated:
        yield f"{earned.total:,} XP for {listed(who.name for who in earned.defeated)}"
    if earned.unrated:
        yield f"No XP, challenge or level is known for {listed(who.name for who in earned.unrated)}"
    if earned.unseen:
        yield f"Unseen, and so left out of the XP: {listed(who.name for who in earned.unseen)}"


def holdings(campaign: Campaign, shown: Callable[[str], str] = str) -> Iterator[str]:
    """A line for the PCs' XP and one for the loot, if there is any. `shown` is applied to each name."""
    spoils = campaign.spoils
    if totals := [f"{spoils.xp[pc.id]:,} for {shown(pc.name)}" for pc in campaign.pcs if pc.id in spoils.xp]:
        yield f"XP: {' · '.join(totals)}"
    if spoils.loot:
        yield f"Loot: {' · '.join(shown(each.text) for each in spoils.loot)}"
