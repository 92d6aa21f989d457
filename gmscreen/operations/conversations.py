"""What ends when a conversation does, or when the two who talked part."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.talk import FearEnded
from gmscreen.model.character import Character, Exchange
from gmscreen.model.named import named
from gmscreen.operations.clock import Changed
from gmscreen.operations.talk import remembering


def end_conversations(campaign: Campaign, npcs: Iterable[Character]) -> Campaign:
    """The next try on any of them is a first try."""
    tried = [campaign.cast[npc.id] for npc in npcs if npc.standing.tried]
    return campaign.with_characters(*(replace(npc, standing=replace(npc.standing, tried=False)) for npc in tried))


def end_fears(campaign: Campaign) -> Changed:
    """Each intimidated NPC who is no longer with the one it fears shows what it thinks of the party."""
    present = {who.id for who in campaign.present}
    changes: list[Change] = []
    for npc in campaign.cast.values():
        fear = npc.standing.fear
        waits_elsewhere = fear and fear.of in campaign.elsewhere and npc in campaign.enemies(campaign.cast[fear.of])
        if fear and not waits_elsewhere and not present.issuperset((npc.id, fear.of)):
            exchange = Exchange(campaign.clock, fear.afterwards, note="No longer afraid")
            campaign = campaign.with_characters(replace(npc, standing=remembering(npc.standing, exchange)))
            changes.append(FearEnded(named(npc), fear.afterwards))
    return Changed(campaign, changes)
