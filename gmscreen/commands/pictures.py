"""Verbs for a room's pictures and for portraits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.commands import answers
from gmscreen.commands.meaning import Answer, Meaning
from gmscreen.features.scenes.pictures import AddPictures, Placed, SetPortrait, pictures_of, portrait_of
from gmscreen.game import Game
from gmscreen.grammar import nouns
from gmscreen.grammar.verb import Verb
from gmscreen.grammar.words import Words
from gmscreen.model.pictures import Picture
from gmscreen.table.pictures import gap_of, moving


def numbered_picture(words: Words) -> Placed:
    """Read the number of one of the live scene's pictures. It may be left out at the line's end, for the first."""
    pictures = pictures_of(words.campaign.scene)
    number = words.whole("the picture") if words.peek() else 1
    if not 1 <= number <= len(pictures):
        words.refuse(f"{words.campaign.scene.name} has no picture {number}. “pictures” lists them.")
    return pictures[number - 1]


def named_portrait(words: Words) -> Placed:
    who = words.campaign.character(nouns.one(words))
    return portrait_of(who) or words.refuse(f"{who.name} has no portrait.")


def _picture(words: Words) -> Meaning:
    action = words.one_of(("add", "caption", "move", "remove"), "action")
    if action == "add":
        return partial(_add, words.rest("a file"), lambda picture: AddPictures((picture,)))
    placed = numbered_picture(words)
    if action == "caption":
        return placed.captioning(words.rest("the caption"))
    if action == "move":
        scene = words.choose(((scene.name, scene.id) for scene in words.campaign.scenes.values()), "scene")
        if scene == placed.scene:
            words.refuse("The picture is there already.")
        return moving(placed, AddPictures((placed.picture,), scene))
    return placed.removal()


def _portrait(words: Words) -> Meaning:
    who = nouns.one(words)
    if words.accept("none"):
        return SetPortrait(who, None)
    if words.accept("picture"):
        placed = numbered_picture(words)
        return moving(placed, SetPortrait(who, placed.picture))
    return partial(_add, words.rest("a file"), partial(SetPortrait, who))


def _add(path: str, make: Callable[[Picture], AddPictures | SetPortrait], game: Game) -> Answer:
    from gmscreen.importers.pictures import read_picture_file

    picture, data = read_picture_file(Path(path))
    was_whole = game.attachments.is_whole(picture.file)
    game.attachments.keep({picture.file: data})
    request = make(picture)
    if not was_whole and request.is_there_already(game.campaign):
        return {"text": "The picture is back."}
    return answers.happened(game.apply(request))


def _pictures(words: Words) -> Meaning:
    return _list_pictures


def _list_pictures(game: Game) -> Answer:
    campaign = game.campaign
    lines = []
    listed = []
    for placed in (*pictures_of(campaign.scene), *filter(None, map(portrait_of, campaign.present))):
        picture = placed.picture
        gap = gap_of(game.attachments, picture.file)
        is_map = campaign.map_made_of(picture.file) is not None
        number = f"{placed.number}. " if placed.who is None else ""
        remarks = (f"{picture.width} × {picture.height}", "a map" if is_map else "", gap)
        lines.append(f"{number}{placed.name}: {', '.join(filter(None, remarks))}")
        listed.append(
            {
                "number": placed.number or None,
                "who": None if placed.who is None else placed.owner,
                "caption": picture.caption,
                "file": picture.file,
                "width": picture.width,
                "height": picture.height,
                "map": is_map,
                "gap": gap,
            }
        )
    return {"text": "\n".join(lines) or f"{campaign.scene.name} has no pictures.", "pictures": listed}


VERBS = (
    Verb(
        "picture add FILE|caption N TEXT|move N SCENE|remove N",
        "Add a picture to this scene, or change its Nth.",
        _picture,
    ),
    Verb("portrait WHO FILE|picture N|none", "Set a portrait from a file or from this scene’s pictures.", _portrait),
    Verb("pictures", "List this scene’s pictures, and the portraits of those here.", _pictures),
)
