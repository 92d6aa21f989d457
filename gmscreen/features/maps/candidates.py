"""The campaign's pictures that could become maps."""

from typing import NamedTuple

from gmscreen import limits
from gmscreen.model.campaign import Campaign
from gmscreen.model.pictures import Picture


class Candidate(NamedTuple):
    picture: Picture
    name: str


def name_for(picture: Picture, otherwise: str = "Map") -> str:
    """A name for the map of a picture: the start of its caption, if it has one."""
    printable = "".join(letter if letter.isprintable() else " " for letter in picture.caption)
    name = " ".join(printable.split())[: limits.NAME // 2].strip()
    return name if any(letter.isalnum() for letter in name) else otherwise


def candidates(campaign: Campaign) -> list[Candidate]:
    """The scenes' pictures that are not maps yet, the largest first, since a map is seldom small."""
    found: dict[str, Candidate] = {}
    for scene in campaign.scenes.values():
        for picture in scene.pictures:
            found.setdefault(picture.file, Candidate(picture, name_for(picture, scene.name)))
    for game_map in campaign.maps.values():
        found.pop(game_map.picture.file, None)
    return sorted(found.values(), key=lambda each: -each.picture.width * each.picture.height)
