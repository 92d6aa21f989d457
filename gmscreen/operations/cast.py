"""Adding, editing, reordering and removing characters."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Standing
from gmscreen.operations.fields import Change, changed
from gmscreen.operations.planning import characters
from gmscreen.operations.request import Context, Done, Request, done

T = TypeVar("T")
RESERVED = ("party", "scene", "task", "from")


def free_name(campaign: Campaign, name: str, but: int | None = None) -> str:
    name = names.tidy(name, "A character")
    if names.fold(name) in RESERVED:
        raise Refusal(f"“{name}” is a word of the command bar, so it cannot be a name.")
    if any(names.fold(other.name) == names.fold(name) and other.id != but for other in campaign.cast.values()):
        raise Refusal(f"There is already a character called {name}.")
    return name


def enlist(campaign: Campaign, newcomers: Iterable[Character], scene: int | None = None) -> Campaign:
    """Gives each an id, and puts the NPCs in the scene."""
    added = [replace(who, id=number) for number, who in enumerate(newcomers, campaign.next_id)]
    limits.at_most("characters in a campaign", len(campaign.cast) + len(added), limits.CAST)
    where = campaign.scene_or_live(scene)
    where = replace(where, cast=(*where.cast, *(who.id for who in added if not who.pc)))
    return replace(campaign.with_characters(*added).with_scene(where), next_id=campaign.next_id + len(added))


def moved(things: Mapping[int, T], which: int, before: int | None) -> dict[int, T]:
    order = [key for key in things if key != which]
    order.insert(order.index(before) if before in order else len(order), which)
    return {key: things[key] for key in order}


class AddCharacter(Request, frozen=True):
    """With `copies`, they are numbered on from any of that name."""

    name: str
    pc: bool
    changes: tuple[Change, ...] = ()
    copies: int | None = None
    scene: int | None = None

    def play(self, campaign: Campaign, context: Context) -> Done:
        called = [self.name]
        if self.copies is not None:
            limits.within("The number of copies", self.copies, 1, limits.COPIES)
            stem = names.tidy(self.name, "A character")
            pattern = re.compile(re.escape(names.fold(stem)) + r" (\d{1,9})")
            found = (pattern.fullmatch(names.fold(other.name)) for other in campaign.cast.values())
            last = max((int(match[1]) for match in found if match), default=0)
            called = [names.tidy(f"{stem} {last + number}", "A character") for number in range(1, self.copies + 1)]
        called[0] = free_name(campaign, called[0])
        model, said = changed(campaign, Character(0, called[0], self.pc), self.changes)
        campaign = enlist(campaign, (replace(model, name=name) for name in called), self.scene)
        title = (
            f"{names.listed(called)} {'joins' if len(called) == 1 else 'join'} the {'party' if self.pc else 'scene'}"
        )
        return done(campaign, "cast", title, [said])


class Edit(Request, frozen=True):
    who: tuple[int, ...]
    changes: tuple[Change, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        if not self.changes:
            raise Refusal("Say what to set, such as: dex 16")
        edits = [changed(campaign, who, self.changes) for who in characters(campaign, self.who)]
        edited = [who for who, _ in edits]
        for who in edited:
            if who.pc != campaign.cast[who.id].pc:
                campaign = _out_of_scenes(campaign, {who.id})
                campaign = campaign.with_scene(
                    replace(campaign.scene, cast=campaign.scene.cast + (who.id,) * (not who.pc))
                )
        title = f"{names.listed(who.name for who in edited)} changed"
        return done(campaign.with_characters(*edited), "cast", title, dict.fromkeys(said for _, said in edits))


class Rename(Request, frozen=True):
    who: int
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        who, name = campaign.character(self.who), free_name(campaign, self.name, but=self.who)
        return done(campaign.with_characters(replace(who, name=name)), "cast", f"{who.name} is now {name}")


class Duplicate(Request, frozen=True):
    """The copy has the sheet and the temper, but none of what has happened to the original."""

    who: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        name = names.unused(who.name, (other.name for other in campaign.cast.values()))
        kept = ("pc", "sheet", "notes", "ally", "deaf", "blind", "construct", "vehicle", "unseen", "distance")
        standing = Standing(who.standing.attitude, sways=who.standing.sways)
        copy = Character(0, name, standing=standing, **{field: getattr(who, field) for field in kept})
        return done(enlist(campaign, [copy]), "cast", f"{name} is a copy of {who.name}")


class Reseat(Request, frozen=True):
    """Moves a character before another, or to the end."""

    who: int
    before: int | None

    def play(self, campaign: Campaign, context: Context) -> Done:
        who, scene = campaign.character(self.who), campaign.scene
        if self.before == self.who:
            raise Refusal(f"{who.name} is already there.")
        if who.id in scene.cast:
            order = moved(dict.fromkeys(scene.cast), who.id, self.before)
            campaign = campaign.with_scene(replace(scene, cast=tuple(order)))
        place = "last" if self.before is None else f"before {campaign.character(self.before).name}"
        return done(
            replace(campaign, cast=moved(campaign.cast, who.id, self.before)), "cast", f"{who.name} sits {place}"
        )


class Remove(Request, frozen=True):
    who: tuple[int, ...]

    def play(self, campaign: Campaign, context: Context) -> Done:
        gone = {who.id: who for who in characters(campaign, self.who)}
        # NPCs are forgotten first, so that no crowd of guards pushes a PC out.
        removed = {**campaign.removed, **gone}
        for who in sorted(removed.values(), key=lambda who: who.pc)[: -limits.REMOVED]:
            del removed[who.id]
        campaign = replace(
            _out_of_scenes(campaign, set(gone)),
            cast={key: who for key, who in campaign.cast.items() if key not in gone},
            asked=tuple(asked for asked in campaign.asked if asked.who not in gone),
            removed=removed,
        )
        return done(campaign, "cast", f"{names.listed(who.name for who in gone.values())} removed")


def _out_of_scenes(campaign: Campaign, gone: set[int]) -> Campaign:
    for scene in campaign.scenes.values():
        if not gone.isdisjoint(scene.cast):
            campaign = campaign.with_scene(replace(scene, cast=tuple(who for who in scene.cast if who not in gone)))
    return campaign
