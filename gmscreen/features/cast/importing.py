"""Bringing imported characters into the cast."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import allowed_name, enlist, out_of_scenes
from gmscreen.features.cast.updating import has_edits, updated
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character, Standing
from gmscreen.model.imported import ImportedCharacter


def updated_by(campaign: Campaign, imported: Sequence[ImportedCharacter]) -> list[Character | None]:
    """Find the existing character that each import would update, or None.

    The match is by name, or by the name that a PC was imported under.

    A renamed NPC is not matched, so that pasting “Guard” again makes another guard.
    """
    by_name = {names.fold(who.name): who for who in campaign.cast.values()}
    wanted = [names.fold(new.name) for new in imported]
    matched = set(wanted)
    for who in campaign.cast.values():
        if who.pc and who.origin and names.fold(who.name) not in matched:
            by_name.setdefault(names.fold(who.origin.name), who)
    return [by_name.get(name) for name in wanted]


def first_standing(campaign: Campaign, hostile: bool) -> Standing:
    """A new NPC's attitude to the party: the worst there is, or the usual one."""
    if hostile:
        return Standing(campaign.rules.talk.ladder[0])
    return Standing()


class ImportCharacters(Request, frozen=True):
    """Add characters to the cast. One who is there already is updated, and keeps history, state and the GM's edits."""

    imported: tuple[ImportedCharacter, ...]
    scene: int | None = None
    hostile: bool = False  # whether the new NPCs start hostile
    overwritten: tuple[int, ...] = ()  # the indexes of those whose source replaces the GM's edits

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not self.imported:
            raise Refusal("Nobody is chosen to import.")
        checked_names = _checked_names(self.imported)
        added = []
        changed = []
        edited = []
        for index, old in enumerate(updated_by(campaign, self.imported)):
            new = self.imported[index]
            if old is None:
                added.append(self._newcomer(campaign, checked_names[index], new))
                continue
            changed.append(updated(campaign, old, new, index in self.overwritten))
            if index not in self.overwritten and has_edits(campaign, old, new):
                edited.append(old)
        campaign = _update_scene_casts(campaign.with_characters(*changed), changed, self.scene)
        campaign, added = enlist(campaign, added, self.scene)
        changes = [_summary("Added", added), _summary("Updated", changed)]
        if edited:
            changes.append(_summary("Your edits are kept for", edited))
        return done(campaign, Action.IMPORT, subject=count(len(self.imported), "character"), changes=changes)

    def _newcomer(self, campaign: Campaign, name: str, new: ImportedCharacter) -> Character:
        pc = new.is_pc(None)
        standing = first_standing(campaign, self.hostile and not pc)
        return Character(0, name, pc, new.sheet, standing=standing, block=new.block, origin=new.origin())


def _checked_names(imported: Iterable[ImportedCharacter]) -> list[str]:
    checked: dict[str, str] = {}
    for character in imported:
        name = allowed_name(character.name)
        if names.fold(name) in checked:
            raise Refusal(f"Two of these are called {name}. Rename one, or leave it out.")
        checked[names.fold(name)] = name
    return list(checked.values())


def _update_scene_casts(campaign: Campaign, changed: list[Character], scene: int | None) -> Campaign:
    """Add the updated NPCs to the scene, and remove the PCs from every scene's cast, which lists only NPCs."""
    campaign = out_of_scenes(campaign, {who.id for who in changed if who.pc})
    where = campaign.scene_or_live(scene)
    cast = dict.fromkeys((*where.cast, *(who.id for who in changed if not who.pc)))
    return campaign.with_scene(replace(where, cast=tuple(cast)))


def _summary(verb: str, characters: list[Character]) -> Said:
    return Said(f"{verb} {names.listed(who.name for who in characters)}" if characters else "")
