"""A room's pictures and a character's portrait. The requests only name files that are kept beforehand."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.pictures import FileName, Picture
from gmscreen.model.scene import Scene


def _edited(campaign: Campaign, scene: Scene, pictures: tuple[Picture, ...], detail: str) -> Done:
    campaign = campaign.with_scene(replace(scene, pictures=pictures))
    return done(campaign, Action.EDIT_SCENE, subject=scene.name, detail=detail)


def _picture_in(scene: Scene, file: str) -> Picture:
    for picture in scene.pictures:
        if picture.file == file:
            return picture
    raise Refusal(f"{scene.name} does not have that picture.")


class AddPictures(Request, frozen=True):
    """Add pictures to a scene. One that it has already stays as it is."""

    pictures: tuple[Picture, ...]
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        new = self._new_to(scene)
        if not new:
            raise Refusal(f"{scene.name} has that picture already.")
        limits.at_most("pictures in a scene", len(scene.pictures) + len(new), limits.PICTURES)
        return _edited(campaign, scene, (*scene.pictures, *new), f"{count(len(new), 'picture')} added")

    def is_there_already(self, campaign: Campaign) -> bool:
        return self.scene in (None, *campaign.scenes) and not self._new_to(campaign.scene_or_live(self.scene))

    def _new_to(self, scene: Scene) -> list[Picture]:
        held = {picture.file for picture in scene.pictures}
        return list({picture.file: picture for picture in self.pictures if picture.file not in held}.values())


class RemovePicture(Request, frozen=True):
    """Take a picture out of a scene. Its file stays, for undo and for the backups."""

    file: FileName
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        removed = _picture_in(scene, self.file)
        return _edited(campaign, scene, tuple(each for each in scene.pictures if each != removed), "picture removed")


class CaptionPicture(Request, frozen=True):
    """Set the caption of a scene's picture, which only the GM sees."""

    file: FileName
    caption: str
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        scene = campaign.scene_or_live(self.scene)
        old = _picture_in(scene, self.file)
        new = replace(old, caption=names.prose(self.caption))
        pictures = tuple(new if each == old else each for each in scene.pictures)
        return _edited(campaign, scene, pictures, "picture captioned")


class SetPortrait(Request, frozen=True):
    """Give a character a portrait, or take it away with None."""

    who: int
    picture: Picture | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        if who.portrait is None and self.picture is None:
            raise Refusal(f"{who.name} has no portrait.")
        return done(
            campaign.with_characters(replace(who, portrait=self.picture)),
            Action.PORTRAIT,
            [who],
            detail="portrait set" if self.picture else "portrait removed",
        )

    def is_there_already(self, campaign: Campaign) -> bool:
        old = campaign.cast[self.who].portrait if self.who in campaign.cast else None
        return old is not None and self.picture is not None and old.file == self.picture.file


class Placed(NamedTuple):
    """A picture with its place: it is the `number`th of a scene, or the portrait of `who`."""

    picture: Picture
    owner: str  # the name of that scene or character
    scene: int | None = None
    number: int = 0
    who: int | None = None

    @property
    def name(self) -> str:
        """What the GM knows it by, on one line."""
        if self.who is not None:
            return " · ".join(filter(None, (f"Portrait of {self.owner}", " ".join(self.picture.caption.split()))))
        return " ".join(self.picture.caption.split()) or f"Picture {self.number}"

    def gap(self, why: str) -> str:
        """Tell that its file is "missing" or "damaged"."""
        return f"The file of “{self.name[: limits.NAME]}” is {why}. Add the same picture again to bring it back."

    def removal(self) -> RemovePicture | SetPortrait:
        return RemovePicture(self.picture.file, self.scene) if self.who is None else SetPortrait(self.who, None)

    def captioning(self, caption: str) -> CaptionPicture | SetPortrait:
        if self.who is None:
            return CaptionPicture(self.picture.file, caption, self.scene)
        return SetPortrait(self.who, replace(self.picture, caption=names.prose(caption)))


def pictures_of(scene: Scene) -> list[Placed]:
    return [Placed(picture, scene.name, scene.id, number) for number, picture in enumerate(scene.pictures, 1)]


def portrait_of(who: Character) -> Placed | None:
    return Placed(who.portrait, who.name, who=who.id) if who.portrait else None
