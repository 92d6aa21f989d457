"""Bringing imported characters into the cast."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from gmscreen import names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.features.cast.imported_kinds import Arrival, with_repertoires
from gmscreen.features.cast.roster import allowed_name, enlist, out_of_scenes
from gmscreen.features.cast.updating import has_edits, updated
from gmscreen.formatting import count
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character, Standing
from gmscreen.model.imported import ImportedCharacter


def updated_by(
    campaign: Campaign, imported: Sequence[ImportedCharacter], scene: int | None = None
) -> list[Character | None]:
    """Find the existing character that each import would update, or the first of several, or None."""
    return [found[0] if found else None for found in _all_updated_by(campaign, imported, scene)]


def _all_updated_by(
    campaign: Campaign, imported: Sequence[ImportedCharacter], scene: int | None
) -> list[list[Character]]:
    """Find the characters that each import would update.

    The match is by name, or by the name that a PC was imported under. A renamed NPC is not matched, so that pasting
    “Guard” again makes another guard.

    “Guard” is also the block of Guard 1 to 4, if any of them is in the scene, is blank or was filled by “Guard”.
    The copies of “Guard (4)” match only the first two sorts, so that two rooms never share their creatures.
    Nor does “Guard” match a lone Guard of another scene, unless that one is blank: only a named person is in two rooms.
    """
    by_name = {names.fold(who.name): who for who in campaign.cast.values()}
    wanted = {names.fold(new.name) for new in imported if not _is_copy(new)}
    for who in campaign.cast.values():
        if who.pc and who.origin and names.fold(who.name) not in wanted:
            by_name.setdefault(names.fold(who.origin.name), who)
    here = set(campaign.scene_or_live(scene).cast)
    numbered = _numbered_npcs(campaign, but=wanted)
    all_found = []
    last_copies = {}
    for new in imported:
        key = names.fold(new.kind_name if _is_copy(new) else new.name)
        group = numbered.get(key, [])
        near = [who for who in group if who.id in here] or [who for who in group if _is_blank(who)]
        if not near and not _is_copy(new) and key not in by_name:
            near = [who for who in group if _was_filled_by(who, key)]
        if _is_copy(new):
            found = near[:1]
            numbered[key] = [who for who in group if who not in found and (who in near or _is_blank(who))]
            last_copies[key] = found
        else:
            found = [by_name[key]] if key in by_name else []
            if found and not near and not _is_blank(found[0]) and _belongs_elsewhere(campaign, found[0], new, scene):
                found = []
            if near and (new.block or new.describes_kind) and not new.is_pc(by_name.get(key)):
                found += numbered.pop(key)
        all_found.append(found)
    for key, found in last_copies.items():
        if found:
            found += filter(_is_blank, numbered.get(key, ()))
    return all_found


def _is_copy(new: ImportedCharacter) -> bool:
    """Whether it is one of those that a title such as “Guard (4)” counts, and has not been given a name."""
    return bool(new.kind_name) and new.name != new.kind_name and names.unnumbered(new.name) == new.kind_name


def _belongs_elsewhere(campaign: Campaign, old: Character, new: ImportedCharacter, scene: int | None) -> bool:
    """Whether the import's namesake is a mere creature that stands in another scene."""
    if new.name != new.common_name or old.pc or new.is_pc(old) or old.id in campaign.scene_or_live(scene).cast:
        return False
    return any(old.id in each.cast for each in campaign.scenes.values())


def _was_filled_by(who: Character, key: str) -> bool:
    return who.origin is not None and names.fold(who.origin.name) == key


def _is_blank(who: Character) -> bool:
    return who.kind is None and not who.block


def _numbered_npcs(campaign: Campaign, but: Collection[str]) -> dict[str, list[Character]]:
    """The NPCs such as Guard 2, by folded name without the number. One with a block of that very name is left out."""
    groups: dict[str, list[Character]] = {}
    for who in campaign.cast.values():
        name = names.fold(who.name)
        stem = names.fold(names.unnumbered(who.name))
        kind = campaign.kind_of(who)
        if not who.pc and stem != name and name not in but and not (kind and names.fold(kind.name) == name):
            groups.setdefault(stem, []).append(who)
    return groups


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
        before = campaign
        checked_names = _checked_names(self.imported)
        all_found = _all_updated_by(campaign, self.imported, self.scene)
        taken = _Numbers([*campaign.cast.values(), *(new for new in self.imported if not _is_copy(new))])
        namesakes = {names.fold(who.name) for who in campaign.cast.values()}
        added = []
        sources = []
        changed = []
        invited = []
        edited = []
        arrivals = []
        for index, new in enumerate(self.imported):
            overwrites = index in self.overwritten
            if not all_found[index]:
                name = taken.next_of(new.kind_name) if _is_copy(new) else checked_names[index]
                if names.fold(name) in namesakes:
                    name = taken.next_of(name, least=2)
                added.append(self._newcomer(campaign, name, new))
                sources.append(new)
            for old in all_found[index]:
                changed.append(updated(campaign, old, new, overwrites))
                arrivals.append(Arrival(old.id, new, overwrites))
                is_namesake = names.fold(old.name) == names.fold(new.name) and not _is_copy(new)
                if changed[-1].pc or old.pc or (is_namesake and not _belongs_elsewhere(campaign, old, new, self.scene)):
                    invited.append(changed[-1])  # Mere creatures stay in their own rooms.
                if not overwrites and has_edits(campaign, old, new):
                    edited.append(old)
        campaign = _update_scene_casts(campaign.with_characters(*changed), invited, self.scene)
        campaign, added = enlist(campaign, added, self.scene)
        arrivals += [Arrival(who.id, new) for who, new in zip(added, sources, strict=True)]
        campaign = with_repertoires(before, campaign, arrivals)
        changes = [_summary("Added", added), _summary("Updated", changed)]
        if edited:
            changes.append(_summary("Your edits are kept for", edited))
        return done(campaign, Action.IMPORT, subject=count(len(self.imported), "character"), changes=changes)

    def _newcomer(self, campaign: Campaign, name: str, new: ImportedCharacter) -> Character:
        pc = new.is_pc(None)
        standing = first_standing(campaign, self.hostile and not pc)
        return Character(0, name, pc, new.sheet, standing=standing, block=new.block, origin=new.origin())


class _Numbers:
    """Numbers new copies after all who have their name."""

    def __init__(self, named: Iterable[Character | ImportedCharacter]) -> None:
        self._last: Counter[str] = Counter()
        for each in named:
            stem, _, number = names.fold(each.name).rpartition(" ")
            if number.isdecimal():
                self._last[stem] = max(self._last[stem], int(number))

    def next_of(self, name: str, least: int = 1) -> str:
        stem = names.fold(names.numbered(name, 0)).rpartition(" ")[0]
        self._last[stem] = max(least, self._last[stem] + 1)
        return allowed_name(names.numbered(name, self._last[stem]))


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
