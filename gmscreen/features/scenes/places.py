"""Who is where: splitting and gathering the party, and how far apart two characters stand."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.clock import Changed
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.features.scenes.editing import add_scene, leave_scenes
from gmscreen.features.talk.conversations import end_fears
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.scene import Apart, Scene


def send(campaign: Campaign, pcs: Sequence[Character], scene: int) -> Changed:
    """Move PCs to a scene, without changing which scene is live."""
    origins = {campaign.scene_of(pc).id for pc in pcs}
    campaign, ended = leave_scenes(campaign, pcs, origins)
    campaign, ended_fears = end_fears(campaign.with_places({pc.id: scene for pc in pcs}, campaign.live))
    return Changed(campaign, [*ended, *ended_fears])


class Split(Request, frozen=True):
    """Send PCs to the named scene, creating it if needed. The live scene does not change."""

    who: tuple[int, ...]
    scene: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        chosen = characters(campaign, self.who)
        if npcs := [who.name for who in chosen if not who.pc]:
            raise Refusal(f"Only PCs split off. For {names.listed(npcs)}, use “leave” and “enter”.")
        wanted = names.fold(self.scene)
        scene = next((each for each in campaign.scenes.values() if names.fold(each.name) == wanted), None)
        if scene is None:
            new = campaign.next_id
            campaign = add_scene(campaign, Scene(0, self.scene, campaign.scene.target))
            scene = campaign.scenes[new]
        going = [pc for pc in chosen if campaign.scene_of(pc).id != scene.id]
        if not going:
            raise Refusal(f"{scene.name} already holds {names.listed(pc.name for pc in chosen)}.")
        campaign, changes = send(campaign, going, scene.id)
        return done(campaign, Action.SPLIT, going, subject=scene.name, changes=changes)


class Gather(Request, frozen=True):
    """Brings every PC to the live scene."""

    def play(self, campaign: Campaign, context: Context) -> Done:
        coming = [pc for pc in campaign.pcs if pc.id in campaign.elsewhere]
        if not coming:
            raise Refusal("Every PC is here already.")
        campaign, changes = send(campaign, coming, campaign.live)
        return done(campaign, Action.GATHER, coming, subject=campaign.scene.name, changes=changes)


class SetApart(Request, frozen=True):
    """Sets the distance between each of `who` and each of `whom`, in the scene that they share."""

    who: tuple[int, ...]
    whom: tuple[int, ...]
    feet: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A distance, in feet,", self.feet, 0, limits.AMOUNT)
        these = characters(campaign, self.who)
        those = characters(campaign, self.whom)
        pairs = [(one, other) for one in these for other in those if one.id != other.id]
        if not pairs:
            raise Refusal("A distance is between two different characters.")
        for one, other in pairs:
            scene = campaign.shared_scene(one, other)
            if scene is None:
                raise Refusal(f"{one.name} and {other.name} are not in the same scene.")
            kept = tuple(pair for pair in scene.apart if not pair.is_of(one.id, other.id))
            campaign = campaign.with_scene(replace(scene, apart=(*kept, Apart(one.id, other.id, self.feet))))
        return done(campaign, Action.APART, these, those, subject=str(self.feet))


def next_group(campaign: Campaign) -> int:
    """The scene to cut to while the party is split. With more than two groups, it goes round them in scene order."""
    if not campaign.elsewhere:
        raise Refusal("The party is not split.")
    groups = [scene for scene in campaign.scenes if scene == campaign.live or scene in campaign.elsewhere.values()]
    return groups[(groups.index(campaign.live) + 1) % len(groups)]
