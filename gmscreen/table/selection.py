"""Which characters the GM has selected."""

from collections.abc import Iterable, Sequence

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character


class Selection:
    """The selected characters. It holds ids, so it is asked with the campaign as it is now."""

    def __init__(self) -> None:
        self._ids: tuple[int, ...] = ()
        self._last_pc = 0
        self._last_npc = 0

    def select(self, campaign: Campaign, ids: Iterable[int]) -> None:
        """Select these characters, in seating order."""
        wanted = set(ids)
        self._ids = tuple(who for who in campaign.cast if who in wanted)
        if len(self._ids) == 1:
            self.turn_to(campaign, self._ids[0])

    def turn_to(self, campaign: Campaign, who: int) -> None:
        """Make a character the one that `pc` or `npc` gives, and leave the selection as it is."""
        if who in campaign.cast and campaign.cast[who].pc:
            self._last_pc = who
        else:
            self._last_npc = who

    def characters(self, campaign: Campaign) -> list[Character]:
        """Those selected who are still in the live scene, or else the first character who is."""
        existing = (campaign.cast[who] for who in self._ids if who in campaign.cast)
        here = [who for who in existing if _is_here(campaign, who)]
        return here or campaign.present[:1]

    def pc(self, campaign: Campaign) -> Character | None:
        """The PC who was last selected alone, or else the first of the party."""
        return this_or_first(campaign.party, self._last_pc)

    def npc(self, campaign: Campaign) -> Character | None:
        """The NPC who was last selected alone, or else the likeliest to be talked to: one who has an attitude.

        One who has fallen gives way to the others, unless it is selected.
        """
        here = [npc for npc in campaign.npcs_here if not npc.vehicle]
        likely = [npc for npc in here if not npc.fallen or npc.id in self._ids] or here
        npcs = sorted(likely, key=lambda npc: (npc.fallen, npc.standing.attitude is None))
        return this_or_first(npcs, self._last_npc)


def this_or_first(candidates: Sequence[Character], wanted: int | None) -> Character | None:
    """The candidate with that id, or else the first, or None if there are none."""
    first = candidates[0] if candidates else None
    return next((who for who in candidates if who.id == wanted), first)


def _is_here(campaign: Campaign, who: Character) -> bool:
    if who.pc:
        return who.id not in campaign.elsewhere
    return who.id in campaign.scene.cast
