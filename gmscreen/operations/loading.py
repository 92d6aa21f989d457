"""Bringing back what was put away: a scene from a file, a removed character, a backup."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model import soundness
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect
from gmscreen.model.scene import Scene
from gmscreen.operations.cast import RESERVED, enlist
from gmscreen.operations.request import Context, Done, Request, done
from gmscreen.operations.scenes import add_scene, unplayed


class LoadScene(Request, frozen=True):
    """`clock` is the time in the campaign it came from. A name that is taken gets a number."""

    scene: Scene
    npcs: tuple[Character, ...]
    clock: int = 0

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.at_most("NPCs in a scene file", len(self.npcs), limits.COPIES)

        def timed(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
            shift = campaign.clock - self.clock
            return tuple(e if e.ends is None else replace(e, ends=e.ends + shift) for e in effects)

        name = names.unused(names.tidy(self.scene.name, "A scene"), (each.name for each in campaign.scenes.values()))
        scene = replace(unplayed(self.scene), name=name, cast=(), effects=timed(self.scene.effects))
        taken, npcs, renamed = [*RESERVED, *(who.name for who in campaign.cast.values())], [], []
        for npc in self.npcs:
            taken.append(names.unused(names.tidy(npc.name, "A character"), taken))
            renamed += [f"{npc.name} is {taken[-1]} here"] * (taken[-1] != npc.name)
            hiding = npc.hiding and replace(npc.hiding, noticed=(), exposed=False, exposed_to=())
            standing = replace(npc.standing, history=())
            npcs.append(
                replace(npc, name=taken[-1], pc=False, hiding=hiding, standing=standing, effects=timed(npc.effects))
            )
        campaign = enlist(add_scene(campaign, scene), npcs, campaign.next_id)
        soundness.check(campaign)
        return done(campaign, "prep", f"Scene loaded: {name}", [count(len(npcs), "NPC"), *renamed])


class BringBack(Request, frozen=True):
    who: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.who not in campaign.removed:
            raise Refusal("That character is not among the removed.")
        who = campaign.removed[self.who]
        name = names.unused(who.name, (other.name for other in campaign.cast.values()))
        campaign = replace(campaign, removed={key: each for key, each in campaign.removed.items() if key != who.id})
        return done(enlist(campaign, [replace(who, name=name, hiding=None)]), "cast", f"{name} is back")


class Restore(Request, frozen=True):
    """The log is not wound back: it goes on, and says that this happened."""

    campaign: Campaign
    when: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        if self.campaign.rule_set != campaign.rule_set:
            raise Refusal(f"That backup is of a {self.campaign.rules.title} campaign, so it is not of this one.")
        return done(self.campaign, "prep", f"Restored the backup of {self.when}")
