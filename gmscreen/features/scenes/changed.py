"""Which scenes a step has changed."""

from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene


def changed_scenes(before: Campaign, after: Campaign) -> list[int]:
    """The scenes that are new, or differ in themselves or in one of their NPCs."""

    def differs(scene: Scene) -> bool:
        if before.scenes.get(scene.id) != scene:
            return True
        return any(before.cast.get(who) != after.cast[who] for who in scene.cast)

    return [scene.id for scene in after.scenes.values() if differs(scene)]
