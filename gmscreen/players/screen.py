"""What is on the players' screen, and how it follows the campaign."""

from collections.abc import Callable
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.model.fog import Point
from gmscreen.model.maps import GameMap
from gmscreen.players import cards
from gmscreen.players.following import followed
from gmscreen.players.maps import MapProjection
from gmscreen.players.order import order


class PlayersScreen:
    """The card on show. It is outside undo, so that an undo never un-blanks the screen."""

    def __init__(self, path_of: Callable[[str], Path | None]) -> None:
        self.card: cards.Card = cards.BlankCard()
        self.projection = MapProjection()
        self._path_of = path_of  # where a picture's file is kept
        self._paused_order_scene: int | None = None  # the scene whose turn order a cut took off the screen

    def show(self, card: cards.Card) -> None:
        self.card = card
        self._paused_order_scene = None

    def follow(self, before: Campaign, after: Campaign, cause: Event | None) -> None:
        """Update the card after a change. A turn order hidden by a cut comes back with its scene."""
        was_order = isinstance(self.card, cards.OrderCard)
        if isinstance(self.card, cards.MapCard):
            self.card = self._followed_map(self.card, before, after)
        else:
            self.card = followed(self.card, before, after, cause)
        if after.live == before.live:
            return
        if was_order and not after.scene.fight:
            self._paused_order_scene = before.live
        elif after.live == self._paused_order_scene:
            self._paused_order_scene = None
            if after.scene.fight:
                self.card = order(after)

    def _followed_map(self, card: cards.MapCard, before: Campaign, after: Campaign) -> cards.Card:
        """The map stays on show from scene to scene, and gives way to another that has the new scene's pin."""
        key = self.projection.map or 0
        game_map = after.maps.get(key)
        if after.live != before.live:
            game_map = after.map_of(after.live, key) or game_map
        if game_map is None:
            return cards.BlankCard()
        if game_map is before.maps.get(key):
            return card
        try:
            return self.map_card(game_map)
        except Refusal:
            return cards.BlankCard()

    def map_card(self, game_map: GameMap, spot: Point | None = None) -> cards.MapCard:
        card = self.projection.card(game_map, self._path_of(game_map.picture.file), spot)
        self.projection.map = game_map.id
        return card
