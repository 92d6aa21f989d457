"""Setting traps and other hidden things in a scene, and finding them by name."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.named_parts import by_name, put
from gmscreen.model.scene import Concealed, Trap
from gmscreen.model.traps import describe_harm, noticers
from gmscreen.rules.check import Target
from gmscreen.rules.dice import expression


def thing_named(campaign: Campaign, name: str) -> Concealed:
    return by_name(campaign.scene.concealed, name, "hidden thing in this scene")


def trap_named(campaign: Campaign, name: str) -> tuple[Concealed, Trap]:
    thing = thing_named(campaign, name)
    if thing.trap is None:
        raise Refusal(f"{thing.name} is no trap.")
    return thing, thing.trap


def with_thing(campaign: Campaign, thing: Concealed) -> Campaign:
    # By its exact name, since a file may hold two whose names differ only in case.
    concealed = tuple(thing if other.name == thing.name else other for other in campaign.scene.concealed)
    return campaign.with_scene(replace(campaign.scene, concealed=concealed))


def target_for_dc(campaign: Campaign, dc: int) -> Target:
    return campaign.rules.lone_target(dc, campaign.scene.target)


class Conceal(Request, frozen=True):
    """Sets a hidden thing or a trap afresh. With `instead_of` it edits that one, which stays found if it was."""

    name: str
    dc: int
    instead_of: str = ""
    scene: int | None = None
    skills: tuple[str, ...] = ()
    trap: Trap | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        limits.within("A DC", self.dc, -limits.NUMBER, limits.NUMBER)
        scene = campaign.scene_or_live(self.scene)
        name = names.tidy(self.name, "A trap" if self.trap else "A hidden thing")
        thing = Concealed(name, self.dc, self.skills, trap=self.trap and _checked(self.trap))
        if self.instead_of:
            old = by_name(scene.concealed, self.instead_of, "hidden thing")
            # Against another DC, the passives are asked afresh.
            thing = replace(thing, found_by=old.found_by, noticed_by=old.noticed_by if old.dc == self.dc else ())
        campaign = campaign.with_scene(replace(scene, concealed=put(scene.concealed, thing, self.instead_of)))
        aware = names.listed(pc.name for pc in noticers(replace(campaign, live=scene.id), thing))
        told = Said(f"Noticed by {aware}" if aware else "Nobody notices it without a roll")
        if thing.trap:
            return done(campaign, Action.SET_TRAP, subject=name, changes=[Said(describe_harm(thing.trap)), told])
        return done(campaign, Action.CONCEAL, subject=name, detail=f"DC {thing.dc}", changes=[told])


def _checked(trap: Trap) -> Trap:
    limits.within("The DC to disarm it", trap.disarm or 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The DC of the save", trap.save.dc if trap.save else 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The attack bonus", trap.attack or 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The successes needed", trap.needs, 0, limits.SUCCESSES)
    damage = expression(trap.damage).text if trap.damage.strip() else ""
    return replace(
        trap,
        damage=damage,
        damage_type=names.tidy(trap.damage_type, "A damage type").lower() if trap.damage_type else "",
        text=names.prose(trap.text),
    )
