"""Bringing imported characters into the cast."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import allowed_name, enlist, out_of_scenes
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character, Standing
from gmscreen.model.imported import ImportedCharacter


def by_name(campaign: Campaign) -> dict[str, Character]:
    """Whom an import would update, under the folded name."""
    return {names.fold(who.name): who for who in campaign.cast.values()}


def first_standing(campaign: Campaign, hostile: bool) -> Standing:
    """How a newcomer stands towards the party: at the foot of the ladder, or as usual."""
    if hostile:
        return Standing(campaign.rules.talk.ladder[0])
    return Standing()


class ImportCharacters(Request, frozen=True):
    """Someone already in the cast gets the new sheet, and keeps her id, her history and all that is in force."""

    imported: tuple[ImportedCharacter, ...]
    scene: int | None = None
    hostile: bool = False  # whether the new NPCs are

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not self.imported:
            raise Refusal("Nobody is chosen to import.")
        known = by_name(campaign)
        added = []
        updated = []
        for name, new in zip(_checked_names(self.imported), self.imported, strict=True):
            if old := known.get(names.fold(name)):
                updated.append(_updated(campaign, old, new))
            else:
                standing = first_standing(campaign, self.hostile and not new.pc)
                added.append(Character(0, name, bool(new.pc), new.sheet, standing=standing, block=new.block))
        campaign = _seated(campaign.with_characters(*updated), updated, self.scene)
        campaign, added = enlist(campaign, added, self.scene)
        changes = (_said("Added", added), _said("Updated", updated))
        return done(campaign, Action.IMPORT, subject=count(len(self.imported), "character"), changes=changes)


def _updated(campaign: Campaign, old: Character, new: ImportedCharacter) -> Character:
    """She keeps the damage that she has taken, so a new maximum may change how she stands."""
    pc = old.pc if new.pc is None else new.pc
    who = replace(old, pc=pc, sheet=new.over(old.sheet), block=new.block or old.block)
    if who.body.most == old.body.most or old.health.life == "dead":
        return who
    return replace(who, health=campaign.rules.life.settled(who.body).health)


def _checked_names(imported: Iterable[ImportedCharacter]) -> list[str]:
    checked: dict[str, str] = {}
    for character in imported:
        name = allowed_name(character.name)
        if names.fold(name) in checked:
            raise Refusal(f"Two of these are called {name}. Rename one, or leave it out.")
        checked[names.fold(name)] = name
    return list(checked.values())


def _seated(campaign: Campaign, updated: list[Character], scene: int | None) -> Campaign:
    """A scene lists NPCs only: those imported join this one, and whoever became a PC leaves them all."""
    campaign = out_of_scenes(campaign, {who.id for who in updated if who.pc})
    where = campaign.scene_or_live(scene)
    cast = dict.fromkeys((*where.cast, *(who.id for who in updated if not who.pc)))
    return campaign.with_scene(replace(where, cast=tuple(cast)))


def _said(verb: str, characters: list[Character]) -> Said:
    return Said(f"{verb} {names.listed(who.name for who in characters)}" if characters else "")
