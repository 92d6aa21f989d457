"""A room's pictures and a character's portrait. The requests only name files that are kept beforehand."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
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
        by_file = {picture.file: picture for picture in scene.pictures}
        for picture in self.pictures:
            by_file.setdefault(picture.file, picture)
        added = len(by_file) - len(scene.pictures)
        if added < 1:
            raise Refusal(f"{scene.name} has that picture already.")
        limits.at_most("pictures in a scene", len(by_file), limits.PICTURES)
        return _edited(campaign, scene, tuple(by_file.values()), f"{count(added, 'picture')} added")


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
        return _edited(campaign, scene, tuple(new if each == old else each for each in scene.pictures), "caption")


class SetPortrait(Request, frozen=True):
    """Give a character a portrait, or take it away with None."""

    who: int
    picture: Picture | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        if who.portrait == self.picture:
            raise Refusal(f"{who.name} has that portrait already." if self.picture else f"{who.name} has no portrait.")
        return done(
            campaign.with_characters(replace(who, portrait=self.picture)),
            Action.PORTRAIT,
            [who],
            detail="portrait" if self.picture else "portrait removed",
        )
