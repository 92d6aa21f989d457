"""Bringing imported characters into the cast."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.formatting import count
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.operations.cast import RESERVED, enlist
from gmscreen.operations.request import Context, Done, Request, done


def by_name(campaign: Campaign) -> dict[str, Character]:
    """Whom an arrival would update, under the folded name."""
    return {names.fold(who.name): who for who in campaign.cast.values()}


class ImportCharacters(Request, frozen=True):
    """Someone already in the cast gets the new sheet, and keeps her id, her history and all that is in force."""

    arrivals: tuple[ImportedCharacter, ...]
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not self.arrivals:
            raise Refusal("Nobody is chosen to import.")
        known, added, updated = by_name(campaign), [], []
        for name, arrival in zip(_checked_names(self.arrivals), self.arrivals, strict=True):
            if old := known.get(names.fold(name)):
                pc = old.pc if arrival.pc is None else arrival.pc
                updated.append(replace(old, pc=pc, sheet=arrival.over(old.sheet)))
            else:
                added.append(Character(0, name, bool(arrival.pc), arrival.sheet))
        campaign = enlist(_seated(campaign.with_characters(*updated), updated, self.scene), added, self.scene)
        changes = (_said("Added", added), _said("Updated", updated))
        return done(campaign, "cast", f"Imported {count(len(self.arrivals), 'character')}", changes)


def _checked_names(arrivals: Iterable[ImportedCharacter]) -> list[str]:
    checked: dict[str, str] = {}
    for arrival in arrivals:
        name = names.tidy(arrival.name, "A character")
        if names.fold(name) in RESERVED:
            raise Refusal(f"“{name}” is a word of the command bar, so it cannot be a name.")
        if names.fold(name) in checked:
            raise Refusal(f"Two of these are called {name}. Rename one, or leave it out.")
        checked[names.fold(name)] = name
    return list(checked.values())


def _seated(campaign: Campaign, updated: list[Character], scene: int | None) -> Campaign:
    """A scene lists NPCs only: those imported join this one, and whoever became a PC leaves them all."""
    pcs = {who.id for who in updated if who.pc}
    for each in campaign.scenes.values():
        if not pcs.isdisjoint(each.cast):
            campaign = campaign.with_scene(replace(each, cast=tuple(who for who in each.cast if who not in pcs)))
    where = campaign.scene_or_live(scene)
    cast = dict.fromkeys((*where.cast, *(who.id for who in updated if not who.pc)))
    return campaign.with_scene(replace(where, cast=tuple(cast)))


def _said(verb: str, characters: list[Character]) -> str:
    return f"{verb} {names.listed(who.name for who in characters)}" if characters else ""
