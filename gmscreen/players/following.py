"""The cards that follow the game while they are on show: the turn order, the journey, a ladder and the choices."""

from contextlib import suppress

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.players import cards, sharing
from gmscreen.players.choices import of_the_scene
from gmscreen.players.order import order
from gmscreen.players.texts import public_text


def followed(card: cards.Card, before: Campaign, after: Campaign, cause: Event | None) -> cards.Card:
    """The card once the campaign has changed. `cause` is what was played, undone or corrected."""
    match card:
        case cards.OrderCard():
            return order(after) if after.scene.fight else cards.BlankCard()
        case cards.JourneyCard() if card.name != public_text(after.road.journey):
            return cards.BlankCard()  # They may not know of the next journey yet.
        case cards.JourneyCard():
            return sharing.road_ahead(after) if card.risks else sharing.journey(after)
        case cards.LadderCard() if cause:
            return _ladder(card, before, after, cause)
        case cards.ChoicesCard(follows=True):
            return _choices(card, before, after)
    return card


def _choices(card: cards.ChoicesCard, before: Campaign, after: Campaign) -> cards.Card:
    """Update the choices only when they are edited, so that no figure changes at a secret step."""
    if after.live != before.live:
        return replace(card, follows=False)  # They may not know of the next scene's yet.
    if (after.scene.choices, after.scene.dilemma) == (before.scene.choices, before.scene.dilemma):
        return card
    try:
        return of_the_scene(after)
    except Refusal:
        return cards.BlankCard()


def _ladder(card: cards.LadderCard, before: Campaign, after: Campaign, cause: Event) -> cards.LadderCard:
    """Update a ladder after an open roll. After any other change it stays, or the next roll would give that away."""
    if cause.area is Area.TALK and cause.rolls and not cause.secret:
        for npc in cause.whom:
            with suppress(Refusal):
                if sharing.ladder(before, npc.id) == card:
                    return sharing.ladder(after, npc.id)
    return card
