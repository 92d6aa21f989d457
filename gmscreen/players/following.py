"""The cards that follow the game while they are on show: the turn order, the journey, a ladder, choices and odds."""

from contextlib import suppress

from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.odds.question import Question
from gmscreen.players import cards, sharing
from gmscreen.players.choices import of_the_scene
from gmscreen.players.order import order
from gmscreen.players.texts import public_text
from gmscreen.prose.formatted import formatted


def followed(card: cards.Card, before: Campaign, after: Campaign, cause: Event | None) -> cards.Card:
    """The card once the campaign has changed. `cause` is what was played, undone or corrected."""
    match card:
        case cards.OrderCard():
            return order(after) if after.scene.fight else cards.BlankCard()
        case cards.JourneyCard() if card.name != public_text(after.road.journey):
            return cards.BlankCard()  # They may not know of the next journey yet.
        case cards.JourneyCard():
            return sharing.road_ahead(after) if card.risks else sharing.journey(after)
        case cards.ReadingCard() if after.live != before.live and _is_read_in(after, card):
            return card  # It was shown ahead of its scene.
        case _ if after.live != before.live:
            return cards.BlankCard()  # Every other card belongs to the scene that was left.
        case cards.PictureCard() if after.map_made_of(card.file) or not _is_held(after, card):
            return cards.BlankCard()  # It has been removed, or is a map now and so under fog.
        case cards.LadderCard() if cause:
            return _ladder(card, before, after, cause)
        case cards.ChoicesCard() if after.scene.fight and not before.scene.fight:
            return cards.BlankCard()  # The fight has settled the question.
        case cards.ChoicesCard(follows=True):
            return _choices(card, before, after)
    return card


def _is_read_in(campaign: Campaign, card: cards.ReadingCard) -> bool:
    return card.text in formatted(campaign.scene.read_aloud, campaign.scene.notes).passages


def _is_held(campaign: Campaign, card: cards.PictureCard) -> bool:
    in_notes = (picture for scene in campaign.scenes.values() if scene.is_note for picture in scene.pictures)
    pictures = (*campaign.scene.pictures, *in_notes, *(who.portrait for who in campaign.cast.values()))
    return any(picture and picture.file == card.file for picture in pictures)


def after_roll(card: cards.Card, before: Campaign, after: Campaign, request: Request, event: Event) -> cards.Card:
    """The card once a request has been played. Odds become the result if their roll was made openly."""
    if not isinstance(card, cards.OddsCard | cards.CurvesCard) or not event.rolls or event.secret:
        return card
    with suppress(Refusal):  # A roll that has no public result leaves the odds as they are.
        result = sharing.result(after, event)
        if isinstance(result, cards.ResultCard) and _is_about(card, before, request, result):
            return sharing.answered(after, event)
    return card


def _is_about(
    card: cards.OddsCard | cards.CurvesCard, before: Campaign, request: Request, result: cards.ResultCard
) -> bool:
    """Whether the odds are of the roll that gave this result: it has their title, and they name one who rolled."""
    roll = request.unthrown() if isinstance(request, Rolling) else request
    own = sharing.odds(before, Question(roll, force=True))
    if own == card:
        return True
    named = {card.subtitle.partition(" · ")[0]}  # A card of options names its roller there.
    named.update(each.who for each in (card.bars if isinstance(card, cards.OddsCard) else card.curves))
    is_same_check = card.title == own.title or any(card.title == shown.skill for shown in result.rolls)
    return is_same_check and any(shown.who in named for shown in result.rolls)


def _choices(card: cards.ChoicesCard, before: Campaign, after: Campaign) -> cards.Card:
    """Update the choices only when they are edited, so that no figure changes at a secret step."""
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
