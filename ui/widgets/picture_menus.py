"""What can be done with a room's picture or a portrait: the menus, and the forms that they open."""

from collections.abc import Iterator
from functools import partial

from gmscreen import limits
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.features.scenes.pictures import AddPictures, Placed, SetPortrait, pictures_of, portrait_of
from gmscreen.model.character import Character
from gmscreen.model.scene import Scene
from gmscreen.players.cards import BlankCard
from gmscreen.table.pictures import is_on_show, moving, show_picture

from .buttons import Chip, MenuItem, Submenu
from .images import images
from .page import Page
from .picture_intake import choose_pictures, paste_picture
from .text import short


def room_items(page: Page, scene: Scene) -> Iterator[MenuItem]:
    """The ways to add a picture to the page's room, and a submenu for each that it has."""
    about = "Or drop picture files on the room"
    yield Chip("Add a picture…", partial(choose_pictures, page), tip=about, icon="image-plus")
    yield Chip("Paste a picture", partial(paste_picture, page), icon="clipboard-paste")
    for placed in pictures_of(scene):
        yield Submenu(short(placed.name, 36), list(picture_items(page, placed)), "image")


def portrait_items(page: Page, who: Character) -> Iterator[MenuItem]:
    if placed := portrait_of(who):
        yield from picture_items(page, placed)
        yield None
    about = "Or drop a picture on the character’s row or stat block"
    yield Chip(
        "Choose a picture as the portrait…", partial(choose_pictures, page, who.id), tip=about, icon="image-plus"
    )
    yield Chip("Paste a picture as the portrait", partial(paste_picture, page, who.id), icon="clipboard-paste")


def picture_items(page: Page, placed: Placed) -> Iterator[MenuItem]:
    what = "picture" if placed.who is None else "portrait"
    is_map = page.campaign.map_made_of(placed.picture.file) is not None
    show = f"Show the {'map' if is_map else what} to the players"
    yield Chip(show, partial(page.attempt, partial(_show, page, placed)), icon="monitor")
    yield Chip("Use as a map", partial(_use_as_map, page, placed), tip="It starts under fog", icon="map")
    yield None
    yield Chip("Caption…", partial(_ask_for_caption, page, placed), tip="Only you see it", icon="pencil")
    others = [who for who in (*page.campaign.npcs_here, *page.campaign.pcs_here) if who.id != placed.who]
    portraits = [
        Chip(short(who.name, 30), partial(_move, page, placed, SetPortrait(who.id, placed.picture))) for who in others
    ]
    yield Submenu("Make it the portrait of", portraits, "user")
    yield Chip("Move to another room or creature…", partial(_ask_where_to, page, placed), icon="arrow-right")
    yield Chip(f"Remove the {what}", page.play_on_click(placed.removal()), tip="Undo takes it back", icon="trash-2")


def show_or_blank(page: Page, placed: Placed) -> None:
    """What a click on a picture does."""
    game = page.session.game
    if is_on_show(game, placed.picture):
        game.show(BlankCard())
    else:
        page.attempt(partial(_show, page, placed))


def _show(page: Page, placed: Placed) -> None:
    if gap := images().gap(placed.picture.file):
        raise Refusal(placed.gap(gap))
    show_picture(page.session.game, placed)


def _use_as_map(page: Page, placed: Placed) -> None:
    from gmscreen.features.maps.editing import AddMap

    campaign = page.campaign
    scene = campaign.scene_or_live(placed.scene)
    game_map = campaign.map_made_of(placed.picture.file)
    name = " ".join(placed.picture.caption.split())[: limits.NAME] or scene.name
    if (game_map and game_map.pin_of(scene.id)) or page.play(AddMap(placed.picture, name, scene.id)):
        page.session.panel_wanted.emit("map")


def _move(page: Page, placed: Placed, addition: Request) -> None:
    page.play(moving(placed, addition))


def _ask_for_caption(page: Page, placed: Placed) -> None:
    from .form import Form

    form = Form(page.session, "Caption", "Only you see it. The players get the picture alone.")
    caption = form.line("Caption", placed.picture.caption)
    form.plays(page, "Keep", lambda: placed.captioning(caption.text()))


def _ask_where_to(page: Page, placed: Placed) -> None:
    from .form import Form

    campaign = page.campaign
    picture = placed.picture
    rooms = [
        (each.name, AddPictures((picture,), each.id)) for each in campaign.scenes.values() if each.id != placed.scene
    ]
    cast = [
        (f"Portrait of {who.name}", SetPortrait(who.id, picture))
        for who in campaign.cast.values()
        if who.id != placed.who
    ]
    if not rooms and not cast:
        page.notice.tell("There is no other room, and nobody in the cast.")
        return
    form = Form(page.session, "Move a picture", short(placed.name, 80))
    place = form.pick("To", [*rooms, *cast], AddPictures((picture,), campaign.live))
    form.plays(page, "Move", lambda: moving(placed, place.value))
