"""What ends when a conversation does, or when the two who talked part."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.features.talk.listeners import remembering
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes import Change
from gmscreen.model.changes.talk import FearEnded
from gmscreen.model.character import Character, Exchange
from gmscreen.model.named import named


def end_conversations(campaign: Campaign, npcs: Iterable[Character]) -> Campaign:
    """Ends the conversations with these NPCs, so that the next try on each is a first try."""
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
            standing = remembering(npc.standing, exchange)
            if fear.secret:
                standing = replace(standing, known_attitude=npc.standing.known_attitude)
            campaign = campaign.with_characters(replace(npc, standing=standing))
            changes.append(FearEnded(named(npc), fear.afterwards))
    return Changed(campaign, changes)


class NewConversation(Request, frozen=True):
    def play(self, campaign: Campaign, context: Context) -> Done:
        renewed = [skill for skill, questions in campaign.rules.questions.items() if questions.period == "conversation"]
        asked = tuple(each for each in campaign.scene.asked if each.skill not in renewed)
        campaign = campaign.with_scene(replace(campaign.scene, asked=asked))
        return done(end_conversations(campaign, campaign.cast.values()), Action.NEW_CONVERSATION)
