"""Showing a picture to the players, moving one, and telling which are missing."""

from typing import cast

from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.scenes.pictures import Placed
from gmscreen.game import Game
from gmscreen.model.pictures import Picture
from gmscreen.players import cards
from gmscreen.storage.attachments import Attachments


def show_picture(game: Game, placed: Placed) -> None:
    """Put a picture on the players' screen. Of one that is a map they get only what is uncovered."""
    picture = placed.picture
    if game.attachments.path(picture.file) is None:
        raise Refusal(placed.gap("missing"))
    if game_map := game.campaign.map_made_of(picture.file):
        game.show_map(game_map.id)
    else:
        game.show(cards.PictureCard(picture.file, picture.width, picture.height))


def is_on_show(game: Game, picture: Picture) -> bool:
    if game_map := game.campaign.map_made_of(picture.file):
        return game.map_on_show == game_map.id
    return isinstance(game.card, cards.PictureCard) and game.card.file == picture.file


def moving(placed: Placed, addition: Request) -> Request:
    """The one step that adds a picture somewhere else, and takes it from where it is."""
    from gmscreen.catalogue import AnyRequest, Together

    return Together("Picture moved", (cast(AnyRequest, addition), placed.removal()))


def gap_of(attachments: Attachments, file: str) -> str | None:
    """Why a file cannot be used: "missing" or "damaged". None if it is whole. This reads all of it."""
    if attachments.path(file) is None:
        return "missing"
    return None if attachments.is_whole(file) else "damaged"


def gaps(game: Game) -> list[str]:
    """Name each of the campaign's pictures and PDFs whose file is missing or damaged."""
    campaign = game.campaign
    named = {each.picture.file: f"the map {each.name}" for each in campaign.maps.values()}
    for who in campaign.cast.values():
        if who.portrait:
            named.setdefault(who.portrait.file, f"the portrait of {who.name}")
    for scene in campaign.scenes.values():
        for number, picture in enumerate(scene.pictures, 1):
            named.setdefault(picture.file, f"picture {number} of {scene.name}")
        if scene.page:
            named.setdefault(scene.page.file, f"the PDF of {scene.name}")
    return [name for file, name in named.items() if gap_of(game.attachments, file)]
